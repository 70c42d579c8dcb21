//! The knowledge layer of one snapshot: its documents, and what they route and claim.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::loading::{Followed, Load};
use super::manifest::Manifest;
use super::scope::Scope;
use crate::agents::dialect::Dialect;
use crate::config::retrieval::Retrieval;
use crate::model::place::Place;
use crate::model::silencer::Silencer;
use crate::routing::read::map::Map;
use crate::syntax::markdown::Document;

/// Why a document is in the layer. Where it has several reasons, the first here stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    Hub,
    /// A document that a hub imports, or a secondary index that holds a map.
    Index,
    Note,
    Skill,
    Prompt,
    /// Pinned as something that must be reachable.
    Artifact,
    /// An ordinary document that a map routes to.
    Routed,
}

/// One place where an agent looks for a document. Symlinks give a document several.
#[derive(Debug, Clone)]
pub struct Install {
    pub at: String,
    pub dialect: Dialect,
    pub base: String,
}

#[derive(Debug)]
pub struct Member {
    pub role: Role,
    /// `None` if it could not be read, or is not Markdown.
    pub document: Option<Arc<Document>>,
    pub installs: Vec<Install>,
}

impl Member {
    /// The folder that the document speaks for.
    pub fn base(&self) -> &str {
        self.installs.iter().map(|install| install.base.as_str()).min_by_key(|base| base.len()).unwrap_or("")
    }

    /// Whether it instructs an agent about this repository. A shipped skill describes someone else's.
    pub fn is_instruction(&self) -> bool {
        match self.role {
            Role::Skill => self.installs.iter().any(|install| install.dialect == Dialect::Skill { shipped: false }),
            role => role <= Role::Prompt,
        }
    }
}

/// "Touching `scope`, read `note`", as a map says it.
#[derive(Debug, Clone)]
pub struct Route {
    pub note: String,
    pub scope: Scope,
    /// Indexes into [`Layer::maps`] and that map's rows.
    pub map: usize,
    pub row: usize,
    pub verdict: Verdict,
}

/// "Load me when touching `scope`", as a note says it.
#[derive(Debug, Clone)]
pub struct Claim {
    pub note: String,
    pub scope: Scope,
    pub verdict: Verdict,
}

/// What the comparison made of a route or claim, before levels and the ledger apply.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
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

#[derive(Debug, Default)]
pub struct Layer {
    /// `[retrieval]`, with the built-in preset filled in where it applies.
    pub pins: Retrieval,
    /// By the real path of each document.
    pub members: BTreeMap<String, Member>,
    pub manifests: Vec<Manifest>,
    pub maps: Vec<Map>,
    pub routes: Vec<Route>,
    pub claims: Vec<Claim>,
    pub declarations: BTreeMap<String, Declaration>,
    pub loads: Vec<Load>,
    pub imports: Vec<Followed>,
    /// Notes that must have the pinned header.
    pub pinned_notes: BTreeSet<String>,
    pub silencers: Vec<Silencer>,
    /// A map, or one of its rows, could not be read, so a note without a row proves nothing.
    pub routes_incomplete: bool,
    /// Notes whose scope or row could not be read, and that are therefore not compared.
    pub unread_notes: BTreeSet<String>,
    /// How many documents had their links checked.
    pub linked_documents: usize,
}

/// What a run compared, so that its silence can be weighed.
#[derive(Debug, Clone, Copy, serde::Serialize, schemars::JsonSchema)]
pub struct Coverage {
    pub hubs: usize,
    pub maps: usize,
    pub notes: usize,
    pub rows: usize,
    /// Rows in which no scope could be compared with a note's own.
    pub rows_not_comparable: usize,
}

impl Layer {
    pub fn coverage(&self) -> Coverage {
        let read = |role| self.with_role(role).filter(|(_, member)| member.document.is_some()).count();
        let compared: BTreeSet<(usize, usize)> = self
            .routes
            .iter()
            .filter(|route| route.verdict != Verdict::NotCompared)
            .map(|route| (route.map, route.row))
            .collect();
        let rows = self.maps.iter().map(|map| map.rows.len()).sum();
        Coverage {
            hubs: read(Role::Hub),
            maps: self.maps.len(),
            notes: read(Role::Note),
            rows,
            rows_not_comparable: rows - compared.len(),
        }
    }

    /// The instruction files that speak about this repository.
    pub fn instructions(&self) -> Vec<Arc<Document>> {
        self.members
            .values()
            .filter(|member| member.is_instruction())
            .filter_map(|member| member.document.clone())
            .collect()
    }

    /// The notes that a strict map routes to and that are not there, as the map writes them.
    pub fn lost_notes(&self) -> impl Iterator<Item = &str> {
        let targets = self.maps.iter().filter(|map| map.strict).flat_map(|map| &map.rows).flat_map(|row| &row.targets);
        targets.filter(|target| target.path.is_none() && !target.secondary).map(|target| target.written.as_str())
    }

    pub fn role(&self, path: &str) -> Option<Role> {
        self.members.get(path).map(|member| member.role)
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = (&String, &Member)> {
        self.members.iter().filter(move |(_, member)| member.role == role)
    }
}
