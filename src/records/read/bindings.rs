//! What each variable of a template stands for, at one record or one value.

use std::collections::BTreeMap;
use std::ops::Range;

use regex::{Captures, Regex};

use super::{Unparsed, fields};
use crate::config::records::{KEY, Template, VALUE};
use crate::model::one_line;
use crate::model::place::Place;
use crate::syntax::data::Value;

/// Ids that `split` may make of one value. Several splits multiply.
const SPLIT_PIECES: usize = 1_000;
/// Letters of a value that a finding quotes.
const SUMMARY_LETTERS: usize = 200;

/// The nearest meaning of a name wins: a capture, a field, then a capture of the enclosing record.
/// The record's own fields are out of reach from a value in it, whose missing `id` they would fill.
#[derive(Debug, Clone, Default)]
pub struct Bindings<'a> {
    captures: Vec<(&'a str, &'a str)>,
    pub value: Option<&'a Value>,
    record: Option<&'a Bindings<'a>>,
    /// What a wildcard matched.
    key: Option<String>,
}

impl<'a> Bindings<'a> {
    pub fn new(captures: &[(&'a str, &'a str)]) -> Self {
        Self { captures: captures.to_vec(), ..Self::default() }
    }

    pub fn within(record: &'a Bindings<'a>) -> Self {
        Self { record: Some(record), ..Self::default() }
    }

    pub fn with_value(self, value: &'a Value, key: String) -> Self {
        Self { value: Some(value), key: Some(key).filter(|key| !key.is_empty()), ..self }
    }

    pub fn with(mut self, name: &'a str, text: &'a str) -> Self {
        self.captures.push((name, text.trim()));
        self
    }

    /// A group that took no part in the match is empty, as in `{number}{suffix}`.
    pub fn with_captures(self, regex: &'a Regex, found: &Captures<'a>) -> Self {
        let names = regex.capture_names().flatten();
        names.fold(self, |bindings, name| bindings.with(name, found.name(name).map_or("", |group| group.as_str())))
    }

    /// The text of a variable that lives as long as the file: anything but `$key`.
    pub fn source_text(&self, name: &str) -> Option<&'a str> {
        let field = || self.field(name)?.text().map(str::trim).filter(|text| !text.is_empty());
        self.capture(name).or_else(field).or_else(|| self.record.filter(|_| name != VALUE)?.capture(name))
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        let key = || self.key.as_deref().or_else(|| self.record?.key.as_deref());
        self.source_text(name).or_else(|| key().filter(|_| name == KEY))
    }

    /// A node's key, or the variable that it lacks.
    pub fn key<'t>(&self, template: &'t Template) -> Result<String, &'t str> {
        let key = template.fill(|name| self.text(name))?;
        let empty = template.variables().find(|name| self.text(name) == Some(""));
        empty.filter(|_| key.is_empty() || key.ends_with(':')).map_or(Ok(key), Err)
    }

    /// Whether a variable has anything in it, a list or a map included.
    pub fn has(&self, name: &str) -> bool {
        let is_filled = |value: &Value| !fields::is_blank(value) && !value.items().is_empty();
        self.text(name).map_or_else(|| self.field(name).is_some_and(is_filled), |text| !text.is_empty())
    }

    /// Those of `names` that are there, as text that a baseline can compare.
    pub fn comparable(&self, names: &[String]) -> BTreeMap<String, String> {
        let text = |name: &str| match self.text(name) {
            Some(text) => Some(text.to_owned()),
            None => self.field(name).filter(|value| !fields::is_blank(value)).map(fields::canonical),
        };
        names.iter().filter_map(|name| Some((name.clone(), text(name)?))).collect()
    }

    /// Where the last field that `template` uses is written.
    pub fn range_of(&self, template: &Template) -> Option<Range<usize>> {
        let fields = template.variables().filter(|name| self.capture(name).is_none());
        fields.filter_map(|name| self.field(name)).last().map(|value| value.range.clone())
    }

    /// One set of bindings for each piece of the split variables; `None` if there are too many.
    pub fn split(&self, separators: &'a [(String, String)]) -> Option<Vec<Self>> {
        let mut variants = vec![self.clone()];
        for (name, separator) in separators {
            let pieces = self.source_text(name).unwrap_or("").split(separator.as_str());
            let pieces: Vec<&str> = pieces.filter(|piece| !piece.trim().is_empty()).take(SPLIT_PIECES + 1).collect();
            if variants.len() * pieces.len() > SPLIT_PIECES {
                return None;
            }
            if !pieces.is_empty() {
                let with_each = |one: &Self| Vec::from_iter(pieces.iter().map(|piece| one.clone().with(name, piece)));
                variants = variants.iter().flat_map(with_each).collect();
            }
        }
        Some(variants)
    }

    /// The value, short enough to quote.
    pub fn summary(&self) -> String {
        let whole = self
            .text(VALUE)
            .map(str::to_owned)
            .or_else(|| self.value.filter(|value| !fields::is_blank(value)).map(fields::canonical));
        one_line(&whole.unwrap_or_default()).chars().take(SUMMARY_LETTERS).collect()
    }

    fn capture(&self, name: &str) -> Option<&'a str> {
        self.captures.iter().rev().find(|(known, _)| *known == name).map(|(_, text)| *text)
    }

    fn field(&self, name: &str) -> Option<&'a Value> {
        if name == VALUE { self.value } else { fields::named(self.value?, name) }
    }
}

pub fn too_many_pieces(place: Place) -> Unparsed {
    Unparsed {
        place,
        raw: String::new(),
        reason: format!("`split` makes more than {SPLIT_PIECES} ids of this value"),
        help: "write them as several values, or narrow the regex".to_owned(),
    }
}
