//! The files that hubs bring in with `@`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::member::{Install, Member};
use super::settings::Settings;
use crate::agents::dialect::Dialect;
use crate::agents::imports::{self, Import};
use crate::model::agent::Agent;
use crate::model::path;
use crate::sources::Sources;

/// An `@` token that an agent would try to import.
#[derive(Debug, Clone)]
pub struct Followed {
    pub agent: Agent,
    pub import: Import,
    /// The tracked file that it brings.
    pub file: Option<String>,
    /// The hub where the chain starts, and the folder that this hub speaks for.
    pub hub: String,
    pub base: String,
    /// The folder that the import is relative to.
    pub from: String,
    /// 1 for an import in the hub itself.
    pub hops: usize,
}

impl Followed {
    pub fn is_too_deep(&self) -> bool {
        self.hops > import_depth(self.agent)
    }
}

pub fn import_depth(agent: Agent) -> usize {
    if agent == Agent::Gemini { 5 } else { 4 }
}

/// Follows the imports of every hub that Claude Code or Gemini CLI loads, one hop past their limit.
pub fn follow_imports(sources: &Sources, members: &BTreeMap<String, Member>, settings: &Settings) -> Vec<Followed> {
    let mut followed = Vec::new();
    for (hub, member) in members {
        for install in member.installs.iter().filter(|install| matches!(install.dialect, Dialect::Hub(_))) {
            for agent in settings
                .readers(sources, install)
                .into_iter()
                .filter(|agent| matches!(agent, Agent::Claude | Agent::Gemini))
            {
                follow_chain(sources, agent, hub, install, &mut followed);
            }
        }
    }
    followed
}

fn follow_chain(sources: &Sources, agent: Agent, hub: &str, install: &Install, followed: &mut Vec<Followed>) {
    let mut seen = BTreeSet::from([hub.to_owned()]);
    let mut pending = VecDeque::from([(hub.to_owned(), install.at.clone(), 1)]);
    while let Some((file, named, hops)) = pending.pop_front() {
        let Ok(document) = sources.markdown(&file) else { continue };
        for import in if agent == Agent::Gemini { imports::gemini(&document) } else { imports::claude(&document) } {
            // Whether a full stop, a bracket or a fragment spoils Claude's import is not established.
            let lenient = import.written.split('#').next().unwrap_or("").trim_end_matches(['.', ')', '*', ';']);
            let written = if agent == Agent::Claude { lenient } else { &import.written };
            let tracked = |folder: &str| sources.snapshot.real_file(&path::join(folder, written)?);
            let target = [path::parent(&file), path::parent(&named)]
                .into_iter()
                .filter(|_| !written.starts_with(['/', '~']))
                .find_map(tracked);
            let step = Followed {
                agent,
                import,
                file: target,
                hub: hub.to_owned(),
                base: install.base.clone(),
                from: path::parent(&file).to_owned(),
                hops,
            };
            match &step.file {
                Some(target) if !seen.insert(target.clone()) => continue,
                Some(target) if !step.is_too_deep() && path::is_markdown(target) => {
                    pending.push_back((target.clone(), target.clone(), hops + 1))
                }
                _ => {}
            }
            followed.push(step);
        }
    }
}
