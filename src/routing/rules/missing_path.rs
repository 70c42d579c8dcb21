//! A map, pinned header or pointer table names a path that is not there.

use super::dead_scope;
use crate::instructions::Inventory;
use crate::instructions::locator::{Locator, Presence};
use crate::instructions::scope::{Extent, Scope};
use crate::model::code::{Code, DANGLING};
use crate::model::finding::{Finding, Level};
use crate::model::path;
use crate::model::pattern::literal_folder;
use crate::prose::token::TokenKind;
use crate::routing::absent::{self, AbsentNote};
use crate::routing::statements::Routing;
use crate::rule::{About, Context, Example, Rule};

pub static RULE: Rule<Routing> = Rule {
    about: About {
        code: DANGLING,
        kind: Some("map"),
        why: "A map, pinned header or pointer table names a path that is not there. It is an error, unless the map \
            was discovered and the row leaves room for doubt.",
        remedy: "Correct the path or remove it from the row.",
        example: Example {
            given: &[
                (".claude/rules/api.md", "---\npaths: [\"src/api/**\"]\n---\nValidate every input.\n"),
                ("src/api/user.ts", ""),
                ("src/db/pool.ts", ""),
            ],
            before: &[(
                "CLAUDE.md",
                "| If you are touching | Also read |\n|---|---|\n\
                     | `src/api/`, `src/api/gone.ts` | `.claude/rules/api.md` |\n",
            )],
            after: &[(
                "CLAUDE.md",
                "| If you are touching | Also read |\n|---|---|\n| `src/api/` | `.claude/rules/api.md` |\n",
            )],
        },
    },
    check,
};

fn check(context: &Context<'_>, routing: &Routing) -> Vec<Finding> {
    let inventory = context.inventory;
    let locator = &inventory.locator(context.sources);
    let scopes = routing.pinned_scopes().filter_map(|scope| pinned(locator, inventory, scope, dead_scope::CODE));
    let pointers = routing.pointers.iter().filter_map(|pointer| pinned(locator, inventory, pointer, DANGLING));
    let discovered = absent::discovered_scopes(locator, routing)
        .into_iter()
        .map(|scope| missing(locator, scope, dead_scope::CODE).level(Level::Warning));
    let notes = absent::discovered_notes(locator, routing).into_iter().map(|note| missing_note(locator, &note));
    scopes.chain(pointers).chain(discovered).chain(notes).collect()
}

fn pinned(locator: &Locator<'_>, inventory: &Inventory, scope: &Scope, for_globs: Code) -> Option<Finding> {
    let (Extent::File(file) | Extent::Folder(file) | Extent::Glob(file)) = &scope.extent else { return None };
    let token = &scope.token;
    match scope.presence {
        Presence::Unlisted => {
            // An unreadable manifest has been reported, and lists nothing.
            let manifest = inventory
                .manifests
                .iter()
                .find(|manifest| path::is_under(file, manifest.folder()) && !manifest.entries.is_empty())?;
            let entry = path::below(file, manifest.folder())?;
            let finding = Finding::new(
                DANGLING,
                &token.text,
                token.place.clone(),
                format!("`{}` is unavailable: it is neither tracked nor listed in `{}`", token.text, manifest.path),
            );
            Some(
                finding
                    .label("named here")
                    .help(format!("add the line `{entry}` to `{}`, or correct the path", manifest.path)),
            )
        }
        Presence::Missing if scope.error.is_none() && !scope.token.text.starts_with('/') => {
            Some(missing(locator, scope, for_globs).level(if token.inferred { Level::Warning } else { Level::Error }))
        }
        _ => None,
    }
}

fn missing(locator: &Locator<'_>, scope: &Scope, for_globs: Code) -> Finding {
    let token = &scope.token;
    let (code, fault) = if token.kind == TokenKind::Glob {
        (for_globs, "matches no tracked file")
    } else {
        (DANGLING, "does not exist")
    };
    let start = match &scope.extent {
        Extent::File(start) | Extent::Folder(start) => start,
        Extent::Glob(glob) => literal_folder(glob),
        _ => "",
    };
    let help = match locator.whereabouts(start).filter(|found| *found != start) {
        Some(found) => format!("did you mean `{found}`?"),
        None => "correct the path or remove it; if the file is new, `git add` it".to_owned(),
    };
    Finding::new(code, &token.text, token.place.clone(), format!("`{}` {fault}", token.text))
        .label("named here")
        .help(help)
}

fn missing_note(locator: &Locator<'_>, AbsentNote { row, target, path }: &AbsentNote<'_>) -> Finding {
    let help = locator.whereabouts(path).map_or("restore the note, or correct or remove the row".to_owned(), |found| {
        format!("did you mean `{found}`?")
    });
    let is_certain = !row.inferred && row.has_path() && row.is_all_paths();
    let message = format!("the map routes to `{}`, which does not exist", target.written);
    Finding::new(DANGLING, &target.written, target.place.clone(), message)
        .level(if is_certain { Level::Error } else { Level::Warning })
        .label("named here")
        .help(help)
}
