//! The anchors that a document offers.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use memchr::memmem;
use unicode_normalization::UnicodeNormalization;

use crate::model::nearest;
use crate::syntax::markdown::{Block, Document, Fence, InlineKind, Outline};

const INCLUDE_DIRECTIVES: [&str; 6] = ["--8<--", "{{#include", "@include", "{% include", "\n::: ", "```{include"];

/// How many headings are searched for a suggestion, and how many of those are compared closely.
const MOST_SEARCHED: usize = 1_000;
const MOST_WEIGHED: usize = 8;
/// How many letters may differ between a fragment and the heading that it was meant for.
const MOST_SLIPS: usize = 2;

/// The fragments that lead somewhere in a document.
#[derive(Debug, Default)]
pub struct Anchors {
    /// Letters and digits only: renderers disagree on the rest, and a link that works in one is no defect.
    keys: HashSet<String>,
    /// Each heading's anchor on GitHub, for suggestions.
    slugs: Vec<String>,
}

impl Anchors {
    pub fn of(document: &Outline) -> Self {
        let content = &document.text().content;
        let mut anchors = Self::default();
        for (slug, _) in headings(document) {
            anchors.keys.insert(key(&slug));
            anchors.slugs.push(slug);
        }
        // A site generator takes `{ width="50" }` for attributes, where GitHub shows it.
        for heading in document.headings().filter(|it| document.text().slice(&it.range).contains('{')) {
            let (source, start) = (document.text().slice(&heading.range), heading.range.start);
            let lists =
                source.match_indices('{').filter_map(|(at, _)| Some(start + at..start + at + source[at..].find('}')?));
            anchors.keys.insert(key(&slug(document, heading, lists.take(MOST_WEIGHED).collect())));
        }
        for start in explicit_names(content.as_bytes()) {
            let name = content[start..].trim_start_matches([' ', '"', '\'']);
            let name = &name[..name.floor_char_boundary(200)];
            anchors.keys.insert(key(name.split(['"', '\'', '>', '}', ')', ' ', '\n']).next().unwrap_or("")));
        }
        anchors
    }

    /// The heading that `fragment` was probably meant for. Headings get longer or shorter at their end.
    pub fn nearest(&self, fragment: &str) -> Option<&str> {
        let shared = |slug: &String| slug.bytes().zip(fragment.bytes()).take_while(|(a, b)| a == b).count();
        let slugs = self.slugs.iter().take(MOST_SEARCHED);
        let best = slugs.clone().map(shared).max()?;
        let likely = slugs.filter(|slug| shared(slug) == best || slug.ends_with(fragment));
        let found = nearest(fragment, likely.map(String::as_str).take(MOST_WEIGHED))?;
        // Two words that merely begin alike, as `processtable` and `progressbar` do, are not one heading.
        // Nor are `#oven-timers` and `#oven-cleaning`: more than two words in three must be the same.
        let words = || fragment.split('-').filter(|word| !word.is_empty());
        let shares_most =
            words().filter(|word| found.split('-').any(|it| it == *word)).count() * 3 > words().count() * 2;
        let is_a_slip = strsim::damerau_levenshtein(found, fragment) <= MOST_SLIPS;
        (shares_most || is_a_slip || found.contains(fragment) || fragment.contains(found)).then_some(found)
    }

    pub fn has(&self, fragment: &str) -> bool {
        let is_line =
            fragment.strip_prefix('L').is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()));
        let is_built_in = is_line
            || matches!(fragment, "top" | "readme")
            || fragment.starts_with([':', '/', '^'])
            || fragment.bytes().all(|byte| byte.is_ascii_digit());
        is_built_in || self.keys.contains(&key(fragment.trim_start_matches("user-content-")))
    }
}

/// Each heading's anchor on GitHub, and where the heading stands.
pub fn headings(document: &Outline) -> Vec<(String, Range<usize>)> {
    let mut repeats = HashMap::new();
    document.headings().map(|it| (unused(slug(document, it, Vec::new()), &mut repeats), it.range.clone())).collect()
}

/// A repeated slug is numbered, past any number that another heading has taken.
fn unused(slug: String, repeats: &mut HashMap<String, usize>) -> String {
    let mut free = slug.clone();
    while repeats.contains_key(&free) {
        let count = repeats.entry(slug.clone()).or_default();
        *count += 1;
        free = format!("{slug}-{count}");
    }
    repeats.insert(free.clone(), 0);
    free
}

/// Where each line that is written as a heading, and lies in a fence, starts; and where its fence does. By [`key`].
pub fn fenced_headings(document: &Document) -> HashMap<String, (usize, usize)> {
    let in_fence = |fence: &Fence| {
        let (start, lines) = (fence.range.start, document.text.slice(&fence.range).lines());
        lines
            .filter(|line| line.starts_with("##"))
            .map(move |line| (key(line), (document.text.range_of(line).start, start)))
    };
    document.fences.iter().flat_map(in_fence).collect()
}

/// Whether a site generator adds headings to the document, which kg cannot see.
pub fn are_open_ended(content: &str) -> bool {
    INCLUDE_DIRECTIVES.iter().any(|directive| memmem::find(content.as_bytes(), directive.as_bytes()).is_some())
}

/// Where each name that is given in HTML, in an attribute list or as a MyST target starts.
fn explicit_names(content: &[u8]) -> impl Iterator<Item = usize> {
    let openers: [&[u8]; 6] = [b"id=", b"{id =", b"name=", b"{#", b"{ #", b"{: #"];
    let ends = memchr::memchr2_iter(b'=', b'#', content).map(|at| at + 1);
    let targets = memmem::find_iter(content, b"\n(").map(|at| at + 2);
    ends.filter(move |end| openers.iter().any(|opener| content[..*end].ends_with(opener))).chain(targets)
}

/// What is left of an anchor, or of its heading, in every renderer.
pub fn key(anchor: &str) -> String {
    let mut key = String::with_capacity(anchor.len());
    for letter in composed(anchor).chars().filter(|letter| letter.is_alphanumeric()) {
        if letter.is_ascii() { key.push(letter.to_ascii_lowercase()) } else { key.extend(letter.to_lowercase()) }
    }
    key
}

/// An accent is one character or two, as the author's system chose.
fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// GitHub's rule, applied to the heading as it is displayed, less what is `hidden`.
fn slug(document: &Outline, heading: &Block, mut hidden: Vec<Range<usize>>) -> String {
    hidden.extend_from_slice(document.tags_in(heading));
    for inline in &heading.inlines {
        match (
            inline.kind,
            document
                .text()
                .slice(&inline.range)
                .rfind("](")
                .or_else(|| document.text().slice(&inline.range).rfind("][")),
        ) {
            (InlineKind::Image, _) => hidden.push(inline.range.clone()),
            (InlineKind::Link, Some(close)) => hidden.push(inline.range.start + close..inline.range.end),
            _ => {}
        }
    }
    let source = document.text().slice(&heading.range);
    let is_shown = |(at, _): &(usize, char)| !hidden.iter().any(|range| range.contains(&(heading.range.start + at)));
    let shown: Cow<'_, str> = match hidden.is_empty() {
        true => source.into(),
        false => source.char_indices().filter(is_shown).map(|(_, letter)| letter).collect(),
    };
    let mut slug = composed(&html_escape::decode_html_entities(&shown)).trim().to_lowercase().replace(' ', "-");
    slug.retain(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'));
    slug
}
