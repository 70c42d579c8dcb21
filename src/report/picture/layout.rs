//! Where each card stands and how each link runs. Kinds already give the columns, so no general layout is needed.

use std::cmp::Reverse;

use super::cast::{Cast, Lane};
use super::fold::{Card, Column};
use super::links::{self, CardId, Kind, Link};
use super::{cards, lettering};
use crate::model::graph::Graph;

pub const MARGIN: f64 = 24.0;
/// From the top of a band to its first card: the headings, and a rail for links that skip a column.
const HEADROOM: f64 = 58.0;
const CARD_GAP: f64 = 11.0;
const RAIL_GAP: f64 = 15.0;
const BAND_GAP: f64 = 44.0;
/// Links other than routes that are drawn into one card before anything is selected.
const LINKS_AT_REST: usize = 2;

#[derive(Debug, Clone, Copy, Default)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn right(&self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(&self) -> f64 {
        self.y + self.height
    }

    pub fn middle(&self) -> f64 {
        self.y + self.height / 2.0
    }
}

pub struct PlacedColumn {
    pub column: Column,
    band: usize,
    pub first_card: CardId,
    pub heading_y: f64,
    /// What its cards take up together.
    pub area: Area,
}

pub struct Layout<'a> {
    pub columns: Vec<PlacedColumn>,
    pub areas: Vec<Area>,
    column_of: Vec<usize>,
    pub card_of: Vec<Option<CardId>>,
    pub links: Vec<Link<'a>>,
    /// For each link, whether it shows before one of its ends is selected.
    pub at_rest: Vec<bool>,
    pub height: f64,
}

impl<'a> Layout<'a> {
    /// Each of `bands` is a row of columns, and they stand one below the other.
    pub fn new(graph: &'a Graph, cast: &Cast, bands: Vec<Vec<Column>>, top: f64) -> Self {
        let (mut columns, mut column_of, mut card_of) = (Vec::new(), Vec::new(), vec![None; cast.members.len()]);
        for (band, row) in bands.into_iter().filter(|row| !row.is_empty()).enumerate() {
            for column in row {
                let first_card = column_of.len();
                for card in &column.cards {
                    card.nodes().into_iter().for_each(|id| card_of[id] = Some(column_of.len()));
                    column_of.push(columns.len());
                }
                columns.push(PlacedColumn { column, band, first_card, heading_y: 0.0, area: Area::default() });
            }
        }
        let links = links::bundle(graph, cast, &card_of);
        let areas = vec![Area::default(); column_of.len()];
        let mut layout = Self { columns, areas, column_of, card_of, links, at_rest: Vec::new(), height: top };
        layout.at_rest = layout.choose_links();
        for band in 0..=layout.columns.last().map_or(0, |last| last.band) {
            layout.place_band(cast, band);
        }
        layout
    }

    /// The width with or without the layer of checks.
    pub fn width(&self, with_guards: bool) -> f64 {
        let shown = self.columns.iter().filter(|placed| with_guards || !placed.column.lane.is_guard());
        shown.map(|placed| placed.area.right()).fold(0.0, f64::max) + MARGIN
    }

    pub fn lane(&self, card: CardId) -> Lane {
        self.columns[self.column_of[card]].column.lane
    }

    /// The columns of a link's ends, the left one first.
    fn span(&self, link: &Link) -> (usize, usize) {
        let (from, to) = (self.column_of[link.from], self.column_of[link.to]);
        (from.min(to), from.max(to))
    }

    /// Routes, and for each card the few strongest links that reach it from the left.
    fn choose_links(&self) -> Vec<bool> {
        let mut order: Vec<usize> = (0..self.links.len()).collect();
        order.sort_by_key(|index| {
            let (link, (left, right)) = (&self.links[*index], self.span(&self.links[*index]));
            (Reverse(link.kind), right - left, Reverse(link.edges()))
        });
        let (mut at_rest, mut reaching) = (vec![false; self.links.len()], vec![0; self.areas.len()]);
        let mut leaving = reaching.clone();
        for index in order {
            let (link, (left, right)) = (&self.links[index], self.span(&self.links[index]));
            // What runs a check stands to its right.
            let onward = (self.column_of[link.from] == left) != (link.kind == Kind::Invokes);
            if !onward || left == right || self.columns[left].band != self.columns[right].band {
                continue;
            }
            let has_room = reaching[link.to] < LINKS_AT_REST;
            let has_room = has_room && (right - left == 1 || link.kind > Kind::Mention || reaching[link.to] == 0);
            let is_only_way_out = leaving[link.from] == 0 && right - left == 1;
            if link.kind == Kind::Route || has_room || is_only_way_out {
                at_rest[index] = true;
                reaching[link.to] += if link.kind == Kind::Route { LINKS_AT_REST } else { 1 };
                leaving[link.from] += 1;
            }
        }
        at_rest
    }

