//! All that one run took from a snapshot. Another snapshot that has the same gives the same run.

use super::Snapshot;
use super::listing::BlobId;
use crate::model::tree::{FileId, Tree};

pub struct Footprint {
    pub(super) tree: Tree,
    pub(super) read: Vec<(FileId, BlobId)>,
}

impl Footprint {
    /// Whether `snapshot` has the same paths, and the same contents in each file that was read.
    pub fn fits(&self, snapshot: &Snapshot) -> bool {
        let other = snapshot.tree();
        let is_same_entry = |id| self.tree.path(id) == other.path(id) && self.tree.kind(id) == other.kind(id);
        self.tree.len() == other.len()
            && self.read.iter().all(|(id, blob)| snapshot.stored_as(*id) == Some(*blob))
            && self.tree.ids().all(is_same_entry)
    }
}
