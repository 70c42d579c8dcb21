//! Folds any number of nodes into a bounded number of cards, which is what keeps the picture from becoming a hairball.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::cast::{Cast, Lane, NodeId};
use crate::model::graph::{CONTAINS, Graph, kind_of};
use crate::model::path;

/// A column gives each node a card of its own up to this many.
const SINGLE_CARDS: usize = 12;
/// A fuller column has at most this many stacks, which share about this many lines.
const STACKS: usize = 6;
const LINES: usize = 24;
/// A fuller column of hubs still gives this many a card of their own.
const LEADING_HUBS: usize = 4;
/// Notes that share a first word, such as `api-`, become a stack from this many.
const PREFIX_FAMILY: usize = 3;
const RECORD_COLUMNS: usize = 5;
const RECORD_KINDS: usize = 20;

pub enum Card {
    Single(NodeId),
    Stack(Stack),
}

pub struct Stack {
    pub title: String,
    /// The node that the stack itself is, such as a library's group.
    pub head: Option<NodeId>,
    /// The first `listed` are drawn, and the rest are counted.
    pub members: Vec<NodeId>,
    pub listed: usize,
}

impl Card {
    pub fn nodes(&self) -> Vec<NodeId> {
        match self {
            Self::Single(id) => vec![*id],
            Self::Stack(stack) => stack.head.into_iter().chain(stack.members.iter().copied()).collect(),
        }
    }
}

pub struct Column {
    pub lane: Lane,
    pub title: String,
    pub cards: Vec<Card>,
    /// How many members a stack lists side by side.
    pub abreast: usize,
}

impl Column {
    fn new(lane: Lane, title: &str, cards: Vec<Card>) -> Self {
        Self { lane, title: title.to_owned(), cards, abreast: 1 }
    }
}

/// The columns of the retrieval chain that hold anything.
pub fn chain(cast: &Cast, graph: &Graph, with_guards: bool) -> Vec<Column> {
    use Lane::{Check, Document, External, Hub, Library, Note, Runner, Skill};
    let lanes = [Skill, Hub, Note, Document, Library, External, Check, Runner];
    // The chain leaves room for records below it, and spreads out where it has few columns.
    let lines = if cast.in_lane(Lane::Record).len() > SINGLE_CARDS { LINES / 2 } else { LINES };
    let is_narrow = lanes.iter().filter(|lane| !lane.is_guard() && !cast.in_lane(**lane).is_empty()).count() <= 3;
    let columns = lanes.into_iter().filter(|lane| with_guards || !lane.is_guard()).map(|lane| {
        let ids = cast.in_lane(lane);
        let abreast =
            if (lane == Note || (is_narrow && lane == Skill)) && ids.len() > lines.max(SINGLE_CARDS) { 2 } else { 1 };
        let cards = match lane {
            Library => library(cast, graph, ids),
            _ if ids.len() <= SINGLE_CARDS => ids.into_iter().map(Card::Single).collect(),
            Hub => hubs(cast, ids),
            _ => stacks(cast, families(cast, lane, &ids), abreast, lines),
        };
        Column { abreast, ..Column::new(lane, lane.title(), cards) }
    });
    columns.filter(|column| !column.cards.is_empty()).collect()
}

/// Kinds that mostly point come first, and kinds that are mostly pointed at come last.
pub fn records(cast: &Cast, graph: &Graph) -> Vec<Column> {
    let kinds = grouped(&cast.in_lane(Lane::Record), |id| cast.members[id].node.kind().to_owned());
    let mut flow: HashMap<&str, (f64, f64)> = HashMap::new();
    for (from, to) in graph.edges().iter().map(|edge| (kind_of(&edge.source), kind_of(&edge.target))) {
        if from != to && kinds.contains_key(from) && kinds.contains_key(to) {
            flow.entry(from).or_default().0 += 1.0;
            flow.entry(to).or_default().1 += 1.0;
        }
    }
    let inward = |kind: &str| flow.get(kind).map_or(2.0, |(outgoing, incoming)| incoming / (outgoing + incoming));
    let mut kinds = largest(cast, kinds, RECORD_KINDS, "other kinds");
    kinds.sort_by(|a, b| inward(&a.0).total_cmp(&inward(&b.0)));
    let columns = kinds.chunks(kinds.len().div_ceil(RECORD_COLUMNS).max(1)).map(|kinds| match kinds {
        [(kind, ids)] if ids.len() <= SINGLE_CARDS => {
            Column::new(Lane::Record, kind, ids.iter().copied().map(Card::Single).collect())
        }
        _ => Column::new(Lane::Record, Lane::Record.title(), stacks(cast, kinds.to_vec(), 1, LINES * 2 / 3)),
    });
    columns.collect()
}

type Family = (String, Vec<NodeId>);

fn hubs(cast: &Cast, mut ids: Vec<NodeId>) -> Vec<Card> {
    let depth = |id: NodeId| cast.members[id].node.path.as_deref().map_or(0, |file| file.matches('/').count());
    ids.sort_by_key(|id| (depth(*id) > 0, !cast.members[*id].is_map));
    let leading = ids.iter().take(LEADING_HUBS).take_while(|id| depth(**id) == 0 || cast.members[**id].is_map).count();
    let nested = stacks(cast, families(cast, Lane::Hub, &ids[leading..]), 1, LINES - 2 * leading);
    ids[..leading].iter().copied().map(Card::Single).chain(nested).collect()
}

