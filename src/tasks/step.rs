//! What every kind of executable source is read into.

use super::filter::Filter;
use crate::model::place::Place;

/// Stands for a part of a word that is known only at run time. A shell glob is such a part too.
pub const COMPUTED: &str = "*";

/// What becomes of a step's failure. A chain is as weak as its greatest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    Blocks,
    Unclear,
    Swallowed,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Action {
    /// A program and its arguments.
    Command(Vec<String>),
    /// A line for the shell, parsed only if it is reached.
    Shell(String),
    /// A workflow, action or hook, by its path from the root.
    Uses(String),
    /// Another task of the same file.
    Task(String),
    /// A file read in by the shell's `source`.
    Source(String),
    /// A module, by its path from the importing file.
    Import(String),
    /// Text that kg cannot read as code, which may run whatever it names.
    Mention(String),
    /// Shell code that kg cannot parse, which may run anything.
    Unparsed,
    /// Something that kg cannot read at all, which may run anything.
    Unseen,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub action: Action,
    pub place: Place,
    /// Where it runs, from its caller's folder.
    pub folder: String,
    pub failure: Failure,
    /// It runs only if an earlier job says so, often by the paths that changed.
    pub conditional: bool,
    /// It stands in a function that nothing in its own file calls.
    pub dormant: bool,
}

impl Step {
    pub fn new(action: Action, place: Place) -> Self {
        Self { action, place, folder: String::new(), failure: Failure::Blocks, conditional: false, dormant: false }
    }

    /// A step that could run anything.
    pub fn unseen(place: Place) -> Self {
        Self::new(Action::Unseen, place)
    }

    pub fn failing(mut self, failure: Failure) -> Self {
        self.failure = self.failure.max(failure);
        self
    }

    /// The step as run from `folder`.
    pub fn within(mut self, folder: &str) -> Self {
        self.folder = descend(folder, &self.folder);
        self
    }
}

/// Where `cd next` leads from `folder`. A computed start forgets what came before.
pub fn descend(folder: &str, next: &str) -> String {
    match (folder, next) {
        (_, "") => folder.to_owned(),
        _ if folder.is_empty() || next.starts_with(['*', '/']) => next.to_owned(),
        _ => format!("{folder}/{next}"),
    }
}

/// Something that fires by itself: a workflow's event, a CI job or a hook.
#[derive(Debug, Clone)]
pub struct Trigger {
    pub steps: Vec<Step>,
    /// A changed path must pass all of them.
    pub filters: Vec<Filter>,
    /// Why kg cannot tell that it fires.
    pub doubt: Option<&'static str>,
    /// It fires on a change, as opposed to a clock or a release.
    pub on_change: bool,
}

impl Trigger {
    pub fn new(steps: Vec<Step>) -> Self {
        Self { steps, filters: Vec::new(), doubt: None, on_change: true }
    }

    pub fn doubted(steps: Vec<Step>, doubt: &'static str) -> Self {
        Self { doubt: Some(doubt), ..Self::new(steps) }
    }
}

pub const BY_HAND: &str = "it runs only when someone starts it";

/// Whether `text` could be what `word` comes to at run time.
pub fn could_be(word: &str, text: &str) -> bool {
    let mut parts = word.split('*');
    let Some(mut rest) = parts.next().and_then(|head| text.strip_prefix(head)) else { return false };
    let Some(tail) = parts.next_back() else { return rest.is_empty() };
    for part in parts {
        match rest.split_once(part) {
            Some((_, after)) => rest = after,
            None => return false,
        }
    }
    rest.ends_with(tail)
}
