//! lefthook: the commands, scripts and jobs of each hook.

use crate::syntax::data::Value;
use crate::syntax::text::Text;
use crate::tasks::file_kind;
use crate::tasks::filter::{Filter, Syntax, crossing_glob};
use crate::tasks::shell::{self, Options};
use crate::tasks::step::{Action, BY_HAND, Failure, Step, Trigger};
use crate::tasks::vocabulary::GIT_HOOKS;

pub const FILES: [&str; 5] =
    ["lefthook.yml", "lefthook.yaml", ".lefthook.yml", ".lefthook.yaml", ".config/lefthook.yml"];

pub fn triggers(text: &Text, root: &Value) -> Vec<Trigger> {
    let scripts = root.get("source_dir").and_then(Value::text).unwrap_or(".lefthook").trim_end_matches('/');
    let doublestar = root.get("glob_matcher").and_then(Value::text) == Some("doublestar");
    let mut triggers = Vec::new();
    for hook in root.fields() {
        if matches!(hook.key.as_str(), "extends" | "remotes") {
            let steps = vec![Step::unseen(text.place(hook.key_range.clone()))];
            triggers.push(Trigger::doubted(steps, "lefthook takes in more configuration here"));
        }
        let reader = Hook {
            text,
            failure: file_kind::failure_in_hook(&hook.key),
            scripts: format!("{scripts}/{}", hook.key),
            doublestar,
        };
        let doubt = (!GIT_HOOKS.contains(&hook.key.as_str())).then_some(BY_HAND);
        reader.read(&hook.value, None, &Trigger { doubt, ..Trigger::new(Vec::new()) }, &mut triggers);
    }
    triggers
}

struct Hook<'a> {
    text: &'a Text,
    /// The folder of its scripts.
    scripts: String,
    doublestar: bool,
    failure: Failure,
}

impl Hook<'_> {
    /// Reads a hook, group or job. Each passes its filters on to what it holds.
    fn read(&self, job: &Value, script: Option<&str>, outer: &Trigger, triggers: &mut Vec<Trigger>) {
        if job.get("skip").and_then(Value::text) == Some("true") {
            return;
        }
        let glob =
            |written: &str| if self.doublestar { Syntax::Globs(vec![written.into()]) } else { crossing_glob(written) };
        let under =
            |folder: &str| Syntax::Globs(vec![format!("{}/**", folder.trim_start_matches("./").trim_end_matches('/'))]);
        let mut trigger = outer.clone();
        trigger.filters.extend(Filter::at(self.text, job, "glob", glob));
        trigger.filters.extend(Filter::at(self.text, job, "root", under));
        trigger.filters.extend(Filter::at(self.text, job, "exclude", glob).map(Filter::excluding));

        let folder = job.get("root").and_then(Value::text).unwrap_or("");
        let run = job.get("run").into_iter().flat_map(|run| shell::embedded(self.text, run, Options::default()));
        let script = script.or_else(|| job.get("script")?.text()).map(|name| {
            Step::new(Action::Uses(format!("{}/{name}", self.scripts)), self.text.place(job.range.clone()))
        });
        let steps: Vec<Step> =
            run.map(|step| step.within(folder)).chain(script).map(|step| step.failing(self.failure)).collect();
        if !steps.is_empty() {
            triggers.push(Trigger { steps, ..trigger.clone() });
        }
        let commands = job.get("commands").into_iter().flat_map(Value::fields).map(|command| &command.value);
        for inner in commands.chain(job.get("jobs").into_iter().flat_map(Value::items)).chain(job.get("group")) {
            self.read(inner, None, &trigger, triggers);
        }
        for script in job.get("scripts").into_iter().flat_map(Value::fields) {
            self.read(&script.value, Some(&script.key), &trigger, triggers);
        }
    }
}
