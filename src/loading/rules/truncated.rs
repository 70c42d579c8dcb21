//! A file that its agent stops reading before the end.

use std::collections::HashSet;

use crate::instructions::provenance::Provenance;
use crate::loading::loads::{Cut, Load, Loading};
use crate::model::code::Code;
use crate::model::counted;
use crate::model::finding::{Cause, Finding, Level, Owner};
use crate::model::place::Place;
use crate::prose::language;
use crate::prose::word_list::Words;
use crate::rule::{About, Context, Example, Rule};
use crate::syntax::markdown::{BlockKind, Document, unwrapped};

pub const CODE: Code =
    Code::defect("truncated", Level::Warning, Owner::Source, "The agent stops reading before the end.");

pub static RULE: Rule<Loading> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "The file, or the chain that it ends, is over the agent's size budget, and the agent says nothing. The loss of a \
            few last lines with no heading and no order in them is listed as expected.",
        remedy: "Move detail into notes that the file points to.",
        example: Example {
            given: &[(".codex/config.toml", "project_doc_max_bytes = 24\n")],
            before: &[("AGENTS.md", "Use tabs.\n\nNever push to the main branch.\n")],
            after: &[("AGENTS.md", "Use tabs.\n")],
        },
    },
    check,
};

const HEADINGS_SHOWN: usize = 6;
/// Of Codex's budget, this leaves 512 bytes.
const BUDGET_PER_SLIGHT_LOSS: usize = 64;
static ORDERING: Words = Words::new("must|never|always|do not|don't|shall|required|forbid*|important|critical");

fn check(context: &Context<'_>, loading: &Loading) -> Vec<Finding> {
    let mut seen = HashSet::new();
    let report = |load: &Load| {
        let (cut, member) = (load.cut.as_ref()?, context.inventory.members.get(&load.file)?);
        let document = member.document.as_ref().filter(|_| member.provenance != Provenance::Shipped)?;
        // A hub that links to one below it is read twice there, and whole the first time.
        if cut.after.as_ref() == Some(&load.file) || !seen.insert((load.agent, load.file.clone(), cut.kept)) {
            return None;
        }
        let finding = if cut.budget.is_shared { in_chain(load, cut, document) } else { alone(load, cut, document) };
        Some(if loses_little(cut, document) { finding.expected() } else { finding })
    };
    // Cursor reads others' hubs, and its limit is no concern where nobody uses it.
    loading.in_use.iter().flat_map(|agent| loading.entries(*agent)).filter_map(report).collect()
}

/// Only the end of a chain's last section goes, and it gives no order.
fn loses_little(cut: &Cut, document: &Document) -> bool {
    let line = document.text.line_of(cut.offset);
    let lost = &document.text.content[document.text.line_start(line)..];
    cut.budget.is_shared
        && lost.len() * BUDGET_PER_SLIGHT_LOSS <= cut.budget.size
        && lost_headings(document, line).is_empty()
        && !ORDERING.found_in(lost)
        && !language::is_foreign(document)
}

fn in_chain(Load { agent, file, .. }: &Load, cut: &Cut, document: &Document) -> Finding {
    let (title, size, unit) = (agent.title(), cut.budget.size, cut.budget.unit.name());
    let line = document.text.line_of(cut.offset);
    let shared = cut.after.as_ref().map(|_| format!(", of which the files above it take {}", size - cut.kept));
    let message = format!(
        "{title} stops reading `{file}` at line {line}: its budget is {size} {unit}s{}{}",
        shared.unwrap_or_default(),
        lost_headings(document, line)
    );
    let cause = |nearest| format!("`{nearest}` and the files above it leave {} {unit}s of {title}'s budget", cut.kept);
    // Where the files above take most of the budget, they are what to shorten, once for all the files below them.
    let is_crowded_out = cut.after.is_some() && cut.kept * 2 < size;
    let from = if is_crowded_out {
        "from the files above it into notes that they point to"
    } else {
        "into notes that the file points to"
    };
    let help = format!("move at least {} {from}", counted(cut.lost, unit));
    let finding = Finding::new(CODE, file, Place::line(file, line), message).label("cut here").help(help);
    Finding { cause: cut.after.as_ref().map(cause).map(Cause::Shared), ..finding }
}

fn alone(Load { agent, file, .. }: &Load, cut: &Cut, document: &Document) -> Finding {
    let (size, unit, line) = (cut.budget.size, cut.budget.unit.name(), document.text.line_of(cut.offset));
    let message = format!(
        "`{file}` passes {}'s limit of {size} {unit}s at line {line}{}",
        agent.title(),
        lost_headings(document, line)
    );
    Finding::new(CODE, file, Place::line(file, line), message)
        .label("the limit falls here")
        .help("split the file in two")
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
