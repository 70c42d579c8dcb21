//! A value that stands where an edge is stated, and that no rule takes, is never passed over.

use super::owned_by;
use crate::config::records::Class;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::place::Place;

/// No rule takes `value`, which stands in `field` of `record`.
pub fn finding(record: &str, field: &str, value: &str, is_list: bool, place: Place, class: Class) -> Finding {
    let within = if field.is_empty() { String::new() } else { format!("`{field}` of ") };
    let help = if is_list {
        "it is a list: put `[]` after its name in the edge's `at`, to read each item"
    } else {
        "correct the value, or add an edge rule for its form; `class = \"external\"` leaves a target unchecked"
    };
    let message = format!("no edge rule takes `{value}`, in {within}`{record}`");
    let finding = Finding::new(Code::UnmatchedValue, value, place, message).help(help);
    owned_by(class, finding).identified_by(&[record, field, value])
}
