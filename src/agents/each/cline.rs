//! Cline's editor extension, from its source. Its command line was tested, and ignores `paths`.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::glob::GlobStyle;
use crate::agents::profile::{Profile, RuleFolder, Slot};
use crate::agents::rule_header::{Activation, Fault, Header, RuleFormat};

pub static PROFILE: Profile = Profile {
    is_gating: true,
    signs: &[".cline", ".clinerules"],
    own_hubs: &[".clinerules"],
    slots: &[
        Slot::hub(&["AGENTS.md"]).at_root(),
        Slot::hub(&[".clinerules"]).at_root(),
        Slot::rules(RuleFolder::new(".clinerules", &[".md", ".txt"], &FORMAT)),
        Slot::rules(RuleFolder::new(".cline/rules", &[".md", ".txt"], &FORMAT)),
    ],
    rule_format: Some(&FORMAT),
    prompt_folders: &[".clinerules/workflows"],
    extensions: Extensions::only(Skills::within(&[
        ".cline/skills",
        ".clinerules/skills",
        ".agents/skills",
        ".claude/skills",
    ])),
    ..Profile::READS_NOTHING
};

static FORMAT: RuleFormat =
    RuleFormat { key: Some("paths"), globs: GlobStyle::PICOMATCH, activation, fault, ..RuleFormat::UNSCOPED };

fn activation(header: &Header<'_>) -> Activation {
    if header.has_list() && header.is_yaml() { header.matching_or(Activation::OnRequest) } else { Activation::Always }
}

fn fault<'a>(header: &Header<'a>) -> Option<Fault<'a>> {
    let (own, globs) = header.scope()?;
    if !header.is_yaml() {
        return header.invalid_yaml("Cline's editor extension keeps the rule always on, and its command line drops it");
    }
    if !header.has_list() {
        return header.misspelt("Cline's editor extension reads `paths` only as a list, so the rule is always on");
    }
    let message = "to Cline's editor extension any one pattern suffices, so a `!` entry widens the scope";
    let help = "remove the `!` entry, and name only the files that you want";
    globs.iter().any(|glob| glob.starts_with('!')).then(|| Fault::new(own, message, help))
}
