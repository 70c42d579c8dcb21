//! Maps whose rows are plain lines, as in a fenced tree: "├── api.md  # paths: src/api/**".

use std::ops::Range;

use super::setting::{Setting, heading_at};
use super::{Map, NoteIndex, Row, genre, phrase_row};
use crate::prose::words::NOT_A_MAP;
use crate::prose::{phrase, pieces};
use crate::routing::words::TREE_LANGUAGES;
use crate::syntax::markdown::{Document, Fence};

/// One line with a scope may be chance.
const LEAST_SCOPED: usize = 2;
const ARROWS: [&str; 4] = ["->", "=>", "→", "⇒"];

pub fn in_fences(document: &Document, notes: &NoteIndex<'_>) -> Vec<Map> {
    let is_plain = |fence: &&Fence| fence.language.is_empty() || TREE_LANGUAGES.has(&fence.language);
    document.fences.iter().filter(is_plain).filter_map(|fence| in_fence(document, fence, notes)).collect()
}

fn in_fence(document: &Document, fence: &Fence, notes: &NoteIndex<'_>) -> Option<Map> {
    // A command names a note too, but not as its first word.
    let is_entry = |line: &Range<usize>, row: &Row| {
        let before = document.text.slice(&(line.start..row.targets[0].range.start));
        !before.contains(char::is_alphanumeric) || ARROWS.iter().any(|arrow| before.contains(arrow))
    };
    let entries = rows(document, fence.range.clone(), notes).filter(|(line, row)| is_entry(line, row));
    let rows: Vec<Row> = entries.map(|(_, row)| row).collect();
    if rows.iter().filter(|row| row.has_area()).count() < LEAST_SCOPED {
        return None;
    }
    let setting = Setting::at(document, fence.range.start, notes);
    if NOT_A_MAP.found_in(&setting.introduction) || genre::is_past(&setting) {
        return None;
    }
    Some(setting.list(rows[0].place.clone(), rows))
}

/// For a pin: every line under the heading that names a note and a scope, however it is marked up.
pub fn under_heading(document: &Document, heading: &str, notes: &NoteIndex<'_>) -> Option<Map> {
    let is_under = |line: &Range<usize>| {
        phrase::same(heading_at(document, line.start).map_or("", |found| document.source(found)), heading)
    };
    let found = rows(document, 0..document.text.content.len(), notes);
    let rows: Vec<Row> = found.filter(|(line, row)| row.has_scope() && is_under(line)).map(|(_, row)| row).collect();
    let place = rows.first()?.place.clone();
    Some(Setting::at(document, place.bytes().start, notes).list(place, rows))
}

/// The lines within `range` that name a note by its file and say something beside it, each with its range.
pub fn rows<'a>(
    document: &'a Document,
    range: Range<usize>,
    notes: &'a NoteIndex<'_>,
) -> impl Iterator<Item = (Range<usize>, Row)> + 'a {
    let naming = document.text.slice(&range).lines().filter(|line| line.contains(".md"));
    naming.filter_map(move |line| {
        let line = document.text.range_of(line);
        let pieces = pieces::of_raw(document, line.clone());
        let mut targets = notes.targets_among(document, &pieces, &[]);
        targets.retain(|target| target.is_note);
        Some((line, phrase_row::read(document, &pieces, targets)?))
    })
}
