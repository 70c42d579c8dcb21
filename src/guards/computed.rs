//! What a computed command could really run.
//!
//! Its words come from somewhere: from the environment, from a listing of files, or from a name that some file
//! spells out. Where none of those leads to a guard, the command does not run it.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};

use rayon::prelude::*;

use super::read::listing::{lists, words};
use super::read::program;
use super::walk::Walk;
use crate::config;
use crate::model::path;
use crate::model::place::Place;
use crate::syntax::text::Text;
use crate::tasks::catalog::Catalog;
use crate::tasks::syntax_tree::code_lines;
use crate::tasks::task_file::Runner;
use crate::tasks::unit::Unit;
use crate::tasks::vocabulary::{FROM_OUTSIDE, SET_BY_THE_SYSTEM};
use crate::tasks::{file_kind, successor};

/// Files of tooling and settings that are searched for a guard's name. Past it, the answer is unknown.
const SEARCHED_FILES: usize = 10_000;
/// Tasks that lead to one guard, each of which is sought in turn. Past it, the answer is unknown.
const LEADING_TASKS: usize = 32;
const DATA_ENDINGS: [&str; 10] = ["json", "jsonc", "yml", "yaml", "toml", "txt", "cfg", "ini", "conf", "mk"];

/// The computed commands that a workflow or hook surely reaches.
pub struct Computed<'a> {
    catalog: &'a Catalog<'a>,
    first: Option<Place>,
    from_outside: Option<Place>,
    /// The files that hold them and the modules that those import, each with one of its commands.
    files: Vec<(String, Place)>,
    searched: OnceCell<Vec<&'a str>>,
}

