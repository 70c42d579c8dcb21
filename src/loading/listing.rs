//! All that one agent looks at in a repository: its hubs and rules, each followed by its imports.

use std::collections::HashMap;
use std::sync::Arc;

use super::budget::Ledger;
use super::loads::{Load, Trigger};
use crate::agents::imports::follow::{Followed, Follower};
use crate::agents::matcher::Matcher;
use crate::agents::profile;
use crate::agents::rule_header::{Activation, Header, RuleFormat};
use crate::agents::selection::{Candidate, Selection};
use crate::model::agent::Agent;
use crate::model::path;
use crate::sources::Sources;

pub struct Listing {
    /// In the order of loading.
    pub loads: Vec<Load>,
    pub imports: Vec<Followed>,
    by_base: HashMap<String, Vec<usize>>,
    by_file: HashMap<String, Vec<usize>>,
}

impl Listing {
    pub fn new(sources: &Sources, selection: &Selection) -> Self {
        let mut follower = Follower::new(sources, selection);
        let mut ledger = Ledger::new(selection);
        let (mut loads, mut imports) = (Vec::new(), Vec::new());
        for candidate in &selection.candidates {
            let mut load = found(selection.agent, candidate);
            ledger.charge(candidate, &mut load);
            loads.push(load);
            let chain = follower.as_mut().map(|follower| follower.chain(candidate)).unwrap_or_default();
            loads.extend(chain.iter().filter_map(|followed| imported(sources, candidate, followed)));
            imports.extend(chain);
        }
        // The root's scoped rules arrive with the file that they match, after all that its folders bring.
        loads.sort_by_key(|load| load.base().is_empty() && matches!(load.trigger, Trigger::Matching(_)));
        let (mut by_base, mut by_file) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (index, load) in loads.iter().enumerate() {
            by_base.entry(load.base().to_owned()).or_default().push(index);
            by_file.entry(load.file.clone()).or_default().push(index);
        }
        Self { loads, imports, by_base, by_file }
    }

    /// Those of `path` and of the folders above it, in the order of loading.
    pub fn on_the_way_to(&self, path: &str) -> Vec<&Load> {
        let folders = std::iter::once(path).chain(path::ancestors(path));
        let mut near: Vec<usize> = folders.filter_map(|folder| self.by_base.get(folder)).flatten().copied().collect();
        near.sort_unstable();
        near.dedup();
        near.into_iter().map(|index| &self.loads[index]).collect()
    }

    pub fn of_file<'a>(&'a self, file: &str) -> impl Iterator<Item = &'a Load> + use<'a> {
        self.by_file.get(file).into_iter().flatten().map(|index| &self.loads[*index])
    }
}

fn trigger(scope: Option<(&RuleFormat, &Vec<String>)>, base: &str) -> Trigger {
    match scope {
        Some((format, globs)) => Trigger::Matching(Arc::new(Matcher::new(&format.globs, globs, base))),
        None => Trigger::Under(base.to_owned()),
    }
}

fn found(agent: Agent, candidate: &Candidate) -> Load {
    Load {
        agent,
        file: candidate.document.path().to_owned(),
        at: candidate.at.clone(),
        bytes: candidate.document.text.stored_bytes,
        trigger: trigger(candidate.format().zip(candidate.globs.as_ref()), &candidate.base),
        imported_at: None,
        skipped: candidate.skipped.clone(),
        cut: None,
    }
}

/// An imported file does not inherit the scope of the rule that imports it.
fn imported(sources: &Sources, start: &Candidate, followed: &Followed) -> Option<Load> {
    let file = followed.file.as_ref()?;
    let text = sources.glance(file).ok();
    let format = start.format().or(profile::of(followed.agent).importer.as_ref()?.scoping);
    let own_globs = || {
        let (format, text) = (format?, text.clone().filter(|text| text.content.starts_with("---"))?);
        match (Header { document: &*sources.parse_once(text).ok()?, format }).activation() {
            Activation::Matching(globs) => Some(globs),
            _ => None,
        }
    };
    Some(Load {
        agent: followed.agent,
        file: file.clone(),
        at: file.clone(),
        trigger: trigger(format.zip(own_globs().as_ref()), &start.base),
        bytes: text.map_or(0, |text| text.stored_bytes),
        imported_at: Some(followed.import.place.clone()),
        skipped: followed.refused.clone(),
        cut: None,
    })
}
