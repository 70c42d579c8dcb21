//! A symlink where an agent looks for instructions, that leads nowhere.

use crate::instructions::installs::BrokenLink;
use crate::loading::loads::Loading;
use crate::model::code::DANGLING;
use crate::model::finding::Finding;
use crate::model::place::Place;
use crate::rule::{About, Context, Example, Rule};

pub static RULE: Rule<Loading> = Rule {
    about: About {
        code: DANGLING,
        kind: Some("symlink"),
        why: "An instruction file is a symlink to no tracked file, so its agent loads nothing. It is an error.",
        remedy: "Point the link at the document, or delete it.",
        example: Example {
            given: &[("AGENTS.md", "Use tabs.\n")],
            before: &[("CLAUDE.md", "-> AGENT.md")],
            after: &[("CLAUDE.md", "-> AGENTS.md")],
        },
    },
    check,
};

fn check(context: &Context<'_>, _: &Loading) -> Vec<Finding> {
    let finding = |BrokenLink { at, written }: &BrokenLink| {
        let message = format!("`{at}` is a symlink to `{written}`, which leads to no tracked file");
        Finding::new(DANGLING, written, Place::file(at), message).help("point the link at the document, or delete it")
    };
    context.inventory.broken_links.iter().map(finding).collect()
}
