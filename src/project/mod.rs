//! What one snapshot has, as far as instructions speak of it. Each part is read when it is first asked for.

pub mod bearing;
pub mod code;
pub mod definition;
pub mod manifests;
pub mod rename;
pub mod version;

use std::sync::{Arc, OnceLock};

use crate::config::Config;
use crate::model::kept::Kept;
use crate::model::tree::Tree;
use crate::sources::Sources;
use crate::tasks::catalog::Catalog;
use manifests::Manifests;

pub struct Project<'a> {
    pub sources: &'a Sources,
    pub config: &'a Config,
    pub tasks: Catalog<'a>,
    pub kept: Arc<Kept>,
    manifests: OnceLock<Arc<Manifests>>,
    parsed: Arc<manifests::Parsed>,
}

impl<'a> Project<'a> {
    pub fn new(sources: &'a Sources, config: &'a Config) -> Self {
        Self::keeping(sources, config, Arc::default())
    }

    pub fn keeping(sources: &'a Sources, config: &'a Config, kept: Arc<Kept>) -> Self {
        let (tasks, parsed) = (Catalog::new(sources, config), kept.shared(Default::default));
        Self { sources, config, tasks, kept, manifests: OnceLock::new(), parsed }
    }

    /// Another snapshot of the same repository. A manifest that both have is parsed once.
    pub fn beside<'b>(&self, sources: &'b Sources) -> Project<'b>
    where
        'a: 'b,
    {
        Project { parsed: self.parsed.clone(), ..Project::new(sources, self.config) }
    }

    pub fn tree(&self) -> &'a Tree {
        self.sources.tree()
    }

    pub fn manifests(&self) -> &Manifests {
        self.manifests.get_or_init(|| Manifests::read(self.sources, self.config, &self.parsed))
    }
}
