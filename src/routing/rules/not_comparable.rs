//! A route or claim that prose keeps from being compared.

use crate::model::code::Code;
use crate::model::finding::{Finding, Owner};
use crate::routing::agreement::gaps::{Doubt, Gaps};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::expected("not_comparable", Owner::Owned, "A route and a claim cannot be compared.");

pub static RULE: Rule<Gaps> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "One side is a topic, or narrows its paths with prose, so neither agreement nor disagreement is \
            certain.",
        remedy: "Write both sides as paths to have them compared.",
        example: Example {
            given: &[
                (".claude/rules/api.md", "---\npaths: [\"src/api/**\", \"src/db/**\"]\n---\nValidate every input.\n"),
                ("src/api/user.ts", ""),
                ("src/db/pool.ts", ""),
            ],
            before: &[(
                "CLAUDE.md",
                "| If you are touching | Also read |\n|---|---|\n\
                     | `src/api/`, database code | `.claude/rules/api.md` |\n",
            )],
            after: &[(
                "CLAUDE.md",
                "| If you are touching | Also read |\n|---|---|\n\
                     | `src/api/`, `src/db/` | `.claude/rules/api.md` |\n",
            )],
        },
    },
    check,
};

fn check(_: &Context<'_>, gaps: &Gaps) -> Vec<Finding> {
    let finding = |Doubt { token, note, why }: &Doubt| {
        let message = format!("`{}` is not compared for `{note}`: {why}", token.text);
        Finding::new(CODE, &token.text, token.place.clone(), message)
            .note(note)
            .help("write both sides as paths to have them compared")
    };
    gaps.doubts.iter().map(finding).collect()
}
