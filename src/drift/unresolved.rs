//! A reference that resolved in the earlier run and no longer does needs no other evidence.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::analysis::Analysis;
use crate::model::finding::Finding;
use crate::model::graph::Observation;
use crate::model::statements::Statements;
use crate::references::rules::broken;
use crate::references::unresolved::Unresolved;

/// By document, the references that resolve and give no edge.
pub type Resolved = BTreeMap<String, BTreeSet<String>>;

pub fn remember(analysis: &Analysis) -> Resolved {
    let documents = analysis.references.resolved.iter().filter(|(_, keys)| !keys.is_empty());
    documents.map(|(file, keys)| (file.clone(), keys.iter().cloned().collect())).collect()
}

/// Those that the snapshot alone shows to be broken are findings already.
pub fn raise(resolved: &Resolved, before: &Statements, now: &Analysis) -> Vec<Finding> {
    let tracked = before.nodes.iter().filter(|node| node.observation == Observation::Observed);
    let tracked: HashSet<&str> = tracked.map(|node| node.key.as_str()).collect();
    // What a route writes is its scope, and not its target.
    let edges = before.edges.iter().filter(|it| tracked.contains(it.scope.as_ref().unwrap_or(&it.target).as_str()));
    let stated: HashSet<(&str, &str)> = edges.filter_map(|it| Some((it.file.as_str(), it.written.as_deref()?))).collect();
    let did_resolve = |unresolved: &&Unresolved| {
        let (file, key) = (&*unresolved.reference.place.file, unresolved.reference.key());
        stated.contains(&(file, key)) || resolved.get(file).is_some_and(|keys| keys.contains(key))
    };
    let locator = now.inventory.locator(&now.sources);
    let lost = now.references.unresolved.iter().filter(did_resolve);
    let news = lost.filter(|it| !it.is_broken(&locator) && !it.is_said_to_be_gone(&locator));
    let finding = |unresolved: &Unresolved| Finding {
        message: format!("`{}` resolved before and no longer does", unresolved.reference.key()),
        ..broken::finding(&now.context(), unresolved)
    };
    news.map(finding).collect()
}
