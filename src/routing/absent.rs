//! Which paths of a discovered map are meant to be there and are not. A pinned one needs no such doubt.

use std::collections::HashSet;

use super::harmless;
use super::read::map::{Row, Target};
use super::statements::{Form, Route, Routing};
use crate::instructions::locator::{Locator, Presence};
use crate::instructions::scope::{Extent, Scope};
use crate::model::path;
use crate::model::pattern::literal_folder;
use crate::model::place::Place;
use crate::prose::segments::Narrowing;
use crate::prose::token::TokenKind;
use crate::prose::words::PLACEHOLDERS;

/// A note that a row names, and that is not there.
pub struct AbsentNote<'a> {
    pub row: &'a Row,
    pub target: &'a Target,
    /// Where it would be.
    pub path: String,
}

/// A lone name or an extension may be a kind of file. A path into a folder that is gone is not.
pub fn discovered_scopes<'a>(locator: &Locator<'_>, routing: &'a Routing) -> Vec<&'a Scope> {
    let routes = || routing.routes.iter().filter(|route| !routing.maps[route.map].strict && route.scope.is_compared());
    let mut balance = vec![0_isize; routing.maps.len()];
    routes().for_each(|route| balance[route.map] += if route.scope.presence == Presence::Missing { -1 } else { 1 });
    let mut seen = HashSet::new();
    let is_gone = |scope: &Scope| match &scope.extent {
        Extent::File(_) => scope.token.kind == TokenKind::File && scope.token.text.contains('/'),
        Extent::Folder(_) => true,
        Extent::Glob(_) => {
            !literal_folder(&scope.token.text).is_empty()
                && locator.tree().ending_in(literal_folder(&scope.token.text)).next().is_none()
        }
        _ => false,
    };
    let is_illustration = |scope: &Scope| {
        scope.token.text.starts_with('/')
            || has_placeholder(&scope.token.text)
            || harmless::is_never_tracked(locator.tree(), &scope.token.text)
    };
    // A map whose paths are mostly missing was written for some other tree, unless its notes claim files of this one.
    let at_home: HashSet<&String> =
        routing.claims.iter().filter(|claim| claim.scope.has_files(locator.tree())).map(|claim| &claim.note).collect();
    let gone = routes().filter(|route| {
        (balance[route.map] >= 0 || at_home.contains(&route.note))
            && route.scope.presence == Presence::Missing
            && route.scope.token.narrowing != Narrowing::Prose
    });
    // The row leads nowhere, though its note has files.
    let leading_somewhere: HashSet<(usize, usize)> = routing
        .routes
        .iter()
        .filter(|route| route.scope.presence != Presence::Missing)
        .map(|route| (route.map, route.row))
        .collect();
    let is_dead_end = |route: &Route| {
        matches!(route.scope.extent, Extent::Glob(_))
            && !leading_somewhere.contains(&(route.map, route.row))
            && at_home.contains(&route.note)
            && route.scope.error.is_none()
            && !harmless::names_a_kind(&route.scope.token.text)
    };
    let gone = gone.filter(|route| is_gone(&route.scope) || is_dead_end(route)).map(|route| &route.scope);
    gone.filter(|scope| !is_illustration(scope) && seen.insert(&scope.token.place)).collect()
}

pub fn discovered_notes<'a>(locator: &Locator<'_>, routing: &'a Routing) -> Vec<AbsentNote<'a>> {
    let mut absent = Vec::new();
    for map in routing.maps.iter().filter(|map| !map.strict) {
        let bases = [path::parent(&map.place.file), ""];
        for row in &map.rows {
            for target in row.targets.iter().filter(|target| target.path.is_none() && !target.secondary) {
                let found = locator.find(&target.written, &bases);
                let may_be_outside = target.written.starts_with("../") && !target.is_link;
                if found.presence == Presence::Missing && !has_placeholder(&target.written) && !may_be_outside {
                    absent.push(AbsentNote { row, target, path: found.path });
                }
            }
        }
    }
    absent
}

/// Where a map, header or pointer table answers for a path, which is then not prose as well.
pub fn owned_places(locator: &Locator<'_>, routing: &Routing) -> HashSet<Place> {
    let routed = routing
        .routes
        .iter()
        .filter(|route| route.scope.presence != Presence::Missing || routing.maps[route.map].strict);
    let claimed = routing.claims.iter().filter(|claim| {
        claim.scope.presence != Presence::Missing || routing.form_of(&claim.note) != Some(Form::Header)
    });
    let scopes = routed
        .map(|route| &route.scope)
        .chain(claimed.map(|claim| &claim.scope))
        .chain(&routing.pointers)
        .chain(discovered_scopes(locator, routing));
    let targets = routing.maps.iter().flat_map(|map| {
        let targets = map.rows.iter().flat_map(|row| &row.targets);
        targets.filter(|target| map.strict || (target.path.is_some() && !target.is_link))
    });
    let targets = targets.chain(discovered_notes(locator, routing).into_iter().map(|note| note.target));
    scopes.map(|scope| &scope.token.place).chain(targets.map(|target| &target.place)).cloned().collect()
}

fn has_placeholder(written: &str) -> bool {
    written.split(['/', '.', '-', '_']).any(|word| PLACEHOLDERS.has(word))
}
