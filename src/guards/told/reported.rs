//! A missing task is one finding, though a claim, the snapshot and an earlier run may each tell of it.

use std::collections::HashMap;
use std::sync::Arc;

use super::Missing;
use crate::guards::rules::undefined_check::CODE;
use crate::model::finding::Finding;

/// Findings of `undefined_check`, by where the command starts.
pub struct Reported<'a> {
    findings: &'a mut [Finding],
    by_start: HashMap<(Arc<str>, usize), Vec<usize>>,
}

impl<'a> Reported<'a> {
    pub fn among(findings: &'a mut [Finding]) -> Self {
        let mut by_start: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, finding) in findings.iter().enumerate().filter(|(_, finding)| finding.code == CODE) {
            for place in finding.related.iter().map(|related| &related.place).chain([&finding.place]) {
                by_start.entry((place.file.clone(), place.bytes().start)).or_default().push(index);
            }
        }
        Self { findings, by_start }
    }

    /// Gives the finding that reports `missing` what is now known of it. False if there is none.
    pub fn amend(&mut self, missing: &Missing) -> bool {
        let (own, place) = (missing.finding(), &missing.order.place);
        // Only the finding of a guard has a cause, and a claim is about its command's first task.
        let is_same =
            |other: &Finding| other.id.starts_with(&own.id) || (other.cause.is_some() && !missing.order.is_further);
        let mut here = self.by_start.get(&(place.file.clone(), place.bytes().start)).into_iter().flatten();
        let Some(&index) = here.find(|index| is_same(&self.findings[**index])) else { return false };
        let finding = &mut self.findings[index];
        // History sees the very edit, so an earlier run has nothing to add to it.
        if finding.history.is_some() && own.history.is_none() {
            return true;
        }
        // A guard's finding stands for all its claims in one file, and so does its fix.
        let mut others = finding.fix.take().map(|fix| fix.edits).unwrap_or_default();
        others.retain(|edit| !place.stored_bytes().contains(&edit.start));
        finding.fix = own.fix.map(|mut fix| {
            fix.edits.append(&mut others);
            fix.edits.sort();
            fix
        });
        finding.help = own.help;
        finding.history = own.history.or(finding.history.take());
        true
    }
}
