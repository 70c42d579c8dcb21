//! Amp, from its manual.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::glob::{GlobStyle, Start};
use crate::agents::imports::{Importer, in_text};
use crate::agents::profile::{Profile, Slot};
use crate::agents::rule_header::{Activation, Header, RuleFormat};
use crate::model::path;
use crate::model::pattern::expand_braces;

/// The manual gives no limit.
const HOPS: usize = 8;

pub static PROFILE: Profile = Profile {
    signs: &[".amp", "AGENT.md"],
    slots: &[Slot::hub(&["AGENTS.md", "AGENT.md", "CLAUDE.md"]).importing()],
    importer: Some(Importer {
        expands_globs: true,
        scoping: Some(&MENTIONED),
        ..Importer::new(in_text::among_marks, HOPS)
    }),
    extensions: Extensions::only(Skills::within(&[".agents/skills"])),
    ..Profile::READS_NOTHING
};

static MENTIONED: RuleFormat = RuleFormat {
    key: Some("globs"),
    globs: GlobStyle { read: expand_braces, nested_start: Start::Root, ..GlobStyle::GENEROUS },
    activation,
    ..RuleFormat::UNSCOPED
};

/// A glob matches at any depth, unless it starts with `./` or `../`.
fn activation(header: &Header<'_>) -> Activation {
    let Some((_, globs)) = header.scope() else { return Activation::Always };
    let from_root = |glob: &&str| match glob.starts_with("./") || glob.starts_with("../") {
        true => path::join(path::parent(header.document.path()), glob),
        false => Some(format!("**/{}", glob.trim_start_matches("**/"))),
    };
    Activation::Matching(globs.iter().filter_map(from_root).collect())
}
