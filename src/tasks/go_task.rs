//! Taskfiles: tasks, their dependencies and aliases, and the files that they include.

use super::step::{Action, COMPUTED, Failure, Step};
use super::task_file::{Task, TaskFile, Texts, root_map, without_templates};
use crate::model::path;
use crate::syntax::data::{Field, Value};
use crate::syntax::text::Text;

pub const FILES: [&str; 6] =
    ["Taskfile.yml", "taskfile.yml", "Taskfile.yaml", "taskfile.yaml", "Taskfile.dist.yml", "Taskfile.dist.yaml"];

/// Files taken in by one Taskfile. Files that include each other would otherwise never end.
const INCLUDES: usize = 64;

pub fn tasks(text: &Text, root: &Value, texts: Texts<'_>) -> TaskFile {
    let mut reader = Reader { texts, included: 0, file: TaskFile::default() };
    reader.read(text, root, "");
    TaskFile { default: Some("default".into()), ..reader.file }
}

struct Reader<'a> {
    texts: Texts<'a>,
    included: usize,
    file: TaskFile,
}

impl Reader<'_> {
    /// `prefix` is the namespace with its colon.
    fn read(&mut self, text: &Text, root: &Value, prefix: &str) {
        for task in root.get("tasks").into_iter().flat_map(Value::fields) {
            let (name, place) = (format!("{prefix}{}", task.key), text.place(task.key_range.clone()));
            let mut others: Vec<String> = aliases(&task.value).map(|alias| format!("{prefix}{alias}")).collect();
            // A namespace alone runs its default task.
            others.extend(prefix.strip_suffix(':').filter(|_| task.key == "default").map(str::to_owned));
            for other in others {
                let steps = vec![Step::new(Action::Task(name.clone()), place.clone())];
                self.file.tasks.insert(other, Task { place: place.clone(), steps });
            }
            self.file.tasks.insert(name, Task { place, steps: steps(text, &task.value, prefix) });
        }
        for include in root.get("includes").into_iter().flat_map(Value::fields) {
            self.take_in(text, include, prefix);
        }
    }

    fn take_in(&mut self, from: &Text, include: &Field, prefix: &str) {
        let written = include.value.get("taskfile").unwrap_or(&include.value).text().unwrap_or("");
        let found = path::join(path::parent(&from.path), written).and_then(|named| {
            let within = FILES.map(|name| path::child(&named, name));
            std::iter::once(&named).chain(&within).find_map(|file| (self.texts)(file))
        });
        let parsed = found.and_then(|text| Some((root_map(&text)?, text)));
        let is_flat = include.value.get("flatten").and_then(Value::text) == Some("true");
        for namespace in std::iter::once(include.key.as_str()).chain(aliases(&include.value)) {
            self.included += 1;
            let prefix = if is_flat { prefix.to_owned() } else { format!("{prefix}{namespace}:") };
            match parsed.as_ref().filter(|_| self.included <= INCLUDES) {
                Some((root, text)) => self.read(text, root, &prefix),
                None if prefix.is_empty() => self.file.open = true,
                None => {
                    let place = from.place(include.key_range.clone());
                    let unseen = Task { steps: vec![Step::unseen(place.clone())], place };
                    self.file.tasks.insert(format!("{}{COMPUTED}", prefix.trim_end_matches(':')), unseen);
                }
            }
        }
    }
}

fn aliases(holder: &Value) -> impl Iterator<Item = &str> {
    holder.get("aliases").into_iter().flat_map(Value::items).filter_map(Value::text)
}

/// A task is a map, or just its commands.
fn steps(text: &Text, task: &Value, prefix: &str) -> Vec<Step> {
    let failure = |holder: &Value| match holder.get("ignore_error").and_then(Value::text) {
        Some("true") => Failure::Swallowed,
        _ => Failure::Blocks,
    };
    let call = |name: &str| {
        Action::Task(without_templates(&name.strip_prefix(':').map_or(format!("{prefix}{name}"), str::to_owned)))
    };
    let step = |action: Action, item: &Value| Step::new(action, text.place(item.range.clone())).failing(failure(item));
    let needs = task.get("deps").into_iter().flat_map(Value::items);
    let needs = needs.filter_map(|item| Some(step(call(item.get("task").unwrap_or(item).text()?), item)));
    let commands = task.get("cmds").or_else(|| task.get("cmd")).unwrap_or(task).items().iter().filter_map(|item| {
        let line = item.get("cmd").or_else(|| item.get("defer")).unwrap_or(item).text();
        let line = line.map(|line| Action::Shell(without_templates(line)));
        Some(step(line.or_else(|| item.get("task")?.text().map(call))?, item).failing(failure(task)))
    });
    let folder = task.get("dir").and_then(Value::text).map(without_templates).unwrap_or_default();
    needs.chain(commands).map(|step| step.within(&folder)).collect()
}
