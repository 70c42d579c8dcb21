//! Both derivations side by side, and the questions that either side asks of the other.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::instructions::Inventory;
use crate::instructions::locator::Presence;
use crate::instructions::scope::{Extent, Scope};
use crate::model::tree::Tree;
use crate::prose::phrase;
use crate::prose::segments::Narrowing;
use crate::prose::words::FILLER;
use crate::routing::read::map::Row;
use crate::routing::statements::{Claim, Declaration, Route, Routing};

/// A table is about scopes if one row in this many touches a file that its note claims.
const ROWS_PER_TOUCH: usize = 3;
/// One row that repeats its note may be chance.
const LEAST_MIRRORED: usize = 2;

/// Both sides of one note, each statement with its index in the layer.
pub(super) struct Sides<'a> {
    pub note: &'a str,
    pub declaration: Option<&'a Declaration>,
    pub routes: Vec<(usize, &'a Route)>,
    pub claims: Vec<(usize, &'a Claim)>,
}

pub(super) struct Comparison<'a> {
    pub tree: &'a Tree,
    pub inventory: &'a Inventory,
    pub routing: &'a Routing,
    pub notes: BTreeMap<&'a str, Sides<'a>>,
    /// The notes that claim each scope.
    pub claimants: HashMap<&'a Extent, Vec<&'a Claim>>,
    /// The maps whose paths are scopes, each with whether most of its rows have one.
    pub path_maps: BTreeMap<usize, bool>,
    /// Of those, the maps whose rows mostly repeat a note's own scope. Such a row is a promise in any language.
    pub mirrors: BTreeSet<usize>,
    rows_with_prose: BTreeSet<(usize, usize)>,
}

