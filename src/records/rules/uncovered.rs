//! Coverage closes when every node of a kind has its required edge, or is acknowledged in the ledger.

use std::collections::{BTreeMap, HashSet};

use super::{Resolved, Unread};
use crate::config::records::{Direction, Records, Requirement};
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::graph::Node;

pub fn check(
    statements: &[Resolved],
    nodes: &BTreeMap<String, Node>,
    records: &Records,
    unread: &Unread<'_>,
) -> Vec<Finding> {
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
    let finding = Finding::new(Code::Uncovered, key, node.place.clone()?, message)
        .identified_by(&[key, direction, &relations])
        .related(requirement.place.clone(), format!("required of every `{}`", requirement.kind));
    Some(finding.help(help))
}
