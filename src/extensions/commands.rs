//! The repository's files that a hook's or a server's command would run.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::path;
use crate::model::place::Place;
use crate::syntax::data::{Data, Value};
use crate::syntax::text::Text;
use crate::tasks::command_line::{self, Callee};
use crate::tasks::step::{Action, COMPUTED, descend};
use crate::tasks::{file_kind, shell};

/// Stand in a command for the two folders, once their variables are replaced.
const PROJECT: &str = "/kg-project";
const PLUGIN: &str = "/kg-plugin";
/// How many `sh -c` are looked into.
const MOST_SHELLS: usize = 3;
const COMMAND_KEYS: [&str; 4] = ["command", "bash", "powershell", "exec"];
/// These run a command somewhere else, where its paths mean other files.
const REMOTE_PROGRAMS: [&str; 6] = ["docker", "podman", "ssh", "wsl", "kubectl", "devcontainer"];
/// These options move the folder that a launcher starts in.
const FOLDER_OPTIONS: [&str; 6] = ["--directory", "--cwd", "--prefix", "--dir", "--filter", "-C"];

static PROJECT_VARIABLE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let name = r"[A-Z]+_PROJECT_(?:DIR|ROOT)|workspaceFolder|workspaceRoot";
    let top = r"\$\(git rev-parse --show-toplevel[^()]*\)";
    Regex::new(&format!(r"\$\{{(?:{name})(?::-[^{{}}]*)?\}}|\$(?:{name})\b|{top}")).ok()
});
static PLUGIN_VARIABLE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"\$\{(?:[A-Z]+_)?PLUGIN_ROOT\}|\$(?:[A-Z]+_)?PLUGIN_ROOT\b").ok());

/// The folders that a command's paths start from.
#[derive(Clone, Copy)]
pub struct Roots<'a> {
    /// `None` for a plugin, which runs in someone else's project.
    pub project: Option<&'a str>,
    pub plugin: Option<&'a str>,
}

pub struct Script {
    /// From the root of the repository.
    pub file: String,
    pub place: Place,
}

/// The scripts of every command at any depth in `value`.
pub fn scripts(text: &Text, value: &Value, roots: Roots<'_>) -> Vec<Script> {
    let (mut found, mut pending) = (Vec::new(), vec![value]);
    while let Some(value) = pending.pop() {
        let is_off = |key, off| value.get(key).and_then(Value::text) == Some(off);
        if is_off("disabled", "true") || is_off("enabled", "false") {
            continue;
        }
        for command in COMMAND_KEYS.iter().filter_map(|key| value.get(key)) {
            found.extend(of_command(text, value, command, roots));
        }
        match &value.data {
            Data::List(items) => pending.extend(items.iter().rev()),
            _ => pending.extend(value.fields().iter().rev().map(|field| &field.value)),
        }
    }
    found
}

fn of_command(text: &Text, entry: &Value, command: &Value, roots: Roots<'_>) -> Vec<Script> {
    let arguments = entry.get("args").map_or(&[][..], Value::items);
    let parts: Vec<&Value> = command.items().iter().chain(arguments).collect();
    let words: Vec<String> = parts.iter().filter_map(|part| part.text()).map(with_roots).collect();
    let start = entry.get("cwd").and_then(Value::text).map(with_roots).unwrap_or_default();
    let mut written = Vec::new();
    match words.as_slice() {
        [line] => in_line(line, &start, MOST_SHELLS, &mut written),
        words => in_words(words, &start, MOST_SHELLS, &mut written),
    }
    let script = |(folder, word): (String, String)| {
        let file = resolve(&descend(&folder, &word), roots)?;
        let tail = [PROJECT, PLUGIN].iter().find_map(|root| word.strip_prefix(root)).unwrap_or(&word);
        let tail = tail.trim_start_matches("./").trim_start_matches('/');
        let exact = parts.iter().find_map(|part| {
            let start = part.range.start + text.slice(&part.range).find(tail)?;
            Some(start..start + tail.len())
        });
        Some(Script { file, place: text.place(exact.unwrap_or(command.range.clone())) })
    };
    written.into_iter().filter_map(script).collect()
}

fn with_roots(written: &str) -> String {
    let (true, Some(project), Some(plugin)) = (written.contains('$'), &*PROJECT_VARIABLE, &*PLUGIN_VARIABLE) else {
        return written.to_owned();
    };
    plugin.replace_all(&project.replace_all(written, PROJECT), PLUGIN).into_owned()
}

