//! An `acyclic` relation never leads back to where it started.

use std::collections::{HashMap, HashSet, VecDeque};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;

use super::wording::owned_by;
use crate::config::records::Class;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::records::facts::{RecordSet, Resolved};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::defect("cycle", Level::Error, Owner::Owned, "A relation that must not cycle does.");

pub static RULE: Rule<RecordSet> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "The relation is listed in `acyclic` under `[records]`.",
        remedy: "Remove one edge of the cycle.",
        example: Example {
            given: &[
                (
                    "kg.toml",
                    "[records]\nacyclic = [\"after\"]\n\n[[records.source]]\nfiles = [\"plan/*.yaml\"]\n\
                     id = \"step:{id}\"\nedges = [{ at = \"after\", rel = \"after\", to = \"step:{$value}\" }]\n",
                ),
                ("plan/bake.yaml", "id: bake\nafter: mix\n"),
            ],
            before: &[("plan/mix.yaml", "id: mix\nafter: bake\n")],
            after: &[("plan/mix.yaml", "id: mix\n")],
        },
    },
    check,
};

/// Steps of a cycle that a finding spells out.
const SHOWN: usize = 12;

type Relation<'a> = DiGraph<&'a str, &'a Resolved>;

/// One finding for each knot of nodes, with the shortest cycle through its first key.
/// Owned edges are judged alone first, so that a sentence cannot soften their cycle to a warning.
fn check(context: &Context<'_>, RecordSet { statements, .. }: &RecordSet) -> Vec<Finding> {
    let Some(records) = &context.config.records else { return Vec::new() };

    let mut findings = Vec::new();
    for relation in &records.acyclic {
        let mut reported: HashSet<&str> = HashSet::new();
        for classes in [&[Class::Owned][..], &[Class::Owned, Class::Prose]] {
            let edges = statements.iter().filter(|one| one.edge.relation == *relation && classes.contains(&one.class));
            let graph = graph_of(edges.collect());
            for knot in kosaraju_scc(&graph) {
                if !knot.iter().any(|node| reported.contains(graph[*node]))
                    && let Some(cycle) = shortest_cycle(&graph, &knot)
                {
                    reported.extend(knot.iter().map(|node| graph[*node]));
                    findings.extend(finding(relation, &cycle));
                }
            }
        }
    }
    findings
}

/// Edges go in by key, so the cycle that is found does not depend on the order of files.
fn graph_of(mut statements: Vec<&Resolved>) -> Relation<'_> {
    statements.sort_by_key(|one| (&one.edge.source, &one.edge.target));
    statements.dedup_by_key(|one| (&one.edge.source, &one.edge.target));
    let (mut graph, mut indices) = (Relation::new(), HashMap::new());
    for statement in statements {
        let [source, target] = [&statement.edge.source, &statement.edge.target]
            .map(|key| *indices.entry(key).or_insert_with(|| graph.add_node(key)));
        graph.add_edge(source, target, statement);
    }
    graph
}

fn shortest_cycle<'a>(graph: &Relation<'a>, knot: &[NodeIndex]) -> Option<Vec<&'a Resolved>> {
    let start = *knot.iter().min_by_key(|node| graph[**node])?;
    let members: HashSet<&NodeIndex> = knot.iter().collect();
    let mut arrived_by: HashMap<NodeIndex, EdgeReference<'_, &Resolved>> = HashMap::new();
    let mut queue = VecDeque::from([start]);
    while !arrived_by.contains_key(&start) {
        for edge in graph.edges(queue.pop_front()?).filter(|edge| members.contains(&edge.target())) {
            arrived_by.entry(edge.target()).or_insert_with(|| {
                queue.push_back(edge.target());
                edge
            });
        }
    }
    let back = std::iter::successors(arrived_by.get(&start), |edge| {
        arrived_by.get(&edge.source()).filter(|_| edge.source() != start)
    });
    let mut cycle: Vec<&Resolved> = back.map(|edge| *edge.weight()).collect();
    cycle.reverse();
    Some(cycle)
}

fn finding(relation: &str, cycle: &[&Resolved]) -> Option<Finding> {
    let first = &cycle.first()?.edge;
    let keys: Vec<&str> = cycle.iter().map(|step| step.edge.source.as_str()).collect();
    let more = (keys.len() > SHOWN).then(|| format!("({} more)", keys.len() - SHOWN));
    let shown = keys.iter().copied().take(SHOWN).chain(more.as_deref()).chain([first.source.as_str()]);
    let route = Vec::from_iter(shown).join(" -> ");
    let finding = Finding::new(CODE, &route, first.place.clone(), format!("`{relation}` runs in a cycle: {route}"))
        .identified_by(&[&[relation], &keys[..]].concat())
        .help("remove one of these edges");
    let finding = cycle.iter().take(SHOWN).skip(1).fold(finding, |finding, step| {
        finding.related(step.edge.place.clone(), format!("`{}` {relation} `{}`", step.edge.source, step.edge.target))
    });
    let in_prose = cycle.iter().any(|step| step.class == Class::Prose);
    Some(owned_by(if in_prose { Class::Prose } else { Class::Owned }, finding))
}
