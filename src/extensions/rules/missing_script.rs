//! A hook, MCP server or plugin manifest that names a file which a fresh clone lacks.

use crate::extensions::Extensions;
use crate::extensions::settings::{Need, User};
use crate::model::code::DANGLING;
use crate::model::finding::{Finding, Level};
use crate::model::path;
use crate::prose::words::BUILD_OUTPUTS;
use crate::rule::{About, Context, Example, Rule};

pub static RULE: Rule<Extensions> = Rule {
    about: About {
        code: DANGLING,
        kind: Some("script"),
        why: "A hook, an MCP server or a plugin's manifest names a file that is missing or gitignored, so it fails in a \
            fresh clone. What a build makes is not reported, except in a plugin that is installed from git. It is a \
            warning.",
        remedy: "Correct the path, commit the file, or take the entry out.",
        example: Example {
            given: &[
                ("CLAUDE.md", "Use tabs.\n"),
                (".mcp.json", "{\"mcpServers\": {\"oven\": {\"command\": \"node\", \"args\": [\"tools/oven.js\"]}}}\n"),
            ],
            before: &[],
            after: &[("tools/oven.js", "")],
        },
    },
    check,
};

/// A package manager fills these, and a plugin's installer runs it.
const INSTALLED: [&str; 4] = ["node_modules", ".venv", "venv", "vendor"];

fn check(context: &Context<'_>, extensions: &Extensions) -> Vec<Finding> {
    extensions.settings.needs.iter().filter_map(|need| finding(context, need)).collect()
}

fn finding(context: &Context<'_>, need: &Need) -> Option<Finding> {
    let (sources, file) = (context.sources, need.file.as_str());
    let locator = context.inventory.locator(sources);
    // A runtime adds the ending that a command leaves off.
    let has_ending = || !sources.tree().with_prefix(&format!("{file}.")).is_empty();
    if file.is_empty() || locator.at(file).is_some() || (need.user != User::Manifest && has_ending()) {
        return None;
    }
    let is_ignored = sources.is_ignored(file);
    let is_built = BUILD_OUTPUTS.names_folder_of(file) || (is_ignored && has_tracked_source(context, file));
    if file.split('/').any(|folder| INSTALLED.contains(&folder)) || (is_built && !need.is_shipped) {
        return None;
    }
    let (user, effect) = match need.user {
        User::Hook => ("a hook runs", "the hook fails"),
        User::StatusLine => ("the status line runs", "it stays empty"),
        User::Server => ("an MCP server runs", "the server does not start"),
        User::Manifest => ("a plugin's manifest names", "that part is not installed"),
    };
    let (message, help) = match (is_ignored, locator.whereabouts(file)) {
        (true, _) => (
            format!("{user} `{file}`, which is gitignored, so {effect} in a fresh clone"),
            "commit the file, or move the entry to settings that are not shared".to_owned(),
        ),
        (false, near) => (
            format!("{user} `{file}`, which is not tracked, so {effect}"),
            near.map_or("correct the path, or take the entry out".to_owned(), |near| format!("did you mean `{near}`?")),
        ),
    };
    let label = if is_ignored { "gitignored" } else { "not tracked" };
    let finding = Finding::new(DANGLING, file, need.place.clone(), message).level(Level::Warning);
    let lost_folder = sources.tree().lost_folder_above(file);
    Some(finding.label(label).help(help).caused_by(format!("`{}` is {label}", lost_folder.unwrap_or(file))))
}

/// Whether a compiler would make `file`: it is a program, or has a namesake with another ending.
fn has_tracked_source(context: &Context<'_>, file: &str) -> bool {
    let is_program =
        path::extension(file).is_none_or(|ending| ending == "exe") && file.split('/').any(|it| it == "bin");
    is_program || context.sources.tree().has_file(&path::child(path::parent(file), &format!("{}.ts", path::stem(file))))
}
