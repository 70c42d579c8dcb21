//! Which documents make up the layer. Those that agents find come first; notes and maps admit more.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::imports::{self, Followed};
use super::installs::{self, BrokenLink};
use super::locator::Locator;
use super::manifest::Manifest;
use super::member::{Member, Role};
use super::provenance::{self, Provenance};
use super::settings::Settings;
use super::silencers;
use super::vendored::Vendored;
use crate::agents::dialect::{self, Dialect};
use crate::config::Config;
use crate::config::retrieval::Retrieval;
use crate::model::extractor::Extractor;
use crate::model::path;
use crate::model::place::Place;
use crate::model::silencer::Silencer;
use crate::model::tree::EntryKind;
use crate::prose::words::{FOREIGN_FOLDERS, INDEX_NAMES};
use crate::sources::{SourceError, Sources};
use crate::syntax::markdown::Document;

/// If an agent would read one of these in a folder, the folder holds rules.
const SUBMODULE_FILES: [&str; 5] = ["a.md", "a.mdc", "a.instructions.md", "rules/a.md", "rules/a.mdc"];
/// A link puts skills in place too. A skill that is itself a submodule is someone else's.
const LINKED_FILES: [&str; 7] =
    ["a.md", "a.mdc", "a.instructions.md", "rules/a.md", "rules/a.mdc", "SKILL.md", "a/SKILL.md"];

#[derive(Default)]
pub struct Inventory {
    /// `[retrieval]`, with the built-in preset filled in where it applies.
    pub pins: Retrieval,
    /// By the real path of each document.
    pub members: BTreeMap<String, Member>,
    /// Notes that must have the pinned header.
    pub pinned_notes: BTreeSet<String>,
    pub manifests: Vec<Manifest>,
    pub imports: Vec<Followed>,
    pub broken_links: Vec<BrokenLink>,
    pub settings: Settings,
    pub vendored: Vendored,
}

impl Inventory {
    /// The documents that agents find by themselves, the pinned hubs, and what they import.
    pub fn of_agents(sources: &Sources, config: &Config) -> Self {
        let (installs, broken_links) = installs::find(sources, config);
        let mut inventory = Self { pins: config.retrieval.clone(), broken_links, ..Self::default() };
        for (real, install) in installs {
            let role = match install.dialect {
                Dialect::Hub(_) => Role::Hub,
                Dialect::Rule(_) | Dialect::Misnamed(_) if is_index(&real) => Role::Index,
                Dialect::Rule(_) | Dialect::Misnamed(_) => Role::Note,
                Dialect::Skill { .. } => Role::Skill,
                Dialect::Prompt => Role::Prompt,
            };
            inventory.admit(&real, role).installs.push(install);
        }
        rayon::join(|| inventory.read_documents(sources), || sources.tree().index_names());
        // A blank skill or prompt says nothing. A blank hub or rule can still hide or stand for another.
        let is_blank =
            |member: &Member| member.document.as_ref().is_some_and(|document| document.text.content.trim().is_empty());
        inventory.members.retain(|_, member| member.role <= Role::Note || !is_blank(member));
        inventory.decide_provenance(sources, config);
        inventory.admit_pinned_hubs(sources);
        inventory.read_documents(sources);
        inventory.settings = Settings::read(sources, &inventory.members);
        inventory.admit_imports(sources, config);
        inventory.note_submodules(sources);
        inventory.read_documents(sources);
        inventory
    }

    fn decide_provenance(&mut self, sources: &Sources, config: &Config) {
        self.vendored = Vendored::find(sources, config, &self.members);
        for (file, member) in &mut self.members {
            let is_for_users = member.role == Role::Skill
                && (!(member.is_installed() || provenance::is_in_own_skills(file))
                    || provenance::is_in_plugin(sources.tree(), file));
            let is_for_others = member.role == Role::Hub
                && !config.include.matches(file)
                && provenance::is_for_others(sources.tree(), file);
            if is_for_users || is_for_others {
                member.provenance = Provenance::Shipped;
            } else if self.vendored.holding(file).is_some() {
                member.provenance = Provenance::Vendored;
            }
        }
    }

    pub fn admit(&mut self, file: &str, role: Role) -> &mut Member {
        let provenance = if self.vendored.holding(file).is_some() { Provenance::Vendored } else { Provenance::Own };
        let new = Member { role, document: None, installs: Vec::new(), provenance, bearing: OnceLock::new() };
        let member = self.members.entry(file.to_owned()).or_insert(new);
        // A shipped skill that a hub imports, or that is pinned as a note, is advice for this repository.
        if role < member.role && member.provenance == Provenance::Shipped {
            member.provenance = provenance;
        }
        member.role = member.role.min(role);
        member
    }

    pub fn admit_pinned_hubs(&mut self, sources: &Sources) {
        let pins = &mut self.pins;
        if pins.map.is_some() || pins.pointers.as_ref().is_some_and(|tables| !tables.is_empty()) {
            let usual =
                ["CLAUDE.md", "AGENTS.md"].into_iter().find(|hub| sources.tree().has_file(hub)).unwrap_or("CLAUDE.md");
            pins.hub.get_or_insert_with(|| pins.hubs.first().map_or(usual, String::as_str).to_owned());
        }
        let hubs: Vec<String> = pins.hub.iter().chain(&pins.hubs).map(|hub| real(sources, hub)).collect();
        for hub in hubs {
            self.admit(&hub, Role::Hub);
        }
    }

