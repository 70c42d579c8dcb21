//! The hooks that a coding agent fires around its own actions.

use crate::syntax::data::{Data, Value};
use crate::syntax::text::Text;
use crate::tasks::step::{Action, Failure, Step, Trigger};

pub const FILES: [&str; 6] = [
    ".claude/settings.json",
    ".cursor/hooks.json",
    ".gemini/settings.json",
    ".codex/hooks.json",
    ".windsurf/hooks.json",
    "hooks/hooks.json",
];

/// Whether a failure stops the agent depends on the event and on the exit code, so it stays unclear.
pub fn triggers(text: &Text, root: &Value) -> Vec<Trigger> {
    let (mut steps, mut pending) = (Vec::new(), Vec::from_iter(root.get("hooks")));
    while let Some(value) = pending.pop() {
        if let Some((command, line)) = value.get("command").and_then(|command| Some((command, command.text()?))) {
            let step = Step::new(Action::Shell(line.to_owned()), text.place(command.range.clone()));
            steps.push(Step { conditional: true, ..step.failing(Failure::Unclear) });
        }
        match &value.data {
            Data::List(items) => pending.extend(items.iter().rev()),
            _ => pending.extend(value.fields().iter().rev().map(|field| &field.value)),
        }
    }
    vec![Trigger::new(steps)]
}
