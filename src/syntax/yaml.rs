//! Builds values from YAML events, within a budget for aliases.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle};

use super::data::{Data, Field, SyntaxError, Value, unique};
use crate::model::limits;

struct Open {
    start: usize,
    anchor: usize,
    items: Vec<Value>,
}

#[derive(Default)]
struct Builder {
    open: Vec<Open>,
    documents: Vec<Value>,
    anchors: HashMap<usize, Value>,
    copied_values: usize,
    copied_bytes: usize,
}

/// Parses `source`, which starts at byte `base` of its file.
pub fn parse(source: &str, base: usize) -> Result<Vec<Value>, SyntaxError> {
    let mut builder = Builder::default();
    for next in Parser::new_from_str(source) {
        let (event, span) =
            next.map_err(|error| SyntaxError::new(base + error.marker().byte_offset().unwrap_or(0), error.info()))?;
        let range = span.byte_range().map_or(base..base, |range| base + range.start..base + range.end);
        builder.take(event, range)?;
    }
    Ok(builder.documents)
}

impl Builder {
    fn take(&mut self, event: Event<'_>, range: Range<usize>) -> Result<(), SyntaxError> {
        match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let null = matches!(style, ScalarStyle::Plain { .. })
                    && matches!(&*value, "" | "~" | "null" | "Null" | "NULL");
                let data = if null { Data::Null } else { Data::Scalar(value.into_owned()) };
                self.finish(Value { range, data }, anchor_id)?;
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                if self.open.len() >= limits::NESTING {
                    return Err(SyntaxError::too_deep(range.start));
                }
                self.open.push(Open { start: range.start, anchor: anchor_id, items: Vec::new() });
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                if let Some(open) = self.open.pop() {
                    let end = open.items.last().map_or(range.end, |last| last.range.end).max(open.start);
                    let is_list = matches!(event, Event::SequenceEnd { .. });
                    let data = if is_list { Data::List(open.items) } else { Data::Map(fields(open.items)?) };
                    self.finish(Value { range: open.start..end, data }, open.anchor)?;
                }
            }
            Event::Alias { anchor_id, .. } => {
                let Some(value) = self.anchors.get(&anchor_id).cloned() else {
                    return Err(SyntaxError::new(range.start, "an alias refers to the value that holds it"));
                };
                self.charge(&value, self.open.len(), range.start)?;
                self.finish(Value { range, ..value }, 0)?;
            }
            Event::UnresolvedAlias { name, .. } => {
                return Err(SyntaxError::new(range.start, format!("the alias `*{name}` has no anchor")));
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(&mut self, value: Value, anchor: usize) -> Result<(), SyntaxError> {
        if anchor != 0 {
            self.charge(&value, 0, value.range.start)?;
            self.anchors.insert(anchor, value.clone());
        }
        self.open.last_mut().map_or(&mut self.documents, |open| &mut open.items).push(value);
        Ok(())
    }

    /// Counts a copy of `value` against the budget.
    fn charge(&mut self, value: &Value, depth: usize, offset: usize) -> Result<(), SyntaxError> {
        self.copied_values += 1;
        self.copied_bytes +=
            value.text().map_or(0, str::len) + value.fields().iter().map(|field| field.key.len()).sum::<usize>();
        if self.copied_values > limits::ALIAS_VALUES || self.copied_bytes > limits::ALIAS_BYTES {
            let (values, mebibytes) = (limits::ALIAS_VALUES, limits::ALIAS_BYTES >> 20);
            return Err(SyntaxError::limit(
                offset,
                format!("its aliases expand to more than {values} values or {mebibytes} MiB"),
            ));
        }
        if depth > limits::NESTING {
            return Err(SyntaxError::too_deep(offset));
        }
        match &value.data {
            Data::List(items) => items.iter().try_for_each(|item| self.charge(item, depth + 1, offset)),
            Data::Map(fields) => fields.iter().try_for_each(|field| self.charge(&field.value, depth + 1, offset)),
            _ => Ok(()),
        }
    }
}

/// Pairs keys with values, and folds in the maps that `<<` merges.
fn fields(items: Vec<Value>) -> Result<Vec<Field>, SyntaxError> {
    let (mut own, mut merged) = (Vec::with_capacity(items.len() / 2), Vec::new());
    let mut items = items.into_iter();
    while let (Some(key), Some(value)) = (items.next(), items.next()) {
        match key.data {
            Data::Scalar(name) if name == "<<" => merged.extend(value.items().iter().flat_map(Value::fields).cloned()),
            Data::Scalar(name) => own.push(Field { key: name, key_range: key.range, value }),
            Data::Null => own.push(Field { key: "null".into(), key_range: key.range, value }),
            _ => return Err(SyntaxError::new(key.range.start, "a key must be plain text")),
        }
    }
    let mut fields = unique(own)?;
    if !merged.is_empty() {
        let mut keys: HashSet<String> = fields.iter().map(|field| field.key.clone()).collect();
        fields.extend(merged.into_iter().filter(|field| keys.insert(field.key.clone())));
    }
    Ok(fields)
}
