//! `kg history`: the commits at which a finding came or went.

use std::collections::BTreeMap;

use owo_colors::OwoColorize;
use schemars::JsonSchema;
use serde::Serialize;

use super::{brief, level};
use crate::drift::history::History;
use crate::git::revisions::{Commit, short};
use crate::model::counted;
use crate::report::json::{SCHEMA_VERSION, WireFinding};
use crate::report::printable;

/// What `kg history --format json` prints.
#[derive(Debug, Serialize, JsonSchema)]
pub struct HistoryReport {
    pub schema_version: u32,
    pub commits: usize,
    /// The commits that had something to check.
    pub judged: usize,
    /// One entry for each stay of a finding, in the order in which they came.
    pub findings: Vec<WireSpan>,
    pub skipped: Vec<WireSkipped>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WireSpan {
    #[serde(flatten)]
    pub finding: WireFinding,
    /// `null` if it was there before the range.
    pub came: Option<WireCommit>,
    /// `null` if it is still there.
    pub went: Option<WireCommit>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WireCommit {
    pub commit: String,
    pub date: String,
    pub subject: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WireSkipped {
    pub commit: String,
    pub reason: String,
}

impl HistoryReport {
    pub fn new(history: &History, reproduce: &str) -> Self {
        let commit = |index: usize| {
            let Commit { id, date, subject, .. } = history.commits[index].clone();
            WireCommit { commit: id, date, subject }
        };
        let spans = history.spans.iter().map(|span| WireSpan {
            finding: WireFinding::new(&span.finding, reproduce),
            came: span.came.map(commit),
            went: span.went.map(commit),
        });
        let skipped = history.skipped.iter();
        Self {
            schema_version: SCHEMA_VERSION,
            commits: history.commits.len(),
            judged: history.judged,
            findings: spans.collect(),
            skipped: skipped.map(|(at, why)| WireSkipped { commit: commit(*at).commit, reason: why.clone() }).collect(),
        }
    }
}

pub fn render(history: &History) -> String {
    let mut events: BTreeMap<Option<usize>, String> = BTreeMap::new();
    let mut add = |commit, line: String| *events.entry(commit).or_default() += &format!("  {line}\n");
    for span in &history.spans {
        let finding = format!("{} {}", level(span.finding.level), brief(&span.finding));
        add(span.came, format!("{} {finding}", "+".red()));
        if let Some(went) = span.went {
            let stay = span.came.map(|came| format!(" (after {})", counted(went - came, "commit"))).unwrap_or_default();
            add(span.went, format!("{} {finding}{}", "-".green(), stay.dimmed()));
        }
    }
    for (commit, reason) in &history.skipped {
        add(Some(*commit), format!("? not judged: {}", printable(reason)));
    }
    let timeline = events.into_iter().map(|(commit, lines)| match commit.map(|index| &history.commits[index]) {
        Some(commit) => {
            format!("{} {} {}\n{lines}\n", short(&commit.id).yellow(), commit.date, printable(&commit.subject))
        }
        None => format!("{}\n{lines}\n", "before this range".yellow()),
    });
    timeline.chain([summary(history)]).collect()
}

fn summary(history: &History) -> String {
    let came = history.spans.iter().filter(|span| span.came.is_some()).count();
    let went = history.spans.iter().filter(|span| span.went.is_some()).count();
    format!(
        "judged {} of {}: {} came, {went} went, {} still there\n",
        history.judged,
        counted(history.commits.len(), "commit"),
        counted(came, "finding"),
        history.spans.len() - went
    )
}
