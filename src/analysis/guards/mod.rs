//! Compiles what names a check and what runs it into the graph.

pub mod answer;

use std::sync::Arc;

use answer::GuardAnswer;

use crate::config::Config;
use crate::model::Compiled;
use crate::sources::Sources;
use crate::syntax::markdown::Document;

#[derive(Debug, Default)]
pub struct Guards {}

impl Guards {
    pub fn answer(&self, _path: &str, _governing_notes: &[&str]) -> Vec<GuardAnswer> {
        Vec::new()
    }

    pub fn all(&self) -> Vec<GuardAnswer> {
        Vec::new()
    }
}

pub(super) fn compile(
    _sources: &Sources,
    _config: &Config,
    _instructions: &[Arc<Document>],
    _compiled: &mut Compiled,
) -> Guards {
    Guards {}
}
