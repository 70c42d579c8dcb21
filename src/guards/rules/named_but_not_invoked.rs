//! A guard that is named, and that nothing runs.

use crate::guards::guard::{Guard, Unit, Verdict};
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::tasks::file_kind;

pub fn check(guard: &Guard) -> Vec<Finding> {
    let (Verdict::NotInvoked, Some(unit)) = (&guard.verdict, &guard.unit) else { return Vec::new() };
    let (name, runnable) = (&guard.name, unit.name());
    let (message, remedy) = match unit {
        Unit::File(file) if file_kind::is_workflow(file) => (
            format!("`{name}` is named as a guard, but no event starts it and no workflow calls it"),
            "give it an `on:` event".to_owned(),
        ),
        _ => {
            let what =
                if guard.definition.is_some() { format!("`{runnable}`, which defines it") } else { "it".to_owned() };
            (
                format!("`{name}` is named as a guard, but no workflow or hook runs {what}"),
                format!("run `{runnable}` from a workflow or hook"),
            )
        }
    };
    let help = format!(
        "{remedy}, or drop the claim; a hook file that kg does not know goes in `hooks` under `[guards]` in kg.toml"
    );
    guard.report(|place| Finding::new(Code::NamedButNotInvoked, name, place, &message).label("named here").help(&help))
}
