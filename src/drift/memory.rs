//! What a run saw that is not in its graph, and that a later run needs in order to tell that it has gone.

use std::collections::{BTreeMap, BTreeSet};

use super::unresolved;
use crate::analysis::Analysis;
use crate::assertions;
use crate::model::finding::Finding;
use crate::model::statements::Statements;

/// Names, by the document that wrote them.
pub type Names = BTreeMap<String, BTreeSet<String>>;

/// The references that resolved and gave no edge.
const REFERENCES: &str = "reference";
/// The members of the folders that a document listed whole.
const LISTED: &str = "listed";
/// The references that resolved from their own base.
const ROOTED: &str = "rooted";

/// By topic: those above, and each kind of assertion. A topic that a baseline lacks is empty, and one that this kg does not know is never asked for.
#[derive(Debug, Default, Clone)]
pub struct Memory(BTreeMap<String, Names>);

impl Memory {
    pub(super) fn new(analysis: &Analysis) -> Self {
        let topics = [
            (REFERENCES, unresolved::remember(&analysis.references.resolved)),
            (ROOTED, unresolved::remember(&analysis.references.rooted)),
            (LISTED, analysis.indexes.whole_lists()),
        ];
        let topics = topics.into_iter().chain(analysis.assertions.held.clone());
        Self(topics.map(|(topic, names)| (topic.to_owned(), names)).collect())
    }

    /// The findings that the snapshot alone does not give. `graph` is that of the same run, if it was recorded.
    pub(super) fn raise(&self, graph: Option<&Statements>, now: &Analysis) -> Vec<Finding> {
        let paths = graph.map(|graph| unresolved::raise(self.of(REFERENCES), self.of(ROOTED), graph, now));
        let assertions = now.assertions.lost_since(|kind| self.of(kind), now.context().timeline());
        [assertions, paths.unwrap_or_default(), now.indexes.added_since(self.of(LISTED))].concat()
    }

    /// Only a stored record has these, since telling them means reading all the code.
    pub(super) fn note_code(&mut self, analysis: &Analysis) {
        let topics = assertions::held_in_code(&analysis.context());
        self.0.extend(topics.into_iter().map(|(topic, names)| (topic.to_owned(), names)));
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
