//! Keeps a reply small enough for a model's context, and says what that cost.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

/// About 15,000 tokens. Claude Code refuses a reply above 25,000.
const REPLY_BYTES: usize = 48_000;
const TEXT_LETTERS: usize = 2_000;
/// The lengths that lists are cut to, until the reply fits.
const LIST_LENGTHS: [usize; 13] = [400, 280, 200, 140, 100, 70, 50, 35, 20, 10, 5, 2, 1];

#[derive(Serialize, JsonSchema)]
pub struct Bounded<T> {
    #[serde(flatten)]
    reply: T,
    /// Present if the reply was cut to size: how many items are missing from the end of each list. Narrow the request to see them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    omitted: BTreeMap<String, usize>,
}

/// `reply` in the shape of [`Bounded`].
pub fn bounded(reply: &impl Serialize) -> serde_json::Result<Value> {
    let mut reply = serde_json::to_value(reply)?;
    let mut omitted = BTreeMap::new();
    for length in LIST_LENGTHS {
        if serde_json::to_vec(&reply)?.len() <= REPLY_BYTES {
            break;
        }
        shorten(&mut reply, "", length, &mut omitted);
    }
    if omitted.is_empty() { Ok(reply) } else { serde_json::to_value(Bounded { reply, omitted }) }
}

/// `at` names a value by its fields, as in `answers.notes`.
fn shorten(value: &mut Value, at: &str, length: usize, omitted: &mut BTreeMap<String, usize>) {
    match value {
        Value::Array(items) => {
            if items.len() > length {
                *omitted.entry(at.to_owned()).or_default() += items.len() - length;
                items.truncate(length);
            }
            items.iter_mut().for_each(|item| shorten(item, at, length, omitted));
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                shorten(field, format!("{at}.{name}").trim_start_matches('.'), length, omitted);
            }
        }
        Value::String(text) => {
            if let Some((end, _)) = text.char_indices().nth(TEXT_LETTERS) {
                text.replace_range(end.., "…");
            }
        }
        _ => {}
    }
}
