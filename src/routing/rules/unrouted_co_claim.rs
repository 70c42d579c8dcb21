//! A claim that is routed only to another note with the very same scope.

use crate::model::code::Code;
use crate::model::finding::{Finding, Owner};
use crate::routing::agreement::gaps::{CoClaim, Gaps};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::expected(
    "unrouted_co_claim",
    Owner::Owned,
    "A note claims a scope that the map routes only to another claimant.",
);

pub static RULE: Rule<Gaps> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "The other note names the same scope, so an agent is sent somewhere that applies. `kg query` still \
            reports the disagreement.",
        remedy: "Add the scope to this note's row if both must be read. Raise the code in `[levels]` to require that.",
        example: Example {
            given: &[
                (".claude/rules/api.md", "---\npaths: [\"src/api/**\"]\n---\nValidate every input.\n"),
                (".claude/rules/db.md", "---\npaths: [\"src/db/**\", \"src/api/**\"]\n---\nValidate every input.\n"),
                ("src/api/user.ts", ""),
                ("src/db/pool.ts", ""),
            ],
            before: &[(
                "CLAUDE.md",
                "| If you are touching | Also read |\n|---|---|\n| `src/api/` | `.claude/rules/api.md` |\n\
                     | `src/db/` | `.claude/rules/db.md` |\n",
            )],
            after: &[(
                "CLAUDE.md",
                "| If you are touching | Also read |\n|---|---|\n| `src/api/` | `.claude/rules/api.md` |\n\
                     | `src/db/`, `src/api/` | `.claude/rules/db.md` |\n",
            )],
        },
    },
    check,
};

fn check(_: &Context<'_>, gaps: &Gaps) -> Vec<Finding> {
    gaps.co_claims.iter().map(finding).collect()
}

fn finding(CoClaim { token, note, witness, routed_note, routed_at }: &CoClaim) -> Finding {
    let message =
        format!("`{note}` claims `{}`, which the map routes only to its co-claimant `{routed_note}`", token.text);
    let finding = Finding::new(CODE, &token.text, token.place.clone(), message)
        .note(note)
        .label("claimed here")
        .related(routed_at.clone(), format!("routed to `{routed_note}`"))
        .help(format!("add `{}` to the row for `{note}` if both notes must be read", token.text));
    Finding { witness: Some(witness.clone()), ..finding }
}
