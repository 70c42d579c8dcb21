//! Checks that have a name or number of their own: where they are defined, and where they are cited.

use regex::Regex;

use crate::model::place::Place;
use crate::syntax::markdown::Document;
use crate::syntax::text::Text;

#[derive(Debug)]
pub struct Citation {
    pub id: String,
    pub written: String,
    pub place: Place,
}

/// Each id that a line defines, with the line.
pub fn defined(text: &Text, pattern: &Regex) -> Vec<(String, Place)> {
    let lines = (1..).zip(text.content.lines()).filter(|(_, line)| pattern.is_match(line));
    let id = |line| Some(pattern.captures(line)?.name("id")?.as_str().to_owned());
    lines.filter_map(|(number, line)| Some((id(line)?, Place::line(&text.path, number)))).collect()
}

/// The citations in running text. One in a code block or a comment is an example or an aside.
pub fn cited(document: &Document, pattern: &Regex) -> Vec<Citation> {
    let mut citations = Vec::new();
    for block in &document.blocks {
        // A citation may be wrapped over two lines.
        let source = document.source(block).replace('\n', " ");
        for found in pattern.captures_iter(&source) {
            let (Some(whole), Some(id)) = (found.get(0), found.name("id")) else { continue };
            let range = block.range.start + whole.start()..block.range.start + whole.end();
            let html = document.html.get(document.html.partition_point(|html| html.end <= range.start));
            if html.is_none_or(|html| !html.contains(&range.start)) {
                let (id, written) = (id.as_str().to_owned(), whole.as_str().trim().to_owned());
                citations.push(Citation { id, written, place: document.place(&range) });
            }
        }
    }
    citations
}
