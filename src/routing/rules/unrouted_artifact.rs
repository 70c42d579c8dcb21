//! A document that nothing leads an agent to.

use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::place::Place;
use crate::routing::orphans::{Home, Orphan, Unreached};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::defect(
    "unrouted_graph_bearing_artifact",
    Level::Error,
    Owner::Model,
    "Nothing leads an agent to this document.",
);

pub static RULE: Rule<Unreached> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "No map row, scope or pointer names it, and no agent loads it by itself. A folder or wildcard that \
            happens to cover it does not count. A support file that kg found without configuration is a warning.",
        remedy: "Name it in a map row, a pointer table or the file that needs it, or delete it.",
        example: Example {
            given: &[(".claude/skills/ship/rollback.md", "Revert the tag.\n")],
            before: &[(
                ".claude/skills/ship/SKILL.md",
                "---\nname: ship\ndescription: Ship a release\n---\nTag the commit.\n",
            )],
            after: &[(
                ".claude/skills/ship/SKILL.md",
                "---\nname: ship\ndescription: Ship a release\n---\n\
                     Tag the commit. To undo it, see [rollback](rollback.md).\n",
            )],
        },
    },
    check,
};

fn check(_: &Context<'_>, unreached: &Unreached) -> Vec<Finding> {
    unreached.orphans.iter().map(finding).collect()
}

fn finding(Orphan { file, home }: &Orphan) -> Finding {
    let finding = Finding::new(CODE, file, Place::file(file), format!("nothing leads an agent to `{file}`"))
        .help("name it in the instruction file that needs it, or delete it");
    match home {
        Home::Pinned(Some(map)) => finding
            .related(map.clone(), "no row names it")
            .help(format!("add `{file}` to a row of the map at {map}, or to a pointer table; or delete it")),
        Home::Pinned(None) => finding,
        Home::Skill(folder) => {
            finding.level(Level::Warning).help(format!("name it in `{folder}/SKILL.md`, or delete it"))
        }
        Home::SupportFolder => finding.level(Level::Warning),
    }
}
