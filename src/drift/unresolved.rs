//! A reference that resolved in the earlier run and no longer does needs no other evidence.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::analysis::Analysis;
use crate::model::finding::Finding;
use crate::model::graph::{Edge, Observation};
use crate::model::statements::{self, Statements};
use crate::references::assess;
use crate::references::rules::broken;
use crate::references::unresolved::Unresolved;

/// By document, the references that resolve and give no edge.
pub type Resolved = BTreeMap<String, BTreeSet<String>>;

pub fn remember(keys: &BTreeMap<String, Vec<String>>) -> Resolved {
    let documents = keys.iter().filter(|(_, keys)| !keys.is_empty());
    documents.map(|(file, keys)| (file.clone(), keys.iter().cloned().collect())).collect()
}

/// Those that the snapshot alone shows to be broken are findings already.
pub fn raise(resolved: &Resolved, rooted: &Resolved, before: &Statements, now: &Analysis) -> Vec<Finding> {
    let (context, locator) = (now.context(), now.inventory.locator(&now.sources));
    let has_left_its_base = |it: &&Unresolved| {
        let (file, key) = (&*it.reference.place.file, &it.reference.path);
        rooted.get(file).is_some_and(|keys| keys.contains(key))
            && !now.references.rooted.get(file).is_some_and(|keys| keys.contains(key))
    };
    let mut lost = lost(resolved, before, now);
    lost.extend(now.references.loose.iter().filter(has_left_its_base));
    assess::trace(&context, &lost);
    let news = lost.into_iter().filter(|it| !it.is_broken(&locator) && it.is_a_loss(&locator));
    // If the earlier commit shows that no file has gone, it is the words that named its folder that have changed.
    let has_gone = |it: &Unresolved| it.past().is_some() || context.timeline().has_no_base();
    let news = news.filter(|it| it.namesake.is_none() || (has_gone(it) && !it.has_followed(&context)));
    let finding = |unresolved: &Unresolved| {
        let finding = broken::finding(&context, unresolved);
        let message = format!("`{}` resolved before and no longer does", unresolved.reference.key());
        if finding.history.is_some() { finding } else { Finding { message, ..finding } }
    };
    news.map(finding).collect()
}

fn lost<'a>(resolved: &Resolved, before: &Statements, now: &'a Analysis) -> Vec<&'a Unresolved> {
    let tracked = before.nodes.iter().filter(|node| node.observation == Observation::Observed);
    let tracked: HashSet<&str> = tracked.map(|node| node.key.as_str()).collect();
    // What a route writes is its scope, and not its target.
    let edges = before.edges.iter().filter(|it| tracked.contains(it.scope.as_ref().unwrap_or(&it.target).as_str()));
    let mut lost: HashSet<(&str, &str)> =
        edges.filter_map(|it| Some((it.file.as_str(), it.written.as_deref()?))).collect();
    lost.extend(resolved.iter().flat_map(|(file, keys)| keys.iter().map(move |key| (&**file, &**key))));

    // The same words may resolve in one form and not in another, in both runs alike.
    let is_present = |edge: &&Edge| statements::is_present(&now.graph, edge.scope.as_ref().unwrap_or(&edge.target));
    let stated =
        now.graph.edges().iter().filter(is_present).filter_map(|it| Some((&*it.place.file, it.written.as_deref()?)));
    let unstated =
        now.references.resolved.iter().flat_map(|(file, keys)| keys.iter().map(move |key| (&**file, &**key)));
    let kept: HashSet<(&str, &str)> = stated.chain(unstated).collect();
    let is_lost = |unresolved: &&Unresolved| {
        let named = (&*unresolved.reference.place.file, unresolved.reference.key());
        lost.contains(&named) && !kept.contains(&named)
    };
    now.references.unresolved.iter().filter(is_lost).collect()
}
