//! A check or task that is named, and does not exist.

use crate::guards::guard::{Guard, Guards, RunStatus};
use crate::guards::told::{Cause, Missing, Reported, Successor};
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::rule::{About, Context, Example, Rule};
use crate::tasks::successor::or_respelt;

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
        why: "No script, task or named check of that name is defined. A task that may be an example or a program is \
            reported only if it used to exist. One pinned in `kg.toml` gives an error.",
        remedy: "Correct the name, or define the check.",
        example: Example {
            given: &[("package.json", "{\"scripts\": {\"lint\": \"eslint .\"}}\n")],
            before: &[("CLAUDE.md", "Run `npm run style`.\n")],
            after: &[("CLAUDE.md", "Run `npm run lint`.\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, guards: &Guards) -> Vec<Finding> {
    let mut findings: Vec<Finding> = guards.iter().flat_map(of_guard).collect();
    let mut claimed = Reported::among(&mut findings);
    let missing = guards.told.with_history(context);
    let unclaimed = missing.iter().filter(|it| !claimed.amend(it) && (it.is_reported || it.rests_on_history));
    let unclaimed: Vec<Finding> = unclaimed.map(of_task).collect();
    findings.extend(unclaimed);
    findings
}

/// What would be reported with more evidence. An allowance for one of these is not stale.
pub fn doubtful(guards: &Guards) -> impl Iterator<Item = Finding> {
    guards.told.missing.iter().filter(|missing| !missing.is_reported && !missing.is_said_gone).map(of_task)
}

fn of_guard(guard: &Guard) -> Vec<Finding> {
    let RunStatus::Undefined { help } = &guard.status else { return Vec::new() };
    let message = format!("`{}` is named as a guard, but it does not exist", guard.name);
    guard.report(|place| Finding::new(CODE, &guard.name, place, &message).label("not defined").help(help))
}

pub fn of_task(missing: &Missing) -> Finding {
    let (order, call) = (&missing.order, &missing.order.call);
    let (name, usual) = (&call.name, call.runner.usual_file());
    let file = missing.nearest.as_deref().unwrap_or(usual);
    let define = format!("define `{name}` in {file}, or stop naming it");
    let (fault, advice) = match (missing.cause, &missing.elsewhere[..]) {
        (Cause::Package, _) => {
            let package = call.package.as_deref().unwrap_or_default();
            (format!("there is no package `{package}`"), "correct the package's name, or stop naming it".to_owned())
        }
        (Cause::TaskFile, []) => (format!("there is no {usual}"), format!("add a {usual}, or stop naming the command")),
        (_, []) => (format!("there is no task `{name}`"), define),
        (_, [other, ..]) => (format!("{file} has no task `{name}`"), format!("{other} has it: say so, or {define}")),
    };
    let help = match &missing.successor {
        Some(Successor::Renamed(new)) => format!("it is now called `{new}`"),
        Some(Successor::Respelt(meant)) => or_respelt(Some(meant), &advice),
        None => advice,
    };
    let removed = missing.removed_by.as_ref().map(|by| format!(" (removed in {:.7} on {})", by.commit, by.date));
    let message = format!("the reader is told to run `{}`, but {fault}{}", order.written, removed.unwrap_or_default());
    let finding = Finding::new(CODE, &order.written, order.place.clone(), message).label("not defined").help(help);
    let finding = Finding {
        fix: missing.fix(),
        history: missing.removed_by.clone(),
        rests_on_history: missing.rests_on_history,
        ..finding
    };
    if order.is_further { finding.identified_by(&[&order.place.file, &order.written, name]) } else { finding }
}
