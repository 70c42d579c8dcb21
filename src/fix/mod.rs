//! Applies the fixes that findings carry. All of it is worked out in memory, so the diff is what a write does.

mod disk;
mod edits;
mod round;

use std::collections::{BTreeMap, HashSet};

pub use disk::Disk;
use round::{Attempt, Round};

use crate::analysis::{Analysis, Options};
use crate::model::extractor::GraphStatus;
use crate::model::finding::{Band, Finding};
use crate::model::fix::{Applicability, Fix};
use crate::model::path;

/// One fix can uncover another, as a mended link does a dead anchor. Few chains are longer than three.
const MOST_ROUNDS: usize = 24;

/// Which fixes are wanted.
pub struct Choice<'a> {
    pub least_sure: Applicability,
    /// The files and folders that may change. None means all.
    pub paths: &'a [String],
    /// Where the changes are to be written, if anywhere.
    pub disk: Option<&'a Disk>,
}

/// What happens to one file.
#[derive(Debug)]
pub struct Change {
    /// Its path and bytes until now. `None` for a new file.
    pub before: Option<(String, Vec<u8>)>,
    pub after: Vec<u8>,
}

pub struct Refusal {
    pub finding: Finding,
    pub reason: String,
}

pub struct Plan {
    /// By the path that each file has afterwards.
    pub changes: BTreeMap<String, Change>,
    pub mended: Vec<Finding>,
    pub refused: Vec<Refusal>,
    /// The findings whose fixes are less sure than was asked for.
    pub withheld: Vec<Finding>,
    /// Of the files with the changes made.
    pub analysis: Analysis,
}

impl Plan {
    /// Mends and judges again, until nothing is left that `choice` allows. So a second run changes nothing.
    pub fn settle(analysis: Analysis, options: &Options, choice: &Choice<'_>) -> Self {
        let start = analysis.sources.snapshot.edited(BTreeMap::new());
        let mut failed = HashSet::new();
        let mut plan = Self::of(analysis);
        loop {
            let endless = plan.run_rounds(options, choice, &mut failed);
            let count = failed.len();
            failed.extend(endless);
            // What such fixes have done so far is undone by starting over without them.
            let restart = (failed.len() > count).then(|| Analysis::run(start.edited(BTreeMap::new()), options).ok());
            let Some(analysis) = restart.flatten() else { break };
            plan = Self::of(analysis);
        }
        plan.refused = Round::choose(&plan.analysis, choice, &failed).refused;
        let withheld = choice.wanted(&plan.analysis).filter(|(_, fix)| fix.applicability > choice.least_sure);
        plan.withheld = withheld.map(|(finding, _)| finding.clone()).collect();
        plan.changes.retain(|file, it| it.before.as_ref().is_none_or(|(was, old)| was != file || *old != it.after));
        plan
    }

    fn of(analysis: Analysis) -> Self {
        let (changes, mended, refused, withheld) = Default::default();
        Self { changes, mended, refused, withheld, analysis }
    }

    /// Returns the fixes that went on to the last round and left no fewer findings: each only calls for another.
    fn run_rounds(&mut self, options: &Options, choice: &Choice<'_>, failed: &mut HashSet<Attempt>) -> Vec<Attempt> {
        let sort_of = |finding: &Finding| (finding.code.name(), finding.place.file.clone());
        let (mut unsettled, banned, mut has_changed) = (HashSet::new(), failed.clone(), false);
        for _ in 0..MOST_ROUNDS {
            let round = Round::choose(&self.analysis, choice, failed);
            if round.mended.is_empty() {
                if !std::mem::take(&mut has_changed) || failed.len() == banned.len() {
                    return Vec::new();
                }
                // A fix that failed may work now that others have changed its file.
                failed.clone_from(&banned);
                continue;
            }
            let judged = Analysis::run(self.analysis.sources.snapshot.edited(round.files()), options).ok();
            let failures = round.failures(&self.analysis, judged.as_ref());
            let Some(judged) = judged.filter(|_| failures.is_empty()) else {
                failed.extend(failures);
                continue;
            };
            if judged.findings.len() >= self.analysis.findings.len() {
                unsettled.extend(round.mended.iter().map(sort_of));
            }
            self.adopt(round, judged);
            has_changed = true;
        }
        let next = Round::choose(&self.analysis, choice, failed).mended;
        unsettled.retain(|sort| next.iter().any(|finding| sort_of(finding) == *sort));
        self.mended.iter().filter(|finding| unsettled.contains(&sort_of(finding))).map(Attempt::of).collect()
    }

    fn adopt(&mut self, round: Round, judged: Analysis) {
        for (file, change) in round.changes {
            let earlier = change.before.as_ref().and_then(|(was, _)| self.changes.remove(was));
            self.changes.insert(file, Change { before: earlier.map_or(change.before, |it| it.before), ..change });
        }
        self.mended.extend(round.mended);
        self.analysis = judged;
    }
}

impl Choice<'_> {
    fn covers(&self, file: &str) -> bool {
        self.paths.is_empty() || self.paths.iter().any(|given| given == file || path::is_under(file, given))
    }

    /// The defects that have a fix within the chosen paths, each with that part of its fix.
    fn wanted<'a>(&'a self, analysis: &'a Analysis) -> impl Iterator<Item = (&'a Finding, Fix)> {
        analysis.findings.iter().filter(|finding| finding.band == Band::Defect).filter_map(|finding| {
            let mut fix = finding.fix.clone()?;
            fix.edits.retain(|edit| self.covers(&edit.file));
            fix.creates.retain(|new| self.covers(&new.file) || self.covers(&finding.place.file));
            fix.moves.retain(|moved| self.covers(&moved.from));
            (fix.edits.len() + fix.creates.len() + fix.moves.len() > 0).then_some((finding, fix))
        })
    }
}

fn is_broken(analysis: &Analysis) -> bool {
    analysis.status() == GraphStatus::Broken
}
