//! First-parent commits and the files that each changed. Only trees are read, and nothing is fetched.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::UNIX_EPOCH;

use super::listing::Listing;
use super::{BlobId, Origin, Repository, Snapshot};
use crate::model::tree::EntryKind;

#[derive(Debug, Clone)]
pub struct Revision {
    pub id: String,
    pub parent: Option<String>,
    /// `YYYY-MM-DD`.
    pub date: String,
}

/// What a path held.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Content {
    Absent,
    Blob(BlobId),
    /// A symlink or a submodule.
    Link,
    /// Whatever the snapshot has there.
    Present,
}

#[derive(Debug, Clone)]
pub struct FileChange {
    pub path: Box<str>,
    pub before: Content,
    pub after: Content,
}

/// The files of a commit, to compare snapshots with.
pub struct Committed(Listing);

impl Repository {
    /// Older versions of git ignore `GIT_NO_LAZY_FETCH`, so every transport is closed too.
    fn offline_git(&self) -> Command {
        let mut git = self.git();
        git.env("GIT_ALLOW_PROTOCOL", "").stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        git
    }

    /// The commit on which a file was last recorded: `given`, or else the repository's `own`. For a file that `revision`
    /// does not hold, it is the last commit from before the file was written.
    pub fn commit_of_record(&self, revision: Option<&str>, given: Option<&Path>, own: &str) -> Option<String> {
        let tip = self.commit_id(revision.unwrap_or("HEAD")).ok()?;
        let newest = |limits: &[&str]| {
            let mut git = self.offline_git();
            let printed = git.args(["rev-list", "-1", "--first-parent", &tip]).args(limits).output().ok()?.stdout;
            Some(String::from_utf8(printed).ok()?.trim().to_owned()).filter(|id| !id.is_empty())
        };
        let is_held = || self.ask(&["ls-tree", "--full-tree", &tip, "--", own]).is_ok_and(|entry| !entry.is_empty());
        if given.is_none() && is_held() {
            return newest(&["--", &format!(":/{own}")]);
        }
        let file = given.map(Path::to_owned).or_else(|| Some(self.root()?.join(own)))?;
        let written = file.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
        newest(&[&format!("--min-age={}", written.as_secs().saturating_sub(1))])
    }
}

impl Snapshot {
    /// The commit that the snapshot is, or is built on.
    pub fn tip(&self) -> Option<String> {
        self.commit_named(if let Origin::Commit(revision) = &self.origin { revision } else { "HEAD" })
    }

    pub fn commit_named(&self, revision: &str) -> Option<String> {
        self.repository()?.commit_id(revision).ok()
    }

    pub fn is_shallow(&self) -> bool {
        self.repository().is_some_and(|repository| repository.is_shallow())
    }

    /// Up to `most` first-parent commits from `tip`, newest first, without those that `base` has.
    pub fn revisions(&self, tip: &str, base: Option<&str>, most: usize) -> Vec<Revision> {
        let Some(mut git) = self.repository().map(|repository| repository.offline_git()) else { return Vec::new() };
        git.args(["rev-list", "--first-parent", "--date=short", "--format=%x00%H %cd %P"]);
        git.arg(format!("--max-count={most}")).arg(tip).args(base.map(|base| format!("^{base}"))).arg("--");
        let printed = git.output().map(|output| output.stdout).unwrap_or_default();
        let revision = |line: &str| {
            let mut fields = line.strip_prefix('\0')?.split_whitespace().map(str::to_owned);
            Some(Revision { id: fields.next()?, date: fields.next()?, parent: fields.next() })
        };
        String::from_utf8_lossy(&printed).lines().filter_map(revision).collect()
    }

    /// What each commit changed since its first parent. The list ends early where a tree is not in this clone.
    pub fn changes_of(&self, revisions: &[Revision]) -> Vec<Vec<FileChange>> {
        let pairs = revisions.iter().map_while(|it| Some(format!("{} {}\n", it.id, it.parent.as_ref()?)));
        let input: String = pairs.collect();
        let output = self.repository().and_then(|repository| {
            let mut git = repository.offline_git();
            // Left to itself, git maps whole packs and keeps 96 MiB of trees.
            git.args([
                "-c",
                "core.packedGitWindowSize=16m",
                "-c",
                "core.packedGitLimit=48m",
                "-c",
                "core.deltaBaseCacheLimit=24m",
            ]);
            git.args(["diff-tree", "--stdin", "--always", "-r", "--raw", "-z", "--no-abbrev", "--no-renames"]);
            let mut child = git.env("GIT_FLUSH", "0").stdin(Stdio::piped()).spawn().ok()?;
            let mut stdin = child.stdin.take()?;
            std::thread::scope(|scope| {
                // git answers as it reads, so both pipes must be served at once.
                std::thread::Builder::new().spawn_scoped(scope, move || stdin.write_all(input.as_bytes())).ok();
                child.wait_with_output().ok()
            })
        });
        let Some(output) = output else { return Vec::new() };
        let mut commits = read_changes(&output.stdout);
        if !output.status.success() {
            commits.pop();
        }
        commits
    }

