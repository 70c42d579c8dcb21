//! Lines that name notes beside paths, and that no reader took for a map.

use std::collections::{BTreeMap, BTreeSet};

use super::grid::Grid;
use super::setting::{Setting, block_before, heading_at};
use super::{Map, MapSource, NoteIndex, genre, is_area, lines};
use crate::config::retrieval::MapShape;
use crate::model::place::Place;
use crate::prose::words::NOT_A_MAP;
use crate::routing::words::EXAMPLE_LANGUAGES;
use crate::syntax::markdown::{Block, BlockKind, Document};

#[derive(Debug)]
pub struct Lookalike {
    /// The first such line.
    pub place: Place,
    /// What would pin it.
    pub shape: MapShape,
    pub notes: BTreeSet<String>,
}

struct Line {
    place: Place,
    notes: Vec<String>,
}

/// One for each heading that has such lines, apart from those where one of `read` stands.
pub fn lookalikes(MapSource(document): MapSource<'_>, read: &[Map], notes: &NoteIndex<'_>) -> Vec<Lookalike> {
    let section = |offset: usize| heading_at(document, offset).map(|heading| heading.range.start);
    let rows = read.iter().flat_map(|map| &map.rows).filter(|row| row.has_scope());
    let understood: BTreeSet<Option<usize>> = rows.map(|row| section(row.place.bytes().start)).collect();
    let mut sections: BTreeMap<Option<usize>, Vec<Line>> = BTreeMap::new();
    for (line, row) in lines::rows(document, 0..document.text.content.len(), notes) {
        let section = section(line.start);
        if row.has_area()
            && !genre::names_a_line(document, &row)
            && !understood.contains(&section)
            && !is_example(document, line.start)
        {
            let notes = row.targets.into_iter().filter_map(|target| target.path).collect();
            sections.entry(section).or_default().push(Line { place: document.place(&line), notes });
        }
    }
    sections.into_values().filter_map(|lines| lookalike(document, lines, notes)).collect()
}

fn lookalike(document: &Document, lines: Vec<Line>, notes: &NoteIndex<'_>) -> Option<Lookalike> {
    let place = lines.first().filter(|_| lines.len() > 1)?.place.clone();
    let setting = Setting::at(document, place.bytes().start, notes);
    let blocks: Vec<&Block> = lines.iter().filter_map(|line| block_before(document, line.place.bytes().end)).collect();
    if NOT_A_MAP.found_in(&setting.heading) || genre::is_past(&setting) {
        return None;
    }
    let shape = match blocks.first().map(|block| block.kind) {
        Some(BlockKind::Cell { table, .. }) => columns(document, table, &setting, notes)?,
        // The reader of lists takes all that has two scopes, unless it knows it for something else.
        Some(BlockKind::Item { .. }) if genre::is_log_or_steps(document, &blocks, &setting) => return None,
        Some(BlockKind::Item { .. }) if is_cited(document, &lines, &setting, notes) => return None,
        _ => MapShape::List { heading: setting.heading },
    };
    Some(Lookalike { place, shape, notes: lines.into_iter().flat_map(|line| line.notes).collect() })
}

fn is_cited(document: &Document, found: &[Line], setting: &Setting, notes: &NoteIndex<'_>) -> bool {
    let rows = found.iter().flat_map(|line| lines::rows(document, line.place.bytes(), notes)).map(|(_, row)| row);
    genre::only_cites(document, &setting.list(found[0].place.clone(), rows.collect()))
}

/// The table's columns with the most paths and the most notes.
fn columns(document: &Document, table: usize, setting: &Setting, notes: &NoteIndex<'_>) -> Option<MapShape> {
    let grid = Grid::of_markdown(document, document.tables.get(table)?)?;
    if genre::is_log(&grid.headers, setting) || grid.headers.iter().any(|header| NOT_A_MAP.found_in(header)) {
        return None;
    }
    let with_notes = |number: &usize| {
        let targets = grid.column(*number).map(|cell| cell.targets(document, notes, &setting.folders));
        targets.filter(|targets| targets.iter().any(|target| target.is_note)).count()
    };
    let with_areas =
        |number: &usize| grid.column(*number).filter(|cell| cell.scopes(document, false).iter().any(is_area)).count();
    let numbers = || (0..grid.headers.len()).rev();
    let note_column = numbers().max_by_key(with_notes)?;
    let scope_column = numbers().filter(|number| *number != note_column).max_by_key(with_areas);
    let named = |number: usize| Some(grid.headers[number].clone()).filter(|it| it.contains(char::is_alphanumeric));
    Some(match (scope_column.filter(|number| with_areas(number) > 0).and_then(named), named(note_column)) {
        (Some(scopes), Some(notes)) => MapShape::Table { scopes, notes },
        _ => MapShape::List { heading: setting.heading.clone() },
    })
}

/// In a fence of Markdown or of commands, or in a comment.
fn is_example(document: &Document, offset: usize) -> bool {
    let fence = document.fences[..document.fences.partition_point(|fence| fence.range.start <= offset)].last();
    let html = document.html[..document.html.partition_point(|html| html.start <= offset)].last();
    fence.is_some_and(|fence| fence.range.contains(&offset) && EXAMPLE_LANGUAGES.has(&fence.language))
        || html.is_some_and(|html| html.contains(&offset) && document.text.slice(html).starts_with("<!--"))
}
