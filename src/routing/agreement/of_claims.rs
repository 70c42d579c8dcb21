//! A note claims files that no map, all maps taken together, routes to it.

use std::collections::BTreeMap;

use super::Outcome;
use super::comparison::{Comparison, Sides, unshared_topic};
use super::gaps::{CoClaim, LeftOut, Unrouted};
use crate::instructions::locator::Presence;
use crate::instructions::scope::Scope;
use crate::model::path;
use crate::prose::segments::Narrowing;
use crate::routing::statements::{Claim, Form, Route, Standing};

/// A map that lists this many of a folder's scoped notes, and four in five, is meant to list them all.
const LEAST_LISTED: usize = 3;

pub fn run(comparison: &Comparison<'_>) -> Outcome {
    let mut outcome = Outcome::default();
    let listings = listings(comparison);
    for sides in comparison
        .notes
        .values()
        .filter(|sides| sides.declaration.is_some_and(|declared| declared.form != Form::Folder))
    {
        let is_pinned = sides.declaration.is_some_and(|declared| declared.form == Form::PinnedHeader)
            && comparison.routing.maps.iter().any(|map| map.strict);
        if is_pinned || !sides.routes.is_empty() {
            compare(comparison, sides, is_pinned, &mut outcome);
        } else if let Some(listing) = listings.get(path::parent(sides.note)) {
            omitted(comparison, sides, listing, &mut outcome);
        }
    }
    outcome
}

fn compare(comparison: &Comparison<'_>, sides: &Sides<'_>, is_pinned: bool, outcome: &mut Outcome) {
    if sides.routes.is_empty() && comparison.routing.unknown.routes_incomplete {
        return;
    }
    let every_route: Vec<&Scope> = sides.routes.iter().map(|(_, route)| &route.scope).collect();
    let rows: Vec<&Route> =
        sides.routes.iter().map(|(_, route)| *route).filter(|route| is_by_path(comparison, route)).collect();
    let is_strict = is_pinned || rows.iter().any(|route| comparison.is_strict(route));
    let doubt = if is_strict { None } else { doubt(sides, &rows) };
    let mut doubt_is_reported = false;
    for (index, claim) in sides.claims.iter().filter(|(_, claim)| is_live(&claim.scope, is_strict)) {
        let Some(witness) = comparison.witness(&claim.scope, &every_route, true) else {
            outcome.standings.push((*index, Standing::Agreed));
            continue;
        };
        if let Some(why) = doubt {
            if !doubt_is_reported {
                outcome.gaps.doubt(&claim.scope.token, sides.note, why);
            }
            doubt_is_reported = true;
            continue;
        }
        let is_narrowed = !is_strict && claim.scope.token.narrowing == Narrowing::Prose;
        if is_narrowed && every_route.iter().any(|route| comparison.overlap(&claim.scope, route)) {
            outcome.gaps.doubt(&claim.scope.token, sides.note, "prose narrows the claim");
            continue;
        }
        outcome.standings.push((*index, Standing::OneSided));
        let is_certain = is_strict || (!is_narrowed && rows.iter().all(|route| comparison.is_plain(route)));
        let (token, note) = (claim.scope.token.clone(), claim.note.clone());
        match route_of_co_claimant(comparison, claim, &witness) {
            Some(route) => outcome.gaps.co_claims.push(CoClaim {
                token,
                note,
                witness,
                routed_note: route.note.clone(),
                routed_at: route.scope.token.place.clone(),
            }),
            None => outcome.gaps.unrouted.push(Unrouted {
                token,
                note,
                witness: Some(witness),
                is_certain,
                left_out: left_out(comparison, &rows),
            }),
        }
    }
}

/// A topic in a map of topics says nothing about paths; one in a map of paths may stand for some.
fn is_by_path(comparison: &Comparison<'_>, route: &Route) -> bool {
    comparison
        .path_maps
        .get(&route.map)
        .is_some_and(|is_mostly_paths| *is_mostly_paths || comparison.row(route).has_path())
}

fn is_live(scope: &Scope, is_strict: bool) -> bool {
    scope.is_compared()
        && (matches!(scope.presence, Presence::Tracked | Presence::Manifested | Presence::Opaque)
            || (is_strict && scope.presence == Presence::Ignored))
}

