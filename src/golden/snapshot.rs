//! A run as text that is read in a diff. It has no line numbers and no messages, so that moving text or
//! upgrading kg's wording changes nothing.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::Analysis;
use crate::config::records::DEFAULT_SURFACE;
use crate::model::finding::Finding;
use crate::model::graph::Observation;
use crate::model::statements::{StatedEdge, StatedNode, Statements};

const HEADER: &str = "kg golden snapshot 1";

pub fn render(analysis: &Analysis) -> String {
    let graph = Statements::of(&analysis.graph);
    let extractors = analysis.extractors.iter().map(|it| format!("  {} {}", it.status().name(), it.source));
    let mut findings: Vec<_> = analysis.findings.iter().map(|it| (it.level, finding(it))).collect();
    findings.sort();

    let mut edges: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for stated in &graph.edges {
        edges.entry(&stated.source).or_default().insert(edge(stated));
    }
    let targets: BTreeSet<&str> = graph.edges.iter().map(|edge| edge.target.as_str()).collect();
    let nodes = graph.nodes.iter().flat_map(|stated| {
        let (line, edges) = (node(stated), edges.remove(stated.key.as_str()).unwrap_or_default());
        // A node of which there is no more to say is seen at the end of its edges.
        let is_shown = line != stated.key || !edges.is_empty() || !targets.contains(stated.key.as_str());
        is_shown.then(|| format!("  {line}")).into_iter().chain(edges)
    });

    let mut lines = vec![HEADER.to_owned(), format!("graph_status {}", analysis.status().name())];
    let sections: [(&str, Vec<String>); 3] = [
        ("extractors", extractors.collect()),
        ("findings", findings.into_iter().map(|(_, line)| line).collect()),
        ("graph", nodes.collect()),
    ];
    for (title, body) in sections {
        lines.extend([String::new(), title.to_owned()].into_iter().chain(body));
    }
    lines.iter().map(|line| escaped(line) + "\n").collect()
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
fn escaped(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    for letter in line.chars() {
        if letter.is_control() { escaped.extend(letter.escape_default()) } else { escaped.push(letter) }
    }
    escaped
}
