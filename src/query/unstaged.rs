//! What is on disk and not in git's index, and would change an answer. The analysis finds most of it; a hub in some
//! deep folder takes a further look.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::subject::Subject;
use crate::agents::dialect;
use crate::analysis::Analysis;
use crate::git::{GitError, Origin, Repository, Snapshot};
use crate::model::path;

/// The sources that the analysis itself found to be edited, deleted or untracked.
pub fn known(analysis: &Analysis) -> BTreeSet<String> {
    let disk = &analysis.disk;
    disk.edited.iter().chain(&disk.deleted).chain(&disk.untracked).cloned().collect()
}

/// The untracked instruction files in the folders that lead to `subjects`.
pub fn above(analysis: &Analysis, subjects: &[Subject]) -> BTreeSet<String> {
    let snapshot = &analysis.sources.snapshot;
    let Some(root) = snapshot.disk_root().filter(|_| snapshot.origin == Origin::Index) else { return BTreeSet::new() };
    let mut folders = BTreeSet::new();
    for subject in subjects {
        match subject {
            Subject::File(file) => folders.extend(path::ancestors(file)),
            Subject::Folder(folder) => folders.extend(path::ancestors(folder).chain([folder.as_str()])),
            Subject::Symbol(_) => {}
        }
    }
    let is_own = |folder: &&str| snapshot.tree().portal_over(folder).is_none();
    let files = folders.into_iter().filter(is_own).flat_map(|folder| {
        let entries = std::fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
        entries.map(move |entry| path::child(folder, &entry.file_name().to_string_lossy()))
    });
    files.filter(|file| is_untracked_source(analysis, file)).collect()
}

/// All of it, at the cost of listing the working tree. A file that the instructions name counts if it has gone.
pub fn everywhere(analysis: &Analysis, repository: &Arc<Repository>) -> Result<BTreeSet<String>, GitError> {
    let mut files = known(analysis);
    if analysis.sources.snapshot.origin == Origin::Index && repository.root().is_some() {
        let on_disk = match Snapshot::worktree(repository) {
            Err(GitError::Empty { .. }) => return Ok(files),
            on_disk => on_disk?,
        };
        let untracked = on_disk.tree().paths().filter(|file| is_untracked_source(analysis, file));
        let named = analysis.graph.nodes().filter_map(|node| node.path.as_deref());
        let gone = named.filter(|file| analysis.sources.tree().has(file) && !on_disk.tree().has(file));
        files.extend(untracked.chain(gone).map(str::to_owned));
    }
    Ok(files)
}

fn is_untracked_source(analysis: &Analysis, file: &str) -> bool {
    dialect::of(file).is_some()
        && !analysis.sources.tree().has(file)
        && !analysis.config.exclude.matches(file)
        && !analysis.sources.is_ignored(file)
}
