//! package.json: its scripts, and the git hooks that it declares.

use super::file_kind;
use super::step::{Action, Step, Trigger};
use super::task_file::{Task, TaskFile};
use crate::model::path;
use crate::syntax::data::{Field, Value};
use crate::syntax::text::Text;

pub fn tasks(text: &Text, root: &Value) -> TaskFile {
    let mut file = TaskFile::default();
    for script in root.get("scripts").into_iter().flat_map(Value::fields) {
        let place = text.place(script.key_range.clone());
        file.tasks.insert(script.key.clone(), Task { place, steps: commands(text, script) });
    }
    file.package = root.get("name").and_then(Value::text).map(str::to_owned);
    let tables = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies", "bin"];
    for package in tables.into_iter().filter_map(|table| root.get(table)).flat_map(Value::fields) {
        file.add_programs_of(&package.key);
    }
    // A lone `bin` is installed under the package's own name.
    let own = file.package.as_deref().filter(|_| root.get("bin").is_some_and(|bin| bin.text().is_some()));
    file.programs.extend(own.map(|name| path::file_name(name).to_owned()));
    file
}

pub fn triggers(text: &Text, root: &Value) -> Vec<Trigger> {
    let steps = |table: Option<&Value>| -> Vec<Step> {
        table.into_iter().flat_map(Value::fields).flat_map(|field| commands(text, field)).collect()
    };
    let in_hook = |hook: &Field| {
        let failure = file_kind::failure_in_hook(&hook.key);
        commands(text, hook).into_iter().map(move |step| step.failing(failure))
    };
    let hooks = [root.get("husky").and_then(|husky| husky.get("hooks")), root.get("simple-git-hooks")];
    let staged = ["lint-staged", "nano-staged"].into_iter().flat_map(|key| steps(root.get(key))).collect();
    vec![
        Trigger::new(hooks.into_iter().flatten().flat_map(Value::fields).flat_map(in_hook).collect()),
        Trigger::doubted(staged, "kg does not follow lint-staged"),
    ]
}

fn commands(text: &Text, field: &Field) -> Vec<Step> {
    let lines = field.value.items().iter().filter_map(|line| Some((line.text()?, text.place(line.range.clone()))));
    lines.map(|(line, place)| Step::new(Action::Shell(line.to_owned()), place)).collect()
}
