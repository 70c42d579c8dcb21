//! What each agent takes up from the layer, and which agents the repository uses.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::member::Member;
use crate::agents::profile;
use crate::agents::selection::{self, Selection, Shelf};
use crate::config::Config;
use crate::model::agent::Agent;
use crate::sources::Sources;

#[derive(Default)]
pub struct Settings {
    /// One for each agent, in use or not.
    pub selections: Vec<Selection>,
    /// The agents that have some file of their own here.
    shown: BTreeSet<Agent>,
}

impl Settings {
    pub fn read(sources: &Sources, members: &BTreeMap<String, Member>) -> Self {
        let has_sign = |agent: &Agent| profile::of(*agent).signs.iter().any(|sign| sources.tree().has(sign));
        let mut shown: BTreeSet<Agent> = Agent::all().filter(has_sign).collect();
        let mut shelf = Shelf::default();
        for member in members.values() {
            let Some(document) = &member.document else { continue };
            for install in &member.installs {
                shelf.add(&install.at, install.dialect, document);
                shown.extend(install.dialect.owner());
            }
        }
        let agents: Vec<Agent> = Agent::all().collect();
        Self {
            selections: agents.into_par_iter().map(|agent| selection::select(agent, sources, &shelf)).collect(),
            shown,
        }
    }

    /// Those that `kg.toml` lists, or else those that the repository shows.
    pub fn in_use(&self, config: &Config) -> Vec<Agent> {
        config.agents.listed.as_ref().unwrap_or(&self.shown).iter().copied().collect()
    }

    /// Those in use and, unless `kg.toml` has a list, the widespread ones that need no sign.
    pub fn reported(&self, config: &Config) -> Vec<Agent> {
        let in_use = self.in_use(config);
        let is_assumed = |agent: Agent| config.agents.listed.is_none() && profile::of(agent).is_gating;
        Agent::all().filter(|agent| in_use.contains(agent) || is_assumed(*agent)).collect()
    }
}
