//! Kiro's editor, from its documentation.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::profile::{Profile, RuleFolder, Slot};
use crate::agents::rule_header::{Activation, Fault, Header, Refusal, RuleFormat, field};

pub static PROFILE: Profile = Profile {
    is_gating: true,
    signs: &[".kiro"],
    slots: &[Slot::hub(&["AGENTS.md"]), Slot::rules(RuleFolder::new(".kiro/steering", &[".md"], &FORMAT))],
    rule_format: Some(&FORMAT),
    extensions: Extensions {
        server_files: &[".kiro/settings/mcp.json"],
        ..Extensions::only(Skills::within(&[".kiro/skills"]))
    },
    ..Profile::READS_NOTHING
};

static FORMAT: RuleFormat = RuleFormat {
    key: Some("fileMatchPattern"),
    mode: Some(("inclusion", "fileMatch")),
    activation,
    fault,
    ..RuleFormat::UNSCOPED
};

fn activation(header: &Header<'_>) -> Activation {
    let missing = ["name", "description"].into_iter().find(|key| header.setting(key).is_none());
    match (header.setting("inclusion"), missing) {
        (Some("fileMatch"), _) => header.matching_or(Activation::OnRequest),
        (Some("auto"), Some(missing)) => Activation::Never(Refusal {
            fault: format!("has `inclusion: auto` and no `{missing}`"),
            help: format!("add `{missing}` to its front matter"),
        }),
        (Some("manual" | "auto"), _) => Activation::OnRequest,
        _ => Activation::Always,
    }
}

fn fault<'a>(header: &Header<'a>) -> Option<Fault<'a>> {
    let Some(mode) = field(header.document, "inclusion") else {
        let (own, globs) = header.scope()?;
        let message = "without `inclusion: fileMatch`, Kiro keeps the rule always on";
        let rewrite = Some(format!("inclusion: fileMatch\n{}", FORMAT.spell(&globs)));
        return Some(Fault { rewrite, ..Fault::new(own, message, "add `inclusion: fileMatch`") });
    };
    if matches!(mode.value.text(), Some("always" | "fileMatch" | "manual" | "auto")) {
        return header.mode_without_globs();
    }
    Some(Fault::new(mode, "Kiro does not know this `inclusion`", "write `always`, `fileMatch`, `manual` or `auto`"))
}
