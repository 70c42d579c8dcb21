//! Maps that are tables.

use super::{Map, NoteIndex, Row, Target, introduction, promises_loading};
use crate::config::retrieval::MapShape;
use crate::model::path;
use crate::prose::segments::{self, Narrowing, Token};
use crate::prose::token::TokenKind;
use crate::prose::words::{DESCRIPTION, NOT_A_MAP, ROUTING};
use crate::prose::{phrase, pieces};
use crate::syntax::markdown::{Block, Document, Table, unwrapped};

const OVERFLOW: &str = "the row has more cells than the header; write a `|` inside a cell as `\\|`";

const STRAY: &str = "a blank line or a comment above this row ends the table";

/// The text of a table's header cells.
fn headers(document: &Document, table: &Table) -> Vec<String> {
    table.rows.iter().take(1).flat_map(|row| document.cells(row)).map(|cell| unwrapped(document.source(cell))).collect()
}

/// The tables that have a column for each of `wanted`, with those columns' numbers.
pub fn matching_tables<'a>(document: &'a Document, wanted: &[&String]) -> Vec<(&'a Table, Vec<usize>)> {
    let columns = |table: &'a Table| {
        let headers = headers(document, table);
        let column = |name: &&String| {
            let exact = headers.iter().position(|header| phrase::same(header, name));
            exact.or_else(|| headers.iter().position(|header| phrase::opening(header, name).is_some()))
        };
        Some((table, wanted.iter().map(column).collect::<Option<_>>()?))
    };
    document.tables.iter().filter_map(columns).collect()
}

pub fn pinned(document: &Document, wanted: [&String; 2], strict: bool, notes: &NoteIndex<'_>) -> Vec<Map> {
    let tables = matching_tables(document, &wanted).into_iter();
    tables
        .filter_map(|(table, columns)| read(document, table, [columns[0], columns[1]], strict, notes))
        .map(|map| Map { names_its_scopes: true, ..map })
        .collect()
}

pub fn discover(document: &Document, table: &Table, notes: &NoteIndex<'_>) -> Option<Map> {
    let (header, body) = table.rows.split_first()?;
    let (first, headers) = (document.cells(header).first()?, headers(document, table));
    let heading = document.headings_above(first).next().map_or("", |heading| document.source(heading));
    if headers.len() < 2 || NOT_A_MAP.found_in(heading) {
        return None;
    }
    let column = |number: usize| body.iter().filter_map(move |row| document.cells(row).get(number));
    let folders = notes.folders_named_above(document, first);
    let note_score = |number: usize| {
        let cells: Vec<Vec<Target>> = column(number).map(|cell| notes.targets(document, cell, &folders)).collect();
        let count = |is: fn(&Target) -> bool| cells.iter().filter(|targets| targets.iter().any(is)).count();
        (
            count(|target| target.is_note),
            count(|target| target.path.is_some() || target.written.contains('/')),
            count(|target| target.path.is_some()),
        )
    };
    let (note_column, (note_rows, named_rows, document_rows)) =
        (0..headers.len()).rev().map(|number| (number, note_score(number))).max_by_key(|(_, score)| *score)?;
    if named_rows * 2 < body.len().max(1) || NOT_A_MAP.found_in(&headers[note_column]) {
        return None;
    }

    let others =
        || (0..headers.len()).rev().filter(|number| *number != note_column && !NOT_A_MAP.found_in(&headers[*number]));
    // A column of document names lists templates or agents, not the files that a note governs.
    let is_plain_path = |token: &Token| {
        let is_document = token.kind == TokenKind::File && path::is_markdown(&token.text);
        token.narrowing != Narrowing::Prose
            && !is_document
            && (token.looks_like_path() || (token.text.contains('/') && !token.text.contains(' ')))
    };
    let path_rows =
        |number: usize| column(number).filter(|cell| scopes(document, cell, false).iter().any(is_plain_path)).count();
    let routes = |number: &usize| ROUTING.found_in(&headers[*number]);
    let describes = |number: &usize| DESCRIPTION.found_in(&headers[*number]) && !routes(number);
    let by_paths = others()
        .filter(|number| !describes(number))
        .map(|number| (number, path_rows(number)))
        .max_by_key(|(number, rows)| (*rows > 0 && routes(number), *rows));
    // "`src/api/**` を編集するとき": the words around a glob or folder cannot be read, but it is a scope in any language.
    let area_rows =
        |number: usize| column(number).filter(|cell| scopes(document, cell, false).iter().any(super::is_area)).count();
    let by_areas = || {
        others()
            .filter(|number| !describes(number))
            .find(|number| note_rows * 2 >= body.len() && area_rows(*number) * 2 >= body.len())
    };
    let scope_column = match by_paths {
        Some((number, rows)) if rows * 2 >= body.len() && (note_rows > 0 || (routes(&number) && rows > 1)) => number,
        Some((number, rows)) if rows > 0 && routes(&number) && note_rows > 0 => number,
        _ => by_areas().or_else(|| others().rfind(routes).filter(|_| document_rows > 1))?,
    };
    let mut map = read(document, table, [scope_column, note_column], false, notes)?;
    // Nobody promised that each row of a discovered table is a route.
    map.unparsed.retain(|(_, reason)| [OVERFLOW, STRAY].contains(reason) && note_rows > 0);
    Some(map)
}

