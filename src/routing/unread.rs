//! Says so where something looks like a map and was not read as one, since its silence would pass for health.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::notes::home_of;
use super::read::map::Lookalike;
use super::statements::{Form, Routing};
use crate::config::retrieval::MapShape;
use crate::model::Compiled;
use crate::model::extractor::Extractor;

/// One note beside a path is a sentence.
const LEAST_NAMED: usize = 2;

pub fn report(lookalikes: &[Lookalike], routing: &Routing, compiled: &mut Compiled) {
    if lookalikes.is_empty() {
        return;
    }
    let scoped = routing.declarations.iter().filter(|(_, declared)| declared.form != Form::Folder);
    let scoped: BTreeSet<&str> = scoped.map(|(note, _)| note.as_str()).collect();
    let by_path = routing.routes.iter().filter(|route| route.scope.is_path());
    let routed: BTreeSet<&str> = by_path.map(|route| route.note.as_str()).collect();
    let all = by_home(scoped.iter().copied());
    let mut extractors: BTreeMap<&str, Extractor> = BTreeMap::new();
    for Lookalike { place, shape, notes } in lookalikes {
        let named = notes.iter().map(String::as_str).filter(|note| scoped.contains(note) && !routed.contains(note));
        let most = by_home(named).into_iter().filter(|(home, count)| *count >= LEAST_NAMED && count * 2 > all[home]);
        let Some((home, count)) = most.max() else { continue };
        let reason = format!(
            "this names {count} of the {} scoped notes in `{home}/` beside paths, and could not be read as a map, so it \
             was not compared with them",
            all[home]
        );
        let setting = match shape {
            MapShape::Table { scopes, notes } => format!("columns = [{}, {}]", quoted(scopes), quoted(notes)),
            MapShape::List { heading } => format!("heading = {}", quoted(heading)),
        };
        let help = format!(
            "if it is a map, add `[[retrieval.maps]]` to kg.toml with `file = {}`, `{setting}` and `strict = false`; \
             if not, add an `[[allow]]`",
            quoted(&place.file)
        );
        let extractor =
            extractors.entry(&place.file).or_insert_with(|| Extractor::new(format!("{}#unread-map", place.file)));
        extractor.seen += 1;
        extractor.unparsed(place.clone(), &setting, reason, help);
    }
    compiled.extractors.extend(extractors.into_values());
}

fn by_home<'a>(notes: impl Iterator<Item = &'a str>) -> HashMap<&'a str, usize> {
    let mut counts = HashMap::new();
    notes.for_each(|note| *counts.entry(home_of(note)).or_default() += 1);
    counts
}

/// A JSON string is a TOML string too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
