//! A map, pinned header or pointer table names a path that is not there.

use std::collections::HashSet;

use crate::instructions::layer::{Form, Layer};
use crate::instructions::locator::{Locator, Presence};
use crate::instructions::scope::{Extent, Scope};
use crate::model::code::Code;
use crate::model::finding::{Finding, Level};
use crate::model::path;
use crate::model::pattern::literal_folder;
use crate::prose::segments::Narrowing;
use crate::prose::token::TokenKind;
use crate::prose::words::PLACEHOLDERS;

pub fn run(locator: &Locator<'_>, layer: &Layer, pointers: &[Scope]) -> Vec<Finding> {
    let is_pinned =
        |note: &String| layer.declarations.get(note).is_some_and(|declared| declared.form == Form::PinnedHeader);
    let claimed = layer.claims.iter().filter(|claim| is_pinned(&claim.note)).map(|claim| &claim.scope);
    let routed = layer.routes.iter().filter(|route| layer.maps[route.map].strict).map(|route| &route.scope);
    let mut findings: Vec<Finding> =
        claimed.chain(routed).filter_map(|scope| pinned(locator, layer, scope, Code::DeadScope)).collect();
    findings.extend(pointers.iter().filter_map(|pointer| pinned(locator, layer, pointer, Code::Dangling)));
    findings.extend(discovered_scopes(locator, layer));
    findings.extend(discovered_targets(locator, layer));
    findings
}

fn pinned(locator: &Locator<'_>, layer: &Layer, scope: &Scope, for_globs: Code) -> Option<Finding> {
    let (Extent::File(file) | Extent::Folder(file) | Extent::Glob(file)) = &scope.extent else { return None };
    let token = &scope.token;
    match scope.presence {
        Presence::Ignored => Some(Finding::new(
            Code::IgnoredTarget,
            &token.text,
            token.place.clone(),
            format!("`{}` is gitignored, so kg cannot tell whether it exists", token.text),
        )),
        Presence::Unlisted => {
            // An unreadable manifest has been reported, and lists nothing.
            let manifest = layer
                .manifests
                .iter()
                .find(|manifest| path::is_under(file, manifest.folder()) && !manifest.entries.is_empty())?;
            let entry = path::below(file, manifest.folder())?;
            let finding = Finding::new(
                Code::Dangling,
                &token.text,
                token.place.clone(),
                format!("`{}` is unavailable: it is neither tracked nor listed in `{}`", token.text, manifest.path),
            );
            Some(
                finding
                    .label("named here")
                    .help(format!("add the line `{entry}` to `{}`, or correct the path", manifest.path)),
            )
        }
        Presence::Missing if scope.error.is_none() && !scope.token.text.starts_with('/') => {
            Some(missing(locator, scope, for_globs).level(Level::Error))
        }
        _ => None,
    }
}

fn missing(locator: &Locator<'_>, scope: &Scope, for_globs: Code) -> Finding {
    let token = &scope.token;
    let (code, fault) = if token.kind == TokenKind::Glob {
        (for_globs, "matches no tracked file")
    } else {
        (Code::Dangling, "does not exist")
    };
    let start = match &scope.extent {
        Extent::File(start) | Extent::Folder(start) => start,
        Extent::Glob(glob) => literal_folder(glob),
        _ => "",
    };
    let help = match locator.whereabouts(start).filter(|found| *found != start) {
        Some(found) => format!("did you mean `{found}`?"),
        None => "correct the path or remove it; if the file is new, `git add` it".to_owned(),
    };
    Finding::new(code, &token.text, token.place.clone(), format!("`{}` {fault}", token.text))
        .label("named here")
        .help(help)
}

/// A lone name or an extension may be a kind of file. A path into a folder that is gone is not.
fn discovered_scopes(locator: &Locator<'_>, layer: &Layer) -> Vec<Finding> {
    let routes = || layer.routes.iter().filter(|route| !layer.maps[route.map].strict && route.scope.is_compared());
    let mut balance = vec![0_isize; layer.maps.len()];
    routes().for_each(|route| balance[route.map] += if route.scope.presence == Presence::Missing { -1 } else { 1 });
    let mut seen = HashSet::new();
    let is_gone = |scope: &Scope| match &scope.extent {
        Extent::File(_) => scope.token.kind == TokenKind::File && scope.token.text.contains('/'),
        Extent::Folder(_) => true,
        Extent::Glob(_) => {
            !literal_folder(&scope.token.text).is_empty()
                && locator.tree().ending_in(literal_folder(&scope.token.text)).next().is_none()
        }
        _ => false,
    };
    let is_illustration = |scope: &Scope| scope.token.text.starts_with('/') || has_placeholder(&scope.token.text);
    // A map whose paths are mostly missing was written for some other tree, unless its notes claim files of this one.
    let at_home: HashSet<&String> = layer
        .claims
        .iter()
        .filter(|claim| claim.scope.presence == Presence::Tracked)
        .map(|claim| &claim.note)
        .collect();
    let gone = routes().filter(|route| {
        (balance[route.map] >= 0 || at_home.contains(&route.note))
            && route.scope.presence == Presence::Missing
            && route.scope.token.narrowing != Narrowing::Prose
    });
    let gone = gone
        .map(|route| &route.scope)
        .filter(|scope| is_gone(scope) && !is_illustration(scope) && seen.insert(&scope.token.place));
    gone.map(|scope| missing(locator, scope, Code::DeadScope).level(Level::Warning)).collect()
}

fn discovered_targets(locator: &Locator<'_>, layer: &Layer) -> Vec<Finding> {
    let mut findings = Vec::new();
    for map in layer.maps.iter().filter(|map| !map.strict) {
        let bases = [path::parent(&map.place.file), ""];
        for row in &map.rows {
            for target in row.targets.iter().filter(|target| target.path.is_none() && !target.secondary) {
                let found = locator.find(&target.written, &bases);
                let is_illustration = has_placeholder(&target.written);
                if found.presence != Presence::Missing
                    || is_illustration
                    || target.written.starts_with("../") && !target.is_link
                {
                    continue;
                }
                let help = locator
                    .whereabouts(&found.path)
                    .map_or("restore the note, or correct or remove the row".to_owned(), |found| {
                        format!("did you mean `{found}`?")
                    });
                let is_certain = row.has_path()
                    && row.scopes.iter().all(|token| token.looks_like_path() && token.narrowing == Narrowing::None);
                let finding = Finding::new(
                    Code::Dangling,
                    &target.written,
                    target.place.clone(),
                    format!("the map routes to `{}`, which does not exist", target.written),
                );
                findings.push(
                    finding
                        .level(if is_certain { Level::Error } else { Level::Warning })
                        .label("named here")
                        .help(help),
                );
            }
        }
    }
    findings
}

fn has_placeholder(written: &str) -> bool {
    written.split(['/', '.', '-', '_']).any(|word| PLACEHOLDERS.has(word))
}
