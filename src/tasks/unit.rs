//! A script or a task, by its identity.

use super::task_file::Runner;
use crate::model::path;

/// Something that can be run.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Unit {
    /// A script, hook, workflow or action.
    File(String),
    /// A script that is imported or sourced, so that its importer may call any function in it.
    Library(String),
    Task {
        runner: Runner,
        file: String,
        name: String,
    },
}

impl Unit {
    pub fn file(&self) -> &str {
        match self {
            Self::File(file) | Self::Library(file) | Self::Task { file, .. } => file,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Task { runner, file, name } if file.contains('/') => {
                format!("{} (in {})", runner.command(name), path::parent(file))
            }
            Self::Task { runner, name, .. } => runner.command(name),
            Self::File(file) | Self::Library(file) => file.clone(),
        }
    }
}
