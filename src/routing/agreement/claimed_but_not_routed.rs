//! A note claims files that no map, all maps taken together, routes to it.

use std::collections::BTreeMap;

use super::{Comparison, Outcome, Sides, not_comparable, unshared_topic};
use crate::instructions::layer::{Claim, Form, Route, Verdict};
use crate::instructions::locator::Presence;
use crate::instructions::scope::Scope;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level};
use crate::model::path;
use crate::prose::segments::Narrowing;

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
            && comparison.layer.maps.iter().any(|map| map.strict);
        if is_pinned || !sides.routes.is_empty() {
            compare(comparison, sides, is_pinned, &mut outcome);
        } else if let Some(listing) = listings.get(path::parent(sides.note)) {
            omitted(comparison, sides, listing, &mut outcome);
        }
    }
    outcome
}

fn compare(comparison: &Comparison<'_>, sides: &Sides<'_>, is_pinned: bool, outcome: &mut Outcome) {
    if sides.routes.is_empty() && comparison.layer.routes_incomplete {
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
            outcome.verdicts.push((*index, Verdict::Agreed));
            continue;
        };
        if let Some(why) = doubt {
            outcome.findings.extend((!doubt_is_reported).then(|| not_comparable(&claim.scope, sides.note, why)));
            doubt_is_reported = true;
            continue;
        }
        let is_narrowed = !is_strict && claim.scope.token.narrowing == Narrowing::Prose;
        if is_narrowed && every_route.iter().any(|route| comparison.overlap(&claim.scope, route)) {
            outcome.findings.push(not_comparable(&claim.scope, sides.note, "prose narrows the claim"));
            continue;
        }
        outcome.verdicts.push((*index, Verdict::OneSided));
        let is_certain = is_strict || (!is_narrowed && rows.iter().all(|route| comparison.is_plain(route)));
        let finding = co_claim(comparison, claim, &witness).unwrap_or_else(|| {
            gap(comparison, claim, &rows).level(if is_certain { Level::Error } else { Level::Warning })
        });
        outcome.findings.push(Finding { witness: Some(witness), ..finding });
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

fn gap(comparison: &Comparison<'_>, claim: &Claim, rows: &[&Route]) -> Finding {
    let (token, note) = (&claim.scope.token, &claim.note);
    let finding = Finding::new(
        Code::ClaimedButNotRouted,
        &token.text,
        token.place.clone(),
        format!("`{note}` claims `{}`, but no map routes it there", token.text),
    )
    .note(note)
    .label("claimed here");
    let mut places: Vec<_> = rows.iter().map(|route| &comparison.row(route).place).collect();
    places.dedup();
    let (finding, help) = match (places.first(), comparison.layer.maps.iter().find(|map| map.strict)) {
        (Some(row), _) => (
            places.iter().fold(finding, |finding, row| finding.related((*row).clone(), "the note's row leaves it out")),
            format!("add `{}` to the row at {row}, or remove it from the note", token.text),
        ),
        (None, Some(map)) => (
            finding.related(map.place.clone(), "the map has no row for the note"),
            format!("add a row for `{note}` to the map at {}", map.place),
        ),
        (None, None) => (finding, format!("add a row for `{note}` to the map")),
    };
    Finding {
        cause: (!places.is_empty() && !rows.iter().any(|route| comparison.is_strict(route)))
            .then(|| format!("the row for `{note}` leaves out some of its scopes")),
        ..finding.help(help)
    }
}

/// Another note names the very same scope and is routed, so an agent is sent somewhere that applies.
fn co_claim(comparison: &Comparison<'_>, claim: &Claim, witness: &str) -> Option<Finding> {
    let routes_of = |other: &Claim| {
        comparison.notes.get(other.note.as_str()).into_iter().flat_map(|sides| &sides.routes).map(|(_, route)| *route)
    };
    let mut others = comparison.claimants.get(&claim.scope.extent)?.iter().filter(|other| other.note != claim.note);
    let route = others
        .find_map(|other| routes_of(other).find(|route| route.scope.is_compared() && route.scope.governs(witness)))?;
    let token = &claim.scope.token;
    let message = format!(
        "`{}` claims `{}`, which the map routes only to its co-claimant `{}`",
        claim.note, token.text, route.note
    );
    let finding = Finding::new(Code::UnroutedCoClaim, &token.text, token.place.clone(), message)
        .note(&claim.note)
        .label("claimed here");
    Some(
        finding
            .related(route.scope.token.place.clone(), format!("routed to `{}`", route.note))
            .help(format!("add `{}` to the row for `{}` if both notes must be read", token.text, claim.note)),
    )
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
    let (layer, map) = (comparison.layer, &comparison.layer.maps[*map]);
    let holder = layer.members.get(&*map.place.file).and_then(|member| member.document.as_ref());
    // A note that the same document names outside the map was left out on purpose.
    if layer.routes_incomplete || holder.is_some_and(|holder| holder.text.content.contains(path::file_name(sides.note)))
    {
        return;
    }
    // A note for every file is always on, and needs no row.
    let live: Vec<_> =
        sides.claims.iter().filter(|(_, claim)| is_live(&claim.scope, false) && !claim.scope.is_everything()).collect();
    outcome.verdicts.extend(live.iter().map(|(index, _)| (*index, Verdict::OneSided)));
    // Of several scopes, the first by spelling: reordering them must not change the finding.
    if let Some((_, claim)) = live.iter().min_by_key(|(_, claim)| &claim.scope.token.text) {
        let (token, note) = (&claim.scope.token, sides.note);
        let message =
            format!("`{note}` claims `{}`, but the map that lists its siblings has no row for it", token.text);
        let finding = Finding::new(Code::ClaimedButNotRouted, &token.text, token.place.clone(), message)
            .note(note)
            .level(Level::Warning)
            .label("claimed here");
        let finding = finding
            .related(map.place.clone(), "this map omits the note")
            .help(format!("add a row for `{note}` to the map at {}", map.place));
        outcome
            .findings
            .push(Finding { witness: claim.scope.witnesses(comparison.tree).next().map(Into::into), ..finding });
    }
}
