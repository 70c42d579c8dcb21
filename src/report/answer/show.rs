//! The reply of `kg show`.

use std::collections::HashMap;
use std::fmt::Write;

use owo_colors::OwoColorize;
use schemars::JsonSchema;
use serde::Serialize;

use super::nodes::details;
use super::{Health, caution, cite, column_width, finding_line, state};
use crate::analysis::Analysis;
use crate::model::counted;
use crate::model::graph::Observation;
use crate::query::neighbourhood::{Bound, Neighbourhood};
use crate::report::json::{WireEdge, WireFinding, WireNode};
use crate::report::printable;

/// What `kg show --format json` prints.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Shown {
    #[serde(flatten)]
    pub health: Health,
    pub node: WireNode,
    /// Present where the node's contents cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caution: Option<String>,
    /// The other nodes that `edges` name.
    pub nodes: Vec<WireNode>,
    /// Nearest first.
    pub edges: Vec<WireStep>,
    /// Whether the limit on edges left out any within the depth that was asked for.
    pub truncated: bool,
    /// The nodes that have edges which are not listed.
    pub cut: Vec<WireCut>,
    /// The findings about the node, or in its file.
    pub findings: Vec<WireFinding>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WireStep {
    #[serde(flatten)]
    pub edge: WireEdge,
    /// 1 for an edge of the node itself.
    pub depth: usize,
    /// The end that is nearer to the node.
    pub via: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WireCut {
    pub node: String,
    pub edges: usize,
    pub by: WireBound,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum WireBound {
    Depth,
    Limit,
}

impl Shown {
    pub fn new(analysis: &Analysis, around: &Neighbourhood, reproduce: &str) -> Self {
        let wire = |node| WireNode::new(node, analysis.observation(node));
        let edges = around.steps.iter().map(|step| WireStep {
            edge: WireEdge::new(step.edge),
            depth: step.depth,
            via: step.from.to_owned(),
        });
        let cut = around.cuts.iter().map(|cut| WireCut {
            node: cut.node.to_owned(),
            edges: cut.edges,
            by: match cut.by {
                Bound::Depth => WireBound::Depth,
                Bound::Limit => WireBound::Limit,
            },
        });
        Self {
            health: Health::of(analysis),
            node: wire(around.centre),
            caution: caution(analysis.observation(around.centre)).map(Into::into),
            nodes: around.nodes.iter().copied().map(wire).collect(),
            edges: edges.collect(),
            truncated: around.cuts.iter().any(|cut| cut.by == Bound::Limit),
            cut: cut.collect(),
            findings: around.findings.iter().map(|finding| WireFinding::new(finding, reproduce)).collect(),
        }
    }

    pub fn text(&self) -> String {
        let mut text = self.health.text();
        let head =
            format!("{}  {}  {}", printable(&self.node.key).bold(), state(self.node.observation), details(&self.node));
        let _ = writeln!(text, "{}", head.trim_end());
        if let Some(caution) = &self.caution {
            let _ = writeln!(text, "  {}", caution.yellow());
        }
        for (field, value) in &self.node.locked {
            let _ = writeln!(text, "  locked {}: {}", printable(field), printable(value));
        }
        if self.edges.is_empty() && self.cut.is_empty() {
            text.push_str("\n  No edges.\n");
        }
        let nodes: HashMap<&str, &WireNode> = self.nodes.iter().map(|node| (node.key.as_str(), node)).collect();
        for steps in self.edges.chunk_by(|a, b| a.via == b.via) {
            write_steps(&mut text, steps, &nodes);
        }
        if !self.findings.is_empty() {
            let _ = writeln!(text, "\n{}", "Findings".bold());
            text.extend(self.findings.iter().map(|finding| format!("  {}\n", finding_line(finding))));
        }
        self.write_cuts(&mut text, WireBound::Limit, "Cut by the limit", "raise --limit, or choose a --type");
        self.write_cuts(&mut text, WireBound::Depth, "Cut by the depth", "raise --depth to follow them");
        text
    }

    fn write_cuts(&self, text: &mut String, by: WireBound, heading: &str, remedy: &str) {
        const NAMED: usize = 5;
        let mut cuts: Vec<&WireCut> = self.cut.iter().filter(|cut| cut.by == by).collect();
        if cuts.is_empty() {
            return;
        }
        cuts.sort_by_key(|cut| std::cmp::Reverse(cut.edges));
        let mut named: Vec<String> =
            cuts.iter().take(NAMED).map(|cut| format!("{} ({})", printable(&cut.node), cut.edges)).collect();
        if cuts.len() > NAMED {
            named.push(format!("and {}", counted(cuts.len() - NAMED, "other node")));
        }
        let _ = writeln!(text, "\n{}: more edges at {}; {remedy}.", heading.bold(), named.join(", "));
    }
}

/// The edges that were met from one node: outgoing, then incoming.
fn write_steps(text: &mut String, steps: &[WireStep], nodes: &HashMap<&str, &WireNode>) {
    let Some(WireStep { via, depth, .. }) = steps.first() else { return };
    text.push('\n');
    if *depth > 1 {
        let _ = writeln!(text, "{} {}", printable(via).bold(), format!("(depth {depth})").dimmed());
    }
    let mut rows: Vec<(bool, &WireEdge, &str)> = steps
        .iter()
        .map(|WireStep { edge, .. }| {
            let incoming = edge.target == *via && edge.source != *via;
            (incoming, edge, if incoming { edge.source.as_str() } else { edge.target.as_str() })
        })
        .collect();
    rows.sort_by_key(|(incoming, edge, _)| (*incoming, &edge.relation));
    let relation_width = column_width(rows.iter().map(|(_, edge, _)| edge.relation.as_str()));
    let key_width = column_width(rows.iter().map(|(.., other)| *other));
    for (incoming, edge, other) in rows {
        let arrow = if incoming { "<-" } else { "->" };
        let (relation, key) = (printable(&edge.relation), printable(other));
        let place = cite(&edge.file, edge.line);
        let _ = write!(text, "  {} {relation:relation_width$}  {key:key_width$}  {place}", arrow.dimmed());
        text.extend(remarks(edge, nodes.get(other).copied()).map(|remark| format!("  {}", printable(&remark))));
        text.push('\n');
    }
}

fn remarks(edge: &WireEdge, other: Option<&WireNode>) -> impl Iterator<Item = String> {
    let unread = other.map(|node| node.observation).filter(|state| caution(*state).is_some());
    let remarks = [
        edge.excepted.then(|| "except".to_owned()),
        edge.scope.as_ref().map(|scope| format!("for {scope}")),
        edge.qualifier.as_ref().map(|qualifier| format!("only: {qualifier}")),
        edge.field.as_ref().map(|field| format!("field {field}")),
        edge.surface.as_ref().map(|surface| format!("on {surface}")),
        unread.map(Observation::name).map(|state| format!("({state})")),
        other.and_then(|node| node.title.as_ref()).map(|title| format!("\"{title}\"")),
    ];
    remarks.into_iter().flatten().chain(edge.kept.iter().map(|(name, value)| format!("{name}: {value}")))
}
