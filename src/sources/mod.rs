//! The files of a snapshot as text and as parsed documents, each read once.

mod error;
mod ignored;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, OnceLock};

pub use error::SourceError;

use crate::git::{BlobId, Snapshot};
use crate::model::lock;
use crate::model::tree::Tree;
use crate::syntax::data::SyntaxError;
use crate::syntax::markdown::{Document, Outline};
use crate::syntax::text::Text;

/// Parses that outlive one snapshot, so that a run over many commits parses each blob once.
#[derive(Default)]
pub struct ParseCache {
    texts: Latest<Text>,
    documents: Latest<Document>,
}

/// The last blob seen at each path, which keeps a long history's memory flat.
type Latest<T> = Mutex<HashMap<String, (BlobId, Arc<T>)>>;
type Loaded<T> = Mutex<BTreeMap<String, Result<Arc<T>, SourceError>>>;

/// The first files glanced at are the ones that several rules look at, so this much of them is kept.
const GLANCED_BYTES: usize = 6 << 20;

#[derive(Default)]
struct Glanced {
    texts: HashMap<String, Arc<Text>>,
    bytes: usize,
}

pub struct Sources {
    pub snapshot: Snapshot,
    cache: Option<Arc<ParseCache>>,
    texts: Loaded<Text>,
    documents: Loaded<Document>,
    glanced: Mutex<Glanced>,
    ignores: Mutex<HashMap<String, Arc<OnceLock<ignore::gitignore::Gitignore>>>>,
}

impl Sources {
    pub fn new(snapshot: Snapshot, cache: Option<Arc<ParseCache>>) -> Self {
        Self {
            snapshot,
            cache,
            texts: Mutex::default(),
            documents: Mutex::default(),
            glanced: Mutex::default(),
            ignores: Mutex::default(),
        }
    }

    pub fn tree(&self) -> &Tree {
        self.snapshot.tree()
    }

    /// A source's text. Asking for it makes the file a source of this run.
    pub fn text(&self, path: &str) -> Result<Arc<Text>, SourceError> {
        self.load(&self.texts, self.cache.as_ref().map(|cache| &cache.texts), path, || self.glance(path))
    }

    pub fn markdown(&self, path: &str) -> Result<Arc<Document>, SourceError> {
        let text = self.text(path)?;
        self.load(&self.documents, self.cache.as_ref().map(|cache| &cache.documents), path, || {
            parse(text, Document::parse).map(Arc::new)
        })
    }

    /// A file's text, not counted as a source and not always kept: for a probe, or for one of thousands.
    pub fn glance(&self, path: &str) -> Result<Arc<Text>, SourceError> {
        let kept = lock(&self.texts).get(path).cloned();
        let recent = || lock(&self.glanced).texts.get(path).cloned().map(Ok);
        kept.or_else(recent).unwrap_or_else(|| {
            let text = Arc::new(self.decode(path)?);
            let mut glanced = lock(&self.glanced);
            if glanced.bytes + text.content.len() <= GLANCED_BYTES {
                glanced.bytes += text.content.len();
                glanced.texts.insert(path.to_owned(), text.clone());
            }
            Ok(text)
        })
    }

    /// As [`Self::glance`], parsed.
    pub fn glance_at_markdown(&self, path: &str) -> Result<Arc<Document>, SourceError> {
        self.parse_once(self.glance(path)?)
    }

    /// Parses a text that was glanced at, unless its document is kept already.
    pub fn parse_once(&self, text: Arc<Text>) -> Result<Arc<Document>, SourceError> {
        self.kept_document(&text.path).unwrap_or_else(|| parse(text, Document::parse).map(Arc::new))
    }

    /// As [`Self::parse_once`], for its headings and links alone.
    pub fn skim(&self, text: Arc<Text>) -> Result<Outline, SourceError> {
        self.kept_document(&text.path).map_or_else(|| parse(text, Outline::skim), |kept| kept.map(Outline::of))
    }

    fn kept_document(&self, path: &str) -> Option<Result<Arc<Document>, SourceError>> {
        lock(&self.documents).get(path).cloned()
    }

    /// Every source of this run, in path order.
    pub fn read_so_far(&self) -> Vec<(String, Result<Arc<Text>, SourceError>)> {
        lock(&self.texts).iter().map(|(path, text)| (path.clone(), text.clone())).collect()
    }

    fn decode(&self, path: &str) -> Result<Text, SourceError> {
        Ok(Text::decode(path, self.snapshot.read(path)?)?)
    }

    fn load<T>(
        &self,
        loaded: &Loaded<T>,
        latest: Option<&Latest<T>>,
        path: &str,
        make: impl FnOnce() -> Result<Arc<T>, SourceError>,
    ) -> Result<Arc<T>, SourceError> {
        if let Some(known) = lock(loaded).get(path) {
            return known.clone();
        }
        let latest = latest.and_then(|latest| Some((latest, self.snapshot.blob_id(&self.snapshot.follow(path)?)?)));
        let reused = latest.and_then(|(latest, blob)| {
            lock(latest).get(path).filter(|(known, _)| *known == blob).map(|(_, value)| value.clone())
        });
        let result = reused.map_or_else(make, Ok);
        if let (Some((latest, blob)), Ok(value)) = (latest, &result) {
            lock(latest).insert(path.to_owned(), (blob, value.clone()));
        }
        lock(loaded).insert(path.to_owned(), result.clone());
        result
    }
}

fn parse<T>(text: Arc<Text>, parser: fn(Arc<Text>) -> Result<T, SyntaxError>) -> Result<T, SourceError> {
    let over_limit =
        |error: SyntaxError| SourceError::OverLimit { line: text.line_of(error.offset), message: error.message };
    parser(text.clone()).map_err(over_limit)
}
