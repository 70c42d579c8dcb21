//! Version 2: one list, with an entry on each line that stands by itself.
//!
//! git merges two changes only if an unchanged line lies between them, which in a sorted list is a matter of luck.
//! So the list always holds the numbers of its slots, and an entry follows the one that its file hashes to.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::finding::StoredFinding;
use crate::drift::baseline::{Allowance, Baseline, Excuses, LevelSetting, Source};
use crate::drift::matching;
use crate::model::finding::fnv;
use crate::model::statements::{StatedEdge, StatedNode, Statements, path_in};
use crate::syntax::text::is_hidden;

pub const VERSION: u64 = 2;
/// Two changes to different files fall in one slot about once in this many times. Changing it moves every entry.
const SLOTS: u64 = 512;

#[derive(Deserialize)]
pub struct Slots {
    edition: u32,
    all_docs: bool,
    entries: Vec<Line>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "an entry is neither a slot's number, an edge nor a known object")]
enum Line {
    Slot(#[expect(dead_code, reason = "it only keeps entries apart")] u64),
    Edge(Box<EdgeLine>),
    Entry(Box<Entry>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    Extractor(Source),
    Finding(StoredFinding),
    Allow(Allowance),
    Level(LevelSetting),
    Exclude(String),
    Node(StatedNode),
    /// A topic, a file and a name.
    Seen([String; 3]),
}

/// Source, relation and target.
#[derive(Serialize, Deserialize)]
struct EdgeLine(String, String, String, #[serde(default, skip_serializing_if = "Details::is_empty")] Details);

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Details {
    #[serde(skip_serializing_if = "Option::is_none")]
    scope: Option<String>,
    /// Left out if it is the source's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    /// Left out if it is the name in the scope's key, or else the target's. Empty if nothing was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    qualifier: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    excepted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    surface: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    kept: BTreeMap<String, String>,
}

impl Details {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// The file of each node, by its key.
type Homes<'a> = HashMap<&'a str, &'a str>;

fn homes(nodes: &[StatedNode]) -> Homes<'_> {
    nodes.iter().filter_map(|node| Some((node.key.as_str(), node.home()?))).collect()
}

fn name_in(key: &str) -> &str {
    key.split_once(':').map_or(key, |(_, name)| name)
}

impl EdgeLine {
    fn of(edge: &StatedEdge, homes: &Homes<'_>) -> Self {
        let StatedEdge { source, relation, target, scope, file, written, qualifier, excepted, surface, kept } =
            edge.clone();
        let is_as_named = written.as_deref() == Some(name_in(scope.as_ref().unwrap_or(&target)));
        let written = (!is_as_named).then(|| written.unwrap_or_default());
        let file = (homes.get(source.as_str()) != Some(&file.as_str())).then_some(file);
        Self(source, relation, target, Details { scope, file, written, qualifier, excepted, surface, kept })
    }

    fn into_edge(self, homes: &Homes<'_>) -> StatedEdge {
        let Self(source, relation, target, Details { scope, file, written, qualifier, excepted, surface, kept }) = self;
        let written = written.unwrap_or_else(|| name_in(scope.as_ref().unwrap_or(&target)).to_owned());
        let written = (!written.is_empty()).then_some(written);
        let file = file.unwrap_or_else(|| homes.get(source.as_str()).copied().unwrap_or_default().to_owned());
        StatedEdge { source, relation, target, scope, file, written, qualifier, excepted, surface, kept }
    }
}

impl From<Slots> for Baseline {
    fn from(Slots { edition, all_docs, entries }: Slots) -> Self {
        let mut baseline = Self { edition, all_docs, ..Self::default() };
        let (mut excuses, mut nodes, mut edges) = (Excuses::default(), Vec::new(), Vec::new());
        for line in entries {
            match line {
                Line::Slot(_) => {}
                Line::Edge(edge) => edges.push(*edge),
                Line::Entry(entry) => match *entry {
                    Entry::Extractor(source) => baseline.sources.push(source),
                    Entry::Finding(finding) => baseline.findings.extend(finding.into_findings()),
                    Entry::Allow(allowance) => excuses.allowances.push(allowance),
                    Entry::Level(setting) => excuses.levels.push(setting),
                    Entry::Exclude(glob) => drop(excuses.exclude.insert(glob)),
                    Entry::Node(node) => nodes.push(node),
                    Entry::Seen([topic, file, name]) => baseline.memory.insert(topic, file, name),
                },
            }
        }
        baseline.sources.sort_by(|a, b| a.source.cmp(&b.source));
        baseline.findings.sort_by(|a, b| (&a.place, &a.subject, &a.id).cmp(&(&b.place, &b.subject, &b.id)));
        Self { excuses: Some(excuses), graph: Some(graph(nodes, edges)), ..baseline }
    }
}

/// A node of which there is no more to say is known by the edges that name it.
fn graph(mut nodes: Vec<StatedNode>, edges: Vec<EdgeLine>) -> Statements {
    let ends = edges.iter().flat_map(|EdgeLine(source, _, target, it)| [source, target].into_iter().chain(&it.scope));
    nodes.extend(ends.collect::<HashSet<_>>().into_iter().map(|key| StatedNode::implied_by(key)));
    nodes.sort_by(|a, b| a.key.cmp(&b.key));
    nodes.dedup_by(|later, first| later.key == first.key);
    let homes = homes(&nodes);
    let mut edges: Vec<StatedEdge> = edges.into_iter().map(|edge| edge.into_edge(&homes)).collect();
    edges.sort_unstable();
    Statements { nodes, edges }
}

pub fn render(baseline: &Baseline) -> String {
    let mut slots = Placed(vec![Vec::new(); SLOTS as usize]);
    for source in &baseline.sources {
        slots.put(source.file(), &Entry::Extractor(source.clone()));
    }
    for finding in matching::defects(&baseline.findings) {
        slots.put(&finding.place.file, &Entry::Finding(StoredFinding::of(finding)));
    }
    if let Some(Excuses { allowances, levels, exclude }) = &baseline.excuses {
        allowances.iter().for_each(|it| slots.put(it.file.as_deref().unwrap_or(""), &Entry::Allow(it.clone())));
        levels.iter().for_each(|setting| slots.put("", &Entry::Level(setting.clone())));
        exclude.iter().for_each(|glob| slots.put("", &Entry::Exclude(glob.clone())));
    }
    for entry @ [_, file, _] in baseline.memory.entries() {
        slots.put(file, &Entry::Seen(entry.map(String::clone)));
    }
    if let Some(Statements { nodes, edges }) = &baseline.graph {
        let ends: HashSet<&String> =
            edges.iter().flat_map(|it| [&it.source, &it.target].into_iter().chain(&it.scope)).collect();
        for node in nodes.iter().filter(|node| !ends.contains(&node.key) || **node != StatedNode::implied_by(&node.key))
        {
            slots.put(node.home().or(path_in(&node.key)).unwrap_or(""), &Entry::Node(node.clone()));
        }
        let homes = homes(nodes);
        edges.iter().for_each(|edge| slots.put(&edge.file, &EdgeLine::of(edge, &homes)));
    }
    let Baseline { edition, all_docs, .. } = baseline;
    format!(
        "{{\n  \"schema_version\": {VERSION},\n  \"edition\": {edition},\n  \"all_docs\": {all_docs},\n  \"entries\": [\n{}{SLOTS}\n  ]\n}}\n",
        slots.lines()
    )
}

struct Placed(Vec<Vec<String>>);

impl Placed {
    /// Most branches touch the files at the root, so their entries are spread. Those of another file stay together.
    fn put(&mut self, file: &str, entry: &impl Serialize) {
        // The entries have only string keys, the one thing that serde_json can refuse.
        let line = escaped(&serde_json::to_string(entry).unwrap_or_default());
        let hash = fnv(if file.contains('/') { file } else { &line }.bytes());
        self.0[((hash ^ (hash >> 32)) % SLOTS) as usize].push(line);
    }

    /// Each line ends in a comma, so that none has to change when its neighbour does.
    fn lines(self) -> String {
        let mut text = String::new();
        for (number, mut lines) in self.0.into_iter().enumerate() {
            lines.sort_unstable();
            text += &format!("{number},\n");
            text.extend(lines.iter().flat_map(|line| ["  ", line, ",\n"]));
        }
        text
    }
}

/// JSON leaves these raw, and a diff would show them so.
fn escaped(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for letter in json.chars() {
        if is_hidden(letter) { escaped += &format!("\\u{:04x}", u32::from(letter)) } else { escaped.push(letter) }
    }
    escaped
}
