//! A folder that has moved is one finding, with its places.

use std::collections::HashMap;

use crate::model::code::DANGLING;
use crate::model::finding::{Band, Finding, Related};

const LOST_FOLDER: &str = "/` does not exist";

pub(super) fn cause(folder: &str) -> String {
    format!("`{folder}{LOST_FOLDER}")
}

/// The first reference into each lost folder takes the others as its related places, and their edits into its fix.
pub fn fold(findings: Vec<Finding>) -> Vec<Finding> {
    let mut folded: Vec<Finding> = Vec::with_capacity(findings.len());
    let mut firsts = HashMap::new();
    for finding in findings {
        let is_foldable = finding.code == DANGLING
            && finding.band == Band::Defect
            && (finding.history.is_some() || finding.fix.is_some());
        let cause = finding.cause.clone().filter(|cause| is_foldable && cause.ends_with(LOST_FOLDER));
        // One fix must speak for all, so files that were deleted stay apart from those that moved.
        let key = cause.map(|cause| (cause, finding.level, finding.fix.as_ref().map(|fix| fix.applicability as u8)));
        match key.map(|key| *firsts.entry(key).or_insert(folded.len())).and_then(|first| folded.get_mut(first)) {
            Some(first) => absorb(first, finding),
            None => folded.push(finding),
        }
    }
    folded
}

fn absorb(first: &mut Finding, other: Finding) {
    let label = format!("`{}` is in the same lost folder", other.subject);
    first.related.push(Related { place: other.place, label, subject: Some(other.subject) });
    if let (Some(fix), Some(more)) = (&mut first.fix, other.fix) {
        fix.edits.extend(more.edits);
    }
}
