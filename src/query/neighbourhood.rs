//! What lies around one node, in both directions, within bounds.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::search::LookupError;
use crate::analysis::Analysis;
use crate::model::finding::Finding;
use crate::model::graph::{self, Edge, Graph, Node};
use crate::model::place::Place;

const BUILT_IN_RELATIONS: [&str; 8] = [
    graph::ROUTES_TO,
    graph::CLAIMS_SCOPE_OVER,
    graph::REFERENCES,
    graph::MENTIONS,
    graph::MANIFESTS,
    graph::CONTAINS,
    graph::CLAIMS_CHECKED_BY,
    graph::INVOKES,
];

pub struct Bounds<'a> {
    pub depth: usize,
    /// The edge types to follow; all, if empty.
    pub relations: &'a [String],
    pub edges: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Depth,
    Limit,
}

/// A node with edges that were not followed.
pub struct Cut<'a> {
    pub node: &'a str,
    pub edges: usize,
    pub by: Bound,
}

/// An edge, and the node that the walk met it from.
pub struct Step<'a> {
    pub edge: &'a Edge,
    pub from: &'a str,
    pub depth: usize,
}

pub struct Neighbourhood<'a> {
    pub centre: &'a Node,
    /// Every other node reached, in key order.
    pub nodes: Vec<&'a Node>,
    /// Nearest first.
    pub steps: Vec<Step<'a>>,
    pub cuts: Vec<Cut<'a>>,
    pub findings: Vec<&'a Finding>,
}

pub fn around<'a>(analysis: &'a Analysis, centre: &'a Node, bounds: &Bounds) -> Result<Neighbourhood<'a>, LookupError> {
    let graph = &analysis.graph;
    let touching = edges_by_node(graph, bounds.relations)?;
    let unseen = |node: &str, taken: &HashSet<usize>| -> Vec<usize> {
        touching.get(node).into_iter().flatten().copied().filter(|edge| !taken.contains(edge)).collect()
    };
    let mut depths: BTreeMap<&str, usize> = BTreeMap::from([(centre.key.as_str(), 0)]);
    let (mut frontier, mut taken, mut steps) = (vec![centre.key.as_str()], HashSet::new(), Vec::new());
    for depth in 1..=bounds.depth {
        for from in std::mem::take(&mut frontier) {
            for index in fair_share(graph, unseen(from, &taken), bounds.edges - steps.len()) {
                let edge = &graph.edges()[index];
                taken.insert(index);
                steps.push(Step { edge, from, depth });
                for end in ends(edge) {
                    depths.entry(end).or_insert_with(|| {
                        frontier.push(end);
                        depth
                    });
                }
            }
        }
        if frontier.is_empty() {
            break;
        }
    }
    let cuts = depths.iter().map(|(node, depth)| Cut {
        node,
        edges: unseen(node, &taken).len(),
        by: if *depth < bounds.depth { Bound::Limit } else { Bound::Depth },
    });
    Ok(Neighbourhood {
        centre,
        nodes: depths.keys().filter(|key| **key != centre.key).filter_map(|key| graph.node(key)).collect(),
        cuts: cuts.filter(|cut| cut.edges > 0).collect(),
        steps,
        findings: analysis.findings.iter().filter(|finding| concerns(finding, centre)).collect(),
    })
}

/// A route has three ends: the map, the note and the scope.
fn ends(edge: &Edge) -> impl Iterator<Item = &str> {
    [Some(edge.source.as_str()), Some(edge.target.as_str()), edge.scope.as_deref()].into_iter().flatten()
}

fn edges_by_node<'a>(graph: &'a Graph, relations: &[String]) -> Result<HashMap<&'a str, Vec<usize>>, LookupError> {
    let known: BTreeSet<&str> = graph.edges().iter().map(|edge| edge.relation.as_str()).collect();
    let is_known = |relation: &str| known.contains(relation) || BUILT_IN_RELATIONS.contains(&relation);
    if let Some(relation) = relations.iter().find(|relation| !is_known(relation)) {
        let known = known.into_iter().map(Into::into).collect();
        return Err(LookupError::UnknownRelation { relation: relation.clone(), known });
    }
    let mut touching: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, edge) in graph.edges().iter().enumerate() {
        if relations.is_empty() || relations.contains(&edge.relation) {
            for end in ends(edge) {
                let edges = touching.entry(end).or_default();
                if edges.last() != Some(&index) {
                    edges.push(index);
                }
            }
        }
    }
    Ok(touching)
}

/// At most `room` of `edges`, taken from each type in turn, so that a thousand mentions cannot crowd out one route.
fn fair_share(graph: &Graph, edges: Vec<usize>, room: usize) -> Vec<usize> {
    let mut turns: HashMap<&str, usize> = HashMap::new();
    let mut ranked: Vec<(usize, usize)> = edges
        .into_iter()
        .map(|index| (*turns.entry(&graph.edges()[index].relation).and_modify(|turn| *turn += 1).or_default(), index))
        .collect();
    ranked.sort_unstable();
    let mut chosen: Vec<usize> = ranked.into_iter().take(room).map(|(_, index)| index).collect();
    chosen.sort_unstable();
    chosen
}

/// Whether a finding is about the node, or stands in the file that the node is.
fn concerns(finding: &Finding, node: &Node) -> bool {
    let stands_at = |place: &Place| place.file == finding.place.file && place.line == finding.place.line;
    finding.subject == node.key
        || node.place.as_ref().is_some_and(stands_at)
        || node.path.as_deref().is_some_and(|path| {
            finding.subject.trim_end_matches('/') == path
                || finding.note.as_deref() == Some(path)
                || &*finding.place.file == path
        })
}
