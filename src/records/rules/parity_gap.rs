//! A surface with `within` states only what its authority states too. The authority may state more.

use std::collections::HashSet;

use super::{End, Resolved, Unread, about, in_field};
use crate::config::records::Records;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::graph::{Edge, MENTIONS};

pub fn check(statements: &[Resolved], records: &Records, unread: &Unread<'_>) -> Vec<Finding> {
    // Any edge answers for a mention of the same pair.
    let mut stated: HashSet<[&str; 4]> = HashSet::new();
    for Resolved { edge, .. } in statements {
        let Some(surface) = edge.surface.as_ref().filter(|name| records.within.values().any(|other| other == *name))
        else {
            continue;
        };
        for relation in [edge.relation.as_str(), MENTIONS] {
            stated.insert([surface, &edge.source, relation, &edge.target]);
            if records.symmetric.contains(&edge.relation) {
                stated.insert([surface, &edge.target, relation, &edge.source]);
            }
        }
    }
    // A missing end has its own finding, and a plain file is no relationship.
    let between_records = statements.iter().filter(|one| one.source == End::Record && one.target == End::Record);
    between_records
        .filter_map(|statement| {
            let edge = &statement.edge;
            let authority = records.within.get(edge.surface.as_ref()?)?;
            let is_gap = !stated.contains(&[authority.as_str(), &edge.source, &edge.relation, &edge.target])
                && !unread.may_join(authority, &edge.source, &edge.target);
            is_gap.then(|| about(statement, finding(edge, authority)))
        })
        .collect()
}

fn finding(edge: &Edge, authority: &str) -> Finding {
    let Edge { source, relation, target, .. } = edge;
    let wanted = if relation == MENTIONS { "edge".to_owned() } else { format!("`{relation}` edge") };
    let message =
        format!("`{source}` names `{target}`{}, and the surface `{authority}` has no such {wanted}", in_field(edge));
    Finding::new(Code::ParityGap, format!("{source} {relation} {target}"), edge.place.clone(), message)
        .label(format!("not stated on `{authority}`"))
        .help(format!("state the relationship on `{authority}`, or remove it here"))
}
