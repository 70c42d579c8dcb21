//! Follows a field path through data, and turns a value into text that can be compared.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::config::records::{FieldPath, Step};
use crate::model::limits;
use crate::syntax::data::{Data, Field, Value};

/// A value at the end of a field path.
#[derive(Debug, Clone)]
pub struct Reached<'a> {
    pub value: &'a Value,
    /// The keys that wildcards matched, joined with dots.
    pub key: String,
    /// The value's key, or the value itself where it has none.
    pub opening: Range<usize>,
    /// It is an item of a list, where null is a slip and not a field left out.
    pub is_item: bool,
    /// It is a list whose items hold the next field, and the path has no `[]` for it.
    pub stopped_short: bool,
}

pub fn follow<'a>(start: &'a Value, path: &FieldPath) -> Vec<Reached<'a>> {
    let start = Reached {
        value: start,
        key: String::new(),
        opening: start.range.clone(),
        is_item: false,
        stopped_short: false,
    };
    path.steps.iter().fold(vec![start], |reached, step| {
        let mut next = Vec::new();
        reached.into_iter().for_each(|from| from.take(step, &mut next));
        next
    })
}

impl<'a> Reached<'a> {
    fn take(self, step: &Step, next: &mut Vec<Self>) {
        match step {
            // A key is copied into each key below it, so one longer than any path is not extended.
            _ if self.stopped_short || self.key.len() > limits::PATTERN_BYTES => next.push(self),
            Step::Key(name) => match self.value.fields().iter().find(|field| field.key == *name) {
                Some(field) => next.push(Self::at(field, self.key)),
                None if self.value.items().iter().any(|item| item.get(name).is_some()) => {
                    next.push(Self { stopped_short: true, ..self });
                }
                None => {}
            },
            Step::EachItem if !is_list(self.value) => next.extend(Some(self).filter(|one| !is_blank(one.value))),
            Step::EachItem => next.extend(self.value.items().iter().map(|value| Self {
                value,
                opening: value.range.clone(),
                is_item: true,
                ..self.clone()
            })),
            Step::EachKey | Step::EveryKey => {
                for field in self.value.fields() {
                    let key =
                        if self.key.is_empty() { field.key.clone() } else { format!("{}.{}", self.key, field.key) };
                    let child = Self::at(field, key);
                    next.push(child.clone());
                    if *step == Step::EveryKey && child.key.len() <= limits::PATTERN_BYTES {
                        child.take(step, next);
                    }
                }
            }
        }
    }

    fn at(field: &'a Field, key: String) -> Self {
        Self { value: &field.value, key, opening: field.key_range.clone(), is_item: false, stopped_short: false }
    }
}

/// The field `name`, where dots lead into nested maps.
pub fn named<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    value.get(name).or_else(|| name.split('.').try_fold(value, |value, key| value.get(key)))
}

pub fn is_list(value: &Value) -> bool {
    matches!(value.data, Data::List(_))
}

pub fn is_blank(value: &Value) -> bool {
    value.data == Data::Null || value.text().is_some_and(|text| text.trim().is_empty())
}

/// A scalar's text, and anything else as JSON with sorted keys, so that a change of style is no change.
pub fn canonical(value: &Value) -> String {
    value.text().map_or_else(|| as_json(value).to_string(), |text| text.trim().to_owned())
}

fn as_json(value: &Value) -> serde_json::Value {
    match &value.data {
        Data::Null => serde_json::Value::Null,
        Data::Scalar(text) => text.trim().into(),
        Data::List(items) => items.iter().map(as_json).collect(),
        Data::Map(fields) => {
            let sorted: BTreeMap<&str, &Value> = fields.iter().map(|field| (&*field.key, &field.value)).collect();
            sorted.into_iter().map(|(key, value)| (key, as_json(value))).collect()
        }
    }
}
