//! The reply of `kg nodes`.

use std::fmt::Write;

use owo_colors::OwoColorize;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Health, cite, column_width, state};
use crate::analysis::Analysis;
use crate::model::counted;
use crate::model::graph::Node;
use crate::query::search::name_of;
use crate::report::json::WireNode;
use crate::report::printable;

/// What `kg nodes --format json` prints.
#[derive(Debug, Serialize, JsonSchema)]
pub struct NodeList {
    #[serde(flatten)]
    pub health: Health,
    /// How many nodes match. `nodes` holds fewer where a limit cut it.
    pub total: usize,
    pub nodes: Vec<WireNode>,
}

impl NodeList {
    pub fn new(analysis: &Analysis, found: &[&Node], limit: usize) -> Self {
        let nodes = found.iter().take(limit).map(|node| WireNode::new(node, analysis.observation(node)));
        Self { health: Health::of(analysis), total: found.len(), nodes: nodes.collect() }
    }

    /// One line for each node, with its key first.
    pub fn text(&self) -> String {
        const STATE_WIDTH: usize = "unavailable".len();
        let mut text = self.health.text();
        let width = column_width(self.nodes.iter().map(|node| node.key.as_str()));
        for node in &self.nodes {
            let key = format!("{:width$}", printable(&node.key));
            let _ = write!(text, "{}  {}", key.bold(), state(node.observation));
            let details = details(node);
            if !details.is_empty() {
                let _ = write!(text, "{}  {details}", " ".repeat(STATE_WIDTH - node.observation.name().len()));
            }
            text.push('\n');
        }
        if self.total > self.nodes.len() {
            let _ = writeln!(text, "... and {}", counted(self.total - self.nodes.len(), "more node"));
        }
        text
    }
}

/// What the key does not already say: where the node is, and its other names.
pub(super) fn details(node: &WireNode) -> String {
    let name = name_of(&node.key).trim_end_matches('/');
    let place = match (&node.file, node.line) {
        (Some(file), Some(line)) => Some(cite(file, line)),
        _ => node.path.as_deref().filter(|path| *path != name).map(|path| printable(path).cyan().to_string()),
    };
    let title = node.title.as_deref().filter(|title| *title != name).map(printable);
    let aliases = (!node.aliases.is_empty()).then(|| format!("(also {})", printable(&node.aliases.join(", "))));
    [place, title, aliases].into_iter().flatten().collect::<Vec<_>>().join("  ")
}
