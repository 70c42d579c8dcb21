//! The claim extractor for prose headers: "Load this when touching…".
//!
//! It is given one note and nothing else, so it cannot see a map.

use std::ops::Range;

use crate::model::place::Place;
use crate::prose::note_source::NoteSource;
use crate::prose::phrase;
use crate::prose::pieces::{self, Mark, Piece};
use crate::prose::segments::{self, Token};
use crate::prose::words::{HEADER_CONDITIONS, HEADER_LABELS, HEADER_OBJECTS, HEADER_VERBS};
use crate::syntax::markdown::{Block, BlockKind, Document};

/// A header belongs at the top; further down, the same words are an ordinary sentence.
const LEADING_BLOCKS: usize = 6;

#[derive(Debug, Clone)]
pub struct Header {
    pub place: Place,
    pub tokens: Vec<Token>,
    /// The pinned words that should end the header are not there.
    pub unterminated: bool,
}

/// Whether the note opens a blockquote with `opening`.
pub fn has_quoted(source: NoteSource<'_>, opening: &str) -> bool {
    let note = source.document();
    note.blocks.iter().any(|block| block.quote.is_some() && phrase::opening(note.source(block), opening).is_some())
}

/// The header that starts with `opening` and runs to `end`, or else to the end of its sentence.
pub fn pinned(source: NoteSource<'_>, opening: &str, end: Option<&str>) -> Option<Header> {
    let note = source.document();
    let (first, length) = note
        .blocks
        .iter()
        .enumerate()
        .find_map(|(id, block)| Some((id, phrase::opening(note.source(block), opening)?)))?;
    let block = &note.blocks[first];
    let start = block.range.start + length;
    let following = note.blocks[first + 1..].iter().take_while(|next| !matches!(next.kind, BlockKind::Heading(_)));
    let limit = block.quote.as_ref().map_or_else(|| following.last().unwrap_or(block).range.end, |quote| quote.end);
    let sentinel = end.and_then(|end| phrase::find(note.text.slice(&(start..limit)), end));
    let tokens = match &sentinel {
        Some(found) => between(note, first, start..start + found.start),
        None => to_full_stop(note, first, start, true),
    };
    Some(Header {
        place: note.place(&(block.range.start..start)),
        tokens,
        unterminated: end.is_some() && sentinel.is_none(),
    })
}

/// A header in any of the usual wordings. `labels` also accepts the weaker "Applies to: …".
pub fn discover(source: NoteSource<'_>, labels: bool) -> Option<Header> {
    let note = source.document();
    let leading = note
        .blocks
        .iter()
        .enumerate()
        .filter(|(_, block)| !matches!(block.kind, BlockKind::Cell { .. } | BlockKind::Heading(1)));
    leading.take(LEADING_BLOCKS).find_map(|(id, block)| {
        let source = note.source(block);
        let (opening, tokens) = if let BlockKind::Heading(_) = block.kind {
            HEADER_LABELS.iter().find(|label| labels && phrase::same(source, label))?;
            (block.range.clone(), section(note, id))
        } else {
            let labelled = || source.lines().filter(|_| labels).find_map(|line| Some((line, label_opening(line)?)));
            let (line, length) = sentence_opening(source, labels).map(|length| (source, length)).or_else(labelled)?;
            let start = note.text.range_of(line).start;
            (start..start + length, to_full_stop(note, id, start + length, false))
        };
        (!tokens.is_empty()).then(|| Header { place: note.place(&opening), tokens, unterminated: false })
    })
}

/// The sentence or the list under a heading such as "Scope", if it names a path.
fn section(note: &Document, heading: usize) -> Vec<Token> {
    let mut tokens = Vec::new();
    match note.blocks.get(heading + 1) {
        Some(first) if first.kind == BlockKind::Paragraph => {
            tokens = to_full_stop(note, heading + 1, first.range.start, false)
        }
        Some(first) if matches!(first.kind, BlockKind::Item { .. }) => {
            for item in note.blocks[heading + 1..].iter().take_while(|item| item.kind == first.kind) {
                segments::read(note, &pieces::of(note, item, item.range.clone()), false, &mut tokens);
            }
        }
        _ => {}
    }
    if tokens.iter().any(Token::looks_like_path) { tokens } else { Vec::new() }
}

