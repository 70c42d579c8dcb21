//! The structured diff of two graphs.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use schemars::JsonSchema;
use serde::Serialize;

use crate::model::finding::Finding;
use crate::model::graph::{Graph, MENTIONS, Observation};
use crate::model::one_line;
use crate::model::place::Place;
use crate::model::statements::{StatedEdge, StatedNode, Statements, is_plain};
use crate::records::rules::graph_changed::{deviation, node_removed};
use crate::records::rules::wording::{excerpt, node_place};

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Changes {
    pub nodes_added: Vec<StatedNode>,
    pub nodes_removed: Vec<StatedNode>,
    pub edges_added: Vec<EdgeChange>,
    pub edges_removed: Vec<EdgeChange>,
    pub edges_changed: Vec<EdgeChange>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct EdgeChange {
    #[serde(flatten)]
    pub edge: EdgeKey,
    /// A file that states the edge, or stated it.
    pub file: String,
    /// In `edges_changed`, the fields that differ.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<FieldChange>,
}

/// What makes two statements the same edge.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
pub struct EdgeKey {
    pub source: String,
    #[serde(rename = "type")]
    pub relation: String,
    pub target: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
    /// Mentions only. A typed edge is one edge however many surfaces state it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surface: Option<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct FieldChange {
    pub field: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

/// All that the statements of one edge say about it.
struct Facts<'a> {
    file: &'a str,
    fields: BTreeMap<&'a str, BTreeSet<String>>,
}

impl Changes {
    pub(super) fn between(before: &Statements, after: &Statements) -> Self {
        let (old_nodes, new_nodes) = (nodes(before), nodes(after));
        let (old_edges, new_edges) = (edges(before), edges(after));
        let change = |(edge, facts): (&EdgeKey, &Facts<'_>)| EdgeChange {
            edge: edge.clone(),
            file: facts.file.to_owned(),
            fields: Vec::new(),
        };
        let changed = new_edges.iter().filter_map(|(key, facts)| {
            let fields = differing_fields(old_edges.get(key)?, facts);
            (!fields.is_empty()).then(|| EdgeChange { fields, ..change((key, facts)) })
        });
        Self {
            nodes_added: only_in(&new_nodes, &old_nodes).map(|(_, node)| (*node).clone()).collect(),
            nodes_removed: only_in(&old_nodes, &new_nodes).map(|(_, node)| (*node).clone()).collect(),
            edges_added: only_in(&new_edges, &old_edges).map(change).collect(),
            edges_removed: only_in(&old_edges, &new_edges).map(change).collect(),
            edges_changed: changed.collect(),
        }
    }

    /// A `graph_changed` for each difference, placed in the graph as it is `now`.
    pub(super) fn findings(&self, now: &Graph) -> Vec<Finding> {
        let places: HashMap<(EdgeKey, &str), &Place> = now
            .edges()
            .iter()
            .rev()
            .map(|it| ((EdgeKey::of(&StatedEdge::of(it)), &*it.place.file), &it.place))
            .collect();
        let place = |change: &EdgeChange| {
            places
                .get(&(change.edge.clone(), &*change.file))
                .map_or_else(|| Place::file(&change.file), |it| (*it).clone())
        };
        let nodes_added = self.nodes_added.iter().map(|node| {
            let place = now.node(&node.key).and_then(|node| node.place.clone()).unwrap_or_else(|| node_place(node));
            deviation(&node.key, place, format!("the node `{}` is new", node.key)).identified_by(&[&node.key, "added"])
        });
        let added = self.edges_added.iter().map(|it| it.edge.finding(place(it), "added", "is new"));
        let removed = self.edges_removed.iter().map(|it| it.edge.finding(Place::file(&it.file), "removed", "is gone"));
        let changed = self.edges_changed.iter().map(|it| {
            let fields: Vec<String> = it.fields.iter().map(FieldChange::describe).collect();
            it.edge.finding(place(it), "changed", &format!("changed: {}", fields.join("; ")))
        });
        nodes_added
            .chain(self.nodes_removed.iter().map(node_removed))
            .chain(added)
            .chain(removed)
            .chain(changed)
            .collect()
    }
}

impl EdgeKey {
    fn of(edge: &StatedEdge) -> Self {
        Self {
            source: edge.source.clone(),
            relation: edge.relation.clone(),
            target: edge.target.clone(),
            scope: edge.scope.clone(),
            surface: edge.surface.clone().filter(|_| edge.relation == MENTIONS),
        }
    }

    fn finding(&self, place: Place, kind: &str, what: &str) -> Finding {
        let scope = self.scope.as_ref().map(|scope| format!(" for {scope}")).unwrap_or_default();
        let subject = format!("{} {} {}{scope}", self.source, self.relation, self.target);
        let surface = self.surface.as_ref().map(|surface| format!(" on the surface `{surface}`")).unwrap_or_default();
        deviation(&subject, place, format!("the edge `{subject}`{surface} {what}")).identified_by(&[
            &subject,
            self.surface.as_deref().unwrap_or_default(),
            kind,
        ])
    }
}

impl FieldChange {
    fn describe(&self) -> String {
        match (self.before.as_deref(), self.after.as_deref()) {
            (Some(was), Some(is)) => format!("`{}` was {} and is {}", self.field, excerpt(was, is), excerpt(is, was)),
            (Some(was), None) => format!("`{}` was {} and is gone", self.field, excerpt(was, "")),
            (None, is) => format!("`{}` is now {}", self.field, excerpt(is.unwrap_or_default(), "")),
        }
    }
}

/// The nodes that stand by themselves. The others come and go with their edges, which are reported.
fn nodes(graph: &Statements) -> BTreeMap<&str, &StatedNode> {
    let stands = |node: &&StatedNode| {
        node.observation != Observation::Unavailable
            && (node.file.is_some() || node.path.is_some() && !is_plain(&node.key))
    };
    graph.nodes.iter().filter(stands).map(|node| (node.key.as_str(), node)).collect()
}

fn edges(graph: &Statements) -> BTreeMap<EdgeKey, Facts<'_>> {
    let mut edges = BTreeMap::new();
    for edge in &graph.edges {
        let facts = edges.entry(EdgeKey::of(edge)).or_insert(Facts { file: &edge.file, fields: BTreeMap::new() });
        let own = [
            ("$qualifier", edge.qualifier.as_deref()),
            ("$excepted", edge.excepted.then_some("true")),
            ("$surface", edge.surface.as_deref()),
        ];
        let own = own.into_iter().filter_map(|(field, value)| Some((field, value?)));
        for (field, value) in edge.kept.iter().map(|(field, value)| (field.as_str(), value.as_str())).chain(own) {
            facts.fields.entry(field).or_default().insert(one_line(value));
        }
    }
    edges
}

fn differing_fields(before: &Facts<'_>, after: &Facts<'_>) -> Vec<FieldChange> {
    let names: BTreeSet<&str> = before.fields.keys().chain(after.fields.keys()).copied().collect();
    let value = |facts: &Facts<'_>, name| Some(facts.fields.get(name)?.iter().cloned().collect::<Vec<_>>().join(", "));
    let differing = names.into_iter().filter(|name| before.fields.get(name) != after.fields.get(name));
    differing
        .map(|name| FieldChange { field: name.to_owned(), before: value(before, name), after: value(after, name) })
        .collect()
}

fn only_in<'a, K: Ord, V>(one: &'a BTreeMap<K, V>, other: &BTreeMap<K, V>) -> impl Iterator<Item = (&'a K, &'a V)> {
    one.iter().filter(|(key, _)| !other.contains_key(key))
}
