//! The task files of a snapshot, each read once and only on request.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::command_line::TaskCall;
use super::step::{COMPUTED, Runner, TaskFile, could_be};
use super::unit::Unit;
use super::{justfile, makefile, package};
use crate::config::Config;
use crate::model::tree::Tree;
use crate::model::{lock, or_nearest, path};
use crate::sources::Sources;
use crate::syntax::data::{self, Data, Value};
use crate::syntax::text::Text;

pub struct Catalog<'a> {
    pub sources: &'a Sources,
    pub config: &'a Config,
    task_files: Mutex<HashMap<String, Option<Arc<TaskFile>>>>,
    by_runner: [OnceLock<Vec<&'a str>>; Runner::ALL.len()],
}

/// What a task that an instruction file names turns out to be.
pub enum Lookup {
    Found(Unit),
    /// No task file defines it. The text says what to do.
    Missing(String),
    Uncertain,
}

impl<'a> Catalog<'a> {
    pub fn new(sources: &'a Sources, config: &'a Config) -> Self {
        Self { sources, config, task_files: Mutex::default(), by_runner: Default::default() }
    }

    pub fn tree(&self) -> &'a Tree {
        self.sources.tree()
    }

    /// A file's text. One that is empty tells as little as one that is unreadable.
    pub fn text(&self, file: &str) -> Option<Arc<Text>> {
        self.sources.glance(file).ok().filter(|text| !text.content.trim().is_empty())
    }

    /// A YAML or JSON file that holds a map. GitLab puts a header document first.
    pub fn data(&self, file: &str) -> Option<(Arc<Text>, Value)> {
        let text = self.text(file)?;
        // A file that is all commented out holds nothing, and kg knows that it does.
        let root = data::parse(&text)?.ok()?.pop().unwrap_or(Value { range: 0..0, data: Data::Null });
        matches!(root.data, Data::Map(_) | Data::Null).then_some((text, root))
    }

    /// `None` if the file is empty or cannot be parsed.
    pub fn tasks(&self, runner: Runner, file: &str) -> Option<Arc<TaskFile>> {
        if let Some(tasks) = lock(&self.task_files).get(file) {
            return tasks.clone();
        }
        let beside = |name: &str| self.text(&path::join(path::parent(file), name)?);
        let tasks = match runner {
            Runner::Package => self.data(file).map(|(text, root)| package::tasks(&text, &root)),
            Runner::Make => self.text(file).map(|text| makefile::tasks(&text, &beside)),
            Runner::Just => self.text(file).map(|text| justfile::tasks(&text, &beside)),
        };
        let tasks = tasks.filter(|file| runner == Runner::Package || !file.tasks.is_empty()).map(Arc::new);
        lock(&self.task_files).insert(file.to_owned(), tasks.clone());
        tasks
    }

    pub fn task_files(&self, runner: Runner) -> &[&'a str] {
        self.by_runner[runner as usize].get_or_init(|| {
            let named = runner.file_names().iter().flat_map(|name| self.tree().ending_in(name));
            let mut files: Vec<&str> =
                named.filter(|file| self.tree().has_file(file) && !file.contains("node_modules/")).collect();
            files.sort_unstable();
            files
        })
    }

    /// The task files in `folder` and above it, nearest first.
    pub fn task_files_over(&self, runner: Runner, folder: &str) -> Vec<String> {
        let folders = std::iter::once(folder).chain(path::ancestors(folder).filter(|_| !folder.is_empty()));
        let file_in = |folder| {
            runner.file_names().iter().map(|name| path::child(folder, name)).find(|file| self.tree().has_file(file))
        };
        folders.filter_map(file_in).collect()
    }

    /// Looks for a task from `folder`. A reader may well change folder first, so it is missing
    /// only if no task file anywhere has it.
    pub fn look_up(&self, call: &TaskCall, folder: &str) -> Lookup {
        let runner = call.runner;
        let places = [folder, ""].into_iter().filter_map(|from| path::join(from, &call.folder));
        let Some(start) = places.into_iter().find(|start| self.tree().has_folder(start) && call.file.is_none()) else {
            return Lookup::Uncertain;
        };
        let defines = |file: &str| self.tasks(runner, file).is_some_and(|tasks| tasks.tasks.contains_key(&call.name));
        let found = |file: &str| Lookup::Found(Unit::Task { runner, file: file.to_owned(), name: call.name.clone() });
        let near = self.task_files_over(runner, &start);
        if let Some(file) = near.iter().find(|file| defines(file)) {
            return found(file);
        }
        let Some(tasks) = near.first().and_then(|file| self.tasks(runner, file)) else { return Lookup::Uncertain };
        let all = self.task_files(runner);
        let may_define = |file: &&str| match self.tasks(runner, file) {
            Some(tasks) => {
                tasks.open || tasks.tasks.keys().any(|name| name.contains(COMPUTED) && could_be(name, &call.name))
            }
            None => {
                near.iter().any(|near| near == file)
                    || self.text(file).is_none_or(|text| text.content.contains(&call.name))
            }
        };
        // make builds a file or folder by its built-in rules, and npm has two built-in scripts.
        let is_built_in = match runner {
            Runner::Make => !self.tree().with_prefix(&path::child(&start, &format!("{}.", call.name))).is_empty(),
            Runner::Package => matches!(call.name.as_str(), "env" | "restart"),
            Runner::Just => false,
        };
        match all.iter().copied().filter(|file| defines(file)).take(2).collect::<Vec<_>>()[..] {
            [only] => found(only),
            [] if call.must_exist && !is_built_in && !all.iter().any(may_define) => {
                let advice = format!("define `{}` in {}, or stop naming it", call.name, near[0]);
                Lookup::Missing(or_nearest(&call.name, tasks.tasks.keys().map(String::as_str), &advice))
            }
            _ => Lookup::Uncertain,
        }
    }
}
