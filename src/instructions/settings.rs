//! Which agents read an installed file, given the repository's own agent settings.

use std::collections::BTreeMap;

use super::member::{Install, Member};
use crate::agents::dialect::{Dialect, Hub};
use crate::model::agent::Agent;
use crate::model::path;
use crate::model::pattern::Pattern;
use crate::sources::Sources;
use crate::syntax::data::{self, Value};

/// What the repository's own agent settings change about loading.
#[derive(Default)]
pub struct Settings {
    claude_excludes: Pattern,
    gemini_reads_agents: bool,
    has_root_claude: bool,
}

impl Settings {
    pub fn read(sources: &Sources, members: &BTreeMap<String, Member>) -> Self {
        let json = |file: &str| data::json(&*sources.glance(file).ok()?).ok();
        let strings = |value: Option<&Value>| {
            value.into_iter().flat_map(Value::items).filter_map(Value::text).map(str::to_owned).collect::<Vec<_>>()
        };
        let (claude, gemini) = (json(".claude/settings.json"), json(".gemini/settings.json"));
        let excludes = strings(claude.as_ref().and_then(|settings| settings.get("claudeMdExcludes")));
        let names = gemini.as_ref().and_then(|settings| {
            settings.get("context").and_then(|context| context.get("fileName")).or(settings.get("contextFileName"))
        });
        let mut installs = members.values().flat_map(|member| &member.installs);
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
