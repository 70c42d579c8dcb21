//! The folders whose members a document may set out to list.

use std::collections::{BTreeMap, BTreeSet};

use super::numbered;
use crate::agents::dialect::Dialect;
use crate::config::Config;
use crate::instructions::Inventory;
use crate::instructions::inventory::is_index;
use crate::instructions::member::Role;
use crate::instructions::provenance::Provenance;
use crate::model::{one_line, path};
use crate::prose::word_list::Words;
use crate::prose::words::FOREIGN_FOLDERS;
use crate::sources::Sources;
use crate::syntax::markdown::Document;

pub const MANIFESTS: [&str; 4] = ["package.json", "Cargo.toml", "pyproject.toml", "go.mod"];

/// A package with one of these in its name serves the others, and a list of packages may well pass over it.
static SERVING: Words = Words::new(
    "test*|e2e|example*|fixture*|mock*|bench*|playground|sandbox|demo*|template*|tsconfig|eslint|config|configs|scripts|xtask|fuzz|smoke|docs",
);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Skill,
    Subagent,
    Command,
    Rule,
    Decision,
    Package,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Skill => "skill",
            Self::Subagent => "subagent",
            Self::Command => "command",
            Self::Rule => "rule",
            Self::Decision => "decision record",
            Self::Package => "package",
        }
    }
}

pub struct Collection {
    pub folder: String,
    pub kind: Kind,
    pub members: Vec<Member>,
}

#[derive(Clone)]
pub struct Member {
    /// Its file or folder, directly in the collection's.
    pub path: String,
    /// The file that makes it a member.
    pub file: String,
    /// What a list may call it, in lower case. The first is its own name.
    pub names: Vec<String>,
    /// It is not for readers, or is someone else's, so a list is whole without it.
    pub is_minor: bool,
    /// The first sentence of its description, if it has one.
    pub summary: String,
}

impl Member {
    /// Its name as its file or folder spells it.
    pub fn stem(&self) -> &str {
        let name = path::file_name(&self.path);
        if path::is_markdown(name) { name.split('.').next().unwrap_or(name) } else { name }
    }

    fn described_by(self, document: &Document) -> Self {
        let sentence = setting(document, "description").and_then(|text| text.split(". ").next()).unwrap_or("");
        Self { summary: one_line(sentence).trim_end_matches('.').to_owned(), ..self }
    }
}

/// The name under which a decision record's number is looked up.
pub fn number_name(number: u32) -> String {
    format!("#{number}")
}

pub fn find(sources: &Sources, config: &Config, inventory: &Inventory) -> Vec<Collection> {
    let mut found: BTreeMap<(Kind, String), BTreeMap<String, Member>> = BTreeMap::new();
    let members = of_agents(inventory).chain(decisions(sources, config)).chain(packages(sources, config));
    for (kind, member) in members {
        let folder = path::parent(&member.path).to_owned();
        found.entry((kind, folder)).or_default().insert(member.path.clone(), member);
    }
    let collection = |((kind, folder), members): (_, BTreeMap<_, _>)| Collection {
        folder,
        kind,
        members: members.into_values().collect(),
    };
    found.into_iter().filter(|((_, folder), members)| !folder.is_empty() && members.len() > 1).map(collection).collect()
}

fn member(at: &str, file: &str, names: &[&str]) -> Member {
    let mut seen = BTreeSet::new();
    let names = names.iter().map(|name| name.trim().to_lowercase().replace(' ', "-"));
    let names = names.filter(|name| !name.is_empty() && seen.insert(name.clone())).collect();
    Member {
        path: at.to_owned(),
        file: file.to_owned(),
        names,
        is_minor: path::file_name(at).starts_with(['_', '.']),
        summary: String::new(),
    }
}

fn setting<'a>(document: &'a Document, key: &str) -> Option<&'a str> {
    document.front_matter.as_ref()?.value.get(key)?.text()
}

fn of_agents(inventory: &Inventory) -> impl Iterator<Item = (Kind, Member)> {
    let installed =
        inventory.members.iter().flat_map(|(file, it)| it.installs.iter().map(move |install| (file, it, install)));
    installed.filter_map(|(file, it, install)| {
        let (document, at) = (it.document.as_ref()?, install.at.as_str());
        let name = setting(document, "name").unwrap_or("");
        if path::file_name(at) == "SKILL.md" {
            let mut skill = member(path::parent(at), file, &[path::file_name(path::parent(at)), name]);
            skill.is_minor |=
                setting(document, "user-invocable") == Some("false") || it.provenance == Provenance::Vendored;
            return Some((Kind::Skill, skill.described_by(document)));
        }
        let is_rule = matches!(install.dialect, Dialect::Rule(_));
        if (it.role != Role::Prompt && !is_rule) || is_index(at) {
            return None;
        }
        if is_rule {
            let rule = member(at, file, &[path::stem(at).trim_end_matches(".instructions")]);
            return Some((Kind::Rule, rule.described_by(document)));
        }
        let is_subagent = at.contains("/agents/");
        let stem = path::file_name(at).split('.').next()?;
        let mut prompt = member(at, file, &[stem, name]);
        prompt.is_minor |= !stem.contains(char::is_lowercase) || (is_subagent && document.front_matter.is_none());
        Some((if is_subagent { Kind::Subagent } else { Kind::Command }, prompt.described_by(document)))
    })
}

fn decisions<'a>(sources: &'a Sources, config: &Config) -> impl Iterator<Item = (Kind, Member)> + use<'a> {
    numbered::folders(sources.tree(), config).into_iter().flat_map(|folder| folder.records).map(|record| {
        let member = member(record.file, record.file, &[path::stem(record.file), &number_name(record.number())]);
        (Kind::Decision, Member { is_minor: record.is_template(), ..member })
    })
}

fn packages(sources: &Sources, config: &Config) -> impl Iterator<Item = (Kind, Member)> {
    let manifests = MANIFESTS.iter().flat_map(|name| sources.tree().ending_in(name));
    let is_own = |file: &&str| !FOREIGN_FOLDERS.names_folder_of(file) && !config.exclude.matches(file);
    manifests.filter(is_own).map(|file| {
        let (folder, name) = (path::parent(file), path::file_name(path::parent(file)));
        let mut package = member(folder, file, &[name]);
        package.is_minor |= SERVING.found_in(name);
        (Kind::Package, package)
    })
}
