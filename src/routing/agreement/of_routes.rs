//! A row routes files to a note that does not claim them.

use std::cell::LazyCell;

use super::comparison::{Comparison, Sides};
use super::gaps::{Gaps, Lack, Unclaimed};
use super::{IsLoaded, Outcome, topics};
use crate::agents::dialect::Dialect;
use crate::instructions::scope::{Extent, Scope};
use crate::model::path;
use crate::model::pattern::{expand_braces, literal_folder};
use crate::prose::segments::Narrowing;
use crate::routing::mending;
use crate::routing::statements::{Declaration, Form, Route, Standing};
use crate::routing::words::HOUSEKEEPING;

pub fn run(comparison: &Comparison<'_>, is_loaded: IsLoaded<'_>) -> Outcome {
    let mut outcome = Outcome::default();
    let is_live = |route: &Route| {
        comparison.is_live(&route.scope, comparison.is_strict(route)) && comparison.path_maps.contains_key(&route.map)
    };
    for sides in comparison.notes.values() {
        let wording = LazyCell::new(|| Wording::of(sides));
        for (index, route) in sides.routes.iter().filter(|(_, route)| is_live(route)) {
            let standing = match (unkept_promise(comparison, sides, route, is_loaded), sides.declaration) {
                (Some(gap), _) => {
                    outcome.gaps.unclaimed.push(gap);
                    Standing::OneSided
                }
                (None, Some(declaration)) => {
                    compare(comparison, sides, declaration, route, &wording, &mut outcome.gaps)
                }
                (None, None) => Standing::NotCompared,
            };
            outcome.standings.push((*index, standing));
        }
    }
    outcome
}

/// How far a note's scope can be taken at its word.
struct Wording {
    vagueness: Option<&'static str>,
    is_inferred: bool,
}

impl Wording {
    fn of(sides: &Sides<'_>) -> Self {
        Self {
            vagueness: vagueness(sides),
            is_inferred: sides.claims.iter().any(|(_, claim)| claim.scope.token.inferred),
        }
    }
}

/// Why the note may claim more than its paths say.
fn vagueness(sides: &Sides<'_>) -> Option<&'static str> {
    let claimed: Vec<&Scope> = sides.claims.iter().map(|(_, claim)| &claim.scope).collect();
    let routed: Vec<&Scope> = sides.routes.iter().map(|(_, route)| &route.scope).collect();
    if claimed.iter().any(|claim| claim.token.narrowing == Narrowing::Prose && !sides.routed.repeats(claim)) {
        return Some("the note gives its scope in prose");
    }
    (!topics::unshared(&claimed, &routed).is_empty()).then_some("the note also names a topic, which may cover it")
}

fn compare(
    comparison: &Comparison<'_>,
    sides: &Sides<'_>,
    declaration: &Declaration,
    route: &Route,
    &Wording { vagueness, is_inferred }: &Wording,
    gaps: &mut Gaps,
) -> Standing {
    let (scope, is_strict) = (&route.scope, comparison.is_strict(route));
    let Some(witness) = sides.claimed.witness_against(scope, !is_strict) else { return Standing::Agreed };
    if declaration.form == Form::Folder {
        return Standing::NotCompared;
    }
    let overlaps = sides.claimed.overlaps(scope);
    let witness = match overlaps && !is_strict && is_housekeeping(&witness) {
        true => scope
            .witnesses(comparison.tree)
            .find(|file| !is_housekeeping(file) && !sides.claimed.may_cover(file))
            .map(Into::into),
        false => Some(witness),
    };
    let Some(witness) = witness else { return Standing::Agreed };
    let too_deep = below_a_shallow_claim(comparison, sides, scope);
    let doubt = match scope.token.narrowing {
        _ if is_strict => None,
        _ if comparison.is_secondary(route) => Some("the row names the note in passing"),
        _ if too_deep.is_some() => vagueness,
        Narrowing::Prose if overlaps || !is_the_rows_only_glob(comparison, route) => Some("prose narrows the row"),
        Narrowing::Aside if overlaps => Some("a remark narrows the row"),
        _ if vagueness.is_some() => vagueness,
        _ if sides.claimed.sharing(scope, |claim| is_summary(comparison, scope, claim)) => {
            Some("the row names the folder, and the note the kind of file in it")
        }
        _ => None,
    };
    if let Some(why) = doubt {
        gaps.doubt(&scope.token, sides.note, why);
        return Standing::NotCompared;
    }
    let is_certain = is_strict || (comparison.is_certain(route) && !overlaps && !is_inferred);
    gaps.unclaimed.push(Unclaimed {
        token: scope.token.clone(),
        note: sides.note.to_owned(),
        witness: too_deep.filter(|_| !is_strict).or(Some(witness)),
        is_certain: is_certain && !scope.token.inferred,
        lack: Lack::Scope { declared_at: declaration.place.clone(), overlaps },
        fix: mending::wider_scope(comparison.inventory, declaration.form, &sides.claims, scope),
    });
    Standing::OneSided
}

/// Nobody who routes a folder means its `.gitignore`.
fn is_housekeeping(file: &str) -> bool {
    HOUSEKEEPING.has(path::file_name(file))
}

/// Where the other rows repeat their notes' scopes, a row's one glob is its scope, whatever words stand around it.
fn is_the_rows_only_glob(comparison: &Comparison<'_>, route: &Route) -> bool {
    let mut paths = comparison.row(route).scopes.iter().filter(|token| token.looks_like_path());
    comparison.mirrors.contains(&route.map) && route.scope.token.text.contains("**") && paths.nth(1).is_none()
}

/// The row names a folder, and the note `folder/*`: a file like those that it claims, which lies one level too deep.
fn below_a_shallow_claim(comparison: &Comparison<'_>, sides: &Sides<'_>, route: &Scope) -> Option<String> {
    let Extent::Folder(folder) = &route.extent else { return None };
    let tree = comparison.tree;
    let is_shallow = |claim: &Scope| matches!(&claim.extent, Extent::Glob(glob) if path::parent(glob) == folder && path::file_name(glob).starts_with('*'));
    let is_missed = |file: &&str| {
        let as_if_direct = path::child(folder, path::file_name(file));
        route.is_witness(file)
            && !sides.claimed.may_cover(file)
            && sides.claimed.governing(&as_if_direct).is_some_and(is_shallow)
    };
    tree.under(folder).map(|id| tree.path(id)).find(is_missed).map(str::to_owned)
}

/// `src/api/` is a fair summary of `src/api/**/*.ts`, and of `**/*.ts` where most of it is TypeScript.
fn is_summary(comparison: &Comparison<'_>, route: &Scope, claim: &Scope) -> bool {
    let Extent::Folder(folder) = &route.extent else { return false };
    let globs = match (&claim.extent, claim.joined.as_slice()) {
        (_, joined @ [_, ..]) => joined.to_vec(),
        (Extent::Glob(glob), []) => expand_braces(glob).unwrap_or_default(),
        _ => return false,
    };
    let kinds: Vec<&String> = globs.iter().filter(|glob| path::file_name(glob).starts_with("*.")).collect();
    let files = comparison.tree.under(folder);
    let claimed = || files.clone().filter(|id| claim.possible.matches(comparison.tree.path(*id))).count();
    (kinds.iter().any(|glob| literal_folder(glob) == folder) && claimed() > 0)
        || (!kinds.is_empty() && claimed() * 2 > files.len())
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
        is_certain: !is_always_loaded && comparison.is_certain(route),
        lack: Lack::FrontMatter { agent, is_always_loaded },
        fix: None,
    })
}
