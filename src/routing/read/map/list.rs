//! Maps that are lists: "- `src/api/**` → `rules/api.md`", in either order.

use std::collections::BTreeMap;

use super::setting::Setting;
use super::{Map, NoteIndex, Row, Target, genre, phrase_row};
use crate::prose::phrase;
use crate::prose::pieces::{self, Mark, Piece};
use crate::prose::segments::Narrowing;
use crate::prose::words::{NOT_A_MAP, ROUTING};
use crate::routing::words::LAYOUT;
use crate::syntax::markdown::{Block, BlockKind, Document, unwrapped};

/// One route may be chance.
const LEAST_ROUTES: usize = 2;

pub fn under_heading(document: &Document, heading: &str, notes: &NoteIndex<'_>) -> Vec<Map> {
    let lists = lists(document).into_values().filter(|items| phrase::same(&heading_of(document, items[0]), heading));
    let maps = lists.map(|items| read(document, &items, &Setting::of_block(document, items[0], notes), notes));
    maps.filter(|map| map.rows.iter().any(Row::has_note)).collect()
}

pub fn discover(document: &Document, notes: &NoteIndex<'_>) -> Vec<Map> {
    lists(document).into_values().filter_map(|items| as_map(document, &items, notes)).collect()
}

fn as_map(document: &Document, items: &[&Block], notes: &NoteIndex<'_>) -> Option<Map> {
    let names_something = |block: &Block| {
        let source = document.source(block);
        !block.inlines.is_empty() || source.contains(".md") || source.contains("/*")
    };
    let naming = items.iter().filter(|item| with_children(document, item).iter().any(names_something)).count();
    if naming < LEAST_ROUTES {
        return None;
    }
    let setting = Setting::of_block(document, items[0], notes);
    if NOT_A_MAP.found_in(&setting.heading) {
        return None;
    }
    let map = read(document, items, &setting, notes);
    let is_certain = is_mostly_routes(&map, items.len(), &setting);
    if !(is_certain || is_a_list_of_notes(&map, items.len()))
        || genre::is_log_or_steps(document, items, &setting)
        || genre::only_cites(document, &map)
    {
        return None;
    }
    let is_about_parts = LAYOUT.found_in(&setting.heading) && !map.promises_loading;
    Some(if is_certain && !is_about_parts { map } else { map.inferred() })
}

fn is_mostly_routes(map: &Map, items: usize, setting: &Setting) -> bool {
    let is_plain = |row: &&Row| {
        let is_area_of_note = row.has_area() && row.leads_to_a_note();
        row.has_path()
            && row.has_note()
            && !row.inferred
            && (is_area_of_note || row.scopes.iter().all(|token| token.narrowing != Narrowing::Prose))
    };
    let routes: Vec<&Row> = map.rows.iter().filter(is_plain).collect();
    let to_notes = routes.iter().any(|row| row.leads_to_a_note());
    let by_glob =
        routes.iter().all(|row| row.scopes.iter().any(|token| token.text.ends_with('/') || token.text.contains('*')));
    routes.len() >= LEAST_ROUTES
        && routes.len() * 2 >= items
        && (to_notes || (by_glob && ROUTING.found_in(&setting.introduction)))
}

/// Most items name a note, and some give its scope, while the others give a topic or say "always".
fn is_a_list_of_notes(map: &Map, items: usize) -> bool {
    let to_notes = || map.rows.iter().filter(|row| row.leads_to_a_note());
    let gives_scope = |row: &&Row| {
        row.scopes.iter().any(|token| match token.narrowing {
            Narrowing::Prose => token.looks_like_path() && token.text.contains('*'),
            _ => super::is_area(token) || token.looks_like_ending(),
        })
    };
    to_notes().count() * 2 > items && to_notes().filter(gives_scope).count() >= LEAST_ROUTES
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

fn read(document: &Document, items: &[&Block], setting: &Setting, notes: &NoteIndex<'_>) -> Map {
    let from = |blocks: &[Block]| {
        let mut targets: Vec<Target> =
            blocks.iter().flat_map(|block| notes.targets(document, block, &setting.folders)).collect();
        if targets.iter().any(|target| !target.inferred) {
            targets.retain(|target| !target.inferred);
        }
        if targets.is_empty() { None } else { phrase_row::read(document, &joined(document, blocks), targets) }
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
    setting.list(document.place(&items[0].range), items.iter().filter_map(row_of).collect())
}

/// An item and its children as one phrase.
fn joined<'a>(document: &'a Document, blocks: &'a [Block]) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    for (number, block) in blocks.iter().enumerate() {
        let mark = if number == 1 { Mark::Dash } else { Mark::Dot };
        pieces.extend((number > 0).then_some(Piece { mark, text: "", range: block.range.start..block.range.start }));
        pieces.extend(pieces::of(document, block, block.range.clone()));
    }
    pieces
}
