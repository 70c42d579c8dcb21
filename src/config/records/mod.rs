//! The `[records]` table: the vocabulary, the surfaces, and what is asked of the graph as a whole.

mod edge;
mod field_path;
mod files;
mod source;
mod template;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

pub use edge::{At, Class, EdgeGroup, EdgeRule, Filter};
pub use field_path::{FieldPath, Step};
pub use source::{Alias, Locator, Role, Source};
pub use template::{FILE, KEY, LINKS, TEXT, Template, VALUE};

use super::reader::OneOrMore;
use super::{ConfigError, Globs, Located, Reader};
use crate::model::graph::MENTIONS;
use crate::model::nearest;
use crate::model::place::Place;

/// The surface of a source that names none.
pub const DEFAULT_SURFACE: &str = "default";

/// Typed records: nodes and edges read from YAML, JSON, TOML, front matter or Markdown text.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct RecordsTable {
    /// The closed vocabulary of relations. Without it, any relation is accepted.
    relations: Option<Vec<String>>,
    /// Relations that may not cycle.
    acyclic: Vec<Located<String>>,
    /// Relations that are written once and hold both ways.
    symmetric: Vec<Located<String>>,
    /// Regexes and their replacements, for every target. The first whole match wins; "" drops the edge.
    #[schemars(with = "BTreeMap<String, String>")]
    rewrite: BTreeMap<Located<String>, Located<String>>,
    /// The places where relationships are stated, by name.
    surface: BTreeMap<String, SurfaceTable>,
    /// Where records are, and how to read them.
    source: Vec<Located<source::SourceTable>>,
    /// Edges that every node of a kind must have.
    require: Vec<Located<RequireTable>>,
    /// Paths that text must no longer name.
    retired: Vec<RetiredTable>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SurfaceTable {
    /// The surface on which each of this one's statements must also stand.
    within: Option<Located<String>>,
    /// The surface may state nothing that the baseline lacks.
    #[serde(default)]
    frozen: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RequireTable {
    /// The `kind` of `kind:name`.
    kind: Located<String>,
    /// A relation that must lead to each node; of several, any one will do.
    incoming: Option<Located<OneOrMore>>,
    /// A relation that must lead from each node; of several, any one will do.
    outgoing: Option<Located<OneOrMore>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RetiredTable {
    /// The old path, from the root.
    path: Located<String>,
    /// What to name instead.
    #[serde(rename = "use")]
    replacement: Option<String>,
    /// Globs of the files to search. Default: every tracked text file.
    files: Option<Vec<Located<String>>>,
}

#[derive(Debug, Default)]
pub struct Records {
    pub vocabulary: Vocabulary,
    pub acyclic: BTreeSet<String>,
    pub symmetric: BTreeSet<String>,
    /// Each surface that has an authority, and that authority.
    pub within: BTreeMap<String, String>,
    pub sources: Vec<Arc<Source>>,
    pub requirements: Vec<Requirement>,
    pub retired: Vec<Retired>,
    frozen: BTreeSet<String>,
    rewrites: Vec<(Regex, String)>,
}

/// The relations that edges may have: any, unless they are listed.
#[derive(Debug, Default)]
pub struct Vocabulary(Option<BTreeSet<String>>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Incoming,
    Outgoing,
}

#[derive(Debug)]
pub struct Requirement {
    pub kind: String,
    pub direction: Direction,
    /// Any one of them will do.
    pub relations: Vec<String>,
    pub place: Place,
}

#[derive(Debug)]
pub struct Retired {
    pub path: String,
    pub replacement: Option<String>,
    /// `None` stands for every tracked text file.
    pub files: Option<Globs>,
    pub place: Place,
}

impl Records {
    pub fn is_frozen(&self, surface: &str) -> bool {
        self.frozen.contains(surface)
    }

    /// `target` after the first rewrite that matches all of it; `None` if that drops it.
    pub fn rewritten(&self, target: String) -> Option<String> {
        match self.rewrites.iter().find(|(regex, _)| regex.is_match(&target)) {
            Some((regex, replacement)) => Some(regex.replace(&target, replacement).into_owned()),
            None => Some(target),
        }
        .filter(|target| !target.is_empty())
    }
}

impl Vocabulary {
    pub fn has(&self, relation: &str) -> bool {
        relation == MENTIONS || self.0.as_ref().is_none_or(|known| known.contains(relation))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flatten().map(String::as_str)
    }

    fn admit<T>(&self, reader: &Reader<'_>, relation: &str, written: &Located<T>) -> Result<String, ConfigError> {
        if self.has(relation) {
            return Ok(relation.to_owned());
        }
        Err(reader.error(written, format!("`{relation}` is not in `relations`; {}", choices(relation, self.names()))))
    }
}

impl RecordsTable {
    pub fn validate(self, reader: &Reader<'_>) -> Result<Records, ConfigError> {
        let vocabulary = Vocabulary(self.relations.clone().map(BTreeSet::from_iter));
        let admitted = |list: &[Located<String>]| -> Result<BTreeSet<String>, ConfigError> {
            list.iter().map(|relation| vocabulary.admit(reader, relation, relation)).collect()
        };
        let (acyclic, symmetric) = (admitted(&self.acyclic)?, admitted(&self.symmetric)?);
        if let Some(both) = self.symmetric.iter().find(|relation| acyclic.contains(relation.as_str())) {
            return Err(reader.error(both, "a symmetric relation always cycles; take it out of `acyclic`"));
        }
        let surfaces = self.surface_names();
        let sources = self.source.iter().map(|table| source::validate(table, reader, &vocabulary, &surfaces));
        let sources: Vec<Source> = sources.collect::<Result<_, _>>()?;
        let mut requirements = Vec::new();
        for table in &self.require {
            requirements.extend(required(table, reader, &vocabulary, &sources)?);
        }
        let mut rewrites: Vec<_> = self.rewrite.iter().collect();
        rewrites.sort_by_key(|(pattern, _)| pattern.span().start);
        Ok(Records {
            within: self.authorities(reader, &sources)?,
            frozen: self.surface.iter().filter(|(_, table)| table.frozen).map(|(name, _)| name.clone()).collect(),
            rewrites: rewrites.into_iter().map(|(from, to)| rewrite(reader, from, to)).collect::<Result<_, _>>()?,
            retired: self.retired.iter().map(|table| retired(table, reader)).collect::<Result<_, _>>()?,
            vocabulary,
            acyclic,
            symmetric,
            sources: sources.into_iter().map(Arc::new).collect(),
            requirements,
        })
    }

    fn surface_names(&self) -> BTreeSet<&str> {
        let authorities = self.surface.values().filter_map(|table| table.within.as_deref());
        self.surface.keys().chain(authorities).map(String::as_str).collect()
    }

    fn authorities(&self, reader: &Reader<'_>, sources: &[Source]) -> Result<BTreeMap<String, String>, ConfigError> {
        let used: BTreeSet<&str> = sources.iter().map(|source| source.surface.as_str()).collect();
        let pairs = self.surface.iter().filter_map(|(name, table)| Some((name, table.within.as_ref()?)));
        pairs
            .map(|(name, within)| match within.as_str() {
                same if same == name => Err(reader.error(within, "a surface is always within itself; name another")),
                known if used.contains(known) => Ok((name.clone(), known.to_owned())),
                unknown => {
                    let choices = choices(unknown, used.iter().copied());
                    Err(reader.error(within, format!("no source has the surface `{unknown}`; {choices}")))
                }
            })
            .collect()
    }
}

fn required(
    table: &Located<RequireTable>,
    reader: &Reader<'_>,
    vocabulary: &Vocabulary,
    sources: &[Source],
) -> Result<Vec<Requirement>, ConfigError> {
    let kind = table.kind.as_str();
    if !sources.iter().any(|source| source.may_declare(&format!("{kind}:"))) {
        let declaring = sources.iter().filter(|source| source.role == Role::Declares);
        let choices = choices(kind, declaring.filter_map(|source| source.key.kind()));
        return Err(reader.error(&table.kind, format!("no source declares nodes of the kind `{kind}`; {choices}")));
    }
    let mut requirements = Vec::new();
    for (direction, written) in [(Direction::Incoming, &table.incoming), (Direction::Outgoing, &table.outgoing)] {
        let Some(written) = written.as_ref().filter(|written| !written.as_slice().is_empty()) else { continue };
        let relations = written.as_slice().iter().map(|relation| vocabulary.admit(reader, relation, written));
        let relations = relations.collect::<Result<_, _>>()?;
        requirements.push(Requirement { kind: kind.to_owned(), direction, relations, place: reader.place(written) });
    }
    if requirements.is_empty() {
        return Err(reader.error(table, "say which edge is required: `incoming = \"RELATION\"`, or `outgoing`"));
    }
    Ok(requirements)
}

fn retired(table: &RetiredTable, reader: &Reader<'_>) -> Result<Retired, ConfigError> {
    let path = table.path.trim().trim_start_matches("./").trim_start_matches('/');
    if path.is_empty() {
        return Err(reader.error(&table.path, "`path` is empty; name the file or folder that was retired"));
    }
    Ok(Retired {
        path: path.to_owned(),
        replacement: table.replacement.clone(),
        files: table.files.as_deref().map(|globs| reader.globs(globs)).transpose()?,
        place: reader.place(&table.path),
    })
}

/// Refuses a replacement that names no group: the regex library would put "" there in silence.
fn rewrite(reader: &Reader<'_>, from: &Located<String>, to: &Located<String>) -> Result<(Regex, String), ConfigError> {
    let regex = whole_value_regex(reader, from, from)?;
    for after in to.replace("$$", "").split('$').skip(1) {
        let group = match after.strip_prefix('{') {
            Some(braced) => braced.split('}').next(),
            None => after.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').next(),
        };
        let Some(group) = group.filter(|group| !group.is_empty()) else { continue };
        let numbered = group.parse::<usize>().is_ok_and(|number| number < regex.captures_len());
        if !numbered && !regex.capture_names().any(|name| name == Some(group)) {
            let message = format!("the regex has no group `{group}`; where text follows a group, write `${{1}}text`");
            return Err(reader.error(to, message));
        }
    }
    Ok((regex, to.to_string()))
}

/// A regex that must match all of a value.
fn whole_value_regex<T>(reader: &Reader<'_>, pattern: &str, written: &Located<T>) -> Result<Regex, ConfigError> {
    reader.regex(&format!(r"\A(?s:{pattern})\z"), written)
}

/// A regex that is searched for in text, where `^` and `$` are the ends of a line.
fn text_regex<T>(reader: &Reader<'_>, pattern: &str, written: &Located<T>) -> Result<Regex, ConfigError> {
    reader.regex(&format!("(?m){pattern}"), written)
}

/// The end of a message about an unknown name.
fn choices<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: BTreeSet<&str> = known.into_iter().collect();
    match nearest(unknown, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "there are none here".to_owned(),
        None => format!("valid here: {}", Vec::from_iter(known).join(", ")),
    }
}
