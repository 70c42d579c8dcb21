//! What the earlier run read or resolved, and this one does not. No single run can see these.

use std::collections::{HashMap, HashSet};

use super::baseline::{Baseline, Source};
use crate::agents::dialect::{self, Dialect};
use crate::analysis::Analysis;
use crate::analysis::rules::parser_failure;
use crate::config;
use crate::instructions::member::Role;
use crate::loading::rules::never_loaded;
use crate::model::code::DANGLING;
use crate::model::extractor::{OF_A_MAP, ParserStatus};
use crate::model::finding::{Finding, Level, Owner};
use crate::model::graph::{CLAIMS_SCOPE_OVER, ROUTES_TO};
use crate::model::path;
use crate::model::place::Place;
use crate::model::statements::Statements;
use crate::model::tree::Tree;
use crate::records::rules::graph_changed::deviation;

/// These run only while some sentence names a check. A guard that `kg.toml` pins has an extractor of its own.
const PROMPTED_BY_PROSE: [&str; 2] = ["guards#claims", "guards#invocations"];
/// Unless `docs` asks for it, this is listed only while it has a fault.
const LISTED_FOR_FAULTS: &str = "documents#links";
/// What the extractors of scopes are named for, where no note is pinned.
const DISCOVERED_NOTES: &str = "notes";
/// Fewer paths than this stand beside notes by chance, and an edit to their sentences may part them.
const SCOPES_OF_A_SURE_MAP: usize = 3;

/// Keeps, of the findings that are `gone` since `before`, those that this run would have seen if they were still there.
pub fn keep_only_seen(gone: &mut Vec<Finding>, new: &[Finding], before: &Baseline, now: &Analysis) {
    let unread = now.sources.unread();
    let tells_of_no_reading = |it: &&Finding| it.code == parser_failure::CODE || it.code == never_loaded::CODE;
    let unread_before: HashSet<&str> =
        before.findings.iter().filter(tells_of_no_reading).map(|it| &*it.place.file).collect();
    // A finding can rest on any file: the target of its link, the page that led to its page, the script of its check.
    if before.gaps.is_some() || unread.keys().any(|file| !unread_before.contains(file.as_str())) {
        gone.clear();
    }
    let spoilt: HashSet<&str> = new.iter().filter(tells_of_no_reading).map(|it| &*it.place.file).collect();
    gone.retain(|finding| {
        let file = &*finding.place.file;
        // A document is checked only while something leads to it.
        let is_unchecked =
            spoilt.contains(file) || (path::is_markdown(file) && !now.references.documents.contains(file));
        let still_says_it = || {
            (finding.owner == Owner::Prose || finding.code == DANGLING)
                && now.sources.peek(file).is_ok_and(|it| it.content.contains(&finding.subject))
        };
        let is_unread = std::iter::once(file).chain(finding.note.as_deref()).any(|it| unread.contains_key(it));
        !(is_unread || (is_unchecked && still_says_it()))
    });
}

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
    // Instructions for a package are of no use once the package has gone.
    let went_with_its_folder = |file: &str| {
        let hub = dialect::of(file).filter(|it| matches!(it.dialect, Dialect::Hub(_)));
        hub.is_some_and(|it| !it.base.is_empty() && !now.sources.tree().has_folder(it.base))
    };
    // Deleting the last scoped note is no more a loss than deleting one of two. One that was renamed may be unread.
    let went_with_its_notes = |old: &Source| {
        let is_left = |graph: &Statements| {
            let mut claims =
                graph.edges.iter().filter(|it| it.relation == CLAIMS_SCOPE_OVER && !dialect::is_hub(&it.file));
            claims.any(|it| !is_a_topic(&it.target) && is_still_somewhere(now.sources.tree(), &it.file))
        };
        old.file() == DISCOVERED_NOTES && !before.graph.as_ref().is_none_or(is_left)
    };
    let may_go = |old: &Source| {
        // A file that is there and unread has a `parser_failure` that says why.
        now.sources.unread().contains_key(old.file())
            || went_with_its_folder(old.file())
            || went_with_its_notes(old)
            || before.graph.as_ref().is_some_and(|graph| is_a_needless_map(old, graph, now))
            || PROMPTED_BY_PROSE.contains(&old.source.as_str())
            || (old.source == LISTED_FOR_FAULTS && old.parser_status == ParserStatus::Degraded)
    };
    before
        .working_sources()
        .filter(|old| !present.contains(old.source.as_str()) && !may_go(old) && !has_moved(old))
        .collect()
}

/// Whether `old` was a map that no note misses, and that has not merely become unreadable.
fn is_a_needless_map(old: &Source, before: &Statements, now: &Analysis) -> bool {
    let routes = Vec::from_iter(before.edges.iter().filter(|it| it.relation == ROUTES_TO && it.file == old.file()));
    if !old.source.ends_with(OF_A_MAP) || routes.is_empty() {
        return false;
    }
    let targets: HashSet<&str> = routes.iter().map(|route| route.target.as_str()).collect();
    let notes =
        before.nodes.iter().filter(|node| targets.contains(node.key.as_str())).filter_map(|it| it.path.as_deref());
    let notes: HashSet<&str> = notes.collect();
    let pointed_to: HashSet<&str> = now.graph.edges().iter().map(|edge| edge.target.as_str()).collect();
    // A note's own scope was compared with the map's, and a note with none may have had no other way to its reader.
    let misses_it = |note: &str| {
        now.routing.claims.iter().any(|claim| claim.note == note)
            || now.graph.node_at(note).is_none_or(|node| !pointed_to.contains(node.key.as_str()))
    };
    let mut left = notes.iter().copied().filter(|note| now.sources.tree().has_file(note) && !dialect::is_hub(note));
    let is_still_written = || {
        let Ok(text) = now.sources.peek(old.file()) else { return false };
        let mut scopes = Vec::from_iter(routes.iter().filter_map(|route| route.written.as_deref()));
        scopes.retain(|scope| text.content.contains(scope));
        HashSet::<&str>::from_iter(scopes).len() >= SCOPES_OF_A_SURE_MAP
    };
    !left.any(misses_it) && !is_still_written()
}

/// In another folder, or with another ending.
fn is_still_somewhere(tree: &Tree, file: &str) -> bool {
    tree.named(path::file_name(file)).next().is_some()
        || tree.children(path::parent(file)).iter().any(|it| path::stem(it) == path::stem(file))
}

/// Nothing checks such a scope, so nothing is lost with it.
fn is_a_topic(target: &str) -> bool {
    target.starts_with("selector:") || target.starts_with("symbol:")
}

/// An extractor of many files is named for none, so its loss is placed at the hub.
pub fn source_gone(old: &Source, before: &Baseline, now: Option<&Analysis>) -> Finding {
    let mut nodes = before.graph.iter().flat_map(|graph| &graph.nodes);
    let is_file = now.is_some_and(|now| now.sources.tree().has_file(old.file()))
        || nodes.any(|node| node.path.as_deref() == Some(old.file()));
    let hubs = now.iter().flat_map(|now| now.inventory.with_role(Role::Hub)).map(|(hub, _)| hub.as_str());
    let file = if is_file { old.file() } else { hubs.min_by_key(|hub| hub.len()).unwrap_or(config::FILE_NAME) };
    let message = format!("`{}` was read before and is gone, so what it stated is no longer checked", old.source);
    deviation(&old.source, Place::file(file), message)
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
