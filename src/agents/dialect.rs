//! What kind of instruction file a path is, judged by its name and place alone.

use std::sync::LazyLock;

use super::profile::{self, RuleFolder};
use crate::model::agent::Agent;
use crate::model::path;
use crate::model::tree::Tree;

/// Each names the agent that the file is written for. Others may read it too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dialect {
    /// Loaded whole for its folder: CLAUDE.md, AGENTS.md and their kin.
    Hub(Agent),
    /// In one of the agent's folders of rules.
    Rule(Agent),
    /// In such a folder, under a name that the agent passes over.
    Misnamed(Agent),
    /// A SKILL.md. One outside an agent's own folder is shipped to other repositories.
    Skill { shipped: bool },
    /// A subagent, command or prompt that a person or agent calls by name.
    Prompt,
}

impl Dialect {
    pub fn owner(self) -> Option<Agent> {
        match self {
            Self::Hub(agent) | Self::Rule(agent) | Self::Misnamed(agent) => Some(agent),
            Self::Skill { .. } | Self::Prompt => None,
        }
    }
}

/// A path's dialect, and the folder that it is installed for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Installed<'a> {
    pub dialect: Dialect,
    pub base: &'a str,
}

/// The longest first, so that `.claude/CLAUDE.md` is not taken for the hub of `.claude`.
static HUBS: LazyLock<Vec<(&str, Agent)>> = LazyLock::new(|| {
    let of_agent = |agent| {
        let profile = profile::of(agent);
        let strays = profile.strays.iter().map(|(stray, _)| *stray);
        profile.own_hubs.iter().copied().chain(strays).map(move |name| (name, agent))
    };
    let mut hubs: Vec<_> = Agent::all().flat_map(of_agent).collect();
    hubs.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
    hubs
});

/// A folder that several agents read is that of the first.
static RULE_FOLDERS: LazyLock<Vec<(&RuleFolder, Agent)>> = LazyLock::new(|| {
    Agent::all().flat_map(|agent| profile::of(agent).rule_folders().map(move |folder| (folder, agent))).collect()
});

static LAST_BYTES: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
    let endings = RULE_FOLDERS.iter().flat_map(|(folder, _)| folder.endings);
    let names = HUBS.iter().map(|(name, _)| name).chain(endings);
    let mut last: Vec<[u8; 3]> = names.filter_map(|name| name.as_bytes().last_chunk().copied()).collect();
    last.sort_unstable();
    last.dedup();
    last
});

/// The folders where a new source would most likely be put.
pub fn usual_folders<'a>() -> impl Iterator<Item = &'a str> {
    ["", ".claude", ".github"].into_iter().chain(RULE_FOLDERS.iter().map(|(folder, _)| folder.path))
}

/// The folders of rules that are never a file, as `.clinerules` may be.
pub fn rule_folders() -> impl Iterator<Item = (&'static RuleFolder, Agent)> {
    let is_first = |folder: &RuleFolder, agent| {
        RULE_FOLDERS.iter().find(|(it, _)| it.path == folder.path).is_some_and(|it| it.1 == agent)
    };
    RULE_FOLDERS.iter().copied().filter(move |(folder, agent)| is_first(folder, *agent) && hub(folder.path).is_none())
}

/// The hub that `file` would be, were it not for its letter case.
pub fn miscased_hub(file: &str) -> Option<&'static str> {
    ["CLAUDE.md", "AGENTS.md", "GEMINI.md"].into_iter().find(|hub| *hub != file && hub.eq_ignore_ascii_case(file))
}

/// Whether `file` lies in a folder, other than the root, that has a SKILL.md.
pub fn is_in_skill(tree: &Tree, file: &str) -> bool {
    path::ancestors(file).any(|folder| !folder.is_empty() && tree.has_file(&path::child(folder, "SKILL.md")))
}

pub fn is_hub(file: &str) -> bool {
    of(file).is_some_and(|it| matches!(it.dialect, Dialect::Hub(_)))
}

pub fn of(file: &str) -> Option<Installed<'_>> {
    // Every tracked path comes through here, so most must leave on their last bytes.
    if !LAST_BYTES.contains(file.as_bytes().last_chunk()?) {
        return None;
    }
    if path::file_name(file) == "SKILL.md" {
        return Some(skill(file));
    }
    let in_agent_folder = file.starts_with('.') || file.contains("/.");
    if !in_agent_folder {
        return hub(file);
    }
    if let Some(base) = prompt_base(file) {
        return hub(file).or_else(|| file.ends_with(".md").then_some(Installed { dialect: Dialect::Prompt, base }));
    }
    match rule(file) {
        // Among rules, a hub's name makes one more rule.
        Some(rule @ Installed { dialect: Dialect::Rule(_), .. }) => Some(rule),
        misnamed => hub(file).or(misnamed),
    }
}

/// The folder that holds `name`, if `file` ends in it.
pub fn folder_holding<'a>(file: &'a str, name: &str) -> Option<&'a str> {
    let head = file.strip_suffix(name)?;
    if head.is_empty() { Some(head) } else { head.strip_suffix('/') }
}

fn skill(file: &str) -> Installed<'_> {
    let skills = path::ancestors(path::parent(file))
        .find(|above| path::file_name(above) == "skills" || folder_holding(above, ".opencode/skill").is_some());
    let home = skills.map(path::parent).filter(|home| path::file_name(home).starts_with('.'));
    Installed { dialect: Dialect::Skill { shipped: home.is_none() }, base: home.map_or("", path::parent) }
}

fn hub(file: &str) -> Option<Installed<'_>> {
    HUBS.iter()
        .find_map(|(name, agent)| Some(Installed { base: folder_holding(file, name)?, dialect: Dialect::Hub(*agent) }))
}

fn rule(file: &str) -> Option<Installed<'_>> {
    RULE_FOLDERS.iter().find_map(|(folder, agent)| {
        let (base, _) = folder.split(file)?;
        let is_taken = folder.takes(file);
        let dialect = if is_taken { Dialect::Rule(*agent) } else { Dialect::Misnamed(*agent) };
        (is_taken || path::is_markdown(file)).then_some(Installed { dialect, base })
    })
}

fn prompt_base(file: &str) -> Option<&str> {
    let mut folders = Agent::all().flat_map(|agent| profile::of(agent).prompt_folders);
    folders.find_map(|prompts| path::ancestors(file).find_map(|above| folder_holding(above, prompts)))
}

/// The folder that a document's commands are meant to be run from.
pub fn home(document: &str) -> &str {
    of(document).map_or(path::parent(document), |installed| installed.base)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_its_name_and_place() {
        for (file, expected) in [
            ("a/.claude/CLAUDE.md", Some((Dialect::Hub(Agent::Claude), "a"))),
            ("a/.claude/rules/x/AGENTS.md", Some((Dialect::Rule(Agent::Claude), "a"))),
            (".cursor/rules/AGENTS.md", Some((Dialect::Hub(Agent::Codex), ".cursor/rules"))),
            (".cursor/rules/a.md", Some((Dialect::Misnamed(Agent::Cursor), ""))),
            (".roo/rules-debug/AGENTS.md", Some((Dialect::Rule(Agent::Roo), ""))),
            (".clinerules/workflows/a.md", Some((Dialect::Prompt, ""))),
            (".junie/guidelines.md", Some((Dialect::Hub(Agent::Junie), ""))),
            (".claude/rules-old/a.md", None),
            ("docs/guidelines.md", None),
            ("MY_AGENTS.md", None),
            ("a", None),
        ] {
            assert_eq!(of(file).map(|found| (found.dialect, found.base)), expected, "{file}");
        }
    }
}
