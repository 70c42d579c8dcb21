//! The earlier states of a snapshot. They add warnings and suggestions, and are never stored.
//!
//! History is probed and bisected. Only a commit at which something changes is compared with its parent.

mod chain;
mod guess;
mod identity;
mod log;
mod passage;
mod recurrence;
mod search;
mod similarity;
mod step;
mod trace;

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use foldhash::HashMap;
use rayon::prelude::*;

pub use chain::Destination;
pub use identity::Proof;
pub use log::{Obstacle, Reach};
pub use passage::{Passage, Wording};
pub use search::ladder;
pub use step::Step;
pub use trace::{Question, Removal};

use crate::git::history::Content;
use crate::git::{ReadError, Revision, Snapshot, revisions};
use crate::model::finding::BrokenBy;
use crate::model::{counted, lock};
use crate::syntax::text::Text;
use log::Log;

/// How far back a state lies. 0 is the snapshot, 1 the commit that it is or is built on, and 2 that commit's first parent.
pub type Age = usize;

/// What one run has learnt of the past.
pub struct History {
    reach: Reach,
    log: OnceLock<Option<Arc<Log>>>,
    /// The greatest age that was asked for.
    deepest: AtomicUsize,
    lacks_objects: AtomicBool,
    has_git_failed: AtomicBool,
    bases: OnceLock<Vec<Snapshot>>,
    uncommitted: OnceLock<Option<Arc<Step>>>,
    on_ladder: Memo<Age, Option<Arc<Snapshot>>>,

    texts: Memo<(String, Content), Option<Arc<Text>>>,
    prints: Memo<(String, Content), Option<Arc<similarity::Print>>>,
    guesses: Memo<(Age, String, guess::Kind), Option<String>>,
    folder_proofs: Memo<(Age, String, String), Proof>,
    passages: Memo<(String, String), Passage>,
    sightings: Memo<trace::Sought, Option<trace::Sighting>>,
    once_there: Memo<(Vec<String>, Age), bool>,
    recurrences: Memo<(String, Age), bool>,
    unbounded: OnceLock<Box<History>>,
}

/// A snapshot with its past.
#[derive(Clone, Copy)]
pub struct Timeline<'a> {
    history: &'a History,
    pub now: &'a Snapshot,
}

/// How far a run looked.
#[derive(Debug, Clone, serde::Serialize, schemars::JsonSchema)]
pub struct Searched {
    /// First-parent commits.
    pub commits: usize,
    /// Why it could look no further, if it wanted to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut_short_by: Option<Obstacle>,
}

impl std::fmt::Display for Searched {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let why = match self.cut_short_by {
            None => "",
            Some(Obstacle::Limit) => ", which is kg's limit",
            Some(Obstacle::ShallowClone) => ", which is all that this shallow clone has",
            Some(Obstacle::MissingTrees) => ", of which this partial clone lacks some",
        };
        write!(f, "searched {} of history{why}", counted(self.commits, "commit"))
    }
}

impl History {
    pub fn new(reach: &Reach) -> Self {
        let (log, deepest, lacks_objects, has_git_failed, bases, uncommitted) = Default::default();
        let (on_ladder, texts, prints, guesses, folder_proofs) = Default::default();
        let (passages, sightings, once_there, recurrences, unbounded) = Default::default();
        let reach = reach.clone();
        Self {
            reach,
            log,
            deepest,
            lacks_objects,
            has_git_failed,
            bases,
            uncommitted,
            on_ladder,
            texts,
            prints,
            guesses,
            folder_proofs,
            passages,
            sightings,
            once_there,
            recurrences,
            unbounded,
        }
    }

    pub fn of<'a>(&'a self, now: &'a Snapshot) -> Timeline<'a> {
        Timeline { history: self, now }
    }

    /// Whether git was needed, and was missing or stopped. What was learnt is then not to be trusted.
    pub fn has_git_failed(&self) -> bool {
        let log = self.log.get().and_then(Option::as_ref);
        self.has_git_failed.load(Ordering::Relaxed) || log.is_some_and(|log| log.has_git_failed())
    }
}

impl<'a> Timeline<'a> {
    /// Whether this run may look at history at all.
    pub fn is_open(self) -> bool {
        self.log().is_some()
    }

