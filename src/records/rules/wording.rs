//! What the findings about statements have in common.

use crate::config;
use crate::config::records::Class;
use crate::config::records::{LINKS, TEXT};
use crate::model::finding::Finding;
use crate::model::graph::Edge;
use crate::model::place::Place;
use crate::model::statements::StatedNode;
use crate::records::facts::Resolved;

/// Where a relationship was stated decides whose break it is, whatever the relation is called.
pub fn owned_by(class: Class, finding: Finding) -> Finding {
    if class == Class::Prose { finding.prose() } else { finding }
}

/// Identifies a finding about one statement.
pub fn about(statement: &Resolved, finding: Finding) -> Finding {
    let Edge { source, relation, target, surface, .. } = &statement.edge;
    owned_by(statement.class, finding).identified_by(&[surface.as_deref().unwrap_or(""), source, relation, target])
}

/// " in `field`", where the edge has one.
pub fn in_field(edge: &Edge) -> String {
    match edge.field.as_deref() {
        None => String::new(),
        Some(TEXT | LINKS) => " in its text".to_owned(),
        Some(field) => format!(" in `{field}`"),
    }
}

/// `value` in quotes. A long one is cut to the part where it first differs from `other`.
pub fn excerpt(value: &str, other: &str) -> String {
    const SHOWN: usize = 60;
    let length = value.chars().count();
    let shared = value.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let skipped = if length > SHOWN { shared.saturating_sub(SHOWN / 3) } else { 0 };
    let cut = |is_cut| if is_cut { "…" } else { "" };
    let middle: String = value.chars().skip(skipped).take(SHOWN).collect();
    format!("\"{}{middle}{}\"", cut(skipped > 0), cut(length > skipped + SHOWN))
}

/// Where to report on a node of an earlier run.
pub fn node_place(node: &StatedNode) -> Place {
    Place::file(node.home().unwrap_or(config::FILE_NAME))
}
