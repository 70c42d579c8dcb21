//! A mending, as data: the diff of `kg fix`, its writes and an editor's action are all made from it.

use schemars::JsonSchema;
use serde::Serialize;

use super::place::Place;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Applicability {
    /// There is one right answer, and kg knows it.
    Safe,
    /// Likely, and in need of a look.
    Unsafe,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Fix {
    pub applicability: Applicability,
    pub message: String,
    pub edits: Vec<Edit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub creates: Vec<Creation>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Move>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Edit {
    pub file: String,
    /// Offsets into the file's stored bytes, byte order mark and line ends included.
    pub start: usize,
    pub end: usize,
    /// With `\n` line ends. It is written in the file's own encoding, with the file's own line ends.
    pub new: String,
    /// The item that it adds to a list. Insertions of different items can be made at one point.
    #[serde(skip)]
    pub item: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Creation {
    pub file: String,
    pub content: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Move {
    pub from: String,
    pub to: String,
}

impl Edit {
    pub fn replacing(place: &Place, new: impl Into<String>) -> Self {
        let stored = place.stored_bytes();
        Self { file: place.file.to_string(), start: stored.start, end: stored.end, new: new.into(), item: None }
    }
}

impl Fix {
    pub fn new(applicability: Applicability, message: impl Into<String>) -> Self {
        Self { applicability, message: message.into(), edits: Vec::new(), creates: Vec::new(), moves: Vec::new() }
    }

    /// `place` must come from `Text::place`. An empty one is an insertion.
    pub fn replacing(mut self, place: &Place, new: impl Into<String>) -> Self {
        self.edits.push(Edit::replacing(place, new));
        self
    }

    /// Adds `item` to a list, by writing `new` at `place`.
    pub fn adding(mut self, item: &str, place: &Place, new: impl Into<String>) -> Self {
        let item = place.bytes().is_empty().then(|| item.to_owned());
        self.edits.push(Edit { item, ..Edit::replacing(place, new) });
        self
    }
}
