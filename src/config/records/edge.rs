//! A source's `edges`: where a record states a relationship, and how to read it.

use std::collections::BTreeMap;

use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use super::field_path::FieldPath;
use super::template::{KEY, LINKS, Names, TEXT, Template, VALUE};
use super::{Vocabulary, choices, text_regex, whole_value_regex};
use crate::config::{ConfigError, Located, Reader};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EdgeTable {
    /// A field path, `$text` or `$links`. Default: the record.
    at: Option<Located<String>>,
    /// A template for the target's key. `file:PATH` is a tracked file or folder.
    to: Located<String>,
    /// A template for the relation. Without it the statement is a mention.
    rel: Option<Located<String>>,
    /// A regex that the whole value must match, or one for each field of a map. In `$text`, what to search for.
    #[serde(rename = "match")]
    filter: Option<Located<FilterTable>>,
    /// Captures or fields that hold several targets, each with the text that separates them.
    #[serde(default)]
    split: BTreeMap<String, Located<String>>,
    /// Whose break it is. Default: `owned` for a field, `prose` for `$text` and `$links`.
    class: Option<Class>,
    /// Fields kept on the edge, so that a diff sees them change.
    #[serde(default)]
    keep: Vec<Located<String>>,
    /// Fields that the statement must have, such as the one that gives its provenance.
    #[serde(default)]
    required: Vec<Located<String>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a regex, or a table of fields and their regexes")]
enum FilterTable {
    Value(String),
    Fields(BTreeMap<String, String>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    /// A break is an error.
    Owned,
    /// A break is a warning.
    Prose,
    /// The target is outside the graph, and is not checked.
    External,
}

#[derive(Debug, PartialEq, Eq)]
pub enum At {
    Fields(FieldPath),
    Text,
    Links,
}

/// The rules that share an `at`, in written order.
#[derive(Debug)]
pub struct EdgeGroup {
    pub at: At,
    pub rules: Vec<EdgeRule>,
    pub(super) reads_fields: bool,
}

#[derive(Debug)]
pub struct EdgeRule {
    pub filter: Filter,
    /// Variables, each with its separator.
    pub split: Vec<(String, String)>,
    pub target: Template,
    /// `None` for a mention.
    pub relation: Option<Template>,
    pub class: Class,
    pub keep: Vec<String>,
    pub required: Vec<String>,
}

#[derive(Debug)]
pub enum Filter {
    Any,
    Value(Regex),
    Fields(Vec<(String, Regex)>),
}

impl At {
    pub fn written(&self) -> &str {
        match self {
            Self::Fields(path) => &path.written,
            Self::Text => TEXT,
            Self::Links => LINKS,
        }
    }
}

impl EdgeRule {
    /// The variables that a value must supply for the rule to take it.
    pub fn needs(&self) -> impl Iterator<Item = &str> {
        let templates = std::iter::once(&self.target).chain(&self.relation);
        templates.flat_map(Template::variables).chain(self.required.iter().map(String::as_str))
    }
}

pub(super) fn validate(
    tables: &[EdgeTable],
    reader: &Reader<'_>,
    record: &Names,
    vocabulary: &Vocabulary,
) -> Result<Vec<EdgeGroup>, ConfigError> {
    let mut groups: Vec<EdgeGroup> = Vec::new();
    for table in tables {
        let at = table.at(reader, record)?;
        let rule = table.rule(reader, record, &at, vocabulary)?;
        let reads_fields = match &at {
            At::Fields(path) if path.steps.is_empty() => {
                let mut names = rule.needs().chain(rule.keep.iter().map(String::as_str));
                !matches!(rule.filter, Filter::Any) || names.any(|name| record.is_field(name) || name == VALUE)
            }
            At::Fields(_) => true,
            At::Text | At::Links => false,
        };
        match groups.iter_mut().find(|group| group.at == at) {
            Some(group) => {
                group.rules.push(rule);
                group.reads_fields |= reads_fields;
            }
            None => groups.push(EdgeGroup { at, rules: vec![rule], reads_fields }),
        }
    }
    Ok(groups)
}

pub(super) fn splits(
    reader: &Reader<'_>,
    names: &Names,
    written: &BTreeMap<String, Located<String>>,
) -> Result<Vec<(String, String)>, ConfigError> {
    let split = |(name, separator): (&String, &Located<String>)| match separator.as_str() {
        "" => Err(reader.error(separator, "the separator is empty; give the text that stands between two items")),
        text => Ok((names.admit(reader, name, separator)?, text.to_owned())),
    };
    written.iter().map(split).collect()
}

impl EdgeTable {
    fn at(&self, reader: &Reader<'_>, record: &Names) -> Result<At, ConfigError> {
        let Some(at) = &self.at else { return Ok(At::Fields(FieldPath::default())) };
        match at.as_str() {
            TEXT => Ok(At::Text),
            LINKS => Ok(At::Links),
            other if other.starts_with('$') => {
                Err(reader.error(at, format!("nothing here is called `{other}`; {}", choices(other, [TEXT, LINKS]))))
            }
            _ if !record.has_fields() => {
                Err(reader.error(at, "a record that `match` finds has no fields; use `$text`, `$links`, or no `at`"))
            }
            path => FieldPath::read(reader, path, at).map(At::Fields),
        }
    }

    fn rule(
        &self,
        reader: &Reader<'_>,
        record: &Names,
        at: &At,
        vocabulary: &Vocabulary,
    ) -> Result<EdgeRule, ConfigError> {
        let (names, default_class) = match at {
            At::Fields(path) => (record.clone().with(path.has_wildcard().then_some(KEY)), Class::Owned),
            At::Text | At::Links => (record.clone().without_fields(), Class::Prose),
        };
        let filter = self.filter(reader, &names, at)?;
        let names = match &filter {
            Filter::Any => names,
            Filter::Value(regex) => names.with_captures(regex),
            Filter::Fields(fields) => fields.iter().fold(names, |names, (_, regex)| names.with_captures(regex)),
        };
        let relation = |written: &Located<String>| {
            let template = names.template(reader, written, written)?;
            template.constant().map(|relation| vocabulary.admit(reader, relation, written)).transpose()?;
            Ok(template)
        };
        Ok(EdgeRule {
            split: splits(reader, &names, &self.split)?,
            target: names.template(reader, &self.to, &self.to)?,
            relation: self.rel.as_ref().map(relation).transpose()?,
            class: self.class.unwrap_or(default_class),
            keep: names.admit_all(reader, &self.keep)?,
            required: names.admit_all(reader, &self.required)?,
            filter,
        })
    }

    fn filter(&self, reader: &Reader<'_>, names: &Names, at: &At) -> Result<Filter, ConfigError> {
        let Some(written) = &self.filter else {
            return match at {
                At::Text => {
                    Err(reader.error(&self.to, "an edge at `$text` needs `match`, a regex that finds a citation"))
                }
                _ => Ok(Filter::Any),
            };
        };
        match &**written {
            FilterTable::Value(pattern) if *at == At::Text => text_regex(reader, pattern, written).map(Filter::Value),
            FilterTable::Value(pattern) => whole_value_regex(reader, pattern, written).map(Filter::Value),
            FilterTable::Fields(_) if *at == At::Text => {
                Err(reader.error(written, "text has no fields; give one regex"))
            }
            FilterTable::Fields(fields) => {
                let field = |(name, pattern): (&String, &String)| {
                    Ok((names.admit(reader, name, written)?, whole_value_regex(reader, pattern, written)?))
                };
                fields.iter().map(field).collect::<Result<_, _>>().map(Filter::Fields)
            }
        }
    }
}
