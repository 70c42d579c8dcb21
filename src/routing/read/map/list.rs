//! Maps that are lists: "- `src/api/**` → `rules/api.md`", in either order.

use std::collections::BTreeMap;

use super::{Map, NoteIndex, Row, Target, introduction, promises_loading};
use crate::config::retrieval::MapShape;
use crate::prose::phrase;
use crate::prose::pieces::{self, Mark, Piece};
use crate::prose::segments::{self, Narrowing, Token};
use crate::prose::token::TokenKind;
use crate::prose::words::{NOT_A_MAP, ROUTING};
use crate::syntax::markdown::{Block, BlockKind, Document, unwrapped};

pub fn under_heading(document: &Document, heading: &str, notes: &NoteIndex<'_>) -> Vec<Map> {
    let lists = lists(document).into_values().filter(|items| phrase::same(&heading_of(document, items[0]), heading));
    lists.map(|items| read(document, &items, notes)).filter(|map| map.rows.iter().any(Row::has_note)).collect()
}

pub fn discover(document: &Document, notes: &NoteIndex<'_>) -> Vec<Map> {
    let as_map = |items: Vec<&Block>| {
        let names_something = |block: &Block| !block.inlines.is_empty() || document.source(block).contains(".md");
        let naming = items.iter().filter(|item| with_children(document, item).iter().any(names_something)).count();
        if naming < 2 || NOT_A_MAP.found_in(&heading_of(document, items[0])) {
            return None;
        }
        let map = read(document, &items, notes);
        let is_plain = |row: &&Row| {
            let is_area_of_note = row.has_area() && row.targets.iter().any(|target| target.is_note);
            row.has_path()
                && row.has_note()
                && (is_area_of_note || row.scopes.iter().all(|token| token.narrowing != Narrowing::Prose))
        };
        let routes: Vec<&Row> = map.rows.iter().filter(is_plain).collect();
        let to_notes = routes.iter().any(|row| row.targets.iter().any(|target| target.is_note));
        let by_glob = routes
            .iter()
            .all(|row| row.scopes.iter().any(|token| token.text.ends_with('/') || token.text.contains('*')));
        let is_map = routes.len() >= 2
            && routes.len() * 2 >= items.len()
            && (to_notes || (by_glob && ROUTING.found_in(&introduction(document, items[0]))));
        is_map.then_some(map)
    };
    lists(document).into_values().filter_map(as_map).collect()
}

fn lists(document: &Document) -> BTreeMap<usize, Vec<&Block>> {
    let mut lists: BTreeMap<usize, Vec<&Block>> = BTreeMap::new();
    for block in &document.blocks {
        if let BlockKind::Item { list } = block.kind {
            lists.entry(list).or_default().push(block);
        }
    }
    lists
}

/// An item, and the items directly under it.
fn with_children<'a>(document: &'a Document, item: &Block) -> &'a [Block] {
    let id = document.blocks.partition_point(|block| block.range.start < item.range.start);
    let children = document
        .blocks
        .iter()
        .skip(id + 1)
        .take_while(|block| block.lead_in == Some(id) && matches!(block.kind, BlockKind::Item { .. }))
        .count();
    document.blocks.get(id..=id + children).unwrap_or(&[])
}

fn heading_of(document: &Document, item: &Block) -> String {
    document.headings_above(item).next().map(|heading| unwrapped(document.source(heading))).unwrap_or_default()
}

fn read(document: &Document, items: &[&Block], notes: &NoteIndex<'_>) -> Map {
    let folders = notes.folders_named_above(document, items[0]);
    let from = |blocks: &[Block]| {
        row(document, blocks, blocks.iter().flat_map(|block| notes.targets(document, block, &folders)).collect())
    };
    // One side may stand in the item, and the other in the items nested under it.
    let row_of = |item: &&Block| match from(std::slice::from_ref(*item)) {
        Some(row) if row.has_path() => Some(row),
        alone => Some(with_children(document, item))
            .filter(|family| family.len() > 1)
            .and_then(from)
            .filter(|row| row.has_path() && row.targets.len() == 1)
            .or(alone),
    };
    Map {
        shape: MapShape::List { heading: heading_of(document, items[0]) },
        place: document.place(&items[0].range),
        rows: items.iter().filter_map(row_of).collect(),
        unparsed: Vec::new(),
        promises_loading: promises_loading(&introduction(document, items[0])),
        names_its_scopes: false,
        strict: false,
    }
}

fn row(document: &Document, blocks: &[Block], mut targets: Vec<Target>) -> Option<Row> {
    // Beside a known note, `README.md` is a scope.
    if targets.iter().any(|target| target.is_note) {
        targets.retain(|target| target.is_note);
    }
    let first = targets.first_mut()?;
    first.secondary = false;
    let is_target = |piece: &Piece<'_>| {
        !piece.text.is_empty() && targets.iter().any(|target| target.range.contains(&piece.range.start))
    };
    let mut pieces = Vec::new();
    for (number, block) in blocks.iter().enumerate() {
        let mark = if number == 1 { Mark::Dash } else { Mark::Dot };
        pieces.extend((number > 0).then_some(Piece { mark, text: "", range: block.range.start..block.range.start }));
        pieces.extend(pieces::of(document, block, block.range.clone()));
    }
    let read = |clause: &[Piece<'_>]| {
        let mut tokens = Vec::new();
        segments::read(document, clause, false, &mut tokens);
        tokens
    };
    let sides: Vec<&[Piece<'_>]> = pieces
        .split(|piece| is_target(piece) || matches!(piece.mark, Mark::Dash | Mark::FullStop))
        .map(unbracketed)
        .collect();
    let asides = sides.iter().flat_map(|side| side.split(|piece| matches!(piece.mark, Mark::Open | Mark::Close)));
    let is_plain = |tokens: &Vec<Token>| {
        tokens.iter().any(Token::looks_like_path) && tokens.iter().all(|token| token.narrowing != Narrowing::Prose)
    };
    // The scope is the first clause made of paths; failing that, the whole item is a topic.
    let clause = sides.iter().copied().chain(asides).map(read).find(is_plain);
    let scopes = clause.unwrap_or_else(|| {
        let mut topic: Vec<Token> = sides.iter().flat_map(|side| read(side)).collect();
        // In "when you change `a/`, please read NOTE", the last clause only leads to the note.
        let ends_in_note = pieces.iter().rfind(|piece| piece.mark != Mark::FullStop).is_some_and(is_target)
            && pieces.iter().all(|piece| piece.mark != Mark::Dash);
        topic.pop_if(|last| {
            ends_in_note
                && last.kind == TokenKind::Prose
                && sides.iter().flat_map(|side| side.iter()).any(segments::is_path)
        });
        topic.into_iter().map(|token| Token { narrowing: Narrowing::Prose, ..token }).collect()
    });
    Some(Row { place: scopes.first()?.place.clone(), scopes, targets })
}

/// "[api](api.md) (`api/**`)" has nothing but its scope in the parentheses.
fn unbracketed<'a, 'b>(side: &'a [Piece<'b>]) -> &'a [Piece<'b>] {
    match side {
        [open, inner @ .., close]
            if open.mark == Mark::Open
                && close.mark == Mark::Close
                && inner.iter().all(|piece| piece.mark != Mark::Open) =>
        {
            inner
        }
        _ => side,
    }
}
