//! One `[[records.source]]`: which files hold records, where in them, and what each declares.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use super::edge::{self, At, EdgeGroup, EdgeTable};
use super::field_path::FieldPath;
use super::files::Files;
use super::template::{KEY, Names, TEXT, Template, VALUE};
use super::{DEFAULT_SURFACE, OneOrMore, Vocabulary, choices, text_regex};
use crate::config::{ConfigError, Located, Reader};
use crate::model::place::Place;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SourceTable {
    /// Globs over tracked files. `!` excludes; `<name>` and `<name:a|b>` capture part of the path.
    files: Located<Vec<Located<String>>>,
    /// The field path of the records, such as `claims[]`. Default: the file, or its front matter.
    at: Option<Located<String>>,
    /// A regex that finds a line which opens a record. The record runs to the next match.
    #[serde(rename = "match")]
    opener: Option<Located<String>>,
    /// Captures or fields that hold several ids, each with the text that separates them.
    #[serde(default)]
    split: BTreeMap<String, Located<String>>,
    /// A template for the key of the node that each record declares, such as `issue:{id}`.
    id: Option<Located<String>>,
    /// A template for the key of an existing node that each record speaks about.
    from: Option<Located<String>>,
    /// A template for the node's title.
    title: Option<Located<String>>,
    /// Field paths or templates for the node's other names.
    aliases: Option<Located<OneOrMore>>,
    /// The name of the surface that these records belong to.
    surface: Option<Located<String>>,
    /// How each record states its edges.
    #[serde(default)]
    edges: Vec<EdgeTable>,
    /// Fields that may not change once they are in the baseline.
    #[serde(default)]
    locked: Vec<Located<String>>,
    /// The ids carry across releases: one that vanishes from the baseline is drift.
    stable: Option<Located<bool>>,
}

#[derive(Debug)]
pub struct Source {
    pub files: Files,
    pub place: Place,
    pub surface: String,
    pub locator: Locator,
    pub role: Role,
    pub key: Template,
    /// Variables, each with its separator.
    pub split: Vec<(String, String)>,
    pub title: Option<Template>,
    pub aliases: Vec<Alias>,
    pub edges: Vec<EdgeGroup>,
    pub locked: Vec<String>,
    pub stable: bool,
    /// Whether a file must be parsed as data. One that is only named may be of any format.
    pub reads_fields: bool,
    /// Whether a file's running text or links are read.
    pub reads_text: bool,
}

#[derive(Debug)]
pub enum Locator {
    At(FieldPath),
    Match(Regex),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// `id`
    Declares,
    /// `from`
    SpeaksAbout,
}

#[derive(Debug)]
pub enum Alias {
    Field(FieldPath),
    Template(Template),
}

impl Source {
    /// Whether it could declare `key`, or a key that starts so.
    pub fn may_declare(&self, key: &str) -> bool {
        self.role == Role::Declares && self.key.may_give(key)
    }

    /// Whether each file is one record.
    pub fn takes_whole_files(&self) -> bool {
        matches!(&self.locator, Locator::At(path) if path.steps.is_empty())
    }

    fn variables(&self) -> impl Iterator<Item = &str> {
        let aliases = self.aliases.iter().filter_map(|alias| match alias {
            Alias::Template(template) => Some(template),
            Alias::Field(_) => None,
        });
        let templates = std::iter::once(&self.key).chain(&self.title).chain(aliases);
        templates.flat_map(Template::variables).chain(self.locked.iter().map(String::as_str))
    }
}

