//! Which documents make up the layer: those that agents find, those that say they are notes, and those that are pinned.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::installs;
use super::layer::{Layer, Member, Role};
use super::loading::{self, Settings};
use super::{manifest, silencers};
use crate::agents::dialect::Dialect;
use crate::config::Config;
use crate::model::extractor::Extractor;
use crate::model::place::Place;
use crate::model::{Compiled, path};
use crate::prose::words::INDEX_NAMES;
use crate::routing::notes::{NoteFolders, admit_notes, always_probed};
use crate::sources::Sources;

pub fn take(
    sources: &Sources,
    config: &Config,
    folders: &NoteFolders<'_>,
    compiled: &mut Compiled,
) -> (Layer, Settings) {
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
    let read_ahead = || always_probed(folders).for_each(|file| drop(sources.glance(file)));
    rayon::join(|| read_documents(sources, &mut layer), || rayon::join(|| sources.tree().index_names(), read_ahead));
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

    admit_notes(sources, config, folders, &mut layer);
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
    sources.snapshot.real_file(file).unwrap_or_else(|| file.to_owned())
}

pub fn admit_pinned_hubs(sources: &Sources, layer: &mut Layer) {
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
