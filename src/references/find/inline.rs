//! Paths in a block of running text: in its code spans, and among its words.

use std::ops::Range;
use std::sync::Arc;

use super::Finder;
use super::command::Shell;
use super::word::{self, Named};

use crate::prose::word_list::FIRST_UNSPACED;
use crate::references::reference::{Form, Peers, Reference, Shape};
use crate::syntax::markdown::{Block, BlockKind, Inline, InlineKind};
use crate::tasks::written;

/// An entry's path may follow the marks of bold text.
const EMPHASIS_BYTES: usize = 2;
const KIRO_OPENER: &str = "#[[file:";

pub fn read(finder: &mut Finder<'_>, block: &Block) {
    let document = finder.document;
    let source = document.source(block);
    if !may_hold_a_path(source) {
        return;
    }
    let bases = finder.bases_under(document.lead_ins(block).chain(document.headings_above(block)));
    let (first, mut at) = (finder.found.len(), block.range.start);
    for inline in &block.inlines {
        words(finder, at..inline.range.start, &bases);
        if inline.kind == InlineKind::Code {
            span(finder, inline, &bases);
        }
        at = at.max(inline.range.end);
    }
    words(finder, at..block.range.end, &bases);
    // A title such as "CLAUDE.md" names the document itself, as it was called then.
    if block.kind == BlockKind::Heading(1) {
        finder.found.extract_if(first.., |it| !it.path.contains('/')).for_each(drop);
    }
    if let Some(leader) = finder.found.get_mut(first) {
        leader.peers = peers(block, leader);
    }
}

/// A slash, or a dot that ends no sentence. A file without either stands in a code span.
fn may_hold_a_path(source: &str) -> bool {
    marks(source).next().is_some() || source.contains("file`")
}

fn marks(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let is_mark = |at: &usize| bytes[*at] == b'/' || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
    memchr::memchr2_iter(b'/', b'.', bytes).filter(is_mark)
}

fn span(finder: &mut Finder<'_>, span: &Inline, bases: &Arc<[String]>) {
    let text = &finder.document.text;
    let first = finder.found.len();
    if span.text.contains(char::is_whitespace) {
        let content = text.slice(&span.target);
        if marks(content).next().is_some() && !finder.push_spaced(content, Form::Span, bases) {
            Shell::new(bases).read(finder, &written::in_line(content, &mut String::new()));
        }
    } else {
        for named in word::read(&span.text) {
            let range = text.place_of(&span.range, &span.text, named.written).bytes();
            finder.push_at(Form::Span, named, range, bases);
        }
    }
    finder.found[first..].iter_mut().for_each(|reference| reference.markup = span.range.clone());
}

/// Text in a script without spaces runs right up to a path, and so does its punctuation.
fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || letter >= FIRST_UNSPACED || matches!(letter, '—' | '–' | '→' | '|')
}

fn words(finder: &mut Finder<'_>, range: Range<usize>, bases: &Arc<[String]>) {
    let text = finder.document.text.slice(&range);
    let file = finder.document.path();
    let is_cursor = file.ends_with(".mdc") || file.ends_with(".cursorrules");
    let mut end = 0;
    for mark in marks(text) {
        if mark < end {
            continue;
        }
        let start = end + text[end..mark].trim_end_matches(|letter| !ends_word(letter)).len();
        end = text[mark..].find(ends_word).map_or(text.len(), |length| mark + length);
        let whole = &text[start..end];
        // The rest of a word that began in a code span or a link is no path of its own.
        if start == 0
            && whole.starts_with(['/', '.'])
            && finder.document.text.content[..range.start].ends_with(['`', ')'])
        {
            continue;
        }
        match attachment(whole, is_cursor) {
            Some(file) => word::read(file).into_iter().filter(|named| named.shape != Shape::Name).for_each(|named| {
                finder.push(Form::Attachment, named, bases);
            }),
            None => word::read(word::trimmed(whole)).into_iter().for_each(|named| bare(finder, named, bases)),
        }
    }
}

fn attachment(word: &str, is_cursor: bool) -> Option<&str> {
    let kiro = word.split_once(KIRO_OPENER).and_then(|(_, rest)| rest.split("]]").next());
    kiro.or_else(|| word::trimmed(word).strip_prefix('@').filter(|file| is_cursor && !file.starts_with('/')))
}

fn bare(finder: &mut Finder<'_>, named: Named<'_>, bases: &Arc<[String]>) {
    let is_name = named.shape == Shape::Name;
    if (is_name && !named.path.contains('/')) || named.written.contains('\\') {
        return;
    }
    // "read/write" is two words, unless a folder of that very path is there.
    let is_two_words = is_name && named.path.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'/');
    finder.push(Form::Prose, named, bases).is_exact |= is_two_words;
}

/// The list or column of a reference that leads its entry.
fn peers(block: &Block, reference: &Reference) -> Option<Peers> {
    let is_first_span = block.inlines.first().is_some_and(|first| first.range == reference.markup);
    let leads =
        reference.markup.start <= block.range.start + EMPHASIS_BYTES || (is_first_span && reference.has_folders());
    match block.kind {
        _ if !leads || reference.form == Form::Command => None,
        BlockKind::Item { list } => Some(Peers::List(list, reference.shape)),
        BlockKind::Cell { table, column, .. } => Some(Peers::Column(table, column, reference.shape)),
        _ => None,
    }
}
