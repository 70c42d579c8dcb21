//! Findings as the editor's diagnostics.

use std::collections::BTreeMap;
use std::sync::Arc;

use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams, Range, Uri,
};

use super::view::View;
use crate::analysis::AnalysisError;
use crate::config::{self, ConfigError};
use crate::git::GitError;
use crate::model::finding::{Band, Finding, Level};
use crate::model::place::Place;
use crate::report::printable;
use crate::syntax::text::Text;

const SOURCE: &str = "kg";
/// Editors slow down on more, and show no more themselves.
const MOST_IN_A_FILE: usize = 1_000;
const MOST_RELATED: usize = 20;

/// What the editor has been sent, by URI.
#[derive(Default)]
pub struct Published(BTreeMap<String, PublishDiagnosticsParams>);

impl Published {
    /// Returns what must be sent to bring the editor from the old reports to the new.
    pub fn replace_with(&mut self, reports: Vec<PublishDiagnosticsParams>) -> Vec<PublishDiagnosticsParams> {
        let mut new: BTreeMap<String, PublishDiagnosticsParams> = BTreeMap::new();
        for report in reports {
            // A file of a nested repository is a buffer of the outer one too, which has nothing to say of it.
            let known = new.entry(report.uri.as_str().to_owned()).or_insert_with(|| empty(&report.uri, report.version));
            known.diagnostics.extend(report.diagnostics);
        }
        let old = std::mem::replace(&mut self.0, new);
        let gone = old.iter().filter(|(uri, report)| !self.0.contains_key(*uri) && !report.diagnostics.is_empty());
        let changed = self.0.iter().filter(|(uri, report)| old.get(*uri) != Some(report));
        gone.map(|(_, report)| empty(&report.uri, None)).chain(changed.map(|(_, report)| report.clone())).collect()
    }
}

fn empty(uri: &Uri, version: Option<i32>) -> PublishDiagnosticsParams {
    PublishDiagnosticsParams::new(uri.clone(), Vec::new(), version)
}

/// A report for each buffer, and for each other file that has findings.
pub fn of(view: &View) -> Vec<PublishDiagnosticsParams> {
    let mut by_file: BTreeMap<&str, Vec<Diagnostic>> = view.open_files().map(|file| (file, Vec::new())).collect();
    if let Some(error) = config_error(view) {
        by_file.entry(config::FILE_NAME).or_default().push(of_config(view, error));
    }
    for finding in view.analysis().into_iter().flat_map(|analysis| &analysis.findings).filter(|it| is_shown(it)) {
        for place in places(finding) {
            let listed = by_file.entry(&place.file).or_default();
            if listed.len() < MOST_IN_A_FILE {
                listed.push(of_finding(view, finding, place));
            }
        }
    }
    let mut reports = Vec::new();
    for (file, diagnostics) in by_file {
        let open = view.buffers(file).map(|buffer| (buffer.uri.clone(), Some(buffer.version)));
        let closed = view.project.uri_of(file).filter(|_| view.is_opened && view.buffer(file).is_none());
        let uris = open.chain(closed.map(|uri| (uri, None)));
        reports.extend(uris.map(|(uri, version)| PublishDiagnosticsParams::new(uri, diagnostics.clone(), version)));
    }
    reports
}

/// Why the repository has no diagnostics, unless it has nothing to check.
pub fn failure(view: &View) -> Option<String> {
    let error = view.project.verdict()?.as_ref().err()?;
    let is_empty = matches!(error.downcast_ref(), Some(AnalysisError::NothingToCheck(_)))
        || matches!(error.downcast_ref(), Some(GitError::Empty { .. }));
    // Whoever is typing in kg.toml sees its diagnostic, and would get a message for each keystroke.
    let is_in_sight = config_error(view).is_some() && view.buffer(config::FILE_NAME).is_some();
    (!is_empty && !is_in_sight).then(|| format!("nothing is checked in {}: {error:#}", view.project.root.display()))
}

pub fn is_shown(finding: &Finding) -> bool {
    finding.band != Band::Expected
}

/// Where a finding is marked: at its place, and at each other reference that it stands for.
pub fn places(finding: &Finding) -> impl Iterator<Item = &Place> {
    let repeats = finding.related.iter().filter(|related| related.subject.is_some());
    std::iter::once(&finding.place).chain(repeats.map(|related| &related.place))
}

pub fn of_finding(view: &View, finding: &Finding, at: &Place) -> Diagnostic {
    let others = finding.related.iter().filter(|related| related.place != *at).take(MOST_RELATED);
    let related = others.filter_map(|related| {
        let location = view.location(&related.place)?;
        Some(DiagnosticRelatedInformation { location, message: printable(&related.label) })
    });
    let help = Some(&finding.help).filter(|help| !help.is_empty()).map(|help| format!("\nhelp: {}", printable(help)));
    let severity = match finding.level {
        Level::Error => DiagnosticSeverity::ERROR,
        Level::Warning => DiagnosticSeverity::WARNING,
        Level::Info => DiagnosticSeverity::INFORMATION,
    };
    Diagnostic {
        code: Some(NumberOrString::String(finding.code.name().to_owned())),
        related_information: Some(related.collect::<Vec<_>>()).filter(|related| !related.is_empty()),
        ..diagnostic(view.range(at), severity, printable(&finding.message) + &help.unwrap_or_default())
    }
}

/// An error in the repository's own kg.toml.
fn config_error<'a>(view: &View<'a>) -> Option<&'a ConfigError> {
    match view.project.verdict()?.as_ref().err()?.downcast_ref()? {
        AnalysisError::Config(error) if &*error.place.file == config::FILE_NAME => Some(error),
        _ => None,
    }
}

fn of_config(view: &View, error: &ConfigError) -> Diagnostic {
    let typed = view.buffer(config::FILE_NAME).map(|buffer| buffer.text.as_bytes().to_vec());
    let text = typed.and_then(|bytes| Text::decode(config::FILE_NAME, bytes).ok());
    let range =
        text.map_or_else(|| view.range(&error.place), |text| view.ruler_of(Arc::new(text)).range_of(&error.place));
    let message = format!("{}\nNothing else is checked until this is mended.", printable(&error.message));
    diagnostic(range, DiagnosticSeverity::ERROR, message)
}

fn diagnostic(range: Range, severity: DiagnosticSeverity, message: String) -> Diagnostic {
    Diagnostic { range, severity: Some(severity), source: Some(SOURCE.into()), message, ..Diagnostic::default() }
}
