//! Markdown source as plain words.

use std::borrow::Cow;

/// `source` on one line, without quote markers, emphasis or padding, however it was wrapped.
pub fn unwrapped(source: &str) -> String {
    let lines = source
        .split('\n')
        .enumerate()
        .map(|(n, line)| if n == 0 { line } else { line.trim_start_matches([' ', '\t', '>']) });
    let mut plain = String::with_capacity(source.len());
    for word in lines.flat_map(str::split_whitespace) {
        let word = without_emphasis(word);
        if !plain.is_empty() && !word.is_empty() {
            plain.push(' ');
        }
        plain.push_str(&word);
    }
    plain
}

/// The stars of a glob are no emphasis.
fn without_emphasis(word: &str) -> Cow<'_, str> {
    let is_plain = !word.bytes().any(|byte| byte == b'*')
        || (word.contains('/') && !word.starts_with("**"))
        || word.contains("**/");
    if is_plain { word.into() } else { word.replace("**", "").into() }
}
