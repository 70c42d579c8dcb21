//! One state of a repository: its paths, and their contents on request.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::listing::{BlobId, Flags, Listing};
use super::{GitError, Repository, command, disk};
use crate::model::tree::{EntryKind, FileId, Tree};
use crate::model::{limits, lock, path};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    Index,
    /// A revision, as the user spelt it.
    Commit(String),
    Worktree,
    Memory,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("it is not a tracked file")]
    Absent,
    #[error("it has an unresolved merge conflict")]
    Conflicted,
    #[error("it is unreadable: its blob is not in this clone (a partial clone, or a damaged one)")]
    NoBlob,
    #[error("it is larger than kg's limit of {} MiB", limits::SOURCE_BYTES >> 20)]
    TooLarge,
    #[error("it is a symlink that loops or leads to no tracked file")]
    BrokenLink,
    #[error("it is unreadable: {0}")]
    Disk(String),
}

enum Store {
    Git(Arc<Repository>),
    Memory(Vec<Vec<u8>>),
}

pub struct Snapshot {
    pub origin: Origin,
    listing: Listing,
    store: Store,
    unedited: Mutex<HashSet<FileId>>,
}

impl Snapshot {
    /// What is staged.
    pub fn index(repository: &Arc<Repository>) -> Result<Self, GitError> {
        let help = "stage files with `git add`, or read a commit with `--rev HEAD` (as in a bare repository)";
        Self::of(repository, Origin::Index, repository.list_index()?, "git's index", help)
    }

    pub fn commit(repository: &Arc<Repository>, revision: &str) -> Result<Self, GitError> {
        let listing = repository.list_commit(&repository.commit_id(revision)?)?;
        Self::of(
            repository,
            Origin::Commit(revision.to_owned()),
            listing,
            &format!("`{revision}`"),
            "name another commit",
        )
    }

    /// The files as they are on disk, untracked ones included unless a `.gitignore` excludes them.
    pub fn worktree(repository: &Arc<Repository>) -> Result<Self, GitError> {
        let (what, help) = ("the working tree", "read a commit with `--rev HEAD`");
        let root = repository.root().ok_or(GitError::Empty { what: what.into(), help })?;
        let staged = repository.list_index()?;
        let arguments = ["ls-files", "-o", "-z", "--full-name", "--exclude-per-directory=.gitignore", "--", ":/"];
        let untracked = String::from_utf8_lossy(&command::output(repository.git().args(arguments))?).into_owned();
        let mut listing = Listing::default();
        for path in
            staged.tree.paths().chain(staged.intents_to_add.iter().map(String::as_str)).chain(untracked.split('\0'))
        {
            let id = staged.tree.find(path);
            let on_disk =
                std::fs::symlink_metadata(root.join(path)).ok().filter(|found| found.is_file() || found.is_symlink());
            if let Some(found) = on_disk {
                let kind = if found.is_symlink() { EntryKind::Symlink } else { EntryKind::File };
                listing.add_entry(path, kind, BlobId::ON_DISK, Flags::default());
            } else if let Some(id) = id {
                let (kind, flags) = (staged.tree.kind(id), staged.flags[id as usize]);
                if kind == EntryKind::Submodule || flags.outside_sparse_checkout {
                    listing.add_entry(path, kind, staged.blobs[id as usize], flags);
                }
            }
        }
        Self::of(repository, Origin::Worktree, listing.sorted(), what, help)
    }

    /// Files that are in no repository, such as the demo's.
    pub fn in_memory(files: BTreeMap<String, Vec<u8>>) -> Self {
        let mut listing = Listing::default();
        files.keys().for_each(|path| listing.add_entry(path, EntryKind::File, BlobId::ON_DISK, Flags::default()));
        Self::new(Origin::Memory, listing, Store::Memory(files.into_values().collect()))
    }

    fn of(
        repository: &Arc<Repository>,
        origin: Origin,
        listing: Listing,
        what: &str,
        help: &'static str,
    ) -> Result<Self, GitError> {
        if listing.tree.is_empty() {
            return Err(GitError::Empty { what: what.to_owned(), help });
        }
        Ok(Self::new(origin, listing, Store::Git(repository.clone())))
    }

    fn new(origin: Origin, listing: Listing, store: Store) -> Self {
        Self { origin, listing, store, unedited: Mutex::default() }
    }

