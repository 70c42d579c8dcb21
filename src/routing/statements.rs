//! What the maps route and the notes claim.

use std::collections::{BTreeMap, BTreeSet};

use super::read::map::{Lookalike, Map};
use crate::instructions::scope::Scope;
use crate::model::place::Place;

/// "Touching `scope`, read `note`", as a map says it.
#[derive(Debug, Clone)]
pub struct Route {
    pub note: String,
    pub scope: Scope,
    /// Indexes into the maps and that map's rows.
    pub map: usize,
    pub row: usize,
    pub standing: Standing,
}

/// "Load me when touching `scope`", as a note says it.
#[derive(Debug, Clone)]
pub struct Claim {
    pub note: String,
    pub scope: Scope,
    pub standing: Standing,
}

/// What the comparison made of a route or claim, before levels and the ledger apply.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Agreed,
    /// It covers a file that the other side does not.
    OneSided,
    /// It is prose or a locator, or there is no other side that could be read.
    NotCompared,
}

/// How a note declares its scope.
#[derive(Debug, Clone)]
pub struct Declaration {
    pub place: Place,
    pub form: Form,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    PinnedHeader,
    Header,
    FrontMatter,
    /// A nested hub's scope is its folder.
    Folder,
}

/// What could not be read, and so proves nothing by its absence.
#[derive(Debug, Default)]
pub struct Unknown {
    /// A map, or one of its rows, could not be read, so a note without a row may be routed all the same.
    pub routes_incomplete: bool,
    /// A hub or index could not be read at all, so any note may have further rows.
    pub has_unread_hub: bool,
    /// Notes whose scope or row could not be read, and that are therefore not compared.
    pub notes: BTreeSet<String>,
}

/// The maps of a layer, before their scopes are resolved.
#[derive(Debug, Default)]
pub struct Maps {
    pub found: Vec<Map>,
    pub lookalikes: Vec<Lookalike>,
    pub unknown: Unknown,
}

#[derive(Debug, Default)]
pub struct Routing {
    pub maps: Vec<Map>,
    pub routes: Vec<Route>,
    pub claims: Vec<Claim>,
    pub declarations: BTreeMap<String, Declaration>,
    /// The paths in the hub's pinned pointer tables.
    pub pointers: Vec<Scope>,
    /// The rows whose words kept a claim from being compared, by map and row.
    pub rows_in_doubt: BTreeSet<(usize, usize)>,
    pub unknown: Unknown,
}

impl Routing {
    pub fn form_of(&self, note: &str) -> Option<Form> {
        self.declarations.get(note).map(|declared| declared.form)
    }

    /// The scopes that a pinned header or a strict map states, whose every path must exist.
    pub fn pinned_scopes(&self) -> impl Iterator<Item = &Scope> {
        let claimed = self.claims.iter().filter(|claim| self.form_of(&claim.note) == Some(Form::PinnedHeader));
        let routed = self.routes.iter().filter(|route| self.maps[route.map].strict);
        claimed.map(|claim| &claim.scope).chain(routed.map(|route| &route.scope))
    }
}

/// The notes that a strict map routes to and that are not there, as the map writes them.
pub fn lost_notes(maps: &[Map]) -> impl Iterator<Item = &str> {
    let targets = maps.iter().filter(|map| map.strict).flat_map(|map| &map.rows).flat_map(|row| &row.targets);
    targets.filter(|target| target.path.is_none() && !target.secondary).map(|target| target.written.as_str())
}
