//! The records of a snapshot, with every end of every statement resolved.

use std::collections::BTreeMap;

use super::read::Refusal;
use super::unread::Unread;
use crate::config::records::Class;
use crate::model::graph::{Edge, Node};
use crate::model::place::Place;

pub struct RecordSet {
    pub declarations: Vec<Declaration>,
    /// By key.
    pub nodes: BTreeMap<String, Node>,
    pub statements: Vec<Resolved>,
    pub refusals: Vec<Refusal>,
    pub retired: Vec<RetiredMention>,
    pub unread: Unread,
}

/// Text that names a retired path.
pub struct RetiredMention {
    /// Its index in `[[records.retired]]`.
    pub entry: usize,
    /// The key of the record that the file is, or else its path.
    pub speaker: String,
    pub place: Place,
}

/// One record's claim to an id.
#[derive(Debug)]
pub struct Declaration {
    pub node: Node,
    pub surface: String,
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
