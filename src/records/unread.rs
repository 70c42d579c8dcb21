//! What a file that could not be read might have said. Its absence must not be blamed on other records.

use std::collections::HashSet;
use std::sync::Arc;

use crate::config::records::{Direction, Source};
use crate::model::graph::MENTIONS;
use crate::prose::phrase;

#[derive(Debug, Default)]
pub struct Unread {
    sources: Vec<Doubt>,
}

#[derive(Debug)]
struct Doubt {
    source: Arc<Source>,
    /// The words of what the source could not read; `None` if it might have said anything.
    words: Option<HashSet<String>>,
}

impl Unread {
    /// A source that is broken, or has a file whose text is unknown.
    pub fn add_anything(&mut self, source: &Arc<Source>) {
        self.sources.push(Doubt { source: source.clone(), words: None });
    }

    /// The paths and texts that a source could not make sense of.
    pub fn add_texts<'t>(&mut self, source: &Arc<Source>, texts: impl Iterator<Item = &'t str>) {
        let mut known: HashSet<String> = texts.flat_map(words).map(str::to_owned).collect();
        known.extend(source.key.literals().flat_map(words).map(str::to_owned));
        self.sources.push(Doubt { source: source.clone(), words: Some(known) });
    }

    pub fn may_declare(&self, key: &str) -> bool {
        self.sources.iter().any(|doubt| doubt.source.may_declare(key) && doubt.may_name(key))
    }

    /// Whether `surface` may have lost an edge between the two.
    pub fn may_join(&self, surface: &str, source: &str, target: &str) -> bool {
        let mut stating = self.sources.iter().filter(|doubt| !doubt.source.edges.is_empty());
        stating.any(|doubt| doubt.source.surface == surface && doubt.may_name(source) && doubt.may_name(target))
    }

    /// Whether an edge with `relation` may have been lost at this end of `key`.
    pub fn may_cover(&self, key: &str, direction: Direction, relation: &str) -> bool {
        self.sources.iter().filter(|doubt| doubt.may_name(key)).any(|doubt| {
            doubt.source.edges.iter().flat_map(|group| &group.rules).any(|rule| {
                let stated = rule.relation.as_ref().map_or(Some(MENTIONS), |template| template.constant());
                stated.is_none_or(|stated| stated == relation)
                    && (direction == Direction::Incoming || doubt.source.key.may_give(key))
            })
        })
    }
}

impl Doubt {
    fn may_name(&self, key: &str) -> bool {
        let name = key.split_once(':').map_or(key, |(_, name)| name);
        self.words.as_ref().is_none_or(|known| words(name).all(|word| known.contains(word)))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    phrase::words(text).map(|(_, word)| word)
}
