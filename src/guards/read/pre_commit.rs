//! The pre-commit framework: each hook's `entry`, `files` and `exclude`.

use crate::syntax::data::Value;
use crate::syntax::text::Text;
use crate::tasks::file_kind;
use crate::tasks::filter::{Filter, Syntax};
use crate::tasks::step::{Action, BY_HAND, Failure, Step, Trigger};

pub const FILES: [&str; 2] = [".pre-commit-config.yaml", ".pre-commit-config.yml"];

pub fn triggers(text: &Text, root: &Value) -> Vec<Trigger> {
    let repositories = root.get("repos").into_iter().flat_map(Value::items);
    let hooks = repositories.filter_map(|repository| repository.get("hooks")).flat_map(Value::items);
    hooks.filter_map(|hook| trigger(text, root, hook)).collect()
}

fn trigger(text: &Text, root: &Value, hook: &Value) -> Option<Trigger> {
    // A hook from another repository has no `entry` here, and its id is the tool's name.
    let entry = hook.get("entry").or_else(|| hook.get("id"))?;
    if matches!(hook.get("language").and_then(Value::text), Some("pygrep" | "fail")) {
        return None;
    }
    let arguments = hook.get("args").into_iter().flat_map(Value::items).filter_map(Value::text).map(str::to_owned);
    let place = text.place(entry.range.clone());
    let step = match shlex::split(entry.text()?) {
        Some(words) => Step::new(Action::Command(words.into_iter().chain(arguments).collect()), place),
        None => Step::unseen(place),
    };
    let stages = hook.get("stages").or_else(|| root.get("default_stages")).map_or(&[][..], Value::items);
    let by_hand = !stages.is_empty() && stages.iter().all(|stage| stage.text() == Some("manual"));
    let automatic = stages.iter().filter_map(Value::text).filter(|stage| *stage != "manual");
    let step = step.failing(automatic.map(file_kind::failure_in_hook).min().unwrap_or(Failure::Blocks));

    let mut filters = Vec::new();
    if hook.get("always_run").and_then(Value::text) != Some("true") {
        let regex = |written: &str| Syntax::Regex(written.to_owned());
        for level in [root, hook] {
            filters.extend(Filter::at(text, level, "files", regex));
            filters.extend(Filter::at(text, level, "exclude", regex).map(Filter::excluding));
        }
        let by_type = ["types", "types_or", "exclude_types"].into_iter();
        filters.extend(by_type.filter_map(|key| Filter::at(text, hook, key, |_| Syntax::Opaque)));
    }
    Some(Trigger { filters, doubt: by_hand.then_some(BY_HAND), ..Trigger::new(vec![step]) })
}
