//! What an extractor of claims is given: one note, and no way to reach a map.

use crate::syntax::markdown::Document;

/// A document, as the side that claims.
#[derive(Clone, Copy)]
pub struct NoteSource<'a>(&'a Document);

impl<'a> NoteSource<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self(document)
    }

    pub fn document(self) -> &'a Document {
        self.0
    }
}
