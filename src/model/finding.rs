//! Findings are data: a code, a subject, a place, and the other places involved.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::code::{Code, Selector};
use super::fix::Fix;
use super::place::Place;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Band {
    Defect,
    Expected,
    Parser,
}

/// Ordered from the most severe.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Info,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
        }
    }
}

/// Where the broken relationship was stated, which decides whose break it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Owner {
    /// A map cell, scope header, pointer table, import or record field.
    Owned,
    /// Running text.
    Prose,
    /// A source file as a whole.
    Source,
    /// The shape of the graph, or its configuration.
    Model,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Related {
    pub place: Place,
    pub label: String,
    /// Where one finding groups several references, what is written at this place.
    pub subject: Option<String>,
}

/// What several findings have in common. A report gives them as one finding, with its places.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    /// The folder that each path leads into.
    LostFolder(String),
    /// Anything else, in words.
    Shared(String),
}

impl std::fmt::Display for Cause {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::LostFolder(folder) => write!(f, "`{folder}/` does not exist"),
            Self::Shared(what) => f.write_str(what),
        }
    }
}

/// The commit that broke a reference.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct BrokenBy {
    /// The full id.
    pub commit: String,
    /// `YYYY-MM-DD`.
    pub date: String,
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub code: Code,
    /// Tells apart the findings of a code that has several causes.
    pub kind: Option<&'static str>,
    pub band: Band,
    pub level: Level,
    pub owner: Owner,
    /// The token as written, or the path of the file that the finding is about.
    pub subject: String,
    /// The path of the note concerned.
    pub note: Option<String>,
    pub place: Place,
    /// For a link's definition, the link that uses it. A comment there excuses the finding too.
    pub used_at: Option<Place>,
    pub message: String,
    pub help: String,
    /// A few words for under the snippet at `place`.
    pub label: String,
    pub related: Vec<Related>,
    /// A tracked file that shows a disagreement.
    pub witness: Option<String>,
    /// Findings with one cause are reported together.
    pub cause: Option<Cause>,
    pub fix: Option<Fix>,
    pub history: Option<BrokenBy>,
    /// The snapshot alone would not give it, so it never enters a baseline or a golden.
    pub rests_on_history: bool,
    /// The reason that excuses the finding.
    pub allowed: Option<String>,
    /// Stable under edits around the finding: it holds no line number. The judge numbers repeats.
    pub id: String,
}

impl Finding {
    /// A finding at its code's default level, identified by its file and subject.
    pub fn new(code: Code, subject: impl Into<String>, place: Place, message: impl Into<String>) -> Self {
        let subject = subject.into();
        Self {
            id: identity(code, &[&place.file, &subject]),
            code,
            kind: None,
            band: code.band,
            level: code.level,
            owner: code.owner,
            subject,
            note: None,
            place,
            used_at: None,
            message: message.into(),
            help: String::new(),
            label: String::new(),
            related: Vec::new(),
            witness: None,
            cause: None,
            fix: None,
            history: None,
            rests_on_history: false,
            allowed: None,
        }
    }

    pub fn selector(&self) -> Selector {
        Selector { code: self.code, kind: self.kind }
    }

    /// Identifies the finding by `parts` alone, such as the keys of the nodes involved.
    pub fn identified_by(mut self, parts: &[&str]) -> Self {
        self.id = identity(self.code, parts);
        self
    }

    /// Names the note concerned, which becomes part of the finding's identity.
    pub fn note(mut self, note: &str) -> Self {
        self.id = identity(self.code, &[&self.place.file, &self.subject, note]);
        self.note = Some(note.to_owned());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = help.into();
        self
    }

    pub fn caused_by(mut self, cause: impl Into<String>) -> Self {
        self.cause = Some(Cause::Shared(cause.into()));
        self
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    pub fn related(mut self, place: Place, label: impl Into<String>) -> Self {
        self.related.push(Related { place, label: label.into(), subject: None });
        self
    }

    pub fn used_at(mut self, link: Option<Place>) -> Self {
        self.related.extend(link.clone().map(|place| Related { place, label: "used here".into(), subject: None }));
        self.used_at = link;
        self
    }

    pub fn level(mut self, level: Level) -> Self {
        self.level = level;
        self
    }

    /// The relationship was stated in running text, so its break is a warning.
    pub fn prose(mut self) -> Self {
        self.owner = Owner::Prose;
        self.level(Level::Warning)
    }

    /// Worth knowing and not wrong: moves the finding to the EXPECTED band.
    pub fn expected(mut self) -> Self {
        self.band = Band::Expected;
        self.level(Level::Info)
    }
}

fn identity(code: Code, parts: &[&str]) -> String {
    let bytes = parts.iter().flat_map(|part| part.bytes().chain([0]));
    format!("{}:{:016x}", code.name(), fnv(bytes))
}

/// FNV-1a. Ids are stored in baselines, so this may never change, as std's hasher is free to.
pub fn fnv(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