impl<'a> Comparison<'a> {
    pub fn new(tree: &'a Tree, inventory: &'a Inventory, routing: &'a Routing) -> Self {
        let sides = |note: &'a String| {
            (
                note.as_str(),
                Sides { note, declaration: routing.declarations.get(note), routes: Vec::new(), claims: Vec::new() },
            )
        };
        let notes = inventory.members.keys().filter(|note| !routing.unknown.notes.contains(*note)).map(sides).collect();
        let with_prose = routing
            .routes
            .iter()
            .filter(|route| !route.scope.is_path() || route.scope.token.narrowing != Narrowing::None);
        let rows_with_prose = with_prose.map(|route| (route.map, route.row)).collect();
        let mut comparison = Self {
            tree,
            inventory,
            routing,
            notes,
            claimants: HashMap::new(),
            path_maps: BTreeMap::new(),
            mirrors: BTreeSet::new(),
            rows_with_prose,
        };
        for route in routing.routes.iter().enumerate() {
            comparison.notes.get_mut(route.1.note.as_str()).into_iter().for_each(|sides| sides.routes.push(route));
        }
        for (index, claim) in routing.claims.iter().enumerate() {
            comparison
                .notes
                .get_mut(claim.note.as_str())
                .into_iter()
                .for_each(|sides| sides.claims.push((index, claim)));
            if claim.scope.is_compared() {
                comparison.claimants.entry(&claim.scope.extent).or_default().push(claim);
            }
        }
        comparison.find_path_maps();
        comparison
    }

    /// A discovered table that agrees with almost none of its notes lists something other than scopes.
    fn find_path_maps(&mut self) {
        let mut touching: BTreeMap<(usize, usize), bool> = BTreeMap::new();
        let mut repeating = BTreeSet::new();
        for sides in self.notes.values().filter(|sides| sides.claims.iter().any(|(_, claim)| claim.scope.is_compared()))
        {
            for (_, route) in sides.routes.iter().filter(|(_, route)| {
                route.scope.is_compared() && route.scope.presence != Presence::Missing && !self.is_strict(route)
            }) {
                repeating.extend(
                    sides.claims.iter().any(|(_, claim)| claim.scope.extent == route.scope.extent).then_some(route.map),
                );
                let touches = touching.entry((route.map, route.row)).or_default();
                *touches = *touches || sides.claims.iter().any(|(_, claim)| self.overlap(&route.scope, &claim.scope));
            }
        }
        for (number, map) in self.routing.maps.iter().enumerate() {
            let rows: Vec<bool> = touching.range((number, 0)..(number + 1, 0)).map(|(_, touches)| *touches).collect();
            let touches = rows.iter().filter(|touches| **touches).count();
            // Single files that no note claims as such are entry points or examples.
            let has_scopes = map.rows.iter().any(Row::has_area) || repeating.contains(&number);
            let is_about_scopes = has_scopes
                && (map.names_its_scopes || rows.len() < ROWS_PER_TOUCH || touches * ROWS_PER_TOUCH >= rows.len());
            if touches >= LEAST_MIRRORED && touches * 2 > map.rows.len() {
                self.mirrors.insert(number);
            }
            let path_rows = map.rows.iter().filter(|row| row.has_path()).count();
            if map.strict || (is_about_scopes && path_rows > 0) {
                self.path_maps.insert(number, map.strict || path_rows * 2 >= map.rows.len());
            }
        }
    }

    pub fn is_strict(&self, route: &Route) -> bool {
        self.routing.maps[route.map].strict
    }

    pub fn row(&self, route: &Route) -> &'a Row {
        &self.routing.maps[route.map].rows[route.row]
    }

    /// Whether the route's row is nothing but paths.
    pub fn is_plain(&self, route: &Route) -> bool {
        !self.is_secondary(route) && !self.rows_with_prose.contains(&(route.map, route.row))
    }

    pub fn is_secondary(&self, route: &Route) -> bool {
        self.row(route)
            .targets
            .iter()
            .filter(|target| target.path.as_ref() == Some(&route.note))
            .all(|target| target.secondary)
    }

    pub fn overlap(&self, a: &Scope, b: &Scope) -> bool {
        (a.is_path() && a.extent == b.extent)
            || a.witnesses(self.tree).any(|file| b.possible.matches(&file))
            || b.witnesses(self.tree).any(|file| a.possible.matches(&file))
    }

    /// A file that `scope` certainly covers and none of `others` possibly does.
    ///
    /// With `broad_is_enough`, what another side excepts from a scope that both name is accounted for.
    pub fn witness(&self, scope: &Scope, others: &[&Scope], broad_is_enough: bool) -> Option<String> {
        let mut others: Vec<(&Scope, bool)> =
            others.iter().filter(|other| !other.token.excepted).map(|other| (*other, false)).collect();
        for (other, excused) in &mut others {
            let has_exceptions = other.except.globs().next().is_some();
            *excused = !has_exceptions
                || (broad_is_enough
                    && (other.extent == scope.extent
                        || scope.witnesses(self.tree).any(|file| !other.except.matches(&file))));
            if *excused && other.extent == scope.extent {
                return None;
            }
        }
        let is_covered = |file: &str| {
            others
                .iter()
                .any(|(other, excused)| other.possible.matches(file) && (*excused || !other.except.matches(file)))
        };
        scope.witnesses(self.tree).find(|file| !is_covered(file)).map(Into::into)
    }
}

/// The first topic in `scopes` that `others` do not name as well. It might mean any file.
pub(super) fn unshared_topic<'s>(scopes: &[&'s Scope], others: &[&Scope]) -> Option<&'s Scope> {
    let words = |scope: &Scope| -> BTreeSet<String> {
        phrase::words(&scope.token.text)
            .filter(|(_, word)| !FILLER.has(word))
            .map(|(_, word)| word.to_lowercase())
            .collect()
    };
    let segment = |scope: &Scope| (scope.token.place.line, scope.token.segment);
    let with_paths: BTreeSet<_> = scopes.iter().filter(|scope| scope.is_path()).map(|scope| segment(scope)).collect();
    let named: BTreeSet<_> = others.iter().filter(|other| !other.is_path()).map(|other| words(other)).collect();
    let mut topics = scopes.iter().copied().filter(|scope| !scope.is_path() && !with_paths.contains(&segment(scope)));
    topics.find(|topic| Some(words(topic)).is_some_and(|own| !own.is_empty() && !named.contains(&own)))
}
