//! The judge's findings as `kg doctor` and `kg watch` put them: one tagged line each.

use owo_colors::OwoColorize;
use schemars::JsonSchema;
use serde::Serialize;

use super::brief;
use crate::analysis::Analysis;
use crate::analysis::rules::deleted_in_worktree;
use crate::model::counted;
use crate::model::extractor::GraphStatus;
use crate::model::finding::{Finding, Level, Owner};
use crate::report::json::{SCHEMA_VERSION, WireFinding};
use crate::report::printable;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Info,
    Warn,
    Drift,
}

/// What `kg doctor` and `kg watch` print with `--format json`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Advice {
    pub schema_version: u32,
    /// No line is `warn` (doctor), or none is `drift` (watch).
    pub ok: bool,
    pub checks: Vec<Line>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Line {
    pub status: Status,
    /// `graph`, `finding`, `prose`, `unstaged`, `config`, `baseline` or `hook`.
    pub topic: &'static str,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finding: Option<WireFinding>,
    #[serde(skip)]
    styled: Option<String>,
}

impl Line {
    pub fn new(status: Status, topic: &'static str, message: impl Into<String>) -> Self {
        Self { status, topic, message: message.into(), finding: None, styled: None }
    }

    /// An error on one line, with its help and without its excerpt.
    pub fn failure(topic: &'static str, error: &str) -> Self {
        let help = error.lines().skip(1).map(str::trim).filter(|line| line.starts_with("help:"));
        Self::new(Status::Warn, topic, error.lines().take(1).chain(help).collect::<Vec<_>>().join("; "))
    }
}

impl Advice {
    /// `failing` is the status that makes the advice not `ok`.
    pub fn new(checks: Vec<Line>, failing: Status) -> Self {
        Self { schema_version: SCHEMA_VERSION, ok: checks.iter().all(|line| line.status != failing), checks }
    }

    pub fn render(&self) -> String {
        let lines = self.checks.iter().map(|line| {
            let tag = match line.status {
                Status::Ok => "OK   ".green().to_string(),
                Status::Info => "INFO ".cyan().to_string(),
                Status::Warn => "WARN ".yellow().to_string(),
                Status::Drift => "DRIFT".red().to_string(),
            };
            format!("{tag} {:8} {}\n", line.topic, line.styled.clone().unwrap_or_else(|| printable(&line.message)))
        });
        lines.collect()
    }
}

/// The graph's state and a line for each finding. A break has the status `of_break`.
pub fn judge(analysis: &Analysis, of_break: Status, reproduce: &str) -> Vec<Line> {
    let is_break = |finding: &Finding| finding.level == Level::Error || finding.code == deleted_in_worktree::CODE;
    let defects = analysis.findings.iter().filter(|finding| finding.level != Level::Info);
    let (prose, owned): (Vec<&Finding>, _) = defects.partition(|it| it.owner == Owner::Prose && !is_break(it));
    let mut lines = vec![graph(analysis)];
    let line = |finding: &Finding, status, topic| Line {
        finding: Some(WireFinding::new(finding, reproduce)),
        styled: Some(brief(finding)),
        ..Line::new(status, topic, &finding.message)
    };
    lines.extend(owned.into_iter().map(|it| line(it, if is_break(it) { of_break } else { Status::Warn }, "finding")));
    if !prose.is_empty() {
        let message = format!("{} in prose; see `{reproduce}`", counted(prose.len(), "broken reference"));
        lines.push(Line::new(Status::Info, "prose", message));
    }
    // `kg doctor` sums a repository up. `kg watch` follows the one who is editing it, who needs each place.
    if of_break == Status::Drift {
        lines.extend(prose.into_iter().map(|finding| line(finding, Status::Info, "prose")));
    }
    let unstaged: Vec<&str> = analysis.disk.edited.iter().chain(&analysis.disk.untracked).map(String::as_str).collect();
    if let Some(first) = unstaged.first() {
        let others = if unstaged.len() > 1 { format!(" and {} more", unstaged.len() - 1) } else { String::new() };
        let message = format!("changes to `{first}`{others} were not read; `git add` them, or pass --worktree");
        lines.push(Line::new(Status::Info, "unstaged", message));
    }
    lines
}

fn graph(analysis: &Analysis) -> Line {
    let (nodes, edges) = (counted(analysis.graph.nodes().len(), "node"), counted(analysis.graph.edges().len(), "edge"));
    let built = |state| format!("can be built here and is {state}: {nodes}, {edges}; no index is stored");
    match analysis.status() {
        GraphStatus::Healthy => Line::new(Status::Ok, "graph", built("healthy")),
        GraphStatus::Degraded => Line::new(Status::Warn, "graph", built("degraded")),
        GraphStatus::Broken => {
            Line::new(Status::Warn, "graph", "is broken: a source is missing or gave an empty parse")
        }
    }
}
