//! Roo Code, from its source.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::profile::{Profile, RuleFolder, Slot};
use crate::agents::rule_header::RuleFormat;

pub static PROFILE: Profile = Profile {
    signs: &[".roo", ".roomodes"],
    own_hubs: &[".roorules"],
    slots: &[
        Slot::hub(&["AGENTS.md", "AGENT.md"]).at_root(),
        Slot::hub(&["AGENTS.local.md"]).at_root(),
        Slot::rules(RuleFolder::new(".roo/rules", ENDINGS, &RuleFormat::UNSCOPED)).at_root(),
        Slot::rules(RuleFolder::new(".roo/rules-*", ENDINGS, &RuleFormat::BY_MODE)).at_root(),
        Slot::hub(&[".roorules", ".clinerules"]).at_root().unless(&[".roo/rules"]),
    ],
    extensions: Extensions {
        server_files: &[".roo/mcp.json"],
        ..Extensions::only(Skills::within(&[".roo/skills", ".agents/skills"]))
    },
    ..Profile::READS_NOTHING
};

/// It takes nearly any file. These are the ones that hold prose.
const ENDINGS: &[&str] = &[".md", ".mdc", ".txt"];