/// Why a claim that the rows' paths leave out may be routed all the same.
fn doubt(sides: &Sides<'_>, rows: &[&Route]) -> Option<&'static str> {
    let routed: Vec<&Scope> = rows.iter().map(|route| &route.scope).collect();
    let claimed: Vec<&Scope> = sides.claims.iter().map(|(_, claim)| &claim.scope).collect();
    let is_a_scope = |route: &&Scope| {
        route.is_compared()
            && (route.token.narrowing != Narrowing::Prose || claimed.iter().any(|claim| claim.repeats(route)))
    };
    if !routed.iter().any(is_a_scope) {
        return Some("its row is a topic");
    }
    // A package's name accounts for that package's files, and for no others.
    let topics: Vec<&Scope> = routed.iter().copied().filter(|route| route.is_path() || !route.names_folders).collect();
    unshared_topic(&topics, &claimed).map(|_| "its row also names a topic, which may cover it")
}

fn left_out(comparison: &Comparison<'_>, routes: &[&Route]) -> LeftOut {
    if routes.is_empty() {
        let pinned = comparison.routing.maps.iter().find(|map| map.strict);
        return LeftOut::ByPinnedMap(pinned.map(|map| map.place.clone()));
    }
    let mut rows: Vec<_> = routes.iter().map(|route| comparison.row(route).place.clone()).collect();
    rows.dedup();
    LeftOut::ByRows { rows, is_strict: routes.iter().any(|route| comparison.is_strict(route)) }
}

/// Another note names the very same scope and is routed, so an agent is sent somewhere that applies.
fn route_of_co_claimant<'a>(comparison: &Comparison<'a>, claim: &Claim, witness: &str) -> Option<&'a Route> {
    let routes_of = |other: &Claim| {
        comparison.notes.get(other.note.as_str()).into_iter().flat_map(|sides| &sides.routes).map(|(_, route)| *route)
    };
    let mut others = comparison.claimants.get(&claim.scope.extent)?.iter().filter(|other| other.note != claim.note);
    others.find_map(|other| routes_of(other).find(|route| route.scope.is_compared() && route.scope.governs(witness)))
}

/// For each folder of notes, the map that lists nearly all of those that have a scope.
fn listings<'a>(comparison: &Comparison<'a>) -> BTreeMap<&'a str, usize> {
    let mut folders: BTreeMap<&str, (usize, BTreeMap<usize, usize>)> = BTreeMap::new();
    for sides in
        comparison.notes.values().filter(|sides| sides.claims.iter().any(|(_, claim)| is_live(&claim.scope, false)))
    {
        let (scoped, listed) = folders.entry(path::parent(sides.note)).or_default();
        *scoped += 1;
        let mut maps: Vec<usize> = sides
            .routes
            .iter()
            .map(|(_, route)| route.map)
            .filter(|map| comparison.path_maps.contains_key(map))
            .collect();
        maps.dedup();
        maps.into_iter().for_each(|map| *listed.entry(map).or_default() += 1);
    }
    let complete = |(scoped, listed): (usize, BTreeMap<usize, usize>)| {
        listed.into_iter().find(|(_, count)| *count >= LEAST_LISTED && count * 5 >= scoped * 4).map(|(map, _)| map)
    };
    folders.into_iter().filter_map(|(folder, counts)| Some((folder, complete(counts)?))).collect()
}

fn omitted(comparison: &Comparison<'_>, sides: &Sides<'_>, map: &usize, outcome: &mut Outcome) {
    let Comparison { inventory, routing, .. } = comparison;
    let map = &routing.maps[*map];
    let holder = inventory.members.get(&*map.place.file).and_then(|member| member.document.as_ref());
    // A note that the same document names outside the map was left out on purpose.
    if routing.unknown.routes_incomplete
        || holder.is_some_and(|holder| holder.text.content.contains(path::file_name(sides.note)))
    {
        return;
    }
    // A note for every file is always on, and needs no row.
    let live: Vec<_> =
        sides.claims.iter().filter(|(_, claim)| is_live(&claim.scope, false) && !claim.scope.is_everything()).collect();
    outcome.standings.extend(live.iter().map(|(index, _)| (*index, Standing::OneSided)));
    // Of several scopes, the first by spelling: reordering them must not change the finding.
    if let Some((_, claim)) = live.iter().min_by_key(|(_, claim)| &claim.scope.token.text) {
        outcome.gaps.unrouted.push(Unrouted {
            token: claim.scope.token.clone(),
            note: sides.note.to_owned(),
            witness: claim.scope.witnesses(comparison.tree).next().map(Into::into),
            is_certain: false,
            left_out: LeftOut::AmongSiblings(map.place.clone()),
        });
    }
}
