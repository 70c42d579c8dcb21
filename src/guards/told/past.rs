//! What git's history knows of a missing task: whether it existed while the text named it, and what it became.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::{Cause, Missing, Successor, Told, earlier};
use crate::guards::roster;
use crate::history::{Change, History, occurrences};
use crate::model::path;
use crate::rule::Context;
use crate::tasks::catalog::Catalog;
use crate::tasks::successor;
use crate::tasks::task_file::{Runner, TaskFile};

/// Different tasks that history is asked about in one run.
const QUESTIONS: usize = 200;
/// Edits of task files that are looked through for one task.
const EDITS: usize = 400;
/// Task files that are watched for a command which does not say whose task it means.
const FILES: usize = 128;

/// The edit that took a task out.
#[derive(Clone)]
struct Loss {
    change: Change,
    /// The instruction file named the task just before.
    was_named: bool,
    successor: Option<String>,
}

/// A task that history has yet to account for.
struct Question<'a> {
    missing: &'a Missing,
    watched: BTreeSet<String>,
    edits_seen: usize,
}

/// A change to a task file. Few of them take out a line with a task's name, so few are parsed.
struct Edit {
    change: Change,
    lost_lines: String,
}

type Key = (Arc<str>, String);

impl Told {
    /// The missing tasks, each with what history adds.
    pub fn with_history(&self, context: &Context<'_>) -> Vec<Missing> {
        let asker = Asker { catalog: &Catalog::new(context.sources, context.config), history: context.history };
        let is_askable = |missing: &&Missing| !missing.is_said_gone && missing.cause != Cause::Package;
        let mut keys = HashSet::new();
        let asked = self.missing.iter().filter(is_askable).filter(|missing| keys.insert(key(missing)));
        let losses = asker.losses(asked.take(if context.history.is_open() { QUESTIONS } else { 0 }));
        let recall = |missing: &Missing| match losses.get(&key(missing)).filter(|_| is_askable(&missing)) {
            None => missing.clone(),
            Some(loss) => Missing {
                rests_on_history: !missing.is_reported && loss.was_named,
                removed_by: loss.change.commit.clone(),
                // It was no slip of the keyboard, so a name that is alike is no answer.
                successor: loss.successor.clone().map(Successor::Renamed),
                ..missing.clone()
            },
        };
        self.missing.iter().map(recall).collect()
    }
}

fn key(missing: &Missing) -> Key {
    (missing.order.place.file.clone(), earlier::key(&missing.order))
}

impl Edit {
    fn touches(&self, runner: Runner, task: &str) -> bool {
        // A Taskfile spells a task without its namespace.
        let spelt = if runner == Runner::GoTask { task.rsplit(':').next().unwrap_or(task) } else { task };
        occurrences(&self.lost_lines, spelt).next().is_some()
    }
}

struct Asker<'a> {
    catalog: &'a Catalog<'a>,
    history: &'a History,
}

impl Asker<'_> {
    /// One walk answers all questions.
    fn losses<'m>(&self, asked: impl Iterator<Item = &'m Missing>) -> HashMap<Key, Loss> {
        let snapshot = &self.catalog.sources.snapshot;
        let mut open: Vec<Question<'_>> =
            asked.map(|missing| Question { missing, watched: self.watched(missing), edits_seen: 0 }).collect();
        let files: BTreeSet<String> = open.iter().flat_map(|question| question.watched.clone()).collect();
        let files: Vec<&str> = files.iter().map(String::as_str).collect();
        let mut changes = self.history.changes_to(snapshot, &files);
        let (mut edits, mut losses) = (Vec::new(), HashMap::new());
        while !open.is_empty()
            && let Some(change) = changes.next()
        {
            if !open.iter().any(|question| question.watched.contains(&change.path)) {
                continue;
            }
            let edit = Edit { lost_lines: change.lost_lines(snapshot), change };
            let mut versions = HashMap::new();
            open.retain_mut(|Question { missing, watched, edits_seen }| {
                let call = &missing.order.call;
                *edits_seen += usize::from(watched.contains(&edit.change.path));
                let before = (watched.contains(&edit.change.path) && edit.touches(call.runner, &call.name))
                    .then(|| &*versions.entry(call.runner).or_insert_with(|| self.before(call.runner, &edit.change)));
                let Some(before) = before.and_then(Option::as_ref).filter(|it| it.tasks.contains_key(&call.name))
                else {
                    return *edits_seen < EDITS;
                };
                if missing.is_lost(self.catalog, &edit.change.path, before.takes_any_name()) {
                    losses.insert(key(missing), self.loss(missing, &edit, &edits));
                }
                false
            });
            edits.push(edit);
        }
        losses
    }

    /// `newer` has the newest first.
    fn loss(&self, missing: &Missing, edit: &Edit, newer: &[Edit]) -> Loss {
        let (snapshot, call) = (&self.catalog.sources.snapshot, &missing.order.call);
        let document = self.history.text_before(snapshot, &edit.change, &missing.order.place.file);
        let later = newer.iter().rev().filter(|later| later.change.path == edit.change.path);
        Loss {
            was_named: document.is_some_and(|text| text.content.contains(&call.name)),
            successor: self.successor(call.runner, &call.name, std::iter::once(edit).chain(later)),
            change: edit.change.clone(),
        }
    }

    /// The task files that may have had the task, whether or not they are still there.
    fn watched(&self, missing: &Missing) -> BTreeSet<String> {
        let (catalog, call) = (self.catalog, &missing.order.call);
        let mut files: BTreeSet<String> = missing.nearest.iter().cloned().collect();
        let tasks = missing.nearest.as_ref().and_then(|file| catalog.tasks(call.runner, file));
        let included = tasks.iter().flat_map(|file| file.tasks.values()).filter(|_| call.runner == Runner::Make);
        files.extend(included.map(|task| task.place.file.to_string()));
        if missing.is_placed {
            return files;
        }
        let home = roster::home(&missing.order.place.file);
        let folders = path::ancestors(home).chain([home, ""]);
        files.extend(
            folders.flat_map(|folder| call.runner.file_names().iter().map(move |name| path::child(folder, name))),
        );
        if missing.elsewhere.is_empty() {
            files.extend(catalog.task_files(call.runner).iter().take(FILES).map(|file| (*file).to_owned()));
        }
        files
    }

    fn before(&self, runner: Runner, change: &Change) -> Option<TaskFile> {
        let snapshot = &self.catalog.sources.snapshot;
        runner
            .read(&change.path, snapshot.tree(), &|file| self.history.text_before(snapshot, change, file).map(Arc::new))
    }

    fn after(&self, runner: Runner, change: &Change) -> Option<TaskFile> {
        let snapshot = &self.catalog.sources.snapshot;
        runner
            .read(&change.path, snapshot.tree(), &|file| self.history.text_after(snapshot, change, file).map(Arc::new))
    }

    /// Follows the task through the `edits` of its file, oldest first.
    fn successor<'e>(&self, runner: Runner, name: &str, edits: impl Iterator<Item = &'e Edit>) -> Option<String> {
        let mut name = name.to_owned();
        for edit in edits {
            if !edit.touches(runner, &name) {
                continue;
            }
            let after = self.after(runner, &edit.change)?;
            if !after.tasks.contains_key(&name) {
                name = successor::in_edit(&name, &self.before(runner, &edit.change)?, &after)?.to_owned();
            }
            if self.catalog.tasks(runner, &edit.change.path)?.tasks.contains_key(&name) {
                return Some(name);
            }
        }
        None
    }
}
