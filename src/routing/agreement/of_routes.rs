//! A row routes files to a note that does not claim them.

use super::comparison::{Comparison, Sides, unshared_topic};
use super::gaps::{Gaps, Lack, Unclaimed};
use super::{IsLoaded, Outcome};
use crate::agents::dialect::Dialect;
use crate::instructions::locator::Presence;
use crate::instructions::scope::{Extent, Scope};
use crate::model::path;
use crate::model::pattern::literal_folder;
use crate::prose::segments::Narrowing;
use crate::routing::statements::{Declaration, Form, Route, Standing};

pub fn run(comparison: &Comparison<'_>, is_loaded: IsLoaded<'_>) -> Outcome {
    let mut outcome = Outcome::default();
    for sides in comparison.notes.values() {
        let claimed: Vec<&Scope> = sides.claims.iter().map(|(_, claim)| &claim.scope).collect();
        for (index, route) in sides.routes.iter().filter(|(_, route)| is_live(comparison, route)) {
            let standing = match (unkept_promise(comparison, sides, route, is_loaded), sides.declaration) {
                (Some(gap), _) => {
                    outcome.gaps.unclaimed.push(gap);
                    Standing::OneSided
                }
                (None, Some(declaration)) => {
                    compare(comparison, sides, declaration, route, &claimed, &mut outcome.gaps)
                }
                (None, None) => Standing::NotCompared,
            };
            outcome.standings.push((*index, standing));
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
    gaps: &mut Gaps,
) -> Standing {
    let is_strict = comparison.is_strict(route);
    let Some(witness) = comparison.witness(&route.scope, claimed, !is_strict) else { return Standing::Agreed };
    if declaration.form == Form::Folder {
        return Standing::NotCompared;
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
        gaps.doubt(&route.scope.token, sides.note, why);
        return Standing::NotCompared;
    }
    gaps.unclaimed.push(Unclaimed {
        token: route.scope.token.clone(),
        note: sides.note.to_owned(),
        witness: Some(witness),
        is_certain: is_strict || (comparison.is_plain(route) && !overlaps),
        lack: Lack::Scope { declared_at: declaration.place.clone(), overlaps },
    });
    Standing::OneSided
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
fn unkept_promise(
    comparison: &Comparison<'_>,
    sides: &Sides<'_>,
    route: &Route,
    is_loaded: IsLoaded<'_>,
) -> Option<Unclaimed> {
    let Comparison { inventory, routing, .. } = comparison;
    let note = sides.note;
    let agent = inventory.members.get(note)?.installs.iter().find_map(|install| match install.dialect {
        Dialect::Rule(agent) => Some(agent),
        _ => None,
    })?;
    let has_scope = sides.declaration.is_some_and(|declared| declared.form == Form::FrontMatter);
    let is_implied = sides.declaration.is_none()
        && (comparison.is_strict(route) || (comparison.mirrors.contains(&route.map) && comparison.is_plain(route)));
    if has_scope
        || route.scope.is_everything()
        || comparison.is_secondary(route)
        || !(routing.maps[route.map].promises_loading || is_implied)
    {
        return None;
    }
    let is_always_loaded = is_loaded(agent, note);
    Some(Unclaimed {
        token: route.scope.token.clone(),
        note: note.to_owned(),
        witness: route.scope.witnesses(comparison.tree).next().map(Into::into),
        is_certain: !is_always_loaded && comparison.is_plain(route),
        lack: Lack::FrontMatter { agent, is_always_loaded },
    })
}
