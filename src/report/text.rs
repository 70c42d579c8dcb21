//! The report in three bands.

use std::collections::BTreeMap;

use owo_colors::{OwoColorize, Style};
use rayon::prelude::*;

use super::printable;
use super::snippet::Snippets;
use crate::analysis::{Analysis, registry};
use crate::git::Origin;
use crate::instructions::member::Role;
use crate::model::code::Code;
use crate::model::counted;
use crate::model::extractor::{Extractor, GraphStatus, ParserStatus};
use crate::model::finding::{Band, Finding, Level};

/// Findings that share a cause are folded into the first once there are this many.
const LEAST_GROUPED: usize = 3;
/// How many subjects of one expected code, or of one group, are listed without `--verbose`.
const EXPECTED_SHOWN: usize = 6;
const GROUPED_SHOWN: usize = 12;
const WIDTH: usize = 110;

pub fn render(analysis: &Analysis, verbose: bool) -> String {
    let snippets = Snippets::new(analysis);
    let band = |band: Band| analysis.findings.iter().filter(|finding| finding.band == band).collect::<Vec<_>>();
    let defects = section("DEFECTS", &defects(analysis, &band(Band::Defect), verbose));
    let expected = section("EXPECTED", &expected(&band(Band::Expected), verbose));
    let parser = section("PARSER STATUS", &parser_status(analysis, &snippets, &band(Band::Parser)));
    let bands = if analysis.status() == GraphStatus::Broken {
        [parser, defects, expected]
    } else {
        [defects, expected, parser]
    };
    bands.concat() + &summary(analysis)
}

fn section(title: &str, body: &str) -> String {
    let body = if body.is_empty() { "  none" } else { body.trim_end() };
    format!("{}\n{body}\n\n", title.bold().underline())
}

fn defects(analysis: &Analysis, findings: &[&Finding], verbose: bool) -> String {
    let cause = |finding: &'_ Finding| Some((finding.code, finding.level, finding.cause.clone().filter(|_| !verbose)?));
    let mut groups: BTreeMap<(Code, Level, String), Vec<&Finding>> = BTreeMap::new();
    for (cause, finding) in findings.iter().filter_map(|finding| Some((cause(finding)?, *finding))) {
        groups.entry(cause).or_default().push(finding);
    }
    let render = |snippets: &mut Snippets<'_>, finding: &&Finding| match cause(finding)
        .and_then(|cause| groups.get(&cause))
        .filter(|group| group.len() >= LEAST_GROUPED)
    {
        None => Some(snippets.render(finding, &[])),
        Some(group) if !std::ptr::eq(group[0], *finding) => None,
        Some(group) => {
            let heading =
                format!("{} more share the cause: {}", group.len() - 1, finding.cause.as_deref().unwrap_or_default());
            let listed =
                group[1..].iter().take(GROUPED_SHOWN).map(|other| format!("{}  {}", other.place, other.subject));
            let rest = (group.len() - 1 > GROUPED_SHOWN).then(|| "--verbose shows them all".to_owned());
            Some(snippets.render(finding, &std::iter::once(heading).chain(listed).chain(rest).collect::<Vec<_>>()))
        }
    };
    findings.par_iter().map_init(|| Snippets::new(analysis), render).flatten_iter().collect()
}

fn expected(findings: &[&Finding], verbose: bool) -> String {
    let mut by_code: BTreeMap<(bool, Code), Vec<&Finding>> = BTreeMap::new();
    findings
        .iter()
        .for_each(|finding| by_code.entry((finding.allowed.is_some(), finding.code)).or_default().push(finding));
    let mut lines = String::new();
    let mut by_code = Vec::from_iter(by_code);
    by_code.sort_by_key(|((is_allowed, code), _)| (*is_allowed, registry::CODES.rank(*code)));
    for ((is_allowed, code), findings) in by_code {
        let meaning = if is_allowed {
            "Allowed, with a reason."
        } else if code.band == Band::Expected {
            code.summary
        } else {
            "Worth knowing; fails nothing."
        };
        lines += &format!("  {} ({})  {}\n", code.name().bold(), findings.len(), meaning.dimmed());
        if verbose || is_allowed {
            let shown = if verbose { usize::MAX } else { GROUPED_SHOWN };
            for finding in findings.iter().take(shown) {
                let detail = finding
                    .allowed
                    .as_ref()
                    .map_or_else(|| finding.message.clone(), |reason| format!("{}: {reason}", finding.subject));
                lines += &format!("    {}\n", printable(&format!("{}  {detail}", finding.place)));
            }
            lines.extend(
                (findings.len() > shown).then(|| format!("    and {} more (--verbose)\n", findings.len() - shown)),
            );
        } else {
            lines += &subjects(&findings);
        }
    }
    lines
}

