//! The node that a record declares.

use super::bindings::Bindings;
use super::fields;
use super::file::RecordFile;
use super::locate::Record;
use crate::config::records::{Alias, Source, TEXT, Template};
use crate::model::graph::{Node, Observation};
use crate::model::one_line;
use crate::model::place::Place;
use crate::syntax::data::Value;

pub fn declared(
    file: &RecordFile,
    source: &Source,
    record: &Record<'_>,
    bindings: &Bindings<'_>,
    key: &str,
    place: &Place,
) -> Node {
    let mut locked = bindings.comparable(&source.locked);
    if source.locked.iter().any(|name| name == TEXT) {
        // Fences too: a command in a locked protocol is part of what was approved.
        let text = record.body.as_ref().map(|body| one_line(file.text.slice(body)));
        locked.extend(text.or_else(|| bindings.value.map(fields::canonical)).map(|text| (TEXT.to_owned(), text)));
    }
    Node {
        path: record.is_whole_file.then(|| file.text.path.to_string()),
        place: Some(place.clone()),
        title: source.title.as_ref().and_then(|title| filled(title, bindings)),
        aliases: source.aliases.iter().flat_map(|alias| names(alias, bindings)).collect(),
        stable: source.stable,
        locked,
        ..Node::new(key, Observation::Observed)
    }
}

fn names(alias: &Alias, bindings: &Bindings<'_>) -> Vec<String> {
    match alias {
        Alias::Template(template) => Vec::from_iter(filled(template, bindings)),
        Alias::Field(path) => {
            let reached = bindings.value.into_iter().flat_map(|value| fields::follow(value, path));
            let texts = reached.flat_map(|reached| reached.value.items()).filter_map(Value::text);
            texts.map(one_line).filter(|name| !name.is_empty()).collect()
        }
    }
}

fn filled(template: &Template, bindings: &Bindings<'_>) -> Option<String> {
    template.fill(|name| bindings.text(name)).ok().map(|text| one_line(&text)).filter(|text| !text.is_empty())
}
