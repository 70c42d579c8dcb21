//! What is new since an earlier run. Both runs come from the one judge; this only compares them.

pub mod baseline;
pub mod changes;
pub mod history;
mod matching;
mod promises;
pub mod reference;
pub mod statements;
pub mod stored;

use std::collections::HashSet;

use baseline::{Allowance, Baseline, LevelSetting, Source};
use changes::Changes;
use matching::Matched;
use statements::Statements;

use crate::analysis::Analysis;
use crate::analysis::judge::{self, DRIFT_ONLY, Ledger};
use crate::model::extractor::GraphStatus;
use crate::model::finding::{Band, Finding, Level};
use crate::model::graph::Observation;
use crate::model::place::Place;

#[derive(Debug)]
pub struct Drift {
    /// The state of the graph now.
    pub status: GraphStatus,
    pub new: Vec<Finding>,
    pub fixed: Vec<Finding>,
    /// Errors and warnings that both runs have.
    pub unchanged: usize,
    /// Allowances that the earlier run lacked.
    pub allowed: Vec<Allowance>,
    /// Codes that `[levels]` has made less severe.
    pub lowered: Vec<LevelSetting>,
    /// The structured diff, where it was asked for. It includes what the ledger excuses.
    pub changes: Option<Changes>,
}

impl Drift {
    /// With `whole_graph`, every difference between the two graphs is a finding too.
    pub fn between(before: &Baseline, now: &Analysis, whole_graph: bool) -> Self {
        let findings = baseline::findings_of(now);
        let Matched { new, gone, unchanged } = matching::compare(&before.findings, &findings, &now.uncertain);
        let allowed = baseline::allowances(now).into_iter().filter(before.lacks_allowance()).collect();
        let lowered = before.lowered_in(&now.config);
        let mut drift = Self { new, unchanged, allowed, lowered, ..Self::none(now.status()) };
        drift.changes = whole_graph.then(Changes::default);
        // A broken extractor hides findings and statements. That is neither a repair nor a change.
        if drift.status != GraphStatus::Broken {
            drift.fixed = gone;
            drift.fixed.retain(|finding| !drift.lowered.iter().any(|setting| setting.silences(finding.code)));
            drift.judge_graph(before, now);
        }
        judge::order(&mut drift.new);
        drift
    }

    /// The drift of a snapshot in which nothing is left to check.
    pub fn to_nothing(before: &Baseline) -> Self {
        Self { new: before.sources.iter().map(source_gone).collect(), ..Self::none(GraphStatus::of(&[])) }
    }

    fn none(status: GraphStatus) -> Self {
        let (allowed, lowered) = Default::default();
        Self { status, new: Vec::new(), fixed: Vec::new(), unchanged: 0, allowed, lowered, changes: None }
    }

    /// Whether the graph is broken, or a new finding is at least as severe as `fail_on`.
    pub fn fails(&self, fail_on: Level) -> bool {
        self.status == GraphStatus::Broken || self.new.iter().any(|finding| finding.level <= fail_on)
    }

    /// Raises what only the two runs together show, and puts it through the ledger.
    fn judge_graph(&mut self, before: &Baseline, now: &Analysis) {
        let sources: HashSet<&str> = now.extractors.iter().map(|extractor| extractor.source.as_str()).collect();
        let gone = before.working_sources().filter(|old| !sources.contains(old.source.as_str()));
        let mut raised: Vec<Finding> = gone.map(source_gone).collect();
        if let Some(before) = &before.graph {
            self.new.extend(no_longer_resolving(before, now));
            raised.extend(promises::broken(before, now));
            if let Some(changes) = &mut self.changes {
                *changes = Changes::between(before, &Statements::of(&now.graph));
                raised.extend(changes.findings(&now.graph));
            } else {
                raised.extend(promises::vanished(before, &now.graph));
            }
        }
        let mut ledger = Ledger::new(&now.config);
        let judged = raised.into_iter().filter_map(|finding| ledger.classify(finding));
        self.new.extend(judged.filter(|finding| finding.band != Band::Expected));
        // Only the whole diff can tell that an entry is unused.
        if self.changes.is_some() {
            let stale = ledger.stale(|allow| DRIFT_ONLY.contains(&allow.code));
            self.new.extend(stale.into_iter().filter(|finding| finding.band != Band::Expected));
        }
    }
}

fn source_gone(old: &Source) -> Finding {
    let file = old.source.split_once('#').map_or(old.source.as_str(), |(file, _)| file);
    let message = format!("`{}` was read before and is gone, so what it stated is no longer checked", old.source);
    changes::deviation(&old.source, Place::file(file), message)
}

/// A path in prose that is too doubtful to report becomes certain if it used to resolve.
fn no_longer_resolving(before: &Statements, now: &Analysis) -> Vec<Finding> {
    if now.uncertain.is_empty() {
        return Vec::new();
    }
    let missing = before.nodes.iter().filter(|node| node.observation == Observation::Unavailable);
    let missing: HashSet<&str> = missing.map(|node| node.key.as_str()).collect();
    let resolved = before.edges.iter().filter(|edge| !missing.contains(edge.target.as_str()));
    let mut lost: HashSet<(&str, &str)> =
        resolved.filter_map(|edge| Some((edge.file.as_str(), edge.written.as_deref()?))).collect();
    for edge in now.graph.edges().iter().filter(|edge| statements::is_present(&now.graph, &edge.target)) {
        lost.remove(&(&*edge.place.file, edge.written.as_deref().unwrap_or_default()));
    }
    let certain = now.uncertain.iter().filter(|finding| lost.contains(&(&*finding.place.file, &*finding.subject)));
    let reworded = certain.map(|finding| Finding {
        message: format!("`{}` resolved before and no longer does", finding.subject),
        ..finding.clone()
    });
    reworded.collect()
}
