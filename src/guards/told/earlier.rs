//! The tasks that resolved in an earlier run, and no longer do.
//!
//! They are kept beside the graph and not in it, so that a recorded graph does not change with each script.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::read::Order;
use super::{Cause, Missing, Reported, Successor, Told};
use crate::model::finding::Finding;
use crate::rule::Context;
use crate::tasks::catalog::Catalog;
use crate::tasks::successor;
use crate::tasks::task_file::Runner;

/// For each instruction file, the tasks that it names and that exist, each as one line of text.
pub type Remembered = BTreeMap<String, BTreeSet<String>>;

const SEPARATOR: &str = " | ";
const BY_GUESS: &str = "guessed";
const OPEN: &str = "open";

/// A task that an instruction file names, and that exists.
#[derive(Debug)]
pub struct ResolvedTask {
    /// The instruction file.
    file: String,
    /// The command, with no arguments.
    task: String,
    defined_in: String,
    /// Some package defines it, and the text does not say that this one is meant.
    by_guess: bool,
    /// Its task file took in tasks that kg could not see.
    open: bool,
    /// A hash of its commands, by which it is known under another name.
    body: Option<String>,
}

impl ResolvedTask {
    pub(super) fn new(catalog: &Catalog<'_>, order: &Order, defined_in: &str, is_meant: bool) -> Option<Self> {
        let tasks = catalog.tasks(order.call.runner, defined_in)?;
        Some(Self {
            file: order.place.file.to_string(),
            task: key(order),
            defined_in: defined_in.to_owned(),
            by_guess: !is_meant,
            open: tasks.takes_any_name(),
            body: successor::fingerprint(tasks.tasks.get(&order.call.name)?),
        })
    }

    fn spelt(&self) -> String {
        let marks = [self.body.as_deref(), self.by_guess.then_some(BY_GUESS), self.open.then_some(OPEN)];
        let marks: Vec<&str> = marks.into_iter().flatten().collect();
        [&self.task, &marks.join(" "), &self.defined_in].map(String::as_str).join(SEPARATOR)
    }

    fn read(file: &str, spelt: &str) -> Option<Self> {
        let (task, rest) = spelt.split_once(SEPARATOR)?;
        let (marks, defined_in) = rest.split_once(SEPARATOR)?;
        let has = |wanted: &str| marks.split(' ').any(|mark| mark == wanted);
        Some(Self {
            file: file.to_owned(),
            task: task.to_owned(),
            defined_in: defined_in.to_owned(),
            by_guess: has(BY_GUESS),
            open: has(OPEN),
            body: marks.split(' ').find(|mark| ![BY_GUESS, OPEN, ""].contains(mark)).map(str::to_owned),
        })
    }
}

/// What makes two commands ask for the same task.
pub(super) fn key(order: &Order) -> String {
    let call = &order.call;
    match call.package.as_ref().unwrap_or(&call.folder).as_str() {
        "" => call.runner.command(&call.name),
        place => format!("{} (in {place})", call.runner.command(&call.name)),
    }
}

impl Missing {
    /// Whether its absence is a loss, given that `defined_in` used to have it.
    pub(super) fn is_lost(&self, catalog: &Catalog<'_>, defined_in: &str, was_open: bool) -> bool {
        let (runner, name) = (self.order.call.runner, &self.order.call.name);
        let is_gone = match catalog.tasks(runner, defined_in) {
            Some(tasks) => !tasks.tasks.contains_key(name) && (was_open || !tasks.takes_any_name()),
            None => !catalog.tree().has_file(defined_in),
        };
        !self.is_said_gone && (is_gone || self.cause == Cause::Package) && !self.may_be_included(catalog)
    }

    /// A Makefile that includes what kg cannot follow may have had the target moved there.
    fn may_be_included(&self, catalog: &Catalog<'_>) -> bool {
        let (runner, name) = (self.order.call.runner, &self.order.call.name);
        self.is_open && runner == Runner::Make && catalog.is_in_a_make_part(name)
    }
}

impl Told {
    /// What a later run needs in order to tell that a task is lost.
    pub fn remember(&self) -> Remembered {
        let mut remembered = Remembered::new();
        for task in &self.resolved {
            remembered.entry(task.file.clone()).or_default().insert(task.spelt());
        }
        remembered
    }

    /// Reports each task that resolved `before` and no longer does, with its new name where it has one.
    ///
    /// A finding that is among the `new` already is amended. The others are returned, still to be judged.
    pub fn lost_since(&self, before: &Remembered, context: &Context<'_>, new: &mut [Finding]) -> Vec<Finding> {
        let catalog = &Catalog::new(context.sources, context.config);
        let before =
            before.iter().flat_map(|(file, tasks)| tasks.iter().filter_map(|task| ResolvedTask::read(file, task)));
        let before: Vec<ResolvedTask> = before.collect();
        let mut resolved: HashMap<(&str, &str), Vec<&ResolvedTask>> = HashMap::new();
        before.iter().for_each(|old| resolved.entry((&old.file, &old.task)).or_default().push(old));
        let lost = self.missing.iter().filter_map(|missing| {
            let key = key(&missing.order);
            let mut olds = resolved.get(&(&*missing.order.place.file, key.as_str()))?.iter();
            let old = olds.find(|old| {
                (!old.by_guess || missing.elsewhere.is_empty()) && missing.is_lost(catalog, &old.defined_in, old.open)
            })?;
            let tasks = catalog.tasks(missing.order.call.runner, &old.defined_in);
            let same = tasks
                .as_ref()
                .zip(old.body.as_ref())
                .and_then(|(tasks, body)| successor::with_fingerprint(tasks, body));
            let renamed =
                same.filter(|name| *name != missing.order.call.name).map(|name| Successor::Renamed(name.into()));
            Some(Missing { successor: renamed.or_else(|| missing.successor.clone()), ..missing.clone() })
        });
        let mut reported = Reported::among(new);
        lost.filter(|lost| !reported.amend(lost) && !lost.is_reported).map(|lost| lost.finding()).collect()
    }
}
