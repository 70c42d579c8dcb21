//! Both derivations side by side, and the questions that either side asks of the other.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::side::Side;
use crate::instructions::Inventory;
use crate::instructions::locator::Presence;
use crate::instructions::scope::{Extent, Scope};
use crate::model::tree::Tree;
use crate::prose::segments::Narrowing;
use crate::routing::read::map::{Map, Row};
use crate::routing::statements::{Claim, Declaration, Form, Route, Routing};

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
    pub routed: Side<'a>,
    pub claimed: Side<'a>,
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
    /// The first map that is pinned and strict.
    pub strict_map: Option<&'a Map>,
    rows_with_prose: BTreeSet<(usize, usize)>,
    inferred_rows: BTreeSet<(usize, usize)>,
}

impl<'a> Comparison<'a> {
    pub fn new(tree: &'a Tree, inventory: &'a Inventory, routing: &'a Routing) -> Self {
        let mut routes: HashMap<&str, Vec<(usize, &Route)>> = HashMap::new();
        routing.routes.iter().enumerate().for_each(|route| routes.entry(&route.1.note).or_default().push(route));
        let mut claims: HashMap<&str, Vec<(usize, &Claim)>> = HashMap::new();
        let mut claimants: HashMap<&Extent, Vec<&Claim>> = HashMap::new();
        for (index, claim) in routing.claims.iter().enumerate() {
            claims.entry(&claim.note).or_default().push((index, claim));
            if claim.scope.is_compared() && routes.contains_key(claim.note.as_str()) {
                claimants.entry(&claim.scope.extent).or_default().push(claim);
            }
        }
        let sides = |note: &'a String| {
            let routes = routes.remove(note.as_str()).unwrap_or_default();
            let claims = claims.remove(note.as_str()).unwrap_or_default();
            let routed = Side::new(tree, routes.iter().map(|(_, route)| &route.scope));
            // With no route to ask about them, the claims need no index.
            let claimed = Side::new(tree, claims.iter().filter(|_| !routes.is_empty()).map(|(_, claim)| &claim.scope));
            (
                note.as_str(),
                Sides { note, declaration: routing.declarations.get(note), routes, claims, routed, claimed },
            )
        };
        let rows_with = |is: fn(&Scope) -> bool| {
            routing.routes.iter().filter(|route| is(&route.scope)).map(|route| (route.map, route.row)).collect()
        };
        let mut comparison = Self {
            tree,
            inventory,
            routing,
            notes: inventory.members.keys().filter(|note| !routing.unknown.notes.contains(*note)).map(sides).collect(),
            claimants,
            path_maps: BTreeMap::new(),
            mirrors: BTreeSet::new(),
            strict_map: routing.maps.iter().find(|map| map.strict),
            rows_with_prose: rows_with(|scope| !scope.is_path() || scope.token.narrowing != Narrowing::None),
            inferred_rows: rows_with(|scope| scope.token.inferred),
        };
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
                repeating.extend(sides.claimed.repeats(&route.scope).then_some(route.map));
                let touches = touching.entry((route.map, route.row)).or_default();
                *touches = *touches || sides.claimed.overlaps(&route.scope);
            }
        }
        for (number, map) in self.routing.maps.iter().enumerate() {
            let rows: Vec<bool> = touching.range((number, 0)..(number + 1, 0)).map(|(_, touches)| *touches).collect();
            let touches = rows.iter().filter(|touches| **touches).count();
            // Single files that no note claims as such are entry points or examples.
            let inferred = self.inferred_rows.range((number, 0)..(number + 1, 0)).count();
            let has_scopes = map.rows.iter().any(Row::has_area) || repeating.contains(&number) || inferred > 0;
            let is_about_scopes = has_scopes
                && (map.names_its_scopes || rows.len() < ROWS_PER_TOUCH || touches * ROWS_PER_TOUCH >= rows.len());
            if touches >= LEAST_MIRRORED && touches * 2 > map.rows.len() {
                self.mirrors.insert(number);
            }
            let path_rows = (0..map.rows.len()).filter(|row| self.has_path(number, *row)).count();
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

    /// Whether a gap at the route is an error: its row is plain, nothing in it is a guess, and its map is beyond doubt.
    pub fn is_certain(&self, route: &Route) -> bool {
        let map = &self.routing.maps[route.map];
        let is_beyond_doubt = map.names_its_scopes
            || map.promises_loading
            || (self.mirrors.contains(&route.map) && !self.is_held_by_a_note(route));
        is_beyond_doubt
            && self.is_plain(route)
            && !self.row(route).inferred
            && !self.inferred_rows.contains(&(route.map, route.row))
    }

    /// A topic in a map of topics says nothing about paths; one in a map of paths may stand for some.
    pub fn is_by_path(&self, route: &Route) -> bool {
        let is_mostly_paths = self.path_maps.get(&route.map);
        is_mostly_paths.is_some_and(|is_mostly_paths| *is_mostly_paths || self.has_path(route.map, route.row))
    }

    /// Whether it leads an agent to the note, as one note's list of related topics does not.
    pub fn is_guidance(&self, route: &Route) -> bool {
        self.path_maps.contains_key(&route.map) || !self.is_held_by_a_note(route)
    }

    fn is_held_by_a_note(&self, route: &Route) -> bool {
        self.routing.declarations.get(&*route.scope.token.place.file).is_some_and(|it| it.form != Form::Folder)
    }

    fn has_path(&self, map: usize, row: usize) -> bool {
        self.routing.maps[map].rows[row].has_path() || self.inferred_rows.contains(&(map, row))
    }

    /// Whether the scope is compared, and covers something that is there.
    pub fn is_live(&self, scope: &Scope, is_strict: bool) -> bool {
        scope.is_compared()
            && match scope.presence {
                Presence::Tracked | Presence::Manifested | Presence::Opaque => true,
                Presence::Ignored if is_strict => true,
                _ => scope.has_files(self.tree),
            }
    }

    pub fn is_secondary(&self, route: &Route) -> bool {
        self.row(route)
            .targets
            .iter()
            .filter(|target| target.path.as_ref() == Some(&route.note))
            .all(|target| target.secondary)
    }
}
