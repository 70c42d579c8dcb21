//! Admits the notes, maps, artifacts and manifests that are pinned.

use super::statements::Unknown;
use crate::config::Config;
use crate::instructions::inventory::{is_index, real};
use crate::instructions::member::Role;
use crate::instructions::{Inventory, manifest};
use crate::model::Compiled;
use crate::model::extractor::Extractor;
use crate::sources::Sources;

pub fn admit(
    sources: &Sources,
    config: &Config,
    inventory: &mut Inventory,
    unknown: &mut Unknown,
    compiled: &mut Compiled,
) {
    let pins = inventory.pins.clone();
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
            unknown.routes_incomplete = true;
        }
        for file in files.into_iter().map(|file| real(sources, file)) {
            if inventory.admit(&file, Role::Note).installs.is_empty() && pins.header.is_some() {
                inventory.pinned_notes.insert(file);
            }
        }
    }
    for map in &pins.maps {
        inventory.admit(&real(sources, &map.file), Role::Index);
    }
    for artifact in pins.artifacts.iter().flatten() {
        inventory.admit(&real(sources, artifact), Role::Artifact);
    }
    for file in pins.manifests.iter().flatten() {
        let mut extractor = Extractor::new(file);
        // A glance alone would not make it a source of this run.
        let listed = match sources.text(file).and_then(|_| sources.glance_to_parse(file)) {
            Ok(text) => manifest::read(&text, &mut extractor),
            Err(error) => {
                error.breaks(&mut extractor, file);
                manifest::Manifest { path: file.clone(), entries: Vec::new(), is_unread: sources.tree().has_file(file) }
            }
        };
        inventory.manifests.push(listed);
        compiled.extractors.push(extractor);
    }
}
