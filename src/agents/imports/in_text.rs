//! Imports as those agents find them that search the text, and step over code.

use std::ops::Range;

use super::{Form, Found, Import, Obstacle, words};
use crate::syntax::markdown::Document;

/// Gemini CLI: a whole word, anywhere but between matching runs of backticks.
pub fn outside_backticks(document: &Document) -> Vec<Import> {
    let content = &document.text.content;
    whole_words(document, &code_between_backticks(content, 0..content.len()))
}

/// Qwen Code: a whole word, anywhere but in a code block or span that stands outside every list.
pub fn outside_code(document: &Document) -> Vec<Import> {
    let text = &document.text;
    let is_outermost = |fence: &&Range<usize>| {
        fence.start == text.line_start(text.line_of(fence.start)) || !text.slice(fence).starts_with(['`', '~'])
    };
    let fences = document.fences.iter().map(|fence| &fence.range).filter(is_outermost);
    whole_words(document, &fences.cloned().collect::<Vec<_>>())
}

/// Copilot CLI: a path after anything but a letter, outside fences and code spans.
pub fn among_marks(document: &Document) -> Vec<Import> {
    const ENDS: [char; 12] = [')', ']', '}', '"', '\'', '<', '>', '`', ',', ';', '!', '?'];
    let content = &document.text.content;
    let mut found = Found::new(document);
    for at in signs_outside(content, &code_by_lines(content)) {
        let (before, word) = (&content[..at], words::first(&content[at + 1..]));
        let is_address = before.ends_with(|letter: char| letter.is_ascii_alphanumeric() || "._-".contains(letter));
        // The text of a link runs on into its destination.
        let is_link_text = word.contains("](");
        if !is_address && !is_link_text {
            let word = word.split(ENDS).next().unwrap_or(word);
            found.add(word, word.trim_end_matches(['.', ':']), None, Form::Marked);
        }
    }
    found.imports
}

fn whole_words(document: &Document, code: &[Range<usize>]) -> Vec<Import> {
    const SPACES: [char; 3] = [' ', '\t', '\n'];
    let content = &document.text.content;
    let mut found = Found::new(document);
    for at in signs_outside(content, code) {
        let (before, rest) = (&content[..at], &content[at + 1..]);
        if !before.is_empty() && !before.ends_with(SPACES) {
            words::glued_to(before).into_iter().for_each(|mark| found.add_hindered(rest, mark));
            continue;
        }
        let word = words::first(rest).split(SPACES).next().unwrap_or("");
        match word.chars().next() {
            Some('a'..='z' | 'A'..='Z' | '.' | '/') => found.add(word, word, None, Form::Plain),
            Some(first) => found.add_hindered(word, Obstacle::StartsWith(first)),
            None => {}
        }
    }
    found.imports
}

/// `code` is in order.
fn signs_outside(content: &str, code: &[Range<usize>]) -> impl Iterator<Item = usize> {
    let is_in_code =
        |at: &usize| code.get(code.partition_point(|code| code.end <= *at)).is_some_and(|it| it.contains(at));
    memchr::memchr_iter(b'@', content.as_bytes()).filter(move |at| !is_in_code(at))
}

fn code_between_backticks(content: &str, within: Range<usize>) -> Vec<Range<usize>> {
    let mut code = Vec::new();
    let mut at = within.start;
    // Once a run has no partner, neither has a longer one after it.
    let mut shortest_unclosed = usize::MAX;
    while let Some(open) = content[at..within.end].find('`').map(|open| at + open) {
        let ticks = content[open..within.end].bytes().take_while(|byte| *byte == b'`').count();
        at = open + ticks;
        if ticks >= shortest_unclosed {
            continue;
        }
        match content[at..within.end].find(&content[open..at]) {
            Some(close) => {
                at += close + ticks;
                code.push(open..at);
            }
            None => shortest_unclosed = ticks,
        }
    }
    code
}

/// Fenced lines, and on other lines what follows a backtick until its partner or the end of the line.
fn code_by_lines(content: &str) -> Vec<Range<usize>> {
    let mut code = Vec::new();
    let (mut start, mut open_fence) = (0, None);
    for line in content.split_inclusive('\n') {
        let range = start..start + line.len();
        start = range.end;
        let fence = ["```", "~~~"].into_iter().find(|fence| line.trim_start().starts_with(fence));
        if open_fence.is_some() || fence.is_some() {
            open_fence = if open_fence == fence { None } else { open_fence.or(fence) };
            code.push(range);
            continue;
        }
        let spans = code_between_backticks(content, range.clone());
        let rest = spans.last().map_or(range.start, |last| last.end)..range.end;
        code.extend(spans);
        code.extend(content[rest.clone()].find('`').map(|open| rest.start + open..rest.end));
    }
    code
}
