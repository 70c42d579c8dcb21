//! The parts of a Markdown body that are worth parsing.
//!
//! A line that follows a blank one and is not indented closes every paragraph, table, quote and list item. Only a
//! code fence or raw HTML stays open over it. So a body can be cut before such lines, and a piece that neither opens
//! nor closes one of those two can be left out without changing how the others are read.

use std::borrow::Cow;
use std::ops::Range;

pub struct Excerpt<'a> {
    text: Cow<'a, str>,
    /// Where each run of kept pieces starts, in `text` and in the source.
    runs: Vec<(usize, usize)>,
}

impl Excerpt<'_> {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn in_source(&self, range: Range<usize>) -> Range<usize> {
        let shift = |offset: usize| {
            let run = self.runs[..self.runs.partition_point(|(start, _)| *start <= offset)].last();
            run.map_or(0, |(start, in_source)| in_source - start)
        };
        range.start + shift(range.start)..range.end + shift(range.end.saturating_sub(1).max(range.start))
    }

    pub fn whole(body: &str) -> Excerpt<'_> {
        Excerpt { text: body.into(), runs: Vec::new() }
    }

    pub fn of_headings_and_links(body: &str) -> Excerpt<'_> {
        let bytes = body.as_bytes();
        let Some(marks) = marks(bytes) else { return Self::whole(body) };
        let (mut text, mut runs) = (String::with_capacity(body.len() / 4), Vec::new());
        let (mut piece, mut line, mut kept_until, mut is_wanted) = (0, 0, 0, false);
        for end in memchr::memchr_iter(b'\n', bytes).chain([body.len()]) {
            is_wanted = is_wanted || may_shape_the_document(&bytes[line..end]);
            let next = body.len().min(end + 1);
            if end == body.len() || (line == end && bytes.get(next).is_some_and(|first| *first > b' ')) {
                let next_mark = marks.get(marks.partition_point(|mark| *mark < piece));
                if is_wanted || next_mark.is_some_and(|mark| *mark < next) {
                    runs.extend((piece != kept_until).then_some((text.len(), piece)));
                    text.push_str(&body[piece..next]);
                    kept_until = next;
                }
                (piece, is_wanted) = (next, false);
            }
            line = next;
        }
        Excerpt { text: text.into(), runs }
    }
}

/// The offsets of what could be a link, or the end of raw HTML. `None` if that cannot be told.
fn marks(body: &[u8]) -> Option<Vec<usize>> {
    // Where a link may be defined, any pair of brackets may use it.
    let has_definitions = memchr::memmem::find(body, b"]:").is_some();
    let mut marks = Vec::new();
    for at in memchr::memchr3_iter(b']', b'<', b'>', body) {
        match (&body[..at], &body[at..]) {
            // `<!DOCTYPE` is closed by any `>`.
            (_, [b'<', b'!', letter, ..]) if letter.is_ascii_alphabetic() => return None,
            (_, [b']', b'(', ..] | [b'<', b'/', ..]) | ([.., b'-' | b'?' | b']'], [b'>', ..]) => marks.push(at),
            (_, [b']', ..]) if has_definitions => marks.push(at),
            _ => {}
        }
    }
    Some(marks)
}

/// Whether a line, at any depth of lists and quotes, could be part of a heading, a fence or raw HTML.
fn may_shape_the_document(line: &[u8]) -> bool {
    let is_marker = |byte: &&u8| matches!(byte, 0..=b' ' | b'>' | b'-' | b'+' | b'*' | b'.' | b')' | b'0'..=b'9');
    match &line[line.iter().take_while(is_marker).count()..] {
        // A footnote's label or a task's box can stand before any of them.
        [b'#' | b'=' | b'<' | b'[', ..] | [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..] => true,
        [] => line.contains(&b'-'),
        _ => false,
    }
}
