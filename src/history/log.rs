//! The first-parent commits behind one tip, read as they are wanted.

use std::sync::{Arc, Mutex};

use super::{Age, Memo, Step};
use crate::git::{ReadError, Repository, Revision, Snapshot};
use crate::model::lock;

/// The bound of every search. It counts commits, so that the answer does not depend on the machine.
const MOST_COMMITS: usize = 3_000;

/// How far back a run may look. The default is not at all. Clones share what has been read, for one commit.
#[derive(Clone, Default)]
pub struct Reach {
    span: Span,
    latest: Arc<Mutex<Option<Arc<Log>>>>,
}

#[derive(Clone, Default, PartialEq, Eq)]
enum Span {
    #[default]
    Nothing,
    Since(Vec<String>),
    Whole,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    Limit,
    ShallowClone,
    /// A partial clone, or a damaged one.
    MissingTrees,
}

pub(super) struct Log {
    repository: Arc<Repository>,
    tip: String,
    /// The log ends with the first commit that this one has.
    pub base: Option<String>,
    read: Mutex<Read>,
    pub steps: Memo<Age, Option<Arc<Step>>>,
}

#[derive(Default)]
struct Read {
    revisions: Vec<Arc<Revision>>,
    /// How many commits the base allows.
    length: Option<usize>,
    end: Option<End>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Reached,
    Early(Obstacle),
    GitFailed,
}

impl Reach {
    pub fn whole() -> Self {
        Self { span: Span::Whole, ..Self::default() }
    }

    /// Back to the first of these commits. After `HEAD` comes the uncommitted work alone.
    pub fn since(bases: &[String]) -> Self {
        Self { span: if bases.is_empty() { Span::Nothing } else { Span::Since(bases.to_vec()) }, ..Self::default() }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.span == Span::Whole
    }

    pub(super) fn bases(&self) -> &[String] {
        if let Span::Since(bases) = &self.span { bases } else { &[] }
    }

    pub(super) fn log(&self, snapshot: &Snapshot) -> Option<Arc<Log>> {
        let repository = snapshot.repository().filter(|_| self.span != Span::Nothing)?.clone();
        let base = self.bases().first().map(|base| repository.commit_id(base)).transpose().ok()?;
        let tip = snapshot.tip()?;
        let mut latest = lock(&self.latest);
        latest.take_if(|log| log.tip != tip || log.base != base || log.has_git_failed());
        let new = || Arc::new(Log { repository, tip, base, read: Mutex::default(), steps: Memo::default() });
        Some(latest.get_or_insert_with(new).clone())
    }
}

impl Log {
    /// Counted from the tip, which is 0.
    pub fn revision(&self, index: usize) -> Option<Arc<Revision>> {
        let mut read = lock(&self.read);
        while read.revisions.len() <= index && read.end.is_none() {
            read.end = self.read_next(&mut read).err();
        }
        read.revisions.get(index).cloned()
    }

    /// How many commits a search that wanted so many got, and what stopped it.
    pub fn searched(&self, wanted: usize) -> (usize, Option<Obstacle>) {
        let read = lock(&self.read);
        match read.end {
            Some(End::Early(obstacle)) if wanted > read.revisions.len() => (read.revisions.len(), Some(obstacle)),
            _ => (wanted.min(read.revisions.len()), None),
        }
    }

    pub fn has_git_failed(&self) -> bool {
        lock(&self.read).end == Some(End::GitFailed)
    }

    fn read_next(&self, read: &mut Read) -> Result<(), End> {
        let next = read.revisions.last().map_or(Some(&self.tip), |last| last.first_parent.as_ref());
        let next = next.filter(|_| read.length != Some(read.revisions.len())).ok_or(End::Reached)?;
        if read.revisions.len() == MOST_COMMITS && self.base.is_none() {
            return Err(End::Early(Obstacle::Limit));
        }
        let revision = self.repository.revision(next).map_err(|error| match error {
            ReadError::GitFailed => End::GitFailed,
            _ if self.repository.is_shallow() => End::Early(Obstacle::ShallowClone),
            _ => End::Early(Obstacle::MissingTrees),
        })?;
        if let Some(base) = self.base.as_ref().filter(|_| read.revisions.is_empty()) {
            read.length = Some(self.repository.commits_since(base, &revision).map_err(|_| End::GitFailed)? + 1);
        }
        read.revisions.push(Arc::new(revision));
        Ok(())
    }
}