fn sentence_opening(source: &str, labels: bool) -> Option<usize> {
    let mut words = phrase::words(source);
    let (_, first) = words.next()?;
    let (at, next) = words.find(|(_, word)| !HEADER_OBJECTS.has(word))?;
    // "This rule applies to…"
    let applies = phrase::opening(&source[at..], "applies to")
        .or_else(|| phrase::opening(&source[at..], "apply to"))
        .filter(|_| labels && HEADER_OBJECTS.has(first));
    (HEADER_VERBS.has(first) && HEADER_CONDITIONS.has(next)).then_some(next.len()).or(applies).map(|length| at + length)
}

fn label_opening(source: &str) -> Option<usize> {
    HEADER_LABELS
        .iter()
        .filter_map(|label| phrase::opening(source, label))
        .find(|length| source[*length..].trim_start_matches(['*', '_']).trim_start().starts_with([':', '：']))
}

fn between(note: &Document, first: usize, range: Range<usize>) -> Vec<Token> {
    let mut tokens = Vec::new();
    for block in note.blocks[first..].iter().take_while(|block| block.range.start < range.end) {
        segments::read(note, after_colon(&pieces::of(note, block, range.clone())), true, &mut tokens);
    }
    tokens
}

/// The rest of the sentence, and the list that it introduces.
fn to_full_stop(note: &Document, first: usize, start: usize, dots_only: bool) -> Vec<Token> {
    let block = &note.blocks[first];
    let pieces = pieces::of(note, block, start..block.range.end);
    let mut depth = 0_usize;
    let stop = pieces.iter().position(|piece| {
        depth = (depth + usize::from(piece.mark == Mark::Open)).saturating_sub(usize::from(piece.mark == Mark::Close));
        depth == 0 && (piece.mark == Mark::FullStop || opens_next_label(note, piece))
    });
    let mut tokens = Vec::new();
    let introduces_list = stop.is_none() && pieces.last().is_none_or(|last| last.text == ":");
    if !introduces_list || pieces.iter().any(segments::is_path) {
        segments::read(note, after_colon(&pieces[..stop.unwrap_or(pieces.len())]), dots_only, &mut tokens);
    }
    let is_item =
        |item: &&Block| introduces_list && item.lead_in == Some(first) && matches!(item.kind, BlockKind::Item { .. });
    for item in note.blocks[first + 1..].iter().take_while(is_item) {
        segments::read(note, &pieces::of(note, item, item.range.clone()), dots_only, &mut tokens);
    }
    tokens
}

/// A line such as `**Owner:** …` that follows the header in the same paragraph.
fn opens_next_label(note: &Document, piece: &Piece<'_>) -> bool {
    let before = note.text.slice(&(0..piece.range.start));
    let rest_of_line = || note.text.slice(&(piece.range.start..note.text.content.len())).lines().next().unwrap_or("");
    let starts_line =
        before.strip_suffix("**").is_some_and(|before| before.trim_end_matches([' ', '>']).ends_with('\n'));
    starts_line && [":**", "**:"].iter().any(|end| rest_of_line().contains(end))
}

fn after_colon<'a, 'b>(pieces: &'a [Piece<'b>]) -> &'a [Piece<'b>] {
    let colon = pieces
        .iter()
        .take(2)
        .position(|piece| matches!(piece.text, ":" | "："))
        .filter(|colon| !pieces[..*colon].iter().any(|piece| piece.mark == Mark::Code));
    &pieces[colon.map_or(0, |colon| colon + 1)..]
}
