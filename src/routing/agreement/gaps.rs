//! Where the two derivations part.

use crate::model::agent::Agent;
use crate::model::fix::Fix;
use crate::model::place::Place;
use crate::prose::segments::Token;

#[derive(Debug, Default)]
pub struct Gaps {
    pub unrouted: Vec<Unrouted>,
    pub co_claims: Vec<CoClaim>,
    pub unclaimed: Vec<Unclaimed>,
    pub doubts: Vec<Doubt>,
}

/// A claim that no map routes to its note.
#[derive(Debug)]
pub struct Unrouted {
    pub token: Token,
    pub note: String,
    pub witness: Option<String>,
    pub is_certain: bool,
    pub left_out: LeftOut,
    pub fix: Option<Fix>,
}

#[derive(Debug)]
pub enum LeftOut {
    /// The note has these rows.
    ByRows { rows: Vec<Place>, is_strict: bool },
    /// The note has no row, and this pinned map should have one.
    ByPinnedMap(Option<Place>),
    /// The note has no row in this map, which lists its siblings.
    AmongSiblings { map: Place, other_claims: Vec<Place> },
}

/// An unrouted claim whose very scope another note claims, and is routed.
#[derive(Debug)]
pub struct CoClaim {
    pub token: Token,
    pub note: String,
    pub witness: String,
    pub routed_note: String,
    pub routed_at: Place,
}

/// A route that its note does not claim.
#[derive(Debug)]
pub struct Unclaimed {
    pub token: Token,
    pub note: String,
    pub witness: Option<String>,
    pub is_certain: bool,
    pub lack: Lack,
    pub fix: Option<Fix>,
}

#[derive(Debug)]
pub enum Lack {
    /// The note's scope stands there, and covers none or only a part of the route.
    Scope { declared_at: Place, overlaps: bool },
    /// The row promises that this agent loads the note by path, and the note has no scope to be loaded by.
    FrontMatter { agent: Agent, is_always_loaded: bool },
}

/// A scope that can be said neither to agree nor to disagree.
#[derive(Debug)]
pub struct Doubt {
    pub token: Token,
    pub note: String,
    pub why: &'static str,
}

impl Gaps {
    pub(super) fn doubt(&mut self, token: &Token, note: &str, why: &'static str) {
        self.doubts.push(Doubt { token: token.clone(), note: note.to_owned(), why });
    }
}
