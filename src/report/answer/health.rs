//! What opens every reply: whether an absence in it can be trusted.

use std::collections::BTreeSet;

use owo_colors::OwoColorize;
use schemars::JsonSchema;
use serde::Serialize;

use super::cite;
use crate::analysis::Analysis;
use crate::model::extractor::GraphStatus;
use crate::query::unstaged;
use crate::report::json::SCHEMA_VERSION;
use crate::report::printable;

/// The worst are cited; `kg check` has them all.
const FAULTS_CITED: usize = 5;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Health {
    pub schema_version: u32,
    pub graph_status: GraphStatus,
    /// Present unless the graph is healthy: what is missing from the reply may still exist.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
    /// What could not be read, the worst first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<WireFault>,
    /// The files whose changes on disk were not read, since they are not staged. Empty with `--worktree`.
    pub unstaged: BTreeSet<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WireFault {
    pub file: String,
    pub line: u32,
    pub reason: String,
}

impl Health {
    pub fn of(analysis: &Analysis) -> Self {
        let graph_status = analysis.status();
        let warning = match graph_status {
            GraphStatus::Healthy => None,
            GraphStatus::Degraded => Some("The graph is degraded: part of a source was not understood."),
            GraphStatus::Broken => Some(
                "The graph is broken: a source could not be read. This answer is incomplete, and an absence in it is not a fact.",
            ),
        };
        let mut faults: Vec<_> = analysis.extractors.iter().flat_map(|extractor| &extractor.faults).collect();
        faults.sort_by_key(|fault| std::cmp::Reverse(fault.status));
        let faults = faults.into_iter().take(FAULTS_CITED).map(|fault| WireFault {
            file: fault.place.file.to_string(),
            line: fault.place.line,
            reason: fault.reason.clone(),
        });
        Self {
            schema_version: SCHEMA_VERSION,
            graph_status,
            warning: warning.map(Into::into),
            faults: faults.collect(),
            unstaged: unstaged::known(analysis),
        }
    }

    pub fn is_broken(&self) -> bool {
        self.graph_status == GraphStatus::Broken
    }

    /// The lines that go above a reply; none for a healthy graph.
    pub fn text(&self) -> String {
        let Some(warning) = &self.warning else { return String::new() };
        let head = if self.is_broken() { warning.red().bold().to_string() } else { warning.yellow().to_string() };
        let faults = self
            .faults
            .iter()
            .map(|fault| format!("  {}  {}\n", cite(&fault.file, fault.line), printable(&fault.reason)));
        format!("{head}\n{}  `kg check` has the details.\n\n", faults.collect::<String>())
    }
}
