//! What `kg agent-hook` tells the model. It states facts and gives no orders, as Claude Code's documentation asks.

use super::query::{Answers, WireNote, WireScope};
use super::query_text::disagreement;
use crate::model::agent::Agent;
use crate::model::graph::Observation;
use crate::report::printable;

/// Claude Code replaces a context above 10,000 characters with a preview.
const BYTES: usize = 9_000;
const LINE_LETTERS: usize = 1_000;

/// `None` where there is nothing to say. A hub or always-on rule is not news: the agent has it already.
pub fn briefing(answers: &Answers) -> Option<String> {
    let mut lines = Vec::new();
    if let Some(warning) = answers.health.warning.as_ref().filter(|_| answers.health.is_broken()) {
        lines.push(format!("kg: {warning} `kg check` has the details."));
    }
    for answer in &answers.answers {
        if let (Observation::Manifested, Some(caution)) = (answer.observation, &answer.caution) {
            lines.push(format!("kg: {} is manifested. {caution}", answer.path));
        }
        let scoped = answer.notes.iter().filter(|note| note.is_scoped());
        let notes: Vec<String> = scoped.map(note_line).collect();
        if !notes.is_empty() {
            lines.push(format!("kg: in this repository, {} is governed by:", answer.path));
            lines.extend(notes);
        }
    }
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        let line: String = printable(line).chars().take(LINE_LETTERS).collect();
        if text.len() + line.len() > BYTES {
            return Some(format!("{text}- and {} more, which `kg query` lists.", lines.len() - index));
        }
        text.extend([&line, "\n"]);
    }
    Some(text.trim_end().to_owned()).filter(|text| !text.is_empty())
}

fn note_line(note: &WireNote) -> String {
    let stated = |verb: &str, scopes: &[WireScope]| {
        let scope = scopes.iter().min_by_key(|scope| scope.qualifier.is_some())?;
        let only = scope.qualifier.as_ref().map(|qualifier| format!(" (only: {qualifier})")).unwrap_or_default();
        Some(format!("{verb} as `{}`{only} at {}:{}", scope.scope, scope.file, scope.line))
    };
    let sides: Vec<String> =
        [stated("routed", &note.routed), stated("claimed", &note.claimed)].into_iter().flatten().collect();
    let remarks = [
        note.only.map(|only| format!(" The two disagree: {}.", disagreement(only))),
        note.loaded_by.contains(&Agent::Claude).then(|| " Claude Code loads it by itself.".to_owned()),
        note.caution.as_ref().map(|caution| format!(" {caution}")),
    ];
    format!("- {}: {}.{}", note.note, sides.join("; "), remarks.into_iter().flatten().collect::<String>())
}