/// Adds each script that a shell line runs, with the folder that it runs in.
fn in_line(line: &str, folder: &str, shells: usize, found: &mut Vec<(String, String)>) {
    // A line that looks for a file first, or that shrugs off a failure, is ready for its absence.
    let looks_first =
        ["[ -", "[[ -", "[ ! -", "test -", "test ! -", "Test-Path"].iter().any(|test| line.contains(test));
    if shells == 0 || looks_first || line.trim_end().ends_with("|| true") {
        return;
    }
    for step in shell::line(line, &Place::file("")) {
        let folder = descend(folder, &step.folder);
        match step.action {
            Action::Command(words) => in_words(&words, &folder, shells, found),
            Action::Source(file) => found.push((folder, file)),
            _ => {}
        }
    }
}

fn in_words(words: &[String], folder: &str, shells: usize, found: &mut Vec<(String, String)>) {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    if words.first().is_some_and(|program| REMOTE_PROGRAMS.contains(&path::stem(program))) {
        return;
    }
    let moves = words.iter().any(|word| FOLDER_OPTIONS.contains(&word.split('=').next().unwrap_or(word)));
    let folder = if moves { COMPUTED } else { folder };
    // `python -m a.b` is read as two files that it might be, and may as well be an installed module.
    let is_written = |script: &str| words.iter().any(|word| word.replace('\\', "/") == script);
    // `npx @scope/name` and `npx owner/name` have the shape of a path.
    let is_path = |script: &str| {
        let has_ending = file_kind::by_extension(script).is_some();
        let is_first = words.first() == Some(&script);
        let is_package = words.iter().any(|word| matches!(*word, "-y" | "--yes")) && !script.contains('/');
        script.starts_with(['.', '/']) || (!is_package && if is_first { script.contains('/') } else { has_ending })
    };
    let before = found.len();
    for callee in command_line::read(&words).certain {
        match callee {
            Callee::Script(script) if is_written(&script) && is_path(&script) => {
                found.push((folder.to_owned(), script))
            }
            Callee::Shell(line) => in_line(&line, folder, shells - 1, found),
            _ => {}
        }
    }
    // Whatever the launcher, a script that is given from the root is meant to be there.
    let is_rooted = |word: &&&str| word.starts_with(PROJECT) || word.starts_with(PLUGIN);
    let rooted = words.iter().filter(is_rooted).find(|word| file_kind::by_extension(word).is_some());
    if let Some(script) = rooted.filter(|_| found.len() == before) {
        found.push((folder.to_owned(), (*script).to_owned()));
    }
}

/// `None` for a path that is computed, or that lies outside the repository.
fn resolve(written: &str, roots: Roots<'_>) -> Option<String> {
    if written.contains(['*', '$', '%', '{', '<', ':', '\\', '@', '?'])
        || written.starts_with('~')
        || written.contains("/~")
    {
        return None;
    }
    match (written.strip_prefix(PLUGIN), written.strip_prefix(PROJECT)) {
        (Some(rest), _) => path::join(roots.plugin?, rest),
        (_, Some(rest)) => path::join(roots.project?, rest),
        _ if written.starts_with('/') => None,
        _ => path::join(roots.project?, written),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::data;

    fn files(entry: serde_json::Value) -> Vec<String> {
        let text = Text::new("settings.json", entry.to_string());
        let roots = Roots { project: Some(""), plugin: Some("kit") };
        scripts(&text, &data::json(&text).unwrap(), roots).into_iter().map(|script| script.file).collect()
    }

    #[test]
    fn finds_the_script_that_a_line_runs() {
        for (line, file) in [
            ("\"$CLAUDE_PROJECT_DIR\"/bin/proof.sh --out report.json", "bin/proof.sh"),
            ("uv run ${CLAUDE_PROJECT_DIR:-.}/bin/proof.py", "bin/proof.py"),
            ("cd \"$(git rev-parse --show-toplevel)/web\" && node proof.mjs", "web/proof.mjs"),
            ("bash -c 'python3 bin/proof.py'", "bin/proof.py"),
            ("node ${CLAUDE_PLUGIN_ROOT}/proof.js", "kit/proof.js"),
        ] {
            assert_eq!(files(serde_json::json!({ "command": line })), [file], "{line}");
        }
        assert_eq!(files(serde_json::json!({ "command": "node", "args": ["bin/proof.js"] })), ["bin/proof.js"]);
    }

    #[test]
    fn passes_over_what_is_not_the_repository_s() {
        for line in [
            "[ -x bin/proof.sh ] && bin/proof.sh",
            "python3 -m proof.server",
            "npx -y @bakery/proof",
            "~/bin/proof.sh",
            "$HOME/bin/proof.sh",
            "cd $OVEN && node proof.js",
            "uv run --directory oven proof.py",
            "docker run oven node proof.js",
            "echo done >> logs/proof.log",
        ] {
            assert_eq!(files(serde_json::json!({ "command": line })), [""; 0], "{line}");
        }
    }
}
