//! Applies the fixes that findings carry. All of it is worked out in memory, so the diff is what a write does.

mod disk;
mod edits;
mod pass;
mod round;
mod work;

use std::collections::BTreeMap;

pub use disk::Disk;
use pass::Pass;
pub use work::Change;
use work::Work;

use crate::analysis::{Analysis, Options};
use crate::model::finding::{Band, Finding};
use crate::model::fix::{Applicability, Fix};
use crate::model::path;

/// Which fixes are wanted.
pub struct Choice<'a> {
    pub least_sure: Applicability,
    /// The files and folders that may change. None means all.
    pub paths: &'a [String],
    /// Where the changes are to be written, if anywhere.
    pub disk: Option<&'a Disk>,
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
    /// Goes on while a pass leaves fewer fixes to make. That must end, and since a pass depends on the files alone,
    /// a second run stops where this one did.
    pub fn settle(mut analysis: Analysis, options: &Options, choice: &Choice<'_>) -> Self {
        let open = |analysis: &Analysis| round::obstacles(analysis, choice).filter(|(_, it)| it.is_none()).count();
        let mut work = Work::default();
        while let Some(pass) = Pass::find(&analysis, options, choice).filter(|it| open(&it.analysis) < open(&analysis))
        {
            work.go_on(pass.work);
            analysis = pass.analysis;
        }
        let Work { mut changes, mended } = work;
        changes.retain(|file, it| it.before.as_ref().is_none_or(|(was, old)| was != file || *old != it.after));
        let refused = round::obstacles(&analysis, choice).map(|(finding, obstacle)| Refusal {
            finding: finding.clone(),
            reason: obstacle.unwrap_or_else(|| "it or a like fix in this file was tried, and did not work".to_owned()),
        });
        let withheld = choice.wanted(&analysis).filter(|(_, fix)| fix.applicability > choice.least_sure);
        let (refused, withheld) = (refused.collect(), withheld.map(|(finding, _)| finding.clone()).collect());
        Self { changes, mended, refused, withheld, analysis }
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