fn subjects(findings: &[&Finding]) -> String {
    let mut seen = std::collections::HashSet::new();
    let mut names: Vec<String> = findings
        .iter()
        .filter(|finding| seen.insert(&finding.subject))
        .map(|finding| printable(&finding.subject))
        .collect();
    if names.len() > EXPECTED_SHOWN + 1 {
        let more = names.drain(EXPECTED_SHOWN..).count();
        names.push(format!("and {more} more (--verbose)"));
    }
    let mut lines: Vec<String> = Vec::new();
    for name in names {
        match lines.last_mut() {
            Some(line) if line.len() + name.len() + 2 <= WIDTH => *line += &format!(", {name}"),
            _ => lines.push(format!("    {name}")),
        }
    }
    lines.join(",\n") + "\n"
}

fn parser_status(analysis: &Analysis, snippets: &Snippets<'_>, failures: &[&Finding]) -> String {
    let width = |of: fn(&Extractor) -> usize| analysis.extractors.iter().map(of).max().unwrap_or(0).min(60);
    let (status_width, source_width) =
        (width(|extractor| extractor.status().name().len()), width(|extractor| extractor.source.chars().count()));
    let mut lines = String::new();
    for extractor in &analysis.extractors {
        let style = match extractor.status() {
            ParserStatus::Ok => Style::new().green(),
            ParserStatus::Degraded => Style::new().yellow().bold(),
            _ => Style::new().red().bold(),
        };
        let unparsed = extractor.faults.iter().filter(|fault| fault.status == ParserStatus::Degraded).count();
        let status = format!("{:status_width$}", extractor.status().name());
        let counts = format!("{} seen, {} emitted, {unparsed} unparsed", extractor.seen, extractor.emitted);
        lines += &format!("  {}  {:source_width$}  {counts}\n", status.style(style), printable(&extractor.source));
    }
    lines + "\n" + &failures.iter().map(|failure| snippets.render(failure, &[])).collect::<String>()
}

/// One line: the verdict, and what it covers, so that silence can be trusted.
fn summary(analysis: &Analysis) -> String {
    let (errors, warnings) = (analysis.count(Level::Error), analysis.count(Level::Warning));
    let style = match (errors, warnings) {
        (0, 0) => Style::new().green(),
        (0, _) => Style::new().yellow(),
        _ => Style::new().red(),
    };
    let verdict = format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"));
    let status = match analysis.status() {
        GraphStatus::Broken => "graph BROKEN, so this report is incomplete".red().bold().to_string(),
        status => format!("graph {}", status.name()),
    };
    let origin = match &analysis.sources.snapshot.origin {
        Origin::Index => "staged files".to_owned(),
        Origin::Commit(revision) => printable(revision),
        Origin::Worktree => "the working tree".to_owned(),
        Origin::Memory => "the sample".to_owned(),
    };
    let history = analysis.history.searched(&analysis.sources.snapshot).map_or(String::new(), |it| format!("; {it}"));
    format!(
        "{}; {status}; read {} from {origin}{history}; no index is stored\n",
        verdict.style(style.bold()),
        coverage(analysis)
    )
}

fn coverage(analysis: &Analysis) -> String {
    let stats = analysis.coverage();
    let skills = analysis.inventory.with_role(Role::Skill).filter(|(_, skill)| skill.document.is_some()).count();
    let rows = if stats.maps == 0 {
        String::new()
    } else {
        format!(" ({}, {} not comparable)", counted(stats.rows, "row"), stats.rows_not_comparable)
    };
    let records =
        analysis.graph.nodes().filter(|node| node.place.is_some() && !matches!(node.kind(), "task" | "check")).count();
    let always = [counted(stats.hubs, "hub"), counted(stats.maps, "map") + &rows, counted(stats.notes, "note")];
    let others = analysis.references.linked_documents.saturating_sub(stats.hubs + stats.notes + skills);
    let optional = [(skills, "skill"), (records, "record"), (others, "other document")];
    always
        .into_iter()
        .chain(optional.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun)))
        .collect::<Vec<_>>()
        .join(", ")
}
