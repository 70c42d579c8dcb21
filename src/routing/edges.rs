//! Turns the layer's documents and statements into nodes and edges.

use std::collections::HashMap;

use super::read::map::Map;
use super::statements::{Routing, lost_notes};
use crate::instructions::Inventory;
use crate::instructions::member::Role;
use crate::instructions::scope::{Extent, Scope};
use crate::model::graph::{self, Edge, Graph, Node, Observation};
use crate::model::path;
use crate::prose::phrase;
use crate::sources::Sources;

/// The closed world: the nodes that a `references` edge may lead to.
pub fn declare(sources: &Sources, inventory: &Inventory, maps: &[Map], graph: &mut Graph) {
    let short = |file: &str, role: Role| match role {
        Role::Note => ("rule", path::stem(file).trim_end_matches(".instructions").to_owned()),
        Role::Skill => ("skill", path::file_name(file).to_owned()),
        _ => ("doc", file.to_owned()),
    };
    let documents = inventory.members.iter().map(|(file, member)| {
        let observation = if sources.tree().has_file(file) { Observation::Observed } else { Observation::Unavailable };
        (file.as_str(), short(file, member.role), observation)
    });
    let stubs = inventory.manifests.iter().flat_map(|manifest| {
        manifest.entries.iter().map(|(file, _)| {
            let observation = if sources.tree().has(file) { Observation::Observed } else { Observation::Manifested };
            (file.as_str(), ("lib", path::below(file, manifest.folder()).unwrap_or(file).to_owned()), observation)
        })
    });
    let lost = lost_notes(maps).map(|note| (note, short(note, Role::Note), Observation::Unavailable));
    let mut named: Vec<_> = documents.chain(stubs).chain(lost).collect();
    let mut taken = std::collections::HashSet::new();
    named.retain(|(file, ..)| taken.insert(*file));

    let mut uses: HashMap<&(&str, String), usize> = HashMap::new();
    named.iter().for_each(|(_, name, _)| *uses.entry(name).or_default() += 1);
    for (file, name @ (kind, short), observation) in &named {
        let name = if uses[name] == 1 { short.as_str() } else { file };
        graph.add_node(Node::new(format!("{kind}:{name}"), *observation).at_path(*file));
    }
    for manifest in &inventory.manifests {
        let observation =
            if sources.tree().has_file(&manifest.path) { Observation::Observed } else { Observation::Unavailable };
        graph.add_node(Node::new(format!("doc:{}", manifest.path), observation).at_path(&manifest.path));
        graph.add_node(Node::new(group_key(manifest.folder()), Observation::Observed).at_path(manifest.folder()));
    }
    for name in &inventory.pins.external {
        graph.add_node(Node::new(format!("ext:{name}"), Observation::Declared));
    }
}

fn group_key(folder: &str) -> String {
    format!("group:{}", if folder.is_empty() { "." } else { folder })
}

pub fn connect(inventory: &Inventory, routing: &Routing, graph: &mut Graph) {
    let stating = |scope: &Scope, edge: Edge| Edge {
        written: Some(scope.token.text.clone()),
        qualifier: scope.token.qualifier.clone(),
        excepted: scope.token.excepted,
        ..edge
    };
    for route in &routing.routes {
        let (map, note) = (graph.document_node(&route.scope.token.place.file), graph.document_node(&route.note));
        let scope = Some(scope_node(graph, &route.scope));
        graph.add_edge(stating(
            &route.scope,
            Edge { scope, ..Edge::new(map, graph::ROUTES_TO, note, route.scope.token.place.clone()) },
        ));
    }
    for claim in &routing.claims {
        let (note, scope) = (graph.document_node(&claim.note), scope_node(graph, &claim.scope));
        graph.add_edge(stating(
            &claim.scope,
            Edge::new(note, graph::CLAIMS_SCOPE_OVER, scope, claim.scope.token.place.clone()),
        ));
    }
    for pointer in &routing.pointers {
        let (hub, target) = (graph.document_node(&pointer.token.place.file), scope_node(graph, pointer));
        graph.add_edge(Edge::pointing(hub, target, &pointer.token.place, &pointer.token.text));
    }
    for followed in &inventory.imports {
        if let Some(file) = &followed.file {
            let (importer, target) =
                (graph.document_node(&followed.import.place.file), graph.file_node(file, Observation::Observed));
            graph.add_edge(Edge::pointing(importer, target, &followed.import.place, &followed.import.written));
        }
    }
    for manifest in &inventory.manifests {
        for (file, place) in &manifest.entries {
            let Some(stub) = graph.node_at(file).map(|node| node.key.clone()) else {
                continue;
            };
            for relation in [graph::MANIFESTS, graph::CONTAINS] {
                graph.add_edge(Edge::new(group_key(manifest.folder()), relation, &stub, place.clone()));
            }
        }
    }
}

fn scope_node(graph: &mut Graph, scope: &Scope) -> String {
    let observation = scope.presence.observation();
    match &scope.extent {
        Extent::File(file) => graph.file_node(file, observation),
        Extent::Folder(folder) => graph.folder_node(folder, observation),
        Extent::Glob(glob) => graph.add_node(Node::new(format!("glob:{glob}"), observation)),
        Extent::Symbol => graph.add_node(Node::new(format!("symbol:{}", scope.token.text), Observation::Declared)),
        Extent::Prose => {
            let key = format!("selector:{}", phrase::slug(&scope.token.text));
            graph.add_node(Node { title: Some(scope.token.text.clone()), ..Node::new(key, Observation::Declared) })
        }
    }
}
