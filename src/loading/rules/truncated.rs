//! A file that its agent stops reading before the end.

use std::collections::HashMap;

use crate::agents::dialect::Dialect;
use crate::agents::rule_header::{field, setting};
use crate::instructions::Inventory;
use crate::loading::loads::{Load, Loading, Trigger};
use crate::model::agent::Agent;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::place::Place;
use crate::model::{counted, path};
use crate::rule::{About, Context, Example, Rule};
use crate::sources::Sources;
use crate::syntax::data;
use crate::syntax::markdown::{BlockKind, Document, unwrapped};

pub const CODE: Code =
    Code::defect("truncated", Level::Warning, Owner::Source, "The agent stops reading before the end.");

pub static RULE: Rule<Loading> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "The file, or the chain that it ends, is over the agent's size budget, and the agent says nothing.",
        remedy: "Move detail into notes that the file points to.",
        example: Example {
            given: &[(".codex/config.toml", "project_doc_max_bytes = 24\n")],
            before: &[("AGENTS.md", "Use tabs.\n\nNever push to the main branch.\n")],
            after: &[("AGENTS.md", "Use tabs.\n")],
        },
    },
    check,
};

const CODEX_CHAIN_BYTES: usize = 32_768;
const WINDSURF_RULE_CHARACTERS: usize = 12_000;
const SKILL_DESCRIPTION_CHARACTERS: usize = 1_536;
const HEADINGS_SHOWN: usize = 6;

fn check(context: &Context<'_>, loading: &Loading) -> Vec<Finding> {
    let Context { sources, inventory, .. } = *context;
    let mut findings = codex(sources, inventory, loading);
    for member in inventory.members.values() {
        let Some(document) = &member.document else { continue };
        let installed =
            |is: fn(Dialect, &str) -> bool| member.installs.iter().any(|install| is(install.dialect, &install.at));
        if installed(|dialect, _| dialect == Dialect::Rule(Agent::Windsurf)) {
            findings.extend(windsurf(document));
        }
        if installed(|dialect, at| matches!(dialect, Dialect::Skill { .. }) && at.contains(".claude/skills/")) {
            findings.extend(skill(document));
        }
    }
    findings
}

/// One budget serves the whole chain from the root down, and the root spends it first.
fn codex(sources: &Sources, inventory: &Inventory, loading: &Loading) -> Vec<Finding> {
    let chain_of = |load: &'_ Load| match &load.trigger {
        Trigger::Under(folder) if load.agent == Agent::Codex => Some(folder.clone()),
        _ => None,
    };
    let by_folder: HashMap<String, &Load> =
        loading.loads.iter().filter_map(|load| Some((chain_of(load)?, load))).collect();
    let configured = || {
        data::toml(&*sources.glance(".codex/config.toml").ok()?)
            .ok()?
            .get("project_doc_max_bytes")?
            .text()?
            .replace('_', "")
            .parse()
            .ok()
    };
    let budget: usize = configured().unwrap_or(CODEX_CHAIN_BYTES);
    let cut = |(folder, load): (&String, &&Load)| {
        let above: Vec<&Load> = path::ancestors(folder)
            .filter(|_| !folder.is_empty())
            .filter_map(|above| by_folder.get(above).copied())
            .collect();
        let spent: usize = above.iter().map(|load| load.bytes).sum();
        // A file past an earlier cut is lost too, but that cut is the cause.
        let left = budget.checked_sub(spent).filter(|left| load.bytes > *left && budget > 0)?;
        let document = inventory.members.get(&load.file)?.document.as_ref()?;
        let stored = sources.snapshot.read(&load.file).ok()?;
        let line = memchr::memchr_iter(b'\n', stored.get(..left)?).count() as u32 + 1;
        let shared =
            if above.is_empty() { String::new() } else { format!(", of which the files above it take {spent}") };
        let message = format!(
            "Codex stops reading `{}` at line {line}: its budget is {budget} bytes{shared}{}",
            load.file,
            lost_headings(document, line)
        );
        let finding = Finding::new(CODE, &load.file, Place::line(&load.file, line), message).label("cut here");
        let cause = above
            .first()
            .map(|nearest| format!("`{}` and the files above it leave {left} bytes of Codex's budget", nearest.file));
        Some(Finding {
            cause,
            ..finding.help(format!(
                "move at least {} into notes that the file points to",
                counted(load.bytes - left, "byte")
            ))
        })
    };
    by_folder.iter().filter_map(cut).collect()
}

fn lost_headings(document: &Document, line: u32) -> String {
    let headings = document.blocks.iter().filter(|block| {
        matches!(block.kind, BlockKind::Heading(_)) && document.text.line_of(block.range.start) >= line
    });
    let lost: Vec<String> = headings.map(|heading| format!("\"{}\"", unwrapped(document.source(heading)))).collect();
    match lost.len() {
        0 => String::new(),
        count if count <= HEADINGS_SHOWN => format!("; it loses {}", lost.join(", ")),
        count => {
            format!("; it loses {} and {} more sections", lost[..HEADINGS_SHOWN].join(", "), count - HEADINGS_SHOWN)
        }
    }
}

fn windsurf(document: &Document) -> Option<Finding> {
    let (offset, _) = document.text.content.char_indices().nth(WINDSURF_RULE_CHARACTERS)?;
    let (file, line) = (document.path(), document.text.line_of(offset));
    let message = format!(
        "`{file}` passes Windsurf's limit of {WINDSURF_RULE_CHARACTERS} characters at line {line}{}",
        lost_headings(document, line)
    );
    Some(
        Finding::new(CODE, file, Place::line(file, line), message)
            .label("the limit falls here")
            .help("split the rule in two"),
    )
}

fn skill(document: &Document) -> Option<Finding> {
    let length: usize = ["description", "when_to_use"]
        .iter()
        .filter_map(|key| setting(document, key))
        .map(|text| text.chars().count())
        .sum();
    let place =
        document.place(&field(document, "description").filter(|_| length > SKILL_DESCRIPTION_CHARACTERS)?.key_range);
    let message = format!(
        "Claude Code cuts a skill's description at {SKILL_DESCRIPTION_CHARACTERS} characters, and this one has {length}"
    );
    Some(
        Finding::new(CODE, document.path(), place, message)
            .help("shorten `description` and `when_to_use`, with the main use first"),
    )
}
