//! The route extractor.
//!
//! It is given one document and a [`NoteIndex`], which holds paths and no contents, so it cannot
//! see a note's header.

mod list;
mod table;
mod targets;

use std::ops::Range;

pub use table::matching_tables;
pub use targets::{NoteIndex, Target};

use crate::config::retrieval::MapShape;
use crate::model::place::Place;
use crate::prose::segments::Token;
use crate::prose::token::TokenKind;
use crate::prose::words::PROMISE;
use crate::syntax::markdown::{Block, Document};

/// A document, as the side that routes.
#[derive(Clone, Copy)]
pub struct MapSource<'a>(&'a Document);

impl<'a> MapSource<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self(document)
    }
}

#[derive(Debug, Clone)]
pub struct Map {
    pub shape: MapShape,
    /// The header row, or the first item.
    pub place: Place,
    pub rows: Vec<Row>,
    /// Rows that could not be read, with the reason.
    pub unparsed: Vec<(Range<usize>, &'static str)>,
    /// The text says that an agent loads the notes by itself, by path.
    pub promises_loading: bool,
    /// It is pinned, or its column is headed as one of scopes, so it is a map however little it agrees.
    pub names_its_scopes: bool,
    /// Pinned, and compared as if no row held prose.
    pub strict: bool,
}

#[derive(Debug, Clone)]
pub struct Row {
    /// Where the scopes stand.
    pub place: Place,
    pub scopes: Vec<Token>,
    pub targets: Vec<Target>,
}

/// The tables or lists of this shape.
pub fn pinned(MapSource(document): MapSource<'_>, shape: &MapShape, strict: bool, notes: &NoteIndex<'_>) -> Vec<Map> {
    match shape {
        MapShape::Table { scopes, notes: note_header } => table::pinned(document, [scopes, note_header], strict, notes),
        MapShape::List { heading } => list::under_heading(document, heading, notes)
            .into_iter()
            .map(|map| Map { strict, names_its_scopes: true, ..map })
            .collect(),
    }
}

/// Every table or list that has notes on one side and scopes on the other.
pub fn discover(MapSource(document): MapSource<'_>, notes: &NoteIndex<'_>) -> Vec<Map> {
    let tables = document.tables.iter().filter_map(|table| table::discover(document, table, notes));
    tables.chain(list::discover(document, notes)).collect()
}

/// The heading and the sentence above a table or list.
fn introduction(document: &Document, first: &Block) -> String {
    let above = document.headings_above(first).take(1).chain(document.lead_ins(first));
    above.map(|block| document.source(block)).collect::<Vec<_>>().join(" ")
}

fn promises_loading(text: &str) -> bool {
    PROMISE.found_in(text)
}

impl Row {
    pub fn has_path(&self) -> bool {
        self.scopes
            .iter()
            .any(|token| token.looks_like_path() || (token.text.contains('/') && !token.text.contains(' ')))
    }

    pub fn has_area(&self) -> bool {
        self.scopes.iter().any(is_area)
    }

    fn has_note(&self) -> bool {
        self.targets.iter().any(|target| target.path.is_some())
    }
}

/// A folder or glob, as opposed to one file, which a sentence may name for many reasons.
fn is_area(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Folder | TokenKind::Glob)
}
