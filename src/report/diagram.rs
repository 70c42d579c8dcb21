//! The whole graph as DOT and as Mermaid. Nodes get made-up ids, so repository text stands only inside labels.

use std::collections::HashMap;
use std::fmt::Write;

use super::printable;
use crate::analysis::Analysis;
use crate::model::extractor::GraphStatus;
use crate::model::graph::{CLAIMS_SCOPE_OVER, Graph, MENTIONS, Node, Observation};

const BROKEN: &str = "The graph is broken, so edges may be missing. Run kg check.";

/// Graphviz refuses a quoted string above 16 KB, and nobody reads a label this long.
const LABEL_LETTERS: usize = 400;

#[derive(PartialEq)]
struct Arrow<'a> {
    from: usize,
    to: usize,
    relation: &'a str,
    label: String,
}

pub fn dot(analysis: &Analysis) -> String {
    let mut dot = String::from("digraph kg {\n  rankdir=LR;\n");
    dot.push_str("  node [fontname=\"Helvetica\", fontsize=11];\n  edge [fontname=\"Helvetica\", fontsize=9];\n");
    if analysis.status() == GraphStatus::Broken {
        let _ = writeln!(dot, "  label=\"{BROKEN}\"; labelloc=t; fontcolor=red;");
    }
    for (id, node) in analysis.graph.nodes().enumerate() {
        let shape = if node.is_scope() { "ellipse" } else { "box" };
        let style = match node.observation {
            Observation::Observed => "",
            Observation::Declared => ", style=dotted",
            Observation::Manifested => ", style=dashed",
            Observation::Unavailable => ", style=diagonals, color=red",
        };
        let _ = writeln!(dot, "  n{id} [label=\"{}\", shape={shape}{style}];", dot_text(&label(node)));
    }
    for Arrow { from, to, relation, label } in arrows(&analysis.graph) {
        let style = match relation {
            CLAIMS_SCOPE_OVER => ", style=dashed",
            MENTIONS => ", style=dotted",
            _ => "",
        };
        let _ = writeln!(dot, "  n{from} -> n{to} [label=\"{}\"{style}];", dot_text(&label));
    }
    dot + "}\n"
}

pub fn mermaid(analysis: &Analysis) -> String {
    let mut chart = String::from("flowchart LR\n");
    if analysis.status() == GraphStatus::Broken {
        let _ = writeln!(chart, "  broken[\"{BROKEN}\"]:::unavailable");
    }
    for (id, node) in analysis.graph.nodes().enumerate() {
        let (open, close) = if node.is_scope() { ("([", "])") } else { ("[", "]") };
        let _ = write!(chart, "  n{id}{open}\"{}\"{close}", mermaid_text(&label(node)));
        let _ = match node.observation {
            Observation::Observed => writeln!(chart),
            state => writeln!(chart, ":::{}", state.name()),
        };
    }
    for Arrow { from, to, relation, label } in arrows(&analysis.graph) {
        let line = if matches!(relation, CLAIMS_SCOPE_OVER | MENTIONS) { "-.->" } else { "-->" };
        let _ = writeln!(chart, "  n{from} {line}|\"{}\"| n{to}", mermaid_text(&label));
    }
    chart.push_str("  classDef declared stroke-dasharray:1 3\n  classDef manifested stroke-dasharray:6 3\n");
    chart + "  classDef unavailable stroke:#c62828,stroke-width:3px\n"
}

fn label(node: &Node) -> String {
    match node.observation {
        Observation::Observed => node.key.clone(),
        state => format!("{} ({})", node.key, state.name()),
    }
}

/// One arrow for each edge, however many lines state it.
fn arrows(graph: &Graph) -> Vec<Arrow<'_>> {
    let ids: HashMap<&str, usize> = graph.nodes().enumerate().map(|(id, node)| (node.key.as_str(), id)).collect();
    let arrows = graph.edges().iter().filter_map(|edge| {
        let words = [Some(edge.relation.as_str()), edge.excepted.then_some("except"), edge.scope.as_deref()];
        Some(Arrow {
            from: *ids.get(edge.source.as_str())?,
            to: *ids.get(edge.target.as_str())?,
            relation: &edge.relation,
            label: words.into_iter().flatten().collect::<Vec<_>>().join(" "),
        })
    });
    let mut arrows: Vec<Arrow> = arrows.collect();
    arrows.dedup();
    arrows
}

/// Graphviz reads backslash escapes and HTML entities inside a quoted label.
fn dot_text(text: &str) -> String {
    let text: String = printable(text).chars().take(LABEL_LETTERS).collect();
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// Mermaid reads HTML, Markdown, maths and directives inside a quoted label, so all but plain text becomes an entity.
fn mermaid_text(text: &str) -> String {
    let mut safe = String::new();
    for letter in printable(text).chars().take(LABEL_LETTERS) {
        if !letter.is_ascii_punctuation() || ":/.,-_()".contains(letter) {
            safe.push(letter);
        } else {
            let _ = write!(safe, "#{};", u32::from(letter));
        }
    }
    safe
}
