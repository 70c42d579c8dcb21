//! What records promise across runs: frozen surfaces, locked fields and stable ids.

use std::collections::HashSet;

use super::changes::{excerpt, node_place, node_removed};
use crate::analysis::Analysis;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::graph::Graph;
use crate::model::one_line;
use crate::model::statements::{Statements, is_plain, is_present};

pub fn broken(before: &Statements, now: &Analysis) -> Vec<Finding> {
    let mut findings = thawed(before, now);
    findings.extend(unlocked(before, &now.graph));
    findings
}

pub fn vanished(before: &Statements, now: &Graph) -> impl Iterator<Item = Finding> {
    before.nodes.iter().filter(|node| node.stable && !is_present(now, &node.key)).map(node_removed)
}

/// New (source, target) pairs on a frozen surface.
fn thawed(before: &Statements, now: &Analysis) -> Vec<Finding> {
    // The change that first describes the records has nothing to be frozen at.
    let had_records = before.nodes.iter().any(|node| node.file.is_some());
    let Some(records) = now.config.records.as_ref().filter(|_| had_records) else { return Vec::new() };
    let mut stated: HashSet<(&str, &str, &str)> =
        before.edges.iter().filter_map(|edge| Some((edge.surface.as_deref()?, &*edge.source, &*edge.target))).collect();
    let mut findings = Vec::new();
    let is_file =
        |key| now.graph.node(key).is_some_and(|it| it.place.is_none() && (it.path.is_some() || is_plain(key)));
    // The mirror of a symmetric edge was not written by anyone.
    for edge in now.graph.edges().iter().filter(|edge| edge.written.is_some() && !is_file(&edge.target)) {
        let Some(surface) = edge.surface.as_deref().filter(|surface| records.is_frozen(surface)) else { continue };
        if stated.insert((surface, &edge.source, &edge.target)) {
            let subject = format!("{} {} {}", edge.source, edge.relation, edge.target);
            let message = format!("the surface `{surface}` is frozen, and now states `{subject}`");
            findings.push(
                Finding::new(Code::FrozenSurface, subject, edge.place.clone(), message)
                    .identified_by(&[surface, &edge.source, &edge.target])
                    .label("not in the baseline")
                    .help("remove this statement, and state the relationship on the authoritative surface"),
            );
        }
    }
    findings
}

fn unlocked(before: &Statements, now: &Graph) -> Vec<Finding> {
    let mut findings = Vec::new();
    for old in before.nodes.iter().filter(|old| !old.locked.is_empty()) {
        let Some(node) = now.node(&old.key).filter(|_| is_present(now, &old.key)) else {
            // A stable id is reported as vanished.
            if !old.stable {
                let message = format!("`{}` has locked fields, and is gone", old.key);
                findings.push(
                    Finding::new(Code::LockedFieldChanged, &old.key, node_place(old), message)
                        .identified_by(&[&old.key])
                        .help("restore the record, or approve its removal with `kg baseline`"),
                );
            }
            continue;
        };
        for (field, value) in &old.locked {
            let (was, is) = (one_line(value), node.locked.get(field).map(|value| one_line(value)));
            let change = match &is {
                Some(is) if *is == was => continue,
                Some(is) => format!("changed from {} to {}", excerpt(&was, is), excerpt(is, &was)),
                None => format!("was {}, and is gone or no longer locked", excerpt(&was, "")),
            };
            let place = node.place.clone().unwrap_or_else(|| node_place(old));
            let message = format!("the locked field `{field}` of `{}` {change}", node.key);
            findings.push(
                Finding::new(Code::LockedFieldChanged, format!("{}#{field}", node.key), place, message)
                    .identified_by(&[&node.key, field])
                    .help("restore the value, or approve the change with `kg baseline`"),
            );
        }
    }
    findings
}
