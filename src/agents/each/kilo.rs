//! Kilo Code, from its source. It is built on OpenCode.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::profile::{Profile, RuleFolder, Slot};
use crate::agents::rule_header::RuleFormat;

pub static PROFILE: Profile = Profile {
    signs: &[".kilo", ".kilocode", "kilo.json", "kilo.jsonc"],
    own_hubs: &[".kilocoderules"],
    slots: &[
        Slot::hub(&["AGENTS.md", "CLAUDE.md", "CONTEXT.md"]),
        Slot::rules(rules(".kilo/rules", &RuleFormat::UNSCOPED)).at_root(),
        Slot::rules(rules(".kilocode/rules", &RuleFormat::UNSCOPED).shadowed_by(".kilo/rules")).at_root(),
        Slot::hub(&[".kilocoderules"]).at_root(),
        Slot::rules(rules(".kilo/rules-*", &RuleFormat::BY_MODE)).at_root(),
        Slot::rules(rules(".kilocode/rules-*", &RuleFormat::BY_MODE)).at_root(),
    ],
    extensions: Extensions::only(Skills::within(&[".kilo/skills", ".kilocode/skills"])),
    tune: |sources| super::opencode::listed_in(sources, &["kilo.json", "kilo.jsonc"]),
    ..Profile::READS_NOTHING
};

const fn rules(path: &'static str, format: &'static RuleFormat) -> RuleFolder {
    RuleFolder::new(path, &[".md"], format).flat()
}
