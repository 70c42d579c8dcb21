//! The notes that govern a path, and whether the map and each note agree about it.
//!
//! The page answers the same question in report/picture/assets/govern.js, and tests/clients compares the two.

use std::collections::{BTreeMap, HashSet};

use super::statement::{Side, Statement};
use super::subject::Subject;
use crate::analysis::Analysis;
use crate::instructions::member::Role;
use crate::loading::loads::Load;
use crate::model::agent::Agent;
use crate::model::path;

/// Stands for a file that is yet to be made in a folder. No scope is likely to name it.
const ANY_FILE: &str = "\u{1}";

pub struct Governing<'a> {
    pub note: &'a str,
    /// The routes and claims that cover the subject.
    pub statements: Vec<Statement<'a>>,
    /// The side that covers the subject, or some file in it, while the other does not.
    pub one_sided: Option<Side>,
    pub loaded_by: Vec<Agent>,
}

impl Governing<'_> {
    /// Forgets the other agents. False if the note is theirs alone: they load it, and no map leads to it.
    pub fn narrow_to(&mut self, agent: Agent) -> bool {
        let is_for_others = !self.loaded_by.is_empty() && !self.loaded_by.contains(&agent);
        self.loaded_by.retain(|loader| *loader == agent);
        !is_for_others || self.statements.iter().any(|statement| statement.side == Side::Route)
    }
}

/// Those with a scope come first, each group in path order.
pub fn notes<'a>(
    analysis: &Analysis,
    all: &[Statement<'a>],
    subject: &Subject,
    loads: &[&'a Load],
) -> Vec<Governing<'a>> {
    let any_file = any_file_in(subject.name());
    let files: Vec<&str> = match subject {
        Subject::File(file) => vec![file],
        Subject::Folder(folder) => {
            let tree = analysis.sources.tree();
            tree.under(folder).map(|id| tree.path(id)).chain([any_file.as_str()]).collect()
        }
        Subject::Symbol(_) => Vec::new(),
    };
    let covers = |statement: &&Statement| match subject {
        Subject::Symbol(symbol) => statement.names_symbol(symbol),
        _ => files.iter().any(|file| statement.scope.governs(file)),
    };
    let mut notes = BTreeMap::new();
    for own in all.chunk_by(|a, b| a.note == b.note) {
        let statements: Vec<Statement> = own.iter().filter(covers).copied().collect();
        let Some(note) = statements.first().map(|first| first.note) else { continue };
        // In a folder that has files, one that nobody has named yet is no ground for a disagreement.
        let mut named = files.iter().filter(|file| files.len() == 1 || **file != any_file);
        let one_sided = named.find_map(|file| one_sided(own, &statements, file));
        notes.insert(note, Governing { note, statements, one_sided, loaded_by: Vec::new() });
    }
    for load in loads.iter().filter(|load| is_note(analysis, load)) {
        let unscoped =
            || Governing { note: &load.file, statements: Vec::new(), one_sided: None, loaded_by: Vec::new() };
        notes.entry(&load.file).or_insert_with(unscoped);
    }
    for load in &analysis.loading.loads {
        if let Some(note) = notes.get_mut(load.file.as_str())
            && !note.loaded_by.contains(&load.agent)
            && files.iter().any(|file| load.applies_to(file))
        {
            note.loaded_by.push(load.agent);
        }
    }
    notes.values_mut().for_each(|note| note.loaded_by.sort());
    let mut notes: Vec<Governing> = notes.into_values().collect();
    notes.sort_by_key(|note| note.statements.is_empty());
    notes
}

/// A rule that is always on governs a path without any scope. A hub does too, but that is no news.
pub fn is_note(analysis: &Analysis, load: &Load) -> bool {
    analysis.inventory.role(&load.file) == Some(Role::Note)
}

/// What agents load by themselves for the subject; for a folder, for any file in it. Each file counts once for an agent.
pub fn loads<'a>(analysis: &'a Analysis, subject: &Subject) -> Vec<&'a Load> {
    let file = match subject {
        Subject::File(file) => file.clone(),
        Subject::Folder(folder) => any_file_in(folder),
        Subject::Symbol(_) => return Vec::new(),
    };
    let mut seen = HashSet::new();
    analysis
        .loading
        .loads
        .iter()
        .filter(|load| load.applies_to(&file) && seen.insert((load.agent, &load.file)))
        .collect()
}

fn any_file_in(folder: &str) -> String {
    path::child(folder, ANY_FILE)
}

/// `own` is all that is said of one note, and `near` the part of it that may cover `file`.
fn one_sided(own: &[Statement], near: &[Statement], file: &str) -> Option<Side> {
    let stated = near.iter().find(|statement| statement.insists_on(file))?;
    let answered = own.iter().any(|other| other.side != stated.side && other.speaks_of(file));
    (!answered).then_some(stated.side)
}
