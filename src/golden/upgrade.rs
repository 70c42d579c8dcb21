//! Comparing a run with a snapshot that an older kg recorded. `drift::upgrade` says which differences count.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::snapshot::{self, Entry, Item};
use crate::analysis::{Analysis, registry};
use crate::drift::baseline::Baseline;
use crate::drift::upgrade::{Evidence, Past};
use crate::model::finding::Finding;
use crate::model::graph::{self, Observation};
use crate::model::place::Place;
use crate::model::statements::{StatedEdge, StatedNode, Statements, path_in};

/// Each line starts with `+` or `-`.
#[derive(Default)]
pub struct Differences {
    pub changed: Vec<String>,
    pub upgraded: Vec<String>,
    /// The ids of the findings that only this kg reports.
    pub found: HashSet<String>,
}

/// How often each line occurs under each node. A finding or an extractor is under none.
type Lines = HashMap<(String, String), usize>;

pub fn compare(recorded: &str, now: &Analysis, past: impl FnOnce(&Baseline) -> Past<Analysis>) -> Differences {
    let graph = Statements::of(&now.graph);
    let present = snapshot::entries(now, &graph);
    let recorded = read(recorded, now);
    let record = baseline(&recorded, now);
    let evidence = Evidence::new(&record, now);
    let past =
        past(&record).map(|then| count(snapshot::entries(&then, &Statements::of(&then.graph)).iter().map(Entry::key)));
    let (mut old, mut new) = (count(recorded.iter().map(Recorded::key)), count(present.iter().map(Entry::key)));
    let before = old.clone();
    let times = |lines: &Lines, key: &(String, String)| lines.get(key).copied().unwrap_or(0);

    let mut differences = Differences::default();
    for entry in present.iter().filter(|entry| !take(&mut old, &entry.key())) {
        let is_proved = || match entry.item {
            Item::Extractor(name) => evidence.is_configured(name),
            Item::Finding(finding) => evidence.of_new_finding(finding),
            Item::Node(node) => evidence.of_new_node(node),
            Item::Edge(edge) => evidence.of_new_edge(edge),
        };
        let key = entry.key();
        let has_changed = past.has_changed(|then| times(then, &key) > times(&before, &key), is_proved);
        if let Item::Finding(finding) = entry.item
            && !has_changed
        {
            differences.found.insert(finding.id.clone());
        }
        differences.add('+', &key, has_changed);
    }
    for entry in recorded.iter().filter(|entry| !take(&mut new, &entry.key())) {
        let is_proved = || match &entry.what {
            What::Extractor(name) => {
                !now.extractors.iter().any(|it| it.source == *name) && evidence.of_lost_extractor(name)
            }
            What::Finding(finding) => evidence.of_lost_finding(&finding.place.file, &finding.subject),
            What::Node(node) => evidence.of_lost_node(node),
            What::Edge(edge) => evidence.of_lost_edge(edge),
            What::Unknown => true,
        };
        let key = entry.key();
        differences.add('-', &key, past.has_changed(|then| times(then, &key) < times(&before, &key), is_proved));
    }
    differences
}

impl Differences {
    fn add(&mut self, sign: char, (under, line): &(String, String), has_changed: bool) {
        let list = if has_changed { &mut self.changed } else { &mut self.upgraded };
        list.push(format!("{sign} {}", format!("{under} {}", line.trim_start()).trim_start()));
    }
}

fn count(keys: impl Iterator<Item = (String, String)>) -> Lines {
    let mut lines = Lines::new();
    keys.for_each(|key| *lines.entry(key).or_default() += 1);
    lines
}

fn take(lines: &mut Lines, key: &(String, String)) -> bool {
    lines.get_mut(key).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
}

/// A line of the snapshot, and as much of what it stood for as it tells.
struct Recorded {
    under: String,
    line: String,
    what: What,
}

enum What {
    Extractor(String),
    Finding(Box<Finding>),
    Node(StatedNode),
    Edge(StatedEdge),
    Unknown,
}

impl Recorded {
    fn key(&self) -> (String, String) {
        (self.under.clone(), self.line.clone())
    }
}

fn read(text: &str, now: &Analysis) -> Vec<Recorded> {
    let (mut section, mut source, mut recorded) = ("", StatedNode::implied_by(""), Vec::new());
    for line in text.lines().filter(|line| !line.is_empty()) {
        let mut under = String::new();
        let what = match (section, line.strip_prefix("  ")) {
            (_, None) => {
                section = line;
                continue;
            }
            ("extractors", Some(rest)) => rest.split_once(' ').map(|(_, name)| What::Extractor(name.to_owned())),
            ("findings", Some(rest)) => finding(rest).map(Box::new).map(What::Finding),
            (_, Some(rest)) if rest.starts_with("  ") => {
                under.clone_from(&source.key);
                edge(&source, rest.trim_start(), now).map(What::Edge)
            }
            (_, Some(rest)) => {
                source = node(rest, now);
                Some(What::Node(source.clone()))
            }
        };
        recorded.push(Recorded { under, line: snapshot::escaped(line), what: what.unwrap_or(What::Unknown) });
    }
    recorded
}

