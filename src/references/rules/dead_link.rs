//! A link to a file that is not there.

use crate::model::code::DANGLING;
use crate::model::finding::Finding;
use crate::model::path;
use crate::references::facts::{DeadLink, Destination, Missing, References, cause};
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
    let certain = |DeadLink { destination, missing }: &DeadLink| {
        let Missing { path: missing, meant } = missing.as_ref()?;
        let mut finding = finding(destination, format!("this link leads to `{missing}`, which does not exist"));
        finding.cause = Some(cause(context.sources.tree(), missing));
        if let Some(meant) = meant {
            finding.help = format!("did you mean `{}`?", path::relative(path::parent(&destination.place.file), meant));
        }
        Some(finding)
    };
    references.dead_links.iter().filter_map(certain).collect()
}

/// What to report if an earlier run resolved the link.
pub fn doubtful(references: &References) -> impl Iterator<Item = Finding> {
    let doubtful = references.dead_links.iter().filter(|link| link.missing.is_none());
    doubtful.map(|link| Finding {
        kind: RULE.about.kind,
        ..finding(&link.destination, "this link no longer leads anywhere".into())
    })
}

fn finding(Destination { written, place, used_at }: &Destination, message: String) -> Finding {
    Finding::new(DANGLING, written, place.clone(), message)
        .prose()
        .used_at(used_at.clone())
        .label("dead link")
        .help("correct the link, or remove it")
}
