//! The hooks that a coding agent fires around its own actions.

use crate::syntax::data::{Data, Value};
use crate::syntax::text::Text;
use crate::tasks::step::{Action, Failure, Step, Trigger};

pub const FILES: [&str; 8] = [
    ".claude/settings.json",
    ".cursor/hooks.json",
    ".gemini/settings.json",
    ".codex/hooks.json",
    ".codex/config.toml",
    ".github/copilot/settings.json",
    ".windsurf/hooks.json",
    "hooks/hooks.json",
];

/// Copilot CLI reads every JSON file here.
pub const FOLDER: &str = ".github/hooks";

/// The folders whose Markdown files may have `hooks` in their front matter.
pub const IN_FRONT_MATTER: [&str; 3] = [".claude/agents", ".claude/commands", ".claude/skills"];

/// The keys that hold a hook's command. The last three are Copilot's.
const COMMAND_KEYS: [&str; 4] = ["command", "bash", "powershell", "exec"];

/// Whether a failure stops the agent depends on the event and on the exit code, so it stays unclear.
pub fn triggers(text: &Text, root: &Value) -> Vec<Trigger> {
    let (mut steps, mut pending) = (Vec::new(), Vec::from_iter(root.get("hooks")));
    while let Some(value) = pending.pop() {
        let folder = value.get("cwd").and_then(Value::text).unwrap_or("");
        let own = COMMAND_KEYS.into_iter().filter_map(|key| step(text, value.get(key)?, value.get("args")));
        steps.extend(own.map(|step| Step { conditional: true, ..step.within(folder).failing(Failure::Unclear) }));
        match &value.data {
            Data::List(items) => pending.extend(items.iter().rev()),
            _ => pending.extend(value.fields().iter().rev().map(|field| &field.value)),
        }
    }
    vec![Trigger::new(steps)]
}

/// A command is a line for the shell, or with `args` a program. Those may hold variables too.
fn step(text: &Text, command: &Value, arguments: Option<&Value>) -> Option<Step> {
    let line = match arguments {
        None => command.text()?.to_owned(),
        Some(arguments) => {
            let words = std::iter::once(command.text()?).chain(arguments.items().iter().filter_map(Value::text));
            words.map(|word| format!("\"{}\"", word.replace('"', "'"))).collect::<Vec<_>>().join(" ")
        }
    };
    Some(Step::new(Action::Shell(line), text.place(command.range.clone())))
}
