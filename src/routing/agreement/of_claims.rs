//! A note claims files that no map, all maps taken together, routes to it.

use super::comparison::{Comparison, Sides};
use super::gaps::{CoClaim, LeftOut, Unrouted};
use super::topics::{self, Spent};
use super::{Outcome, omissions};
use crate::instructions::scope::{Extent, Scope};
use crate::model::path;
use crate::model::place::Place;
use crate::prose::segments::Narrowing;
use crate::prose::words::TEST_FOLDERS;
use crate::routing::mending;
use crate::routing::statements::{Claim, Form, Route, Standing};

/// A finding points to no more of a note's rows than this.
const MOST_ROWS_SHOWN: usize = 12;

pub fn run(comparison: &Comparison<'_>) -> Outcome {
    let mut outcome = Outcome::default();
    let omitted = omissions::find(comparison);
    for sides in comparison.notes.values() {
        let Some(declared) = sides.declaration.filter(|declared| declared.form != Form::Folder) else { continue };
        let is_pinned = declared.form == Form::PinnedHeader && comparison.strict_map.is_some();
        let is_routed = sides.routes.iter().any(|(_, route)| comparison.is_guidance(route));
        match omitted.get(sides.note) {
            Some(map) if !is_pinned && !is_routed => omissions::report(comparison, sides, *map, &mut outcome),
            _ if is_pinned || !sides.routes.is_empty() => compare(comparison, sides, is_pinned, &mut outcome),
            _ => {}
        }
    }
    outcome
}

/// Why a claim that the rows' paths leave out may be routed all the same.
enum Excuse {
    None,
    AllTopic,
    SomeTopic(Option<Spent>),
}

/// A note's routes in maps of paths.
struct Rows<'a> {
    routes: Vec<&'a Route>,
    is_strict: bool,
    /// A claim that they leave out is an error.
    are_certain: bool,
    places: Vec<Place>,
}

fn compare(comparison: &Comparison<'_>, sides: &Sides<'_>, is_pinned: bool, outcome: &mut Outcome) {
    if sides.routes.is_empty() && comparison.routing.unknown.routes_incomplete {
        return;
    }
    let rows = Rows::of(comparison, sides, is_pinned);
    let mut left_out = Vec::new();
    for (index, claim) in sides.claims.iter().filter(|(_, claim)| comparison.is_live(&claim.scope, rows.is_strict)) {
        match sides.routed.witness_against(&claim.scope, true) {
            Some(witness) => left_out.push((*index, *claim, witness)),
            None => outcome.standings.push((*index, Standing::Agreed)),
        }
    }
    let scopes: Vec<&Scope> = left_out.iter().map(|(_, claim, _)| &claim.scope).collect();
    let excuse = if rows.is_strict { Excuse::None } else { excuse(comparison, sides, &rows, &scopes) };
    let mut is_in_doubt = false;
    for (index, claim, witness) in left_out {
        let scope = &claim.scope;
        let is_narrowed = !rows.is_strict && scope.token.narrowing == Narrowing::Prose;
        // `**/fares/**` is written without a look at what else it catches.
        let is_loose = !rows.is_strict && folder_at_any_depth(scope).is_some();
        let doubt = match &excuse {
            Excuse::AllTopic if is_in_doubt => continue,
            Excuse::AllTopic => Some("its row is a topic"),
            // A topic is often a word for a few loose files, whatever their names.
            Excuse::SomeTopic(spent)
                if spent.as_ref().is_none_or(|spent| spent.may_mean(scope))
                    || matches!(scope.extent, Extent::File(_)) =>
            {
                Some("its row also names a topic, which may cover it")
            }
            _ if is_narrowed && sides.routed.overlaps(scope) => Some("prose narrows the claim"),
            _ if is_loose && rows.name_a_folder_of(scope) => {
                Some("its row names the folders that the glob is meant for")
            }
            _ if !rows.is_strict && rows.name_what_is_tested_in(scope) => {
                Some("its row names the code that these test")
            }
            _ if may_have_a_co_claimant(comparison, &witness) => Some("a note that could not be read may claim it too"),
            _ => None,
        };
        if let Some(why) = doubt {
            outcome.gaps.doubt(&scope.token, sides.note, why);
            is_in_doubt = true;
            continue;
        }
        outcome.standings.push((index, Standing::OneSided));
        let is_at_any_depth = !rows.is_strict && scope.token.text.starts_with("**/");
        let is_certain = rows.are_certain && !is_narrowed && !is_at_any_depth && !scope.token.inferred;
        record(comparison, &rows, claim, witness, is_certain, outcome);
    }
    if is_in_doubt {
        outcome.rows_in_doubt.extend(rows.routes.iter().map(|route| (route.map, route.row)));
    }
}

