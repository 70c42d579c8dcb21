//! What kind of instruction file a path is, judged by its name and place alone.

use crate::model::agent::Agent;
use crate::model::path;
use crate::model::tree::Tree;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dialect {
    /// Loaded whole for its folder: CLAUDE.md, AGENTS.md and their kin.
    Hub(Hub),
    /// In a folder of rules that this agent scopes by front matter.
    Rule(Agent),
    /// In such a folder, under a name that the agent passes over.
    Misnamed(Agent),
    /// A SKILL.md. One outside an agent's own folder is shipped to other repositories.
    Skill { shipped: bool },
    /// A subagent, command or prompt that a person or agent calls by name.
    Prompt,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hub {
    Claude,
    Agents,
    AgentsOverride,
    /// One agent's own file, with no imports or overrides to weigh.
    Single(Agent),
    Gemini,
}

/// A path's dialect, and the folder that it is installed for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Installed<'a> {
    pub dialect: Dialect,
    pub base: &'a str,
}

/// Each agent's folder of rules, and the endings that it loads there.
const RULE_FOLDERS: [(&str, Agent, &[&str]); 9] = [
    (".claude/rules", Agent::Claude, &[".md"]),
    (".cursor/rules", Agent::Cursor, &[".mdc"]),
    (".github/instructions", Agent::Copilot, &[".instructions.md"]),
    (".windsurf/rules", Agent::Windsurf, &[".md"]),
    (".devin/rules", Agent::Windsurf, &[".md"]),
    (".kiro/steering", Agent::Kiro, &[".md"]),
    (".clinerules", Agent::Cline, &[".md", ".txt"]),
    (".cline/rules", Agent::Cline, &[".md", ".txt"]),
    (".continue/rules", Agent::Continue, &[".md"]),
];

const PROMPT_FOLDERS: [&str; 9] = [
    ".claude/agents",
    ".claude/commands",
    ".cursor/commands",
    ".cursor/agents",
    ".github/agents",
    ".github/prompts",
    ".github/chatmodes",
    ".windsurf/workflows",
    ".clinerules/workflows",
];

/// The folders where a new source would most likely be put.
pub fn usual_folders<'a>() -> impl Iterator<Item = &'a str> {
    ["", ".claude", ".github"].into_iter().chain(RULE_FOLDERS.iter().map(|(folder, ..)| *folder))
}

/// The hub that `file` would be, were it not for its letter case.
pub fn miscased_hub(file: &str) -> Option<&'static str> {
    ["CLAUDE.md", "AGENTS.md", "GEMINI.md"].into_iter().find(|hub| *hub != file && hub.eq_ignore_ascii_case(file))
}

/// Whether `file` lies in a folder, other than the root, that has a SKILL.md.
pub fn is_in_skill(tree: &Tree, file: &str) -> bool {
    path::ancestors(file).any(|folder| !folder.is_empty() && tree.has_file(&path::child(folder, "SKILL.md")))
}

pub fn of(file: &str) -> Option<Installed<'_>> {
    // Every tracked path comes through here, so most must leave on their last bytes.
    if !matches!(
        file.as_bytes(),
        [.., b'.', b'm', b'd'] | [.., b'm', b'd', b'c'] | [.., b'l', b'e', b's'] | [.., b't', b'x', b't']
    ) {
        return None;
    }
    let (folder, name) = (path::parent(file), path::file_name(file));
    let in_agent_folder = folder.starts_with('.') || folder.contains("/.");
    let hub = |hub, base| Some(Installed { dialect: Dialect::Hub(hub), base });
    let outside = |own: &str| if path::file_name(folder) == own { path::parent(folder) } else { folder };
    match name {
        "SKILL.md" => {
            let skills = path::ancestors(folder).find(|above| path::file_name(above) == "skills").map(path::parent);
            let home = skills.filter(|home| path::file_name(home).starts_with('.'));
            return Some(Installed {
                dialect: Dialect::Skill { shipped: home.is_none() },
                base: home.map_or("", path::parent),
            });
        }
        "CLAUDE.md" | "CLAUDE.local.md" => return hub(Hub::Claude, outside(".claude")),
        "AGENTS.md" => return hub(Hub::Agents, outside(".claude")),
        "AGENTS.override.md" => return hub(Hub::AgentsOverride, folder),
        "GEMINI.md" => return hub(Hub::Gemini, outside(".gemini")),
        "copilot-instructions.md" => return hub(Hub::Single(Agent::Copilot), outside(".github")),
        ".cursorrules" => return hub(Hub::Single(Agent::Cursor), folder),
        ".windsurfrules" => return hub(Hub::Single(Agent::Windsurf), folder),
        ".clinerules" => return hub(Hub::Single(Agent::Cline), folder),
        ".continuerules" => return hub(Hub::Single(Agent::Continue), folder),
        _ if !in_agent_folder => return None,
        _ => {}
    }
    if let Some(base) = PROMPT_FOLDERS.iter().find_map(|prompts| base_of(folder, prompts)) {
        return name.ends_with(".md").then_some(Installed { dialect: Dialect::Prompt, base });
    }
    RULE_FOLDERS.iter().find_map(|(rules, agent, endings)| {
        let base = base_of(folder, rules)?;
        let loaded = endings.iter().any(|ending| name.ends_with(ending));
        let dialect = if loaded { Dialect::Rule(*agent) } else { Dialect::Misnamed(*agent) };
        (loaded || path::is_markdown(name)).then_some(Installed { dialect, base })
    })
}

/// The folder that holds `marker`, where `folder` is `marker` or lies in it.
fn base_of<'a>(folder: &'a str, marker: &str) -> Option<&'a str> {
    let found = std::iter::once(folder).chain(path::ancestors(folder)).find(|above| path::has_suffix(above, marker))?;
    Some(found[..found.len() - marker.len()].trim_end_matches('/'))
}
