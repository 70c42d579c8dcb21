//! Which agents load a file, and which notes govern it.

use std::collections::BTreeMap;

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, TextDocumentPositionParams};

use super::pointer;
use super::workspace::Workspace;
use crate::analysis::Analysis;
use crate::instructions::member::Role;
use crate::loading::loads::{Load, Trigger};
use crate::model::agent::Agent;
use crate::model::counted;
use crate::query::Oracle;
use crate::query::subject::Subject;
use crate::report::printable;

const MOST_NOTES: usize = 10;

/// On a path, about what it names. Anywhere else in an instruction file, about that file.
pub fn at(workspace: &mut Workspace, asked: &TextDocumentPositionParams) -> Option<Hover> {
    let (view, file) = workspace.judged(&asked.text_document.uri)?;
    let (analysis, ruler) = (view.analysis()?, view.ruler(&file)?);
    let pointer = pointer::at(analysis, &file, ruler.offset(asked.position));
    let subject = pointer.as_ref().map_or(&file, |pointer| &pointer.target);
    let mut lines = loaders(analysis, subject);
    if lines.is_empty() && pointer.is_some() {
        lines = governing(analysis, subject);
    }
    let markdown = view.client.shows_markdown;
    let spelt = |line: &String| if markdown { inert(&printable(line)) } else { printable(line) };
    let (first, rest) = lines.split_first()?;
    let value = rest.iter().fold(spelt(first) + "\n", |text, line| text + "\n- " + &spelt(line));
    let kind = if markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent { kind, value }),
        range: pointer.map(|pointer| ruler.range_of(&pointer.place)),
    })
}

/// A heading, then the agents that treat the file alike on a line each. Nothing for a file that is no instruction.
fn loaders(analysis: &Analysis, file: &str) -> Vec<String> {
    let mut by_fate: BTreeMap<(bool, String), Vec<Agent>> = BTreeMap::new();
    for agent in analysis.loading.reported.iter().copied() {
        if let Some(load) = analysis.loading.entries_for(agent, file).min_by_key(|load| load.skipped.is_some()) {
            by_fate.entry((load.skipped.is_some(), fate(load))).or_default().push(agent);
        }
    }
    let role = analysis.inventory.role(file);
    if by_fate.is_empty() && role.is_none() {
        return Vec::new();
    }
    let is_loaded = by_fate.keys().any(|(is_skipped, _)| !is_skipped);
    let size = analysis.text_of(file).map(|text| format!(" ({})", counted(text.stored_bytes, "byte")));
    let verdict = match role {
        _ if is_loaded => "is loaded by:",
        Some(Role::Skill | Role::Prompt) => "is loaded only when it is called for.",
        _ => "is loaded by no agent unasked.",
    };
    let agents = by_fate.into_iter().map(|((_, fate), agents)| {
        format!("{}: {fate}", agents.iter().map(|agent| agent.title()).collect::<Vec<_>>().join(", "))
    });
    let mut routes: Vec<String> = (analysis.routing.routes.iter().filter(|route| route.note == file))
        .map(|route| format!("A map sends its reader here, at {}", route.scope.token.place))
        .collect();
    routes.dedup();
    let heading = format!("{file}{} {verdict}", size.unwrap_or_default());
    std::iter::once(heading).chain(agents).chain(routes.into_iter().take(MOST_NOTES)).collect()
}

fn fate(load: &Load) -> String {
    if let Some(reason) = &load.skipped {
        return format!("not loaded, since {reason}");
    }
    let when = match (&load.imported_at, &load.trigger) {
        (None, Trigger::Matching(_)) => "for the files that its scope matches".to_owned(),
        _ => load.why(),
    };
    let cut = load.cut.as_ref().map(|cut| format!(", without its last {}", counted(cut.lost, cut.budget.unit.name())));
    when + &cut.unwrap_or_default()
}

fn governing(analysis: &Analysis, path: &str) -> Vec<String> {
    let is_file = analysis.sources.tree().has_file(path);
    let subject = if is_file { Subject::File(path.to_owned()) } else { Subject::Folder(path.to_owned()) };
    let notes = Oracle::new(analysis, None).answer(&subject).notes;
    let heading = match notes.len() {
        0 => format!("No note governs {path}."),
        count => format!("{path} is governed by {}:", counted(count, "note")),
    };
    std::iter::once(heading).chain(notes.iter().take(MOST_NOTES).map(|note| note.note.to_owned())).collect()
}

/// A file's name must not become a link, an image or emphasis.
fn inert(text: &str) -> String {
    let escaped = |letter: char| "\\`*_[]<>&~#!|".contains(letter).then_some('\\').into_iter().chain([letter]);
    text.chars().flat_map(escaped).collect()
}