    /// The commits that this run is compared with, if it looks back to those alone.
    pub fn bases(&self) -> &'a [Snapshot] {
        let list = |base: &String| Snapshot::commit(self.now.repository()?, base).ok();
        self.history.bases.get_or_init(|| self.history.reach.bases().iter().filter_map(list).collect())
    }

    /// Whether it may look back as far as history goes.
    pub fn has_no_base(self) -> bool {
        self.history.reach.is_whole()
    }

    /// Whether the commits lead back to the run's base, so that each change since can be seen.
    pub fn reaches_base(self) -> bool {
        let base = self.log().and_then(|log| log.base.as_ref());
        base.is_some_and(|base| self.revision(self.at_most(Age::MAX)).is_some_and(|oldest| oldest.id == *base))
    }

    /// Whether something was asked for that a full clone would have had.
    pub fn is_cut_off(self) -> bool {
        self.searched().and_then(|it| it.cut_short_by).is_some_and(|obstacle| obstacle != Obstacle::Limit)
    }

    /// `None` if no commit was asked for.
    pub fn searched(self) -> Option<Searched> {
        let wanted = self.history.deepest.load(Ordering::Relaxed);
        let (commits, obstacle) = (wanted > 0).then(|| self.log())??.searched(wanted);
        let lacks_objects = self.history.lacks_objects.load(Ordering::Relaxed);
        Some(Searched { commits, cut_short_by: obstacle.or(lacks_objects.then_some(Obstacle::MissingTrees)) })
    }

    fn log(&self) -> Option<&Arc<Log>> {
        self.history.log.get_or_init(|| self.history.reach.log(self.now)).as_ref()
    }

    fn revision(self, age: Age) -> Option<Arc<Revision>> {
        let (log, index) = (self.log()?, age.checked_sub(1)?);
        self.history.deepest.fetch_max(age, Ordering::Relaxed);
        log.revision(index)
    }

    /// `age`, or the oldest state if history ends before it.
    pub fn at_most(self, age: Age) -> Age {
        match self.revision(age) {
            Some(_) => age,
            None => self.log().map_or(0, |log| log.searched(age).0),
        }
    }

    /// The commit that made this state. `None` for the uncommitted work.
    pub fn commit(self, age: Age) -> Option<BrokenBy> {
        self.revision(age).map(|it| BrokenBy { commit: it.id.clone(), date: it.date.clone() })
    }

    /// What cannot be read counts as absent.
    pub fn content(self, age: Age, path: &str) -> Content {
        let earlier = || self.noting(self.now.repository()?.content(&*self.revision(age)?, path));
        if age == 0 { self.now.content(path) } else { earlier().unwrap_or(Content::Absent) }
    }

    pub fn text(self, age: Age, path: &str) -> Option<Arc<Text>> {
        self.text_of(path, self.content(age, path))
    }

    pub fn text_of(self, path: &str, content: Content) -> Option<Arc<Text>> {
        let read = || Text::decode(path, self.bytes(path, content)?).ok().map(Arc::new);
        // An editor's buffer may change while its history is kept.
        let is_buffer = content == Content::Present && self.now.is_overlaid(path);
        if is_buffer { read() } else { self.history.texts.get((path.to_owned(), content), read) }
    }

    pub fn bytes(self, path: &str, content: Content) -> Option<Vec<u8>> {
        self.noting(self.now.bytes_of(path, content))
    }

    pub fn snapshot(self, age: Age) -> Option<Snapshot> {
        // Every search probes the ladder, so those listings are kept.
        if !age.is_power_of_two() {
            return if age == 0 { Some(self.now.afresh()) } else { self.part(age, &[""]) };
        }
        self.history.on_ladder.get(age, || self.part(age, &[""]).map(Arc::new)).map(|it| it.afresh())
    }

    /// The files of the state `age` that were changed or removed by the state `later`. Whatever was lost is in these.
    pub fn changed_by(self, age: Age, later: Age) -> Option<Snapshot> {
        let uncommitted = if later == 0 { Some(self.step(0)?) } else { None };
        let changes = uncommitted.iter().flat_map(|step| &step.changes).filter(|it| it.before != Content::Absent);
        let also: Vec<&str> = changes.map(|it| &*it.path).collect();
        let (revision, later) = (self.revision(age)?, self.revision(later.max(1))?);
        self.noting(Snapshot::changed_part_of(self.now.repository()?, &revision, &later, &also))
    }

    /// For each of `ages`, newest first, the files that the one before it lacks or has changed. Together they hold all
    /// that these states had and the present has not, and each file is listed once.
    pub fn sweep(self, ages: impl IntoIterator<Item = Age>) -> Vec<(Age, Snapshot)> {
        let ages = Vec::from_iter(BTreeSet::from_iter(ages.into_iter().chain([0])));
        ages.par_windows(2).filter_map(|pair| Some((pair[1], self.changed_by(pair[1], pair[0])?))).collect()
    }

    /// The files at or below `paths`, which costs far less than a whole snapshot.
    pub fn part(self, age: Age, paths: &[&str]) -> Option<Snapshot> {
        match age {
            0 => Some(self.now.part(paths)),
            _ => self.noting(Snapshot::part_of(self.now.repository()?, &*self.revision(age)?, paths)),
        }
    }

    /// The change that made this state from the one before it.
    pub fn step(self, age: Age) -> Option<Arc<Step>> {
        if age == 0 {
            let uncommitted = || Some(Arc::new(Step::new(self.now.changes_since(&self.snapshot(1)?))));
            // Not `get_or_init`: a pool thread that waited there could take up a task that asks again.
            let known = self.history.uncommitted.get().cloned().unwrap_or_else(uncommitted);
            return self.history.uncommitted.get_or_init(|| known).clone();
        }
        let (before, after) = (self.revision(age + 1)?, self.revision(age)?);
        let compare = || Some(Arc::new(Step::new(self.noting(self.now.repository()?.changes(&before, &after))?)));
        self.log()?.steps.get(age, compare)
    }

    /// Remembers why something could not be read, so that the report can say so.
    pub fn note(self, error: &ReadError) {
        match error {
            ReadError::NoBlob => self.history.lacks_objects.store(true, Ordering::Relaxed),
            ReadError::GitFailed => self.history.has_git_failed.store(true, Ordering::Relaxed),
            _ => {}
        }
    }

    fn noting<T>(self, read: Result<T, ReadError>) -> Option<T> {
        read.inspect_err(|error| self.note(error)).ok()
    }
}

/// Answers that are worked out once. No lock is held meanwhile, so the work may ask for others.
struct Memo<K, V>(Mutex<HashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    fn has(&self, key: &K) -> bool {
        lock(&self.0).contains_key(key)
    }

    fn get(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        let known = lock(&self.0).get(&key).cloned();
        known.unwrap_or_else(|| {
            let value = work_out();
            lock(&self.0).insert(key, value.clone());
            value
        })
    }
}

/// When something happened: "in 1a2b3c4 on 2026-03-02".
pub fn when(commit: Option<&BrokenBy>) -> String {
    commit.map_or("in uncommitted work".to_owned(), |it| format!("in {} on {}", revisions::short(&it.commit), it.date))
}
