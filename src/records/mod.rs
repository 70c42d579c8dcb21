//! Compiles typed records into the graph: read every source, resolve every end, then apply the rules.

pub mod ends;
pub mod facts;
pub mod gather;
pub mod read;
pub mod retired;
pub mod rules;
pub mod unread;

use std::collections::{BTreeMap, HashSet};

use facts::{Declaration, Resolved};

use crate::config::Config;
use crate::config::records::Records;
use crate::model::Compiled;
use crate::model::graph::{Edge, Graph, Node};
use crate::sources::Sources;

pub use facts::RecordSet;

pub fn derive(sources: &Sources, config: &Config, records: &Records, compiled: &mut Compiled) -> RecordSet {
    let read = gather::read(sources, config, records, &mut compiled.extractors);
    let nodes = merged(&read.declarations);
    join(&mut compiled.graph, &nodes);
    let ends = ends::Ends::new(sources, &nodes);
    let statements: Vec<Resolved> =
        read.statements.into_iter().map(|statement| ends.resolve(statement, &mut compiled.graph)).collect();
    let retired = retired::search(sources, config, records, &ends, &mut compiled.extractors);
    for edge in statements.iter().map(|statement| statement.edge.clone()).chain(mirrors(&statements, records)) {
        compiled.graph.add_edge(edge);
    }
    RecordSet {
        declarations: read.declarations,
        nodes,
        statements,
        refusals: read.refusals,
        retired,
        unread: read.unread,
    }
}

/// One node for each key. Where several surfaces declare it, the record that is a whole file leads.
fn merged(declarations: &[Declaration]) -> BTreeMap<String, Node> {
    let mut declared: Vec<Node> = declarations.iter().map(|declaration| declaration.node.clone()).collect();
    declared.sort_by_key(|node| node.path.is_none());
    let mut nodes: BTreeMap<String, Node> = BTreeMap::new();
    for node in declared {
        let Some(known) = nodes.get_mut(&node.key) else {
            nodes.insert(node.key.clone(), node);
            continue;
        };
        known.title = known.title.take().or(node.title);
        known.aliases.extend(node.aliases);
        known.stable |= node.stable;
        for (field, value) in node.locked {
            known.locked.entry(field).or_insert(value);
        }
    }
    for node in nodes.values_mut() {
        node.aliases.sort();
        node.aliases.dedup();
    }
    nodes
}

/// Adds the records, beside the documents that are nodes already.
///
/// A record with a document's key describes that document, unless it is another whole file. Then it keeps the
/// id that its author chose, and the document is keyed by its path, as when two notes share a name.
fn join(graph: &mut Graph, records: &BTreeMap<String, Node>) {
    let documents = std::mem::take(graph);
    for node in documents.nodes() {
        let other_file = records.get(&node.key).and_then(|record| record.path.as_ref());
        let displaced = node.path.as_ref().filter(|path| other_file.is_some_and(|other| other != *path));
        let key = displaced.map_or_else(|| node.key.clone(), |path| format!("{}:{path}", node.kind()));
        graph.add_node(Node { key, ..node.clone() });
    }
    documents.edges().iter().for_each(|edge| graph.add_edge(edge.clone()));
    for record in records.values() {
        let described = graph.node(&record.key).and_then(|document| document.path.clone());
        graph.replace_node(Node { path: described.or_else(|| record.path.clone()), ..record.clone() });
    }
}

/// The other direction of each symmetric edge, unless that is written too. Nobody wrote it, so it has no `written`.
fn mirrors(statements: &[Resolved], records: &Records) -> Vec<Edge> {
    let symmetric = statements.iter().map(|one| &one.edge).filter(|edge| records.symmetric.contains(&edge.relation));
    let mut held: HashSet<_> =
        symmetric.clone().map(|edge| (&edge.surface, &edge.source, &edge.relation, &edge.target)).collect();
    symmetric
        .filter(|edge| held.insert((&edge.surface, &edge.target, &edge.relation, &edge.source)))
        .map(|edge| Edge { source: edge.target.clone(), target: edge.source.clone(), written: None, ..edge.clone() })
        .collect()
}
