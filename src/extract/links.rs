//! Links to tracked files, and the anchors that a document offers.

use std::collections::{HashMap, HashSet};

use memchr::memmem;
use percent_encoding::percent_decode_str;

use super::phrase;
use crate::model::limits;
use crate::syntax::markdown::{Block, BlockKind, Document, InlineKind};

/// A site generator fills these in, so the document has headings that kg cannot see.
const INCLUDE_DIRECTIVES: [&str; 6] = ["--8<--", "{{#include", "@include", "{% include", "\n::: ", "```{include"];

/// How many headings are searched for a suggestion, and how many of those are compared closely.
const MOST_SEARCHED: usize = 1_000;
const MOST_WEIGHED: usize = 8;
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
    let file = decoded(super::token::without_position(file.split('?').next().unwrap_or(file)));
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

/// The fragments that lead somewhere in a document.
#[derive(Debug, Default)]
pub struct Anchors {
    /// Letters and digits only: renderers disagree on the rest, and a link that works in one is no defect.
    keys: HashSet<String>,
    /// Each heading's anchor on GitHub, for suggestions.
    slugs: Vec<String>,
    open_ended: bool,
}

impl Anchors {
    pub fn of(document: &Document) -> Self {
        let content = &document.text.content;
        let mut anchors = Self {
            open_ended: INCLUDE_DIRECTIVES
                .iter()
                .any(|directive| memmem::find(content.as_bytes(), directive.as_bytes()).is_some()),
            ..Self::default()
        };
        let mut repeats: HashMap<String, usize> = HashMap::new();
        for heading in document.blocks.iter().filter(|block| matches!(block.kind, BlockKind::Heading(_))) {
            let slug = slug(document, heading);
            let count = repeats.entry(slug.clone()).or_default();
            let slug = if *count == 0 { slug } else { format!("{slug}-{count}") };
            *count += 1;
            anchors.keys.insert(key(&slug));
            anchors.slugs.push(slug);
        }
        for marker in ["id=", "name=", "{#", "{ #", "{: #", "\n("] {
            for at in memmem::find_iter(content.as_bytes(), marker) {
                let name = content[at + marker.len()..].trim_start_matches(['"', '\'']);
                let name = &name[..name.floor_char_boundary(200)];
                anchors.keys.insert(key(name.split(['"', '\'', '>', '}', ')', ' ', '\n']).next().unwrap_or("")));
            }
        }
        anchors
    }

    /// The heading that `fragment` was probably meant for. Headings get longer or shorter at their end.
    pub fn nearest(&self, fragment: &str) -> Option<&str> {
        let shared = |slug: &String| slug.bytes().zip(fragment.bytes()).take_while(|(a, b)| a == b).count();
        let slugs = self.slugs.iter().take(MOST_SEARCHED);
        let best = slugs.clone().map(shared).max()?;
        let likely = slugs.filter(|slug| shared(slug) == best || slug.ends_with(fragment));
        crate::model::nearest(fragment, likely.map(String::as_str).take(MOST_WEIGHED))
    }

    pub fn has(&self, fragment: &str) -> bool {
        let is_line =
            fragment.strip_prefix('L').is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()));
        let is_built_in = is_line
            || matches!(fragment, "top" | "readme")
            || fragment.starts_with([':', '/', '^'])
            || fragment.bytes().all(|byte| byte.is_ascii_digit());
        self.open_ended || is_built_in || self.keys.contains(&key(fragment.trim_start_matches("user-content-")))
    }
}

fn key(anchor: &str) -> String {
    phrase::words(anchor).flat_map(|(_, word)| word.chars()).flat_map(char::to_lowercase).collect()
}

/// GitHub's rule, applied to the heading as it is displayed.
fn slug(document: &Document, heading: &Block) -> String {
    let within = |range: &std::ops::Range<usize>| heading.range.contains(&range.start);
    let first_tag = document.html.partition_point(|tag| tag.start < heading.range.start);
    let mut hidden: Vec<_> = document.html[first_tag..].iter().take_while(|tag| within(tag)).cloned().collect();
    for inline in &heading.inlines {
        match (
            inline.kind,
            document.text.slice(&inline.range).rfind("](").or_else(|| document.text.slice(&inline.range).rfind("][")),
        ) {
            (InlineKind::Image, _) => hidden.push(inline.range.clone()),
            (InlineKind::Link, Some(close)) => hidden.push(inline.range.start + close..inline.range.end),
            _ => {}
        }
    }
    let letters = document
        .source(heading)
        .char_indices()
        .filter(|(at, _)| !hidden.iter().any(|range| range.contains(&(heading.range.start + at))));
    let shown =
        html_escape::decode_html_entities(&letters.map(|(_, letter)| letter).collect::<String>()).to_lowercase();
    shown
        .trim()
        .chars()
        .filter(|letter| letter.is_alphanumeric() || matches!(letter, ' ' | '-' | '_'))
        .map(|letter| if letter == ' ' { '-' } else { letter })
        .collect()
}
