//! What git's history says of things that the snapshot lacks. It adds warnings and suggestions, and is never stored.
//!
//! Nothing is read until a question is asked, and then only as far back as the question needs.

mod log;
mod moves;
mod similarity;
mod step;
mod trace;

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use log::Log;
pub use moves::Destination;
pub use step::Step;
pub use trace::{Past, Question, occurrences};

use crate::git::history::{Content, FileChange};
use crate::git::{Origin, Snapshot, revisions};
use crate::model::finding::BrokenBy;
use crate::model::{counted, lock};
use crate::syntax::text::Text;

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
    Since(String),
    Whole,
}

impl Reach {
    pub fn whole() -> Self {
        Self { span: Span::Whole, ..Self::default() }
    }

    /// What happened after `revision`. After `HEAD` comes the uncommitted work alone.
    pub fn since(revision: &str) -> Self {
        Self { span: Span::Since(revision.to_owned()), ..Self::default() }
    }

    fn log(&self, snapshot: &Snapshot) -> Option<Arc<Log>> {
        let base = match &self.span {
            Span::Nothing => return None,
            Span::Since(revision) => Some(snapshot.commit_named(revision)?),
            Span::Whole => None,
        };
        let tip = snapshot.tip()?;
        let mut latest = lock(&self.latest);
        latest.take_if(|log| log.tip != tip || log.base != base);
        Some(latest.get_or_insert_with(|| Arc::new(Log::new(tip, base))).clone())
    }
}

/// The past of one snapshot, as steps: first the uncommitted work, then each first-parent commit, newest first.
pub struct History {
    reach: Reach,
    log: OnceLock<Option<Arc<Log>>>,
    uncommitted: OnceLock<Arc<Step>>,
    /// The oldest step that was asked for.
    deepest: AtomicUsize,
    gave_up: AtomicBool,
    hops: moves::Known,
    prints: similarity::Known,
}

/// One step's change to one file.
#[derive(Debug, Clone)]
pub struct Change {
    /// `None` if it is not committed.
    pub commit: Option<BrokenBy>,
    pub path: String,
    step: usize,
    contents: [Content; 2],
}

impl Change {
    /// The lines that it took out or rewrote.
    pub fn lost_lines(&self, snapshot: &Snapshot) -> String {
        let [before, after] = self.contents.map(|content| text_of(snapshot, &self.path, content));
        let kept: HashSet<&str> = after.iter().flat_map(|text| text.content.lines()).collect();
        let lines = before.iter().flat_map(|text| text.content.lines());
        lines.filter(|line| !kept.contains(line)).collect::<Vec<_>>().join("\n")
    }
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    Limit,
    ShallowClone,
    /// A partial clone, or a damaged one.
    MissingTrees,
}

impl std::fmt::Display for Searched {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let why = match self.cut_short_by {
            None => "",
            Some(Obstacle::Limit) => ", which is kg's limit",
            Some(Obstacle::ShallowClone) => ", which is all that this shallow clone has",
            Some(Obstacle::MissingTrees) => ", which is all that this partial clone has",
        };
        write!(f, "searched {} of history{why}", counted(self.commits, "commit"))
    }
}

impl History {
    pub fn new(reach: &Reach) -> Self {
        Self {
            reach: reach.clone(),
            log: OnceLock::new(),
            uncommitted: OnceLock::new(),
            deepest: AtomicUsize::new(0),
            gave_up: AtomicBool::new(false),
            hops: Mutex::default(),
            prints: Mutex::default(),
        }
    }

    /// Whether this run may look at history at all.
    pub fn is_open(&self) -> bool {
        self.reach.span != Span::Nothing
    }

    /// Notes that a search stopped at a limit of its own.
    pub fn give_up(&self) {
        self.gave_up.store(true, Ordering::Relaxed);
    }

