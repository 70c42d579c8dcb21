//! Zed, from its documentation.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::profile::{Profile, Slot};

pub static PROFILE: Profile = Profile {
    // `.zed` holds the editor's settings, and does not show that its agent is used.
    signs: &[".rules"],
    slots: &[Slot::hub(&[
        ".rules",
        ".cursorrules",
        ".windsurfrules",
        ".clinerules",
        ".github/copilot-instructions.md",
        "AGENT.md",
        "AGENTS.md",
        "CLAUDE.md",
        "GEMINI.md",
    ])
    .at_root()],
    extensions: Extensions::only(Skills::within(&[".agents/skills"])),
    ..Profile::READS_NOTHING
};
