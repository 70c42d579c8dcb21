//! GitLab CI: the jobs of `.gitlab-ci.yml` and of the local files that it includes.

use std::collections::HashMap;
use std::sync::Arc;

use crate::syntax::data::{Data, Value};
use crate::syntax::text::Text;
use crate::tasks::filter::{Filter, Syntax};
use crate::tasks::shell::{self, Options};
use crate::tasks::step::{BY_HAND, Failure, Step, Trigger};

pub const FILE: &str = ".gitlab-ci.yml";

/// Templates looked at for one job. GitLab itself stops at eleven levels.
const TEMPLATES: usize = 64;

const NOT_JOBS: [&str; 7] = ["default", "include", "stages", "variables", "workflow", "spec", "cache"];

/// A value, and the file that holds it.
type Held<'a> = (&'a Text, &'a Value);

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
    jobs.flat_map(|(_, job)| job_triggers(job, &by_name)).collect()
}

fn job_triggers<'a>(job: Held<'a>, by_name: &HashMap<&str, Held<'a>>) -> Vec<Trigger> {
    let (mut lineage, mut pending) = (Vec::new(), vec![job]);
    while let Some(next) = pending.pop().filter(|_| lineage.len() < TEMPLATES) {
        let parents = next.1.get("extends").into_iter().flat_map(Value::items).filter_map(Value::text);
        pending.extend(parents.filter_map(|name| by_name.get(name).copied()));
        lineage.push(next);
    }
    lineage.extend(by_name.get("default"));
    let setting = |key: &str| lineage.iter().find_map(|(text, level)| Some((*text, level.get(key)?)));
    let word = |key: &str| setting(key).and_then(|(_, value)| value.text());

    let failure = match setting("allow_failure").map(|(_, value)| value.text()) {
        None | Some(Some("false")) => Failure::Blocks,
        Some(Some("true")) => Failure::Swallowed,
        Some(_) => Failure::Unclear,
    };
    let mut steps = Vec::new();
    for (key, failure) in [("before_script", failure), ("script", failure), ("after_script", Failure::Swallowed)] {
        let script = setting(key).or_else(|| by_name.get(key).copied());
        steps.extend(script.into_iter().flat_map(|script| commands(script, by_name)).map(|step| step.failing(failure)));
    }
    let trigger = |when: Option<&str>, holder: Option<Held<'_>>| {
        let filter = holder.and_then(|(text, holder)| {
            let glob = |written: &str| {
                if written.contains('$') { Syntax::Opaque } else { Syntax::Globs(vec![written.into()]) }
            };
            Filter::at(text, holder.get("changes")?, "paths", glob)
                .or_else(|| Filter::at(text, holder, "changes", glob))
        });
        let (doubt, filters) = ((when == Some("manual")).then_some(BY_HAND), filter.into_iter().collect());
        (when != Some("never")).then(|| Trigger { doubt, filters, ..Trigger::new(steps.clone()) })
    };
    match setting("rules") {
        Some((text, rules)) => {
            let when = |rule: &'a Value| rule.get("when").and_then(Value::text).or(word("when"));
            rules.items().iter().filter_map(|rule| trigger(when(rule), Some((text, rule)))).collect()
        }
        None => trigger(word("when"), setting("only")).into_iter().collect(),
    }
}

/// A script's lines share one shell, so a `cd` on a line of its own holds for the rest.
fn commands<'a>(script: Held<'a>, by_name: &HashMap<&str, Held<'a>>) -> Vec<Step> {
    let (mut steps, mut folder, mut pending, mut references) = (Vec::new(), String::new(), vec![script], 0);
    while let Some((text, value)) = pending.pop() {
        // `!reference [.job, script]`, whose tag the YAML reader drops.
        let referenced = match value.items() {
            [job, key] => {
                job.text().and_then(|job| by_name.get(job)).and_then(|(text, job)| Some((*text, job.get(key.text()?)?)))
            }
            _ => None,
        };
        if let Some(referenced) = referenced {
            references += 1;
            pending.extend((references < TEMPLATES).then_some(referenced));
        } else if let Some(line) = value.text() {
            let read = shell::embedded(text, value, Options { errexit: true, pipefail: true });
            steps.extend(read.into_iter().map(|step| step.within(&folder)));
            if let Some(next) = line.strip_prefix("cd ").filter(|next| !next.contains([' ', '$', '\n'])) {
                folder = crate::tasks::step::descend(&folder, next);
            }
        } else if matches!(value.data, Data::List(_)) {
            pending.extend(value.items().iter().rev().map(|item| (text, item)));
        }
    }
    steps
}
