//! The entries of the working tree.

use std::path::Path;

use rayon::prelude::*;

use super::listing::{BlobId, Flags, Listing};
use super::{GitError, Repository, command, disk};
use crate::model::tree::EntryKind;

/// The files as they are on disk, untracked ones included unless a `.gitignore` excludes them.
pub fn list(repository: &Repository, root: &Path) -> Result<Listing, GitError> {
    let arguments = ["ls-files", "-o", "-z", "--full-name", "--exclude-per-directory=.gitignore"];
    let (tracked, untracked) = rayon::join(
        || tracked(repository, root),
        || command::output_and_warnings(repository.git().current_dir(root).args(arguments)),
    );
    let (mut listing, (untracked, warnings)) = (tracked?, untracked?);
    for name in untracked.split(|byte| *byte == 0).filter(|name| !name.is_empty()) {
        if let Some(kind) = disk::kind_of(&root.join(disk::path_of(name)), EntryKind::File) {
            listing.add_named(name, kind, BlobId::ON_DISK, Flags::default());
        }
    }
    listing.closed_folders = warnings.lines().filter_map(closed_folder).collect();
    Ok(listing.sorted())
}

fn tracked(repository: &Repository, root: &Path) -> Result<Listing, GitError> {
    const FILES_PER_TASK: usize = 256;
    let staged = repository.list_index()?;
    let kind_on_disk = |id| disk::kind_of(&staged.on_disk(root, staged.tree.path(id)), staged.tree.kind(id));
    let kinds: Vec<_> = staged.tree.ids().into_par_iter().with_min_len(FILES_PER_TASK).map(kind_on_disk).collect();
    let mut listing = staged.emptied();
    for (id, on_disk) in staged.tree.ids().zip(kinds) {
        let (path, kind, flags) = (staged.tree.path(id), staged.tree.kind(id), staged.flags[id as usize]);
        match on_disk {
            Some(kind) => listing.add_entry(path, kind, BlobId::ON_DISK, Flags::default()),
            None if kind == EntryKind::Submodule || flags.outside_sparse_checkout => {
                listing.add_entry(path, kind, staged.blobs[id as usize], flags);
            }
            None => {}
        }
    }
    for path in &staged.intents_to_add {
        if let Some(kind) = disk::kind_of(&staged.on_disk(root, path), EntryKind::File) {
            listing.add_entry(path, kind, BlobId::ON_DISK, Flags::default());
        }
    }
    Ok(listing)
}

/// The folder and the cause in git's `warning: could not open directory 'a/': Permission denied`.
fn closed_folder(warning: &str) -> Option<(String, String)> {
    let (folder, cause) = warning.strip_prefix("warning: could not open directory '")?.rsplit_once("': ")?;
    Some((folder.trim_end_matches('/').to_owned(), cause.to_owned()))
}
