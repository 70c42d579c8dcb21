//! Which documents make up the layer: those that agents find, those that say they are notes, and those that are pinned.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::{installs, preset, references};
use crate::config::Config;
use crate::extract::dialect::Dialect;
use crate::extract::header::{self, NoteSource};
use crate::extract::words::{FOREIGN_FOLDERS, INDEX_NAMES, NOTE_FOLDERS};
use crate::extract::{manifest, phrase, rule_header, silencers};
use crate::model::extractor::Extractor;
use crate::model::place::Place;
use crate::model::{Compiled, path};
use crate::resolve::layer::{Layer, Member, Role};
use crate::resolve::loading::{self, Settings};
use crate::resolve::locator::Locator;
use crate::sources::Sources;
use crate::syntax::markdown::Document;
use crate::syntax::text::Text;

/// A header stands at the top, so this much of a document is enough to tell.
const PROBE_BYTES: usize = 3000;
/// A folder called `rules` may hold hundreds of pages about lint rules. This many are tried first.
const PROBED_PER_FOLDER: usize = 16;
/// With no hub to follow, this many documents near the root are tried.
const PROBED_WITHOUT_HUB: usize = 400;

pub fn take(sources: &Sources, config: &Config, compiled: &mut Compiled) -> (Layer, Settings) {
    let mut layer = Layer { pins: config.retrieval.clone(), ..Layer::default() };
    for (real, install) in installs::find(sources, config, &mut compiled.findings) {
        let role = match install.dialect {
            Dialect::Hub(_) => Role::Hub,
            Dialect::Rule(_) | Dialect::Misnamed(_) if is_index(&real) => Role::Index,
            Dialect::Rule(_) | Dialect::Misnamed(_) => Role::Note,
            Dialect::Skill { .. } => Role::Skill,
            Dialect::Prompt => Role::Prompt,
        };
        admit(&mut layer, &real, role).installs.push(install);
    }
    rayon::join(|| read_documents(sources, &mut layer), || sources.tree().index_names());
    // A blank skill or prompt says nothing. A blank hub or rule can still hide or stand for another.
    let is_blank =
        |member: &Member| member.document.as_ref().is_some_and(|document| document.text.content.trim().is_empty());
    layer.members.retain(|_, member| member.role <= Role::Note || !is_blank(member));
    admit_pinned_hubs(sources, &mut layer);
    read_documents(sources, &mut layer);

    let settings = Settings::read(sources, &layer);
    layer.imports = loading::follow_imports(sources, &layer, &settings);
    let imported: Vec<String> = layer.imports.iter().filter_map(|followed| followed.file.clone()).collect();
    for file in imported.iter().filter(|file| path::is_markdown(file) && !config.exclude.matches(file)) {
        // What a hub imports is loaded as the hub is, but a README is still written for people.
        if !layer.members.contains_key(file) {
            admit(
                &mut layer,
                file,
                if path::stem(file).eq_ignore_ascii_case("readme") { Role::Routed } else { Role::Index },
            );
        }
    }
    read_documents(sources, &mut layer);

    admit_notes(sources, config, &mut layer);
    admit_pinned(sources, config, &mut layer, compiled);
    read_documents(sources, &mut layer);
    (layer, settings)
}

pub fn is_index(file: &str) -> bool {
    INDEX_NAMES.has(path::stem(file))
}

pub fn admit<'a>(layer: &'a mut Layer, file: &str, role: Role) -> &'a mut Member {
    let member = layer.members.entry(file.to_owned()).or_insert(Member { role, document: None, installs: Vec::new() });
    member.role = member.role.min(role);
    member
}

pub fn read_documents(sources: &Sources, layer: &mut Layer) {
    // An artifact needs no parse unless it has links, and some run to megabytes.
    let unread =
        layer.members.iter_mut().filter(|(_, member)| member.document.is_none() && member.role != Role::Artifact);
    unread.collect::<Vec<_>>().into_par_iter().for_each(|(file, member)| member.document = sources.markdown(file).ok());
}

/// The path that a pinned name stands for: symlinks make one document.
pub fn real(sources: &Sources, file: &str) -> String {
    sources.snapshot.follow(file).filter(|real| sources.tree().has_file(real)).unwrap_or_else(|| file.to_owned())
}

