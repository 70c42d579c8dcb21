//! The repository as it was when a record was made, where git still knows.

use std::path::Path;
use std::sync::Arc;

use super::Evidence;
use crate::analysis::{Analysis, Options};
use crate::drift::baseline::Baseline;
use crate::drift::reference::CommitAnalysis;
use crate::git::Repository;
use crate::sources::SourceError;

/// Something about each of two commits. A shallow clone lacks the second, and a repository with no commit has neither.
pub struct Past<T> {
    /// The commit that brought the record; or `HEAD`, if the record is not committed.
    at_record: Option<T>,
    /// The parent of the commit that brought it.
    before_record: Option<T>,
}

impl<T> Default for Past<T> {
    fn default() -> Self {
        Self { at_record: None, before_record: None }
    }
}

impl Past<Analysis> {
    /// Judges, with this kg, the commits around the record in `file`, which is given from the root or in full.
    pub fn of(repository: &Arc<Repository>, file: &Path, options: &Options, record: &Baseline) -> Self {
        let options = Options { cache: Some(Arc::default()), ..options.clone() };
        let judge = |commit: &str| match CommitAnalysis::on(repository, commit, &options) {
            Ok(CommitAnalysis::Judged(then)) if !then.sources.unread().values().any(SourceError::is_local) => {
                Some(*then)
            }
            _ => None,
        };
        match repository.commit_that_brought(file) {
            Some((commit, parent)) => {
                Self { at_record: judge(&commit), before_record: parent.and_then(|it| judge(&it)) }
            }
            // It may have been made from what was staged, or on another branch.
            None => {
                let head = judge("HEAD").filter(|head| !Evidence::new(record, head).of_any_loss());
                Self { at_record: head, before_record: None }
            }
        }
    }
}

impl<T> Past<T> {
    pub fn at_record(&self) -> Option<&T> {
        self.at_record.as_ref()
    }

    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Past<U> {
        Past { at_record: self.at_record.map(&convert), before_record: self.before_record.map(&convert) }
    }

    pub fn each<'a, U>(&'a self, view: impl Fn(&'a T) -> U) -> Past<U> {
        Past { at_record: self.at_record.as_ref().map(&view), before_record: self.before_record.as_ref().map(&view) }
    }

    /// Whether a difference from the record is the repository's doing. `shows` says whether a commit has it too.
    pub fn has_changed(&self, shows: impl Fn(&T) -> bool, is_proved: impl FnOnce() -> bool) -> bool {
        verdict(self.at_record.as_ref().map(&shows), self.before_record.as_ref().map(&shows), is_proved)
    }

    /// As [`Self::has_changed`], for differences that are counted: `take` uses one up.
    pub fn take_or_changed(&mut self, take: impl Fn(&mut T) -> bool, is_proved: impl FnOnce() -> bool) -> bool {
        verdict(self.at_record.as_mut().map(&take), self.before_record.as_mut().map(&take), is_proved)
    }
}

fn verdict(at_record: Option<bool>, before_record: Option<bool>, is_proved: impl FnOnce() -> bool) -> bool {
    match (at_record, before_record) {
        (Some(false), _) => true,
        // The older kg had it before its eyes.
        (Some(true), Some(true)) => false,
        // It may have come after the record was made, and before this commit.
        _ => is_proved(),
    }
}
