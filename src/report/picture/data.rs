//! What the page's script is given. assets/graph.js states the same types.

use serde::Serialize;

use super::agents::PageAgent;
use super::cast::{Cast, NodeId};
use super::fold::{Card, Column};
use super::layout::Layout;
use super::links::CardId;
use super::matchers::{PageLoad, PageStatement};
use crate::analysis::Analysis;
use crate::guards::answer::GuardAnswer;
use crate::query::statement::Statement;
use crate::report::json::{WireEdge, WireExtractor, WireFinding, WireNode};

/// More names than this would make the page slow to open.
const FILES_LISTED: usize = 50_000;

#[derive(Serialize)]
pub struct PageData<'a> {
    nodes: Vec<PageNode>,
    edges: Vec<WireEdge>,
    findings: Vec<PageFinding<'a>>,
    extractors: Vec<WireExtractor>,
    guards: &'a [GuardAnswer],
    statements: Vec<PageStatement<'a>>,
    loads: Vec<PageLoad<'a>>,
    agents: Vec<PageAgent<'a>>,
    files: Option<Vec<&'a str>>,
    cards: Vec<PageCard<'a>>,
    size: Size,
}

#[derive(Serialize)]
struct PageNode {
    #[serde(flatten)]
    node: WireNode,
    id: NodeId,
    card: Option<CardId>,
}

#[derive(Serialize)]
struct PageFinding<'a> {
    #[serde(flatten)]
    finding: WireFinding,
    nodes: &'a [NodeId],
}

#[derive(Serialize)]
struct PageCard<'a> {
    /// Names it in the page's address, and outlasts changes to other cards.
    key: String,
    title: &'a str,
    nodes: Vec<NodeId>,
}

#[derive(Serialize)]
struct Size {
    width: f64,
    width_with_guards: f64,
    height: f64,
}

impl<'a> PageData<'a> {
    pub fn new(analysis: &'a Analysis, cast: &'a Cast, layout: &'a Layout, statements: &[Statement<'a>]) -> Self {
        let nodes = analysis.graph.nodes().enumerate().map(|(id, node)| PageNode {
            node: WireNode::new(node, node.observation),
            id,
            card: layout.card_of[id],
        });
        let findings = analysis.findings.iter().zip(&cast.accused);
        let findings =
            findings.map(|(finding, nodes)| PageFinding { finding: WireFinding::new(finding, "kg check"), nodes });
        let cards = layout
            .columns
            .iter()
            .flat_map(|placed| placed.column.cards.iter().map(|card| PageCard::new(cast, &placed.column, card)));
        let tree = analysis.sources.tree();
        Self {
            nodes: nodes.collect(),
            edges: analysis.graph.edges().iter().map(WireEdge::new).collect(),
            findings: findings.collect(),
            extractors: analysis.extractors.iter().map(WireExtractor::new).collect(),
            guards: &cast.guards,
            statements: statements.iter().map(PageStatement::new).collect(),
            loads: PageLoad::all(analysis),
            agents: PageAgent::all(analysis),
            files: (tree.len() <= FILES_LISTED).then(|| tree.paths().collect()),
            cards: cards.collect(),
            size: Size { width: layout.width(false), width_with_guards: layout.width(true), height: layout.height },
        }
    }
}

impl<'a> PageCard<'a> {
    fn new(cast: &'a Cast, column: &Column, card: &'a Card) -> Self {
        let (key, title) = match card {
            Card::Single(id) => (cast.members[*id].node.key.clone(), cast.members[*id].label()),
            Card::Stack(stack) => (format!("{}: {}", column.lane.title(), stack.title), stack.title.as_str()),
        };
        Self { key, title, nodes: card.nodes() }
    }
}
