//! The typed graph.

use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::place::Place;

pub const ROUTES_TO: &str = "routes_to";
pub const CLAIMS_SCOPE_OVER: &str = "claims_scope_over";
pub const REFERENCES: &str = "references";
pub const MENTIONS: &str = "mentions";
pub const MANIFESTS: &str = "manifests";
pub const CONTAINS: &str = "contains";
pub const CLAIMS_CHECKED_BY: &str = "claims_checked_by";
pub const INVOKES: &str = "invokes";

/// How much is known of a node's contents.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Observation {
    /// Readable here.
    Observed,
    /// Named, with no file expected.
    Declared,
    /// Listed in a manifest, and rightly absent.
    Manifested,
    /// Named, but neither present nor manifested.
    Unavailable,
}

impl Observation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Observed => "observed",
            Self::Declared => "declared",
            Self::Manifested => "manifested",
            Self::Unavailable => "unavailable",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Node {
    /// `kind:name`.
    pub key: String,
    /// What the snapshot alone says.
    pub observation: Observation,
    /// The file or folder that the node is, when it is a whole one.
    pub path: Option<String>,
    /// Where a record is declared.
    pub place: Option<Place>,
    pub title: Option<String>,
    pub aliases: Vec<String>,
    /// A record's id that must not vanish from the baseline.
    pub stable: bool,
    /// A record's fields that must not change once they are in the baseline.
    pub locked: BTreeMap<String, String>,
}

impl Node {
    pub fn new(key: impl Into<String>, observation: Observation) -> Self {
        Self {
            key: key.into(),
            observation,
            path: None,
            place: None,
            title: None,
            aliases: Vec::new(),
            stable: false,
            locked: BTreeMap::new(),
        }
    }

    pub fn at_path(mut self, path: impl Into<String>) -> Self {
        self.path = Some(path.into());
        self
    }

    pub fn kind(&self) -> &str {
        kind_of(&self.key)
    }

    /// Whether it is something that a note can govern, and no document or record.
    pub fn is_scope(&self) -> bool {
        matches!(self.kind(), "file" | "dir" | "glob" | "symbol" | "selector")
    }
}

/// The `kind` of `kind:name`.
pub fn kind_of(key: &str) -> &str {
    key.split_once(':').map_or(key, |(kind, _)| kind)
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub source: String,
    /// One of this module's constants, or a record's relation.
    pub relation: String,
    pub target: String,
    /// For a route, the key of the scope that is routed.
    pub scope: Option<String>,
    pub place: Place,
    /// The field of a record that states the edge.
    pub field: Option<String>,
    /// The target or scope as its author wrote it.
    pub written: Option<String>,
    /// The words that narrow a scope to part of a file: "the `X` cache in `file`".
    pub qualifier: Option<String>,
    /// The scope is subtracted, not added.
    pub excepted: bool,
    /// The record surface that states the edge.
    pub surface: Option<String>,
    /// Further facts that a diff compares.
    pub kept: BTreeMap<String, String>,
}

impl Edge {
    /// `references` for a declared node, and `mentions` for a plain file, folder or glob.
    pub fn pointing(source: String, target: String, place: &Place, written: &str) -> Self {
        let relation = if matches!(kind_of(&target), "file" | "dir" | "glob") { MENTIONS } else { REFERENCES };
        Self { written: Some(written.to_owned()), ..Self::new(source, relation, target, place.clone()) }
    }

    pub fn new(
        source: impl Into<String>,
        relation: impl Into<String>,
        target: impl Into<String>,
        place: Place,
    ) -> Self {
        Self {
            source: source.into(),
            relation: relation.into(),
            target: target.into(),
            scope: None,
            place,
            field: None,
            written: None,
            qualifier: None,
            excepted: false,
            surface: None,
            kept: BTreeMap::new(),
        }
    }
}

#[derive(Debug, Default)]
pub struct Graph {
    nodes: BTreeMap<String, Node>,
    edges: Vec<Edge>,
    keys_by_path: HashMap<String, String>,
}

impl Graph {
    /// Adds a node and returns its key. The first node of a key, and of a path, stands.
    pub fn add_node(&mut self, node: Node) -> String {
        let key = node.key.clone();
        if !self.nodes.contains_key(&key) {
            if let Some(path) = &node.path {
                self.keys_by_path.entry(path.clone()).or_insert_with(|| key.clone());
            }
            self.nodes.insert(key.clone(), node);
        }
        key
    }

    /// Puts `node` in the place of the one with its key.
    pub fn replace_node(&mut self, node: Node) {
        self.nodes.remove(&node.key);
        self.add_node(node);
    }

    /// The key of the node that is `path`; a plain `file:` node is added if there is none.
    pub fn file_node(&mut self, path: &str, observation: Observation) -> String {
        self.path_node("file", path, "", observation)
    }

    /// The key of a tracked document's node, which is added if the path has none.
    pub fn document_node(&mut self, path: &str) -> String {
        self.path_node("doc", path, "", Observation::Observed)
    }

    /// As [`Self::file_node`], for a folder: `dir:path/`.
    pub fn folder_node(&mut self, path: &str, observation: Observation) -> String {
        self.path_node("dir", path, "/", observation)
    }

    fn path_node(&mut self, kind: &str, path: &str, end: &str, observation: Observation) -> String {
        match self.keys_by_path.get(path) {
            Some(key) => key.clone(),
            None => self.add_node(Node::new(format!("{kind}:{path}{end}"), observation).at_path(path)),
        }
    }

    /// Adds an edge. An end that is not yet a node becomes an unavailable one, so no edge hangs loose.
    pub fn add_edge(&mut self, edge: Edge) {
        for end in [&edge.source, &edge.target] {
            if !self.nodes.contains_key(end) {
                self.add_node(Node::new(end, Observation::Unavailable));
            }
        }
        self.edges.push(edge);
    }

    pub fn node(&self, key: &str) -> Option<&Node> {
        self.nodes.get(key)
    }

    pub fn node_at(&self, path: &str) -> Option<&Node> {
        self.node(self.keys_by_path.get(path)?)
    }

    /// In key order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = &Node> {
        self.nodes.values()
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub fn sort(&mut self) {
        self.edges.sort_unstable();
        self.edges.dedup();
    }
}
