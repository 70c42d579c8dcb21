//! A source that kg read from the index, and that an agent on this disk cannot.

use crate::analysis::disk::DiskFacts;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::place::Place;
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::defect(
    "deleted_in_worktree",
    Level::Warning,
    Owner::Source,
    "A tracked source is missing from the working tree.",
);

pub static RULE: Rule<DiskFacts> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "kg read the staged version, but an agent working here cannot. This is a fact about one disk, so it \
            never enters a baseline or a golden.",
        remedy: "Restore it with `git restore FILE`, or stage the deletion with `git rm FILE`.",
        example: Example {
            given: &[],
            before: &[("CLAUDE.md", "(staged, and deleted on disk)")],
            after: &[("CLAUDE.md", "Use tabs.\n")],
        },
    },
    check,
};

fn check(_: &Context<'_>, disk: &DiskFacts) -> Vec<Finding> {
    let finding = |path: &String| {
        let message = format!("`{path}` is tracked but missing from the working tree; the staged version was read");
        Finding::new(CODE, path, Place::file(path), message)
            .help(format!("restore it with `git restore {path}`, or stage the deletion with `git rm {path}`"))
    };
    disk.deleted.iter().map(finding).collect()
}
