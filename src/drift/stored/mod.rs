//! The baseline file. kg writes the layout in `slots`, and reads that in `report` too.

mod finding;
mod report;
mod slots;

use std::io::ErrorKind;

use serde::Deserialize;
pub use slots::render;

use super::baseline::Baseline;
use crate::syntax::text::Text;

/// Where the baseline is kept, from the repository's root.
pub const FILE: &str = ".kg/baseline.json";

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
    #[error("has schema version {0}, and this kg reads up to version {newest}", newest = slots::VERSION)]
    Newer(u64),
}

impl StoredError {
    /// `name` is the file as the user knows it.
    pub fn help(&self, name: &str) -> String {
        let (record, replace) = (command_for(name, ""), format!("`{}`", command_for(name, " --force")));
        match self {
            Self::Absent => {
                format!("record one with `{record}`, or compare with a commit: `kg drift --against REV`")
            }
            Self::Unreadable(_) => "make it a readable file, or name another".to_owned(),
            Self::Conflicted(_) => format!("resolve the conflict, or record the merged state with {replace}"),
            Self::Corrupt(_) if name == FILE => format!("restore it from git, or replace it with {replace}"),
            Self::Corrupt(_) => format!("name another file; if this one was a baseline, replace it with {replace}"),
            Self::Newer(_) => format!("upgrade kg, or replace it with {replace}"),
        }
    }
}

/// The command that records the baseline `name`.
pub fn command_for(name: &str, flags: &str) -> String {
    let output = format!(" --output {}", shlex::try_quote(name).unwrap_or_default());
    format!("kg baseline{flags}{}", if name == FILE { "" } else { &output })
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Version {
    schema_version: u64,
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
    let baseline: Baseline = match schema_version {
        report::VERSION => serde_json::from_str::<report::Report>(&text).map_err(corrupt)?.into(),
        slots::VERSION => serde_json::from_str::<slots::Slots>(&text).map_err(corrupt)?.into(),
        _ => return Err(StoredError::Newer(schema_version)),
    };
    if baseline.sources.is_empty() {
        return Err(StoredError::Corrupt("it lists no extractor".into()));
    }
    Ok(baseline)
}
