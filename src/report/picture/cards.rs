//! How big a card is and how it is drawn.

use std::fmt::Write;

use super::cast::{Cast, Lane, Member, NodeId};
use super::fold::{Card, Column, Stack};
use super::layout::Area;
use super::lettering::{self, fitted};
use super::links::CardId;
use super::scopes::{Agreement, Tally};
use crate::guards::answer::Outcome;
use crate::model::finding::Level;
use crate::model::graph::Observation;
use crate::model::path;
use crate::report::escaped;

const PADDING: f64 = 12.0;
const SINGLE_HEIGHT: f64 = 48.0;
const STACK_HEAD: f64 = 32.0;
const LINE_HEIGHT: f64 = 21.0;
/// From a line's left end to its text: room for a mark.
const LINE_INDENT: f64 = 19.0;
const BADGE_WIDTH: f64 = 22.0;
const PIP_WIDTH: f64 = 12.0;
const PIPS: usize = 11;
/// Font sizes, as in picture.css. A name is set in a heavier face, so it is measured as if larger.
const NAME_SIZE: f64 = 13.6;
const LINE_SIZE: f64 = 12.0;
const SMALL_SIZE: f64 = 11.0;

pub fn height(card: &Card, abreast: usize) -> f64 {
    match card {
        Card::Single(_) => SINGLE_HEIGHT,
        Card::Stack(stack) => {
            let places = stack.listed + usize::from(stack.listed < stack.members.len());
            STACK_HEAD + places.div_ceil(abreast) as f64 * LINE_HEIGHT + 8.0
        }
    }
}

/// The width of every card in a column.
pub fn width(cast: &Cast, column: &Column) -> f64 {
    let widths = column.cards.iter().map(|card| match card {
        Card::Single(id) => {
            let member = &cast.members[*id];
            let pips = member.tally.total().min(PIPS) as f64 * PIP_WIDTH;
            let caption = lettering::width(&caption(member), SMALL_SIZE).min(170.0);
            lettering::width(member.label(), NAME_SIZE).max(pips).max(caption) + 2.0 * PADDING
        }
        Card::Stack(stack) => {
            let lines = stack.members[..stack.listed].iter().map(|id| {
                let member = &cast.members[*id];
                lettering::width(&line_label(cast, member, stack), LINE_SIZE)
                    + if member.defects > 0 { BADGE_WIDTH } else { 0.0 }
            });
            let lines = (lines.fold(60.0, f64::max) + LINE_INDENT + 6.0) * column.abreast as f64 + PADDING;
            lines.max(lettering::width(&stack.title, LINE_SIZE + 0.6) + 3.0 * PADDING + 20.0)
        }
    });
    widths.fold(104.0, f64::max).min(if column.abreast > 1 { 400.0 } else { 212.0 })
}

