//! The `[retrieval]` table: the sources that are pinned, so that losing one is loud.

use schemars::JsonSchema;
use serde::Deserialize;

use super::reader::OneOrMore;
use super::{ConfigError, Globs, Located, Reader};
use crate::model::path;
use crate::model::place::Place;

/// The sources of the retrieval topology. What is named here must exist and must parse.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct RetrievalTable {
    /// The hub that holds `map` and `pointers`.
    hub: Option<Located<String>>,
    /// More hubs.
    hubs: Vec<Located<String>>,
    /// The headers of the map's two columns: the scopes, then the notes.
    map: Option<Located<[String; 2]>>,
    /// More maps, in any file.
    maps: Vec<Located<MapTable>>,
    /// The column headers of each pointer table in the hub.
    pointers: Option<Vec<Located<Vec<String>>>>,
    /// A glob, or a list of globs, of the notes.
    notes: Option<Located<OneOrMore>>,
    /// The words that open each note's scope header.
    header: Option<Located<String>>,
    /// The words that end it.
    header_end: Option<Located<String>>,
    /// Documents that something must lead an agent to.
    artifacts: Option<Vec<Located<String>>>,
    /// Files that list, one to a line, the gitignored files of their folder.
    manifests: Option<Vec<Located<String>>>,
    /// Names of placeholders for what lies outside the repository.
    external: Vec<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct MapTable {
    /// The document that holds the map.
    file: Located<String>,
    /// The headers of a table's two columns: the scopes, then the notes.
    columns: Option<[String; 2]>,
    /// The heading above a map that is a list.
    heading: Option<String>,
    /// Whether a row that is partly prose is compared as if it were all paths. True by default.
    strict: Option<bool>,
}

/// How a map is recognised in its document.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum MapShape {
    Table { scopes: String, notes: String },
    List { heading: String },
}

#[derive(Debug, Clone)]
pub struct PinnedMap {
    pub file: String,
    pub shape: MapShape,
    pub strict: bool,
}

#[derive(Debug, Clone)]
pub struct PinnedNotes {
    pub written: String,
    pub globs: Globs,
    pub place: Place,
}

/// `None` leaves a choice to the built-in preset or to discovery.
#[derive(Debug, Clone, Default)]
pub struct Retrieval {
    pub hub: Option<String>,
    pub hubs: Vec<String>,
    pub map: Option<MapShape>,
    pub maps: Vec<PinnedMap>,
    pub pointers: Option<Vec<Vec<String>>>,
    pub notes: Vec<PinnedNotes>,
    pub header: Option<String>,
    pub header_end: Option<String>,
    pub artifacts: Option<Vec<String>>,
    pub manifests: Option<Vec<String>>,
    pub external: Vec<String>,
}

impl RetrievalTable {
    pub fn validate(self, reader: &Reader<'_>) -> Result<Retrieval, ConfigError> {
        let files =
            |written: &[Located<String>]| written.iter().map(|name| file(reader, name)).collect::<Result<Vec<_>, _>>();
        let phrase = |written: Option<Located<String>>| {
            written
                .map(|words| has_words(reader, &words, std::slice::from_ref(&*words)).map(|()| words.to_string()))
                .transpose()
        };
        let pointers = self.pointers.map(|tables| {
            tables.iter().map(|headers| has_words(reader, headers, headers).map(|()| headers.to_vec())).collect()
        });
        Ok(Retrieval {
            hub: self.hub.map(|hub| file(reader, &hub)).transpose()?,
            hubs: files(&self.hubs)?,
            map: self
                .map
                .map(|columns| has_words(reader, &columns, &*columns).map(|()| table(&columns)))
                .transpose()?,
            maps: self.maps.iter().map(|entry| map(reader, entry)).collect::<Result<_, _>>()?,
            pointers: pointers.transpose()?,
            notes: self.notes.map(|globs| notes(reader, &globs)).transpose()?.unwrap_or_default(),
            header: phrase(self.header)?,
            header_end: phrase(self.header_end)?,
            artifacts: self.artifacts.as_deref().map(files).transpose()?,
            manifests: self.manifests.as_deref().map(files).transpose()?,
            external: self.external,
        })
    }
}

fn file(reader: &Reader<'_>, written: &Located<String>) -> Result<String, ConfigError> {
    path::join("", &written.replace('\\', "/"))
        .filter(|file| !file.is_empty())
        .ok_or_else(|| reader.error(written, "this must be the path of a file, from the root of the repository"))
}

/// An empty phrase would match everything.
fn has_words<T>(reader: &Reader<'_>, written: &Located<T>, phrases: &[String]) -> Result<(), ConfigError> {
    if phrases.iter().any(|phrase| phrase.contains(char::is_alphanumeric)) {
        return Ok(());
    }
    Err(reader.error(written, "this holds no words; copy them from the document"))
}

fn table([scopes, notes]: &[String; 2]) -> MapShape {
    MapShape::Table { scopes: scopes.clone(), notes: notes.clone() }
}

fn map(reader: &Reader<'_>, entry: &Located<MapTable>) -> Result<PinnedMap, ConfigError> {
    let shape = match (&entry.columns, &entry.heading) {
        (Some(columns), None) => table(columns),
        (None, Some(heading)) => MapShape::List { heading: heading.clone() },
        _ => return Err(reader.error(entry, "a map needs either `columns` (for a table) or `heading` (for a list)")),
    };
    Ok(PinnedMap { file: file(reader, &entry.file)?, shape, strict: entry.strict.unwrap_or(true) })
}

fn notes(reader: &Reader<'_>, written: &Located<OneOrMore>) -> Result<Vec<PinnedNotes>, ConfigError> {
    let all = written.as_slice();
    let (unwanted, wanted): (Vec<&String>, Vec<&String>) = all.iter().partition(|glob| glob.starts_with('!'));
    let pin = |glob: &String| {
        let list: Vec<Located<String>> =
            [glob].iter().chain(&unwanted).map(|glob| written.holding(glob.to_string())).collect();
        Ok(PinnedNotes { written: glob.clone(), globs: reader.globs(&list)?, place: reader.place(written) })
    };
    wanted.into_iter().map(pin).collect()
}
