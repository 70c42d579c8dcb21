//! What each agent loads by itself, gathered from hubs, rules and imports.

use std::collections::{HashMap, HashSet};

use crate::agents::dialect::Dialect;
use crate::agents::rule_header::{self, Activation};
use crate::instructions::layer::{Form, Layer};
use crate::instructions::loading::{Load, Settings, Trigger};
use crate::instructions::locator::Locator;
use crate::instructions::scope::{self, Scope};
use crate::routing::read::header::NoteSource;
use crate::sources::Sources;

pub fn derive(sources: &Sources, layer: &Layer, settings: &Settings) -> Vec<Load> {
    let mut claimed: HashMap<&str, Vec<&Scope>> = HashMap::new();
    for claim in layer
        .claims
        .iter()
        .filter(|claim| layer.declarations.get(&claim.note).is_some_and(|declared| declared.form == Form::FrontMatter))
    {
        claimed.entry(&claim.note).or_default().push(&claim.scope);
    }
    let mut loads = Vec::new();
    let mut seen = HashSet::new();
    for (file, member) in &layer.members {
        let Some(document) = &member.document else { continue };
        for install in &member.installs {
            let header = match install.dialect {
                Dialect::Rule(agent) => Some((agent, rule_header::read(NoteSource::new(document), Some(agent)))),
                _ => None,
            };
            let trigger = match header {
                Some((_, header)) if header.activation == Activation::OnRequest => continue,
                Some((agent, header)) if header.activation == Activation::Matching => {
                    let resolved = claimed
                        .get(file.as_str())
                        .filter(|scopes| scopes.iter().all(|scope| scope.agent == Some(agent)));
                    let again = || {
                        scope::front_matter(
                            &Locator::new(sources, &layer.manifests),
                            &header.tokens,
                            Some(agent),
                            &install.base,
                        )
                    };
                    Trigger::Matching(resolved.map_or_else(again, |scopes| scopes.iter().copied().cloned().collect()))
                }
                _ => Trigger::Under(install.base.clone()),
            };
            for agent in settings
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
    for followed in layer.imports.iter().filter(|followed| !followed.is_too_deep()) {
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
    loads
}
