//! GitHub Actions: workflows, reusable workflows and local actions.

use crate::model::path;
use crate::syntax::data::Value;
use crate::syntax::text::Text;
use crate::tasks::filter::{Filter, Syntax};
use crate::tasks::shell::{self, Options};
use crate::tasks::step::{Action, BY_HAND, COMPUTED, Failure, Step, Trigger};

/// One trigger for each event that starts the workflow.
pub fn triggers(text: &Text, workflow: &Value) -> Vec<Trigger> {
    let Some(on) = workflow.get("on") else { return Vec::new() };
    let listed = on.items().iter().filter_map(|event| Some((event.text()?, &event.range, event)));
    let mapped = on.fields().iter().map(|field| (field.key.as_str(), &field.key_range, &field.value));
    let events = listed.chain(mapped).filter(|(event, ..)| *event != "workflow_call");
    events
        .map(|(event, range, settings)| {
            let paths = Filter::at(text, settings, "paths", glob);
            let ignored = Filter::at(text, settings, "paths-ignore", glob).map(Filter::excluding);
            let only_tags = settings.get("tags").is_some() && settings.get("branches").is_none();
            Trigger {
                steps: vec![Step::new(Action::Uses(text.path.to_string()), text.place(range.clone()))],
                filters: paths.into_iter().chain(ignored).collect(),
                doubt: (event == "workflow_dispatch").then_some(BY_HAND),
                on_change: matches!(event, "push" | "pull_request" | "pull_request_target") && !only_tags,
            }
        })
        .collect()
}

/// GitHub's `**` crosses folders even inside a name, and its `?` and `+` repeat a character.
fn glob(written: &str) -> Syntax {
    if written.contains(['?', '+', '{']) {
        return Syntax::Opaque;
    }
    let Some((head, tail)) = written.split_once("**") else { return Syntax::Globs(vec![written.to_owned()]) };
    let (starts_name, ends_name) = (head.is_empty() || head.ends_with('/'), tail.is_empty() || tail.starts_with('/'));
    Syntax::Globs(match (starts_name, ends_name) {
        (true, true) => vec![written.to_owned()],
        (true, false) => vec![format!("{head}**/*{tail}")],
        (false, _) => vec![format!("{head}*{tail}"), format!("{head}*/**/*{tail}")],
    })
}

/// The steps of a workflow's jobs, or of an action.
pub fn steps(text: &Text, root: &Value) -> Vec<Step> {
    let mut steps = Vec::new();
    for job in root.get("jobs").into_iter().flat_map(Value::fields).map(|field| &field.value).chain(root.get("runs")) {
        let default = |key: &str| [job, root].into_iter().find_map(|level| level.get("defaults")?.get("run")?.get(key));
        let on_windows = job.get("runs-on").and_then(Value::text).is_some_and(|runner| runner.contains("windows"));
        let mut own = used(text, job);
        for step in job.get("steps").into_iter().flat_map(Value::items) {
            let setting = |key: &str| step.get(key).or_else(|| default(key)).and_then(Value::text);
            let run = step
                .get("run")
                .map(|script| run(text, script, setting("shell").or(on_windows.then_some("pwsh"))))
                .unwrap_or_default();
            let folder = setting("working-directory").map_or(String::new(), without_expression);
            let all = run.into_iter().map(|command| command.within(&folder)).chain(used(text, step));
            own.extend(governed(step, all.collect()));
        }
        let main = job.get("main").and_then(|main| Some((path::join(path::parent(&text.path), main.text()?)?, main)));
        own.extend(main.map(|(file, main)| Step::new(Action::Uses(file), text.place(main.range.clone()))));
        steps.extend(governed(job, own));
    }
    steps
}

fn run(text: &Text, script: &Value, shell: Option<&str>) -> Vec<Step> {
    let mut steps = shell::embedded(text, script, Options { errexit: true, pipefail: shell == Some("bash") });
    if shell.is_some_and(|shell| !shell.starts_with("bash") && !shell.starts_with("sh")) {
        // In another language, only a plain call means what it would in bash.
        steps.retain(|step| matches!(&step.action, Action::Command(words) if words.first().is_some_and(|word| !word.starts_with(COMPUTED))));
        steps.extend(
            script.text().map(|code| Step::new(Action::Mention(code.into()), text.place(script.range.clone()))),
        );
    }
    steps
}

/// What `uses` runs. An action may run what its inputs name.
fn used(text: &Text, holder: &Value) -> Vec<Step> {
    let Some((uses, name)) = holder.get("uses").and_then(|uses| Some((uses, uses.text()?))) else { return Vec::new() };
    let name = name.split('@').next().unwrap_or(name);
    let action = match name.find(".github/") {
        _ if name.starts_with("./") => Action::Uses(path::join("", name).unwrap_or_default()),
        // A repository may call its own workflow by its full name, so kg cannot rule that out.
        Some(at) => Action::Mention(name[at..].to_owned()),
        None => Action::Command(vec![path::file_name(name).trim_end_matches("-action").to_owned()]),
    };
    let is_platform = name.starts_with("actions/") && name != "actions/github-script";
    let inputs =
        holder.get("with").into_iter().flat_map(Value::fields).filter(|input| !is_platform && input.key != "filters");
    let inputs = inputs.filter_map(|input| {
        Some(Step::new(Action::Mention(input.value.text()?.to_owned()), text.place(input.value.range.clone())))
    });
    std::iter::once(Step::new(action, text.place(uses.range.clone()))).chain(inputs).collect()
}

/// Applies the `if` and `continue-on-error` of a job or step.
fn governed(holder: &Value, steps: Vec<Step>) -> Vec<Step> {
    let setting = |key: &str| {
        let written = holder.get(key)?.text()?;
        Some(written.trim().trim_start_matches("${{").trim_end_matches("}}").trim())
    };
    let condition = setting("if").unwrap_or("");
    if condition == "false" {
        return Vec::new();
    }
    let failure = match setting("continue-on-error") {
        None | Some("false") => Failure::Blocks,
        Some("true") => Failure::Swallowed,
        Some(_) => Failure::Unclear,
    };
    let conditional = condition.contains(".outputs.");
    steps
        .into_iter()
        .map(|step| Step { conditional: step.conditional || conditional, ..step.failing(failure) })
        .collect()
}

fn without_expression(folder: &str) -> String {
    folder.rsplit_once("}}").map_or(folder.to_owned(), |(_, rest)| format!("{COMPUTED}{rest}"))
}
