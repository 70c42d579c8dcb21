//! The `---` block that opens a Markdown file.

use std::ops::Range;

use super::data::{self, Data, Field, SyntaxError, Value};
use super::text::Text;
use crate::model::pattern::split_outside_brackets;

#[derive(Debug, Clone)]
pub struct FrontMatter {
    /// A map, read line by line where the block is not valid YAML.
    pub value: Value,
    /// Why the block is not valid YAML. Some agents mind, and some do not.
    pub error: Option<SyntaxError>,
}

/// The range between the fences, and the offset where the body starts.
pub fn locate(content: &str) -> Option<(Range<usize>, usize)> {
    let mut lines = content.split_inclusive('\n');
    let start = lines.next().filter(|first| first.trim_end() == "---")?.len();
    let mut end = start;
    for line in lines {
        if matches!(line.trim_end(), "---" | "...") {
            return Some((start..end, end + line.len()));
        }
        end += line.len();
    }
    None
}

pub fn read_block(text: &Text, range: Range<usize>) -> FrontMatter {
    match data::yaml(text, range.clone()) {
        Ok(documents) => FrontMatter {
            value: documents.into_iter().next().unwrap_or(Value { range, data: Data::Null }),
            error: None,
        },
        Err(error) => FrontMatter { value: by_lines(text, range), error: Some(error) },
    }
}

/// Reads `key: value` and `- item` lines, as the lenient loaders do: `globs: **/*.ts` is not YAML.
fn by_lines(text: &Text, range: Range<usize>) -> Value {
    let mut fields: Vec<Field> = Vec::new();
    for line in text.slice(&range).lines() {
        if let (Some(item), Some(field)) = (line.trim_start().strip_prefix("- "), fields.last_mut()) {
            let item = scalar(text, item);
            match &mut field.value.data {
                Data::List(items) => items.push(item),
                Data::Null => field.value = Value { range: item.range.clone(), data: Data::List(vec![item]) },
                _ => {}
            }
        } else if let Some((key, rest)) = line.split_once(':').filter(|_| line.starts_with(char::is_alphabetic)) {
            let rest = rest.trim();
            let value = match rest.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
                Some(list) => {
                    let items = split_outside_brackets(list).into_iter().map(|item| scalar(text, item));
                    Value {
                        range: text.range_of(rest),
                        data: Data::List(items.filter(|item| item.text().is_some()).collect()),
                    }
                }
                None => scalar(text, rest),
            };
            fields.push(Field { key: key.trim_end().to_owned(), key_range: text.range_of(key), value });
        }
    }
    Value { range, data: Data::Map(fields) }
}

fn scalar(text: &Text, written: &str) -> Value {
    let written = written.split(" #").next().unwrap_or(written).trim();
    let unquoted = ['"', '\'']
        .iter()
        .find_map(|quote| written.strip_prefix(*quote)?.strip_suffix(*quote).filter(|inner| !inner.contains(*quote)));
    let data = if written.is_empty() { Data::Null } else { Data::Scalar(unquoted.unwrap_or(written).to_owned()) };
    Value { range: text.range_of(written), data }
}
