//! Compiles typed records into the graph: read every source, resolve every end, then apply the rules.

pub mod ends;
pub mod gather;
pub mod read;
pub mod retired;
pub mod rules;
pub mod unread;

use std::collections::{BTreeMap, HashSet};

use crate::config::Config;
use crate::config::records::Records;
use crate::model::Compiled;
use crate::model::finding::Finding;
use crate::model::graph::{Edge, Graph, Node};
use crate::sources::Sources;
use read::{Refusal, Why};
use rules::{self as check, Declaration, Resolved};

pub fn compile(sources: &Sources, config: &Config, records: &Records, compiled: &mut Compiled) {
    let read = gather::read(sources, config, records, &mut compiled.extractors);
    let findings = &mut compiled.findings;
    findings.extend(read.refusals.into_iter().map(refused));
    findings.extend(check::duplicate_id::check(&read.declarations));

    let nodes = merged(read.declarations);
    join(&mut compiled.graph, &nodes);
    let ends = ends::Ends::new(sources, &nodes);
    let statements: Vec<Resolved> =
        read.statements.into_iter().map(|statement| ends.resolve(statement, &mut compiled.graph)).collect();

    findings.extend(check::dangling_edge::check(&statements, &nodes, &read.unread));
    findings.extend(check::missing_target::check(&statements, sources.tree()));
    findings.extend(check::unknown_relation::check(&statements, &records.vocabulary));
    findings.extend(check::cycle::check(&statements, &records.acyclic));
    findings.extend(check::parity_gap::check(&statements, records, &read.unread));
    findings.extend(check::uncovered::check(&statements, &nodes, records, &read.unread));
    findings.extend(retired::search(sources, config, records, &ends, &mut compiled.extractors));

    let mirrors = mirrors(&statements, records);
    for edge in statements.into_iter().map(|statement| statement.edge).chain(mirrors) {
        compiled.graph.add_edge(edge);
    }
}

fn refused(Refusal { record, field, place, class, value, why }: Refusal) -> Finding {
    match why {
        Why::Lacks(lacking) => check::edge_incomplete::finding(&record, &field, &value, &lacking, place, class),
        other => check::unmatched_value::finding(&record, &field, &value, other == Why::IsList, place, class),
    }
}

/// One node for each key. Where several surfaces declare it, the record that is a whole file leads.
fn merged(mut declarations: Vec<Declaration<'_>>) -> BTreeMap<String, Node> {
    declarations.sort_by_key(|declaration| declaration.node.path.is_none());
    let mut nodes: BTreeMap<String, Node> = BTreeMap::new();
    for Declaration { node, .. } in declarations {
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
