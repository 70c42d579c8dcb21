//! Bounds what one file can expand to: a long id is copied into each of its edges, and `split` copies a record.

use std::collections::BTreeMap;

use super::Unparsed;
use crate::model::graph::{Edge, Node};
use crate::model::limits;
use crate::model::place::Place;

/// Bytes of nodes and edges that one source may make of one file.
const EXPANDED_BYTES: usize = 16 * limits::SOURCE_BYTES;
/// Each may give a finding, and has its place in the indexes of the graph.
const BYTES_BESIDE_EACH: usize = 1 << 10;

#[derive(Debug, Default)]
pub struct Budget {
    spent: usize,
}

impl Budget {
    /// Returns whether the bytes were still within the budget.
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.spent = self.spent.saturating_add(bytes);
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.spent > EXPANDED_BYTES
    }

    pub fn spend_on_node(&mut self, node: &Node) -> bool {
        let names: usize = node.title.iter().chain(&node.aliases).map(|name| size_of::<String>() + name.len()).sum();
        self.spend(size_of::<Node>() + BYTES_BESIDE_EACH + node.key.len() + names + bytes_of(&node.locked))
    }

    pub fn spend_on_edge(&mut self, edge: &Edge) -> bool {
        let texts = [&edge.source, &edge.relation, &edge.target].into_iter().chain(&edge.written).map(String::len);
        self.spend(size_of::<Edge>() + BYTES_BESIDE_EACH + texts.sum::<usize>() + bytes_of(&edge.kept))
    }
}

fn bytes_of(fields: &BTreeMap<String, String>) -> usize {
    fields.values().map(String::len).sum()
}

pub fn overspent(file: &str) -> Unparsed {
    Unparsed {
        place: Place::file(file),
        raw: String::new(),
        reason: format!("the records of `{file}` expand to more than {} MiB", EXPANDED_BYTES >> 20),
        help: "shorten its ids or split the file, or list it under `exclude` in kg.toml".to_owned(),
    }
}
