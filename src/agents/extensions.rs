//! Where an agent finds skills, subagents, hooks and servers, and what it asks of them.

use super::profile;
use crate::model::agent::Agent;

pub struct Extensions {
    pub skills: Skills,
    pub subagents: Option<Subagents>,
    /// A path that ends in `/` stands for every `*.json` in that folder.
    pub hook_files: &'static [&'static str],
    /// The files that list MCP servers.
    pub server_files: &'static [&'static str],
    pub plugin_folder: Option<&'static str>,
}

pub struct Skills {
    /// The agent's own comes first.
    pub folders: &'static [&'static str],
    /// False only where the agent is known to look one level down.
    pub recursive: bool,
    pub needs_description: bool,
    pub needs_valid_yaml: bool,
    /// The skill is dropped past this many characters of description.
    pub description_limit: Option<usize>,
    pub name_must_match: bool,
    /// `description` and `when_to_use` are cut at this many characters.
    pub listing_limit: Option<usize>,
}

pub struct Subagents {
    pub folder: &'static str,
    /// The keys without which a subagent is not offered.
    pub required: &'static [&'static str],
}

impl Extensions {
    pub const fn only(skills: Skills) -> Self {
        Self { skills, subagents: None, hook_files: &[], server_files: &[], plugin_folder: None }
    }
}

impl Skills {
    /// With no known demand on a skill.
    pub const fn within(folders: &'static [&'static str]) -> Self {
        Self {
            folders,
            recursive: true,
            needs_description: false,
            needs_valid_yaml: false,
            description_limit: None,
            name_must_match: false,
            listing_limit: None,
        }
    }
}

pub fn of(agent: Agent) -> &'static Extensions {
    &profile::of(agent).extensions
}
