//! What a broken reference should lead to, and how surely.

use crate::history::{Destination, Past};
use crate::model::fix::Applicability::{self, Safe, Unsafe};
use crate::model::path;
use crate::model::tree::Tree;
use crate::prose::words::COMMON_STEMS;
use crate::references::unresolved::Unresolved;
use crate::rule::Context;

pub struct Target {
    /// The path from the root that the reference spells.
    pub was: String,
    pub now: String,
    pub applicability: Applicability,
    /// Otherwise the reference was written wrongly.
    pub has_moved: bool,
}

impl Target {
    pub fn moved(context: &Context<'_>, past: &Past) -> Option<Self> {
        let Destination { path, applicability } = context.history.destination(&context.sources.snapshot, past)?;
        Some(Self { was: past.path.clone(), now: path, applicability, has_moved: true })
    }

    pub fn miswritten(was: &str, now: &str, applicability: Applicability) -> Self {
        Self { was: was.to_owned(), now: now.to_owned(), applicability, has_moved: false }
    }
}

pub fn of(context: &Context<'_>, unresolved: &Unresolved, past: Option<&Past>) -> Option<Target> {
    let (tree, missing) = (context.sources.tree(), &unresolved.missing);
    if let Some(recased) = recased(tree, missing) {
        return Some(Target::miswritten(missing, recased, Safe));
    }
    // A file that history saw deleted is not its namesake.
    if let Some(past) = past {
        return Target::moved(context, past);
    }
    from_another_base(context, unresolved)
        .or_else(|| Some(Target::miswritten(missing, unresolved.meant.as_ref()?, Unsafe)))
}

/// The one tracked path that differs from `missing` in letter case alone.
pub fn recased<'a>(tree: &'a Tree, missing: &str) -> Option<&'a str> {
    const MOST_NAMESAKES: usize = 1_000;
    let namesakes = tree.named(path::file_name(missing)).take(MOST_NAMESAKES);
    sole(namesakes.filter(|found| found.eq_ignore_ascii_case(missing))).filter(|found| *found != missing)
}

/// A link that is right as seen from some other folder.
fn from_another_base(context: &Context<'_>, Unresolved { reference, missing, .. }: &Unresolved) -> Option<Target> {
    if !reference.form.is_link() || reference.path.starts_with('/') {
        return None;
    }
    let (tree, file) = (context.sources.tree(), &*reference.place.file);
    let mut former_places = context.history.former_paths(&context.sources.snapshot, file);
    let left_behind =
        former_places.find_map(|former| path::join(path::parent(&former), &reference.path).filter(|it| tree.has(it)));
    if let Some(now) = left_behind.filter(|now| !now.is_empty()) {
        return Some(Target::miswritten(missing, &now, Safe));
    }
    let rest = reference.bare_path().trim_start_matches("../");
    let found = sole(tree.ending_in(rest))?;
    let is_from_above = path::ancestors(file).any(|folder| path::child(folder, rest) == found);
    let is_telling = rest.contains('/') || (tree.has_file(found) && !COMMON_STEMS.has(path::stem(rest)));
    (is_from_above || is_telling).then(|| Target::miswritten(missing, found, Safe))
}

fn sole<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
