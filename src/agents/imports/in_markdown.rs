//! Imports as Claude Code finds them: in the runs of text that its Markdown parser gives.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::{Form, Found, Import, Obstacle, words};
use crate::syntax::front_matter;
use crate::syntax::markdown::Document;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Text,
    /// A code span or inline HTML in a list's item, whose text is also searched as it is written.
    RawInItem,
    HtmlBlock,
}

pub fn find(document: &Document) -> Vec<Import> {
    let content = &document.text.content;
    let body = front_matter::locate(content).map_or(0, |(_, body)| body);
    let mut found = Found::new(document);
    for (zone, range) in zones(&content[body..]) {
        let run = &content[body + range.start..body + range.end];
        for (at, _) in run.match_indices('@') {
            let (before, rest) = (&content[..body + range.start + at], &run[at + 1..]);
            let opens_word = (at == 0 && !before.ends_with('\\')) || before.ends_with(char::is_whitespace);
            match zone {
                Zone::Text if opens_word => add(&mut found, rest, false),
                Zone::Text => words::glued_to(before).into_iter().for_each(|mark| found.add_hindered(rest, mark)),
                Zone::RawInItem if opens_word => add(&mut found, rest, true),
                Zone::HtmlBlock if opens_word => found.add_hindered(rest, Obstacle::InHtml),
                Zone::RawInItem | Zone::HtmlBlock => {}
            }
        }
    }
    found.imports
}

fn add<'a>(found: &mut Found<'a>, rest: &'a str, is_accidental: bool) {
    let word = words::first(rest);
    let Some(first) = word.chars().next() else { return };
    if !first.is_ascii_alphanumeric() && !"._-~/".contains(first) {
        if !is_accidental {
            found.add_hindered(word, Obstacle::StartsWith(first));
        }
        return;
    }
    let path =
        word.split(['#', '\\']).next().filter(|_| !word.contains("\\ ") && !word.ends_with('\\')).unwrap_or(word);
    // Punctuation is taken off a Markdown file's name, and off no other.
    let bare = path.trim_end_matches(['.', ',', ':', ';', '!', '?', ')', ']', '}']);
    let path = if bare.to_ascii_lowercase().ends_with(".md") { bare } else { path };
    let form = if is_accidental { Form::Accidental } else { found.form_of(word, path) };
    found.add(word, path, None, form);
}

/// The parts of `body` where an `@` can matter, in order.
fn zones(body: &str) -> Vec<(Zone, Range<usize>)> {
    let mut zones: Vec<(Zone, Range<usize>)> = Vec::new();
    let (mut open_items, mut open_unread) = (0_usize, 0_usize);
    for (event, range) in Parser::new(&with_plain_tag_names(body)).into_offset_iter() {
        match event {
            Event::Start(Tag::Item) => open_items += 1,
            Event::End(TagEnd::Item) => open_items -= 1,
            Event::Start(Tag::CodeBlock(_) | Tag::Image { .. }) => open_unread += 1,
            Event::End(TagEnd::CodeBlock | TagEnd::Image) => open_unread -= 1,
            _ if open_unread > 0 => {}
            Event::Start(Tag::HtmlBlock) => zones.extend(html_zone(body, range)),
            Event::Code(_) | Event::InlineHtml(_) if open_items > 0 => zones.push((Zone::RawInItem, range)),
            // The parser breaks a run at each bracket or star that comes to nothing.
            Event::Text(_) => match zones.last_mut() {
                Some((Zone::Text, last)) if last.end == range.start => last.end = range.end,
                _ => zones.push((Zone::Text, range)),
            },
            _ => {}
        }
    }
    zones
}

/// What follows a comment on its last line is read as text.
fn html_zone(body: &str, block: Range<usize>) -> Option<(Zone, Range<usize>)> {
    let html = &body[block.clone()];
    if !html.trim_start().starts_with("<!--") {
        return Some((Zone::HtmlBlock, block));
    }
    Some((Zone::Text, block.start + html.rfind("-->")? + "-->".len()..block.end))
}

/// To the agent's parser `<my_rules>` opens an HTML block, as only `<my-rules>` does in CommonMark.
fn with_plain_tag_names(body: &str) -> Cow<'_, str> {
    let mut plain = Cow::Borrowed(body);
    let mut start = 0;
    for line in body.split_inclusive('\n') {
        let is_in_tag = |letter: char| letter.is_ascii_alphanumeric() || "</_-".contains(letter);
        let tag = &line[..line.find(|letter| !is_in_tag(letter)).unwrap_or(line.len())];
        if tag.starts_with('<') && tag.contains('_') {
            plain.to_mut().replace_range(start..start + tag.len(), &tag.replace('_', "-"));
        }
        start += line.len();
    }
    plain
}
