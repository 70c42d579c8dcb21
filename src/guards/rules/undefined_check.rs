//! A check or task that is named, and does not exist.

use crate::guards::guard::{Guard, Verdict};
use crate::guards::read::suggestions::Suggestion;
use crate::model::code::Code;
use crate::model::finding::Finding;

pub fn check(guard: &Guard) -> Vec<Finding> {
    let Verdict::Undefined { help } = &guard.verdict else { return Vec::new() };
    let message = format!("`{}` is named as a guard, but it does not exist", guard.name);
    guard.report(|place| {
        Finding::new(Code::UndefinedCheck, &guard.name, place, &message).label("not defined").help(help)
    })
}

pub fn suggested(suggestion: &Suggestion, help: String) -> Finding {
    let Suggestion { call, written, place, .. } = suggestion;
    let message = format!("the reader is told to run `{written}`, but there is no task `{}`", call.name);
    Finding::new(Code::UndefinedCheck, written, place.clone(), message).label("not defined").help(help)
}
