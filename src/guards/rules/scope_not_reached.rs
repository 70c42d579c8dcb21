//! Files that a guard `covers`, and that its filters keep from it.

use std::collections::BTreeMap;

use crate::config::guards::Cover;
use crate::guards::guard::{Guard, Guards, Passage};
use crate::model::code::Code;
use crate::model::counted;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::place::Place;
use crate::model::tree::Tree;
use crate::rule::{About, Context, Example, Rule};
use crate::tasks::filter::Filter;

pub const CODE: Code = Code::defect(
    "scope_not_reached",
    Level::Error,
    Owner::Owned,
    "A guard's filter misses files that it is meant to cover.",
);

pub static RULE: Rule<Guards> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "The guard runs, and these files never reach it. Where a finer point of the tool leaves them out, \
            such as what `**` means to it, this is a warning.",
        remedy: "Widen the filter, or narrow `covers`.",
        example: Example {
            given: &[
                ("kg.toml", "[[guards.filter]]\nguard = \"scripts/lint.sh\"\ncovers = [\"src/\"]\n"),
                ("scripts/lint.sh", "#!/bin/sh\ngit diff --check\n"),
                ("src/api/user.ts", ""),
                ("src/db/pool.ts", ""),
            ],
            before: &[(
                ".github/workflows/ci.yml",
                "on: {push: {paths: [\"src/api/**\"]}}\njobs:\n  lint:\n    steps:\n      - run: sh scripts/lint.sh\n",
            )],
            after: &[(
                ".github/workflows/ci.yml",
                "on: {push: {paths: [\"src/**\"]}}\njobs:\n  lint:\n    steps:\n      - run: sh scripts/lint.sh\n",
            )],
        },
    },
    check,
};

/// Missed files that one message names.
const LISTED: usize = 8;

fn check(context: &Context<'_>, guards: &Guards) -> Vec<Finding> {
    guards.iter().flat_map(|guard| of_guard(guard, context.sources.tree())).collect()
}

fn of_guard(guard: &Guard, tree: &Tree) -> Vec<Finding> {
    let mut findings = Vec::new();
    for cover in &guard.covers {
        let mut missed: BTreeMap<&Place, (&Filter, Vec<&str>)> = BTreeMap::new();
        for file in cover.files.files(tree) {
            if let (Passage::Stopped(filter), _) = guard.passage(file) {
                missed.entry(&filter.place).or_insert((filter, Vec::new())).1.push(file);
            }
        }
        findings.extend(missed.into_values().map(|(filter, files)| finding(guard, cover, filter, &files)));
    }
    findings
}

fn finding(guard: &Guard, cover: &Cover, filter: &Filter, files: &[&str]) -> Finding {
    let scope = &cover.written.value;
    let mut listed = files.iter().take(LISTED).copied().collect::<Vec<_>>().join(", ");
    if files.len() > LISTED {
        listed.push_str(&format!(" and {} more", files.len() - LISTED));
    }
    let message = format!("`{}` does not reach {} of `{scope}`: {listed}", guard.name, counted(files.len(), "file"));
    let finding = Finding::new(CODE, scope, filter.place.clone(), message)
        .identified_by(&[&guard.name, scope, &filter.place.file, &filter.name])
        .label(format!("`{}` leaves them out", filter.name))
        .related(cover.written.place.clone(), "meant to be covered")
        .help(format!("make `{}` let these files through, or narrow `covers`", filter.name));
    let is_subtle = files.iter().all(|file| filter.is_subtle_for(file));
    let finding = if is_subtle { finding.level(Level::Warning) } else { finding };
    Finding { witness: files.first().map(|file| (*file).to_owned()), ..finding }
}
