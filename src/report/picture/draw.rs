//! The picture's SVG: headings, links and cards, and the key to them.

use std::fmt::Write;

use super::cards;
use super::cast::{Cast, Lane};
use super::fold::Card;
use super::layout::{Area, Layout};
use super::lettering::fitted;
use super::links::{Kind, Link};
use super::scopes::Agreement;
use crate::model::finding::Level;
use crate::model::graph::Observation;
use crate::report::escaped;

pub const HATCH: &str = r#"<defs><pattern id="hatch" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect class="paper" width="6" height="6"/><path class="hatching" d="M1 0V6"/></pattern></defs>"#;
/// The width of a sample in the key.
pub const SAMPLE_WIDTH: f64 = 30.0;
const STRAND_GAP: f64 = 12.0;
/// From top to bottom.
const STRAND_ORDER: [Agreement; 4] =
    [Agreement::RouteOnly, Agreement::Agreed, Agreement::ClaimOnly, Agreement::NotCompared];

/// `with_quiet_links` adds the links that show only when one of their ends is selected.
pub fn scene(cast: &Cast, layout: &Layout, with_quiet_links: bool) -> String {
    let mut svg = String::new();
    let mut links: Vec<(&Link, bool)> = layout.links.iter().zip(layout.at_rest.iter().copied()).collect();
    links.sort_by_key(|(link, _)| link.kind);
    for (link, at_rest) in links.into_iter().filter(|(_, at_rest)| *at_rest || with_quiet_links) {
        draw_link(&mut svg, layout, link, at_rest);
    }
    let mut previous = None;
    for placed in &layout.columns {
        let (column, Area { x, width, .. }, y) = (&placed.column, placed.area, placed.heading_y);
        let _ = write!(svg, r#"<g class="column{}">"#, if column.lane.is_guard() { " guard" } else { "" });
        // Columns that share a title share a heading.
        if previous.replace(&column.title) != Some(&column.title) {
            let same = layout.columns.iter().filter(|other| other.column.title == column.title);
            let count = |card: &Card| if let Card::Stack(stack) = card { stack.members.len() } else { 1 };
            let count: usize = same.clone().flat_map(|other| &other.column.cards).map(count).sum();
            let right = same.map(|other| other.area.right()).fold(x + width, f64::max);
            let _ = write!(
                svg,
                r#"<text class="heading" x="{x}" y="{y}">{}</text><text class="small" x="{right}" y="{y}" text-anchor="end">{count}</text><path class="rule" d="M{x} {}H{right}"/>"#,
                fitted(&column.title.to_uppercase(), 12.0, right - x - 30.0),
                y + 8.5,
            );
        }
        let mut ids: Vec<usize> = (0..column.cards.len()).collect();
        // In the order that they are seen, which is the order that the Tab key takes.
        ids.sort_by_key(|index| layout.areas[placed.first_card + index].y as i64);
        for index in ids {
            let id = placed.first_card + index;
            cards::draw(&mut svg, cast, column, &column.cards[index], id, layout.areas[id]);
        }
        svg.push_str("</g>\n");
    }
    svg
}

fn draw_link(svg: &mut String, layout: &Layout, link: &Link, at_rest: bool) {
    let in_layer = [link.from, link.to].into_iter().map(|card| layout.lane(card)).any(Lane::is_guard);
    let relations: Vec<String> = link.relations.iter().map(|(name, count)| format!("{name} ×{count}")).collect();
    let _ = write!(
        svg,
        r#"<g class="link {}{}{}" data-from="{}" data-to="{}"><title>{}</title>"#,
        format!("{:?}", link.kind).to_lowercase(),
        if at_rest { "" } else { " quiet" },
        if in_layer { " guard" } else { "" },
        link.from,
        link.to,
        escaped(&if relations.is_empty() { "no route".to_owned() } else { relations.join(", ") }),
    );
    let weight = |count: usize| ((count.max(1) as f64).ln() * 4.5).round().min(22.0) / 10.0;
    if link.kind == Kind::Route {
        // Several maps may lead to one card. Their strands of one kind meet in one mark.
        let routes = || layout.links.iter().filter(|other| other.to == link.to && other.kind == Kind::Route);
        let mut ports = STRAND_ORDER.to_vec();
        ports.retain(|agreement| routes().any(|route| route.tally.has_strand(*agreement)));
        for (place, agreement) in ports.iter().enumerate().filter(|(_, agreement)| link.tally.has_strand(**agreement)) {
            let offset = (place as f64 - (ports.len() - 1) as f64 / 2.0) * STRAND_GAP;
            let (course, (x, y, _)) = course(layout, link, offset, 7.0);
            let width = 1.6 + weight(link.tally.count(*agreement)) * 0.75;
            let _ =
                write!(svg, r#"<path class="strand {}" stroke-width="{width:.1}" d="{course}"/>"#, agreement.class());
            svg.push_str(&cards::mark(*agreement, x, y));
        }
    } else {
        let (course, (x, y, heading)) = course(layout, link, 0.0, 6.0);
        let width = 1.0 + weight(link.edges()) * 0.5;
        let _ = write!(svg, r#"<path class="strand" stroke-width="{width:.1}" d="{course}"/>"#);
        let _ = write!(svg, r#"<path class="tip" d="M{x} {}l{} 3l{} 3z"/>"#, y - 3.0, heading * 5.5, heading * -5.5);
    }
    svg.push_str("</g>\n");
}

/// A link's path, and where it ends with the direction that it has there. It stops `short` of its target.
fn course(layout: &Layout, link: &Link, offset: f64, short: f64) -> (String, (f64, f64, f64)) {
    let (from, to) = (layout.areas[link.from], layout.areas[link.to]);
    // A pointer lands clear of the routes into the same card.
    let is_routed = || layout.links.iter().any(|other| other.to == link.to && other.kind == Kind::Route);
    let end_y = if link.kind != Kind::Route && is_routed() { to.y + 7.0 } else { to.middle() + offset };
    if from.x < to.right() && to.x < from.right() {
        let (end, bow) = (to.right() + short, from.right().max(to.right()) + 34.0);
        let path = format!("M{} {}C{bow} {} {bow} {end_y} {end} {end_y}", from.right(), from.middle(), from.middle());
        return (path, (end, end_y, -1.0));
    }
    let onward = from.x < to.x;
    let mut stretches: Vec<(f64, f64, f64)> =
        layout.waypoints(link).iter().map(|rail| (rail.x, rail.right(), rail.y)).collect();
    if !onward {
        stretches = stretches.into_iter().rev().map(|(left, right, y)| (right, left, y)).collect();
    }
    let end_x = if onward { to.x - short } else { to.right() + short };
    let (mut x, mut y) = (if onward { from.right() } else { from.x }, from.middle() + offset / 4.0);
    let mut path = format!("M{x} {y}");
    for (enter, leave, level) in stretches.into_iter().chain([(end_x, end_x, end_y)]) {
        let bend = (x + enter) / 2.0;
        let _ = write!(path, "C{bend} {y} {bend} {level} {enter} {level}H{leave}");
        (x, y) = (leave, level);
    }
    (path, (end_x, end_y, if onward { 1.0 } else { -1.0 }))
}

/// Each entry of the key: a sample that is 16 high, and what it means.
pub fn key() -> Vec<(String, &'static str)> {
    let strand = |agreement: Agreement| {
        let line = format!(r#"<path class="strand {}" stroke-width="2" d="M1 8H24"/>"#, agreement.class());
        line + &cards::mark(agreement, 24.0, 8.0)
    };
    let state = |state: Observation| {
        let frame = cards::frame(state, SAMPLE_WIDTH - 2.0, 14.0, 4.0);
        let struck = if state == Observation::Unavailable { r#"<path class="strike" d="M6 7H22"/>"# } else { "" };
        (format!(r#"<g class="single {}" transform="translate(1 1)">{frame}{struck}</g>"#, state.name()), state.name())
    };
    let mut badges = String::new();
    cards::badge(&mut badges, 1, Some(Level::Error), 20.0, 8.0);
    vec![
        (strand(Agreement::Agreed), "agree"),
        (strand(Agreement::RouteOnly), "routed only"),
        (strand(Agreement::ClaimOnly), "claimed only"),
        (strand(Agreement::NotCompared), "not compared"),
        (
            r#"<g class="pointer"><path class="strand" d="M1 8H23"/><path class="tip" d="M23 5l5.5 3l-5.5 3z"/></g>"#
                .into(),
            "points to",
        ),
        (badges, "defects"),
        state(Observation::Observed),
        state(Observation::Manifested),
        state(Observation::Declared),
        state(Observation::Unavailable),
    ]
}
