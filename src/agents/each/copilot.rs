//! Copilot in VS Code, from its documentation and source. Its command line is another agent.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::glob::GlobStyle;
use crate::agents::profile::{Profile, RuleFolder, Slot};
use crate::agents::rule_header::{Activation, Fault, Header, RuleFormat, Spelling};
use crate::model::pattern::{PatternError, expand_braces};

pub static PROFILE: Profile = Profile {
    is_gating: true,
    signs: &[".github/prompts", ".github/agents", ".github/chatmodes", ".github/skills"],
    own_hubs: &[HUB],
    strays: &[("copilot-instructions.md", HUB), (".github/instructions/copilot-instructions.md", HUB)],
    slots: &[
        Slot::hub(&[HUB]).at_root(),
        Slot::hub(&["AGENTS.md"]).at_root(),
        Slot::hub(&["CLAUDE.md"]).at_root(),
        Slot::hub(&[".claude/CLAUDE.md"]).at_root(),
        Slot::hub(&["CLAUDE.local.md"]).at_root(),
        Slot::rules(RuleFolder::new(".github/instructions", &[".instructions.md"], &FORMAT)),
        Slot::rules(super::claude::RULES).at_root(),
    ],
    rule_format: Some(&FORMAT),
    prompt_folders: &[".github/agents", ".github/prompts", ".github/chatmodes"],
    extensions: Extensions {
        server_files: &[".vscode/mcp.json"],
        ..Extensions::only(Skills::within(&[".github/skills", ".agents/skills", ".claude/skills"]))
    },
    ..Profile::READS_NOTHING
};

const HUB: &str = ".github/copilot-instructions.md";

static FORMAT: RuleFormat = RuleFormat {
    key: Some("applyTo"),
    spelling: Spelling::QuotedCommas,
    globs: GlobStyle {
        read: like_vs_code,
        ignores_case: true,
        has_escapes: false,
        is_established: true,
        ..GlobStyle::GENEROUS
    },
    activation: |header| {
        if header.has_list() { Activation::OnRequest } else { header.matching_or(Activation::OnRequest) }
    },
    unscoped: "VS Code never attaches the rule by path",
    fault,
    ..RuleFormat::UNSCOPED
};

fn fault<'a>(header: &Header<'a>) -> Option<Fault<'a>> {
    let written = header.document.text.slice(&header.own_field()?.value.range);
    if header.has_list() {
        return header.misspelt("VS Code drops an `applyTo` that is a list, so the rule is never attached by path");
    }
    if header.is_yaml() {
        return None;
    }
    if written.starts_with('{') {
        return header.misspelt("VS Code drops an unquoted `applyTo` that starts with `{`");
    }
    if written.matches('"').count() > 2 {
        return header.misspelt("VS Code keeps only the first quoted glob of `applyTo`");
    }
    None
}

fn like_vs_code(glob: &str) -> Result<Vec<String>, PatternError> {
    let has_nested_braces = glob.split('}').any(|part| part.matches('{').count() > 1);
    let at_any_depth = |glob: String| {
        // It has no escapes: a backslash is a letter of the name.
        let glob = glob.replace('\\', "\\\\");
        match glob.as_str() {
            "*" | "**" | "**/*" => "**".to_owned(),
            _ if glob.starts_with("**/") || glob.starts_with('/') => glob,
            _ => format!("**/{glob}"),
        }
    };
    let globs = expand_braces(glob)?;
    Ok(if has_nested_braces { Vec::new() } else { globs.into_iter().map(at_any_depth).collect() })
}
