//! What a document names anywhere in its text. A member that it speaks of elsewhere is not forgotten.

use std::collections::HashSet;

use super::collections::{self, Kind, Member};
use super::numbered;
use crate::model::path;
use crate::model::pattern::expand_braces;
use crate::sources::Sources;
use crate::syntax::data;
use crate::syntax::markdown::Document;
use crate::tasks::step::could_be;

/// How many of a document's wildcards are tried on each member.
const MOST_WILDCARDS: usize = 64;
/// A wildcard with fewer letters than this would cover a member by chance.
const FEWEST_LETTERS: usize = 2;
/// Before a plain word, these make a name of it.
const NAME_MARKS: [char; 8] = ['`', '/', '[', '*', '$', '@', '{', '|'];

#[derive(Default)]
pub struct Mentions {
    names: HashSet<String>,
    wildcards: Vec<String>,
}

impl Mentions {
    pub fn of(document: &Document) -> Self {
        let mut mentions = Self::default();
        let content = document.text.content.to_lowercase();
        let mut previous = "";
        for word in content.split_whitespace() {
            mentions.add(word, previous);
            if word.contains('{') {
                expand_braces(word).unwrap_or_default().iter().for_each(|word| mentions.add(word, previous));
            }
            previous = word;
        }
        mentions
    }

    fn add(&mut self, word: &str, previous: &str) {
        let is_marked = word.contains(NAME_MARKS) || previous.ends_with(['|', '─', '#']) || previous == "-";
        for piece in word.split(|c: char| !c.is_alphanumeric() && !"-_*".contains(c)) {
            let name = piece.trim_matches(['*', '-', '_']);
            if is_marked || name.contains(['-', '_']) {
                self.names.insert(name.to_owned());
            }
            let is_number = name.starts_with(['0', 'a']) || previous.ends_with("adr");
            self.names.extend(numbered::number_in(name).filter(|_| is_number).map(collections::number_name));
            let wildcard = piece.trim_start_matches("**").trim_end_matches("**");
            let is_wildcard = ["-*", "_*", "*-", "*_"].iter().any(|mark| wildcard.contains(mark));
            if is_wildcard && name.len() >= FEWEST_LETTERS && self.wildcards.len() < MOST_WILDCARDS {
                self.wildcards.push(wildcard.to_owned());
            }
        }
    }

    pub fn covers(&self, sources: &Sources, kind: Kind, member: &Member) -> bool {
        let has = |name: &str| self.names.contains(name) || self.wildcards.iter().any(|it| could_be(it, name));
        member.names.iter().any(|name| has(name))
            || (kind == Kind::Package && published_name(sources, &member.file).is_some_and(|name| has(&name)))
    }
}

/// A package's name in its manifest, without its scope.
fn published_name(sources: &Sources, manifest: &str) -> Option<String> {
    let root = data::parse_manifest(&*sources.glance_to_parse(manifest).ok()?)?.ok()?.into_iter().next()?;
    let table = root.get("package").or(root.get("project")).unwrap_or(&root);
    Some(path::file_name(table.get("name")?.text()?).to_lowercase())
}
