//! The records that a file declares, and those that point to it.

use std::collections::{BTreeMap, HashSet};

use super::at_or_under;
use super::subject::Subject;
use crate::model::graph::{CLAIMS_CHECKED_BY, Edge, Graph, INVOKES, Node};
use crate::model::path;
use crate::model::place::Place;

#[derive(Clone, Copy)]
pub struct Link<'a> {
    pub record: &'a Node,
    /// The edge from the record to the path; none where the path declares the record.
    pub edge: Option<&'a Edge>,
    pub place: &'a Place,
}

pub struct RecordIndex<'a> {
    by_path: BTreeMap<&'a str, Vec<Link<'a>>>,
}

impl<'a> RecordIndex<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut by_path: BTreeMap<&str, Vec<Link>> = BTreeMap::new();
        let guards: HashSet<&str> = guard_nodes(graph).collect();
        for record in graph.nodes().filter(|node| !guards.contains(node.key.as_str())) {
            if let Some(place) = &record.place {
                by_path.entry(&place.file).or_default().push(Link { record, edge: None, place });
            }
        }
        for edge in graph.edges().iter().filter(|edge| edge.surface.is_some()) {
            let target = graph.node(&edge.target).and_then(|target| target.path.as_deref());
            if let (Some(path), Some(record)) = (target, graph.node(&edge.source)) {
                by_path.entry(path).or_default().push(Link { record, edge: Some(edge), place: &edge.place });
            }
        }
        Self { by_path }
    }

    /// A record that points to a folder points to all that is in it.
    pub fn links(&self, subject: &Subject) -> Vec<Link<'a>> {
        if matches!(subject, Subject::Symbol(_)) {
            return Vec::new();
        }
        let above = path::ancestors(subject.name()).filter_map(|folder| self.by_path.get(folder)).flatten();
        at_or_under(&self.by_path, subject).chain(above).copied().collect()
    }
}

/// Tasks and named checks have a place, as records do.
fn guard_nodes(graph: &Graph) -> impl Iterator<Item = &str> {
    let is_guard =
        |edge: &&Edge| edge.surface.is_none() && [CLAIMS_CHECKED_BY, INVOKES].contains(&edge.relation.as_str());
    graph.edges().iter().filter(is_guard).map(|edge| edge.target.as_str())
}
