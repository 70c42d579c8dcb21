//! mise: the tasks of mise.toml, and those that are scripts in a folder of tasks.

use std::sync::Arc;

use super::step::{Action, Step};
use super::task_file::{Task, TaskFile, root_map, without_templates};
use crate::model::path;
use crate::model::place::Place;
use crate::model::tree::Tree;
use crate::syntax::data::Value;
use crate::syntax::text::Text;

const TASK_FOLDERS: [&str; 5] = ["mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"];
/// How the paths start of the further files that mise merges in.
const MORE_CONFIGURATION: [&str; 7] =
    ["mise.", ".mise.", "mise/conf", ".mise/conf", ".config/mise.", ".config/mise/conf", ".config/mise/mise."];

/// `read` gives the text of a script.
pub fn tasks(text: &Text, root: &Value, tree: &Tree, read: &dyn Fn(&str) -> Option<Arc<Text>>) -> TaskFile {
    let home = path::parent(&text.path);
    let mut merged = MORE_CONFIGURATION.iter().flat_map(|start| tree.with_prefix(&path::child(home, start)));
    let has_more = merged.any(|id| tree.path(id).ends_with(".toml") && tree.path(id) != &*text.path);
    let includes = root.get("task_config").and_then(|settings| settings.get("includes"));
    let open = has_more || includes.is_some();
    let mut file = TaskFile { default: Some("default".into()), open, ..TaskFile::default() };
    // Each is a folder of scripts, or a file or glob of tables.
    let includes = includes.into_iter().flat_map(Value::items).filter_map(|it| path::join(home, it.text()?));
    for folder in includes.chain(TASK_FOLDERS.map(|folder| path::child(home, folder))) {
        let (start, ending) = folder.split_once('*').unwrap_or((&folder, ".toml"));
        let tables =
            tree.with_prefix(start).map(|id| tree.path(id)).filter(|it| it.ends_with(".toml") && it.ends_with(ending));
        for included in tables.filter_map(read) {
            root_map(&included).iter().for_each(|tasks| add_tables(&mut file, &included, tasks));
        }
        for script in tree.under(&folder).map(|id| tree.path(id)) {
            let name = path::below(script, &folder).unwrap_or(script).trim_end_matches("/_default");
            let place = Place::file(script);
            let task = Task { steps: vec![Step::new(Action::Uses(script.to_owned()), place.clone())], place };
            for alias in read(script).iter().flat_map(|script| aliases(&script.content)) {
                file.tasks.insert(alias.to_owned(), task.clone());
            }
            // A script answers to its name with or without the ending.
            file.tasks.insert(path::child(path::parent(name), path::stem(name)).replace('/', ":"), task.clone());
            file.tasks.insert(name.replace('/', ":"), task);
        }
    }
    root.get("tasks").into_iter().for_each(|tasks| add_tables(&mut file, text, tasks));
    file
}

fn add_tables(file: &mut TaskFile, text: &Text, tasks: &Value) {
    for task in tasks.fields() {
        let place = text.place(task.key_range.clone());
        for alias in task.value.get("alias").into_iter().flat_map(Value::items).filter_map(Value::text) {
            let steps = vec![Step::new(Action::Task(task.key.clone()), place.clone())];
            file.tasks.insert(alias.to_owned(), Task { place: place.clone(), steps });
        }
        file.tasks.insert(task.key.clone(), Task { place, steps: steps(text, &task.value) });
    }
}

/// The names in a script's `#MISE alias="b"`, or `# [MISE] aliases=["b", "c"]`.
fn aliases(script: &str) -> impl Iterator<Item = &str> {
    let lists = script.lines().filter_map(|line| {
        let comment = line.strip_prefix('#').or_else(|| line.strip_prefix("//"))?.trim_start();
        let setting = ["MISE", "[MISE]", "mise"].iter().find_map(|mark| comment.strip_prefix(mark))?;
        let (key, names) = setting.split_once('=')?;
        matches!(key.trim(), "alias" | "aliases").then_some(names)
    });
    lists.flat_map(|names| names.split(['"', '\'']).skip(1).step_by(2))
}

/// A task is a table, or just its commands.
fn steps(text: &Text, task: &Value) -> Vec<Step> {
    let step = |action: Action, item: &Value| Step::new(action, text.place(item.range.clone()));
    let call = |item: &Value| Some(step(Action::Task(item.text()?.split_whitespace().next()?.to_owned()), item));
    let commands = task.get("run").or_else(|| task.get("file")).unwrap_or(task).items();
    let needs = ["depends", "depends_post"].into_iter().filter_map(|key| task.get(key)).flat_map(Value::items);
    let named =
        commands.iter().filter_map(|item| item.get("task").or_else(|| item.get("tasks"))).flat_map(Value::items);
    let calls = needs.map(|item| item.get("task").unwrap_or(item)).chain(named).filter_map(call);
    let lines = commands.iter().filter_map(|item| Some(step(Action::Shell(without_templates(item.text()?)), item)));
    let folder = task.get("dir").and_then(Value::text).map(without_templates).unwrap_or_default();
    calls.chain(lines).map(|step| step.within(&folder)).collect()
}
