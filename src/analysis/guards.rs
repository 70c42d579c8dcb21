//! Compiles what names a check and what runs it into the graph.

use std::sync::Arc;

use crate::config::Config;
use crate::model::Compiled;
use crate::sources::Sources;
use crate::syntax::markdown::Document;

#[derive(Debug, Default)]
pub struct Guards {}

pub(super) fn compile(
    _sources: &Sources,
    _config: &Config,
    _instructions: &[Arc<Document>],
    _compiled: &mut Compiled,
) -> Guards {
    Guards {}
}
