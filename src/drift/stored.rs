//! The baseline file: JSON, sorted, one entry a line, so that it merges as text does.
//!
//! Its fields are named as in the JSON of `kg check` and `kg graph`, so one reader takes all three.

use std::collections::BTreeSet;
use std::io::ErrorKind;

use serde::{Deserialize, Serialize};

use super::baseline::{self, Allowance, Baseline, Excuses, LevelSetting, Source};
use crate::analysis::registry;
use crate::model::code::Selector;
use crate::model::finding::{Band, Finding, Level, Owner};
use crate::model::place::Place;
use crate::model::statements::{StatedEdge, StatedNode, Statements};
use crate::syntax::text::Text;

/// Where the baseline is kept, from the repository's root.
pub const FILE: &str = ".kg/baseline.json";
const SCHEMA_VERSION: u64 = 1;

/// Why a baseline cannot be used. The message follows the file's name.
#[derive(Debug, thiserror::Error)]
pub enum StoredError {
    #[error("does not exist")]
    Absent,
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error("has merge conflict markers at line {0}")]
    Conflicted(usize),
    #[error("is not a baseline: {0}")]
    Corrupt(String),
    #[error("has schema version {0}, and this kg reads version {SCHEMA_VERSION}")]
    Newer(u64),
}

impl StoredError {
    /// `name` is the file as the user knows it.
    pub fn help(&self, name: &str) -> String {
        let output = format!(" --output {}", shlex::try_quote(name).unwrap_or_default());
        let output = if name == FILE { "" } else { &output };
        let replace = format!("`kg baseline --force{output}`");
        match self {
            Self::Absent => {
                format!("record one with `kg baseline{output}`, or compare with a commit: `kg drift --against REV`")
            }
            Self::Unreadable(_) => "make it a readable file, or name another".to_owned(),
            Self::Conflicted(_) => format!("resolve the conflict, or record the merged state with {replace}"),
            Self::Corrupt(_) if name == FILE => format!("restore it from git, or replace it with {replace}"),
            Self::Corrupt(_) => format!("name another file; if this one was a baseline, replace it with {replace}"),
            Self::Newer(_) => format!("upgrade kg, or replace it with {replace}"),
        }
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Version {
    schema_version: u64,
}

#[derive(Deserialize)]
struct Stored {
    #[serde(default)]
    all_docs: bool,
    extractors: Vec<StoredSource>,
    findings: Vec<StoredFinding>,
    allow: Option<Vec<Allowance>>,
    #[serde(default)]
    levels: Vec<LevelSetting>,
    #[serde(default)]
    exclude: BTreeSet<String>,
    nodes: Option<Vec<StatedNode>>,
    edges: Option<Vec<StatedEdge>>,
}

#[derive(Deserialize)]
struct StoredSource {
    #[serde(flatten)]
    source: Source,
    /// Only a report has it.
    records_emitted: Option<usize>,
}

/// Messages are not written: they can hold line numbers and counts. A report has them.
#[derive(Serialize, Deserialize)]
struct StoredFinding {
    file: String,
    code: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    subject: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    band: Band,
    level: Level,
    owner: Owner,
    id: String,
    #[serde(default, skip_serializing)]
    line: Option<u32>,
    #[serde(default, skip_serializing)]
    message: Option<String>,
    #[serde(default, skip_serializing)]
    allowed: Option<String>,
}

/// Takes the result of reading the file.
pub fn open(read: std::io::Result<Vec<u8>>) -> Result<Baseline, StoredError> {
    match read {
        Err(error) if error.kind() == ErrorKind::NotFound => Err(StoredError::Absent),
        Err(error) => Err(StoredError::Unreadable(error.to_string())),
        Ok(bytes) => parse(bytes),
    }
}

pub fn parse(bytes: Vec<u8>) -> Result<Baseline, StoredError> {
    let text = Text::decode("", bytes).map_err(|error| StoredError::Corrupt(error.to_string()))?.content;
    let corrupt = |error: serde_json::Error| match text.lines().position(|line| line.starts_with("<<<<<<<")) {
        Some(index) => StoredError::Conflicted(index + 1),
        None if text.trim().is_empty() => StoredError::Corrupt("it is empty".into()),
        None => StoredError::Corrupt(error.to_string()),
    };
    let Version { schema_version } = serde_json::from_str(&text).map_err(corrupt)?;
    if schema_version != SCHEMA_VERSION {
        return Err(StoredError::Newer(schema_version));
    }
    let stored: Stored = serde_json::from_str(&text).map_err(corrupt)?;
    if stored.extractors.is_empty() {
        return Err(StoredError::Corrupt("it lists no extractor".into()));
    }
    let sources = stored
        .extractors
        .into_iter()
        .map(|it| Source { idle: it.source.idle || it.records_emitted == Some(0), ..it.source });
    let findings = stored.findings.into_iter().filter_map(StoredFinding::into_finding);
    Ok(Baseline {
        all_docs: stored.all_docs,
        sources: sources.collect(),
        findings: findings.filter(baseline::is_portable).collect(),
        excuses: stored.allow.map(|allowances| Excuses { allowances, levels: stored.levels, exclude: stored.exclude }),
        graph: stored.nodes.zip(stored.edges).map(|(nodes, edges)| Statements { nodes, edges }),
    })
}

pub fn render(baseline: &Baseline) -> String {
    let mut findings: Vec<StoredFinding> = baseline.findings.iter().map(StoredFinding::of).collect();
    findings.sort_by(|a, b| (&a.file, &a.code, &a.subject, &a.id).cmp(&(&b.file, &b.code, &b.subject, &b.id)));
    let mut fields = vec![
        format!("\"schema_version\": {SCHEMA_VERSION}"),
        format!("\"all_docs\": {}", baseline.all_docs),
        list("extractors", &baseline.sources),
        list("findings", &findings),
    ];
    if let Some(excuses) = &baseline.excuses {
        fields.extend([
            list("allow", &excuses.allowances),
            list("levels", &excuses.levels),
            list("exclude", &excuses.exclude),
        ]);
    }
    if let Some(graph) = &baseline.graph {
        fields.extend([list("nodes", &graph.nodes), list("edges", &graph.edges)]);
    }
    format!("{{\n  {}\n}}\n", fields.join(",\n  "))
}

fn list(name: &str, entries: impl IntoIterator<Item: Serialize>) -> String {
    // The entries have only string keys, the one thing that serde_json can refuse.
    let lines = entries.into_iter().map(|entry| format!("\n    {}", serde_json::to_string(&entry).unwrap_or_default()));
    format!("\"{name}\": [{}\n  ]", lines.collect::<Vec<_>>().join(","))
}

impl StoredFinding {
    fn of(finding: &Finding) -> Self {
        Self {
            file: finding.place.file.to_string(),
            code: finding.code.name().to_owned(),
            kind: finding.kind.map(str::to_owned),
            subject: finding.subject.clone(),
            note: finding.note.clone(),
            band: finding.band,
            level: finding.level,
            owner: finding.owner,
            id: finding.id.clone(),
            line: None,
            message: None,
            allowed: None,
        }
    }

    /// `None` for a code or kind of a later kg: this one cannot raise it, so it cannot call it fixed.
    fn into_finding(self) -> Option<Finding> {
        let Selector { code, kind } = registry::CODES.get(&self.code, self.kind.as_deref())?;
        let note = self.note.as_ref().filter(|note| **note != self.file).map(|note| format!(" and `{note}`"));
        let message =
            self.message.unwrap_or_else(|| format!("was reported for `{}`{}", self.subject, note.unwrap_or_default()));
        Some(Finding {
            kind,
            band: self.band,
            level: self.level,
            owner: self.owner,
            note: self.note,
            allowed: self.allowed,
            id: self.id,
            ..Finding::new(code, self.subject, Place::line(&self.file, self.line.unwrap_or(1)), message)
        })
    }
}
