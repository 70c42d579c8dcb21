//! Cuts running text into code spans, words and punctuation.

use std::ops::Range;

use super::token;
use crate::model::path;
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

/// The pieces of text that the Markdown parser left alone: a line of a fence, or a cell of an HTML table.
///
/// Backticks and `<code>` make a code span, a link to a document stands for its destination, and other tags vanish.
pub fn of_raw(document: &Document, range: Range<usize>) -> Vec<Piece<'_>> {
    let text = &document.text;
    let (mut rest, mut pieces) = (text.slice(&range), Vec::new());
    // A closing mark that is missing once is missing for good, and is not searched for again.
    let mut unclosed: Vec<&str> = Vec::new();
    while let Some(start) = rest.find(['`', '<']) {
        words(document, text.range_of(&rest[..start]), &mut pieces);
        let marked = &rest[start..];
        let mut enclosed = |opening: &str, closing: &'static str| {
            let inner = marked.strip_prefix(opening).filter(|_| !unclosed.contains(&closing))?;
            let found = inner.split_once(closing);
            unclosed.extend(found.is_none().then_some(closing));
            found
        };
        let mut push = |mark, part| pieces.push(Piece { mark, text: part, range: text.range_of(part) });
        if let Some((code, after)) = enclosed("`", "`").or_else(|| enclosed("<code>", "</code>")) {
            push(Mark::Code, code.trim());
            rest = after;
        } else if let Some((link, after)) = enclosed("<a href=\"", "</a>") {
            let (destination, label) = link.split_once('"').unwrap_or((link, ""));
            let label = label.split_once('>').map_or("", |(_, label)| label);
            let label = label.trim_start_matches("<code>").trim_end_matches("</code>");
            push(Mark::Code, if path::is_markdown(destination) { destination } else { label });
            rest = after;
        } else if let Some((tag, after)) = enclosed("<", ">") {
            if tag.starts_with("br") || tag == "/li" {
                push(Mark::Dot, tag);
            }
            rest = after;
        } else {
            rest = &marked[1..];
        }
    }
    words(document, text.range_of(rest), &mut pieces);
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
