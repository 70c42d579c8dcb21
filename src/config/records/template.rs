//! Templates such as `issue:{id}`, and the names that they may use where they stand.

use std::collections::BTreeSet;

use regex::Regex;

use super::choices;
use crate::config::{ConfigError, Located, Reader};

pub const VALUE: &str = "$value";
pub const FILE: &str = "$file";
pub const KEY: &str = "$key";
pub const TEXT: &str = "$text";
pub const LINKS: &str = "$links";

#[derive(Debug, Clone)]
pub struct Template {
    pub written: String,
    /// The text before the first variable.
    head: String,
    /// Each variable, and the text after it.
    rest: Vec<(String, String)>,
}

impl Template {
    fn parse(written: &str) -> Result<Self, String> {
        let mut pieces = written.split('{');
        let head = pieces.next().unwrap_or("").to_owned();
        let rest = pieces.map(|piece| match piece.split_once('}') {
            None => Err("a `{` is never closed".to_owned()),
            Some((name, _)) if name.trim().is_empty() => Err("`{}` names no field".to_owned()),
            Some((name, after)) => Ok((name.trim().to_owned(), after.to_owned())),
        });
        let template = Self { written: written.to_owned(), head, rest: rest.collect::<Result<_, _>>()? };
        match written.trim() {
            "" => Err("it is empty".to_owned()),
            _ if template.literals().any(|text| text.contains('}')) => Err("a `}` closes nothing".to_owned()),
            _ => Ok(template),
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.rest.iter().map(|(name, _)| name.as_str())
    }

    pub fn literals(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.head.as_str()).chain(self.rest.iter().map(|(_, after)| after.as_str()))
    }

    /// The template's text, if it has no variable.
    pub fn constant(&self) -> Option<&str> {
        self.rest.is_empty().then_some(&self.head)
    }

    /// The variable, if the template is nothing else.
    pub fn sole_variable(&self) -> Option<&str> {
        self.variables().next().filter(|_| self.rest.len() == 1 && self.literals().all(str::is_empty))
    }

    /// The kind of every key that it gives, if that is written out.
    pub fn kind(&self) -> Option<&str> {
        self.head.split_once(':').map(|(kind, _)| kind)
    }

    /// Whether it could give `key`, or a key that starts so.
    pub fn may_give(&self, key: &str) -> bool {
        key.starts_with(&self.head) || self.head.starts_with(key)
    }

    /// The filled template, or the first variable that has no text.
    pub fn fill<'v>(&self, text_of: impl Fn(&str) -> Option<&'v str>) -> Result<String, &str> {
        let mut filled = self.head.clone();
        for (name, after) in &self.rest {
            filled.push_str(text_of(name).ok_or(name.as_str())?);
            filled.push_str(after);
        }
        Ok(filled)
    }
}

/// What a variable may be called at one point of a source.
#[derive(Debug, Clone)]
pub(super) struct Names {
    known: BTreeSet<String>,
    /// The value is data, so any other name is one of its fields.
    has_fields: bool,
}

impl Names {
    pub(super) fn new<'a>(captures: impl IntoIterator<Item = &'a str>) -> Self {
        Self { known: captures.into_iter().chain([FILE, VALUE]).map(str::to_owned).collect(), has_fields: true }
    }

    pub(super) fn with(mut self, name: Option<&str>) -> Self {
        self.known.extend(name.map(str::to_owned));
        self
    }

    pub(super) fn with_captures(self, regex: &Regex) -> Self {
        regex.capture_names().fold(self, Self::with)
    }

    pub(super) fn without_fields(self) -> Self {
        Self { has_fields: false, ..self }
    }

    pub(super) fn has_fields(&self) -> bool {
        self.has_fields
    }

    pub(super) fn is_field(&self, name: &str) -> bool {
        self.has_fields && !name.starts_with('$') && !self.known.contains(name)
    }

    pub(super) fn admit<T>(&self, reader: &Reader<'_>, name: &str, at: &Located<T>) -> Result<String, ConfigError> {
        if self.known.contains(name) || self.is_field(name) {
            return Ok(name.to_owned());
        }
        let advice = match name {
            KEY => "it is the key that a `*` or `**` in `at` matched".to_owned(),
            _ => choices(name, self.known.iter().map(String::as_str)),
        };
        Err(reader.error(at, format!("nothing here is called `{name}`; {advice}")))
    }

    pub(super) fn admit_all(&self, reader: &Reader<'_>, names: &[Located<String>]) -> Result<Vec<String>, ConfigError> {
        names.iter().map(|name| self.admit(reader, name.trim_end_matches("[]"), name)).collect()
    }

    pub(super) fn template<T>(
        &self,
        reader: &Reader<'_>,
        text: &str,
        at: &Located<T>,
    ) -> Result<Template, ConfigError> {
        let template = Template::parse(text)
            .map_err(|why| reader.error(at, format!("`{text}` is not a usable template: {why}")))?;
        for name in template.variables() {
            self.admit(reader, name, at)?;
        }
        Ok(template)
    }
}
