//! Cuts running text into code spans, words and punctuation.

use std::ops::Range;

use super::token;
use crate::model::place::Place;
use crate::syntax::markdown::{Block, Document, InlineKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Code,
    Word,
    Open,
    Close,
    /// `·`, `;` or a line break tag.
    Dot,
    Comma,
    /// A dash, arrow or colon: what follows explains what came before.
    Dash,
    FullStop,
}

#[derive(Debug, Clone)]
pub struct Piece<'a> {
    pub mark: Mark,
    pub text: &'a str,
    pub range: Range<usize>,
}

impl Piece<'_> {
    /// The place of `part`, which is a slice of this piece's text.
    pub fn place_of(&self, document: &Document, part: &str) -> Place {
        document.text.place_of(&self.range, self.text, part)
    }
}

/// The code spans, words and punctuation of the part of `block` that lies in `range`.
pub fn of<'a>(document: &'a Document, block: &'a Block, range: Range<usize>) -> Vec<Piece<'a>> {
    let (mut at, end) = (range.start.max(block.range.start), range.end.min(block.range.end));
    let mut pieces = Vec::new();
    let mut link_end = 0;
    for inline in block.inlines.iter().filter(|inline| inline.range.start >= range.start && inline.range.end <= end) {
        words(document, at.max(link_end)..inline.range.start, &mut pieces);
        match inline.kind {
            InlineKind::Code | InlineKind::LinkedCode => {
                pieces.push(Piece { mark: Mark::Code, text: &inline.text, range: inline.range.clone() })
            }
            InlineKind::Link | InlineKind::Image => {
                link_end = link_end.max(inline.range.end);
                let label =
                    document.text.slice(&inline.range).trim_start_matches(['!', '[']).split(']').next().unwrap_or("");
                if !label.contains('`') {
                    words(document, document.text.range_of(label), &mut pieces);
                }
            }
        }
        at = inline.range.end;
    }
    words(document, at.max(link_end)..end, &mut pieces);
    pieces
}

fn words<'a>(document: &'a Document, range: Range<usize>, pieces: &mut Vec<Piece<'a>>) {
    let text = &document.text;
    let mut push = |mark: Mark, part: &'a str| pieces.push(Piece { mark, text: part, range: text.range_of(part) });
    let mut rest = text.slice(&range);
    while let Some(first) = rest.chars().next() {
        let line_break = ["<br>", "<br/>", "<br />"].into_iter().find(|tag| rest.starts_with(tag));
        let arrow = ["->", "=>", "-- ", "- "].into_iter().find(|arrow| rest.starts_with(arrow));
        let (mark, length) = match (line_break, arrow, punctuation(first)) {
            (Some(tag), ..) => (Some(Mark::Dot), tag.len()),
            (_, Some(arrow), _) => (Some(Mark::Dash), arrow.len()),
            (.., Some(mark)) => (Some(mark), first.len_utf8()),
            _ if first.is_whitespace() || first == '>' => (None, first.len_utf8()),
            _ => (Some(Mark::Word), word_length(rest)),
        };
        let part = &rest[..length];
        match mark {
            Some(Mark::Word) => {
                let word = token::bare_word(part);
                if word.contains(char::is_alphanumeric) || word.contains("*/") {
                    push(Mark::Word, word);
                } else if part == "..." || part == "…" {
                    push(Mark::Word, part);
                } else if matches!(word, "+" | "/" | "&") {
                    push(Mark::Comma, word);
                }
                if part.trim_end_matches('*').ends_with('.')
                    && part != "..."
                    && !matches!(word, "e.g" | "i.e" | "etc" | "incl" | "excl" | "vs")
                {
                    push(Mark::FullStop, &part[part.len() - 1..]);
                }
            }
            Some(mark) => push(mark, part),
            None => {}
        }
        rest = &rest[length..];
    }
}

fn punctuation(letter: char) -> Option<Mark> {
    match letter {
        '·' | '•' | ';' | '；' => Some(Mark::Dot),
        ',' | '，' | '、' => Some(Mark::Comma),
        '(' | '（' => Some(Mark::Open),
        ')' | '）' => Some(Mark::Close),
        '—' | '–' | '→' | '⇒' | ':' | '：' => Some(Mark::Dash),
        '。' => Some(Mark::FullStop),
        _ => None,
    }
}

/// A comma inside the braces of a bare glob does not end it.
fn word_length(text: &str) -> usize {
    let mut braces = 0_usize;
    let ends = |(at, letter): &(usize, char)| {
        braces = match letter {
            '{' => braces + 1,
            '}' => braces.saturating_sub(1),
            _ => braces,
        };
        *at > 0 && (letter.is_whitespace() || *letter == '<' || (braces == 0 && punctuation(*letter).is_some()))
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}
