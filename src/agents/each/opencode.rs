//! OpenCode. Tested: see tests/conformance.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::profile::{Profile, Slot};
use crate::agents::tuning::{self, Tuning};
use crate::sources::Sources;

const SETTINGS: [&str; 4] = ["opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"];

pub static PROFILE: Profile = Profile {
    signs: &["opencode.json", "opencode.jsonc", ".opencode"],
    slots: &[Slot::hub(&["AGENTS.md", "CLAUDE.md", "CONTEXT.md"])],
    extensions: Extensions::only(Skills {
        needs_description: true,
        ..Skills::within(&[".opencode/skills", ".opencode/skill", ".agents/skills", ".claude/skills"])
    }),
    tune: |sources| listed_in(sources, &SETTINGS),
    ..Profile::READS_NOTHING
};

/// The files that `instructions` names in these settings.
pub fn listed_in(sources: &Sources, files: &[&str]) -> Tuning {
    let listed = files.iter().flat_map(|file| tuning::settings(sources, file, &["instructions"]));
    let is_in_repository = |glob: &str| !glob.starts_with(['/', '~', '{']) && !glob.contains("://");
    Tuning { listed: listed.filter(|glob| is_in_repository(&glob.text)).collect(), ..Tuning::default() }
}