    pub fn tree(&self) -> &Tree {
        &self.listing.tree
    }

    /// The folder whose files this snapshot describes: none for a commit.
    pub fn disk_root(&self) -> Option<&Path> {
        match (&self.store, &self.origin) {
            (Store::Git(repository), Origin::Index | Origin::Worktree) => repository.root(),
            _ => None,
        }
    }

    /// Where a tracked file should be on disk: nowhere if a sparse checkout leaves it out.
    pub fn checked_out_at(&self, path: &str) -> Option<PathBuf> {
        let flags = self.listing.flags[self.tree().find(path)? as usize];
        self.disk_root().filter(|_| !flags.outside_sparse_checkout).map(|root| root.join(path))
    }

    /// Paths added with `git add -N`. They have no content yet, so they are not in the tree.
    pub fn intents_to_add(&self) -> impl Iterator<Item = &str> {
        self.listing.intents_to_add.iter().map(String::as_str)
    }

    /// The id of a file's contents, where git stores them.
    pub fn blob_id(&self, path: &str) -> Option<BlobId> {
        Some(self.listing.blobs[self.tree().find(path)? as usize]).filter(|id| *id != BlobId::ON_DISK)
    }

    pub fn is_symlink(&self, path: &str) -> bool {
        self.link_over(path) == Some(path)
    }

    fn link_over(&self, path: &str) -> Option<&str> {
        let tree = self.tree();
        tree.portal_over(path).filter(|id| tree.kind(*id) == EntryKind::Symlink).map(|id| tree.path(id))
    }

    /// What a symlink says, as written.
    pub fn link_target(&self, path: &str) -> Option<String> {
        let bytes = self.is_symlink(path).then(|| self.stored(path).ok())??;
        Some(String::from_utf8_lossy(&bytes).trim_end().to_owned())
    }

    /// `path` with every symlink in it followed; `None` if one loops or leaves the repository.
    pub fn follow(&self, path: &str) -> Option<String> {
        let mut path = path.to_owned();
        for _ in 0..limits::SYMLINK_HOPS {
            let Some(link) = self.link_over(&path) else {
                return Some(path);
            };
            let target = self.link_target(link).filter(|target| !target.starts_with('/'))?;
            path = path::join(path::parent(link), &format!("{target}{}", &path[link.len()..]))?;
        }
        None
    }

    /// The tracked file that `path` is, or leads to.
    pub fn real_file(&self, path: &str) -> Option<String> {
        self.follow(path).filter(|real| self.tree().has_file(real))
    }

    /// A file's bytes. Symlinks are followed inside the snapshot, and never out of it.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, ReadError> {
        match self.follow(path) {
            Some(real) if real == path || self.tree().has_file(&real) => self.stored(&real),
            _ => Err(ReadError::BrokenLink),
        }
    }

    fn stored(&self, path: &str) -> Result<Vec<u8>, ReadError> {
        let id = self
            .tree()
            .find(path)
            .filter(|id| self.tree().kind(*id) != EntryKind::Submodule)
            .ok_or(ReadError::Absent)?;
        if self.listing.flags[id as usize].conflicted {
            return Err(ReadError::Conflicted);
        }
        match (&self.store, self.listing.blobs[id as usize]) {
            (Store::Memory(files), _) => Ok(files[id as usize].clone()),
            (Store::Git(repository), BlobId::ON_DISK) => disk::read(repository.root().ok_or(ReadError::Absent)?, path),
            (Store::Git(repository), blob) => match self.unedited_copy(repository, path, blob) {
                Some(bytes) => {
                    lock(&self.unedited).insert(id);
                    Ok(bytes)
                }
                None => repository.blob(blob),
            },
        }
    }

    /// Hashing the checked-out file is several times faster than inflating its blob.
    fn unedited_copy(&self, repository: &Repository, path: &str, blob: BlobId) -> Option<Vec<u8>> {
        let file = self.checked_out_at(path).filter(|_| repository.has_blob(blob))?;
        disk::read_if_stored_as(&file, blob)
    }

    /// Whether reading `path` showed that the file on disk has the very bytes that are staged.
    pub fn is_known_unedited(&self, path: &str) -> bool {
        self.tree().find(path).is_some_and(|id| lock(&self.unedited).contains(&id))
    }
}
