//! What each agent loads by itself, gathered from hubs, rules and imports.

use std::collections::HashSet;

use crate::agents::dialect::Dialect;
use crate::agents::rule_header::{self, Activation};
use crate::instructions::Inventory;
use crate::instructions::scope::{self, Scope};
use crate::model::agent::Agent;
use crate::model::path;
use crate::model::place::Place;
use crate::prose::note_source::NoteSource;
use crate::sources::Sources;

pub struct Loading {
    pub loads: Vec<Load>,
}

impl Loading {
    pub fn has(&self, agent: Agent, file: &str) -> bool {
        self.loads.iter().any(|load| load.agent == agent && load.file == file)
    }
}

#[derive(Debug, Clone)]
pub struct Load {
    pub agent: Agent,
    /// The real path of the file that is loaded.
    pub file: String,
    pub bytes: usize,
    pub trigger: Trigger,
    /// The import that brings the file, if one does.
    pub imported_at: Option<Place>,
}

#[derive(Debug, Clone)]
pub enum Trigger {
    /// For any path in this folder. The root means always.
    Under(String),
    Matching(Vec<Scope>),
}

impl Load {
    pub fn applies_to(&self, path: &str) -> bool {
        match &self.trigger {
            Trigger::Under(folder) => path == folder || path::is_under(path, folder),
            Trigger::Matching(scopes) => {
                // Any one pattern suffices for Cline, so `!x` adds all that is not `x`. For Continue it does if it stands alone.
                let widens = self.agent == Agent::Cline
                    || (self.agent == Agent::Continue && scopes.iter().all(|scope| scope.token.excepted));
                scopes
                    .iter()
                    .any(|scope| scope.governs(path) || (widens && scope.token.excepted && !scope.reach.matches(path)))
            }
        }
    }
}

pub fn derive(sources: &Sources, inventory: &Inventory) -> Loading {
    let mut loads = Vec::new();
    let mut seen = HashSet::new();
    for (file, member) in &inventory.members {
        let Some(document) = &member.document else { continue };
        for install in &member.installs {
            let header = match install.dialect {
                Dialect::Rule(agent) => Some((agent, rule_header::read(NoteSource::new(document), Some(agent)))),
                _ => None,
            };
            let trigger = match header {
                Some((_, header)) if header.activation == Activation::OnRequest => continue,
                Some((agent, header)) if header.activation == Activation::Matching => Trigger::Matching(
                    scope::front_matter(&inventory.locator(sources), &header.tokens, Some(agent), &install.base),
                ),
                _ => Trigger::Under(install.base.clone()),
            };
            for agent in inventory
                .settings
                .readers(sources, install)
                .into_iter()
                .filter(|agent| seen.insert((*agent, file, &install.base)))
            {
                loads.push(Load {
                    agent,
                    file: file.clone(),
                    bytes: document.text.stored_bytes,
                    trigger: trigger.clone(),
                    imported_at: None,
                });
            }
        }
    }
    for followed in inventory.imports.iter().filter(|followed| !followed.is_too_deep()) {
        let Some(file) = followed.file.as_ref().filter(|file| seen.insert((followed.agent, file, &followed.base)))
        else {
            continue;
        };
        // An agent leaves a binary target out.
        if let Ok(text) = sources.glance(file) {
            let (trigger, imported_at) = (Trigger::Under(followed.base.clone()), Some(followed.import.place.clone()));
            loads.push(Load {
                agent: followed.agent,
                file: file.clone(),
                bytes: text.stored_bytes,
                trigger,
                imported_at,
            });
        }
    }
    Loading { loads }
}
