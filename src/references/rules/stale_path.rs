//! A path in running text that has gone stale.

use crate::model::code::DANGLING;
use crate::model::finding::Finding;
use crate::references::facts::{References, StalePath, Staleness, cause};
use crate::rule::{About, Context, Example, Rule};

pub static RULE: Rule<References> = Rule {
    about: About {
        code: DANGLING,
        kind: Some("path"),
        why: "A path in running text is a warning, given only on positive evidence such as a difference in letter \
            case or the same file elsewhere.",
        remedy: "Correct the path or remove the reference. A gitignored file can be listed in a manifest.",
        example: Example {
            given: &[("src/api/user.ts", "")],
            before: &[("CLAUDE.md", "Users are served by `src/web/user.ts`.\n")],
            after: &[("CLAUDE.md", "Users are served by `src/api/user.ts`.\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, references: &References) -> Vec<Finding> {
    let certain = references.stale_paths.iter().filter(|path| path.staleness != Staleness::Doubtful);
    certain.map(|path| finding(context, path)).collect()
}

/// What to report if an earlier run resolved the path.
pub fn doubtful(context: &Context<'_>, references: &References) -> impl Iterator<Item = Finding> {
    let doubtful = references.stale_paths.iter().filter(|path| path.staleness == Staleness::Doubtful);
    doubtful.map(|path| Finding { kind: RULE.about.kind, ..finding(context, path) })
}

fn finding(context: &Context<'_>, StalePath { written, place, missing, staleness, meant }: &StalePath) -> Finding {
    let fault = match staleness {
        Staleness::LetterCase => "differs in letter case from the tracked file",
        Staleness::Missing => "does not exist",
        Staleness::Doubtful => "no longer exists",
    };
    let help = meant
        .as_ref()
        .map_or("correct the path, or remove the reference".to_owned(), |meant| format!("did you mean `{meant}`?"));
    let finding = Finding::new(DANGLING, written, place.clone(), format!("`{written}` {fault}"))
        .prose()
        .label("named here")
        .help(help);
    Finding { cause: Some(cause(context.sources.tree(), missing)), ..finding }
}
