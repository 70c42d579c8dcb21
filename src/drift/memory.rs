//! What a run saw that is not in its graph, and that a later run needs in order to tell that it has gone.

use std::collections::{BTreeMap, BTreeSet};

use super::unresolved;
use crate::analysis::Analysis;
use crate::model::finding::{Band, Finding};
use crate::references::rules::stale_symbol;
use crate::references::symbols;

/// Names, by the document that wrote them.
pub type Names = BTreeMap<String, BTreeSet<String>>;

/// The tasks that a reader was told to run, and that were defined.
const TASKS: &str = "task";
/// The references that resolved and gave no edge.
const REFERENCES: &str = "reference";
/// The members of the folders that a document listed whole.
const LISTED: &str = "listed";
/// The symbols that the code lacked. Only a stored record has them, since telling them means reading all the code.
const ABSENT: &str = "absent";

/// By topic. A topic that a baseline lacks is empty, and one that this kg does not know is never asked for.
#[derive(Debug, Default, Clone)]
pub struct Memory(BTreeMap<String, Names>);

impl Memory {
    pub(super) fn new(analysis: &Analysis) -> Self {
        let topics = [
            (TASKS, analysis.guards.told.remember()),
            (REFERENCES, unresolved::remember(analysis)),
            (LISTED, analysis.indexes.whole_lists()),
        ];
        Self(topics.into_iter().map(|(topic, names)| (topic.to_owned(), names)).collect())
    }

    /// The findings that only this memory gives. Those of `new` may gain a fix.
    pub(super) fn raise(&self, now: &Analysis, new: &mut [Finding]) -> Vec<Finding> {
        let lost_tasks = now.guards.told.lost_since(self.of(TASKS), &now.context(), new);
        [lost_tasks, now.indexes.added_since(self.of(LISTED))].concat()
    }

    pub(super) fn note_absent_symbols(&mut self, analysis: &Analysis) {
        self.0.insert(ABSENT.to_owned(), symbols::absent(&analysis.context()));
    }

    /// The stale symbols of `now`, each with whether the code lacked it already.
    pub(super) fn stale_symbols<'a>(&self, now: &'a Analysis) -> impl Iterator<Item = (&'a Finding, bool)> {
        let lacked =
            |it: &Finding| self.of(ABSENT).get(&*it.place.file).is_some_and(|names| names.contains(&it.subject));
        let stale = now.findings.iter().filter(|it| it.code == stale_symbol::CODE && it.band == Band::Defect);
        stale.map(move |finding| (finding, lacked(finding)))
    }

    pub(super) fn references(&self) -> &Names {
        self.of(REFERENCES)
    }

    fn of(&self, topic: &str) -> &Names {
        static NONE: Names = Names::new();
        self.0.get(topic).unwrap_or(&NONE)
    }

    /// Takes the topics of which an older kg kept nothing.
    pub(super) fn complete_from(&mut self, other: &Self) {
        for (topic, names) in &other.0 {
            self.0.entry(topic.clone()).or_insert_with(|| names.clone());
        }
    }

    pub(super) fn insert(&mut self, topic: String, file: String, name: String) {
        self.0.entry(topic).or_default().entry(file).or_default().insert(name);
    }

    /// Each topic, file and name.
    pub(super) fn entries(&self) -> impl Iterator<Item = [&String; 3]> {
        let files = self.0.iter().flat_map(|(topic, files)| files.iter().map(move |file| (topic, file)));
        files.flat_map(|(topic, (file, names))| names.iter().map(move |name| [topic, file, name]))
    }
}
