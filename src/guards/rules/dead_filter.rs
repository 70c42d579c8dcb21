//! An entry of a guard's filter, or an alternative of its regex, that selects no tracked file.

use std::collections::HashSet;

use crate::guards::guard::{Guard, Guards};
use crate::guards::regex_text::{alternatives, literal_start};
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::path;
use crate::model::pattern::{has_wildcard, is_a_tools_folder, literal_folder};
use crate::model::place::Place;
use crate::model::tree::Tree;
use crate::rule::{About, Context, Example, Rule};
use crate::sources::Sources;
use crate::tasks::filter::{self, Entry, Filter, Matcher, Syntax};

pub const CODE: Code =
    Code::defect("dead_filter", Level::Warning, Owner::Owned, "An entry in a guard's filter matches no tracked file.");

pub static RULE: Rule<Guards> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "The files that it was written for have moved or gone. A filter pinned in `kg.toml` gives an error.",
        remedy: "Point the entry at where the files are now, or remove it.",
        example: Example {
            given: &[
                ("CLAUDE.md", "Style is enforced by `scripts/lint.sh`.\n"),
                ("scripts/lint.sh", "#!/bin/sh\ngit diff --check\n"),
                ("src/api/user.ts", ""),
            ],
            before: &[(
                ".github/workflows/ci.yml",
                "on: {push: {paths: [\"lib/**\"]}}\njobs:\n  lint:\n    steps:\n      - run: sh scripts/lint.sh\n",
            )],
            after: &[(
                ".github/workflows/ci.yml",
                "on: {push: {paths: [\"src/**\"]}}\njobs:\n  lint:\n    steps:\n      - run: sh scripts/lint.sh\n",
            )],
        },
    },
    check,
};

/// Alternatives of one regex that are each compiled and tried.
const ALTERNATIVES: usize = 200;

struct Files<'a> {
    tree: &'a Tree,
    sources: &'a Sources,
}

fn check(context: &Context<'_>, guards: &Guards) -> Vec<Finding> {
    let files = &Files { tree: context.sources.tree(), sources: context.sources };
    let (mut findings, mut seen) = (Vec::new(), HashSet::new());
    // A filter that several guards share is judged once, and as pinned if one of them is.
    let (pinned, others): (Vec<&Guard>, Vec<&Guard>) = guards.iter().partition(|guard| is_pinned(guard));
    for guard in pinned.into_iter().chain(others) {
        let level = if is_pinned(guard) { Level::Error } else { Level::Warning };
        for filter in guard.filters().filter(|filter| !filter.excludes && seen.insert((&filter.place, &filter.name))) {
            let is_own = guard.own_filters.iter().any(|own| own.place == filter.place);
            findings.extend(dead(filter, is_own, files).into_iter().map(|(written, place)| {
                let message = format!(
                    "`{written}` in `{}` matches no tracked file, so it sends nothing to `{}`",
                    filter.name, guard.name
                );
                let as_usual = Entry::new(&written, place.clone(), Syntax::Opaque).as_ordinary_glob();
                match as_usual.is_some_and(|glob| glob.each_file(files.tree).next().is_some()) {
                    true => finding(&written, place, message)
                        .help("this tool reads `**` in its own way: spell out the depths"),
                    false => finding(&written, place, message).level(level),
                }
            }));
        }
        for cover in guard.covers.iter().filter(|cover| cover.files.files(files.tree).is_empty()) {
            let written = &cover.written.value;
            let message =
                format!("`{written}` in `covers` matches no tracked file, so it proves nothing about `{}`", guard.name);
            findings.push(finding(written, cover.written.place.clone(), message).level(level));
        }
    }
    findings
}

/// `[[guards.check]]` pins a check, and says nothing of the filters on the way to it.
fn is_pinned(guard: &Guard) -> bool {
    guard.pin.is_some() && guard.definition.is_none()
}

fn finding(written: &str, place: Place, message: String) -> Finding {
    Finding::new(CODE, written, place, message)
        .label("matches nothing")
        .help("point it at where the files are now, or remove it")
}

