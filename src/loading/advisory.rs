//! Documents that are checked, and whose faults never fail a run.
//!
//! They are those of the less widespread agents, and those that only a rule, a setting or a loose import brings.

use std::collections::BTreeSet;

use super::Loading;
use crate::agents::profile;
use crate::config::Config;
use crate::instructions::Inventory;
use crate::instructions::member::{Install, Role};
use crate::model::finding::{Band, Finding, Level};
use crate::model::path;
use crate::sources::Sources;

pub struct Advisory {
    files: BTreeSet<String>,
}

impl Advisory {
    /// Adds to the layer each document that some agent in use loads, and that is not there yet.
    pub fn admit(sources: &Sources, config: &Config, loading: &Loading, inventory: &mut Inventory) -> Self {
        let is_advisory =
            |install: &Install| install.dialect.owner().is_some_and(|agent| !profile::of(agent).is_gating);
        let is_pinned = |file: &String| {
            inventory.pinned_notes.contains(file)
                || inventory.pins.hub.iter().chain(&inventory.pins.hubs).any(|hub| hub == file)
        };
        let imported: BTreeSet<&String> =
            inventory.imports.iter().filter_map(|followed| followed.file.as_ref()).collect();
        let installed = inventory.members.iter().filter(|(_, member)| !member.installs.is_empty());
        let mut files: BTreeSet<String> = installed
            .filter(|(file, member)| {
                member.installs.iter().all(is_advisory) && !is_pinned(file) && !imported.contains(file)
            })
            .map(|(file, _)| file.clone())
            .collect();
        for load in loading.in_use.iter().flat_map(|agent| loading.loads_of(*agent)) {
            let is_prose =
                path::is_markdown(&load.file) || (load.imported_at.is_none() && path::extension(&load.file).is_none());
            if !is_prose || config.exclude.matches(&load.file) || inventory.members.contains_key(&load.file) {
                continue;
            }
            // A README is loaded like any other file, and is still written for people.
            let is_readme = path::stem(&load.file).eq_ignore_ascii_case("readme");
            inventory.admit(&load.file, if is_readme { Role::Routed } else { Role::Index });
            files.insert(load.file.clone());
        }
        inventory.read_documents(sources);
        Self { files }
    }

    /// Lowers each error that stands in such a document, or is about one, to a warning.
    pub fn soften(&self, findings: &mut [Finding]) {
        for finding in
            findings.iter_mut().filter(|finding| finding.level == Level::Error && finding.band == Band::Defect)
        {
            if self.files.contains(&*finding.place.file)
                || finding.note.as_ref().is_some_and(|note| self.files.contains(note))
            {
                finding.level = Level::Warning;
            }
        }
    }
}
