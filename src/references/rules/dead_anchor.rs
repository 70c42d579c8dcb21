//! A link to a heading that is not there.

use crate::model::code::DANGLING;
use crate::model::finding::Finding;
use crate::references::facts::{DeadAnchor, References};
use crate::references::mending;
use crate::rule::{About, Context, Example, Rule};

pub static RULE: Rule<References> = Rule {
    about: About {
        code: DANGLING,
        kind: Some("anchor"),
        why: "The file is there and the heading is not, so the reader must guess which part was meant. It is a \
            warning.",
        remedy: "Link to a heading that the file has.",
        example: Example {
            given: &[("docs/release.md", "# Tagging\n")],
            before: &[("CLAUDE.md", "Read [the steps](docs/release.md#tags).\n")],
            after: &[("CLAUDE.md", "Read [the steps](docs/release.md#tagging).\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, references: &References) -> Vec<Finding> {
    references
        .dead_anchors
        .iter()
        .map(|dead| Finding { fix: mending::anchor(context, dead), ..finding(dead) })
        .collect()
}

fn finding(DeadAnchor { reference, file, anchor, nearest, fenced }: &DeadAnchor) -> Finding {
    let help = nearest
        .as_ref()
        .map_or("link to a heading that is there".to_owned(), |near| format!("did you mean `#{near}`?"));
    let message = format!("`{file}` has no heading `#{anchor}`");
    let finding = Finding::new(DANGLING, &reference.written, reference.place.clone(), message)
        .prose()
        .used_at(reference.used_at.clone())
        .label("dead anchor")
        .help(help);
    let Some((heading, fence)) = fenced else {
        return finding.caused_by(format!("headings that `{file}` does not have"));
    };
    let message =
        format!("the heading `#{anchor}` of `{file}` is inside the code fence that opens on line {}", fence.line);
    Finding { message, ..finding }
        .related(heading.clone(), "this is read as code")
        .help("close that fence, or give a fence that holds others four backticks")
}
