//! A record's running text and its links. Code spans are text; fences, comments and front matter are not.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use crate::model::path;
use crate::syntax::data::{Data, Value};
use crate::syntax::front_matter;
use crate::syntax::markdown::{Document, Inline};
use crate::syntax::text::Text;

#[derive(Debug, Default)]
pub struct Prose {
    /// Sorted, and never overlapping.
    skipped: Vec<Range<usize>>,
    links: Vec<Inline>,
}

/// A run of text, and where it is written.
pub struct Passage<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
}

impl Prose {
    pub fn of(document: &Document) -> Self {
        let text = &document.text;
        let header = front_matter::locate(&text.content).map(|(_, body)| 0..body);
        let comments = document.html.iter().flat_map(|html| comments(text, html));
        let fences = document.fences.iter().map(|fence| fence.range.clone());
        let mut skipped: Vec<Range<usize>> = header.into_iter().chain(fences).chain(comments).collect();
        skipped.sort_by_key(|range| range.start);
        let mut links: Vec<Inline> = document.links().cloned().collect();
        links.sort_by_key(|link| link.range.start);
        Self { skipped, links }
    }

    pub fn skips(&self, offset: usize) -> bool {
        self.skipped_from(offset).first().is_some_and(|range| range.contains(&offset))
    }

    /// What is left of `range` between the skipped parts.
    pub fn passages<'a>(&self, text: &'a Text, range: &Range<usize>) -> Vec<Passage<'a>> {
        let skipped = self.skipped_from(range.start).iter().take_while(|skipped| skipped.start < range.end);
        let (mut passages, mut start) = (Vec::new(), range.start);
        for gap in skipped.chain([&(range.end..range.end)]) {
            if start < gap.start {
                passages.push(Passage { text: text.slice(&(start..gap.start)), range: start..gap.start });
            }
            start = start.max(gap.end);
        }
        passages
    }

    pub fn links(&self, range: &Range<usize>) -> &[Inline] {
        let before = |offset: usize| self.links.partition_point(|link| link.range.start < offset);
        &self.links[before(range.start)..before(range.end.max(range.start))]
    }

    fn skipped_from(&self, offset: usize) -> &[Range<usize>] {
        &self.skipped[self.skipped.partition_point(|range| range.end <= offset)..]
    }
}

impl Passage<'_> {
    /// Where `part` of the text is written. Quoting and folding shift a scalar's text to the right.
    pub fn locate(&self, text: &Text, part: Range<usize>, searched_to: &mut usize) -> Range<usize> {
        let written = text.slice(&self.range);
        let wanted = self.text.get(part.clone()).unwrap_or("");
        let from = written.ceil_char_boundary(part.start.max(*searched_to));
        match written[from..].find(wanted) {
            Some(shift) => {
                *searched_to = from + shift + wanted.len();
                self.range.start + from + shift..self.range.start + *searched_to
            }
            None => {
                *searched_to = written.len();
                self.range.clone()
            }
        }
    }
}

/// The scalars in `value`, at any depth.
pub fn scalars<'a>(value: &'a Value, passages: &mut Vec<Passage<'a>>) {
    match &value.data {
        Data::Scalar(text) => passages.push(Passage { text, range: value.range.clone() }),
        Data::List(items) => items.iter().for_each(|item| scalars(item, passages)),
        Data::Map(fields) => fields.iter().for_each(|field| scalars(&field.value, passages)),
        Data::Null => {}
    }
}

/// The path, from the root, that a link in `file` leads to; `None` for a URL or a link within the file.
pub fn linked_path(file: &str, destination: &str) -> Option<String> {
    let written = destination.split(['#', '?']).next()?;
    let has_scheme = written.split('/').next().is_some_and(|first| first.contains(':'));
    let is_placeholder = written.contains(['{', '<', '$']);
    if written.is_empty() || has_scheme || is_placeholder || written.starts_with("//") {
        return None;
    }
    let written = percent_decode_str(written).decode_utf8_lossy();
    let base = if written.starts_with('/') { "" } else { path::parent(file) };
    let target = path::join(base, &written).unwrap_or_else(|| path::child(base, &written));
    Some(target).filter(|target| !target.is_empty() && target != file)
}

fn comments(text: &Text, html: &Range<usize>) -> Vec<Range<usize>> {
    let (mut found, mut rest) = (Vec::new(), text.slice(html));
    while let Some(start) = rest.find("<!--") {
        let end = rest[start..].find("-->").map_or(rest.len(), |length| start + length + "-->".len());
        found.push(text.range_of(&rest[start..end]));
        rest = &rest[end..];
    }
    found
}
