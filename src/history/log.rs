//! The commits behind one tip, read in growing batches and kept in memory.

use std::sync::{Arc, Mutex, OnceLock};

use super::{Obstacle, Searched, Step};
use crate::git::Snapshot;
use crate::git::history::{Committed, FileChange, Revision};
use crate::model::finding::BrokenBy;
use crate::model::lock;

/// The bound of every walk. It counts commits, so that the answer does not depend on the machine.
const MOST_COMMITS: usize = 3_000;
/// No further batch is read once so many changed files are in memory.
const MOST_CHANGES: usize = 300_000;
/// Most questions end in the first batch. Each later one is some times as large as all before it.
const FIRST_BATCH: usize = 200;
const BATCH_GROWTH: usize = 4;
/// Each half of a batch is read by its own git, unless it is smaller than this.
const LEAST_HALF: usize = 100;

pub struct Log {
    pub tip: String,
    /// What this commit has is left out.
    pub base: Option<String>,
    files: OnceLock<Option<Committed>>,
    read: Mutex<Read>,
}

#[derive(Default)]
struct Read {
    steps: Vec<Arc<Step>>,
    changes: usize,
    end: Option<End>,
}

#[derive(Clone, Copy)]
enum End {
    Base,
    /// The first commit, or what a shallow clone shows as the first.
    Root,
    Early(Obstacle),
}

impl Log {
    pub fn new(tip: String, base: Option<String>) -> Self {
        let end = (base.as_ref() == Some(&tip)).then_some(End::Base);
        Self { tip, base, files: OnceLock::new(), read: Mutex::new(Read { end, ..Read::default() }) }
    }

    pub fn files(&self, snapshot: &Snapshot) -> Option<&Committed> {
        self.files.get_or_init(|| snapshot.committed(&self.tip)).as_ref()
    }

    /// Counted from the tip, which is 0.
    pub fn commit(&self, snapshot: &Snapshot, index: usize) -> Option<Arc<Step>> {
        let mut read = lock(&self.read);
        while read.steps.len() <= index && read.end.is_none() {
            self.read_batch(snapshot, &mut read);
        }
        read.steps.get(index).cloned()
    }

    /// What a walk that wanted so many commits got.
    pub fn searched(&self, snapshot: &Snapshot, wanted: usize) -> Searched {
        let read = lock(&self.read);
        let cut_short_by = match read.end {
            _ if wanted <= read.steps.len() => None,
            Some(End::Early(obstacle)) => Some(obstacle),
            Some(End::Root) => snapshot.is_shallow().then_some(Obstacle::ShallowClone),
            Some(End::Base) | None => None,
        };
        let root = usize::from(matches!(read.end, Some(End::Root)));
        Searched { commits: wanted.min(read.steps.len() + root), cut_short_by }
    }

    fn read_batch(&self, snapshot: &Snapshot, read: &mut Read) {
        let size = (read.steps.len() * BATCH_GROWTH).max(FIRST_BATCH).min(MOST_COMMITS - read.steps.len());
        if size == 0 || read.changes > MOST_CHANGES {
            read.end = Some(End::Early(Obstacle::Limit));
            return;
        }
        let last = read.steps.last().and_then(|step| step.commit.as_ref());
        let start = last.map_or_else(|| self.tip.clone(), |last| format!("{}^", last.commit));
        let mut revisions = snapshot.revisions(&start, self.base.as_deref(), size);
        if revisions.pop_if(|oldest| oldest.parent.is_none()).is_some() {
            read.end = Some(End::Root);
        } else if revisions.len() < size {
            read.end = Some(if self.base.is_some() { End::Base } else { End::Early(Obstacle::MissingTrees) });
        }
        let changes = changes_of(snapshot, &revisions);
        if changes.len() < revisions.len() {
            read.end = Some(End::Early(Obstacle::MissingTrees));
        }
        for (Revision { id, date, .. }, changes) in revisions.into_iter().zip(changes) {
            read.changes += changes.len();
            read.steps.push(Arc::new(Step::new(Some(BrokenBy { commit: id, date }), changes)));
        }
    }
}

/// A plain thread, since a pool thread that waited here could take up a task that needs the log's lock.
fn changes_of(snapshot: &Snapshot, revisions: &[Revision]) -> Vec<Vec<FileChange>> {
    if revisions.len() < 2 * LEAST_HALF {
        return if revisions.is_empty() { Vec::new() } else { snapshot.changes_of(revisions) };
    }
    let (newer, older) = revisions.split_at(revisions.len() / 2);
    std::thread::scope(|scope| {
        let beside = std::thread::Builder::new().spawn_scoped(scope, || snapshot.changes_of(older));
        let mut changes = snapshot.changes_of(newer);
        let rest = beside.ok().and_then(|thread| thread.join().ok()).unwrap_or_else(|| snapshot.changes_of(older));
        if changes.len() == newer.len() {
            changes.extend(rest);
        }
        changes
    })
}
