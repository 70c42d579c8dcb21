//! The report in three bands.

use std::collections::BTreeMap;

use owo_colors::{OwoColorize, Style};
use rayon::prelude::*;

use super::snippet::Snippets;
use super::{harm, printable, summary};
use crate::analysis::{Analysis, registry};
use crate::model::code::Code;
use crate::model::counted;
use crate::model::extractor::{Extractor, GraphStatus, ParserStatus};
use crate::model::finding::{Band, Finding};

const TITLE_WIDTH: usize = 15;

pub fn render(analysis: &Analysis, verbose: bool) -> String {
    render_opening_with(analysis, &[], verbose)
}

/// The defects with one of `codes` come first, in that order.
pub fn render_opening_with(analysis: &Analysis, codes: &[Code], verbose: bool) -> String {
    let band = |band: Band| analysis.findings.iter().filter(|finding| finding.band == band).collect::<Vec<_>>();
    let (mut defect_band, expected_band, parser_band) = (band(Band::Defect), band(Band::Expected), band(Band::Parser));
    harm::sort(analysis, &mut defect_band);
    defect_band.sort_by_key(|finding| codes.iter().take_while(|code| **code != finding.code).count());
    let defects = section("DEFECTS", &defects(analysis, &defect_band));
    let expected = match verbose {
        true => section("EXPECTED", &expected(&expected_band)),
        false => one_line("EXPECTED", &expected_counts(&expected_band)),
    };
    let parser = match verbose || analysis.status() != GraphStatus::Healthy || !parser_band.is_empty() {
        true => section("PARSER STATUS", &parser_status(analysis, &parser_band)),
        false => one_line("PARSER STATUS", &parser_counts(&analysis.extractors)),
    };
    let bands = if analysis.status() == GraphStatus::Broken {
        [parser, defects, expected]
    } else {
        [defects, expected, parser]
    };
    bands.concat() + &summary::render(analysis)
}

fn section(title: &str, body: &str) -> String {
    if body.is_empty() {
        return one_line(title, "none");
    }
    format!("{}\n{}\n\n", title.bold().underline(), body.trim_end())
}

fn one_line(title: &str, body: &str) -> String {
    format!("{:TITLE_WIDTH$}{body}\n", title.bold())
}

fn defects(analysis: &Analysis, findings: &[&Finding]) -> String {
    findings.par_iter().map_init(|| Snippets::new(analysis), |snippets, finding| snippets.render(finding)).collect()
}

/// The EXPECTED band by whether a reason allows the finding, and by code.
fn expected_groups<'a>(findings: &[&'a Finding]) -> Vec<((bool, Code), Vec<&'a Finding>)> {
    let mut by_code: BTreeMap<(bool, Code), Vec<&Finding>> = BTreeMap::new();
    for finding in findings {
        by_code.entry((finding.allowed.is_some(), finding.code)).or_default().push(finding);
    }
    let mut groups = Vec::from_iter(by_code);
    groups.sort_by_key(|((is_allowed, code), _)| (*is_allowed, registry::CODES.rank(*code)));
    groups
}

fn expected_counts(findings: &[&Finding]) -> String {
    if findings.is_empty() {
        return "none".into();
    }
    let counts = expected_groups(findings).into_iter().map(|((is_allowed, code), findings)| {
        format!("{} {}{}", findings.len(), if is_allowed { "allowed " } else { "" }, code.name())
    });
    format!("{} {}", counts.collect::<Vec<_>>().join(", "), "(--verbose lists them)".dimmed())
}

fn expected(findings: &[&Finding]) -> String {
    let mut lines = String::new();
    for ((is_allowed, code), findings) in expected_groups(findings) {
        let meaning = if is_allowed {
            "Allowed, with a reason."
        } else if code.band == Band::Expected {
            code.summary
        } else {
            "Worth knowing; fails nothing."
        };
        lines += &format!("  {} ({})  {}\n", code.name().bold(), findings.len(), meaning.dimmed());
        for finding in findings {
            let detail = match &finding.allowed {
                Some(reason) => format!("{}: {reason}", finding.subject),
                None => finding.message.clone(),
            };
            lines += &format!("    {}\n", printable(&format!("{}  {detail}", finding.place)));
        }
    }
    lines
}

fn parser_counts(extractors: &[Extractor]) -> String {
    let total = |of: fn(&Extractor) -> usize| extractors.iter().map(of).sum::<usize>();
    let (seen, emitted) = (total(|extractor| extractor.seen), total(|extractor| extractor.emitted));
    format!("{} {}: {seen} seen, {emitted} emitted", counted(extractors.len(), "parser"), "ok".green())
}

fn parser_status(analysis: &Analysis, failures: &[&Finding]) -> String {
    let snippets = Snippets::new(analysis);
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
    lines + "\n" + &failures.iter().map(|failure| snippets.render(failure)).collect::<String>()
}
