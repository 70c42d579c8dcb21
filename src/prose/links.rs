//! The destinations of links.

use percent_encoding::percent_decode_str;

use super::token;
use crate::model::limits;

/// CommonMark's own limit.
const LONGEST_LABEL: usize = 1_000;

/// A link's file and fragment, unless it leads out of the repository or is a template.
pub fn local(destination: &str) -> Option<(String, Option<String>)> {
    // Cursor writes a path from the root as `mdc:path`.
    let rooted = destination.strip_prefix("mdc:").map(|file| format!("/{file}"));
    let destination = rooted.as_deref().unwrap_or(destination);
    let has_scheme = destination.split(['/', '#', '?']).next().is_some_and(|head| head.contains(':'));
    if has_scheme
        || destination.starts_with("//")
        || destination.starts_with(['~', '@'])
        || destination.starts_with("www.")
        || destination.contains(['{', '<', '$', '*', '…', '|'])
    {
        return None;
    }
    let (file, fragment) =
        destination.split_once('#').map_or((destination, None), |(file, fragment)| (file, Some(fragment)));
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let file = decoded(token::without_position(file.split('?').next().unwrap_or(file)));
    let fragment = fragment.filter(|fragment| !fragment.is_empty()).map(decoded);
    (!file.is_empty() || fragment.is_some()).then_some((file, fragment))
}

/// Whatever could be a link's destination, found without a parse: every real one, and some that are code.
pub fn possible_destinations(content: &str) -> impl Iterator<Item = &str> {
    memchr::memchr_iter(b']', content.as_bytes()).filter_map(|at| {
        // `list[str]:` is no link definition, which has only list and quote markers before it.
        let is_definition = || {
            let nearby = &content.as_bytes()[at.saturating_sub(LONGEST_LABEL)..at];
            let before = &nearby[memchr::memrchr(b'\n', nearby).map_or(0, |end| end + 1)..];
            before
                .iter()
                .position(|byte| *byte == b'[')
                .is_none_or(|open| !before[..open].iter().any(u8::is_ascii_alphabetic))
        };
        let rest = match content.as_bytes().get(at + 1)? {
            b'(' => &content[at + 2..],
            b':' if is_definition() => &content[at + 2..],
            _ => return None,
        };
        let rest = rest.trim_start();
        let rest = &rest[..rest.floor_char_boundary(limits::PATTERN_BYTES)];
        rest.split([')', ' ', '\n']).next()
    })
}

/// The values of the `href` of each `<a>` and the `src` of each `<img>`.
pub fn in_html(html: &str) -> impl Iterator<Item = &str> {
    html.split('<').skip(1).filter_map(|tag| {
        let attribute = match tag.as_bytes() {
            [b'a', space, ..] if space.is_ascii_whitespace() => "href=",
            [b'i', b'm', b'g', space, ..] if space.is_ascii_whitespace() => "src=",
            _ => return None,
        };
        let tag = tag.split('>').next()?;
        let (at, _) = tag.match_indices(attribute).find(|(at, _)| tag[..*at].ends_with(char::is_whitespace))?;
        tag[at + attribute.len()..].strip_prefix(['"', '\''])?.split(['"', '\'']).next()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_local_link_is_a_file_and_a_fragment() {
        assert_eq!(local("a%20b.md?raw=1#top"), Some(("a b.md".into(), Some("top".into()))));
        assert_eq!(local("mdc:src/a.ts"), Some(("/src/a.ts".into(), None)));
        for elsewhere in ["https://a.example/b.md", "//a.example", "{name}.md", "#"] {
            assert_eq!(local(elsewhere), None, "{elsewhere}");
        }
    }
}
