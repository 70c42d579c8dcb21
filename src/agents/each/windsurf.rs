//! Windsurf, from its documentation and from users' reports.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::profile::{Budget, Profile, RuleFolder, Slot, Unit};
use crate::agents::rule_header::{Activation, Header, NEVER_ATTACHED, Refusal, RuleFormat, Spelling};

pub static PROFILE: Profile = Profile {
    is_gating: true,
    signs: &[".windsurf", ".devin"],
    own_hubs: &[".windsurfrules"],
    slots: &[
        Slot::hub(&["AGENTS.md"]),
        Slot::hub(&[".windsurfrules"]).at_root(),
        Slot::rules(RuleFolder::new(".windsurf/rules", &[".md"], &FORMAT)).budgeted(),
        Slot::rules(RuleFolder::new(".devin/rules", &[".md"], &FORMAT)).budgeted(),
    ],
    rule_format: Some(&FORMAT),
    budget: Some(Budget { size: 12_000, unit: Unit::Character, is_shared: false }),
    prompt_folders: &[".windsurf/workflows"],
    extensions: Extensions {
        hook_files: &[".windsurf/hooks.json"],
        ..Extensions::only(Skills::within(&[".windsurf/skills", ".devin/skills"]))
    },
    ..Profile::READS_NOTHING
};

static FORMAT: RuleFormat = RuleFormat {
    key: Some("globs"),
    mode: Some(("trigger", "glob")),
    spelling: Spelling::BareCommas,
    activation,
    unscoped: NEVER_ATTACHED,
    fault: |header| header.mode_without_globs(),
    ..RuleFormat::UNSCOPED
};

fn activation(header: &Header<'_>) -> Activation {
    match header.setting("trigger") {
        Some("always_on") => Activation::Always,
        Some("glob") => header.matching_or(Activation::OnRequest),
        Some("model_decision" | "manual" | "agent") => Activation::OnRequest,
        _ => Activation::Never(Refusal {
            fault: "has no valid `trigger`".into(),
            help: "add `trigger: always_on`, `glob`, `model_decision` or `manual` to its front matter".into(),
        }),
    }
}
