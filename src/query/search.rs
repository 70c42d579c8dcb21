//! Finding nodes by kind, by text, and by whatever name a person has for one.

use std::collections::BTreeSet;

use crate::model::graph::{Graph, Node};
use crate::model::nearest;

/// How many keys an error offers.
const SUGGESTIONS: usize = 5;
/// The Jaro-Winkler likeness from which two names may be one, mistyped.
const NEAR: f64 = 0.8;

#[derive(Debug, thiserror::Error)]
pub enum LookupError {
    #[error("no node is of kind `{kind}`\n  help: {}", offer(.kind, .known))]
    UnknownKind { kind: String, known: Vec<String> },
    #[error("no edge is of type `{relation}`\n  help: {}", offer(.relation, .known))]
    UnknownRelation { relation: String, known: Vec<String> },
    #[error("no node is called `{name}`\n  help: {}", suggest(.near))]
    UnknownNode { name: String, near: Vec<String> },
    #[error("`{name}` names {count} nodes\n  help: give a whole key, such as {}", listed(.keys))]
    Ambiguous { name: String, count: usize, keys: Vec<String> },
}

fn offer(word: &str, known: &[String]) -> String {
    let near = nearest(word, known.iter().map(String::as_str)).map(|near| format!("did you mean `{near}`? "));
    let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
    format!("{}this graph has: {known}", near.unwrap_or_default())
}

fn suggest(near: &[String]) -> String {
    match near {
        [] => "`kg nodes TEXT` searches keys, titles and aliases; `kg query PATH` says what governs a file".into(),
        _ => format!("did you mean {}?", listed(near)),
    }
}

fn listed(keys: &[String]) -> String {
    keys.iter().map(|key| format!("`{key}`")).collect::<Vec<_>>().join(", ")
}

/// The `name` of `kind:name`.
pub fn name_of(key: &str) -> &str {
    key.split_once(':').map_or(key, |(_, name)| name)
}

fn names(node: &Node) -> impl Iterator<Item = &str> {
    let own = [Some(node.key.as_str()), Some(name_of(&node.key)), node.path.as_deref(), node.title.as_deref()];
    own.into_iter().flatten().chain(node.aliases.iter().map(String::as_str))
}

/// The nodes of `kinds` (any, if empty) whose key, path, title and aliases hold every word of `text`.
/// Those that `text` names exactly come first, and the rest in key order.
pub fn search<'a>(graph: &'a Graph, kinds: &[String], text: &str) -> Result<Vec<&'a Node>, LookupError> {
    let known: BTreeSet<&str> = graph.nodes().map(Node::kind).collect();
    if let Some(kind) = kinds.iter().find(|kind| !known.contains(kind.as_str()) && !is_built_in(kind)) {
        return Err(LookupError::UnknownKind {
            kind: kind.clone(),
            known: known.into_iter().map(Into::into).collect(),
        });
    }
    let text = text.trim().to_lowercase();
    let of_kind = graph.nodes().filter(|node| kinds.is_empty() || kinds.iter().any(|kind| kind == node.kind()));
    let mut found: Vec<(bool, &Node)> = of_kind
        .filter_map(|node| {
            let names: Vec<String> = names(node).map(str::to_lowercase).collect();
            let holds = text.split_whitespace().all(|word| names.iter().any(|name| name.contains(word)));
            holds.then(|| (!names.contains(&text), node))
        })
        .collect();
    found.sort_by_key(|(inexact, _)| *inexact);
    Ok(found.into_iter().map(|(_, node)| node).collect())
}

/// Asking for one of these kinds is no slip, even where the graph has none.
fn is_built_in(kind: &str) -> bool {
    matches!(kind, "doc" | "rule" | "skill" | "group" | "lib" | "ext" | "file" | "dir" | "glob" | "symbol" | "selector")
}

/// The one node with this key, path, short name, title or alias.
pub fn find<'a>(graph: &'a Graph, name: &str) -> Result<&'a Node, LookupError> {
    let path = name.trim_start_matches("./").trim_end_matches('/');
    if let Some(node) = graph.node(name).or_else(|| graph.node_at(path)) {
        return Ok(node);
    }
    let named: Vec<&Node> =
        graph.nodes().filter(|node| names(node).any(|known| known.eq_ignore_ascii_case(name))).collect();
    match named.as_slice() {
        [node] => Ok(node),
        [] => Err(LookupError::UnknownNode { name: name.to_owned(), near: near_keys(graph, name) }),
        several => Err(LookupError::Ambiguous {
            name: name.to_owned(),
            count: several.len(),
            keys: several.iter().take(SUGGESTIONS).map(|node| node.key.clone()).collect(),
        }),
    }
}

fn near_keys(graph: &Graph, name: &str) -> Vec<String> {
    // Kinds are left out: a shared `rule:` would make every rule look near.
    let wanted: String = name_of(name).to_lowercase().chars().take(200).collect();
    let likeness = |known: &str| {
        let known = known.to_lowercase();
        let floor = if wanted.len() >= 3 && known.contains(&wanted) { NEAR } else { 0.0 };
        strsim::jaro_winkler(&wanted, &known).max(floor)
    };
    let scored = graph.nodes().map(|node| (names(node).skip(1).map(likeness).fold(0.0, f64::max), node));
    let mut near: Vec<(f64, &Node)> = scored.filter(|(likeness, _)| *likeness >= NEAR).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.into_iter().take(SUGGESTIONS).map(|(_, node)| node.key.clone()).collect()
}