fn read(
    document: &Document,
    table: &Table,
    [scope_column, note_column]: [usize; 2],
    strict: bool,
    notes: &NoteIndex<'_>,
) -> Option<Map> {
    let (header, body) = table.rows.split_first()?;
    let (first, headers) = (document.cells(header).first()?, headers(document, table));
    let folders = notes.folders_named_above(document, first);
    let mut map = Map {
        shape: MapShape::Table { scopes: headers.get(scope_column)?.clone(), notes: headers.get(note_column)?.clone() },
        place: document.place(&header.range),
        rows: Vec::new(),
        unparsed: Vec::new(),
        promises_loading: promises_loading(&format!("{} {}", headers.join(" "), introduction(document, first))),
        names_its_scopes: ROUTING.found_in(headers.get(scope_column)?),
        strict,
    };
    for written in body {
        let cells = document.cells(written);
        let (Some(scope_cell), Some(note_cell)) = (cells.get(scope_column), cells.get(note_column)) else { continue };
        let mut row = Row {
            place: document.place(&scope_cell.range),
            scopes: scopes(document, scope_cell, strict),
            targets: notes.targets(document, note_cell, &folders),
        };
        // A blank or ditto cell may mean the note above, which is enough to account for a claim.
        if let Some(above) =
            map.rows.last().filter(|_| !strict && matches!(document.source(note_cell), "" | "〃" | "\"" | "↑" | "同上"))
        {
            row.targets = above.targets.iter().map(|target| Target { secondary: true, ..target.clone() }).collect();
        }
        match (written.overflows, row.targets.is_empty(), row.scopes.is_empty()) {
            (true, ..) => map.unparsed.push((written.range.clone(), OVERFLOW)),
            (_, true, true) => {}
            (_, true, _) if strict => map.unparsed.push((written.range.clone(), "the row names no note")),
            (_, _, true) if strict => map.unparsed.push((written.range.clone(), "the row names no scope")),
            (_, false, false) => map.rows.push(row),
            _ => {}
        }
    }
    map.unparsed.extend(stray_rows(document, table).map(|row| (row, STRAY)));
    Some(map)
}

/// Lines shaped like rows that follow the table, and are in no table.
fn stray_rows(document: &Document, table: &Table) -> impl Iterator<Item = std::ops::Range<usize>> {
    let text = &document.text;
    let end = table.rows.last().map_or(text.content.len(), |row| row.range.end);
    let start_of = |table: &Table| table.rows.first().map_or(0, |header| header.range.start);
    let next_table = document
        .tables
        .get(document.tables.partition_point(|table| start_of(table) < end))
        .map_or(text.content.len(), start_of);
    let lines = text
        .slice(&(end..next_table))
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("<!--"));
    lines.take_while(|line| line.starts_with('|')).map(|line| text.range_of(line))
}

fn scopes(document: &Document, cell: &Block, dots_only: bool) -> Vec<Token> {
    let mut tokens = Vec::new();
    segments::read(document, &pieces::of(document, cell, cell.range.clone()), dots_only, &mut tokens);
    tokens
}
