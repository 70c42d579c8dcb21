//! The identifiers in the code spans of instruction files.

use std::ops::Range;
use std::sync::Arc;

use crate::model::path;
use crate::model::place::Place;
use crate::prose::words::EXTENSIONS;
use crate::rule::Context;
use crate::syntax::markdown::{Document, Inline, InlineKind};

const LENGTHS: Range<usize> = 5..120;

pub struct Named {
    pub name: String,
    pub place: Place,
    /// The whole span.
    pub(super) markup: Range<usize>,
    pub(super) document: Arc<Document>,
}

pub fn named(context: &Context<'_>) -> Vec<Named> {
    let members = context.inventory.members.values().filter(|member| member.is_instruction());
    let mut named = Vec::new();
    for document in members.filter_map(|member| member.document.as_ref()) {
        let inlines = document.blocks.iter().flat_map(|block| &block.inlines);
        for span in inlines.filter(|inline| matches!(inline.kind, InlineKind::Code | InlineKind::LinkedCode)) {
            named.extend(identifiers(&span.text).map(|name| Named::new(document, span, name)));
        }
    }
    named
}

impl Named {
    fn new(document: &Arc<Document>, span: &Inline, name: &str) -> Self {
        let place = document.text.place_of(&span.range, &span.text, name);
        Self { name: name.to_owned(), place, markup: span.range.clone(), document: document.clone() }
    }
}

pub(super) fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The words of a span that can only be names from code. A path is another rule's.
fn identifiers(span: &str) -> impl Iterator<Item = &str> {
    let is_path = |word: &&str| word.contains('/') || path::extension(word).is_some_and(|it| EXTENSIONS.has(it));
    span.split_whitespace().filter(move |word| !is_path(word)).flat_map(move |word| {
        let parts = word.split(|letter: char| !letter.is_ascii() || !is_in_name(letter as u8));
        parts.filter(move |name| {
            let start = name.as_ptr() as usize - word.as_ptr() as usize;
            let (before, after) = (&word[..start], &word[start + name.len()..]);
            // `get_*` and `{name}_tool` are patterns, and `--dry_run` is a flag.
            let is_part = before.ends_with(['*', '}', '-']) || after.starts_with(['*', '-']) || name.ends_with('_');
            let stands_out = is_compound(name) || after.starts_with('(') || (*name == span && is_capitalised(name));
            LENGTHS.contains(&name.len()) && !name.as_bytes()[0].is_ascii_digit() && !is_part && stands_out
        })
    })
}

/// `tide_table`, `TIDE_TABLE`, `tideTable` or `HTTPTable`.
fn is_compound(name: &str) -> bool {
    name.trim_matches('_').contains('_')
        || (name.chars().skip(1).any(char::is_uppercase) && name.contains(char::is_lowercase))
}

fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

#[cfg(test)]
mod tests {
    use super::identifiers;

    fn of(span: &str) -> Vec<&str> {
        identifiers(span).collect()
    }

    #[test]
    fn a_span_names_what_only_code_would_be_called() {
        assert_eq!(of("TideTable::high_water(port)"), ["TideTable", "high_water"]);
        assert_eq!(of("TIDE_PORT=dover make tides"), ["TIDE_PORT"]);
        assert_eq!(of("Harbour"), ["Harbour"]);
        assert_eq!(of("launch()"), ["launch"]);
        for other in [
            "harbour",
            "tide_table.py",
            "src/tide_table",
            "tide_*",
            "{port}_tides",
            "--dry_run",
            "a_b",
            "é",
            "",
            "a..b",
        ] {
            assert_eq!(of(other), [""; 0], "{other}");
        }
    }
}