/// Each group is drawn around what it contains.
fn library(cast: &Cast, graph: &Graph, ids: Vec<NodeId>) -> Vec<Card> {
    let contains = graph.edges().iter().filter(|edge| edge.relation == CONTAINS);
    let group_of: HashMap<&str, &str> = contains.map(|edge| (edge.target.as_str(), edge.source.as_str())).collect();
    let families = grouped(&ids, |id| {
        let key = cast.members[id].node.key.as_str();
        group_of.get(key).copied().unwrap_or(key).to_owned()
    });
    let mut cards = stacks(cast, largest(cast, families, STACKS, "elsewhere"), 1, LINES);
    for card in &mut cards {
        if let Card::Stack(stack) = card
            && let Some(head) = cast.id(&stack.title)
            && let Some(at) = stack.members.iter().position(|id| *id == head)
        {
            stack.members.remove(at);
            stack.listed -= usize::from(at < stack.listed);
            stack.title = format!("{}/", cast.members[head].label());
            stack.head = Some(head);
        }
    }
    cards
}

fn grouped(ids: &[NodeId], family: impl Fn(NodeId) -> String) -> BTreeMap<String, Vec<NodeId>> {
    let mut families: BTreeMap<String, Vec<NodeId>> = BTreeMap::new();
    ids.iter().for_each(|id| families.entry(family(*id)).or_default().push(*id));
    families
}

/// Groups by folder, as finely as the number of stacks allows.
fn families(cast: &Cast, lane: Lane, ids: &[NodeId]) -> Vec<Family> {
    let folder = |id: NodeId, depth: usize| {
        let Some(file) = cast.members[id].node.path.as_deref() else {
            return format!("{}s", cast.members[id].node.kind());
        };
        let named_by_folder = cast.members[id].is_named_by_folder();
        let folder = if named_by_folder { path::parent(path::parent(file)) } else { path::parent(file) };
        if folder.is_empty() {
            "./".to_owned()
        } else {
            folder.split('/').take(depth).flat_map(|part| [part, "/"]).collect()
        }
    };
    let mut by_depth = [usize::MAX, 3, 2].into_iter().map(|depth| grouped(ids, |id| folder(id, depth)));
    let families = by_depth.find(|families| families.len() <= STACKS + 2);
    let mut families = families.unwrap_or_else(|| grouped(ids, |id| folder(id, 1)));
    if lane == Lane::Note {
        split_by_first_word(cast, &mut families);
    }
    largest(cast, families, STACKS, "elsewhere")
}

/// One folder often holds every note; their names then say what belongs together.
fn split_by_first_word(cast: &Cast, families: &mut BTreeMap<String, Vec<NodeId>>) {
    let Some((folder, ids)) = families.iter().max_by_key(|(_, ids)| ids.len()).map(|(a, b)| (a.clone(), b.clone()))
    else {
        return;
    };
    let first_word = |id: NodeId| cast.members[id].label().split_inclusive(['-', '_']).next().unwrap_or("").to_owned();
    let mut words: Vec<Family> = grouped(&ids, first_word).into_iter().collect();
    words.retain(|(word, ids)| ids.len() >= PREFIX_FAMILY && word.ends_with(['-', '_']));
    words.sort_by_key(|(_, ids)| Reverse(ids.len()));
    for (word, ids) in words.into_iter().take(STACKS.saturating_sub(families.len())) {
        families.entry(folder.clone()).or_default().retain(|id| ids.binary_search(id).is_err());
        families.insert(format!("{folder}{word}*"), ids);
    }
    families.retain(|_, ids| !ids.is_empty());
}

/// At most `most` families: the smallest are merged into one called `rest`.
fn largest(cast: &Cast, families: BTreeMap<String, Vec<NodeId>>, most: usize, rest: &str) -> Vec<Family> {
    let mut families: Vec<Family> = families.into_iter().collect();
    if families.len() > most {
        families.sort_by_key(|(_, ids)| Reverse((ids.len(), ids.iter().any(|id| cast.members[*id].defects > 0))));
        let merged = families.split_off(most - 1).into_iter().flat_map(|(_, ids)| ids).collect();
        families.sort();
        families.push((rest.to_owned(), merged));
    }
    families
}

/// Deals `lines` out to the families one at a time, so that a small family is shown whole beside a huge one.
fn stacks(cast: &Cast, families: Vec<Family>, abreast: usize, lines: usize) -> Vec<Card> {
    let wanted: Vec<usize> = families.iter().map(|(_, ids)| ids.len().div_ceil(abreast)).collect();
    let fits = |share: &usize| wanted.iter().map(|wanted| *wanted.min(share)).sum::<usize>() <= lines;
    let room = (2..=lines).rev().find(fits).unwrap_or(2) * abreast;
    let cards = families.into_iter().map(|(title, mut members)| {
        if let [only] = members[..]
            && cast.members[only].lane != Some(Lane::Record)
        {
            return Card::Single(only);
        }
        // The last place goes to the count of the rest.
        let listed = if members.len() <= room { members.len() } else { room - 1 };
        members.sort_by_key(|id| cast.members[*id].urgency());
        members[..listed].sort_unstable();
        members[listed..].sort_unstable();
        Card::Stack(Stack { title, head: None, members, listed })
    });
    cards.collect()
}
