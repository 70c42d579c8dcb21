//! GitLab CI: the jobs of `.gitlab-ci.yml` and of the local files that it includes.

use std::collections::HashMap;
use std::sync::Arc;

use super::gitlab_rules::{self, Held, Way};
use crate::syntax::data::{Data, Value};
use crate::syntax::text::Text;
use crate::tasks::filter::Filter;
use crate::tasks::shell::{self, Options};
use crate::tasks::step::{BY_HAND, Failure, Step, Trigger, descend};

pub const FILE: &str = ".gitlab-ci.yml";

/// Templates looked at for one job. GitLab itself stops at eleven levels.
const TEMPLATES: usize = 64;

const NOT_JOBS: [&str; 7] = ["default", "include", "stages", "variables", "workflow", "spec", "cache"];

/// The local files that `root` includes, and `None` for each include from elsewhere.
pub fn includes(root: &Value) -> Vec<Option<&str>> {
    let children = root.fields().iter().filter_map(|job| job.value.get("trigger")?.get("include"));
    let entries = root.get("include").into_iter().chain(children).flat_map(Value::items);
    // GitLab's own templates know nothing of this repository's scripts.
    entries
        .filter(|entry| entry.get("template").is_none())
        .map(|entry| {
            let file = entry.get("local").unwrap_or(entry).text().filter(|file| !file.contains("://"))?;
            Some(file.trim_start_matches('/'))
        })
        .collect()
}

pub fn triggers(files: &[(Arc<Text>, Value)]) -> Vec<Trigger> {
    let all = || {
        files
            .iter()
            .flat_map(|(text, root)| root.fields().iter().map(|field| (field.key.as_str(), (&**text, &field.value))))
    };
    let by_name: HashMap<&str, Held<'_>> = all().collect();
    let jobs =
        all().filter(|(name, (_, job))| !name.starts_with('.') && !NOT_JOBS.contains(name) && !job.fields().is_empty());
    // A child pipeline has a `workflow` of its own, and kg does not tell which jobs are whose.
    let has_children =
        all().any(|(_, (_, job))| job.get("trigger").is_some_and(|child| child.get("include").is_some()));
    let workflow =
        all().filter(|(name, _)| *name == "workflow").find_map(|(_, (text, it))| Some((text, it.get("rules")?)));
    let pipelines = match workflow.filter(|_| !has_children) {
        Some(rules) => gitlab_rules::pipelines(&flattened(rules, &by_name)),
        None => vec![Way::default()],
    };
    jobs.flat_map(|(_, job)| job_triggers(job, &pipelines, &by_name)).collect()
}

fn job_triggers<'a>(job: Held<'a>, pipelines: &[Way<'a>], by_name: &HashMap<&str, Held<'a>>) -> Vec<Trigger> {
    let (mut lineage, mut pending) = (Vec::new(), vec![job]);
    while let Some(next) = pending.pop().filter(|_| lineage.len() < TEMPLATES) {
        let parents = next.1.get("extends").into_iter().flat_map(Value::items).filter_map(Value::text);
        pending.extend(parents.filter_map(|name| by_name.get(name).copied()));
        lineage.push(next);
    }
    lineage.extend(by_name.get("default"));
    let setting = |key: &str| lineage.iter().find_map(|(text, level)| Some((*text, level.get(key)?)));
    let word = |key: &str| setting(key).and_then(|(_, value)| value.text());

    let mut steps = Vec::new();
    for (key, failure) in
        [("before_script", Failure::Blocks), ("script", Failure::Blocks), ("after_script", Failure::Swallowed)]
    {
        let script = setting(key).or_else(|| by_name.get(key).copied());
        steps.extend(script.into_iter().flat_map(|script| commands(script, by_name)).map(|step| step.failing(failure)));
    }
    let ways = match setting("rules") {
        Some(rules) => gitlab_rules::ways(&flattened(rules, by_name), word("when")),
        None => gitlab_rules::way_without_rules(setting("only"), setting("except"), word("when")),
    };
    let trigger = |way: &Way<'a>, pipeline: &Way<'a>| {
        let failure = match way.allow_failure.or_else(|| Some(setting("allow_failure")?.1)).map(Value::text) {
            None | Some(Some("false")) => Failure::Blocks,
            Some(Some("true")) => Failure::Swallowed,
            Some(_) => Failure::Unclear,
        };
        let steps = steps.iter().map(|step| step.clone().failing(failure)).collect();
        let filters = pipeline.filters.iter().cloned().map(Filter::indirect).chain(way.filters.clone()).collect();
        Trigger { doubt: way.is_manual.then_some(BY_HAND), filters, ..Trigger::new(steps) }
    };
    ways.iter().flat_map(|way| pipelines.iter().map(|pipeline| trigger(way, pipeline))).collect()
}

/// What `!reference [.job, key]` stands for. The YAML reader drops the tag.
fn referenced<'a>(value: &Value, by_name: &HashMap<&str, Held<'a>>) -> Option<Held<'a>> {
    let [job, key] = value.items() else { return None };
    let (text, job) = by_name.get(job.text()?)?;
    Some((*text, job.get(key.text()?)?))
}

/// The items of a list, with those of the lists that it holds or refers to.
fn flattened<'a>(list: Held<'a>, by_name: &HashMap<&str, Held<'a>>) -> Vec<Held<'a>> {
    let (mut items, mut pending, mut references) = (Vec::new(), vec![list], 0);
    while let Some((text, value)) = pending.pop() {
        if let Some(referenced) = referenced(value, by_name) {
            references += 1;
            pending.extend((references < TEMPLATES).then_some(referenced));
        } else if matches!(value.data, Data::List(_)) {
            pending.extend(value.items().iter().rev().map(|item| (text, item)));
        } else {
            items.push((text, value));
        }
    }
    items
}

/// A script's lines share one shell, so a `cd` on a line of its own holds for the rest.
fn commands<'a>(script: Held<'a>, by_name: &HashMap<&str, Held<'a>>) -> Vec<Step> {
    let (mut steps, mut folder) = (Vec::new(), String::new());
    for (text, value) in flattened(script, by_name) {
        let read = shell::embedded(text, value, Options { errexit: true, pipefail: true });
        steps.extend(read.into_iter().map(|step| step.within(&folder)));
        let next = value.text().and_then(|line| line.strip_prefix("cd "));
        if let Some(next) = next.filter(|next| !next.contains([' ', '$', '\n'])) {
            folder = descend(&folder, next);
        }
    }
    steps
}
