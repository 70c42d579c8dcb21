//! A run as text that is read in a diff. It has no line numbers and no messages, so that moving text or
//! upgrading kg's wording changes nothing.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::Analysis;
use crate::config::records::DEFAULT_SURFACE;
use crate::model::finding::Finding;
use crate::model::graph::Observation;
use crate::model::statements::{EDITION, StatedEdge, StatedNode, Statements};
use crate::syntax::text::is_hidden;

/// The edition follows.
const HEADER: &str = "kg golden snapshot ";

/// One line, and what it stands for.
pub struct Entry<'a> {
    pub item: Item<'a>,
    line: String,
}

#[derive(Clone, Copy)]
pub enum Item<'a> {
    Extractor(&'a str),
    Finding(&'a Finding),
    Node(&'a StatedNode),
    Edge(&'a StatedEdge),
}

impl Entry<'_> {
    /// The node that the line stands under, if any, and the line.
    pub fn key(&self) -> (String, String) {
        let under = if let Item::Edge(edge) = self.item { escaped(&edge.source) } else { String::new() };
        (under, self.line.clone())
    }
}

/// That of the kg which recorded `snapshot`.
pub fn edition(snapshot: &str) -> Option<u32> {
    snapshot.lines().next()?.strip_prefix(HEADER)?.trim().parse().ok()
}

pub fn render(analysis: &Analysis) -> String {
    let graph = Statements::of(&analysis.graph);
    let mut sections = ["extractors", "findings", "graph"].map(|title| format!("\n{title}\n"));
    for Entry { item, line } in entries(analysis, &graph) {
        let section = match item {
            Item::Extractor(_) => 0,
            Item::Finding(_) => 1,
            Item::Node(_) | Item::Edge(_) => 2,
        };
        sections[section] += &(line + "\n");
    }
    format!("{HEADER}{EDITION}\ngraph_status {}\n{}", analysis.status().name(), sections.concat())
}

/// In the order of the file.
pub fn entries<'a>(analysis: &'a Analysis, graph: &'a Statements) -> Vec<Entry<'a>> {
    let extractors = analysis.extractors.iter();
    let extractors =
        extractors.map(|it| (format!("  {} {}", it.status().name(), it.source), Item::Extractor(&it.source)));
    let portable = analysis.findings.iter().filter(|it| !it.rests_on_history);
    let mut findings: Vec<(String, &Finding)> = portable.map(|it| (finding(it), it)).collect();
    findings.sort_by(|(one_line, one), (other_line, other)| (one.level, one_line).cmp(&(other.level, other_line)));

    let mut edges: BTreeMap<&str, BTreeMap<String, Item<'_>>> = BTreeMap::new();
    for stated in &graph.edges {
        edges.entry(&stated.source).or_default().insert(edge(stated), Item::Edge(stated));
    }
    let targets: BTreeSet<&str> = graph.edges.iter().map(|edge| edge.target.as_str()).collect();
    let nodes = graph.nodes.iter().flat_map(|stated| {
        let (line, edges) = (node(stated), edges.remove(stated.key.as_str()).unwrap_or_default());
        // A node of which there is no more to say is seen at the end of its edges.
        let is_shown = line != stated.key || !edges.is_empty() || !targets.contains(stated.key.as_str());
        is_shown.then(|| (format!("  {line}"), Item::Node(stated))).into_iter().chain(edges)
    });
    let lines = extractors.chain(findings.into_iter().map(|(line, it)| (line, Item::Finding(it)))).chain(nodes);
    lines.map(|(line, item)| Entry { item, line: escaped(&line) }).collect()
}

fn finding(finding: &Finding) -> String {
    let (file, subject) = (&*finding.place.file, finding.subject.as_str());
    let file_part = (file != subject).then(|| format!(" in {file}"));
    let note =
        finding.note.as_ref().filter(|note| *note != file && *note != subject).map(|note| format!(" for {note}"));
    let allowed = finding.allowed.as_ref().map(|_| " (allowed)".to_owned());
    let details: String = [file_part, note, allowed].into_iter().flatten().collect();
    format!("  {} {} `{subject}`{details}", finding.level.name(), finding.code.name())
}

fn node(node: &StatedNode) -> String {
    let observation = (node.observation != Observation::Observed).then(|| node.observation.name().to_owned());
    let marks = observation.into_iter().chain(node.stable.then(|| "stable".to_owned()));
    with_details(node.key.clone(), marks.chain(fields(&node.locked)))
}

fn edge(edge: &StatedEdge) -> String {
    let scope = edge.scope.as_ref().map(|scope| format!(" for {scope}")).unwrap_or_default();
    let marks = [
        edge.excepted.then(|| "excepted".to_owned()),
        edge.qualifier.as_ref().map(|qualifier| format!("only {qualifier:?}")),
        edge.surface.as_ref().filter(|surface| *surface != DEFAULT_SURFACE).map(|surface| format!("on {surface}")),
    ];
    let details = marks.into_iter().flatten().chain(fields(&edge.kept));
    with_details(format!("    {} {}{scope}", edge.relation, edge.target), details)
}

fn fields(fields: &BTreeMap<String, String>) -> impl Iterator<Item = String> {
    fields.iter().map(|(field, value)| format!("{field} = {value:?}"))
}

fn with_details(line: String, details: impl Iterator<Item = String>) -> String {
    let details: Vec<String> = details.collect();
    if details.is_empty() { line } else { format!("{line} ({})", details.join(", ")) }
}

/// A line end inside a name would split its entry, and would not read back as it was written.
pub fn escaped(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    for letter in line.chars() {
        if is_hidden(letter) { escaped.extend(letter.escape_default()) } else { escaped.push(letter) }
    }
    escaped
}
