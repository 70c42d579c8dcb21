//! Why a source could not be read, and what that does to its extractor.

use crate::git::ReadError;
use crate::model::extractor::Extractor;
use crate::model::place::Place;
use crate::syntax::text::DecodeError;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SourceError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error("{message}")]
    OverLimit { line: u32, message: String },
}

impl SourceError {
    /// Records that a source which the graph depends on could not be read.
    pub fn breaks(&self, extractor: &mut Extractor, path: &str) {
        extractor.source_missing(self.place(path), format!("cannot read `{path}`: {self}"), self.help());
    }

    /// Records that one source of many could not be read.
    pub fn degrades(&self, extractor: &mut Extractor, path: &str) {
        extractor.unparsed(self.place(path), "", format!("cannot read `{path}`: {self}"), self.help());
    }

    fn place(&self, path: &str) -> Place {
        match self {
            Self::Decode(DecodeError::Binary(line) | DecodeError::NotUtf8(line)) | Self::OverLimit { line, .. } => {
                Place::line(path, *line)
            }
            _ => Place::file(path),
        }
    }

    fn help(&self) -> &'static str {
        match self {
            Self::Read(ReadError::Absent) => "restore the file and `git add` it, or stop naming it",
            Self::Read(ReadError::Conflicted) => "resolve the conflict and `git add` the file",
            Self::Read(ReadError::NoBlob) => "check the file out, which fetches it; kg itself never fetches",
            Self::Read(ReadError::BrokenLink) => "point the link at a tracked file",
            Self::Read(ReadError::Disk(_)) => "make the file readable",
            Self::Decode(_) => "save the file as UTF-8, or list it under `exclude` in kg.toml",
            Self::Read(ReadError::TooLarge) | Self::OverLimit { .. } => {
                "split or simplify the file, or list it under `exclude` in kg.toml"
            }
        }
    }
}
