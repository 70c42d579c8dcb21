//! The findings' fixes as code actions.

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse};

use super::diagnostics;
use super::edits::Changes;
use super::view::View;
use super::workspace::Workspace;
use crate::model::finding::Finding;
use crate::model::fix::{Applicability, Fix};
use crate::model::place::Place;
use crate::report::printable;

pub const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.kg");
/// A selection may hold thousands of findings, and a menu may not.
const MOST_OFFERED: usize = 50;

/// The fix of each finding on the lines asked about, and all the safe ones of the file together.
pub fn at(workspace: &mut Workspace, params: &CodeActionParams) -> Option<CodeActionResponse> {
    let (view, file) = workspace.judged(&params.text_document.uri)?;
    let findings = view.analysis()?.findings.iter().filter(|finding| diagnostics::is_shown(finding));
    let fixable: Vec<(&Finding, &Fix)> =
        findings.filter_map(|finding| Some((finding, finding.fix.as_ref()?))).collect();
    let mut actions = Vec::new();
    if is_wanted(params, &CodeActionKind::QUICKFIX) {
        let is_asked = |place: &&Place| {
            *place.file == file && place.line - 1 <= params.range.end.line && place.end_line > params.range.start.line
        };
        let mut near: Vec<_> = fixable
            .iter()
            .filter_map(|(finding, fix)| Some((diagnostics::places(finding).find(is_asked)?, *finding, *fix)))
            .take(MOST_OFFERED)
            .collect();
        near.sort_by_cached_key(|(place, ..)| {
            let range = view.range(place);
            range.end < params.range.start || params.range.end < range.start
        });
        actions.extend(near.into_iter().filter_map(|(place, finding, fix)| quick_fix(&view, place, finding, fix)));
    }
    if is_wanted(params, &FIX_ALL) {
        actions.extend(fix_all(&view, &file, fixable.iter().map(|(_, fix)| *fix)));
    }
    Some(actions.into_iter().map(Into::into).collect())
}

/// A kind stands for those below it too: `source` for `source.fixAll.kg`.
fn is_wanted(params: &CodeActionParams, kind: &CodeActionKind) -> bool {
    let covers = |wanted: &CodeActionKind| {
        let rest = kind.as_str().strip_prefix(wanted.as_str());
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.') || wanted.as_str().is_empty())
    };
    params.context.only.as_ref().is_none_or(|only| only.iter().any(covers))
}

fn quick_fix(view: &View, place: &Place, finding: &Finding, fix: &Fix) -> Option<CodeAction> {
    let is_safe = fix.applicability == Applicability::Safe;
    let verb = if is_safe { "Fix" } else { "Likely fix for" };
    Some(CodeAction {
        title: printable(&format!("{verb} `{}`: {}", finding.subject, fix.message)),
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![diagnostics::of_finding(view, finding, place)]),
        edit: Some(Changes::of_fix(view, fix)?.into_edit(view)?),
        is_preferred: Some(is_safe),
        ..CodeAction::default()
    })
}

/// Editors run it on a save, so it touches no other file.
fn fix_all<'a>(view: &View, file: &str, fixes: impl Iterator<Item = &'a Fix>) -> Option<CodeAction> {
    let mut changes = Changes::default();
    let safe = fixes.filter(|fix| fix.applicability == Applicability::Safe);
    for edit in safe.flat_map(|fix| &fix.edits).filter(|edit| edit.file == file) {
        changes.add(view, edit)?;
    }
    changes.leave_generated_lines(view.analysis()?);
    Some(CodeAction {
        title: "Apply all of kg's safe fixes in this file".into(),
        kind: Some(FIX_ALL),
        edit: Some(changes.into_edit(view)?),
        ..CodeAction::default()
    })
}
