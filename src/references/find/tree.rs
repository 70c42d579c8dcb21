//! Directory trees, drawn with box characters, ASCII or indentation alone.

use std::sync::Arc;

use super::word::{self, Named};
use super::{Finder, command};
use crate::model::{limits, path};
use crate::prose::token::{self, TokenKind};
use crate::references::reference::{Form, Peers, Shape};
use crate::syntax::markdown::Fence;

const BRANCHES: [&str; 8] = ["├", "└", "┣", "┗", "|--", "`--", "+--", "\\--"];
/// What may follow an entry's name after one space, and begin its description.
const REMARKS: [char; 11] = ['#', '-', '/', '(', '←', '<', '—', '–', '→', ':', '['];
/// How many folders of the root's name are tried as the one that is drawn.
const MOST_ROOTS: usize = 8;

#[derive(Debug)]
struct Line<'a> {
    column: usize,
    has_branch: bool,
    /// `None` for a label or a placeholder, beneath which nothing has a known path.
    name: Option<(&'a str, Shape)>,
    /// What follows the name.
    rest: &'a str,
}

/// An entry, with its path from the top of the drawing.
struct Entry<'a> {
    name: &'a str,
    shape: Shape,
    path: String,
    depth: usize,
}

/// Whether the fence is a tree. If so, its entries have been added.
pub fn read(finder: &mut Finder<'_>, fence: &Fence, lines: &[&str], bases: &Arc<[String]>) -> bool {
    let lines: Vec<Line<'_>> = lines.iter().filter_map(|line| Line::of(line)).collect();
    if !is_tree(&lines) {
        return false;
    }
    let first = finder.found.len();
    let margin = lines.iter().map(|line| line.column).min().unwrap_or(0);
    let is_root = |line: &Line<'_>| line.column == margin && !line.has_branch;
    let has_one_root = lines.iter().filter(|line| is_root(line)).count() == 1;
    for drawing in lines.chunk_by(|_, next| !is_root(next)) {
        let root = drawing.first().filter(|line| is_root(line));
        let entries = entries(&drawing[usize::from(root.is_some())..]);
        let root = root.and_then(|line| line.name);
        add(finder, root, has_one_root, entries, bases);
    }
    finder.found[first..].iter_mut().for_each(|entry| entry.peers = Some(Peers::Tree(fence.range.start)));
    lines.iter().for_each(|line| command::in_passing(finder, Form::Prose, line.rest, bases));
    true
}

impl<'a> Line<'a> {
    /// `None` for a line that only draws, or only comments.
    fn of(line: &'a str) -> Option<Self> {
        let draws = |letter: char| {
            letter.is_whitespace()
                || matches!(letter, '|' | '`' | '+' | '\\' | '-' | '\u{2500}'..='\u{257f}' | '📁' | '📂' | '📄')
        };
        let drawn = &line[..line.len() - line.trim_start_matches(draws).len()];
        // A `+` right before a name is a part of it, as in `+page.svelte`.
        let drawn = drawn.strip_suffix('+').unwrap_or(drawn);
        let text = line[drawn.len()..].trim_end();
        if matches!(text, "" | "+") || text.starts_with('#') || text.starts_with("//") {
            return None;
        }
        let has_branch = BRANCHES.iter().any(|branch| drawn.contains(branch));
        let (name, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        let name = name.trim_end_matches([',', ':']);
        let stands_alone = rest.is_empty() || rest.starts_with("  ") || rest.trim_start().starts_with(REMARKS);
        let shape = match token::classify(name) {
            _ if !name.contains(char::is_alphanumeric) || name.starts_with('[') && !name.ends_with('/') => None,
            TokenKind::File => Some(Shape::File),
            TokenKind::Folder => Some(Shape::Folder),
            TokenKind::Name if stands_alone && (has_branch || word::shape(name).is_some()) => Some(Shape::Name),
            _ => None,
        };
        let rest = if shape.is_some() { rest } else { text };
        Some(Self { column: drawn.chars().count(), has_branch, name: shape.map(|shape| (name, shape)), rest })
    }
}

/// Without branches, most lines must name a path, and one of them a folder.
fn is_tree(lines: &[Line<'_>]) -> bool {
    let named = || lines.iter().filter_map(|line| line.name).filter(|(_, shape)| *shape != Shape::Name);
    let has_folder = named().any(|(_, shape)| shape == Shape::Folder);
    lines.iter().filter(|line| line.has_branch).count() >= 2
        || (has_folder && lines.len() >= 2 && named().count() * 2 > lines.len())
}

fn entries<'a>(lines: &[Line<'a>]) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    let mut open: Vec<(usize, Option<String>)> = Vec::new();
    for line in lines {
        // One column more is a slip of the hand, and no deeper level.
        open.truncate(open.partition_point(|(column, _)| column + 1 < line.column));
        let parent = open.last().map_or(Some(""), |(_, folder)| folder.as_deref());
        let path = parent.zip(line.name).map(|(parent, (name, _))| path::child(parent, name.trim_matches('/')));
        let path = path.filter(|path| path.len() <= limits::PATTERN_BYTES);
        if let (Some(path), Some((name, shape))) = (&path, line.name) {
            entries.push(Entry { name, shape, path: path.clone(), depth: open.len() });
        }
        // What hangs from a file is its contents.
        open.push((line.column, path.filter(|_| line.name.is_some_and(|(_, shape)| shape != Shape::File))));
    }
    entries
}

