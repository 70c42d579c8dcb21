//! YAML, JSON and TOML as one tree of values with their positions. Every scalar is text, so `010` stays `010`.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use toml::de::{DeTable, DeValue};

use super::text::Text;
use crate::model::{limits, path};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Value {
    /// Byte offsets in the whole file. A quoted scalar's range includes its quotes.
    pub range: Range<usize>,
    pub data: Data,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Data {
    Null,
    Scalar(String),
    List(Vec<Value>),
    Map(Vec<Field>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Field {
    pub key: String,
    pub key_range: Range<usize>,
    pub value: Value,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    pub offset: usize,
    pub message: String,
    /// The text may be valid, but is past one of kg's limits.
    pub over_limit: bool,
}

impl SyntaxError {
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into(), over_limit: false }
    }

    pub(super) fn limit(offset: usize, message: String) -> Self {
        Self { offset, message, over_limit: true }
    }

    pub fn too_deep(offset: usize) -> Self {
        Self::limit(offset, format!("it nests more than {} levels deep", limits::NESTING))
    }
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        match &self.data {
            Data::Scalar(text) => Some(text),
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.fields().iter().find(|field| field.key == key).map(|field| &field.value)
    }

    /// A map's fields in written order; none for anything else.
    pub fn fields(&self) -> &[Field] {
        match &self.data {
            Data::Map(fields) => fields,
            _ => &[],
        }
    }

    /// A list's items; nothing for null; anything else as a list of one.
    pub fn items(&self) -> &[Value] {
        match &self.data {
            Data::List(items) => items,
            Data::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }
}

/// The documents of a YAML, JSON or TOML file, chosen by its extension; `None` for any other file.
pub fn parse(text: &Text) -> Option<Result<Vec<Value>, SyntaxError>> {
    parse_with(text, Json::Lenient)
}

/// As [`parse`], for a manifest or a task file, which is read as its own tool would.
pub fn parse_manifest(text: &Text) -> Option<Result<Vec<Value>, SyntaxError>> {
    parse_with(text, Json::LastKeyWins)
}

fn parse_with(text: &Text, syntax: Json) -> Option<Result<Vec<Value>, SyntaxError>> {
    Some(match path::extension(&text.path)?.to_ascii_lowercase().as_str() {
        "yaml" | "yml" => yaml(text, 0..text.content.len()),
        "json" | "jsonc" => json_as(text, syntax).map(|value| vec![value]),
        "toml" => toml(text).map(|value| vec![value]),
        _ => return None,
    })
}

/// The marks of a merge conflict, in a file of any kind.
pub fn conflict_in(text: &Text) -> Option<SyntaxError> {
    let mut starts = memchr::memmem::find_iter(text.content.as_bytes(), "<<<<<<< ");
    let start = starts.find(|at| *at == 0 || text.content[..*at].ends_with('\n'))?;
    text.content[start..]
        .contains("\n>>>>>>> ")
        .then(|| SyntaxError::new(start, "it holds the marks of a merge conflict"))
}

/// The YAML documents in `range`, with aliases and merge keys expanded.
pub fn yaml(text: &Text, range: Range<usize>) -> Result<Vec<Value>, SyntaxError> {
    super::yaml::parse(text.slice(&range), range.start)
}

/// What a program forgives in its JSON.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Json {
    Strict,
    WithComments,
    /// Comments, commas too many or too few, and more.
    Lenient,
    /// All that, and a repeated key.
    LastKeyWins,
}

pub fn json(text: &Text) -> Result<Value, SyntaxError> {
    json_as(text, Json::Lenient)
}

pub fn json_as(text: &Text, syntax: Json) -> Result<Value, SyntaxError> {
    let is_lenient = matches!(syntax, Json::Lenient | Json::LastKeyWins);
    let options = jsonc_parser::ParseOptions {
        allow_comments: syntax != Json::Strict,
        allow_loose_object_property_names: is_lenient,
        allow_trailing_commas: is_lenient,
        allow_missing_commas: is_lenient,
        allow_single_quoted_strings: is_lenient,
        allow_hexadecimal_numbers: is_lenient,
        allow_unary_plus_numbers: is_lenient,
        allow_bare_decimal_point_numbers: is_lenient,
        allow_non_finite_numbers: is_lenient,
        allow_extended_string_escapes: is_lenient,
    };
    let parsed = jsonc_parser::parse_to_ast(&text.content, &Default::default(), &options)
        .map_err(|error| SyntaxError::new(error.range().start, error.kind().to_string()))?;
    let Some(value) = parsed.value else { return Ok(Value { range: 0..0, data: Data::Null }) };
    let value = from_json(value, syntax, 0)?;
    // The parser above takes a raw tab or line end in a string, whatever its options.
    if syntax == Json::Strict
        && let Err(error) = serde_json::from_str::<serde::de::IgnoredAny>(&text.content)
    {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or(&message);
        return Err(SyntaxError::new(text.line_start(error.line() as u32), cause));
    }
    Ok(value)
}

pub fn toml(text: &Text) -> Result<Value, SyntaxError> {
    super::density::check_marks("it", &text.content, limits::TOML_MARKS)?;
    let table = DeTable::parse(&text.content)
        .map_err(|error| SyntaxError::new(error.span().map_or(0, |span| span.start), error.message()))?;
    from_toml(text, table.span(), DeValue::Table(table.into_inner()), 0)
}

fn from_json(value: ast::Value<'_>, syntax: Json, depth: usize) -> Result<Value, SyntaxError> {
    let range = value.start()..value.end();
    if depth > limits::NESTING {
        return Err(SyntaxError::too_deep(range.start));
    }
    let data = match value {
        ast::Value::NullKeyword(_) => Data::Null,
        ast::Value::StringLit(text) => Data::Scalar(text.value.into_owned()),
        ast::Value::NumberLit(number) => Data::Scalar(number.value.to_owned()),
        ast::Value::BooleanLit(boolean) => Data::Scalar(boolean.value.to_string()),
        ast::Value::Array(array) => Data::List(
            array.elements.into_iter().map(|item| from_json(item, syntax, depth + 1)).collect::<Result<_, _>>()?,
        ),
        ast::Value::Object(object) => {
            let fields = object.properties.into_iter().map(|property| {
                let key_range = property.name.start()..property.name.end();
                Ok(Field {
                    key: property.name.into_string(),
                    key_range,
                    value: from_json(property.value, syntax, depth + 1)?,
                })
            });
            let fields = fields.collect::<Result<_, _>>()?;
            Data::Map(if syntax == Json::LastKeyWins { last_of_each(fields) } else { unique(fields)? })
        }
    };
    Ok(Value { range, data })
}

fn from_toml(text: &Text, range: Range<usize>, value: DeValue<'_>, depth: usize) -> Result<Value, SyntaxError> {
    if depth > limits::NESTING {
        return Err(SyntaxError::too_deep(range.start));
    }
    let nested = |value: toml::Spanned<DeValue<'_>>| from_toml(text, value.span(), value.into_inner(), depth + 1);
    let data = match value {
        DeValue::String(string) => Data::Scalar(string.into_owned()),
        DeValue::Array(items) => Data::List(items.into_iter().map(nested).collect::<Result<_, _>>()?),
        DeValue::Table(table) => {
            let fields = table.into_iter().map(|(key, value)| {
                Ok(Field { key_range: key.span(), key: key.into_inner().into_owned(), value: nested(value)? })
            });
            let mut fields: Vec<Field> = fields.collect::<Result<_, _>>()?;
            fields.sort_by_key(|field| field.key_range.start);
            Data::Map(fields)
        }
        _ => Data::Scalar(text.slice(&range).to_owned()),
    };
    Ok(Value { range, data })
}

fn last_of_each(fields: Vec<Field>) -> Vec<Field> {
    let last: HashMap<&str, usize> = fields.iter().map(|it| (it.key.as_str(), it.key_range.start)).collect();
    let kept: HashSet<usize> = last.into_values().collect();
    fields.into_iter().filter(|it| kept.contains(&it.key_range.start)).collect()
}

/// Refuses a repeated key: whichever value a reader kept, the other would be lost in silence.
pub(super) fn unique(fields: Vec<Field>) -> Result<Vec<Field>, SyntaxError> {
    let mut seen = HashSet::new();
    match fields.iter().find(|field| !seen.insert(&field.key)) {
        Some(field) => Err(SyntaxError::new(field.key_range.start, format!("the key `{}` appears twice", field.key))),
        None => Ok(fields),
    }
}
