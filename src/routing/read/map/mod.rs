//! The route extractor.
//!
//! It is given one document and a [`NoteIndex`], which holds paths and no contents, so it cannot
//! see a note's header.

mod genre;
mod grid;
mod lines;
mod list;
mod lookalike;
mod phrase_row;
mod sections;
mod setting;
mod table;
mod targets;

use std::ops::Range;

pub use lookalike::{Lookalike, lookalikes};
pub use table::matching_tables;
pub use targets::{NoteIndex, Target};

use crate::config::retrieval::MapShape;
use crate::model::place::Place;
use crate::prose::segments::{Narrowing, Token};
use crate::prose::token::TokenKind;
use crate::syntax::markdown::Document;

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
    /// It is read as a route on less than certain evidence, so what follows from it is a warning at most.
    pub inferred: bool,
}

/// The tables or lists of this shape.
pub fn pinned(MapSource(document): MapSource<'_>, shape: &MapShape, strict: bool, notes: &NoteIndex<'_>) -> Vec<Map> {
    match shape {
        MapShape::Table { scopes, notes: note_header } => table::pinned(document, [scopes, note_header], strict, notes),
        MapShape::List { heading } => {
            let lists = list::under_heading(document, heading, notes);
            let pin = |map: Map| {
                let rows = map.rows.into_iter().map(|row| Row { inferred: row.rests_on_a_guess(), ..row }).collect();
                Map { strict, names_its_scopes: true, rows, ..map }
            };
            let mut others: Vec<Map> = unmarked(document, notes).filter(|map| map.shape == *shape).collect();
            if !lists.is_empty() {
                return lists.into_iter().map(pin).chain(others).collect();
            }
            if others.is_empty() {
                others.extend(lines::under_heading(document, heading, notes));
            }
            others.into_iter().map(pin).collect()
        }
    }
}

/// All that has notes on one side and scopes on the other.
pub fn discover(MapSource(document): MapSource<'_>, notes: &NoteIndex<'_>) -> Vec<Map> {
    let tables = grid::all(document).flat_map(|grid| table::discover(document, &grid, notes));
    tables.chain(list::discover(document, notes)).chain(unmarked(document, notes)).collect()
}

/// The maps that are neither tables nor lists.
fn unmarked(document: &Document, notes: &NoteIndex<'_>) -> impl Iterator<Item = Map> + use<> {
    lines::in_fences(document, notes).into_iter().chain(sections::discover(document, notes)).map(Map::inferred)
}

impl Map {
    fn inferred(mut self) -> Self {
        self.rows.iter_mut().for_each(|row| row.inferred = true);
        self
    }
}

impl Row {
    fn new(place: Place, scopes: Vec<Token>, targets: Vec<Target>) -> Self {
        let row = Self { place, scopes, targets, inferred: false };
        Self { inferred: row.rests_on_a_guess(), ..row }
    }

    fn rests_on_a_guess(&self) -> bool {
        self.targets.iter().any(|target| target.inferred) || self.scopes.iter().any(|token| token.inferred)
    }

    pub fn has_path(&self) -> bool {
        self.scopes.iter().any(is_path)
    }

    /// It has a path, or an ending that stands for a kind of file.
    pub fn has_scope(&self) -> bool {
        self.has_path() || self.scopes.iter().any(Token::looks_like_ending)
    }

    pub fn is_all_paths(&self) -> bool {
        self.scopes.iter().all(|token| token.looks_like_path() && token.narrowing == Narrowing::None)
    }

    pub fn has_area(&self) -> bool {
        self.scopes.iter().any(is_area)
    }

    pub fn leads_to_a_note(&self) -> bool {
        self.targets.iter().any(|target| target.is_note)
    }

    fn has_note(&self) -> bool {
        self.targets.iter().any(|target| target.path.is_some())
    }
}

fn is_path(token: &Token) -> bool {
    token.looks_like_path() || (token.text.contains('/') && !token.text.contains(' '))
}

/// A folder or glob, as opposed to one file, which a sentence may name for many reasons.
fn is_area(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Folder | TokenKind::Glob)
}