    /// `None` if no commit was asked for.
    pub fn searched(&self, snapshot: &Snapshot) -> Option<Searched> {
        let wanted = self.deepest.load(Ordering::Relaxed);
        let searched = (wanted > 0).then(|| self.log(snapshot))??.searched(snapshot, wanted);
        let own_limit = self.gave_up.load(Ordering::Relaxed).then_some(Obstacle::Limit);
        Some(Searched { cut_short_by: searched.cut_short_by.or(own_limit), ..searched })
    }

    fn log(&self, snapshot: &Snapshot) -> Option<&Arc<Log>> {
        self.log.get_or_init(|| self.reach.log(snapshot)).as_ref()
    }

    fn step(&self, snapshot: &Snapshot, index: usize) -> Option<Arc<Step>> {
        let log = self.log(snapshot)?;
        self.deepest.fetch_max(index, Ordering::Relaxed);
        if let Some(commit) = index.checked_sub(1) {
            return log.commit(snapshot, commit);
        }
        let changes = || match snapshot.origin {
            Origin::Commit(_) => Vec::new(),
            _ => snapshot
                .staged_since(&log.tip)
                .or_else(|| Some(snapshot.changes_since(log.files(snapshot)?)))
                .unwrap_or_default(),
        };
        Some(self.uncommitted.get_or_init(|| Arc::new(Step::new(None, changes()))).clone())
    }

    /// Newest first, and read as they are wanted.
    pub fn steps<'a>(&'a self, snapshot: &'a Snapshot) -> impl Iterator<Item = Arc<Step>> + 'a {
        (0..).map_while(move |index| self.step(snapshot, index))
    }

    /// The changes to `paths`, newest first.
    pub fn changes_to<'a>(&'a self, snapshot: &'a Snapshot, paths: &'a [&str]) -> impl Iterator<Item = Change> + 'a {
        self.steps(snapshot).enumerate().flat_map(move |(index, step)| {
            let changed = paths.iter().filter_map(|path| step.change(path));
            let changed = changed.filter(|it| it.before != snapshot.identify(&it.path, it.after));
            let change = |it: &FileChange| Change {
                commit: step.commit.clone(),
                path: it.path.to_string(),
                step: index,
                contents: [it.before, it.after],
            };
            changed.map(change).collect::<Vec<_>>()
        })
    }

    /// The paths that a document had before, newest first.
    pub fn former_paths<'a>(&'a self, snapshot: &'a Snapshot, document: &str) -> impl Iterator<Item = String> + 'a {
        let earlier = |path: &mut String, step: Arc<Step>| {
            let Some(change) = step.change(path) else { return Some(None) };
            let before = &*step.forerunner(change)?.path;
            Some((before != path).then(|| {
                before.clone_into(path);
                before.to_owned()
            }))
        };
        self.steps(snapshot).scan(document.to_owned(), earlier).flatten()
    }

    /// The text that any file had just before `change`.
    pub fn text_before(&self, snapshot: &Snapshot, change: &Change, path: &str) -> Option<Text> {
        self.text_without(snapshot, change.step + 1, path)
    }

    pub fn text_after(&self, snapshot: &Snapshot, change: &Change, path: &str) -> Option<Text> {
        self.text_without(snapshot, change.step, path)
    }

    /// The text that `path` had before the newest `steps`.
    fn text_without(&self, snapshot: &Snapshot, steps: usize, path: &str) -> Option<Text> {
        let earlier = (0..steps).rev().find_map(|index| Some(self.step(snapshot, index)?.change(path)?.before));
        text_of(snapshot, path, earlier.unwrap_or(Content::Present))
    }
}

pub fn text_of(snapshot: &Snapshot, path: &str, content: Content) -> Option<Text> {
    Text::decode(path, snapshot.bytes_of(path, content)?).ok()
}

/// When something happened: "in 1a2b3c4 on 2026-03-02".
pub fn when(commit: Option<&BrokenBy>) -> String {
    commit.map_or("in uncommitted work".to_owned(), |it| format!("in {} on {}", revisions::short(&it.commit), it.date))
}
