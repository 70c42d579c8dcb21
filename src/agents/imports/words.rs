//! The word after an `@`, and the path in it.

use super::Obstacle;
use crate::model::limits;

/// Marks that end a path in running text. Those of CJK text come with no space after them.
const STOPS: &str = "\"'`*<>,;:!?|。，、；：！？（）「」『』【】《》“”‘’…—";

/// Up to the first space that no backslash escapes.
pub fn first(text: &str) -> &str {
    let text = &text[..text.floor_char_boundary(limits::PATTERN_BYTES)];
    let is_end =
        |(at, letter): &(usize, char)| letter.is_whitespace() && !(*letter == ' ' && text[..*at].ends_with('\\'));
    text.char_indices().find(is_end).map_or(text, |(end, _)| &text[..end])
}

pub fn unescaped(word: &str) -> String {
    word.replace("\\ ", " ")
}

/// Without its fragment, and the marks that close a clause or emphasis.
pub fn without_closers(word: &str) -> &str {
    word.split('#').next().unwrap_or(word).trim_end_matches([':', ',', '.', ')', ';', '*'])
}

/// The path that a reader sees at the start of `word`.
pub fn leading_path(word: &str) -> &str {
    let mut end = word.find(|letter| letter == '#' || STOPS.contains(letter)).unwrap_or(word.len());
    // In `a.mdを参照`, the sentence goes on straight after the ending.
    if let Some(dot) =
        word[..end].rfind('.').filter(|dot| word[dot + 1..].starts_with(|it: char| it.is_ascii_alphabetic()))
    {
        end = word[dot..end].find(|letter: char| !letter.is_ascii()).map_or(end, |at| dot + at);
    }
    let path = word[..end].split("](").next().unwrap_or("");
    path.trim_end_matches(['.', ')', ']', '}'])
}

/// What hides an `@` that follows `before` with no space. After a letter it is an address, and no import at all.
pub fn glued_to(before: &str) -> Option<Obstacle> {
    let mark = before.chars().next_back()?;
    (!mark.is_ascii() || "([\"':*_".contains(mark)).then_some(Obstacle::After(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_ends_where_the_sentence_goes_on() {
        for (word, path) in [
            ("n/a.md).", "n/a.md"),
            ("n/a.md，再看b.md", "n/a.md"),
            ("n/a.mdを参照", "n/a.md"),
            ("文档/说明.md。", "文档/说明.md"),
            ("./文档/说明", "./文档/说明"),
            ("a.md](a.md)", "a.md"),
            ("a/(x)/b.md's", "a/(x)/b.md"),
        ] {
            assert_eq!(leading_path(word), path);
        }
    }

    #[test]
    fn a_backslash_keeps_a_space_in_the_word() {
        assert_eq!([first("a\\ b.md c"), first("a\\\nb"), first(" a")], ["a\\ b.md", "a\\", ""]);
    }
}
