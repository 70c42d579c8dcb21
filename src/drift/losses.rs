//! What the earlier run read, routed or resolved, and this one does not. No single run can see these.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::baseline::{Baseline, Source};
use super::changes::deviation;
use super::statements::{self, Statements};
use crate::analysis::Analysis;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level};
use crate::model::graph::{Observation, ROUTES_TO};
use crate::model::place::Place;
use crate::resolve::layer::{Claim, Form};
use crate::resolve::locator::Presence;

/// The extractors that worked and are gone. One whose kind has arrived in another file has only moved.
pub fn gone_sources<'a>(before: &'a Baseline, now: &Analysis) -> Vec<&'a Source> {
    let kind = |source: &str| source.rsplit_once('#').map(|(_, kind)| kind.to_owned());
    let known: HashSet<&str> = before.working_sources().map(|old| old.source.as_str()).collect();
    let present: HashSet<&str> = now.extractors.iter().map(|extractor| extractor.source.as_str()).collect();
    let mut arrivals: HashMap<String, usize> = HashMap::new();
    let arrived = now.extractors.iter().filter(|it| it.emitted > 0 && !known.contains(it.source.as_str()));
    arrived.filter_map(|it| kind(&it.source)).for_each(|kind| *arrivals.entry(kind).or_default() += 1);
    let mut has_moved = |old: &Source| {
        let left = kind(&old.source).and_then(|kind| arrivals.get_mut(&kind)).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_some()
    };
    before.working_sources().filter(|old| !present.contains(old.source.as_str()) && !has_moved(old)).collect()
}

pub fn source_gone(old: &Source) -> Finding {
    let message = format!("`{}` was read before and is gone, so what it stated is no longer checked", old.source);
    deviation(&old.source, Place::file(old.file()), message)
}

/// A pointer extractor stays well while one of its tables is left. A table that is pinned anew replaces a lost one.
pub fn lost_tables(before: &Baseline, now: &Analysis) -> Vec<Finding> {
    let lost = |source: Source| {
        let old = before.sources.iter().find(|old| old.source == source.source)?;
        let lost = old.tables.iter().filter(|table| !source.tables.contains(table));
        let lost: Vec<String> = lost.map(|columns| format!("\"{}\"", columns.join(" | "))).collect();
        let message = format!("`{}` no longer reads the pointer table {}", old.source, lost.join(" or "));
        (source.tables.len() < old.tables.len())
            .then(|| deviation(&old.source, Place::file(old.file()), message).level(Level::Warning))
    };
    let sources = now.extractors.iter().map(|extractor| Source::of(extractor, now));
    sources.filter(|source| !source.tables.is_empty()).filter_map(lost).collect()
}

/// Notes that still claim paths and have lost their last row. A map that is `gone` has been reported whole.
pub fn unrouted_notes(before: &Statements, now: &Analysis, gone: &[&Source]) -> Vec<Finding> {
    let layer = &now.layer;
    if layer.routes_incomplete {
        return Vec::new();
    }
    let gone: HashSet<&str> = gone.iter().map(|source| source.file()).collect();
    let paths: HashMap<&str, &str> =
        before.nodes.iter().filter_map(|node| Some((node.key.as_str(), node.path.as_deref()?))).collect();
    let routes = before.edges.iter().filter(|edge| edge.relation == ROUTES_TO && !gone.contains(edge.file.as_str()));
    let mut maps: HashMap<&str, &str> =
        routes.filter_map(|edge| Some((*paths.get(edge.target.as_str())?, edge.file.as_str()))).collect();
    let reported = now.findings.iter().filter_map(|finding| match finding.code {
        Code::ClaimedButNotRouted | Code::UnroutedCoClaim => finding.note.as_deref(),
        Code::Unrouted => Some(&*finding.place.file),
        _ => None,
    });
    // A nested hub claims only its own folder, where an agent finds it without a map.
    let nested = layer.declarations.iter().filter(|(_, it)| it.form == Form::Folder).map(|(note, _)| note);
    let settled = layer.routes.iter().map(|route| &route.note).chain(&layer.unread_notes).chain(nested);
    for note in settled.map(String::as_str).chain(reported) {
        maps.remove(note);
    }

    // Of several scopes, the first by spelling: reordering them must not change the finding.
    let mut first: BTreeMap<&str, &Claim> = BTreeMap::new();
    for claim in layer.claims.iter().filter(|it| it.scope.is_compared() && it.scope.presence == Presence::Tracked) {
        let held = first.entry(&claim.note).or_insert(claim);
        if claim.scope.token.text < held.scope.token.text {
            *held = claim;
        }
    }
    let finding = |(note, claim): (&str, &Claim)| {
        let (map, token) = (maps.get(note)?, &claim.scope.token);
        let message = format!("`{note}` still claims `{}`, but `{map}` no longer routes anything to it", token.text);
        let finding = Finding::new(Code::ClaimedButNotRouted, &token.text, token.place.clone(), message)
            .note(note)
            .level(Level::Warning)
            .label("claimed here")
            .help("restore the note's row in the map, or delete the note");
        Some(Finding { witness: claim.scope.witnesses(now.sources.tree()).next().map(Into::into), ..finding })
    };
    first.into_iter().filter_map(finding).collect()
}

/// A path in prose that is too doubtful to report becomes certain if it used to name something tracked.
pub fn no_longer_resolving(before: &Statements, now: &Analysis) -> Vec<Finding> {
    if now.uncertain.is_empty() {
        return Vec::new();
    }
    let tracked = before.nodes.iter().filter(|node| node.observation == Observation::Observed);
    let tracked: HashSet<&str> = tracked.map(|node| node.key.as_str()).collect();
    // What a route writes is its scope, and not its target.
    let resolved = before.edges.iter().filter(|it| tracked.contains(it.scope.as_ref().unwrap_or(&it.target).as_str()));
    let mut lost: HashSet<(&str, &str)> =
        resolved.filter_map(|edge| Some((edge.file.as_str(), edge.written.as_deref()?))).collect();
    for edge in now.graph.edges().iter().filter(|edge| statements::is_present(&now.graph, &edge.target)) {
        lost.remove(&(&*edge.place.file, edge.written.as_deref().unwrap_or_default()));
    }
    let certain = now.uncertain.iter().filter(|finding| lost.contains(&(&*finding.place.file, &*finding.subject)));
    let reworded = certain.map(|finding| Finding {
        message: format!("`{}` resolved before and no longer does", finding.subject),
        ..finding.clone()
    });
    reworded.collect()
}