    fn place_band(&mut self, cast: &Cast, band: usize) {
        let indices: Vec<usize> = (0..self.columns.len()).filter(|index| self.columns[*index].band == band).collect();
        let heights = |column: &Column| -> Vec<f64> {
            column.cards.iter().map(|card: &Card| cards::height(card, column.abreast)).collect()
        };
        let total = |column: &Column| heights(column).iter().map(|height| height + CARD_GAP).sum::<f64>() - CARD_GAP;
        let columns = || indices.iter().map(|index| &self.columns[*index].column);
        let tallest = columns().map(total).fold(0.0, f64::max);
        let top = self.height + if band > 0 { BAND_GAP } else { 0.0 };
        let mut x = MARGIN;
        for index in indices {
            let column = &self.columns[index].column;
            let heading = lettering::width(&column.title.to_uppercase(), 12.0).min(180.0) + 30.0;
            let width = cards::width(cast, column).max(heading).ceil();
            let area =
                Area { x, y: top + HEADROOM + ((tallest - total(column)) / 2.0).floor(), width, height: total(column) };
            let (first, heights) = (self.columns[index].first_card, heights(column));
            let mut y = area.y;
            for card in self.top_to_bottom(index) {
                self.areas[card] = Area { x, y, width, height: heights[card - first] };
                y += heights[card - first] + CARD_GAP;
            }
            (self.columns[index].area, self.columns[index].heading_y) = (area, top + 22.0);
            x += width + self.gap_after(index);
        }
        self.height = top + HEADROOM + tallest + RAIL_GAP + 6.0;
    }

    /// A column's cards, each near the cards that lead to it. Ties keep the order of their names.
    fn top_to_bottom(&self, index: usize) -> Vec<CardId> {
        let PlacedColumn { column, first_card, .. } = &self.columns[index];
        let mut cards: Vec<CardId> = (*first_card..first_card + column.cards.len()).collect();
        let pull = |card: &CardId| {
            let links =
                self.links_at_rest().filter(|link| self.span(link).1 == index && link.from.max(link.to) == *card);
            let heights: Vec<f64> = links
                .filter(|link| column.lane != Lane::Note || link.kind == Kind::Route)
                .map(|link| self.waypoints(link).last().map_or(self.areas[link.from.min(link.to)].middle(), |at| at.y))
                .collect();
            if heights.is_empty() { f64::MAX } else { heights.iter().sum::<f64>() / heights.len() as f64 }
        };
        if column.lane >= Lane::Note {
            cards.sort_by_cached_key(|card| pull(card) as i64);
        }
        cards
    }

    fn links_at_rest(&self) -> impl Iterator<Item = &Link<'a>> {
        self.links.iter().zip(&self.at_rest).filter(|(_, shown)| **shown).map(|(link, _)| link)
    }

    fn gap_after(&self, index: usize) -> f64 {
        let crossing = self.links_at_rest().filter(|link| (self.span(link).0..self.span(link).1).contains(&index));
        match crossing.map(|link| link.kind).max() {
            Some(Kind::Route) => 112.0,
            Some(_) => 68.0,
            None => 34.0,
        }
    }

    /// The level stretches by which a link passes over or under each column between its ends, from left to right.
    pub fn waypoints(&self, link: &Link) -> Vec<Area> {
        let (left, right) = self.span(link);
        if self.columns[left].band != self.columns[right].band {
            return Vec::new();
        }
        let over = self.areas[link.from.min(link.to)].middle() <= self.columns[left].area.middle() + 1.0;
        let between = || self.columns.iter().take(right).skip(left + 1).map(|placed| placed.area);
        let rail = |area: Area| if over { area.y - RAIL_GAP } else { area.bottom() + RAIL_GAP };
        between().map(|area| Area { y: rail(area), height: 0.0, ..area }).collect()
    }
}
