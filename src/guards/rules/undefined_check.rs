//! A check or task that is named, and does not exist.

use crate::guards::guard::{Guard, Guards, MissingTask, RunStatus};
use crate::guards::read::suggestions::Suggestion;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::defect(
    "undefined_check",
    Level::Warning,
    Owner::Prose,
    "An instruction file names a check or task that does not exist.",
);

pub static RULE: Rule<Guards> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "No script, task or named check of that name is defined. One pinned in `kg.toml` gives an error.",
        remedy: "Correct the name, or define the check.",
        example: Example {
            given: &[("package.json", "{\"scripts\": {\"lint\": \"eslint .\"}}\n")],
            before: &[("CLAUDE.md", "Run `npm run style`.\n")],
            after: &[("CLAUDE.md", "Run `npm run lint`.\n")],
        },
    },
    check,
};

fn check(_: &Context<'_>, guards: &Guards) -> Vec<Finding> {
    guards.iter().flat_map(of_guard).chain(guards.missing_tasks.iter().map(of_task)).collect()
}

fn of_guard(guard: &Guard) -> Vec<Finding> {
    let RunStatus::Undefined { help } = &guard.status else { return Vec::new() };
    let message = format!("`{}` is named as a guard, but it does not exist", guard.name);
    guard.report(|place| Finding::new(CODE, &guard.name, place, &message).label("not defined").help(help))
}

fn of_task(MissingTask { told, help }: &MissingTask) -> Finding {
    let Suggestion { call, written, place, .. } = told;
    let message = format!("the reader is told to run `{written}`, but there is no task `{}`", call.name);
    Finding::new(CODE, written, place.clone(), message).label("not defined").help(help)
}
