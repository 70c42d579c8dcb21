//! The notes that govern a change, and that it left as they were.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::analysis::Analysis;
use crate::loading::loads::Step;
use crate::model::agent::Agent;

pub struct Untouched<'a> {
    pub note: &'a str,
    /// It is loaded for every file, so it says little about these.
    pub is_always_on: bool,
    /// The changed files that it governs.
    pub governs: BTreeSet<&'a str>,
}

/// Those with a scope come first, and among them those that govern the most.
pub fn find<'a>(analysis: &'a Analysis, agents: &[Agent], changed: &[&'a str]) -> Vec<Untouched<'a>> {
    let mut governed: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (note, scope) in super::scopes(analysis) {
        governed.entry(note).or_default().extend(changed.iter().filter(|file| scope.governs(file)));
    }
    for file in changed {
        for load in agents.iter().flat_map(|agent| analysis.loading.loaded(*agent, file)) {
            governed.entry(&load.file).or_default().insert(file);
        }
    }
    let touched: HashSet<&str> = changed.iter().copied().collect();
    let at_launch = agents.iter().flat_map(|agent| analysis.loading.at_launch(*agent)).filter(Step::is_taken);
    let always_on: HashSet<&str> = at_launch.map(|step| &*step.load.file).collect();
    let mut notes: Vec<Untouched> = governed
        .into_iter()
        .filter(|(note, governs)| !governs.is_empty() && !touched.contains(note))
        .map(|(note, governs)| Untouched { note, is_always_on: always_on.contains(note), governs })
        .collect();
    notes.sort_by_key(|note| (note.is_always_on, Reverse(note.governs.len())));
    notes
}
