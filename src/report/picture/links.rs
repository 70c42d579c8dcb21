//! Bundles the graph's edges into one link for each pair of cards.

use std::collections::BTreeMap;

use super::cast::Cast;
use super::scopes::Tally;
use crate::model::graph::{CLAIMS_CHECKED_BY, CLAIMS_SCOPE_OVER, Graph, INVOKES, MANIFESTS, MENTIONS, ROUTES_TO};

/// A card's position, counted column by column.
pub type CardId = usize;

/// Ordered by how much a link of the kind matters to the reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Mention,
    Pointer,
    Named,
    Invokes,
    Route,
}

pub struct Link<'a> {
    pub from: CardId,
    pub to: CardId,
    pub kind: Kind,
    /// How many edges there are of each type.
    pub relations: BTreeMap<&'a str, usize>,
    /// For a route, how the map and the notes at its end compare.
    pub tally: Tally,
}

impl Link<'_> {
    pub fn edges(&self) -> usize {
        self.relations.values().sum()
    }
}

pub fn bundle<'a>(graph: &'a Graph, cast: &Cast, card_of: &[Option<CardId>]) -> Vec<Link<'a>> {
    let mut links: BTreeMap<(CardId, CardId), Link> = BTreeMap::new();
    let new_link = |from, to, kind| Link { from, to, kind, relations: BTreeMap::new(), tally: Tally::default() };
    let card = |key: &str| card_of[cast.id(key)?];
    for edge in graph.edges() {
        // The group that manifests a file is drawn around it, so the line starts at the manifest that says so.
        let manifest = graph.node_at(&edge.place.file).filter(|_| edge.relation == MANIFESTS);
        let source = manifest.map_or(&edge.source, |manifest| &manifest.key);
        let (Some(from), Some(to)) = (card(source), card(&edge.target)) else { continue };
        let kind = match edge.relation.as_str() {
            _ if edge.surface.is_some() => Kind::Pointer,
            ROUTES_TO => Kind::Route,
            INVOKES => Kind::Invokes,
            CLAIMS_CHECKED_BY => Kind::Named,
            MENTIONS => Kind::Mention,
            CLAIMS_SCOPE_OVER => continue,
            _ => Kind::Pointer,
        };
        let link = links.entry((from, to)).or_insert_with(|| new_link(from, to, kind));
        link.kind = link.kind.max(kind);
        *link.relations.entry(&edge.relation).or_default() += 1;
    }
    for (map, note, agreement) in &cast.strands {
        if let (Some(from), Some(to)) = (card_of[*map], card_of[*note]) {
            let link = links.entry((from, to)).or_insert_with(|| new_link(from, to, Kind::Route));
            link.kind = Kind::Route;
            link.tally.add(*agreement);
        }
    }
    links.into_values().filter(|link| link.from != link.to).collect()
}
