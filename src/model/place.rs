//! Where a statement stands.

use std::ops::Range;
use std::sync::Arc;

/// The bytes of a tracked file that hold a statement. Where those are not known, a whole line.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: Arc<str>,
    /// From 1. A statement about a whole file stands at line 1.
    pub line: u32,
    start: Position,
    end: Position,
    pub end_line: u32,
}

/// One end of a place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// Bytes into the decoded text.
    pub decoded: u32,
    /// Bytes into the file as it is stored, its byte order mark and line ends included.
    pub stored: u32,
    /// Characters into its line, from 1.
    pub column: u32,
}

impl Place {
    pub fn file(file: &str) -> Self {
        Self::line(file, 1)
    }

    pub fn line(file: &str, line: u32) -> Self {
        let unknown = Position { decoded: 0, stored: 0, column: 1 };
        Self::between(file.into(), (line, unknown), (line, unknown))
    }

    /// Each end comes with its line.
    pub fn between(file: Arc<str>, (line, start): (u32, Position), (end_line, end): (u32, Position)) -> Self {
        Self { file, line, start, end, end_line }
    }

    /// Offsets into the decoded text. Empty when a whole line is meant.
    pub fn bytes(&self) -> Range<usize> {
        self.start.decoded as usize..self.end.decoded as usize
    }

    /// Offsets into the file as it is stored.
    pub fn stored_bytes(&self) -> Range<usize> {
        self.start.stored as usize..self.end.stored as usize
    }

    pub fn column(&self) -> u32 {
        self.start.column
    }

    /// The column after the last character.
    pub fn end_column(&self) -> u32 {
        self.end.column
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
