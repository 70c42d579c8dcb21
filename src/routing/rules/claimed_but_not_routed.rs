//! A note claims files that no map, all maps taken together, routes to it.

use crate::model::code::Code;
use crate::model::finding::{Cause, Finding, Level, Owner};
use crate::model::place::Place;
use crate::routing::agreement::gaps::{Gaps, LeftOut, Unrouted};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code =
    Code::defect("claimed_but_not_routed", Level::Error, Owner::Owned, "A note claims files that no map routes to it.");

pub static RULE: Rule<Gaps> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "An agent that follows the map edits those files without reading the note. Scopes are compared by the \
            tracked files they cover, and all maps count together. It is a warning where a discovered row is \
            partly prose, or where a document that lists nearly all of a note's siblings omits it. `kg drift` also \
            warns when a note loses its last row.",
        remedy: "Add the scope to the note's row in the map, or remove it from the note.",
        example: Example {
            given: &[
                (".claude/rules/api.md", "---\npaths: [\"src/api/**\", \"src/db/**\"]\n---\nValidate every input.\n"),
                ("src/api/user.ts", ""),
                ("src/db/pool.ts", ""),
            ],
            before: &[(
                "CLAUDE.md",
                "| If you are touching | Also read |\n|---|---|\n| `src/api/` | `.claude/rules/api.md` |\n",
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
    gaps.unrouted.iter().map(finding).collect()
}

fn finding(Unrouted { token, note, witness, is_certain, left_out, fix }: &Unrouted) -> Finding {
    let fault = match left_out {
        LeftOut::AmongSiblings { .. } => "the map that lists its siblings has no row for it",
        _ => "no map routes it there",
    };
    let message = format!("`{note}` claims `{}`, but {fault}", token.text);
    let mut finding = Finding::new(CODE, &token.text, token.place.clone(), message)
        .note(note)
        .level(if *is_certain { Level::Error } else { Level::Warning })
        .label("claimed here");
    finding.witness.clone_from(witness);
    finding.fix.clone_from(fix);
    let add_a_row = |map: &Place| format!("add a row for `{note}` to the map at {map}");
    match left_out {
        LeftOut::ByRows { rows, is_strict } => {
            finding.cause =
                (!is_strict).then(|| format!("the row for `{note}` leaves out some of its scopes")).map(Cause::Shared);
            let help =
                rows.first().map(|row| format!("add `{}` to the row at {row}, or remove it from the note", token.text));
            rows.iter()
                .fold(finding, |finding, row| finding.related(row.clone(), "the note's row leaves it out"))
                .help(help.unwrap_or_default())
        }
        LeftOut::ByPinnedMap(Some(map)) => {
            finding.related(map.clone(), "the map has no row for the note").help(add_a_row(map))
        }
        LeftOut::ByPinnedMap(None) => finding.help(format!("add a row for `{note}` to the map")),
        LeftOut::AmongSiblings { map, other_claims } => {
            let finding = finding.related(map.clone(), "this map omits the note").help(add_a_row(map));
            other_claims.iter().fold(finding, |finding, claim| finding.related(claim.clone(), "claimed here too"))
        }
    }
}
