//! The claim extractor for front matter, read as each agent reads it. docs/agents.md has the table.
//!
//! It is given one note and nothing else, so it cannot see a map.

use crate::model::agent::Agent;
use crate::model::pattern::split_outside_brackets;
use crate::prose::note_source::NoteSource;
use crate::prose::segments::Token;
use crate::prose::token::TokenKind;
use crate::prose::words::SCOPE_KEYS;
use crate::syntax::data::{Data, Field, Value};
use crate::syntax::markdown::Document;

/// When the agent loads the rule by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activation {
    Always,
    Matching,
    /// By description, by name, or never.
    OnRequest,
}

#[derive(Debug, Clone)]
pub struct RuleHeader {
    /// The scope that the author wrote, even where the agent will not honour it.
    pub tokens: Vec<Token>,
    pub activation: Activation,
}

pub fn scope_key(agent: Agent) -> &'static str {
    match agent {
        Agent::Cursor | Agent::Windsurf | Agent::Continue => "globs",
        Agent::Copilot => "applyTo",
        Agent::Kiro => "fileMatchPattern",
        _ => "paths",
    }
}

pub fn field<'a>(document: &'a Document, key: &str) -> Option<&'a Field> {
    document.front_matter.as_ref()?.value.fields().iter().find(|field| field.key == key)
}

pub fn setting<'a>(document: &'a Document, key: &str) -> Option<&'a str> {
    field(document, key)?.value.text()
}

/// `agent` is `None` for a note outside every agent's folder, which may use any of the keys.
pub fn read(note: NoteSource<'_>, agent: Option<Agent>) -> RuleHeader {
    let document = note.document();
    let own = agent.and_then(|agent| field(document, scope_key(agent)));
    let written = own.or_else(|| SCOPE_KEYS.iter().find_map(|key| field(document, key)));
    let splits = agent != Some(Agent::Continue);
    let mut tokens = written.map(|field| globs(document, &field.value, splits)).unwrap_or_default();
    let scoped = own.is_some() && !tokens.is_empty();
    let activation = agent.map_or(Activation::OnRequest, |agent| activation(document, agent, own, scoped));
    // Beside `alwaysApply: true` or `trigger: always_on`, globs are left over, not claimed.
    let switched_on =
        setting(document, "alwaysApply") == Some("true") || setting(document, "trigger") == Some("always_on");
    if switched_on && activation != Activation::Matching {
        tokens.clear();
    }
    RuleHeader { tokens, activation }
}

fn activation(document: &Document, agent: Agent, own: Option<&Field>, scoped: bool) -> Activation {
    let is_list = own.is_some_and(|field| matches!(field.value.data, Data::List(_)));
    let is_yaml = document.front_matter.as_ref().is_none_or(|header| header.error.is_none());
    let matching_or = |otherwise| if scoped { Activation::Matching } else { otherwise };
    match (agent, setting(document, "alwaysApply")) {
        (Agent::Cursor | Agent::Continue, Some("true")) => Activation::Always,
        (Agent::Cursor, _) => matching_or(Activation::OnRequest),
        (Agent::Copilot, _) if is_list => Activation::OnRequest,
        (Agent::Copilot, _) => matching_or(Activation::OnRequest),
        (Agent::Windsurf, _) => match setting(document, "trigger") {
            Some("always_on") => Activation::Always,
            Some("glob") => matching_or(Activation::OnRequest),
            _ => Activation::OnRequest,
        },
        (Agent::Kiro, _) => match setting(document, "inclusion") {
            Some("fileMatch") => matching_or(Activation::OnRequest),
            Some("manual" | "auto") => Activation::OnRequest,
            _ => Activation::Always,
        },
        (Agent::Cline, _) if is_list && is_yaml => matching_or(Activation::OnRequest),
        (Agent::Cline, _) => Activation::Always,
        (Agent::Continue, _) if !is_yaml => Activation::Always,
        (Agent::Continue, always) if always == Some("false") || field(document, "regex").is_some() => {
            matching_or(Activation::OnRequest)
        }
        _ => matching_or(Activation::Always),
    }
}

fn globs(document: &Document, value: &Value, splits: bool) -> Vec<Token> {
    let mut tokens = Vec::new();
    for item in value.items() {
        let (Some(text), source) = (item.text(), document.text.slice(&item.range)) else { continue };
        let mut searched = 0;
        for glob in if splits { split_outside_brackets(text) } else { vec![text] } {
            let glob = glob.trim().trim_matches(['"', '\'']);
            let found = source[searched..].find(glob).map(|at| searched + at..searched + at + glob.len());
            searched = found.as_ref().map_or(searched, |found| found.end);
            let range =
                found.map_or(item.range.clone(), |found| item.range.start + found.start..item.range.start + found.end);
            if !glob.is_empty() {
                let token = Token::new(glob.trim_start_matches('!'), TokenKind::Glob, document.place(&range));
                tokens.push(Token { excepted: glob.starts_with('!'), segment: tokens.len(), ..token });
            }
        }
    }
    tokens
}
