//! Puts guards, their claims and the chains that run them into the graph.

use super::guard::{Guard, RunStatus};
use crate::model::graph::{CLAIMS_CHECKED_BY, Edge, Graph, INVOKES, Node, Observation};
use crate::tasks::catalog::Catalog;
use crate::tasks::step::Failure;
use crate::tasks::unit::Unit;

/// Adds one guard, and returns the key of its node.
pub fn add(catalog: &Catalog<'_>, guard: &Guard, graph: &mut Graph) -> String {
    let check = |observation| Node {
        title: Some(guard.name.clone()),
        place: guard.definition.clone(),
        ..Node::new(format!("check:{}", guard.name), observation)
    };
    let key = match (&guard.unit, &guard.definition) {
        (Some(unit), None) => node(catalog, unit, graph),
        (Some(_), Some(_)) => graph.add_node(check(Observation::Observed)),
        (None, _) => graph.add_node(check(Observation::Unavailable)),
    };
    for claim in &guard.claims {
        let document = graph.file_node(&claim.file, Observation::Observed);
        graph.add_edge(Edge {
            written: Some(guard.name.clone()),
            ..Edge::new(document, CLAIMS_CHECKED_BY, &key, claim.clone())
        });
    }
    let RunStatus::Invoked(routes) = &guard.status else { return key };
    for route in routes {
        let Some(first) = route.hops.first() else { continue };
        let mut caller = graph.file_node(&first.place.file, Observation::Observed);
        for hop in &route.hops {
            let callee = node(catalog, &hop.to, graph);
            if callee != caller {
                let mut edge = Edge::new(caller, INVOKES, &callee, hop.place.clone());
                match hop.failure {
                    Failure::Blocks => {}
                    Failure::Unclear => drop(edge.kept.insert("failure".into(), "unclear".into())),
                    Failure::Swallowed => drop(edge.kept.insert("failure".into(), "swallowed".into())),
                }
                graph.add_edge(edge);
            }
            caller = callee;
        }
        if let Some(definition) = &guard.definition {
            graph.add_edge(Edge::new(caller, INVOKES, &key, definition.clone()));
        }
    }
    key
}

fn node(catalog: &Catalog<'_>, unit: &Unit, graph: &mut Graph) -> String {
    match unit {
        Unit::File(file) | Unit::Library(file) => graph.file_node(file, Observation::Observed),
        Unit::Task { runner, file, name } => {
            let place = catalog.tasks(*runner, file).and_then(|tasks| Some(tasks.tasks.get(name)?.place.clone()));
            graph.add_node(Node {
                title: Some(unit.name()),
                place,
                ..Node::new(format!("task:{file}#{name}"), Observation::Observed)
            })
        }
    }
}