impl<'a> Computed<'a> {
    pub fn of(catalog: &'a Catalog<'a>, walk: &Walk<'_>) -> Self {
        let mut computed =
            Self { catalog, first: None, from_outside: None, files: Vec::new(), searched: OnceCell::new() };
        let mut known = HashSet::new();
        for runs in walk.surely_reached().map(|visit| &visit.runs) {
            let Some(first) = runs.computed.first() else { continue };
            computed.first.get_or_insert_with(|| first.clone());
            let own = runs.computed.iter().map(|place| (&*place.file, place));
            let imported = runs.calls.iter().filter(|call| matches!(call.hop.to, Unit::Library(_)));
            let files =
                own.chain(imported.map(|call| (call.hop.to.file(), first))).filter(|(file, _)| known.insert(*file));
            computed.files.extend(files.map(|(file, place)| (file.to_owned(), place.clone())));
            if computed.from_outside.is_none() {
                computed.from_outside = first_from_outside(catalog, &runs.computed);
            }
        }
        computed
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    /// Why one of them could be `guard`, and where that one is.
    pub fn could_run(&self, guard: &Unit) -> Option<(String, &Place)> {
        let first = self.first.as_ref()?;
        if let Some(place) = &self.from_outside {
            return Some(("the command comes from outside the repository".into(), place));
        }
        // What runs a task that leads to the guard runs the guard.
        let (mut pending, mut seen) = (vec![guard.clone()], BTreeSet::new());
        while let Some(unit) = pending.pop() {
            if self.searched().len() > SEARCHED_FILES || seen.len() > LEADING_TASKS {
                return Some(("the command is computed".into(), first));
            }
            if let Some(found) = self.chosen_nearby(&unit) {
                return Some(found);
            }
            if let Some(naming) = self.named(&unit) {
                return Some((format!("the command is computed, and {naming} names `{}`", unit.name()), first));
            }
            pending.extend(self.tasks_naming(&unit).into_iter().filter(|task| seen.insert(task.clone())));
        }
        None
    }

    /// A file with a computed command may pick the unit from a listing, or by a part of its name.
    fn chosen_nearby(&self, unit: &Unit) -> Option<(String, &Place)> {
        let could_choose = |text: &Text| match unit {
            Unit::Task { file, name, runner } => {
                // In its own file, one of them is its definition.
                let namings = code_lines(&text.content).filter(|(_, line)| words(line).any(|word| word == name));
                let lists_scripts = *runner == Runner::Package && text.content.contains(".scripts");
                lists_scripts || namings.count() > usize::from(**file == *text.path)
            }
            Unit::File(file) | Unit::Library(file) => {
                let mut spelt = code_lines(&text.content).flat_map(|(_, line)| words(line));
                lists(text, file) || (!is_task_file(&text.path) && spelt.any(|word| word == path::stem(file)))
            }
        };
        let (_, place) =
            self.files.iter().find(|(file, _)| self.catalog.text(file).is_some_and(|it| could_choose(&it)))?;
        Some((format!("the command is computed, and could be `{}`", unit.name()), place))
    }

    /// A line of tooling or settings that names the unit, outside the tasks that kg follows.
    fn named(&self, unit: &Unit) -> Option<Place> {
        let (catalog, names) = (self.catalog, spellings(unit));
        self.searched().par_iter().filter(|file| **file != unit.file()).find_map_first(|file| {
            let text = catalog.text(file)?;
            let place = names.iter().find_map(|name| program::line_naming(&text, name))?;
            let is_followed = |runner: Runner| {
                let tasks = runner.file_names().contains(&path::file_name(file)).then(|| catalog.tasks(runner, file));
                tasks.flatten().is_some_and(|tasks| {
                    tasks.tasks.iter().any(|(name, task)| {
                        matches!(unit, Unit::Task { name: own, .. } if own == name)
                            || names_any(&successor::words(task), &names)
                    })
                })
            };
            (!Runner::ALL.into_iter().any(is_followed)).then_some(place)
        })
    }

    fn tasks_naming(&self, unit: &Unit) -> Vec<Unit> {
        let names = match unit {
            Unit::Task { name, .. } => vec![name.clone()],
            Unit::File(_) | Unit::Library(_) => spellings(unit),
        };
        let mut found = Vec::new();
        for runner in Runner::ALL {
            for file in self.catalog.task_files(runner) {
                let Some(tasks) = self.catalog.tasks(runner, file) else { continue };
                let naming = tasks.tasks.iter().filter(|(_, task)| names_any(&successor::words(task), &names));
                found.extend(naming.map(|(name, _)| Unit::Task {
                    runner,
                    file: (*file).to_owned(),
                    name: name.clone(),
                }));
            }
        }
        found
    }

    fn searched(&self) -> &[&'a str] {
        self.searched.get_or_init(|| {
            let could_hold_a_command = |file: &&str| {
                let is_data = path::extension(file).is_none_or(|ending| DATA_ENDINGS.contains(&ending));
                let is_kgs_own = *file == config::FILE_NAME || file.starts_with(".kg/");
                let is_tooling = file_kind::is_tooling(file) || is_task_file(file);
                (is_data || file_kind::by_extension(file).is_some())
                    && is_tooling
                    && !is_kgs_own
                    && !is_instructions(file)
            };
            self.catalog.tree().paths().filter(could_hold_a_command).take(SEARCHED_FILES + 1).collect()
        })
    }
}

fn is_task_file(file: &str) -> bool {
    Runner::ALL.iter().any(|runner| runner.file_names().contains(&path::file_name(file)))
}

fn is_instructions(file: &str) -> bool {
    crate::agents::dialect::of(file).is_some()
}

/// How a list of commands would write the unit. A name of one plain word is too common to go by.
fn spellings(unit: &Unit) -> Vec<String> {
    let (whole, part) = match unit {
        Unit::Task { name, .. } => (vec![unit.name(), format!("run {name}")], name.as_str()),
        Unit::File(file) | Unit::Library(file) => (vec![path::file_name(file).to_owned()], path::stem(file)),
    };
    if part.contains(['-', '_', ':']) { vec![part.to_owned()] } else { whole }
}

fn names_any(words: &[&str], names: &[String]) -> bool {
    let line = words.join(" ");
    names.iter().any(|name| line.contains(name))
}

/// The first of these commands that takes its words from the environment, or from a setting of the CI system.
fn first_from_outside(catalog: &Catalog<'_>, commands: &[Place]) -> Option<Place> {
    commands.chunk_by(|a, b| a.file == b.file).find_map(|commands| {
        let text = catalog.text(&commands.first()?.file)?;
        let set: HashSet<&str> = names(&text.content).filter(|(_, is_read)| !is_read).map(|(name, _)| name).collect();
        let is_unset = |(name, is_read): (&str, bool)| {
            is_read && !set.contains(name) && !SET_BY_THE_SYSTEM.iter().any(|start| name.starts_with(start))
        };
        let is_from_outside = |place: &&Place| {
            let line = if place.bytes().is_empty() { text.line(place.line) } else { text.slice(&place.bytes()) };
            // A program's later arguments hold options, such as the environment that it passes on.
            let command = line.split(',').next().unwrap_or(line);
            FROM_OUTSIDE.iter().any(|sign| command.contains(sign)) || names(command).take(1).any(is_unset)
        };
        commands.iter().find(is_from_outside).cloned()
    })
}

/// The names in capitals, each with whether a `$` reads it there.
fn names(source: &str) -> impl Iterator<Item = (&str, bool)> {
    let pieces = source.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_${(".contains(letter));
    pieces.flat_map(|piece| (0..).zip(piece.split('$'))).filter_map(|(index, part)| {
        let name = part.trim_start_matches(['{', '(']);
        (name.starts_with(|letter: char| letter.is_ascii_uppercase()) && !name.contains(char::is_lowercase))
            .then_some((name, index > 0))
    })
}
