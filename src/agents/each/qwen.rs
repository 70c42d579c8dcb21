//! Qwen Code. Tested at an old version: see tests/conformance.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::glob::GlobStyle;
use crate::agents::imports::{Importer, in_text};
use crate::agents::profile::{Profile, RuleFolder, Slot};
use crate::agents::rule_header::{Activation, Header, RuleFormat};
use crate::agents::scope_value::{self, Scope};
use crate::agents::tuning::{self, Tuning};

pub static PROFILE: Profile = Profile {
    signs: &[".qwen"],
    own_hubs: &["QWEN.md"],
    slots: &[
        Slot::hub(&["QWEN.md"]).at_root().importing(),
        Slot::hub(&["AGENTS.md"]).at_root().importing(),
        Slot::rules(RuleFolder::new(".qwen/rules", &[".md"], &FORMAT)).at_root(),
    ],
    rule_format: Some(&FORMAT),
    importer: Some(Importer::new(in_text::outside_code, 5)),
    extensions: Extensions::only(Skills::within(&[".qwen/skills", ".agents/skills"])),
    tune: |sources| Tuning {
        more_hubs: tuning::strings(sources, ".qwen/settings.json", &["context", "fileName"]),
        ..Tuning::default()
    },
    ..Profile::READS_NOTHING
};

static FORMAT: RuleFormat = RuleFormat {
    key: Some("paths"),
    splits_at_commas: false,
    globs: GlobStyle::PICOMATCH,
    activation,
    ..RuleFormat::UNSCOPED
};

fn activation(header: &Header<'_>) -> Activation {
    let globs = scope_value::by_lines(header.document, "paths").map(Scope::into_strings).unwrap_or_default();
    if globs.is_empty() { Activation::Always } else { Activation::Matching(globs) }
}