/// The folder that a drawing shows.
struct Seat {
    base: String,
    /// Otherwise the root is only a name for `base`, such as the repository's own.
    keeps_root: bool,
}

fn add(
    finder: &mut Finder<'_>,
    root: Option<(&str, Shape)>,
    is_only_root: bool,
    mut entries: Vec<Entry<'_>>,
    bases: &Arc<[String]>,
) {
    let top = root.map_or("", |(name, _)| name.trim_start_matches("./").trim_matches('/'));
    let seat = seat(finder, top, is_only_root, &entries, bases);
    let is_renamed = seat.as_ref().is_some_and(|seat| !seat.keeps_root);
    // `screen/` with its `screen.tsx`, where there is no such folder, shows how any screen is laid out.
    let is_convention = |entry: &Entry<'_>| entry.shape == Shape::File && entry.name.split('.').next() == Some(top);
    if finder.tree.named(top).next().is_none() {
        entries.retain(|entry| !is_convention(entry) || finder.tree.named(entry.name).next().is_some());
    }
    let top = if is_renamed { "" } else { top };
    let seated: Option<Arc<[String]>> = seat.map(|seat| [seat.base].into());
    let mut push = |name, shape, path: String| {
        let path = if shape == Shape::Folder { path + "/" } else { path };
        let named = Named { path, ..Named::whole(name, shape) };
        finder.push(Form::Tree, named, seated.as_ref().unwrap_or(bases)).is_exact = seated.is_some();
    };
    if let Some((name, shape)) = root.filter(|_| !top.is_empty()) {
        push(name, shape, top.to_owned());
    }
    for entry in entries {
        push(entry.name, entry.shape, path::child(top, &entry.path));
    }
}

/// Where most of the first level of entries is found, if half of it is.
fn seat(finder: &Finder<'_>, top: &str, is_only_root: bool, entries: &[Entry<'_>], bases: &[String]) -> Option<Seat> {
    let level: Vec<&Entry<'_>> = entries.iter().filter(|entry| entry.depth == 0).collect();
    let elsewhere = finder.tree.ending_under(top, "").take(if top.is_empty() { 0 } else { MOST_ROOTS });
    let elsewhere = elsewhere.map(|folder| folder[..folder.len() - top.len()].trim_end_matches('/').to_owned());
    let kept = bases.iter().cloned().chain(elsewhere).map(|base| Seat { base, keeps_root: true });
    let renamed = bases.iter().filter(|_| is_only_root).map(|base| Seat { base: base.clone(), keeps_root: false });
    let votes = |seat: &Seat| {
        let folder = path::join(&seat.base, if seat.keeps_root { top } else { "" }).unwrap_or_default();
        level.iter().filter(|entry| finder.tree.has(&path::child(&folder, &entry.path))).count()
    };
    let (votes, seat) =
        kept.chain(renamed).map(|seat| (votes(&seat), seat)).min_by_key(|(votes, _)| level.len() - votes)?;
    (votes > 0 && votes * 2 >= level.len()).then_some(seat)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths(drawing: &str) -> Vec<String> {
        let lines: Vec<Line<'_>> = drawing.lines().filter_map(Line::of).collect();
        entries(&lines).into_iter().map(|entry| entry.path).collect()
    }

    #[test]
    fn each_way_of_drawing_gives_the_same_paths() {
        for drawing in [
            "├── dock/   # ramps\n│   └── ramp.c\n│\n└── gate.c",
            "|-- dock\n|   `-- ramp.c\n`-- gate.c (the gate)",
            "dock/\n  ramp.c - lowers\n# and\ngate.c",
        ] {
            assert_eq!(paths(drawing), ["dock", "dock/ramp.c", "gate.c"], "{drawing}");
        }
    }

    #[test]
    fn a_plus_may_draw_a_branch_or_begin_a_name() {
        assert_eq!(paths("+-- dock/\n|   +-- +ramp.c\n+-- gate.c"), ["dock", "dock/+ramp.c", "gate.c"]);
    }

    #[test]
    fn nothing_beneath_a_placeholder_or_a_file_has_a_path() {
        assert_eq!(paths("├── <name>/\n│   └── a.c\n├── Upper deck\n│   └── b.c\n└── c.c\n    └── main"), ["c.c"]);
    }
}