pub fn draw(svg: &mut String, cast: &Cast, column: &Column, card: &Card, id: CardId, area: Area) {
    let lane = format!("{:?}", column.lane).to_lowercase();
    let _ = write!(svg, r#"<g class="card {lane}" data-card="{id}" transform="translate({} {})">"#, area.x, area.y);
    match card {
        Card::Single(node) => single(svg, cast, *node, area),
        Card::Stack(members) => stack(svg, cast, members, column.abreast, area),
    }
    svg.push_str("</g>\n");
}

fn single(svg: &mut String, cast: &Cast, id: NodeId, Area { width, height, .. }: Area) {
    let (member, room) = (&cast.members[id], width - 2.0 * PADDING);
    open_node(svg, member, id, "single");
    svg.push_str(&frame(member.node.observation, width, height, 9.0));
    let _ =
        write!(svg, r#"<text class="name" x="{PADDING}" y="20.5">{}</text>"#, fitted(member.label(), NAME_SIZE, room));
    if member.tally.is_compared() && member.node.observation == Observation::Observed {
        for (place, agreement) in pips(member.tally).into_iter().enumerate() {
            svg.push_str(&mark(agreement, PADDING + 4.5 + place as f64 * PIP_WIDTH, 34.0));
        }
    } else {
        let _ = write!(
            svg,
            r#"<text class="small" x="{PADDING}" y="37">{}</text>"#,
            fitted(&caption(member), SMALL_SIZE, room)
        );
    }
    badge(svg, member.defects, member.worst, width - 10.0, 1.0);
    svg.push_str("</g>");
}

fn stack(svg: &mut String, cast: &Cast, stack: &Stack, abreast: usize, Area { width, height, .. }: Area) {
    let count = stack.members.len();
    let _ = write!(svg, r#"<rect class="frame" width="{width}" height="{height}" rx="9"/>"#);
    match stack.head {
        Some(head) => open_node(svg, &cast.members[head], head, "head"),
        None => svg.push_str(&format!(r#"<g class="head opener"><title>{}: {count}</title>"#, escaped(&stack.title))),
    }
    let _ = write!(
        svg,
        r#"<rect class="target" width="{width}" height="28" rx="9"/><path class="rule" d="M0 28.5H{width}"/><text class="family" x="{PADDING}" y="19">{}</text><text class="small" x="{}" y="19" text-anchor="end">{count}</text></g>"#,
        fitted(&stack.title, LINE_SIZE + 0.6, width - 3.0 * PADDING - 20.0),
        width - PADDING,
    );
    let folded = &stack.members[stack.listed..];
    let lines = (stack.listed + usize::from(!folded.is_empty())).div_ceil(abreast).max(1);
    let line_width = ((width - PADDING) / abreast as f64).floor();
    for place in 0..stack.listed + usize::from(!folded.is_empty()) {
        let (x, y) =
            (PADDING / 2.0 + (place / lines) as f64 * line_width, STACK_HEAD + (place % lines) as f64 * LINE_HEIGHT);
        let _ = write!(svg, r#"<g transform="translate({x} {})">"#, y + 1.0);
        if place < stack.listed {
            line(svg, cast, stack, stack.members[place], line_width);
        } else {
            rest(svg, cast, folded, line_width);
        }
        svg.push_str("</g>");
    }
}

fn line(svg: &mut String, cast: &Cast, stack: &Stack, id: NodeId, width: f64) {
    let member = &cast.members[id];
    open_node(svg, member, id, "line");
    svg.push_str(&frame(member.node.observation, width, LINE_HEIGHT - 3.0, 5.0));
    svg.push_str(&mark(member.tally.worst(), 10.0, 9.0));
    let room = width - LINE_INDENT - 6.0 - if member.defects > 0 { BADGE_WIDTH } else { 0.0 };
    let _ = write!(
        svg,
        r#"<text class="name" x="{LINE_INDENT}" y="13">{}</text>"#,
        fitted(&line_label(cast, member, stack), LINE_SIZE, room)
    );
    badge(svg, member.defects, member.worst, width - 13.0, 9.0);
    svg.push_str("</g>");
}

fn rest(svg: &mut String, cast: &Cast, folded: &[NodeId], width: f64) {
    let members = || folded.iter().map(|id| &cast.members[*id]);
    let _ = write!(
        svg,
        r#"<g class="rest opener"><rect class="target" width="{width}" height="18" rx="5"/><text class="small" x="{LINE_INDENT}" y="13">{} more</text>"#,
        folded.len()
    );
    badge(
        svg,
        members().map(|member| member.defects).sum(),
        members().filter_map(|member| member.worst).min(),
        width - 13.0,
        9.0,
    );
    svg.push_str("</g>");
}

fn open_node(svg: &mut String, member: &Member, id: NodeId, shape: &str) {
    let (state, name) = (member.node.observation.name(), member.node.path.as_ref().unwrap_or(&member.node.key));
    let _ =
        write!(svg, r#"<g class="node {shape} {state}" data-node="{id}"><title>{} ({state})</title>"#, escaped(name));
}

/// Each state has its own outline, so none depends on colour.
pub fn frame(state: Observation, width: f64, height: f64, radius: f64) -> String {
    let radius = match state {
        Observation::Observed | Observation::Manifested => radius,
        Observation::Declared => (height / 2.0).min(18.0),
        Observation::Unavailable => 0.0,
    };
    format!(r#"<rect class="frame" width="{width}" height="{height}" rx="{radius}"/>"#)
}

/// Each way of comparing has its own shape, so none depends on colour.
pub fn mark(agreement: Agreement, x: f64, y: f64) -> String {
    let shape = match agreement {
        Agreement::Agreed => "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
        Agreement::RouteOnly => "m-4-5l9 5-9 5z",
        Agreement::ClaimOnly => "m0-4.5l4.5 4.5-4.5 4.5-4.5-4.5z",
        Agreement::NotCompared => "m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
    };
    format!(r#"<path class="mark {}" d="M{x} {y}{shape}"/>"#, agreement.class())
}

/// An error's badge is round and a warning's is square.
pub fn badge(svg: &mut String, count: usize, worst: Option<Level>, x: f64, y: f64) {
    let Some(level) = worst else { return };
    let text = if count > 99 { "99+".to_owned() } else { count.to_string() };
    let (width, radius) = (10.0 + 6.0 * text.len() as f64, if level == Level::Error { 8 } else { 3 });
    let _ = write!(
        svg,
        r#"<g class="badge {}"><rect x="{}" y="{}" width="{width}" height="16" rx="{radius}"/><text x="{x}" y="{}" text-anchor="middle">{text}</text></g>"#,
        level.name(),
        x - width / 2.0,
        y - 8.0,
        y + 3.6,
    );
}

/// One mark for each scope. Where they do not fit, the most numerous kind gives way.
fn pips(tally: Tally) -> Vec<Agreement> {
    let mut counts = Agreement::ALL.map(|agreement| (agreement, tally.count(agreement).min(PIPS)));
    while counts.iter().map(|(_, count)| count).sum::<usize>() > PIPS {
        counts.iter_mut().max_by_key(|(_, count)| *count).into_iter().for_each(|(_, count)| *count -= 1);
    }
    counts.into_iter().flat_map(|(agreement, count)| std::iter::repeat_n(agreement, count)).collect()
}

fn invocation(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Invoked => "invoked",
        Outcome::NotInvoked => "not invoked",
        Outcome::Unknown => "not traced",
    }
}

/// The second line of a card.
fn caption(member: &Member) -> String {
    let (node, more) = (member.node, member.tally.total().saturating_sub(1));
    let folder = node.path.as_deref().map(path::parent);
    if let Some(outcome) = member.invoked {
        return invocation(outcome).to_owned();
    }
    match (member.first_scope.filter(|_| member.lane != Some(Lane::Hub)), &node.title, folder) {
        _ if node.observation != Observation::Observed => node.observation.name().to_owned(),
        _ if member.is_named_by_folder() => node.path.clone().unwrap_or_default(),
        (Some(scope), ..) if more > 0 => format!("{scope}  +{more}"),
        (Some(scope), ..) => scope.to_owned(),
        (_, Some(title), _) if title != member.label() => title.clone(),
        (.., Some("")) => "repository root".to_owned(),
        (.., Some(folder)) => format!("{folder}/"),
        _ => node.place.as_ref().map_or_else(|| node.kind().to_owned(), |place| place.file.to_string()),
    }
}

/// A member's name, without what the stack's title already says.
fn line_label(cast: &Cast, member: &Member, stack: &Stack) -> String {
    let namesakes = stack.members[..stack.listed].iter().filter(|id| cast.members[**id].label() == member.label());
    let is_vague = namesakes.count() > 1 || matches!(path::stem(member.label()), "README" | "index");
    if let Some(outcome) = member.invoked.filter(|outcome| *outcome != Outcome::Invoked) {
        return format!("{} ({})", member.label(), invocation(outcome));
    }
    let first_word = stack.title.strip_suffix('*').map(path::file_name).unwrap_or("");
    match (member.lane, member.node.path.as_deref()) {
        (Some(Lane::Hub), Some(file)) => file.strip_prefix(&stack.title).unwrap_or(file).to_owned(),
        (_, Some(file)) if is_vague && member.is_named_by_folder() => {
            file.strip_prefix(&stack.title).unwrap_or(file).to_owned()
        }
        (_, Some(file)) if is_vague && file.contains('/') => {
            path::child(path::file_name(path::parent(file)), path::file_name(file))
        }
        _ => member.label().strip_prefix(first_word).unwrap_or(member.label()).to_owned(),
    }
}
