//! Changes to files that are not written yet, and the findings that they mend.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::finding::Finding;

/// What happens to one file.
#[derive(Debug)]
pub struct Change {
    /// Its path and bytes until now. `None` for a new file.
    pub before: Option<(String, Vec<u8>)>,
    pub after: Vec<u8>,
}

#[derive(Default)]
pub struct Work {
    /// By the path that each file has afterwards.
    pub changes: BTreeMap<String, Change>,
    pub mended: Vec<Finding>,
}

impl Work {
    /// Adds work that starts from the files as this leaves them.
    pub fn go_on(&mut self, later: Self) {
        let joined = later.changes.into_iter().map(|(file, change)| {
            let earlier = change.before.as_ref().and_then(|(was, _)| self.changes.remove(was));
            (file, Change { before: earlier.map_or(change.before, |it| it.before), ..change })
        });
        let joined = Vec::from_iter(joined);
        self.changes.extend(joined);
        self.mended.extend(later.mended);
    }

    /// The new contents, and none for a path that is left.
    pub fn files(&self) -> BTreeMap<String, Option<Arc<[u8]>>> {
        let left = self.changes.values().filter_map(|change| Some((change.before.as_ref()?.0.clone(), None)));
        left.chain(self.changes.iter().map(|(file, change)| (file.clone(), Some(change.after[..].into())))).collect()
    }
}
