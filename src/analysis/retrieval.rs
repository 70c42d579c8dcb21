//! Compiles the retrieval topology into the graph.

use std::sync::Arc;

use crate::config::Config;
use crate::extract::dialect;
use crate::model::Compiled;
use crate::model::extractor::Extractor;
use crate::model::finding::Finding;
use crate::model::graph::{Node, Observation};
use crate::model::silencer::Silencer;
use crate::sources::Sources;
use crate::syntax::markdown::Document;

#[derive(Debug, Default)]
pub struct Layer {
    documents: Vec<Arc<Document>>,
}

impl Layer {
    /// The instruction files that speak about this repository.
    pub fn instructions(&self) -> Vec<Arc<Document>> {
        self.documents.clone()
    }

    pub fn silencers(&self) -> Vec<Silencer> {
        Vec::new()
    }
}

pub(super) fn discover(sources: &Sources, _config: &Config, compiled: &mut Compiled) -> Layer {
    let paths = sources.tree().paths().filter(|path| dialect::of(path).is_some() || path.starts_with("rules/"));
    let documents: Vec<_> = paths.filter_map(|path| sources.markdown(path).ok()).collect();
    for document in &documents {
        compiled
            .graph
            .add_node(Node::new(format!("doc:{}", document.path()), Observation::Observed).at_path(document.path()));
    }
    if !documents.is_empty() {
        compiled.extractors.push(Extractor {
            seen: documents.len(),
            emitted: documents.len(),
            ..Extractor::new("instruction-files")
        });
    }
    Layer { documents }
}

pub(super) fn compile(
    _sources: &Sources,
    _config: &Config,
    _all_docs: bool,
    _layer: &mut Layer,
    _compiled: &mut Compiled,
) -> Vec<Finding> {
    Vec::new()
}