/// ``LEVEL CODE `SUBJECT` in FILE for NOTE (allowed)``.
fn finding(line: &str) -> Option<Finding> {
    let (head, rest) = line.split_once(" `")?;
    let (subject, rest) = rest.rsplit_once('`')?;
    let file = rest.trim_end_matches(" (allowed)").strip_prefix(" in ").and_then(|rest| rest.split(" for ").next());
    let code = registry::CODES.parse(head.split_once(' ')?.1).ok()?;
    Some(Finding::new(code, subject, Place::file(file.unwrap_or(subject)), ""))
}

/// Parts a line from the details in brackets that end it.
fn details(line: &str) -> (&str, &str) {
    line.strip_suffix(')').and_then(|line| line.split_once(" (")).unwrap_or((line, ""))
}

/// `KEY (OBSERVATION, ...)`. The snapshot gives no path for a short key, so that comes from the graph or the name.
fn node(line: &str, now: &Analysis) -> StatedNode {
    let (key, details) = if now.graph.node(line).is_some() { (line, "") } else { details(line) };
    let observations = [Observation::Declared, Observation::Manifested, Observation::Unavailable];
    let observation = observations.into_iter().find(|it| details.starts_with(it.name()));
    let implied = StatedNode::implied_by(key);
    let known = now.graph.node(key).and_then(|node| node.path.clone()).filter(|_| path_in(key).is_none());
    let path = implied.path.clone().or(known).or_else(|| likely_path(key, now));
    StatedNode { observation: observation.unwrap_or(Observation::Observed), path, ..implied }
}

/// The file of a rule or skill whose key this kg spells otherwise. If none has its name, the name stands for one gone.
fn likely_path(key: &str, now: &Analysis) -> Option<String> {
    let (kind, name) = key.split_once(':').filter(|(kind, _)| matches!(*kind, "rule" | "skill"))?;
    let tree = now.sources.tree();
    let endings = if kind == "skill" { &["/SKILL.md", ""][..] } else { &[".md", ".mdc", ".instructions.md", ""] };
    let mut files = endings.iter().flat_map(|ending| {
        let suffix = format!("{name}{ending}");
        tree.ending_in(&suffix).map(str::to_owned).collect::<Vec<_>>()
    });
    let is_member = |file: &String| now.inventory.members.contains_key(file);
    files.clone().find(is_member).or_else(|| files.next()).or_else(|| Some(name.to_owned()))
}

/// `RELATION TARGET for SCOPE (DETAILS)`.
fn edge(source: &StatedNode, line: &str, now: &Analysis) -> Option<StatedEdge> {
    let (relation, rest) = details(line).0.split_once(' ')?;
    let (target, scope) = rest.split_once(" for ").map_or((rest, None), |(target, scope)| (target, Some(scope)));
    let mut records = now.config.records.iter().flat_map(|records| &records.sources);
    let is_of_record = records.any(|it| it.may_declare(&source.key)) && graph::kind_of(&source.key) != "doc";
    Some(StatedEdge {
        source: source.key.clone(),
        relation: relation.to_owned(),
        target: target.to_owned(),
        scope: scope.map(str::to_owned),
        file: source.home().unwrap_or_default().to_owned(),
        surface: is_of_record.then(String::new),
        ..StatedEdge::default()
    })
}

fn baseline(recorded: &[Recorded], now: &Analysis) -> Baseline {
    let (mut record, mut graph) = (Baseline::default(), Statements::default());
    for entry in recorded {
        match &entry.what {
            What::Finding(finding) => record.findings.push((**finding).clone()),
            What::Node(node) => graph.nodes.push(node.clone()),
            What::Edge(edge) => graph.edges.push(edge.clone()),
            What::Extractor(_) | What::Unknown => {}
        }
    }
    let shown: HashSet<&String> = graph.nodes.iter().map(|node| &node.key).collect();
    let ends = graph.edges.iter().flat_map(|edge| std::iter::once(&edge.target).chain(&edge.scope));
    let unshown: BTreeSet<&String> = ends.filter(|key| !shown.contains(key)).collect();
    let unshown: Vec<StatedNode> = unshown.into_iter().map(|key| node(key, now)).collect();
    graph.nodes.extend(unshown);
    Baseline { graph: Some(graph), ..record }
}
