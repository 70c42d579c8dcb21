//! When each finding came and went, along a line of commits.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::matching::{self, Matched, defects, identity};
use super::reference::CommitAnalysis;
use crate::analysis::{Analysis, Options};
use crate::git::revisions::Commit;
use crate::git::{Footprint, GitError, Repository, Snapshot};
use crate::model::extractor::GraphStatus;
use crate::model::finding::{Band, Finding};

#[derive(Debug, Default)]
pub struct History {
    pub commits: Vec<Commit>,
    /// How many of them had something to check.
    pub judged: usize,
    /// In the order in which they came.
    pub spans: Vec<Span>,
    /// Commits that could not be judged, by index, each with the reason.
    pub skipped: Vec<(usize, String)>,
    /// The indexes of the spans that have not ended, by identity.
    open: HashMap<String, Vec<usize>>,
}

/// One stay of one finding. The numbers index [`History::commits`].
#[derive(Debug)]
pub struct Span {
    /// As it was when it came, or when it last grew more severe.
    pub finding: Finding,
    /// `None` if it was there before the first commit.
    pub came: Option<usize>,
    pub went: Option<usize>,
}

impl History {
    /// Judges `commits`, which are oldest first, and calls `step` after each.
    pub fn trace(
        repository: &Arc<Repository>,
        commits: Vec<Commit>,
        options: &Options,
        step: impl Fn(),
    ) -> Result<Self, GitError> {
        let options = Options { cache: Some(Arc::default()), ..options.clone() };
        let mut history = Self::default();
        let mut present = Vec::new();
        if let Some(parent) = commits.first().and_then(|first| first.first_parent.as_deref())
            && let CommitAnalysis::Judged(analysis) = CommitAnalysis::on(repository, parent, &options)?
        {
            present = history.advance(None, &present, Some(&analysis));
        }
        // That of the last commit which was judged, while `present` is still what it gave.
        let mut footprint: Option<Footprint> = None;
        for (index, commit) in commits.iter().enumerate() {
            let changes_nothing = |snapshot: &Snapshot| footprint.as_ref().is_some_and(|last| last.fits(snapshot));
            match CommitAnalysis::unless_known(repository, &commit.id, &options, changes_nothing)? {
                None => history.judged += 1,
                Some(CommitAnalysis::Judged(analysis)) => {
                    history.judged += 1;
                    footprint = Some(analysis.sources.snapshot.footprint());
                    present = history.advance(Some(index), &present, Some(&analysis));
                }
                Some(CommitAnalysis::NothingToCheck) => {
                    footprint = None;
                    present = history.advance(Some(index), &present, None);
                }
                Some(CommitAnalysis::Unjudged(error)) => {
                    history.skipped.push((index, error.to_string().lines().next().unwrap_or_default().to_owned()));
                }
            }
            step();
        }
        Ok(Self { commits, ..history })
    }

    /// Opens and closes spans at one commit, and returns the findings that are present after it.
    fn advance(&mut self, commit: Option<usize>, before: &[Finding], now: Option<&Analysis>) -> Vec<Finding> {
        let mut after: Vec<Finding> = now.iter().flat_map(|now| defects(&now.findings)).cloned().collect();
        let Matched { new, gone, .. } = matching::compare(before, &after, &[]);
        let is_broken = now.is_some_and(|now| now.status() == GraphStatus::Broken);
        let undecided = now.filter(|_| !gone.is_empty()).map(Analysis::undecided).unwrap_or_default();
        let uncertain: HashSet<&str> = undecided.iter().map(identity).collect();
        let unread = now.map(|now| now.sources.unread());
        let is_unread = |file: &str| unread.is_some_and(|unread| unread.contains_key(file));
        for finding in gone {
            // Out of sight is not mended.
            let is_hidden =
                is_broken || is_unread(&finding.place.file) || finding.note.as_deref().is_some_and(is_unread);
            if (is_hidden && finding.band != Band::Parser) || uncertain.contains(identity(&finding)) {
                after.push(finding);
            } else if let Some(span) = self.open.get_mut(identity(&finding)).and_then(Vec::pop) {
                self.spans[span].went = commit;
            }
        }
        let mut counts: HashMap<&str, usize> = HashMap::new();
        after.iter().for_each(|finding| *counts.entry(identity(finding)).or_default() += 1);
        for finding in new {
            let open = self.open.entry(identity(&finding).to_owned()).or_default();
            match open.last().filter(|_| counts.get(identity(&finding)).is_some_and(|count| open.len() >= *count)) {
                Some(risen) => self.spans[*risen].finding = finding,
                None => {
                    open.push(self.spans.len());
                    self.spans.push(Span { finding, came: commit, went: None });
                }
            }
        }
        after
    }
}
