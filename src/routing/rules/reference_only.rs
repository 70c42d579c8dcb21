//! A pinned document that only a pointer leads to.

use crate::model::code::Code;
use crate::model::finding::{Finding, Owner};
use crate::model::place::Place;
use crate::routing::orphans::Unreached;
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::expected("reference_only", Owner::Model, "A document is reached only through a pointer.");

pub static RULE: Rule<Unreached> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "No map row or scope names it, but a pointer table does.",
        remedy: "Nothing to do.",
        example: Example {
            given: &[
                ("kg.toml", "[retrieval]\nartifacts = [\"DESIGN.md\"]\n"),
                ("DESIGN.md", "# Design\n"),
                ("src/api/user.ts", ""),
            ],
            before: &[("CLAUDE.md", "See [the design](DESIGN.md).\n")],
            after: &[(
                "CLAUDE.md",
                "| If you are touching | Also read |\n|---|---|\n| `src/api/` | `DESIGN.md` |\n\
                     | `src/*.ts` | `DESIGN.md` |\n",
            )],
        },
    },
    check,
};

fn check(_: &Context<'_>, unreached: &Unreached) -> Vec<Finding> {
    let finding = |(file, pointer): &(String, Place)| {
        let message = format!("`{file}` is reached only through a pointer");
        Finding::new(CODE, file, Place::file(file), message).related(pointer.clone(), "pointed to here")
    };
    unreached.pointed_to.iter().map(finding).collect()
}
