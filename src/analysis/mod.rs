//! The one judge: a snapshot and its configuration in, a graph and its findings out.

mod disk;
pub mod judge;
mod retrieval;

use std::sync::Arc;

pub use crate::guards::Guards;
pub use disk::DiskFacts;

pub use crate::instructions::layer::Layer;

use crate::config::{self, Config, ConfigError};
use crate::git::{ReadError, Snapshot};
use crate::model::Compiled;
use crate::model::extractor::{Extractor, GraphStatus};
use crate::model::finding::{Band, Finding, Level};
use crate::model::graph::{Graph, Node, Observation};
use crate::sources::{ParseCache, SourceError, Sources};
use crate::syntax::text::Text;
use crate::{guards, records};

#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("cannot read kg.toml: {0}")]
    UnreadableConfig(SourceError),
    #[error(
        "`{0}` has an unresolved merge conflict\n  help: resolve it and `git add {0}`, or check a commit with `--rev HEAD`"
    )]
    Conflict(String),
    #[error(
        "nothing to check: no instruction file with any content is tracked (CLAUDE.md, AGENTS.md, agent rules or skills)\n  help: {0}"
    )]
    NothingToCheck(String),
}

#[derive(Clone, Default)]
pub struct Options {
    /// Read instead of the snapshot's `kg.toml`.
    pub config: Option<Arc<Text>>,
    /// Check the links of every Markdown file.
    pub all_docs: bool,
    /// Also compare the sources with the working tree. Never for a baseline or a golden.
    pub look_at_disk: bool,
    pub cache: Option<Arc<ParseCache>>,
}

pub struct Analysis {
    pub sources: Sources,
    pub config: Config,
    pub graph: Graph,
    pub extractors: Vec<Extractor>,
    /// Judged and sorted: defects first.
    pub findings: Vec<Finding>,
    /// Paths in prose that do not resolve, with too little evidence to report. Each becomes
    /// certain if a baseline has an edge from the same file whose `written` is its subject.
    pub uncertain: Vec<Finding>,
    pub layer: Layer,
    pub guards: Guards,
    pub disk: DiskFacts,
}

impl Analysis {
    pub fn run(snapshot: Snapshot, options: &Options) -> Result<Self, AnalysisError> {
        // Run on a pool thread, so that each of the many short parallel steps need not hand over to one.
        rayon::scope(|_| Self::compile(snapshot, options))
    }

    fn compile(snapshot: Snapshot, options: &Options) -> Result<Self, AnalysisError> {
        let sources = Sources::new(snapshot, options.cache.clone());
        let config = read_config(&sources, options)?;
        let mut compiled = Compiled::default();

        // Documents and records declare their nodes first, so that a path which is one of them
        // never becomes a plain file as well.
        let (mut layer, settings) = retrieval::discover(&sources, &config, &mut compiled);
        if let Some(records) = &config.records {
            records::compile(&sources, &config, records, &mut compiled);
        }
        let (uncertain, guards) = {
            let (catalog, instructions) = (guards::Catalog::new(&sources, &config), layer.instructions());
            let (uncertain, guards) = rayon::join(
                || retrieval::compile(&sources, &config, options.all_docs, &mut layer, &settings, &mut compiled),
                || guards::derive(&catalog, &instructions),
            );
            (uncertain, guards.add_to(&catalog, &mut compiled))
        };

        let read = sources.read_so_far();
        if let Some((path, _)) =
            read.iter().find(|(_, text)| matches!(text, Err(SourceError::Read(ReadError::Conflicted))))
        {
            return Err(AnalysisError::Conflict(path.clone()));
        }
        if compiled.extractors.is_empty() {
            return Err(AnalysisError::NothingToCheck(disk::advice_when_empty(&sources)));
        }
        let disk =
            if options.look_at_disk { disk::inspect(&sources, &config, &mut compiled) } else { DiskFacts::default() };

        let Compiled { mut graph, mut extractors, findings } = compiled;
        graph.sort();
        extractors.sort_by(|a, b| a.source.cmp(&b.source));
        let (findings, uncertain) = judge::run(&sources, &config, &layer.silencers, &extractors, findings, uncertain);
        Ok(Self { sources, config, graph, extractors, findings, uncertain, layer, guards, disk })
    }

    pub fn status(&self) -> GraphStatus {
        GraphStatus::of(&self.extractors)
    }

    /// How many findings outside the EXPECTED band have this level.
    pub fn count(&self, level: Level) -> usize {
        self.findings.iter().filter(|finding| finding.band != Band::Expected && finding.level == level).count()
    }

    /// The findings that make the graph broken.
    pub fn breakages(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.band == Band::Parser && finding.level == Level::Error)
    }

    /// Whether the graph is broken, or a finding is at least as severe as `fail_on`.
    pub fn fails(&self, fail_on: Level) -> bool {
        self.status() == GraphStatus::Broken || self.findings.iter().any(|finding| finding.level <= fail_on)
    }

    /// A node's state here: a manifested file that is on this disk is observed.
    pub fn observation(&self, node: &Node) -> Observation {
        let present = node.path.as_ref().is_some_and(|path| self.disk.present.contains(path));
        if present { Observation::Observed } else { node.observation }
    }

    /// The text of a file that a finding points into, for snippets.
    pub fn text_of(&self, file: &str) -> Option<Arc<Text>> {
        self.config.text.clone().filter(|text| &*text.path == file).or_else(|| self.sources.glance(file).ok())
    }
}

fn read_config(sources: &Sources, options: &Options) -> Result<Config, AnalysisError> {
    let text = match &options.config {
        Some(text) => text.clone(),
        None if !sources.tree().has_file(config::FILE_NAME) => return Ok(Config::default()),
        None => sources.text(config::FILE_NAME).map_err(|error| match error {
            SourceError::Read(ReadError::Conflicted) => AnalysisError::Conflict(config::FILE_NAME.into()),
            error => AnalysisError::UnreadableConfig(error),
        })?,
    };
    Ok(Config::parse(text)?)
}
