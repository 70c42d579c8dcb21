//! pyproject.toml: entry points, and the scripts of pdm, hatch, rye and poe.

use super::step::{Action, Step};
use super::task_file::{Task, TaskFile};
use crate::syntax::data::{Data, Field, Value};
use crate::syntax::text::Text;

const SCRIPT_TABLES: [&str; 6] = [
    "project.scripts",
    "project.gui-scripts",
    "tool.poetry.scripts",
    "tool.pdm.scripts",
    "tool.rye.scripts",
    "tool.poe.tasks",
];
const DEPENDENCY_TABLES: [&str; 7] = [
    "project.dependencies",
    "project.optional-dependencies",
    "dependency-groups",
    "tool.uv.dev-dependencies",
    "tool.poetry.dependencies",
    "tool.poetry.group",
    "tool.pdm.dev-dependencies",
];

pub fn tasks(text: &Text, root: &Value) -> TaskFile {
    let at = |keys: &str| keys.split('.').try_fold(root, Value::get);
    let open =
        ["tool.poe.include", "tool.poe.include_script", "tool.poe.groups"].into_iter().any(|keys| at(keys).is_some());
    let mut file = TaskFile { open, ..TaskFile::default() };
    let mut add = |name: String, script: &Field| {
        file.tasks
            .insert(name, Task { place: text.place(script.key_range.clone()), steps: steps(text, &script.value) });
    };
    for script in SCRIPT_TABLES.into_iter().filter_map(at).flat_map(Value::fields) {
        add(script.key.clone(), script);
    }
    for environment in at("tool.hatch.envs").into_iter().flat_map(Value::fields) {
        for script in environment.value.get("scripts").into_iter().flat_map(Value::fields) {
            add(format!("{}:{}", environment.key, script.key), script);
            if environment.key == "default" {
                add(script.key.clone(), script);
            }
        }
    }
    let mut pending: Vec<&Value> = DEPENDENCY_TABLES.into_iter().filter_map(at).collect();
    while let Some(value) = pending.pop() {
        match &value.data {
            Data::Scalar(requirement) => file.add_programs_of(package_of(requirement)),
            Data::List(items) => pending.extend(items),
            // Poetry's keys are packages, and the others' are groups.
            _ => value.fields().iter().for_each(|field| {
                file.add_programs_of(&field.key);
                pending.push(&field.value);
            }),
        }
    }
    file
}

fn package_of(requirement: &str) -> &str {
    requirement.split(|letter: char| !letter.is_alphanumeric() && !"-_.".contains(letter)).next().unwrap_or("")
}

fn steps(text: &Text, script: &Value) -> Vec<Step> {
    let body = ["cmd", "shell", "call", "script", "ref", "composite", "sequence", "chain"];
    let body = body.into_iter().find_map(|key| script.get(key)).unwrap_or(script);
    let needs = script.get("deps").into_iter().flat_map(Value::items);
    let lines = needs.chain(body.items()).map(|item| item.fields().first().map_or(item, |field| &field.value));
    let mut steps = Vec::new();
    for (line, place) in lines.filter_map(|item| Some((item.text()?, text.place(item.range.clone())))) {
        let first = line.split_whitespace().next().unwrap_or("");
        let actions = match first.split_once(':') {
            Some((module, _)) => vec![Action::Command(["python", "-m", module].map(str::to_owned).into())],
            // A line may start with another script as well as with a program.
            None => vec![Action::Task(first.to_owned()), Action::Shell(line.to_owned())],
        };
        steps.extend(actions.into_iter().map(|action| Step::new(action, place.clone())));
    }
    steps
}
