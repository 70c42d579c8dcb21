//! Where a statement stands.

use std::ops::Range;
use std::sync::Arc;

/// A line of a tracked file, and the bytes of that line that hold the statement.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: Arc<str>,
    /// From 1. A statement about a whole file stands at line 1.
    pub line: u32,
    start: u32,
    end: u32,
}

impl Place {
    pub fn file(file: &str) -> Self {
        Self::line(file, 1)
    }

    pub fn line(file: &str, line: u32) -> Self {
        Self::span(file.into(), line, 0..0)
    }

    pub fn span(file: Arc<str>, line: u32, bytes: Range<u32>) -> Self {
        Self { file, line, start: bytes.start, end: bytes.end }
    }

    /// Byte offsets within the line. Empty when the whole line is meant.
    pub fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
