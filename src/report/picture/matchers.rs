//! Scopes as regular expressions, so that the page needs no glob matcher of its own to answer as `kg query` does.

use std::collections::HashSet;

use serde::Serialize;

use super::scopes::Agreement;
use crate::agents::glob::{Negation, hidden_from_continue};
use crate::agents::matcher::{Entry, Matcher};
use crate::analysis::Analysis;
use crate::instructions::scope::Scope;
use crate::loading::loads::{Load, Trigger};
use crate::model::agent::Agent;
use crate::model::pattern::Pattern;
use crate::query::governing::is_note;
use crate::query::statement::{Side, Statement};

const DOTFILES: &str = r"(^|/)\.";

/// In JavaScript's syntax, over the UTF-8 bytes of a path.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Expression {
    source: String,
    flags: &'static str,
}

/// What a scope governs: all that it `covers`, less what it `excepts`.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Reach {
    covers: Vec<Expression>,
    excepts: Vec<Expression>,
}

#[derive(Serialize)]
pub struct PageStatement<'a> {
    note: &'a str,
    side: &'static str,
    scope: &'a str,
    file: &'a str,
    line: u32,
    agreement: &'static str,
    qualifier: Option<&'a str>,
    excepted: bool,
    prose: bool,
    symbol: Option<&'a str>,
    reach: Reach,
    certain: Vec<Expression>,
    possible: Vec<Expression>,
}

/// A file that some agent loads by itself, and for which paths.
#[derive(Serialize)]
pub struct PageLoad<'a> {
    file: &'a str,
    is_note: bool,
    #[serde(flatten)]
    occasion: Occasion<'a>,
}

/// The paths for which a file is loaded: all in a folder, or else those that some reach has.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Occasion<'a> {
    folder: Option<&'a str>,
    reaches: Vec<Reach>,
}

impl<'a> Occasion<'a> {
    pub fn of(load: &'a Load) -> Self {
        match &load.trigger {
            Trigger::Under(folder) => Self { folder: Some(folder), reaches: Vec::new() },
            Trigger::Matching(matcher) => Self { folder: None, reaches: reaches(matcher) },
        }
    }
}

impl<'a> PageStatement<'a> {
    pub fn new(statement: &Statement<'a>) -> Self {
        let (scope, place) = (statement.scope, statement.place());
        Self {
            note: statement.note,
            side: if statement.side == Side::Route { "route" } else { "claim" },
            scope: statement.written(),
            file: &place.file,
            line: place.line,
            agreement: Agreement::of(statement).class(),
            qualifier: scope.token.qualifier.as_deref(),
            excepted: scope.token.excepted,
            prose: statement.is_prose(),
            symbol: statement.symbol(),
            reach: reach(scope),
            certain: expressions(&scope.certain),
            possible: expressions(&scope.possible),
        }
    }
}

impl<'a> PageLoad<'a> {
    pub fn all(analysis: &'a Analysis) -> Vec<Self> {
        let mut seen = HashSet::new();
        let loads = analysis.loading.loads.iter().filter_map(|load| {
            let occasion = Occasion::of(load);
            let is_new = seen.insert((&load.file, occasion.clone()));
            is_new.then(|| Self { file: &load.file, is_note: is_note(analysis, load), occasion })
        });
        loads.collect()
    }
}

fn reach(scope: &Scope) -> Reach {
    let covers = if scope.token.excepted { Vec::new() } else { expressions(&scope.reach) };
    let skips_dotfiles = scope.agent == Some(Agent::Continue) && hidden_from_continue(&scope.token.text, ".");
    let dotfiles = skips_dotfiles.then(|| expression(DOTFILES));
    Reach { covers, excepts: expressions(&scope.except).into_iter().chain(dotfiles).collect() }
}

/// What a rule's agent matches: the sum of these.
fn reaches(matcher: &Matcher) -> Vec<Reach> {
    let outside = (!matcher.within.is_empty()).then(|| format!("^(?!{}/)", literal(&matcher.within)));
    let negated = |entries: &[Entry]| -> Vec<Expression> {
        entries.iter().filter(|entry| entry.is_negated).flat_map(|entry| expressions(&entry.files)).collect()
    };
    let of_entry = |(index, entry): (usize, &Entry)| {
        let (covers, mut excepts) = match (entry.is_negated, matcher.negation) {
            (true, Negation::Widens) => (vec![expression("")], expressions(&entry.files)),
            (true, _) if matcher.widens() => (vec![expression("")], negated(&matcher.entries)),
            (true, _) => return None,
            (false, Negation::Widens) => (expressions(&entry.files), Vec::new()),
            (false, Negation::InOrder) => (unless_overruled(entry, &matcher.entries[index + 1..]), Vec::new()),
            (false, _) => (expressions(&entry.files), negated(&matcher.entries)),
        };
        excepts.extend((entry.skips_dotfiles && !entry.is_negated).then(|| expression(DOTFILES)));
        excepts.extend(outside.as_deref().map(expression));
        Some(Reach { covers, excepts })
    };
    matcher.entries.iter().enumerate().filter_map(of_entry).collect()
}

/// Matches where `entry` names the path or a folder above it, and no later negation names the same.
fn unless_overruled(entry: &Entry, later: &[Entry]) -> Vec<Expression> {
    let unanchored =
        |expression: &Expression| expression.source.strip_suffix('$').unwrap_or(&expression.source).to_owned();
    let end = |entry: &Entry| if entry.names_only_folders { "/" } else { "(?:/|$)" };
    let overruled = |negated: &Entry| -> String {
        expressions(&negated.names)
            .iter()
            .map(|name| format!("(?!(?<={}){})", unanchored(name), end(negated)))
            .collect()
    };
    let guards: String = later.iter().filter(|later| later.is_negated).map(overruled).collect();
    let guarded =
        |name: Expression| Expression { source: format!("{}{guards}{}", unanchored(&name), end(entry)), ..name };
    expressions(&entry.names).into_iter().map(guarded).collect()
}

fn literal(text: &str) -> String {
    text.bytes().map(|byte| format!("\\x{byte:02x}")).collect()
}

fn expression(source: &str) -> Expression {
    Expression { source: source.to_owned(), flags: "s" }
}

fn expressions(pattern: &Pattern) -> Vec<Expression> {
    let translated = pattern.regexes().map(|(regex, ignore_case)| Expression {
        source: regex.trim_start_matches("(?-u)").to_owned(),
        flags: if ignore_case { "si" } else { "s" },
    });
    translated.collect()
}
