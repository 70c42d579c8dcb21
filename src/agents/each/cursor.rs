//! Cursor, from its documentation and from users' reports.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::glob::GlobStyle;
use crate::agents::profile::{Profile, RuleFolder, Slot};
use crate::agents::rule_header::{Activation, Fault, Header, NEVER_ATTACHED, RuleFormat, Spelling};
use crate::model::pattern::expand_braces;

pub static PROFILE: Profile = Profile {
    is_gating: true,
    signs: &[".cursor"],
    own_hubs: &[".cursorrules"],
    slots: &[
        Slot::hub(&["AGENTS.md"]),
        Slot::hub(&["CLAUDE.md"]).at_root(),
        Slot::hub(&[".cursorrules"]).at_root(),
        Slot::rules(RuleFolder::new(".cursor/rules", &[".mdc"], &FORMAT)),
    ],
    rule_format: Some(&FORMAT),
    prompt_folders: &[".cursor/commands", ".cursor/agents"],
    extensions: Extensions {
        hook_files: &[".cursor/hooks.json"],
        server_files: &[".cursor/mcp.json"],
        ..Extensions::only(Skills {
            needs_description: true,
            name_must_match: true,
            ..Skills::within(&[".cursor/skills", ".agents/skills", ".claude/skills", ".codex/skills"])
        })
    },
    ..Profile::READS_NOTHING
};

static FORMAT: RuleFormat = RuleFormat {
    key: Some("globs"),
    spelling: Spelling::BareCommas,
    globs: GlobStyle { read: expand_braces, ..GlobStyle::GENEROUS },
    activation,
    unscoped: NEVER_ATTACHED,
    fault,
    ..RuleFormat::UNSCOPED
};

fn activation(header: &Header<'_>) -> Activation {
    match header.setting("alwaysApply") {
        Some("true") => Activation::Always,
        _ => header.matching_or(Activation::OnRequest),
    }
}

fn fault<'a>(header: &Header<'a>) -> Option<Fault<'a>> {
    if header.activation() == Activation::Always {
        return None;
    }
    let (own, globs) = header.scope()?;
    let expanded: Vec<String> = globs.iter().flat_map(|glob| expand_braces(glob).unwrap_or_default()).collect();
    let respelt = |message: &str| Fault::mended_by(own, message, FORMAT.spell(&expanded));
    if header.has_list() {
        return Some(respelt("Cursor is reported to see no globs in a list"));
    }
    if header.document.text.slice(&own.value.range).starts_with(['"', '\'']) {
        return Some(respelt("Cursor is reported to keep the quotes as part of the glob"));
    }
    (expanded.len() > globs.len())
        .then(|| Fault { is_remark: true, ..respelt("Cursor does not document braces in a glob") })
}
