//! Pairs the findings of two runs by id.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use crate::analysis::Analysis;
use crate::model::finding::{Finding, Level};
use crate::model::path;
use crate::syntax::text::Text;

/// Errors and warnings only: an expected finding is never drift.
pub struct Matched {
    pub new: Vec<Finding>,
    pub gone: Vec<Finding>,
    pub unchanged: usize,
}

impl Matched {
    /// A fault whose text has moved to another file, as when a hub is renamed, is the same fault.
    pub fn follow_moved_text(&mut self, now: &Analysis) {
        let has_left = |old: &Finding| {
            let file = &*old.place.file;
            let lacks_it = |text: Arc<Text>| !text.content.contains(&old.subject);
            let snapshot = &now.sources.snapshot;
            !snapshot.content(file).is_file() || (old.subject != file && now.sources.peek(file).is_ok_and(lacks_it))
        };
        let sort = |it: &Finding| {
            // A file that is at fault as a whole is known by its name and its folder's.
            let file = &*it.place.file;
            let name = path::below(file, path::parent(path::parent(file))).filter(|_| it.subject == file);
            (
                it.code,
                it.level,
                name.unwrap_or(&it.subject).to_owned(),
                it.note.clone().filter(|note| **note != *it.place.file),
            )
        };
        let mut left: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, old) in self.gone.iter().enumerate().filter(|(_, old)| !self.new.is_empty() && has_left(old)) {
            left.entry(sort(old)).or_default().push(index);
        }
        let mut moved = HashSet::new();
        self.set_aside(|new| left.get_mut(&sort(new)).and_then(Vec::pop).is_some_and(|old| moved.insert(old)));
        let mut indexes = 0..;
        self.gone.retain(|_| indexes.next().is_some_and(|index| !moved.contains(&index)));
    }

    /// Counts these new findings as unchanged.
    pub fn set_aside(&mut self, mut is_old: impl FnMut(&Finding) -> bool) {
        self.unchanged += self.new.extract_if(.., |finding| is_old(finding)).count();
    }
}

/// An id without the number that the judge gives to a repeat.
pub fn identity(finding: &Finding) -> &str {
    finding.id.split_once('-').map_or(&finding.id, |(id, _)| id)
}

/// Repeats are counted, not compared by number, so removing the first of two renumbers nothing.
/// A finding that is now excused, or one of the `uncertain`, has not gone.
pub fn compare(before: &[Finding], after: &[Finding], uncertain: &[Finding]) -> Matched {
    let mut unpaired: BTreeMap<(&str, Level), usize> = BTreeMap::new();
    for finding in defects(before) {
        *unpaired.entry((identity(finding), finding.level)).or_default() += 1;
    }
    let mut pair = |finding, level| take(&mut unpaired, (identity(finding), level));

    let mut new: Vec<&Finding> = defects(after).filter(|finding| !pair(finding, finding.level)).collect();
    // An error that eased to a warning is the same finding. A warning that rose is new, and was not fixed.
    new.retain(|finding| !pair(finding, other(finding.level)) || finding.level == Level::Error);
    for excused in after.iter().filter(|finding| finding.allowed.is_some()) {
        let _ = pair(excused, Level::Error) || pair(excused, Level::Warning);
    }
    let doubtful: HashSet<&str> = uncertain.iter().map(identity).collect();
    let gone = defects(before).filter(|finding| pair(finding, finding.level) && !doubtful.contains(identity(finding)));
    Matched {
        gone: gone.cloned().collect(),
        unchanged: defects(after).count() - new.len(),
        new: new.into_iter().cloned().collect(),
    }
}

pub fn defects(findings: &[Finding]) -> impl Iterator<Item = &Finding> {
    findings.iter().filter(|finding| finding.level != Level::Info)
}

fn other(level: Level) -> Level {
    if level == Level::Error { Level::Warning } else { Level::Error }
}

fn take<'a>(counts: &mut BTreeMap<(&'a str, Level), usize>, key: (&'a str, Level)) -> bool {
    counts.get_mut(&key).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
}