fn dead(filter: &Filter, is_own: bool, files: &Files<'_>) -> Vec<(String, Place)> {
    let wanted: Vec<&Entry> = filter.entries.iter().filter(|entry| !entry.negated).collect();
    let selects = |entry: &Entry| match entry.matcher() {
        Some(Matcher::Glob(pattern)) => pattern.each_file(files.tree).next().is_some(),
        Some(Matcher::Regex(regex)) => files.tree.paths().any(|file| regex.is_match(file)),
        None => true,
    };
    let alive: Vec<bool> = wanted.iter().map(|entry| selects(entry)).collect();
    let none_alive = !alive.contains(&true);
    let mut dead = Vec::new();
    for (entry, is_alive) in wanted.iter().zip(alive) {
        // A regex that kg made from a glob has no alternatives of its author's.
        let regex = match &entry.syntax {
            Syntax::Regex(regex) if is_own || *regex == entry.written => Some(regex),
            _ => None,
        };
        match regex {
            Some(regex) if is_alive => dead.extend(dead_alternatives(entry, regex, is_own, files)),
            Some(regex) if !files.excuses(&literal_start(regex)) => {
                dead.push((entry.written.trim().to_owned(), entry.place.clone()))
            }
            None if !is_alive && (none_alive || files.is_gone(&entry.written)) && !files.excuses(&entry.written) => {
                dead.push((entry.written.clone(), entry.place.clone()));
            }
            _ => {}
        }
    }
    dead
}

impl Files<'_> {
    /// Whether the folder or file that a glob spells out is missing, with no twin of another extension.
    fn is_gone(&self, glob: &str) -> bool {
        if has_wildcard(glob) {
            return !self.tree.has_folder(literal_folder(glob)) && !is_a_tools_folder(glob);
        }
        let twin = format!("{}.", path::child(path::parent(glob), path::stem(glob)));
        // A root file such as `.npmrc` or `go.work` is often listed in case it ever appears.
        glob.contains('/') && !self.tree.has(glob) && self.tree.with_prefix(&twin).is_empty()
    }

    /// What is ignored, or lies in a submodule, is out of sight and not dead.
    fn excuses(&self, glob: &str) -> bool {
        let literal = if has_wildcard(glob) { literal_folder(glob) } else { glob.trim_end_matches('/') };
        !literal.is_empty() && (self.sources.is_ignored(literal) || self.tree.submodule_over(literal).is_some())
    }
}

fn dead_alternatives(entry: &Entry, regex: &str, is_own: bool, files: &Files<'_>) -> Vec<(String, Place)> {
    let Some(whole) = entry.matcher() else { return Vec::new() };
    let selected: Vec<&str> = files.tree.paths().filter(|file| whole.matches(file)).collect();
    let mut dead = Vec::new();
    for (group, alternative) in alternatives(regex).into_iter().take(ALTERNATIVES) {
        let (head, written, tail) = (&regex[..group.start], &regex[alternative], &regex[group.end..]);
        let narrowed = format!("{head}{written}{tail}");
        // `\.(js|jsx)` lists twins, `(^|/)` is grammar, and `x?(a|b)?` need not match at all.
        let is_twin = head.trim_end_matches("?:").trim_end_matches('(').ends_with(r"\.")
            || written.trim().starts_with(r"\.") && !written.contains('/');
        if is_twin || !written.contains(char::is_alphanumeric) || tail.starts_with(")?") || tail.starts_with(")*") {
            continue;
        }
        let spelt = literal_start(&narrowed);
        let is_dead =
            filter::compile(&narrowed).is_some_and(|narrowed| !selected.iter().any(|file| narrowed.is_match(file)));
        if is_dead && !files.excuses(&spelt) && (is_own || files.is_gone(&spelt)) {
            let written = written.trim();
            let place = is_own.then(|| narrow(files.sources, entry, written)).flatten();
            dead.push((written.to_owned(), place.unwrap_or_else(|| entry.place.clone())));
        }
    }
    dead
}

/// The place of an alternative within a constant that is spelt on one line.
fn narrow(sources: &Sources, entry: &Entry, alternative: &str) -> Option<Place> {
    let bytes = entry.place.bytes();
    if bytes.len() != entry.written.len() {
        return None;
    }
    let start = bytes.start + entry.written.find(alternative)?;
    Some(sources.glance(&entry.place.file).ok()?.place(start..start + alternative.len()))
}
