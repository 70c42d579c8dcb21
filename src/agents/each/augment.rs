//! Augment, from its documentation.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::profile::{Budget, Profile, RuleFolder, Slot, Unit};
use crate::agents::rule_header::{Activation, Header, Refusal, RuleFormat};

pub static PROFILE: Profile = Profile {
    signs: &[".augment"],
    own_hubs: &[".augment-guidelines"],
    slots: &[
        Slot::hub(&["CLAUDE.md"]).at_root(),
        Slot::hub(&["AGENTS.md"]).at_root(),
        Slot::hub(&[".augment-guidelines"]).at_root().budgeted(),
        Slot::rules(RuleFolder::new(".augment/rules", &[".md", ".mdx"], &FORMAT)).at_root().budgeted(),
    ],
    rule_format: Some(&FORMAT),
    budget: Some(Budget { size: 49_512, unit: Unit::Character, is_shared: true }),
    extensions: Extensions::only(Skills::within(&[".augment/skills"])),
    ..Profile::READS_NOTHING
};

static FORMAT: RuleFormat = RuleFormat { activation, ..RuleFormat::UNSCOPED };

fn activation(header: &Header<'_>) -> Activation {
    match header.setting("type") {
        Some("agent_requested") if header.setting("description").is_none() => Activation::Never(Refusal {
            fault: "has `type: agent_requested` and no `description`".into(),
            help: "add `description` to its front matter".into(),
        }),
        Some("agent_requested" | "auto" | "manual") => Activation::OnRequest,
        _ => Activation::Always,
    }
}
