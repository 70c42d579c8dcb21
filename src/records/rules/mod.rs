//! The rules over typed records. A finding's id is made of node keys, so moving a record's file is no drift.

pub mod cycle;
pub mod dangling_edge;
pub mod duplicate_id;
pub mod edge_incomplete;
pub mod missing_target;
pub mod parity_gap;
pub mod retired_path;
pub mod uncovered;
pub mod unknown_relation;
pub mod unmatched_value;

pub use super::unread::Unread;

use crate::config::records::{Class, LINKS, TEXT};
use crate::model::finding::Finding;
use crate::model::graph::{Edge, Node};
use crate::model::place::Place;

/// One record's claim to an id.
#[derive(Debug)]
pub struct Declaration<'a> {
    pub node: Node,
    pub surface: &'a str,
}

/// A statement, and what each of its ends turned out to be.
#[derive(Debug)]
pub struct Resolved {
    pub edge: Edge,
    pub class: Class,
    /// Where the record names the edge's source.
    pub record: Place,
    pub source: End,
    pub target: End,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Record,
    /// A tracked file or folder that is no record, an instruction file included.
    PlainFile,
    /// Outside the graph, and not checked.
    External,
    /// A key that nothing declares.
    Undeclared,
    /// A path that is not tracked.
    Missing {
        gitignored: bool,
    },
}

/// Where a relationship was stated decides whose break it is, whatever the relation is called.
fn owned_by(class: Class, finding: Finding) -> Finding {
    if class == Class::Prose { finding.prose() } else { finding }
}

/// Identifies a finding about one statement.
fn about(statement: &Resolved, finding: Finding) -> Finding {
    let Edge { source, relation, target, surface, .. } = &statement.edge;
    owned_by(statement.class, finding).identified_by(&[surface.as_deref().unwrap_or(""), source, relation, target])
}

/// " in `field`", where the edge has one.
fn in_field(edge: &Edge) -> String {
    match edge.field.as_deref() {
        None => String::new(),
        Some(TEXT | LINKS) => " in its text".to_owned(),
        Some(field) => format!(" in `{field}`"),
    }
}