    fn admit_imports(&mut self, sources: &Sources, config: &Config) {
        let imports = imports::follow_imports(sources, &self.members, &self.settings);
        for file in imports.iter().filter_map(|followed| followed.file.as_ref()) {
            if !path::is_markdown(file) || config.exclude.matches(file) || self.members.contains_key(file) {
                continue;
            }
            // What a hub imports is loaded as the hub is, but a README is still written for people.
            let is_readme = path::stem(file).eq_ignore_ascii_case("readme");
            self.admit(file, if is_readme { Role::Routed } else { Role::Index });
        }
        self.imports = imports;
    }

    /// An agent reads what a submodule holds where it looks, by a link or an import. kg cannot.
    fn note_submodules(&self, sources: &Sources) {
        let (snapshot, tree) = (&sources.snapshot, sources.tree());
        let holds_instructions = |at: &str| {
            let inside: &[&str] = if snapshot.is_symlink(at) { &LINKED_FILES } else { &SUBMODULE_FILES };
            let mut files = inside.iter().map(|file| path::child(at, file));
            !FOREIGN_FOLDERS.names_folder_of(at) && (dialect::of(at).is_some() || files.any(|it| is_installed(&it)))
        };
        let portals = tree.ids().filter(|id| tree.kind(*id) != EntryKind::File).map(|id| tree.path(id));
        let unfollowed = self.imports.iter().filter(|followed| followed.file.is_none());
        let imported = unfollowed.filter_map(|followed| path::join(&followed.from, &followed.import.written));
        let imported = imported.filter(|file| path::is_markdown(file));
        for at in portals.filter(|at| holds_instructions(at)).map(str::to_owned).chain(imported) {
            if let Some(error) = snapshot.beyond(&at) {
                sources.note_unread(&at, error.into());
            }
        }
    }

    /// Parses the members that were admitted since the last call.
    pub fn read_documents(&mut self, sources: &Sources) {
        // An artifact needs no parse unless it has links, and some run to megabytes.
        let unread =
            self.members.iter_mut().filter(|(_, member)| member.document.is_none() && member.role != Role::Artifact);
        unread
            .collect::<Vec<_>>()
            .into_par_iter()
            .for_each(|(file, member)| member.document = sources.markdown(file).ok());
    }

    /// Reports what became of every document, and returns their inline comments.
    pub fn account(&self, sources: &Sources, config: &Config, extractors: &mut Vec<Extractor>) -> Vec<Silencer> {
        let mut extractor = Extractor { seen: self.members.len(), ..Extractor::new("instruction-files") };
        let mut comments = Vec::new();
        let faults = extractors.iter().flat_map(|extractor| &extractor.faults);
        let reported: BTreeSet<&str> = faults.map(|fault| &*fault.place.file).collect();
        for (file, member) in &self.members {
            let is_tracked = sources.tree().has_file(file);
            if member.role == Role::Artifact && is_tracked {
                extractor.emitted += 1;
                continue;
            }
            let is_essential = member.role == Role::Hub || self.pinned_notes.contains(file) || !is_tracked;
            match sources.markdown(file) {
                Ok(document) => {
                    extractor.emitted += usize::from(!document.text.content.trim().is_empty());
                    comments.extend(silencers::read(&document, &config.codes, &mut extractor));
                }
                Err(_) if reported.contains(file.as_str()) => {}
                // With the pointer for its text the graph was whole, and an upgrade does not break it.
                Err(error @ SourceError::LfsPointer) => error.degrades(&mut extractor, file),
                Err(error) if is_essential => error.breaks(&mut extractor, file),
                Err(error) => error.degrades(&mut extractor, file),
            }
        }
        if extractor.emitted == 0
            && !extractor.is_broken()
            && let Some(fault) = extractor.faults.first()
        {
            let file = Place::file(&fault.place.file);
            extractor.empty_parse(file, "no instruction file could be read", "mend the files named here");
        }
        if extractor.emitted > 0 || !extractor.faults.is_empty() {
            extractors.push(extractor);
        }
        comments
    }

    /// The members that were wanted as text, and could not be read.
    pub fn unreadable(&self, sources: &Sources) -> impl Iterator<Item = (&String, &Member)> {
        self.members.iter().filter(|(file, member)| {
            member.document.is_none() && !(member.role == Role::Artifact && sources.tree().has_file(file))
        })
    }

    pub fn locator<'a>(&'a self, sources: &'a Sources) -> Locator<'a> {
        Locator::new(sources, &self.manifests)
    }

    /// The project's own advice about itself: nothing vendored or shipped.
    pub fn instructions(&self) -> Vec<Arc<Document>> {
        self.members
            .values()
            .filter(|member| member.is_instruction())
            .filter_map(|member| member.document.clone())
            .collect()
    }

    pub fn role(&self, path: &str) -> Option<Role> {
        self.members.get(path).map(|member| member.role)
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = (&String, &Member)> {
        self.members.iter().filter(move |(_, member)| member.role == role)
    }
}

fn is_installed(file: &str) -> bool {
    dialect::of(file).is_some_and(|found| found.dialect != Dialect::Skill { shipped: true })
}

pub fn is_index(file: &str) -> bool {
    INDEX_NAMES.has(path::stem(file))
}

/// The path that a pinned name stands for: symlinks make one document.
pub fn real(sources: &Sources, file: &str) -> String {
    sources.snapshot.real_file(file).unwrap_or_else(|| file.to_owned())
}
