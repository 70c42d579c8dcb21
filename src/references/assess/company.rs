//! Lone names that are listed together. In "`pom.xml`, `go.mod` or `Gemfile`", one that the repository had is there by chance.

use std::collections::HashMap;
use std::sync::Arc;

use crate::history::Question;
use crate::model::place::Place;
use crate::references::reference::{Form, Peers, Reference};
use crate::references::resolve;
use crate::references::unresolved::Unresolved;
use crate::rule::Context;
use crate::syntax::markdown::Document;

/// A longer list is a survey of real files, and would be slow to ask about.
const MOST_MEMBERS: usize = 24;

#[derive(Debug)]
pub struct Company {
    size: usize,
    missing: Vec<Reference>,
}

/// The company of each missing reference, by its place. Each of `references` comes with whether it is missing.
pub fn gather(document: &Document, references: &[(&Reference, bool)]) -> HashMap<Place, Arc<Company>> {
    let is_lone = |(it, _): &&(&Reference, bool)| !it.has_folders() && matches!(it.form, Form::Span | Form::Prose);
    let lone: Vec<&(&Reference, bool)> = references.iter().filter(is_lone).collect();
    let company = |members: &[&(&Reference, bool)]| {
        let missing: Vec<Reference> = members.iter().filter(|(_, it)| *it).map(|(it, _)| (*it).clone()).collect();
        (missing.len() > 1 && members.len() <= MOST_MEMBERS).then(|| Arc::new(Company { size: members.len(), missing }))
    };
    let companies = lone.chunk_by(|(one, _), (next, _)| are_listed_together(document, one, next)).filter_map(company);
    let by_place =
        |company: Arc<Company>| Vec::from_iter(company.missing.iter().map(|it| (it.place.clone(), company.clone())));
    companies.flat_map(by_place).collect()
}

fn are_listed_together(document: &Document, one: &Reference, next: &Reference) -> bool {
    let between = document.text.content.get(one.markup.end..next.markup.start).filter(|it| it.len() <= ", and ".len());
    let is_joined = between.is_some_and(|it| matches!(it.trim_matches([',', ' ', '\n']), "" | "and" | "or"));
    one.form == next.form && (is_joined || (matches!(one.peers, Some(Peers::List(..))) && one.peers == next.peers))
}

/// Tells each of `traced` that was once there whether half of its company never was.
pub fn judge(context: &Context<'_>, traced: &[&Unresolved]) {
    let once_there = traced.iter().filter(|it| it.past().is_some());
    let asked: Vec<(&&Unresolved, &Company)> = once_there.filter_map(|it| Some((it, it.company.as_deref()?))).collect();
    let missing = asked.iter().flat_map(|(_, company)| &company.missing);
    let missing: Vec<(&Reference, Vec<String>)> = missing.map(|it| (it, resolve::candidates(it))).collect();
    let questions = missing.iter().map(|(it, candidates)| Question {
        file: &it.place.file,
        written: &it.written,
        line: it.place.line,
        candidates,
        suffix: Some(it.bare_path()),
    });
    let mut answers = context.timeline().trace(&Vec::from_iter(questions)).into_iter();
    for (unresolved, company) in asked {
        let strangers = answers.by_ref().take(company.missing.len()).filter(Option::is_none).count();
        unresolved.is_among_strangers.get_or_init(|| strangers * 2 >= company.size - 1);
    }
}
