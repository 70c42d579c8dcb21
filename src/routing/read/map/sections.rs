//! Maps with a section for each note: a heading, and under it a line such as "**Applies to:** `src/api/**`".

use std::collections::BTreeMap;
use std::ops::Range;

use super::setting::Setting;
use super::{Map, NoteIndex, Row, genre};
use crate::prose::segments::{self, Token};
use crate::prose::words::NOT_A_MAP;
use crate::prose::{phrase, pieces};
use crate::routing::words::SCOPE_LABELS;
use crate::syntax::markdown::{Block, BlockKind, Document};

/// One such section may be chance.
const LEAST_SECTIONS: usize = 2;
/// A label is no longer than this.
const LABEL_BYTES: usize = 32;

pub fn discover(document: &Document, notes: &NoteIndex<'_>) -> Vec<Map> {
    let mut by_outer_heading: BTreeMap<Option<usize>, Vec<Row>> = BTreeMap::new();
    for section in document.blocks.chunk_by(|_, next| !matches!(next.kind, BlockKind::Heading(_))) {
        if let Some(row) = row(document, section, notes) {
            by_outer_heading.entry(section[0].heading).or_default().push(row);
        }
    }
    let as_map = |(outer, rows): (Option<usize>, Vec<Row>)| {
        let setting = Setting::new(document, outer.map(|id| &document.blocks[id]), Vec::new(), notes);
        let is_map = rows.len() >= LEAST_SECTIONS && !NOT_A_MAP.found_in(&setting.heading) && !genre::is_past(&setting);
        is_map.then(|| Map { names_its_scopes: true, ..setting.list(rows[0].place.clone(), rows) })
    };
    by_outer_heading.into_iter().filter_map(as_map).collect()
}

fn row(document: &Document, section: &[Block], notes: &NoteIndex<'_>) -> Option<Row> {
    let (heading, body) = section.split_first().filter(|(first, _)| matches!(first.kind, BlockKind::Heading(_)))?;
    let (labelled, value) =
        body.iter().enumerate().find_map(|(number, block)| Some((number, after_label(document, block)?)))?;
    let scopes = scopes(document, &body[labelled..], value);
    // The heading names the note, or else the section names one note alone.
    let notes_in = |block| notes.targets(document, block, &[]).into_iter().filter(|target| target.is_note);
    let mut targets: Vec<_> = notes_in(heading).filter(|target| !target.inferred).collect();
    if targets.is_empty() {
        targets.extend(body.iter().flat_map(notes_in).filter(|target| !target.inferred));
    }
    targets.dedup_by(|next, kept| next.path == kept.path);
    let [target] = targets.as_mut_slice() else { return None };
    target.secondary = false;
    Some(Row::new(scopes.first()?.place.clone(), scopes, targets)).filter(Row::has_scope)
}

/// The rest of the block's line that opens with a label of scopes.
fn after_label(document: &Document, block: &Block) -> Option<Range<usize>> {
    if matches!(block.kind, BlockKind::Cell { .. }) {
        return None;
    }
    document.source(block).lines().find_map(|line| {
        let (label, value) = line.split_once([':', '：']).filter(|(label, _)| label.len() <= LABEL_BYTES)?;
        let words: Vec<&str> = phrase::words(label).map(|(_, word)| word).collect();
        let value = value.strip_prefix("**").filter(|_| label.matches("**").count() == 1).unwrap_or(value);
        SCOPE_LABELS.has(&words.join(" ")).then(|| document.text.range_of(value))
    })
}

/// The scopes after the label in the first of `blocks`, or else in the list that follows it.
fn scopes(document: &Document, blocks: &[Block], value: Range<usize>) -> Vec<Token> {
    let mut tokens = Vec::new();
    segments::read(document, &pieces::of(document, &blocks[0], value), false, &mut tokens);
    if let Some(first) = blocks.get(1).filter(|next| tokens.is_empty() && matches!(next.kind, BlockKind::Item { .. })) {
        for item in blocks[1..].iter().take_while(|item| item.kind == first.kind) {
            segments::read(document, &pieces::of(document, item, item.range.clone()), false, &mut tokens);
        }
    }
    tokens
}
