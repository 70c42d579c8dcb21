//! The token classifier. A symbol taken for a path is a false alarm, so it leans the other way.

use super::words::EXTENSIONS;
use crate::model::{limits, path};

const NEVER_IN_A_PATH: [char; 14] = ['<', '>', '=', ';', '"', '\'', '`', '|', ':', '#', '%', '^', '&', '…'];
/// A route's folder may hold these, as `app/[id]/` does.
const NEVER_IN_A_NAME: [char; 4] = ['(', '$', '[', '?'];
pub const FULL_WIDTH_PUNCTUATION: [char; 9] = ['。', '，', '、', '；', '：', '！', '？', '）', '」'];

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
    if token.is_empty() || token.contains(char::is_whitespace) {
        return TokenKind::Prose;
    }
    let has_slash = token.contains('/');
    let is_code = token.len() > limits::PATTERN_BYTES
        || token.contains(NEVER_IN_A_PATH)
        || token.starts_with(['-', '@', '~', '$'])
        || (token.contains(NEVER_IN_A_NAME) && (!has_slash || token.contains("${") || token.contains("()")));
    if is_code {
        return TokenKind::Symbol;
    }
    let has_ending = path::extension(token).is_some_and(is_extension);
    if token.contains('*') || (token.contains('{') && token.contains(',')) {
        return if has_slash || token.contains('.') || token.trim_matches('*').is_empty() {
            TokenKind::Glob
        } else {
            TokenKind::Name
        };
    }
    match (token.ends_with('/'), has_ending) {
        _ if token.contains('{') || token.contains(',') || token.ends_with("...") => TokenKind::Symbol,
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
        .trim_start_matches(['(', '"', '\'', '“', '[', '（', '「'])
        .trim_end_matches([')', '"', '\'', '”', ']', ',', ';', ':', '.', '!', '?'])
        .trim_end_matches(FULL_WIDTH_PUNCTUATION);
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
