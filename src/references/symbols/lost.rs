//! When the code lost a name, and what its document said until then.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::code::{self, is_code};
use super::{Finder, Named, named, names};
use crate::git::Snapshot;
use crate::git::history::{Content, FileChange};
use crate::history::{occurrences, text_of};
use crate::model::finding::BrokenBy;
use crate::rule::Context;
use crate::syntax::text::Text;

/// How many old versions of files a search of the whole history reads.
const MOST_VERSIONS: usize = 30_000;

#[derive(Debug, Clone)]
pub struct Loss {
    /// A file that had the name.
    pub file: String,
    /// `None` if the loss is not committed, or lies beyond history's reach.
    pub commit: Option<BrokenBy>,
    /// The document's lines that named it before.
    pub(super) lines: HashSet<String>,
}

/// By document and name.
pub type Losses = HashMap<(Arc<str>, String), Loss>;

/// Starts from the changed files, so the rest of the code is read only if one of them has lost a name.
pub fn since(context: &Context<'_>, bases: &[String], named: &[Named]) -> Losses {
    let snapshot = &context.sources.snapshot;
    let mut suspects = names(named);
    let (mut holders, mut changes) = (HashMap::new(), Vec::new());
    for base in bases.iter().rev() {
        let files = || snapshot.committed(&snapshot.commit_named(base)?);
        let Some((finder, files)) = Finder::new(suspects).and_then(|it| Some((it, files()?))) else {
            return Losses::new();
        };
        changes = snapshot.without_untouched(snapshot.changes_since(&files));
        holders = losers(context, &finder, &changes, code::any_use);
        suspects = holders.keys().copied().collect();
    }
    let gone = code::absent(context, suspects);
    let mut commits = HashMap::new();
    let mut losses = Losses::new();
    for Named { name, place, .. } in named.iter().filter(|it| gone.contains(&*it.name)) {
        let Some(file) = holders.get(&**name) else { continue };
        let commit = commits.entry(name).or_insert_with(|| commit_that_took(context, file, name)).clone();
        losses.entry((place.file.clone(), name.clone())).or_insert_with(|| {
            let then = changes.binary_search_by(|it| it.path.as_ref().cmp(&place.file)).map(|at| changes[at].before);
            let then = text_of(snapshot, &place.file, then.unwrap_or(Content::Present));
            Loss { file: file.clone(), commit, lines: lines_naming(then.as_ref(), name) }
        });
    }
    losses
}

/// Whether a file of the commit `other` lacks a name that it has in this one.
pub fn may_lose_one(context: &Context<'_>, other: &Snapshot) -> bool {
    let (snapshot, named) = (&context.sources.snapshot, named(context));
    let Some(finder) = Finder::new(names(&named)) else { return false };
    let files = snapshot.tip().and_then(|tip| snapshot.committed(&tip));
    files.is_none_or(|files| !losers(context, &finder, &other.changes_since(&files), code::any_use).is_empty())
}

/// Walks back until the code defines each absent name, or its document no longer has it.
/// In years of history, the code has used and dropped many a library's name.
pub fn ever(context: &Context<'_>, named: &[Named]) -> Losses {
    let (snapshot, history) = (&context.sources.snapshot, context.history);
    let gone = code::absent(context, names(named));
    let mut documents: HashMap<&Arc<str>, Rewound<'_>> = HashMap::new();
    for Named { name, place, .. } in named.iter().filter(|it| gone.contains(&*it.name)) {
        let now = || Rewound { path: place.file.to_string(), content: Content::Present, open: HashSet::new() };
        documents.entry(&place.file).or_insert_with(now).open.insert(name);
    }
    let (mut losses, mut versions) = (Losses::new(), 0);
    let Some(finder) = Finder::new(gone) else { return losses };
    for step in history.steps(snapshot) {
        let changes = step.changes.to_vec();
        let changes = if step.commit.is_none() { snapshot.without_untouched(changes) } else { changes };
        let holders = losers(context, &finder, &changes, code::defines);
        for (file, document) in &mut documents {
            let change = step.change(&document.path);
            if change.is_none() && !document.open.iter().any(|name| holders.contains_key(name)) {
                continue;
            }
            if let Some(change) = change {
                let forerunner = step.forerunner(change);
                document.content = forerunner.map_or(Content::Absent, |it| it.before);
                document.path = forerunner.unwrap_or(change).path.to_string();
            }
            let then = text_of(snapshot, &document.path, document.content);
            document.open.retain(|name| {
                let lines = lines_naming(then.as_ref(), name);
                let Some(holder) = holders.get(name) else { return !lines.is_empty() };
                let loss = Loss { file: holder.clone(), commit: step.commit.clone(), lines };
                losses.insert(((*file).clone(), (*name).to_owned()), loss);
                false
            });
        }
        documents.retain(|_, document| !document.open.is_empty());
        versions += changes.iter().filter(|change| had_code(context, change)).count();
        if documents.is_empty() {
            break;
        }
        if versions > MOST_VERSIONS {
            history.give_up();
            break;
        }
    }
    losses
}

/// A document, as it was at the point that the walk has reached.
struct Rewound<'a> {
    path: String,
    content: Content,
    open: HashSet<&'a str>,
}

fn had_code(context: &Context<'_>, change: &FileChange) -> bool {
    matches!(change.before, Content::Blob(_)) && is_code(context, &change.path)
}

/// For each name, the first file that had it before `changes`, in a way that `counts`, and lacks it after them.
fn losers<'a>(
    context: &Context<'_>,
    finder: &Finder<'a>,
    changes: &[FileChange],
    counts: fn(&[u8], &str) -> bool,
) -> HashMap<&'a str, String> {
    let snapshot = &context.sources.snapshot;
    let lost = changes.par_iter().filter(|change| had_code(context, change)).flat_map_iter(|change| {
        let bytes = |content| snapshot.bytes_of(&change.path, content).unwrap_or_default();
        let before = bytes(change.before);
        let mut lost = finder.in_bytes(&before);
        if !lost.is_empty() {
            let kept = finder.in_bytes(&bytes(change.after));
            lost.retain(|name| !kept.contains(name) && counts(&before, name));
        }
        lost.into_iter().map(|name| (name, change.path.to_string()))
    });
    lost.collect::<Vec<_>>().into_iter().rev().collect()
}

fn commit_that_took(context: &Context<'_>, file: &str, name: &str) -> Option<BrokenBy> {
    let (snapshot, history, files) = (&context.sources.snapshot, context.history, [file]);
    let had_it = |text: Text| occurrences(&text.content, name).next().is_some();
    history.changes_to(snapshot, &files).find(|it| history.text_before(snapshot, it, file).is_some_and(had_it))?.commit
}

fn lines_naming(text: Option<&Text>, name: &str) -> HashSet<String> {
    let lines =
        text.into_iter().flat_map(|text| occurrences(&text.content, name).map(|at| text.line(text.line_of(at))));
    lines.map(|line| line.trim().to_owned()).collect()
}
