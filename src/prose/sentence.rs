//! A block's running text without its code and paths, and where its sentences end.

use std::ops::Range;

use super::token::{self, TokenKind};
use crate::syntax::markdown::{Block, Document, InlineKind, unwrapped};

pub fn sentence_ends(text: &str) -> impl Iterator<Item = usize> {
    let stops = text
        .match_indices(['.', '。'])
        .filter(|(at, stop)| *stop != "." || text[*at..].starts_with(". ") || text[*at..].starts_with(".** "));
    stops
        .map(|(at, _)| at)
        .filter(|at| !["e.g", "E.g", "i.e", "etc", "vs"].iter().any(|short| text[..*at].ends_with(short)))
}

pub fn last_sentence(text: &str) -> &str {
    &text[sentence_ends(text).last().unwrap_or(0)..]
}

pub fn prose(document: &Document, block: &Block, range: Range<usize>) -> String {
    let (mut text, mut at) = (String::new(), range.start);
    let is_code = |kind: InlineKind| matches!(kind, InlineKind::Code | InlineKind::LinkedCode);
    for span in block.inlines_in(&range).iter().filter(|inline| is_code(inline.kind)) {
        text.push_str(document.text.slice(&(at..span.range.start)));
        text.push('_');
        at = span.range.end;
    }
    text.push_str(document.text.slice(&(at..range.end)));
    unwrapped(&text).split(' ').flat_map(without_path).collect()
}

/// A word and its space, with `_` for the path in it: `examples/a.md` calls nothing an example.
fn without_path(word: &str) -> [&str; 4] {
    let written = token::bare_word(word.rsplit_once("](").map_or(word, |(_, address)| address));
    let path = token::without_position(written);
    // In a script without spaces, a word may be a whole sentence.
    let is_path =
        path.contains('/') && path.is_ascii() && matches!(token::classify(path), TokenKind::File | TokenKind::Folder);
    let around = is_path.then(|| word.rsplit_once(written)).flatten();
    around.map_or([word, "", "", " "], |(before, after)| [before, "_", after, " "])
}
