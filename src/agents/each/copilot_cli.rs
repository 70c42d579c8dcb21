//! Copilot CLI. Tested: see tests/conformance.

use crate::agents::extensions::{Extensions, Skills, Subagents};
use crate::agents::glob::{GlobStyle, Negation, Start, expand_all_braces};
use crate::agents::imports::{Importer, in_text};
use crate::agents::profile::{Profile, RuleFolder, Slot};
use crate::agents::rule_header::{Activation, Header, Refusal, RuleFormat, Spelling, field, meant};
use crate::agents::scope_value::{self, Scope};
use crate::model::pattern::{PatternError, split_outside_brackets};

pub static PROFILE: Profile = Profile {
    signs: &[".github/hooks", ".github/copilot/settings.json"],
    slots: &[
        Slot::hub(&[".github/copilot-instructions.md"]).importing(),
        Slot::hub(&["AGENTS.md"]).importing(),
        Slot::hub(&["CLAUDE.md"]).importing(),
        Slot::hub(&[".claude/CLAUDE.md"]).below_root().importing(),
        Slot::hub(&["GEMINI.md"]),
        Slot::rules(RuleFolder::new(".github/instructions", &[".instructions.md"], &FORMAT)),
        Slot::rules(RuleFolder::new(".claude/rules", &[".md"], &FORMAT)),
    ],
    rule_format: Some(&FORMAT),
    importer: Some(Importer::new(in_text::among_marks, 8)),
    extensions: Extensions {
        subagents: Some(Subagents { folder: ".github/agents", required: &["description"] }),
        hook_files: &[".github/hooks/", ".github/copilot/settings.json"],
        ..Extensions::only(Skills {
            needs_valid_yaml: true,
            description_limit: Some(1_024),
            ..Skills::within(&[".github/skills", ".agents/skills", ".claude/skills"])
        })
    },
    ..Profile::READS_NOTHING
};

static FORMAT: RuleFormat = RuleFormat {
    key: Some("applyTo"),
    spelling: Spelling::QuotedCommas,
    globs: GlobStyle {
        read: by_path_or_name,
        negation: Negation::Widens,
        nested_start: Start::Root,
        is_established: true,
        ..GlobStyle::GENEROUS
    },
    activation,
    ..RuleFormat::UNSCOPED
};

fn activation(header: &Header<'_>) -> Activation {
    let excluded = field(header.document, "excludeAgent").map(|agents| meant(&agents.value)).unwrap_or_default();
    if excluded.iter().any(|agent| matches!(*agent, "cloud-agent" | "coding-agent")) {
        let (fault, help) = ("has an `excludeAgent` that covers Copilot CLI".to_owned(), "remove it".to_owned());
        return Activation::Never(Refusal { fault, help });
    }
    let globs: Vec<String> =
        match ["applyTo", "paths"].iter().find_map(|key| scope_value::yaml_or_line(header.document, key)) {
            Some(Scope::One(text)) if !text.is_empty() => {
                split_outside_brackets(&text).iter().map(|glob| entry(glob)).collect()
            }
            Some(Scope::List(items)) => items.iter().map(|glob| entry(glob)).collect(),
            _ => Vec::new(),
        };
    if globs.is_empty() { Activation::Always } else { Activation::Matching(globs) }
}

/// A negation is tried on the path and on the file's name, and holds back only a file that matches both ways.
fn entry(glob: &str) -> String {
    let glob = glob.trim();
    match glob.strip_prefix('!') {
        Some(negated) if negated.trim_start_matches("**/").contains('/') => "**".to_owned(),
        Some(negated) if !negated.starts_with("**") => format!("!./{negated}"),
        _ => glob.to_owned(),
    }
}

fn by_path_or_name(glob: &str) -> Result<Vec<String>, PatternError> {
    let anchored = |glob: String| match glob.strip_prefix("./") {
        Some(anchored) => anchored.to_owned(),
        None if glob.contains('/') || glob == "**" => glob,
        None => format!("**/{glob}"),
    };
    Ok(expand_all_braces(glob)?.into_iter().map(anchored).collect())
}
