//! A row routes files to a note that does not claim them.

use super::{Comparison, Outcome, Sides, not_comparable, unshared_topic};
use crate::agents::dialect::Dialect;
use crate::agents::rule_header::scope_key;
use crate::instructions::layer::{Declaration, Form, Route, Verdict};
use crate::instructions::locator::Presence;
use crate::instructions::scope::{Extent, Scope};
use crate::model::agent::Agent;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level};
use crate::model::path;
use crate::model::pattern::literal_folder;
use crate::model::place::Place;
use crate::prose::segments::Narrowing;

pub fn run(comparison: &Comparison<'_>) -> Outcome {
    let mut outcome = Outcome::default();
    for sides in comparison.notes.values() {
        let claimed: Vec<&Scope> = sides.claims.iter().map(|(_, claim)| &claim.scope).collect();
        for (index, route) in sides.routes.iter().filter(|(_, route)| is_live(comparison, route)) {
            let (verdict, finding) = match (unkept_promise(comparison, sides, route), sides.declaration) {
                (Some(finding), _) => (Verdict::OneSided, Some(finding)),
                (None, Some(declaration)) => compare(comparison, sides, declaration, route, &claimed),
                (None, None) => (Verdict::NotCompared, None),
            };
            outcome.verdicts.push((*index, verdict));
            outcome.findings.extend(finding);
        }
    }
    outcome
}

fn is_live(comparison: &Comparison<'_>, route: &Route) -> bool {
    let is_there = match route.scope.presence {
        Presence::Tracked | Presence::Manifested | Presence::Opaque => true,
        Presence::Ignored => comparison.is_strict(route),
        Presence::Missing | Presence::Unlisted => false,
    };
    is_there && route.scope.is_compared() && comparison.path_maps.contains_key(&route.map)
}

fn compare(
    comparison: &Comparison<'_>,
    sides: &Sides<'_>,
    declaration: &Declaration,
    route: &Route,
    claimed: &[&Scope],
) -> (Verdict, Option<Finding>) {
    let is_strict = comparison.is_strict(route);
    let Some(witness) = comparison.witness(&route.scope, claimed, !is_strict) else { return (Verdict::Agreed, None) };
    if declaration.form == Form::Folder {
        return (Verdict::NotCompared, None);
    }
    let overlaps = claimed.iter().any(|claim| !claim.token.excepted && comparison.overlap(&route.scope, claim));
    let routed: Vec<&Scope> = sides.routes.iter().map(|(_, route)| &route.scope).collect();
    let doubt = match () {
        _ if is_strict => None,
        _ if comparison.is_secondary(route) => Some("the row names the note in passing"),
        _ if route.scope.token.narrowing == Narrowing::Prose => Some("prose narrows the row"),
        _ if route.scope.token.narrowing == Narrowing::Aside && overlaps => Some("a remark narrows the row"),
        _ if claimed.iter().any(|claim| {
            claim.token.narrowing == Narrowing::Prose && !routed.iter().any(|route| claim.repeats(route))
        }) =>
        {
            Some("the note gives its scope in prose")
        }
        _ if unshared_topic(claimed, &routed).is_some() => Some("the note also names a topic, which may cover it"),
        _ if claimed.iter().any(|claim| is_summary(comparison, &route.scope, claim)) => {
            Some("the row names the folder, and the note the kind of file in it")
        }
        _ => None,
    };
    if let Some(why) = doubt {
        return (Verdict::NotCompared, Some(not_comparable(&route.scope, sides.note, why)));
    }
    let (token, note) = (&route.scope.token, sides.note);
    let is_certain = is_strict || (comparison.is_plain(route) && !overlaps);
    let claims = if overlaps { "claims only part of it" } else { "does not claim it" };
    let finding = Finding::new(
        Code::RoutedButNotClaimed,
        &token.text,
        token.place.clone(),
        format!("the map routes `{}` to `{note}`, which {claims}", token.text),
    )
    .note(note)
    .level(if is_certain { Level::Error } else { Level::Warning })
    .label("routed here")
    .related(declaration.place.clone(), "the note's scope leaves it out")
    .help(format!("add `{}` to the scope at {}, or remove it from this row", token.text, declaration.place));
    (Verdict::OneSided, Some(Finding { witness: Some(witness), ..finding }))
}

/// `src/api/` is a fair summary of `src/api/**/*.ts`, and of `**/*.ts` where most of it is TypeScript.
fn is_summary(comparison: &Comparison<'_>, route: &Scope, claim: &Scope) -> bool {
    let (Extent::Folder(folder), Extent::Glob(glob)) = (&route.extent, &claim.extent) else { return false };
    let files = comparison.tree.under(folder);
    let claimed = || files.clone().filter(|id| claim.possible.matches(comparison.tree.path(*id))).count();
    path::file_name(glob).starts_with("*.")
        && ((literal_folder(glob) == folder && claimed() > 0) || claimed() * 2 > files.len())
}

/// The row says that the agent loads the note for these paths, and the note has no scope to be loaded by.
fn unkept_promise(comparison: &Comparison<'_>, sides: &Sides<'_>, route: &Route) -> Option<Finding> {
    let (layer, note, token) = (comparison.layer, sides.note, &route.scope.token);
    let agent = layer.members.get(note)?.installs.iter().find_map(|install| match install.dialect {
        Dialect::Rule(agent) => Some(agent),
        _ => None,
    })?;
    let has_scope = sides.declaration.is_some_and(|declared| declared.form == Form::FrontMatter);
    let is_implied = sides.declaration.is_none()
        && (comparison.is_strict(route) || (comparison.mirrors.contains(&route.map) && comparison.is_plain(route)));
    if has_scope
        || route.scope.is_everything()
        || comparison.is_secondary(route)
        || !(layer.maps[route.map].promises_loading || is_implied)
    {
        return None;
    }
    let always = layer.loads.iter().any(|load| load.agent == agent && load.file == note);
    let effect = if always { "it is always loaded" } else { "it is never attached by path" };
    let message =
        format!("the map says `{note}` loads for `{}`, but it has no `{}`, so {effect}", token.text, scope_key(agent));
    let example = match agent {
        Agent::Cursor | Agent::Windsurf => token.text.clone(),
        Agent::Copilot => format!("{:?}", token.text),
        _ => format!("[{:?}]", token.text),
    };
    let is_certain = !always && comparison.is_plain(route);
    let finding = Finding::new(Code::RoutedButNotClaimed, &token.text, token.place.clone(), message)
        .note(note)
        .level(if is_certain { Level::Error } else { Level::Warning })
        .label("promised here")
        .related(Place::file(note), "its front matter gives no scope")
        .help(format!("add `{}: {example}` to the note's front matter, or reword the row", scope_key(agent)));
    Some(Finding { witness: route.scope.witnesses(comparison.tree).next().map(Into::into), ..finding })
}
