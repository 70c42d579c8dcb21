//! Junie. The names are from its documentation, and their order from a third party's account.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::profile::{Profile, RuleFolder, Slot};
use crate::agents::rule_header::RuleFormat;

const HUBS: &[&str] = &[".junie/AGENTS.md", "AGENTS.md", ".junie/guidelines.md"];

pub static PROFILE: Profile = Profile {
    signs: &[".junie"],
    own_hubs: &[".junie/AGENTS.md", ".junie/guidelines.md"],
    slots: &[
        Slot::hub(HUBS).at_root(),
        Slot::rules(RuleFolder::new(".junie/guidelines", &[".md"], &RuleFormat::UNSCOPED)).at_root().unless(HUBS),
    ],
    extensions: Extensions::only(Skills::within(&[".junie/skills"])),
    ..Profile::READS_NOTHING
};