fn admit_pinned_hubs(sources: &Sources, layer: &mut Layer) {
    if layer.pins.map.is_some() || layer.pins.pointers.as_ref().is_some_and(|tables| !tables.is_empty()) {
        let usual =
            ["CLAUDE.md", "AGENTS.md"].into_iter().find(|hub| sources.tree().has_file(hub)).unwrap_or("CLAUDE.md");
        layer.pins.hub.get_or_insert_with(|| layer.pins.hubs.first().map_or(usual, String::as_str).to_owned());
    }
    let hubs: Vec<String> = layer.pins.hub.iter().chain(&layer.pins.hubs).map(|hub| real(sources, hub)).collect();
    for hub in hubs {
        admit(layer, &hub, Role::Hub);
    }
}

/// The Markdown files directly in each folder that is named as folders of notes are.
pub fn note_folders<'a>(sources: &'a Sources, config: &Config) -> BTreeMap<&'a str, Vec<&'a str>> {
    let tree = sources.tree();
    let top = tree.children("");
    let second = top
        .iter()
        .filter(|folder| folder.starts_with('.') || matches!(**folder, "docs" | "doc" | "ai" | "agents"))
        .flat_map(|folder| tree.children(folder));
    let folders = top.iter().copied().chain(second).filter(|folder| NOTE_FOLDERS.has(path::file_name(folder)));
    folders.map(|folder| (folder, documents_in(sources, config, folder))).collect()
}

pub fn documents_in<'a>(sources: &'a Sources, config: &Config, folder: &str) -> Vec<&'a str> {
    let files = sources.tree().children(folder).into_iter();
    files
        .filter(|file| {
            path::is_markdown(file)
                && sources.tree().has_file(file)
                && !sources.snapshot.is_symlink(file)
                && !config.exclude.matches(file)
        })
        .collect()
}

/// Notes that no agent finds by itself: those that declare a scope, and those that a hub names in a folder of notes.
fn admit_notes(sources: &Sources, config: &Config, layer: &mut Layer) {
    let folders = note_folders(sources, config);
    let named = named_by_hubs(sources, config, layer);
    let mut candidates: BTreeSet<&str> = named.iter().map(String::as_str).collect();
    candidates.extend(folders.values().flat_map(|files| files.iter().take(PROBED_PER_FOLDER)));
    candidates.extend(layer.pins.notes.iter().flat_map(|notes| notes.globs.files(sources.tree())));
    if !layer
        .with_role(Role::Hub)
        .any(|(_, hub)| hub.base().is_empty() && hub.document.as_ref().is_some_and(|hub| hub.blocks.len() > 1))
    {
        let shallow = sources.tree().paths().filter(|file| path::is_markdown(file) && file.matches('/').count() <= 2);
        candidates.extend(
            shallow
                .filter(|file| !FOREIGN_FOLDERS.names_folder_of(file) && !config.exclude.matches(file))
                .take(PROBED_WITHOUT_HUB),
        );
    }
    let opening = layer.pins.header.as_deref();
    let declaring = |files: &BTreeSet<&str>| -> Vec<(String, bool)> {
        let unknown: Vec<&&str> =
            files.iter().filter(|file| layer.role(file).is_none_or(|role| role == Role::Note)).collect();
        unknown
            .into_par_iter()
            .with_max_len(1)
            .filter_map(|file| {
                Some((file.to_string(), probe(sources, file, opening, folders.contains_key(path::parent(file)))?))
            })
            .collect()
    };
    let mut notes = declaring(&candidates);
    let homes: BTreeSet<&str> = notes.iter().map(|(note, _)| path::parent(note)).collect();
    let siblings = homes
        .into_iter()
        .flat_map(|folder| documents_in(sources, config, folder))
        .filter(|file| !candidates.contains(file))
        .collect();
    notes.extend(declaring(&siblings));

    let conventional: BTreeSet<String> =
        notes.iter().filter(|(_, has_opening)| *has_opening).map(|(note, _)| note.clone()).collect();
    if conventional.len() >= preset::LEAST_NOTES && opening.is_none_or(|opening| phrase::same(opening, preset::HEADER))
    {
        preset::apply(sources, &layer.imports, &mut layer.pins);
        admit_pinned_hubs(sources, layer);
    }
    if layer.pins.header.is_some() {
        layer.pinned_notes = conventional;
    }
    let filed = named.iter().filter(|file| folders.contains_key(path::parent(file)));
    for file in filed.chain(notes.iter().map(|(note, _)| note)) {
        admit(layer, file, if is_index(file) { Role::Index } else { Role::Note });
    }
}

