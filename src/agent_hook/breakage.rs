//! What the uncommitted work has broken.

use std::sync::Arc;

use anyhow::Result;

use crate::analysis::{Analysis, Options};
use crate::drift::Drift;
use crate::drift::baseline::Baseline;
use crate::drift::reference::{CommitAnalysis, Reference};
use crate::git::Repository;
use crate::model::finding::Finding;

/// The findings of `now` that the last commit lacks. Before the first commit, all work is uncommitted.
pub fn since_head(repository: &Arc<Repository>, now: &Analysis, options: &Options) -> Result<Vec<Finding>> {
    let before = match repository.commit_id("HEAD") {
        Ok(head) => Reference::commit(repository, &head, &of_commit(options), Some(now))?.baseline,
        Err(_) => Baseline::of_nothing(),
    };
    Ok(Drift::between(&before, now, false).new)
}

/// Whether kg could run on the last commit. If so, a failure now is the uncommitted work's doing.
pub fn could_be_judged(repository: &Arc<Repository>, options: &Options) -> bool {
    !matches!(CommitAnalysis::on(repository, "HEAD", &of_commit(options)), Ok(CommitAnalysis::Unjudged(_)))
}

fn of_commit(options: &Options) -> Options {
    let Options { config, all_docs, cache, .. } = options.clone();
    Options { config, all_docs, cache, ..Options::default() }
}
