//! How much a rule, a skill or a prompt has to do with this project.

use std::collections::{HashMap, HashSet};

use super::{Project, manifests};
use crate::instructions::member::{Bearing, Member, Role};
use crate::model::path;
use crate::model::tree::Tree;
use crate::prose::phrase;
use crate::prose::words::{COMMON_STEMS, FILLER};
use crate::sources::Sources;
use crate::syntax::markdown::Document;
use crate::syntax::text::Text;

/// A text that names fewer paths of the code may be about any project.
const PATHS_OF_OWN_ADVICE: usize = 3;
/// Nobody writes so many lines for one project without naming it.
const LINES_OF_A_TEXTBOOK: usize = 300;

pub fn of(member: &Member, project: &Project<'_>) -> Bearing {
    let may_travel = matches!(member.role, Role::Note | Role::Skill | Role::Prompt);
    let Some(document) = member.document.as_ref().filter(|_| may_travel) else {
        return Bearing::OnThisProject;
    };
    let text = &document.text;
    *member.bearing.get_or_init(|| {
        if paths_of_code(project.tree(), text).nth(PATHS_OF_OWN_ADVICE - 1).is_some() {
            Bearing::OnThisProject
        } else if (is_published(document) || is_long(project.sources, text, member.role))
            && !names_the_project(project, text)
        {
            Bearing::Textbook
        } else if member.role == Role::Note {
            Bearing::OnThisProject
        } else {
            Bearing::General
        }
    })
}

/// Each once. The scripts that come with a skill are no part of the project's code.
fn paths_of_code<'a>(tree: &'a Tree, text: &'a Text) -> impl Iterator<Item = &'a str> {
    let words = text.content.split(|it: char| !it.is_alphanumeric() && !"/._-".contains(it));
    let paths = words.map(|it| it.trim_start_matches("./").trim_end_matches(['.', '/']));
    let paths = paths.filter(|it| it.contains('/') && !it.starts_with('.') && !path::is_markdown(it));
    let mut seen = HashSet::new();
    let is_its_own =
        |it: &str| path::file_name(&text.path) == "SKILL.md" && path::is_under(it, path::parent(&text.path));
    paths.filter(move |it| {
        seen.insert(*it) && tree.ending_in(it).next().is_some() && !tree.ending_in(it).any(is_its_own)
    })
}

/// A team does not license or sign what it writes for itself.
fn is_published(document: &Document) -> bool {
    let header = document.front_matter.as_ref().map(|it| &it.value);
    let mut tables = header.into_iter().chain(header.and_then(|it| it.get("metadata")));
    tables.any(|it| it.get("license").is_some() || it.get("author").is_some())
}

/// A skill's support files count too.
fn is_long(sources: &Sources, text: &Text, role: Role) -> bool {
    let (tree, folder) = (sources.tree(), path::parent(&text.path));
    let beside = tree.under(folder).map(|id| tree.path(id)).take_while(|_| role == Role::Skill && !folder.is_empty());
    let support = beside.filter(|file| path::is_markdown(file) && **file != *text.path);
    let mut lines = text.content.lines().count();
    lines > LINES_OF_A_TEXTBOOK
        || support.filter_map(|file| sources.peek(file).ok()).any(|it| {
            lines += it.content.lines().count();
            lines > LINES_OF_A_TEXTBOOK
        })
}

/// By the first telling word of its README's title, of the package at its root, or of most of its packages. Without any, it may well do.
fn names_the_project(project: &Project<'_>, text: &Text) -> bool {
    let readme = project.sources.peek("README.md").ok();
    let title = readme.iter().flat_map(|it| it.content.lines()).find_map(|line| line.strip_prefix("# "));
    let packages = project.manifests().entries().filter(|(_, entry)| entry.role == manifests::Role::Package);
    // A Go module's name ends its address.
    let packages = packages.filter_map(|(manifest, it)| {
        Some((manifest, first_word(if it.name.starts_with('@') { &it.name } else { path::file_name(&it.name) })?))
    });
    let packages = Vec::from_iter(packages);
    let mut counts: HashMap<&str, usize> = HashMap::new();
    packages.iter().for_each(|(_, word)| *counts.entry(word).or_default() += 1);
    let telling = packages.iter().filter(|(it, word)| !it.file.contains('/') || counts[word] * 2 > packages.len());
    let first_words: HashSet<&str> = telling.map(|(_, word)| *word).chain(title.and_then(first_word)).collect();
    first_words.is_empty()
        || phrase::words(&text.content).any(|(_, word)| first_words.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

fn first_word(name: &str) -> Option<&str> {
    phrase::words(name).map(|(_, word)| word).find(|it| !FILLER.has(it) && !COMMON_STEMS.has(it))
}
