//! Which agent loads which file by itself, and for which paths.

use std::collections::{BTreeSet, VecDeque};

use super::layer::{Install, Layer};
use super::scope::Scope;
use crate::agents::dialect::{Dialect, Hub};
use crate::agents::imports::{self, Import};
use crate::model::agent::Agent;
use crate::model::path;
use crate::model::pattern::Pattern;
use crate::model::place::Place;
use crate::sources::Sources;
use crate::syntax::data::{self, Value};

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

/// What the repository's own agent settings change about loading.
pub struct Settings {
    claude_excludes: Pattern,
    gemini_reads_agents: bool,
    has_root_claude: bool,
}

impl Settings {
    pub fn read(sources: &Sources, layer: &Layer) -> Self {
        let json = |file: &str| data::json(&*sources.glance(file).ok()?).ok();
        let strings = |value: Option<&Value>| {
            value.into_iter().flat_map(Value::items).filter_map(Value::text).map(str::to_owned).collect::<Vec<_>>()
        };
        let (claude, gemini) = (json(".claude/settings.json"), json(".gemini/settings.json"));
        let excludes = strings(claude.as_ref().and_then(|settings| settings.get("claudeMdExcludes")));
        let names = gemini.as_ref().and_then(|settings| {
            settings.get("context").and_then(|context| context.get("fileName")).or(settings.get("contextFileName"))
        });
        let mut installs = layer.members.values().flat_map(|member| &member.installs);
        Self {
            claude_excludes: excludes
                .iter()
                .filter_map(|glob| Pattern::new(glob).ok())
                .fold(Pattern::default(), |all, glob| all.or(&glob)),
            gemini_reads_agents: strings(names).iter().any(|name| name == "AGENTS.md"),
            has_root_claude: installs
                .any(|install| install.dialect == Dialect::Hub(Hub::Claude) && install.base.is_empty()),
        }
    }

    pub fn has_root_claude(&self) -> bool {
        self.has_root_claude
    }

    /// The agents that load the file installed here.
    pub fn readers(&self, sources: &Sources, install: &Install) -> Vec<Agent> {
        let at_root = install.base.is_empty();
        let has_sibling = |name: &str| sources.tree().has_file(&path::child(&install.base, name));
        let readers: Vec<(Agent, bool)> = match install.dialect {
            Dialect::Hub(Hub::Claude) => {
                vec![(Agent::Claude, true), (Agent::Copilot, at_root), (Agent::Cursor, install.at == "CLAUDE.md")]
            }
            Dialect::Hub(Hub::Agents) => vec![
                (Agent::Claude, !self.has_root_claude && !has_sibling("CLAUDE.md")),
                (Agent::Codex, !has_sibling("AGENTS.override.md")),
                (Agent::Cursor, true),
                (Agent::Copilot, at_root),
                (Agent::Gemini, self.gemini_reads_agents),
                (Agent::Windsurf, true),
                (Agent::Kiro, true),
                (Agent::Cline, at_root),
                (Agent::Continue, at_root),
            ],
            Dialect::Hub(Hub::AgentsOverride) => vec![(Agent::Codex, true)],
            Dialect::Hub(Hub::Gemini) => vec![(Agent::Gemini, true)],
            Dialect::Hub(Hub::Single(Agent::Copilot)) => {
                vec![(Agent::Copilot, install.at == ".github/copilot-instructions.md")]
            }
            Dialect::Hub(Hub::Single(agent)) => vec![(agent, at_root)],
            Dialect::Rule(Agent::Claude) => vec![(Agent::Claude, true), (Agent::Copilot, at_root)],
            Dialect::Rule(agent) => vec![(agent, true)],
            _ => Vec::new(),
        };
        let excluded = |agent: &Agent| *agent == Agent::Claude && self.claude_excludes.matches(&install.at);
        readers.into_iter().filter(|(agent, reads)| *reads && !excluded(agent)).map(|(agent, _)| agent).collect()
    }
}

/// Follows the imports of every hub that Claude Code or Gemini CLI loads, one hop past their limit.
pub fn follow_imports(sources: &Sources, layer: &Layer, settings: &Settings) -> Vec<Followed> {
    let mut followed = Vec::new();
    for (hub, member) in &layer.members {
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
