//! Pairs the findings of two runs by id.

use std::collections::{BTreeMap, HashSet};

use crate::model::finding::{Finding, Level};

/// Errors and warnings only: an expected finding is never drift.
pub struct Matched {
    pub new: Vec<Finding>,
    pub gone: Vec<Finding>,
    pub unchanged: usize,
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
