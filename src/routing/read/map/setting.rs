//! The text above a map, which says what it is.

use super::{Map, NoteIndex, Row};
use crate::config::retrieval::MapShape;
use crate::model::place::Place;
use crate::prose::words::PROMISE;
use crate::syntax::markdown::{Block, BlockKind, Document, unwrapped};

pub struct Setting {
    /// The nearest heading.
    pub heading: String,
    /// The heading that the nearest is a section of.
    pub outer_heading: String,
    /// The nearest heading, and the sentences that lead to the map.
    pub introduction: String,
    /// The tracked folders that those name.
    pub folders: Vec<String>,
}

impl Setting {
    /// For the table or list that starts with `first`.
    pub fn of_block(document: &Document, first: &Block, notes: &NoteIndex<'_>) -> Self {
        Self::new(document, document.headings_above(first).next(), document.lead_ins(first).collect(), notes)
    }

    /// For what starts at `offset` and is no block: a fence, raw HTML or a line.
    pub fn at(document: &Document, offset: usize, notes: &NoteIndex<'_>) -> Self {
        let lead_in = block_before(document, offset).filter(|block| block.kind == BlockKind::Paragraph);
        Self::new(document, heading_at(document, offset), lead_in.into_iter().collect(), notes)
    }

    pub fn new(document: &Document, heading: Option<&Block>, lead_ins: Vec<&Block>, notes: &NoteIndex<'_>) -> Self {
        let title = |heading: Option<&Block>| heading.map(|heading| unwrapped(document.source(heading)));
        let above: Vec<&str> = heading.iter().chain(&lead_ins).map(|block| document.source(block)).collect();
        Self {
            heading: title(heading).unwrap_or_default(),
            outer_heading: title(heading.and_then(|heading| document.headings_above(heading).next()))
                .unwrap_or_default(),
            introduction: above.join(" "),
            folders: notes.folders_named_in(document, lead_ins.into_iter().chain(heading)),
        }
    }

    /// A map that is known by its heading.
    pub fn list(&self, place: Place, rows: Vec<Row>) -> Map {
        Map {
            shape: MapShape::List { heading: self.heading.clone() },
            place,
            rows,
            unparsed: Vec::new(),
            promises_loading: PROMISE.found_in(&self.introduction),
            names_its_scopes: false,
            strict: false,
        }
    }
}

/// The last block that starts at or before `offset`.
pub fn block_before(document: &Document, offset: usize) -> Option<&Block> {
    document.blocks[..document.blocks.partition_point(|block| block.range.start <= offset)].last()
}

pub fn heading_at(document: &Document, offset: usize) -> Option<&Block> {
    let block = block_before(document, offset)?;
    if matches!(block.kind, BlockKind::Heading(_)) { Some(block) } else { document.headings_above(block).next() }
}
