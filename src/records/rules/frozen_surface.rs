//! A frozen surface states no (source, target) pair that the earlier run lacked.

use std::collections::HashSet;

use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::statements::{Statements, is_plain};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code =
    Code::defect("frozen_surface", Level::Error, Owner::Owned, "A frozen surface states something new.");

pub static RULE: Rule<Statements> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "Only `kg drift` reports it: the surface may state nothing that the baseline lacks.",
        remedy: "State the relationship on the authoritative surface instead.",
        example: Example {
            given: &[
                (
                    "kg.toml",
                    "[records.surface]\nplan = { frozen = true }\n\n[[records.source]]\n\
                     files = [\"plan/*.yaml\"]\nsurface = \"plan\"\nid = \"step:{id}\"\n\
                     edges = [{ at = \"after\", rel = \"after\", to = \"step:{$value}\" }]\n",
                ),
                ("plan/mix.yaml", "id: mix\n"),
            ],
            before: &[("plan/bake.yaml", "id: bake\nafter: mix\n")],
            after: &[("plan/bake.yaml", "id: bake\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, before: &Statements) -> Vec<Finding> {
    // The change that first describes the records has nothing to be frozen at.
    let had_records = before.nodes.iter().any(|node| node.file.is_some());
    let Some(records) = context.config.records.as_ref().filter(|_| had_records) else { return Vec::new() };
    let mut stated: HashSet<(&str, &str, &str)> =
        before.edges.iter().filter_map(|edge| Some((edge.surface.as_deref()?, &*edge.source, &*edge.target))).collect();
    let mut findings = Vec::new();
    let is_file =
        |key| context.graph.node(key).is_some_and(|it| it.place.is_none() && (it.path.is_some() || is_plain(key)));
    // The mirror of a symmetric edge was not written by anyone.
    for edge in context.graph.edges().iter().filter(|edge| edge.written.is_some() && !is_file(&edge.target)) {
        let Some(surface) = edge.surface.as_deref().filter(|surface| records.is_frozen(surface)) else { continue };
        if stated.insert((surface, &edge.source, &edge.target)) {
            let subject = format!("{} {} {}", edge.source, edge.relation, edge.target);
            let message = format!("the surface `{surface}` is frozen, and now states `{subject}`");
            findings.push(
                Finding::new(CODE, subject, edge.place.clone(), message)
                    .identified_by(&[surface, &edge.source, &edge.target])
                    .label("not in the baseline")
                    .help("remove this statement, and state the relationship on the authoritative surface"),
            );
        }
    }
    findings
}
