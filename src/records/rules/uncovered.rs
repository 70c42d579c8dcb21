//! Coverage closes when every node of a kind has its required edge, or is acknowledged in the ledger.

use std::collections::HashSet;

use crate::config::records::{Direction, Requirement};
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::graph::Node;
use crate::records::facts::{RecordSet, Resolved};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code =
    Code::defect("uncovered", Level::Error, Owner::Model, "A node lacks an edge that its kind requires.");

pub static RULE: Rule<RecordSet> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "`[[records.require]]` asks every node of the kind for an incoming or outgoing edge.",
        remedy: "Add the edge, or acknowledge the gap with an `[[allow]]`.",
        example: Example {
            given: &[
                (
                    "kg.toml",
                    "[[records.source]]\nfiles = [\"plan/*.yaml\"]\nid = \"step:{id}\"\n\
                     edges = [{ at = \"code\", rel = \"done_by\", to = \"file:{$value}\" }]\n\n\
                     [[records.require]]\nkind = \"step\"\noutgoing = \"done_by\"\n",
                ),
                ("src/api/user.ts", ""),
            ],
            before: &[("plan/bake.yaml", "id: bake\n")],
            after: &[("plan/bake.yaml", "id: bake\ncode: src/api/user.ts\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, RecordSet { statements, nodes, unread, .. }: &RecordSet) -> Vec<Finding> {
    let Some(records) = &context.config.records else { return Vec::new() };
    let mut findings = Vec::new();
    for requirement in &records.requirements {
        let Requirement { kind, direction, relations, .. } = requirement;
        let mut covered: HashSet<&str> = HashSet::new();
        for Resolved { edge, .. } in statements.iter().filter(|one| relations.contains(&one.edge.relation)) {
            if edge.source != edge.target {
                let both_ways = records.symmetric.contains(&edge.relation);
                covered.extend((both_ways || *direction == Direction::Incoming).then_some(edge.target.as_str()));
                covered.extend((both_ways || *direction == Direction::Outgoing).then_some(edge.source.as_str()));
            }
        }
        let bare = nodes.values().filter(|node| node.kind() == kind && !covered.contains(node.key.as_str()));
        let certain =
            bare.filter(|node| !relations.iter().any(|relation| unread.may_cover(&node.key, *direction, relation)));
        findings.extend(certain.filter_map(|node| finding(node, requirement)));
    }
    findings
}

fn finding(node: &Node, requirement: &Requirement) -> Option<Finding> {
    let (key, relations) = (&node.key, requirement.relations.join("` or `"));
    let direction = if requirement.direction == Direction::Incoming { "incoming" } else { "outgoing" };
    let message = format!("`{key}` has no {direction} `{relations}` edge");
    let help =
        format!("add one, or acknowledge the gap: `[[allow]]` with code = \"uncovered\" and subject = \"{key}\"");
    let finding = Finding::new(CODE, key, node.place.clone()?, message)
        .identified_by(&[key, direction, &relations])
        .related(requirement.place.clone(), format!("required of every `{}`", requirement.kind));
    Some(finding.help(help))
}
