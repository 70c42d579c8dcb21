//! The token classifier. A symbol taken for a path is a false alarm, so it leans the other way.

use super::ascii_set::AsciiSet;
use super::words::EXTENSIONS;
use crate::model::{limits, path};

const SPACES: AsciiSet = AsciiSet::of(" \t\n\x0b\x0c\r");
const NEVER_IN_A_PATH: AsciiSet = AsciiSet::of("<>=;\"'`|:#%^&");
/// A route's folder may hold these, as `app/[id]/` does.
const NEVER_IN_A_NAME: AsciiSet = AsciiSet::of("($[?");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    File,
    Folder,
    Glob,
    /// `Dockerfile`, `internal/cli`, `window.onload`: a path only if the tree has it.
    Name,
    Symbol,
    Prose,
}

pub fn classify(token: &str) -> TokenKind {
    let held = AsciiSet::of(token);
    if token.is_empty() || held.meets(SPACES) || (!token.is_ascii() && token.contains(char::is_whitespace)) {
        return TokenKind::Prose;
    }
    let has_slash = held.has(b'/');
    let is_code = token.len() > limits::PATTERN_BYTES
        || held.meets(NEVER_IN_A_PATH)
        || token.starts_with(['-', '@', '~', '$'])
        || (held.meets(NEVER_IN_A_NAME) && (!has_slash || token.contains("${") || token.contains("()")))
        || (!token.is_ascii() && token.contains('…'));
    if is_code {
        return TokenKind::Symbol;
    }
    let has_ending = path::extension(token).is_some_and(is_extension);
    if held.has(b'*') || (held.has(b'{') && held.has(b',')) {
        return if has_slash || token.contains('.') || token.trim_matches('*').is_empty() {
            TokenKind::Glob
        } else {
            TokenKind::Name
        };
    }
    match (token.ends_with('/'), has_ending) {
        _ if held.has(b'{') || held.has(b',') || token.ends_with("...") => TokenKind::Symbol,
        (true, _) => TokenKind::Folder,
        (_, true) => TokenKind::File,
        _ => TokenKind::Name,
    }
}

/// `Response.JSON` and `obj.Lock` are members, so an ending must be in lowercase.
fn is_extension(ending: &str) -> bool {
    !ending.contains(|letter: char| letter.is_ascii_uppercase()) && EXTENSIONS.has(ending)
}

/// A path without the `:12`, `::name` or `#heading` that points inside it.
pub fn without_position(token: &str) -> &str {
    let head = token.bytes().position(|byte| byte == b':' || byte == b'#').map(|end| &token[..end]);
    head.filter(|head| classify(head) == TokenKind::File).unwrap_or(token)
}

/// A word of running text without the punctuation and emphasis around it.
pub fn bare_word(word: &str) -> &str {
    let mut word = word
        .trim_start_matches(['(', '"', '\'', '“', '['])
        .trim_end_matches([')', '"', '\'', '”', ']', ',', ';', ':', '.', '!', '?']);
    if let Some(rest) = word
        .strip_prefix("**")
        .filter(|rest| rest.starts_with(|letter: char| letter.is_alphanumeric() || letter == '.'))
    {
        word = rest;
    }
    word.strip_suffix("**").filter(|rest| !rest.ends_with('/')).unwrap_or(word)
}

#[cfg(test)]
mod tests {
    use super::TokenKind::*;
    use super::*;

    #[test]
    fn sorts_tokens_by_shape() {
        let cases = [
            (
                File,
                vec![
                    "firestore.rules",
                    "api.js",
                    "app/[id]/page.tsx",
                    "app/(shop)/cart.ts",
                    "lint.config.json",
                    "__init__.py",
                ],
            ),
            (Folder, vec!["css/", ".github/workflows/"]),
            (Glob, vec!["rules/*.md", "*.rs", "src/{a,b}/x.ts", "**"]),
            (Name, vec!["window.onload", "GAME_DEFS", "Dockerfile", "origin/dev", ".env", "Response.JSON"]),
            (
                Symbol,
                vec!["<script>", "migrateState()", "render*()", "--force", "a::b", "https://a.b/c.md", "./cmd/..."],
            ),
            (Prose, vec!["any new sound", ""]),
        ];
        for (kind, tokens) in cases {
            for token in tokens {
                assert_eq!(classify(token), kind, "{token}");
            }
        }
    }
}
