//! The documents that one agent gets and another does not.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::analysis::Analysis;
use crate::model::agent::Agent;
use crate::syntax::front_matter;

pub struct Uneven<'a> {
    pub note: &'a str,
    pub loaded_by: Vec<Agent>,
    /// Those that load neither it nor a copy of it, for any path.
    pub missed_by: Vec<Agent>,
}

/// In path order.
pub fn find<'a>(analysis: &'a Analysis, agents: &[Agent]) -> Vec<Uneven<'a>> {
    let mut readers: BTreeMap<&str, BTreeSet<Agent>> = BTreeMap::new();
    for load in agents.iter().flat_map(|agent| analysis.loading.loads_of(*agent)) {
        readers.entry(&load.file).or_default().insert(load.agent);
    }
    let notes: Vec<_> = readers.iter().filter_map(|(note, by)| Some((*note, by, gist(analysis, note)?))).collect();
    let mut informed: HashMap<&str, BTreeSet<Agent>> = HashMap::new();
    for (_, readers, gist) in &notes {
        informed.entry(gist).or_default().extend(*readers);
    }
    let uneven = notes.iter().map(|(note, readers, gist)| Uneven {
        note,
        loaded_by: readers.iter().copied().collect(),
        missed_by: agents.iter().copied().filter(|agent| !informed[gist.as_str()].contains(agent)).collect(),
    });
    uneven.filter(|note| !note.missed_by.is_empty()).collect()
}

/// What a document says, apart from its front matter, title and imports. `None` where that is nothing.
fn gist(analysis: &Analysis, note: &str) -> Option<String> {
    let text = analysis.text_of(note)?;
    let body = &text.content[front_matter::locate(&text.content).map_or(0, |(_, body)| body)..];
    let is_import = |line: &str| line.starts_with('@') && !line.contains(' ');
    let mut lines = body.lines().map(str::trim).filter(|line| !line.is_empty() && !is_import(line)).peekable();
    lines.next_if(|line| line.starts_with("# "));
    lines.peek()?;
    Some(lines.collect::<Vec<_>>().join("\n"))
}