/// The Markdown files that a hub, or what it imports, links or names.
pub fn named_by_hubs(sources: &Sources, config: &Config, layer: &Layer) -> BTreeSet<String> {
    let locator = Locator::new(sources, &[]);
    let hubs: Vec<&Member> = layer.members.values().filter(|member| member.role <= Role::Index).collect();
    let named = hubs.par_iter().flat_map_iter(|hub| {
        hub.document.iter().flat_map(|document| references::documents_named(&locator, document, hub.base()))
    });
    let is_changelog = |file: &str| path::stem(file).eq_ignore_ascii_case("changelog");
    named
        .filter(|file| !config.exclude.matches(file) && !FOREIGN_FOLDERS.names_folder_of(file) && !is_changelog(file))
        .collect()
}

/// `Some` if the document declares a scope; `Some(true)` if with the pinned or conventional opening.
fn probe(sources: &Sources, file: &str, opening: Option<&str>, is_filed: bool) -> Option<bool> {
    let text = sources.glance(file).ok()?;
    let top = &text.content[..text.content.floor_char_boundary(PROBE_BYTES)];
    let top = Document::parse(Arc::new(Text::new(file, top.to_owned()))).ok()?;
    let note = NoteSource::new(&top);
    let has_opening = match opening {
        Some(opening) => header::pinned(note, opening, None).is_some(),
        None => header::has_quoted(note, preset::HEADER),
    };
    let has_header = || {
        header::discover(note, is_filed)
            .is_some_and(|header| is_filed || header.tokens.iter().any(|token| token.looks_like_path()))
    };
    (has_opening || has_header() || (is_filed && !rule_header::read(note, None).tokens.is_empty()))
        .then_some(has_opening)
}

fn admit_pinned(sources: &Sources, config: &Config, layer: &mut Layer, compiled: &mut Compiled) {
    let pins = layer.pins.clone();
    for notes in &pins.notes {
        let mut files = notes.globs.files(sources.tree());
        files.retain(|file| !config.exclude.matches(file) && !is_index(file));
        if files.is_empty() {
            let mut extractor = Extractor::new(format!("{}#notes", notes.written));
            extractor.source_missing(
                notes.place.clone(),
                format!("`{}` matches no tracked note", notes.written),
                "correct `notes` under [retrieval], or `git add` the notes",
            );
            compiled.extractors.push(extractor);
            layer.routes_incomplete = true;
        }
        for file in files.into_iter().map(|file| real(sources, file)) {
            if admit(layer, &file, Role::Note).installs.is_empty() && pins.header.is_some() {
                layer.pinned_notes.insert(file);
            }
        }
    }
    for map in &pins.maps {
        admit(layer, &real(sources, &map.file), Role::Index);
    }
    for artifact in pins.artifacts.iter().flatten() {
        admit(layer, &real(sources, artifact), Role::Artifact);
    }
    for file in pins.manifests.iter().flatten() {
        let mut extractor = Extractor::new(file);
        let listed = match sources.text(file) {
            Ok(text) => manifest::read(&text, &mut extractor),
            Err(error) => {
                error.breaks(&mut extractor, file);
                manifest::Manifest { path: file.clone(), entries: Vec::new() }
            }
        };
        layer.manifests.push(listed);
        compiled.extractors.push(extractor);
    }
}

/// Reports what became of every document, and reads their inline comments.
pub fn account(sources: &Sources, layer: &mut Layer, compiled: &mut Compiled) {
    let mut extractor = Extractor::new("instruction-files");
    let reported: BTreeSet<&str> =
        compiled.extractors.iter().flat_map(|extractor| &extractor.faults).map(|fault| &*fault.place.file).collect();
    for (file, member) in &layer.members {
        extractor.seen += 1;
        let is_essential =
            member.role == Role::Hub || layer.pinned_notes.contains(file) || !sources.tree().has_file(file);
        let read = match member.role {
            Role::Artifact if sources.tree().has_file(file) => Ok(None),
            _ => sources.markdown(file).map(Some),
        };
        match read {
            Ok(document) => {
                extractor.emitted +=
                    usize::from(document.as_ref().is_none_or(|document| !document.text.content.trim().is_empty()));
                layer.silencers.extend(document.iter().flat_map(|document| silencers::read(document, &mut extractor)));
            }
            Err(error) => {
                layer.unread_notes.insert(file.clone());
                layer.routes_incomplete |= member.role <= Role::Index;
                match (reported.contains(file.as_str()), is_essential) {
                    (true, _) => {}
                    (_, true) => error.breaks(&mut extractor, file),
                    (_, false) => error.degrades(&mut extractor, file),
                }
            }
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
        compiled.extractors.push(extractor);
    }
}
