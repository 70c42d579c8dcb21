//! Continue's editor extension, from its source. Its command line was tested, and loads no rule that has `globs`.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::glob::{GlobStyle, Negation};
use crate::agents::profile::{Profile, RuleFolder, Slot};
use crate::agents::rule_header::{Activation, Fault, Header, RuleFormat, field};
use crate::model::pattern::expand_braces;

pub static PROFILE: Profile = Profile {
    is_gating: true,
    signs: &[".continue"],
    own_hubs: &[".continuerules"],
    slots: &[
        Slot::hub(&["AGENTS.md"]).at_root(),
        Slot::hub(&[".continuerules"]).at_root(),
        Slot::rules(RuleFolder::new(".continue/rules", &[".md"], &FORMAT)),
    ],
    rule_format: Some(&FORMAT),
    extensions: Extensions::only(Skills::within(&[".continue/skills", ".claude/skills"])),
    ..Profile::READS_NOTHING
};

static FORMAT: RuleFormat = RuleFormat {
    key: Some("globs"),
    splits_at_commas: false,
    globs: GlobStyle {
        read: expand_braces,
        negation: Negation::SubtractsFromAll,
        skips_dotfiles: true,
        is_established: true,
        ..GlobStyle::GENEROUS
    },
    activation,
    fault,
    ..RuleFormat::UNSCOPED
};

fn activation(header: &Header<'_>) -> Activation {
    let always = header.setting("alwaysApply");
    if always == Some("true") || !header.is_yaml() {
        return Activation::Always;
    }
    let is_conditional = always == Some("false") || field(header.document, "regex").is_some();
    header.matching_or(if is_conditional { Activation::OnRequest } else { Activation::Always })
}

fn fault<'a>(header: &Header<'a>) -> Option<Fault<'a>> {
    let (_, globs) = header.scope()?;
    if !header.is_yaml() {
        return header.invalid_yaml("Continue discards it and keeps the rule always on");
    }
    if header.has_list() || globs.len() == 1 {
        return None;
    }
    header.misspelt("Continue's editor extension reads a string as one glob, commas and all")
}
