//! Every edge has both ends, its relation, and the fields that its rule requires.

use super::owned_by;
use crate::config::records::{Class, VALUE};
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::place::Place;

/// `value`, which stands in `field` of `record`, has nothing for the variable `lacking`.
pub fn finding(record: &str, field: &str, value: &str, lacking: &str, place: Place, class: Class) -> Finding {
    let edge = if field.is_empty() { "this edge".to_owned() } else { format!("this edge in `{field}`") };
    let (message, help) = match lacking {
        VALUE => (format!("{edge} is empty"), "name its target, or remove it".to_owned()),
        _ => (format!("{edge} has no `{lacking}`"), format!("add `{lacking}`, or remove the edge")),
    };
    let finding = Finding::new(Code::EdgeIncomplete, record, place, message).help(help);
    owned_by(class, finding).identified_by(&[record, field, lacking, value])
}