    /// How the index differs from a commit, which git tells without listing the commit. `None` for any other snapshot.
    pub fn staged_since(&self, commit: &str) -> Option<Vec<FileChange>> {
        let mut git =
            self.repository().filter(|_| self.origin == Origin::Index && self.buffers.is_empty())?.offline_git();
        git.args(["diff-index", "--cached", "--raw", "-z", "--no-abbrev", "--no-renames", commit, "--"]);
        let printed = git.output().ok().filter(|output| output.status.success())?.stdout;
        read_changes(&[commit.as_bytes(), b"\0", &printed].concat()).pop()
    }

    pub fn committed(&self, commit: &str) -> Option<Committed> {
        self.repository()?.list_commit(commit).ok().map(Committed)
    }

    /// How the snapshot differs from a commit. A file that is read from disk counts as changed.
    pub fn changes_since(&self, Committed(old): &Committed) -> Vec<FileChange> {
        let tree = self.tree();
        let then = |id| match old.tree.kind(id) {
            EntryKind::File => Content::Blob(old.blobs[id as usize]),
            _ => Content::Link,
        };
        let now = |id| match tree.kind(id) {
            EntryKind::File if self.is_overlaid(tree.path(id)) => Content::Present,
            EntryKind::File => self.stored_as(id).map_or(Content::Present, Content::Blob),
            _ => Content::Link,
        };
        let mut changes = Vec::new();
        let mut note = |path: &str, before, after| {
            changes.extend((before != after).then(|| FileChange { path: path.into(), before, after }));
        };
        let mut earlier = old.tree.ids().peekable();
        for id in tree.ids() {
            let path = tree.path(id);
            while let Some(gone) = earlier.next_if(|it| old.tree.path(*it) < path) {
                note(old.tree.path(gone), then(gone), Content::Absent);
            }
            note(path, earlier.next_if(|it| old.tree.path(*it) == path).map_or(Content::Absent, then), now(id));
        }
        earlier.for_each(|gone| note(old.tree.path(gone), then(gone), Content::Absent));
        changes
    }

    /// `changes` without the files on disk that still hold their old blob.
    pub fn without_untouched(&self, mut changes: Vec<FileChange>) -> Vec<FileChange> {
        if self.origin == Origin::Worktree {
            let untouched = self.untouched_blobs();
            let is_same =
                |it: &FileChange| matches!(it.before, Content::Blob(blob) if untouched.get(&it.path) == Some(&blob));
            changes.retain(|it| it.after != Content::Present || self.is_overlaid(&it.path) || !is_same(it));
        }
        changes
    }

    /// The blobs whose files have the size and time that the index notes. git would run filters to say more.
    fn untouched_blobs(&self) -> HashMap<Box<str>, BlobId> {
        let index = self.repository().and_then(|repository| git2::Index::open(&repository.index_file()).ok());
        let (Some(index), Some(root)) = (index, self.disk_root()) else { return HashMap::new() };
        let untouched = |entry: git2::IndexEntry| {
            let path = String::from_utf8(entry.path).ok()?;
            let found = root.join(&path).symlink_metadata().ok()?;
            let time = found.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
            let noted = (u64::from(entry.file_size), entry.mtime.seconds() as u64, entry.mtime.nanoseconds());
            let is_same = noted == (found.len(), time.as_secs(), time.subsec_nanos());
            is_same.then(|| (path.into(), BlobId::new(entry.id.as_bytes())))
        };
        index.iter().filter_map(untouched).collect()
    }

    /// The bytes of `content`, which `path` held.
    pub fn bytes_of(&self, path: &str, content: Content) -> Option<Vec<u8>> {
        match content {
            Content::Blob(blob) => self.repository()?.blob(blob).ok(),
            Content::Present => self.read(path).ok(),
            Content::Absent | Content::Link => None,
        }
    }

    /// `content`, as a blob even if git has not stored it.
    pub fn identify(&self, path: &str, content: Content) -> Content {
        let hash = || self.read(path).map(|bytes| Content::Blob(BlobId::of(&bytes)));
        match content {
            Content::Present => hash().unwrap_or(content),
            _ => content,
        }
    }
}

/// Each commit's id is followed by `:MODE MODE ID ID STATUS` and a path, for each file.
fn read_changes(printed: &[u8]) -> Vec<Vec<FileChange>> {
    let mut commits: Vec<Vec<FileChange>> = Vec::new();
    let mut start = 0;
    let mut records = memchr::memchr_iter(0, printed)
        .map(|end| String::from_utf8_lossy(&printed[std::mem::replace(&mut start, end + 1)..end]));
    while let Some(record) = records.next() {
        let Some(fields) = record.strip_prefix(':') else {
            commits.push(Vec::new());
            continue;
        };
        let mut fields = fields.split(' ');
        let [old_mode, new_mode, old, new] = std::array::from_fn(|_| fields.next().unwrap_or_default());
        if let (Some(changes), Some(path)) = (commits.last_mut(), records.next()) {
            changes.push(FileChange {
                path: path.into(),
                before: content(old_mode, old),
                after: content(new_mode, new),
            });
        }
    }
    commits.iter_mut().for_each(|changes| changes.sort_by(|a, b| a.path.cmp(&b.path)));
    commits
}

fn content(mode: &str, id: &str) -> Content {
    match mode {
        "000000" => Content::Absent,
        "120000" | "160000" => Content::Link,
        _ => BlobId::from_hex(id).map_or(Content::Link, Content::Blob),
    }
}