pub(super) fn validate(
    table: &Located<SourceTable>,
    reader: &Reader<'_>,
    vocabulary: &Vocabulary,
    surfaces: &BTreeSet<&str>,
) -> Result<Source, ConfigError> {
    let files = Files::read(reader, &table.files)?;
    let locator = table.locator(reader)?;
    let names = Names::new(files.capture_names());
    let names = match &locator {
        Locator::At(path) => names.with(path.has_wildcard().then_some(KEY)),
        Locator::Match(regex) => names.with_captures(regex).without_fields(),
    };
    let (role, key) = match (&table.id, &table.from) {
        (Some(id), None) => (Role::Declares, id),
        (None, Some(from)) => (Role::SpeaksAbout, table.only_speaks(reader, from)?),
        (Some(_), Some(from)) => return Err(reader.error(from, "a source has `id` or `from`, not both")),
        (None, None) => {
            return Err(reader.error(table, "a source needs `id` (it declares nodes) or `from` (it only states edges)"));
        }
    };
    let mut source = Source {
        place: reader.place(&table.files),
        surface: table.surface(reader, surfaces)?,
        key: names.template(reader, key, key)?,
        split: edge::splits(reader, &names, &table.split)?,
        title: table.title.as_ref().map(|title| names.template(reader, title, title)).transpose()?,
        aliases: table.aliases(reader, &names)?,
        edges: edge::validate(&table.edges, reader, &names, vocabulary)?,
        locked: names.clone().with(Some(TEXT)).admit_all(reader, &table.locked)?,
        stable: table.stable.as_deref().is_some_and(|stable| *stable),
        reads_fields: false,
        reads_text: false,
        files,
        locator,
        role,
    };
    source.reads_fields = names.has_fields()
        && (!source.takes_whole_files()
            || source.variables().any(|name| names.is_field(name) || name == VALUE)
            || source.aliases.iter().any(|alias| matches!(alias, Alias::Field(_)))
            || source.edges.iter().any(|group| group.reads_fields));
    source.reads_text = !names.has_fields()
        || source.locked.iter().any(|name| name == TEXT)
        || source.edges.iter().any(|group| matches!(group.at, At::Text | At::Links));
    Ok(source)
}

impl SourceTable {
    fn locator(&self, reader: &Reader<'_>) -> Result<Locator, ConfigError> {
        match (&self.at, &self.opener) {
            (Some(_), Some(opener)) => Err(reader.error(opener, "a source has `at` or `match`, not both")),
            (Some(at), None) => FieldPath::read(reader, at, at).map(Locator::At),
            (None, Some(opener)) => text_regex(reader, opener, opener).map(Locator::Match),
            (None, None) => Ok(Locator::At(FieldPath::default())),
        }
    }

    /// Refuses what a `from` source would ignore.
    fn only_speaks<'a>(
        &self,
        reader: &Reader<'_>,
        from: &'a Located<String>,
    ) -> Result<&'a Located<String>, ConfigError> {
        let about_the_node = [
            self.title.as_ref().map(Located::span),
            self.aliases.as_ref().map(Located::span),
            self.locked.first().map(Located::span),
            self.stable.as_ref().map(Located::span),
        ];
        match about_the_node.into_iter().flatten().next() {
            Some(span) => {
                Err(reader.error_at(span, "this describes a node, so it belongs in the source with its `id`".into()))
            }
            None if self.edges.is_empty() => Err(reader.error(from, "a source with `from` states edges; add `edges`")),
            None => Ok(from),
        }
    }

    /// Once surfaces are listed, a name outside the list is a slip that would escape parity and freezing.
    fn surface(&self, reader: &Reader<'_>, listed: &BTreeSet<&str>) -> Result<String, ConfigError> {
        match &self.surface {
            None => Ok(DEFAULT_SURFACE.to_owned()),
            Some(name) if listed.is_empty() || listed.contains(name.as_str()) => Ok(name.to_string()),
            Some(name) => {
                let choices = choices(name, listed.iter().copied());
                Err(reader
                    .error(name, format!("`{}` is not listed under `[records.surface]`; {choices}", name.as_str())))
            }
        }
    }

    fn aliases(&self, reader: &Reader<'_>, names: &Names) -> Result<Vec<Alias>, ConfigError> {
        let Some(written) = &self.aliases else { return Ok(Vec::new()) };
        let alias = |text: &String| {
            if !text.contains(['{', '}']) && names.is_field(text) {
                return FieldPath::read(reader, text, written).map(Alias::Field);
            }
            let braced = if text.contains(['{', '}']) { text.clone() } else { format!("{{{text}}}") };
            let template = names.template(reader, &braced, written)?;
            match template.sole_variable().filter(|name| names.is_field(name)) {
                Some(field) => FieldPath::read(reader, field, written).map(Alias::Field),
                None => Ok(Alias::Template(template)),
            }
        };
        written.as_slice().iter().map(alias).collect()
    }
}