impl<'a> Rows<'a> {
    fn of(comparison: &Comparison<'_>, sides: &Sides<'a>, is_pinned: bool) -> Self {
        let routes: Vec<&Route> =
            sides.routes.iter().map(|(_, route)| *route).filter(|route| comparison.is_by_path(route)).collect();
        let is_strict = is_pinned || routes.iter().any(|route| comparison.is_strict(route));
        let mut places: Vec<Place> = routes.iter().map(|route| comparison.row(route).place.clone()).collect();
        places.dedup();
        places.truncate(MOST_ROWS_SHOWN);
        let are_certain = is_strict
            || (routes.iter().all(|route| comparison.is_certain(route)) && !comparison.routing.unknown.has_unread_hub);
        Self { routes, is_strict, are_certain, places }
    }

    /// Whether a row has `src/fares/`, for the claim `**/fares/**`.
    fn name_a_folder_of(&self, claim: &Scope) -> bool {
        folder_at_any_depth(claim).is_some_and(|folder| self.folders().any(|it| path::has_suffix(it, folder)))
    }

    /// Whether a row has `src/fares/`, for the claim `tests/unit/fares/**`.
    fn name_what_is_tested_in(&self, claim: &Scope) -> bool {
        let folder = claim.token.text.trim_end_matches(['*', '/']);
        TEST_FOLDERS.names_folder_of(folder) && self.folders().any(|it| path::file_name(it) == path::file_name(folder))
    }

    fn folders(&self) -> impl Iterator<Item = &str> {
        self.routes.iter().map(|route| route.scope.token.text.trim_end_matches(['*', '/']))
    }
}

fn folder_at_any_depth(scope: &Scope) -> Option<&str> {
    scope.token.text.strip_prefix("**/")?.trim_end_matches("/*").strip_suffix("/**")
}

fn excuse(comparison: &Comparison<'_>, sides: &Sides<'_>, rows: &Rows<'_>, left_out: &[&Scope]) -> Excuse {
    // Words around a path may make it an aside, unless it is the note's own scope, or a glob over the note's files.
    let is_a_scope = |route: &&Route| {
        let scope = &route.scope;
        let is_own_glob = || scope.token.text.contains('*') && comparison.mirrors.contains(&route.map);
        scope.is_compared()
            && (scope.token.narrowing != Narrowing::Prose
                || sides.claimed.repeats(scope)
                || (is_own_glob() && sides.claimed.overlaps(scope)))
    };
    if !rows.routes.iter().any(is_a_scope) {
        return Excuse::AllTopic;
    }
    // A package's name accounts for that package's files, and for no others.
    let routed = rows.routes.iter().map(|route| &route.scope).filter(|scope| scope.is_path() || !scope.names_folders);
    let claimed: Vec<&Scope> = sides.claims.iter().map(|(_, claim)| &claim.scope).collect();
    match topics::unshared(&routed.collect::<Vec<_>>(), &claimed).as_slice() {
        [] => Excuse::None,
        topics => Excuse::SomeTopic(Spent::of(topics, left_out)),
    }
}

fn record(
    comparison: &Comparison<'_>,
    rows: &Rows<'_>,
    claim: &Claim,
    witness: String,
    is_certain: bool,
    outcome: &mut Outcome,
) {
    let (token, note) = (claim.scope.token.clone(), claim.note.clone());
    if let Some((routed_note, routed_at)) = route_of_co_claimant(comparison, claim, &witness) {
        return outcome.gaps.co_claims.push(CoClaim { token, note, witness, routed_note, routed_at });
    }
    let inventory = comparison.inventory;
    let (left_out, fix) = if rows.routes.is_empty() {
        let map = comparison.strict_map;
        let fix = map.and_then(|map| mending::new_row(inventory, map, &note, &[&claim.scope]));
        (LeftOut::ByPinnedMap(map.map(|map| map.place.clone())), fix)
    } else {
        // A row that leads to other notes as well would send this scope to them too.
        let mut shown = rows.routes.iter().take(MOST_ROWS_SHOWN);
        let fix = shown.clone().map(|route| comparison.row(route)).find(|row| row.targets.len() == 1).map_or_else(
            || mending::new_row(inventory, &comparison.routing.maps[shown.next()?.map], &note, &[&claim.scope]),
            |row| mending::longer_row(inventory, row, claim),
        );
        let is_strict = rows.is_strict && rows.routes.iter().any(|route| comparison.is_strict(route));
        (LeftOut::ByRows { rows: rows.places.clone(), is_strict }, fix)
    };
    outcome.gaps.unrouted.push(Unrouted { token, note, witness: Some(witness), is_certain, left_out, fix });
}

fn may_have_a_co_claimant(comparison: &Comparison<'_>, witness: &str) -> bool {
    let (routes, unread) = (&comparison.routing.routes, &comparison.routing.unknown.notes);
    !unread.is_empty() && routes.iter().any(|route| unread.contains(&route.note) && route.scope.reach.matches(witness))
}

/// Another note names the very same scope and is routed, so an agent is sent somewhere that applies.
fn route_of_co_claimant(comparison: &Comparison<'_>, claim: &Claim, witness: &str) -> Option<(String, Place)> {
    let mut others = comparison.claimants.get(&claim.scope.extent)?.iter().filter(|other| other.note != claim.note);
    others.find_map(|other| {
        let route = comparison.notes.get(other.note.as_str())?.routed.governing(witness)?;
        Some((other.note.clone(), route.token.place.clone()))
    })
}
