//! A row routes files to a note that does not claim them.

use crate::agents::profile;
use crate::model::agent::Agent;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::place::Place;
use crate::routing::agreement::gaps::{Gaps, Lack, Unclaimed};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::defect(
    "routed_but_not_claimed",
    Level::Error,
    Owner::Owned,
    "A map routes files to a note that does not claim them.",
);

pub static RULE: Rule<Gaps> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "The map and the note disagree about what the note governs. An agent that loads the note by its own \
            scope does not get it for these files. A row that promises loading by path, for a note with no scope \
            at all, is reported too.",
        remedy: "Add the scope to the note's header or front matter, or remove it from the row.",
        example: Example {
            given: &[
                (
                    "CLAUDE.md",
                    "| If you are touching | Also read |\n|---|---|\n\
                     | `src/api/`, `src/db/` | `.claude/rules/api.md` |\n",
                ),
                ("src/api/user.ts", ""),
                ("src/db/pool.ts", ""),
            ],
            before: &[(".claude/rules/api.md", "---\npaths: [\"src/api/**\"]\n---\nValidate every input.\n")],
            after: &[(
                ".claude/rules/api.md",
                "---\npaths: [\"src/api/**\", \"src/db/**\"]\n---\nValidate every input.\n",
            )],
        },
    },
    check,
};

fn check(_: &Context<'_>, gaps: &Gaps) -> Vec<Finding> {
    let finding = |gap: &Unclaimed| {
        let finding = match &gap.lack {
            Lack::Scope { declared_at, overlaps } => outside_scope(gap, declared_at, *overlaps),
            Lack::FrontMatter { agent, is_always_loaded } => unkept_promise(gap, *agent, *is_always_loaded),
        };
        let level = if gap.is_certain { Level::Error } else { Level::Warning };
        Finding { witness: gap.witness.clone(), fix: gap.fix.clone(), ..finding.note(&gap.note).level(level) }
    };
    gaps.unclaimed.iter().map(finding).collect()
}

fn outside_scope(Unclaimed { token, note, .. }: &Unclaimed, declared_at: &Place, overlaps: bool) -> Finding {
    let claims = if overlaps { "claims only part of it" } else { "does not claim it" };
    let message = format!("the map routes `{}` to `{note}`, which {claims}", token.text);
    Finding::new(CODE, &token.text, token.place.clone(), message)
        .label("routed here")
        .related(declared_at.clone(), "the note's scope leaves it out")
        .help(format!("add `{}` to the scope at {declared_at}, or remove it from this row", token.text))
}

fn unkept_promise(Unclaimed { token, note, .. }: &Unclaimed, agent: Agent, is_always_loaded: bool) -> Finding {
    let format = profile::of(agent).rule_format.filter(|format| format.key.is_some());
    let effect = if is_always_loaded { "it is always loaded" } else { "it is never attached by path" };
    let (lack, help) = match format.and_then(|format| format.key).zip(format) {
        Some((key, format)) => (
            format!("it has no `{key}`"),
            format!("add `{}` to the note's front matter, or reword the row", format.spell(&[&token.text])),
        ),
        None => (format!("{} has no scoped rules", agent.title()), "reword the row".to_owned()),
    };
    let message = format!("the map says `{note}` loads for `{}`, but {lack}, so {effect}", token.text);
    Finding::new(CODE, &token.text, token.place.clone(), message)
        .label("promised here")
        .related(Place::file(note), "its front matter gives no scope")
        .help(help)
}
