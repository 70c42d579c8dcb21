//! Files that are kept alike for several agents: copies that have come apart, and faults that copies share.

pub mod copies;
mod likeness;
mod pairs;
mod past;
pub mod rules;

use crate::instructions::Inventory;
use crate::model::finding::BrokenBy;
use pairs::Pair;

pub struct Twins {
    pairs: Vec<Pair>,
}

/// Why the files of a pair were meant not to differ.
enum Evidence {
    /// One of the files says, at this line, that they are kept the same.
    Declared { side: usize, line: u32 },
    /// They were alike until this commit, or until a change that is not committed yet.
    WereAlike { until: Option<BrokenBy>, first_changed: usize },
}

pub fn derive(inventory: &Inventory) -> Twins {
    Twins { pairs: pairs::find(inventory) }
}
