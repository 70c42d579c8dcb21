//! A list of words, and the ways to look one up.

use std::sync::OnceLock;

use crate::model::path;

/// From here on, scripts are written without spaces.
pub const FIRST_UNSPACED: char = '\u{2e80}';

/// Lowercase words and phrases, separated by `|`.
#[derive(Debug)]
pub struct Words {
    written: &'static str,
    by_first_byte: OnceLock<Vec<Vec<&'static str>>>,
}

impl Words {
    pub const fn new(written: &'static str) -> Self {
        Self { written, by_first_byte: OnceLock::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static str> {
        self.written.split('|')
    }

    pub fn has(&self, word: &str) -> bool {
        self.starting_like(word).iter().any(|known| known.eq_ignore_ascii_case(word))
    }

    /// Whether `text` holds one of the entries as whole words. An entry that ends in `*` is a stem,
    /// and one in a script without spaces is found anywhere.
    pub fn found_in(&self, text: &str) -> bool {
        let text = if text.is_ascii() { text.to_ascii_lowercase() } else { text.to_lowercase().replace('’', "'") };
        let mut in_word = false;
        text.char_indices().any(|(at, letter)| {
            let is_unspaced = letter >= FIRST_UNSPACED;
            let may_start = is_unspaced
                || !std::mem::replace(&mut in_word, letter.is_alphanumeric())
                || (letter == 'n' && text[at..].starts_with("n't"));
            may_start && self.starts(&text[at..], is_unspaced)
        })
    }

    /// Whether `text` begins with one of the entries.
    pub fn opens(&self, text: &str) -> bool {
        self.starts(&text.to_lowercase(), text.starts_with(|letter| letter >= FIRST_UNSPACED))
    }

    fn starts(&self, text: &str, is_unspaced: bool) -> bool {
        self.starting_like(text).iter().any(|entry| {
            let (word, is_stem) = entry.strip_suffix('*').map_or((*entry, false), |stem| (stem, true));
            // Most differ in their second letter, which a loop finds before a call to compare would have begun.
            word.len() <= text.len()
                && word.bytes().zip(text.bytes()).all(|(a, b)| a == b)
                && (is_unspaced || is_stem || !text[word.len()..].starts_with(char::is_alphanumeric))
        })
    }

    /// Whether a folder above `path` has one of these names.
    pub fn names_folder_of(&self, path: &str) -> bool {
        path::parent(path).split('/').any(|folder| self.has(folder))
    }

    fn starting_like(&self, text: &str) -> &[&'static str] {
        let buckets = self.by_first_byte.get_or_init(|| {
            let mut buckets = vec![Vec::new(); 256];
            self.iter().for_each(|entry| buckets[usize::from(entry.bytes().next().unwrap_or(0))].push(entry));
            buckets
        });
        text.bytes().next().map_or(&[], |first| &buckets[usize::from(first.to_ascii_lowercase())])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_whole_words_stems_and_unspaced_scripts() {
        let words = Words::new("old|retire*|no longer|删除");
        for text in ["The OLD one", "it was retired", "no longer used", "已删除了"] {
            assert!(words.found_in(text), "{text}");
        }
        for text in ["a folder", "older", "no length"] {
            assert!(!words.found_in(text), "{text}");
        }
    }
}
