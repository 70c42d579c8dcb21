//! What the words around a path say about it.

use std::ops::Range;

use super::words::Words;
use crate::syntax::markdown::{Block, BlockKind, Document, InlineKind, unwrapped};

/// A sentence can be a whole page of an unwrapped table; words this far off say nothing.
const REACH: usize = 400;

/// The prose around a token, with code spans left out.
pub struct Context {
    sentence: String,
    /// The rest of its item or row, the column's header, what introduces it, and its headings.
    surroundings: String,
}

impl Context {
    pub fn of(document: &Document, block: &Block, token: &Range<usize>) -> Self {
        let content = &document.text.content;
        let start = content.floor_char_boundary(token.start.saturating_sub(REACH)).max(block.range.start);
        let end = content.floor_char_boundary(token.end + REACH).min(block.range.end);
        let (before, after) = (prose(document, block, start..token.start), prose(document, block, token.end..end));
        let ends = |text: &str| -> Vec<usize> {
            let stops = text.match_indices(". ").map(|(at, _)| at);
            stops.filter(|at| !["e.g", "i.e", "etc", "vs"].iter().any(|short| text[..*at].ends_with(short))).collect()
        };
        let opening = ends(&before).last().map_or(0, |at| at + 2);
        let sentence =
            format!("{} {}", &before[opening..], &after[..ends(&after).first().copied().unwrap_or(after.len())]);

        let mut around: Vec<&Block> = document
            .lead_ins(block)
            .chain(document.headings_above(block).filter(|heading| heading.kind != BlockKind::Heading(1)))
            .collect();
        match block.kind {
            BlockKind::Cell { table, row, column } => {
                let rows = &document.tables[table].rows;
                around.extend(document.cells(&rows[row]).iter().chain(document.cells(&rows[0]).get(column)));
            }
            BlockKind::Item { .. } => around.push(block),
            _ => {}
        }
        let head = |block: &Block| {
            block.range.start..content.floor_char_boundary(block.range.start + REACH).min(block.range.end)
        };
        let surroundings =
            around.into_iter().map(|block| prose(document, block, head(block))).collect::<Vec<_>>().join(" | ");
        Self { sentence, surroundings }
    }

    pub fn sentence_has(&self, words: Words) -> bool {
        words.found_in(&self.sentence)
    }

    pub fn has(&self, words: Words) -> bool {
        self.sentence_has(words) || words.found_in(&self.surroundings)
    }
}

fn prose(document: &Document, block: &Block, range: Range<usize>) -> String {
    let (mut text, mut at) = (String::new(), range.start);
    let is_code = |kind: InlineKind| matches!(kind, InlineKind::Code | InlineKind::LinkedCode);
    for span in block.inlines.iter().filter(|inline| is_code(inline.kind) && range.contains(&inline.range.start)) {
        text.push_str(document.text.slice(&(at..span.range.start)));
        text.push('_');
        at = span.range.end;
    }
    text.push_str(document.text.slice(&(at..range.end)));
    unwrapped(&text) + " "
}
