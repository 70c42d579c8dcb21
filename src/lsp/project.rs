//! One repository that the editor works in, and the last run over it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use lsp_types::Uri;

use super::{ReadOptions, uri};
use crate::analysis::{Analysis, Options};
use crate::assertions::CodeSearch;
use crate::git::{Repository, Snapshot};
use crate::history::Reach;
use crate::model::kept::Kept;
use crate::model::path;
use crate::sources::{ParseCache, Sources};

/// What in git's own folder tells that the index or the history has changed.
const GIT_SIGNS: [&str; 3] = [".git/index", ".git/HEAD", ".git/logs/HEAD"];

/// A file as the editor has it.
pub struct Buffer {
    pub uri: Uri,
    /// With no symlink in it, so a CLAUDE.md that links to AGENTS.md stands for that file.
    pub file: PathBuf,
    pub version: i32,
    pub text: Arc<str>,
    /// It has never been on disk. A file that was, and has gone, is not kept alive by its buffer.
    pub is_new: bool,
}

pub struct Project {
    repository: Arc<Repository>,
    /// With no symlink in it.
    pub root: PathBuf,
    /// The root as the editor spells it.
    shown_root: PathBuf,
    cache: Arc<ParseCache>,
    /// Keeps the commits that it has read.
    history: Reach,
    /// The working tree's paths, which a keystroke does not change. `None` once they may have.
    listing: Option<Snapshot>,
    /// What the code of that listing has of the names.
    names: Arc<Kept>,
    kept: Arc<Kept>,
    /// `None` once anything has changed.
    verdict: Option<Result<Analysis>>,
    /// When the disk was last listed, and how long that run took.
    pub last_look: (Instant, Duration),
}

impl Project {
    /// `seen` is a path in the repository, as the editor spells it.
    pub fn new(repository: Arc<Repository>, seen: &Path) -> Option<Self> {
        let root = uri::real(repository.root()?);
        let shown_root = seen.ancestors().find(|folder| uri::real(folder) == root).unwrap_or(&root).to_owned();
        let last_look = (Instant::now(), Duration::ZERO);
        let (cache, history) = (Arc::default(), Reach::whole());
        Some(Self {
            repository,
            root,
            shown_root,
            cache,
            history,
            listing: None,
            names: Arc::default(),
            kept: Arc::default(),
            verdict: None,
            last_look,
        })
    }

    /// The repository path of a real one.
    pub fn name_of(&self, file: &Path) -> Option<String> {
        path::join("", &file.strip_prefix(&self.root).ok()?.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
    }

    pub fn uri_of(&self, file: &str) -> Option<Uri> {
        uri::of_path(&self.shown_root.join(file))
    }

    pub fn verdict(&self) -> Option<&Result<Analysis>> {
        self.verdict.as_ref()
    }

    pub fn buffer_changed(&mut self, file: &Path) {
        self.verdict = None;
        if !self.name_of(file).is_some_and(|name| path::is_markdown(&name)) {
            self.kept = Arc::default();
        }
    }

    pub fn disk_changed(&mut self) {
        (self.listing, self.verdict, self.names, self.kept) = Default::default();
    }

    /// Whether a change on disk to `file` could alter a run. A build's output could not.
    pub fn depends_on(&self, file: &str) -> bool {
        if path::is_under(file, ".git") {
            return GIT_SIGNS.contains(&file);
        }
        let Some(Ok(Analysis { sources, .. })) = &self.verdict else { return true };
        sources.tree().has(file) || !sources.is_ignored(file)
    }

    /// The working tree under `buffers`, without judging it.
    pub fn sources(&mut self, buffers: &[Buffer]) -> Result<Sources> {
        Ok(Sources::new(self.snapshot(buffers)?, Some(self.cache.clone())))
    }

    pub fn judge(&mut self, buffers: &[Buffer], options: ReadOptions) {
        if self.verdict.is_some() {
            return;
        }
        let (start, is_listed) = (Instant::now(), self.listing.is_some());
        self.verdict = Some(self.analyse(buffers, options));
        if !is_listed {
            self.last_look = (Instant::now(), start.elapsed());
        }
    }

    fn analyse(&mut self, buffers: &[Buffer], options: ReadOptions) -> Result<Analysis> {
        let snapshot = self.snapshot(buffers)?;
        let (cache, history) = (Some(self.cache.clone()), self.history.clone());
        let (symbols, kept) = (CodeSearch::Once(self.names.clone()), Some(self.kept.clone()));
        Ok(Analysis::run(snapshot, &Options { look_at_disk: true, cache, history, symbols, kept, ..options()? })?)
    }

    /// As `--worktree` would see it once all is saved. Of two buffers for one file, the later stands.
    fn snapshot(&mut self, buffers: &[Buffer]) -> Result<Snapshot> {
        let listing = self.listing.take().map_or_else(|| Snapshot::worktree(&self.repository), Ok)?;
        let on_disk = std::cell::LazyCell::new(|| Sources::new(listing.overlaid(BTreeMap::new()), None));
        let overlay = buffers.iter().filter_map(|buffer| {
            let file = self.name_of(&buffer.file)?;
            let is_seen = listing.tree().has_file(&file) || (buffer.is_new && !on_disk.is_ignored(&file));
            is_seen.then(|| (file, buffer.text.clone().into()))
        });
        let snapshot = listing.overlaid(overlay.collect());
        self.listing = Some(listing);
        Ok(snapshot)
    }
}
