//! Parses that outlive one snapshot, so that a run over many commits, saves or keystrokes parses each text once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::git::BlobId;
use crate::model::lock;
use crate::syntax::markdown::{Document, Outline};
use crate::syntax::text::Text;

/// No more text than this is kept.
const KEPT_BYTES: usize = 48 << 20;

/// It holds the last contents seen at each path, which keeps a long history's memory flat.
#[derive(Default)]
pub struct ParseCache(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    by_path: HashMap<Arc<str>, Entry>,
    bytes: usize,
}

struct Entry {
    contents: BlobId,
    text: Arc<Text>,
    parses: Parses,
}

#[derive(Default, Clone)]
pub(super) struct Parses {
    pub document: Option<Arc<Document>>,
    pub outline: Option<Outline>,
}

impl ParseCache {
    pub(super) fn text(&self, path: &str, contents: BlobId) -> Option<Arc<Text>> {
        lock(&self.0).by_path.get(path).filter(|entry| entry.contents == contents).map(|entry| entry.text.clone())
    }

    pub(super) fn keep_text(&self, contents: BlobId, text: &Arc<Text>) {
        let mut entries = lock(&self.0);
        entries.bytes -= entries.by_path.remove(&text.path).map_or(0, |old| old.text.content.len());
        if entries.bytes + text.content.len() <= KEPT_BYTES {
            entries.bytes += text.content.len();
            entries
                .by_path
                .insert(text.path.clone(), Entry { contents, text: text.clone(), parses: Parses::default() });
        }
    }

    /// Reads or changes what is known of this very text.
    pub(super) fn parses<T>(&self, text: &Arc<Text>, visit: impl FnOnce(&mut Parses) -> T) -> Option<T> {
        let mut entries = lock(&self.0);
        let entry = entries.by_path.get_mut(&text.path).filter(|entry| Arc::ptr_eq(&entry.text, text))?;
        Some(visit(&mut entry.parses))
    }
}
