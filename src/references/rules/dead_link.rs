//! A link to a file that is not there.

use super::broken;
use crate::model::code::DANGLING;
use crate::model::finding::Finding;
use crate::references::References;
use crate::rule::{About, Context, Example, Rule};

pub static RULE: Rule<References> = Rule {
    about: About {
        code: DANGLING,
        kind: Some("link"),
        why: "An agent that follows the link finds nothing. It is a warning.",
        remedy: "Correct the link, or remove it.",
        example: Example {
            given: &[("docs/release.md", "# Release\n")],
            before: &[("CLAUDE.md", "Read [the steps](docs/releases.md).\n")],
            after: &[("CLAUDE.md", "Read [the steps](docs/release.md).\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, references: &References) -> Vec<Finding> {
    broken::findings(context, references.unresolved.iter().filter(|it| it.reference.form.is_link()))
}
