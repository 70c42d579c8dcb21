//! What each extractor saw, so that silence is never taken for health.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::one_line;
use super::place::Place;

/// How the name of a map's extractor ends.
pub const OF_A_MAP: &str = "#retrieval-map";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ParserStatus {
    Ok,
    Degraded,
    EmptyParse,
    SourceMissing,
}

impl ParserStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Degraded => "degraded",
            Self::EmptyParse => "empty_parse",
            Self::SourceMissing => "source_missing",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum GraphStatus {
    Healthy,
    Degraded,
    Broken,
}

impl GraphStatus {
    /// A graph is as well as its worst extractor, and broken if it has none.
    pub fn of(extractors: &[Extractor]) -> Self {
        match extractors.iter().map(Extractor::status).max() {
            Some(ParserStatus::Ok) => Self::Healthy,
            Some(ParserStatus::Degraded) => Self::Degraded,
            _ => Self::Broken,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Healthy => "healthy",
            Self::Degraded => "degraded",
            Self::Broken => "broken",
        }
    }
}

/// Something that an extractor could not read. Each becomes one `parser_failure`.
#[derive(Debug, Clone)]
pub struct Fault {
    pub status: ParserStatus,
    pub place: Place,
    /// The text that was not understood; empty where there is none.
    pub raw: String,
    pub reason: String,
    pub help: String,
}

#[derive(Debug, Clone)]
pub struct Extractor {
    /// A name that stays the same from run to run, such as `CLAUDE.md#retrieval-map`.
    pub source: String,
    pub seen: usize,
    pub emitted: usize,
    pub faults: Vec<Fault>,
}

impl Extractor {
    pub fn new(source: impl Into<String>) -> Self {
        Self { source: source.into(), seen: 0, emitted: 0, faults: Vec::new() }
    }

    pub fn status(&self) -> ParserStatus {
        self.faults.iter().map(|fault| fault.status).max().unwrap_or(ParserStatus::Ok)
    }

    pub fn is_broken(&self) -> bool {
        self.status() >= ParserStatus::EmptyParse
    }

    /// One record was located and could not be read; the rest go on.
    pub fn unparsed(&mut self, place: Place, raw: &str, reason: impl Into<String>, help: impl Into<String>) {
        let raw = one_line(raw).chars().take(400).collect();
        self.faults.push(Fault {
            status: ParserStatus::Degraded,
            place,
            raw,
            reason: reason.into(),
            help: help.into(),
        });
    }

    /// The source is there, and nothing in it has the expected shape.
    pub fn empty_parse(&mut self, place: Place, reason: impl Into<String>, help: impl Into<String>) {
        self.fail(ParserStatus::EmptyParse, place, reason.into(), help.into());
    }

    /// The source is absent or unreadable.
    pub fn source_missing(&mut self, place: Place, reason: impl Into<String>, help: impl Into<String>) {
        self.fail(ParserStatus::SourceMissing, place, reason.into(), help.into());
    }

    fn fail(&mut self, status: ParserStatus, place: Place, reason: String, help: String) {
        self.faults.push(Fault { status, place, raw: String::new(), reason, help });
    }
}
