//! Maps that are tables.

use super::grid::{self, Cell, Grid};
use super::setting::Setting;
use super::{Map, NoteIndex, Row, Target, genre};
use crate::config::retrieval::MapShape;
use crate::model::path;
use crate::prose::phrase;
use crate::prose::segments::{Narrowing, Token};
use crate::prose::token::TokenKind;
use crate::prose::words::{DESCRIPTION, NOT_A_MAP, PROMISE, ROUTING};
use crate::routing::words::LAYOUT;
use crate::syntax::markdown::{Document, Table};

const OVERFLOW: &str = "the row has more cells than the header; write a `|` inside a cell as `\\|`";

const STRAY: &str = "a blank line or a comment above this row ends the table";

/// The numbers of the columns that hold the scopes and the notes.
type Columns = [usize; 2];

/// What counts when columns are chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Evidence {
    /// Only what is a note's name or a path by its shape.
    Certain,
    /// Also stems among other words, bare endings, and paths with a space or a bar.
    Inferred,
}

/// The tables that have a column for each of `wanted`, with those columns' numbers.
pub fn matching_tables<'a>(document: &'a Document, wanted: &[&String]) -> Vec<(&'a Table, Vec<usize>)> {
    let columns = |table| Some((table, columns_named(&Grid::of_markdown(document, table)?.headers, wanted)?));
    document.tables.iter().filter_map(columns).collect()
}

fn columns_named(headers: &[String], wanted: &[&String]) -> Option<Vec<usize>> {
    let column = |name: &&String| {
        let exact = headers.iter().position(|header| phrase::same(header, name));
        exact.or_else(|| headers.iter().position(|header| phrase::opening(header, name).is_some()))
    };
    wanted.iter().map(column).collect()
}

pub fn pinned(document: &Document, wanted: [&String; 2], strict: bool, notes: &NoteIndex<'_>) -> Vec<Map> {
    let matching: Vec<(Vec<usize>, Grid<'_>)> =
        grid::all(document).filter_map(|grid| Some((columns_named(&grid.headers, &wanted)?, grid))).collect();
    let has_markdown = matching.iter().any(|(_, grid)| grid.markdown.is_some());
    let as_map = |(columns, grid): &(Vec<usize>, Grid<'_>)| {
        // The pin was written for the Markdown table. One in HTML beside it merely has the same headers.
        let is_meant = grid.markdown.is_some() || !has_markdown;
        let setting = grid.setting(document, notes);
        let map = read(document, grid, &setting, [columns[0], columns[1]], strict && is_meant, notes)?;
        Some(if is_meant { Map { names_its_scopes: true, ..map } } else { map.inferred() })
    };
    matching.iter().filter_map(as_map).collect()
}

/// The map that the table is, and one more for each column that names another agent's copies of the same notes.
pub fn discover(document: &Document, grid: &Grid<'_>, notes: &NoteIndex<'_>) -> Vec<Map> {
    let setting = grid.setting(document, notes);
    if grid.headers.len() < 2 || NOT_A_MAP.found_in(&setting.heading) {
        return Vec::new();
    }
    let named = |number| grid.column(number).map(|cell| cell.targets(document, notes, &setting.folders)).collect();
    let targets: Vec<Vec<Vec<Target>>> = (0..grid.headers.len()).map(named).collect();
    let choose = |evidence| Some((columns(document, grid, &targets, evidence, notes)?, evidence));
    let chosen = choose(Evidence::Certain).or_else(|| choose(Evidence::Inferred));
    let Some(([scope_column, note_column], evidence)) = chosen.filter(|_| !genre::is_log(&grid.headers, &setting))
    else {
        return Vec::new();
    };
    let Some(mut map) = read(document, grid, &setting, [scope_column, note_column], false, notes) else {
        return Vec::new();
    };
    if genre::cites_lines(document, &map) || genre::lists_agents(document, &map) {
        return Vec::new();
    }
    // Nobody promised that each row of a discovered table is a route.
    let has_notes = targets[note_column].iter().flatten().any(|target| target.is_note);
    map.unparsed.retain(|(_, reason)| [OVERFLOW, STRAY].contains(reason) && has_notes);
    let lists_parts = LAYOUT.found_in(&grid.headers[scope_column]) && !map.names_its_scopes;
    let is_certain = evidence == Evidence::Certain && grid.markdown.is_some() && !lists_parts;

    let copies = (0..targets.len())
        .filter(|number| *number != scope_column && names_copies(&targets[note_column], &targets[*number]))
        .filter_map(|number| read(document, grid, &setting, [scope_column, number], false, notes))
        .map(|copy| Map { unparsed: Vec::new(), ..copy }.inferred());
    [if is_certain { map } else { map.inferred() }].into_iter().chain(copies).collect()
}

/// Whether most cells of `other` name a different note with the stem of the one in `notes`.
fn names_copies(notes: &[Vec<Target>], other: &[Vec<Target>]) -> bool {
    fn note(cell: &[Target]) -> Option<&str> {
        cell.first().filter(|target| target.is_note)?.path.as_deref()
    }
    let stem = |note| path::stem(note).trim_end_matches(".instructions");
    let pairs = notes.iter().zip(other).filter_map(|(own, other)| note(own).zip(note(other)));
    pairs.filter(|(own, other)| own != other && stem(own) == stem(other)).count() * 2 > notes.len()
}

/// `targets` holds what each cell of each column names.
fn columns(
    document: &Document,
    grid: &Grid<'_>,
    targets: &[Vec<Vec<Target>>],
    evidence: Evidence,
    notes: &NoteIndex<'_>,
) -> Option<Columns> {
    let (headers, rows) = (&grid.headers, grid.rows.len());
    let infers = evidence == Evidence::Inferred;
    let note_score = |cells: &[Vec<Target>]| {
        let count = |is: fn(&Target) -> bool| {
            cells.iter().filter(|cell| cell.iter().any(|target| is(target) && (infers || !target.inferred))).count()
        };
        (
            count(|target| target.is_note),
            count(|target| target.path.is_some() || target.written.contains('/')),
            count(|target| target.path.is_some()),
        )
    };
    let (note_column, (note_rows, named_rows, document_rows)) =
        targets.iter().map(|cells| note_score(cells)).enumerate().rev().max_by_key(|(_, score)| *score)?;
    if named_rows * 2 < rows.max(1) || NOT_A_MAP.found_in(&headers[note_column]) || (infers && note_rows < 2) {
        return None;
    }

    let routes = |number: &usize| ROUTING.found_in(&headers[*number]);
    let others =
        || (0..headers.len()).rev().filter(|number| *number != note_column && !NOT_A_MAP.found_in(&headers[*number]));
    let candidates = || others().filter(|number| !DESCRIPTION.found_in(&headers[*number]) || routes(number));
    let rows_with = |number: usize, is: &dyn Fn(&Token) -> bool| {
        let has = |cell: &&Cell<'_>| {
            cell.scopes(document, false).iter().any(|token| is(token) && (infers || !token.inferred))
        };
        grid.column(number).filter(has).count()
    };
    let is_plain_path = |token: &Token| {
        // A column of document names lists templates or agents, not the files that a note governs.
        let is_document = token.kind == TokenKind::File && path::is_markdown(&token.text);
        let is_path = super::is_path(token)
            || (infers && (token.looks_like_ending() || (token.text.contains(' ') && notes.is_tracked(&token.text))));
        token.narrowing != Narrowing::Prose && !is_document && is_path
    };
    let by_paths = candidates()
        .map(|number| (number, rows_with(number, &is_plain_path)))
        .max_by_key(|(number, paths)| (*paths > 0 && routes(number), *paths));
    // "`src/api/**` を編集するとき": the words around a glob or folder cannot be read, but it is a scope in any language.
    let by_areas =
        || candidates().find(|number| note_rows * 2 >= rows && rows_with(*number, &super::is_area) * 2 >= rows);
    let scope_column = match by_paths {
        Some((number, paths)) if paths * 2 >= rows && (note_rows > 0 || (routes(&number) && paths > 1)) => number,
        Some((number, paths)) if paths > 0 && routes(&number) && note_rows > 0 => number,
        _ => by_areas().or_else(|| others().rfind(routes).filter(|_| document_rows > 1))?,
    };
    Some([scope_column, note_column])
}

