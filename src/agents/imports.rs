//! `@path` imports, as Claude Code and Gemini CLI each find them.

use crate::model::limits;
use crate::model::place::Place;
use crate::syntax::markdown::{Document, InlineKind};

#[derive(Debug, Clone)]
pub struct Import {
    /// What follows the `@`, up to the first unescaped space.
    pub written: String,
    /// The same to the end of the line, for a path that a space cut short.
    pub rest_of_line: String,
    pub place: Place,
}

/// Anywhere in prose; not in code spans, fences or comments.
pub fn claude(document: &Document) -> Vec<Import> {
    let mut imports = Vec::new();
    for block in &document.blocks {
        let in_code = |at: usize| {
            block
                .inlines_in(&(0..at))
                .last()
                .is_some_and(|inline| inline.kind != InlineKind::Link && inline.range.contains(&at))
        };
        let signs = document.source(block).match_indices('@').map(|(at, _)| block.range.start + at);
        imports
            .extend(signs.filter(|at| !in_code(*at)).filter_map(|at| import_at(document, at, at == block.range.start)));
    }
    imports
}

/// Anywhere but between matching runs of backticks, and only before `.`, `/` or a letter.
pub fn gemini(document: &Document) -> Vec<Import> {
    let content = &document.text.content;
    let mut imports = Vec::new();
    let mut at = 0;
    while let Some(found) = content[at..].find(['@', '`']).map(|found| at + found) {
        let ticks = content[found..].bytes().take_while(|byte| *byte == b'`').count();
        at = found + ticks.max(1);
        if ticks > 0 {
            at += content[at..].find(&content[found..at]).map_or(0, |close| close + ticks);
        } else if content[at..]
            .starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '.' || letter == '/')
        {
            imports.extend(import_at(document, found, found == 0));
        }
    }
    imports
}

fn import_at(document: &Document, at: usize, opens_block: bool) -> Option<Import> {
    let content = &document.text.content;
    if !opens_block && !content[..at].ends_with(char::is_whitespace) {
        return None;
    }
    let rest = &content[at + 1..];
    let rest = &rest[..rest.floor_char_boundary(limits::PATTERN_BYTES)];
    let line = rest.lines().next()?;
    let end = line
        .char_indices()
        .find(|(end, letter)| letter.is_whitespace() && !line[..*end].ends_with('\\'))
        .map_or(line.len(), |(end, _)| end);
    (end > 0).then(|| Import {
        written: line[..end].replace("\\ ", " "),
        rest_of_line: line.to_owned(),
        place: document.place(&(at + 1..at + 1 + end)),
    })
}