fn read(
    document: &Document,
    grid: &Grid<'_>,
    setting: &Setting,
    [scope_column, note_column]: Columns,
    strict: bool,
    notes: &NoteIndex<'_>,
) -> Option<Map> {
    let headers = &grid.headers;
    let mut map = Map {
        shape: MapShape::Table { scopes: headers.get(scope_column)?.clone(), notes: headers.get(note_column)?.clone() },
        place: document.place(&grid.header),
        rows: Vec::new(),
        unparsed: Vec::new(),
        promises_loading: PROMISE.found_in(&format!("{} {}", headers.join(" "), setting.introduction)),
        names_its_scopes: ROUTING.found_in(headers.get(scope_column)?),
        strict,
    };
    for written in &grid.rows {
        let cells = &written.cells;
        let (Some(scope_cell), Some(note_cell)) = (cells.get(scope_column), cells.get(note_column)) else { continue };
        let is_ditto = matches!(document.text.slice(&note_cell.range()), "" | "〃" | "\"" | "↑" | "同上");
        let targets = match map.rows.last() {
            // A blank or ditto cell may mean the note above, which is enough to account for a claim.
            Some(above) if is_ditto && !strict => {
                above.targets.iter().map(|target| Target { secondary: true, ..target.clone() }).collect()
            }
            _ => note_cell.targets(document, notes, &setting.folders),
        };
        let row = Row::new(document.place(&scope_cell.range()), scope_cell.scopes(document, strict), targets);
        match (written.overflows, row.targets.is_empty(), row.scopes.is_empty()) {
            (true, ..) => map.unparsed.push((written.range.clone(), OVERFLOW)),
            (_, true, true) => {}
            (_, true, _) if strict => map.unparsed.push((written.range.clone(), "the row names no note")),
            (_, _, true) if strict => map.unparsed.push((written.range.clone(), "the row names no scope")),
            (_, false, false) => map.rows.push(row),
            _ => {}
        }
    }
    map.unparsed
        .extend(grid.markdown.into_iter().flat_map(|table| stray_rows(document, table)).map(|row| (row, STRAY)));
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
