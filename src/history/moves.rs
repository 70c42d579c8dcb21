//! Where a removed path went, and how surely. Likeness alone is never sure.

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

use super::{History, Past, Step};
use crate::git::Snapshot;
use crate::git::history::{Content, FileChange};
use crate::model::fix::Applicability::{self, Safe, Unsafe};
use crate::model::{lock, path};

/// In hundredths: git's own threshold for a rename, and a lower one for files whose names agree too.
const ALIKE: usize = 50;
const ALIKE_IF_NAMED_SO: usize = 20;
/// Namesakes that share less than this may be strangers, as two `index.ts` often are.
const RELATED: usize = 10;
/// How alike two names must be to agree.
const NAMED_ALIKE: f64 = 0.6;
/// Files as small as this have the same contents by chance.
const TRIVIAL_BYTES: usize = 8;
const MOST_COMPARED: usize = 32;
/// How many of a folder's files say where it went.
const MOST_VOTERS: usize = 200;
/// A folder of so few files is followed by each of them, though they were renamed.
const FEW_FILES: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Destination {
    pub path: String,
    pub applicability: Applicability,
}

pub(super) type Known = Mutex<HashMap<(usize, String, Hop), Option<Destination>>>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Hop {
    File,
    Folder,
    /// A folder, by the names of its files alone.
    Vote,
}

fn to(path: &str, applicability: Applicability) -> Option<Destination> {
    Some(Destination { path: path.to_owned(), applicability })
}

impl History {
    /// The path that is there today, through any chain of moves.
    pub fn destination(&self, snapshot: &Snapshot, past: &Past) -> Option<Destination> {
        let mut at = to(&past.path, if past.is_ambiguous { Unsafe } else { Safe })?;
        let mut index = past.step;
        loop {
            let step = self.step(snapshot, index)?;
            let hop = if step.change(&at.path).is_some_and(|it| it.after == Content::Absent) {
                Hop::File
            } else {
                Hop::Folder
            };
            let next = Search { history: self, snapshot, step: &step, index }.hop(&at.path, hop)?;
            at = Destination { applicability: at.applicability.max(next.applicability), ..next };
            if snapshot.tree().has(&at.path) {
                return Some(at);
            }
            let took_it = |step: &Step| {
                step.change(&at.path).is_some_and(|it| it.after == Content::Absent)
                    || step.removed_under(&at.path).next().is_some()
            };
            index = (0..index).find(|newer| self.step(snapshot, *newer).is_some_and(|step| took_it(&step)))?;
        }
    }
}

/// A look among the files that one step added.
struct Search<'a> {
    history: &'a History,
    snapshot: &'a Snapshot,
    step: &'a Step,
    index: usize,
}

impl Search<'_> {
    fn hop(&self, from: &str, hop: Hop) -> Option<Destination> {
        let key = (self.index, from.to_owned(), hop);
        if let Some(known) = lock(&self.history.hops).get(&key) {
            return known.clone();
        }
        let found = match hop {
            Hop::File => self.file(self.step.change(from)?),
            Hop::Folder => self.folder(from),
            Hop::Vote => self.vote(from),
        };
        lock(&self.history.hops).insert(key, found.clone());
        found
    }

    fn file(&self, gone: &FileChange) -> Option<Destination> {
        self.by_contents(gone)
            .or_else(|| self.by_name(gone))
            .or_else(|| self.with_folder(gone))
            .or_else(|| self.by_likeness(gone))
            .or_else(|| self.by_stem(gone))
            .or_else(|| self.among_namesakes(gone))
    }

    fn by_contents(&self, gone: &FileChange) -> Option<Destination> {
        let mut copies = self.step.added_holding(self.snapshot, gone.before);
        let is_trivial =
            || self.history.print(self.snapshot, &gone.path, gone.before).is_some_and(|it| it.size < TRIVIAL_BYTES);
        if copies.is_empty() || (self.step.removed().nth(1).is_some() && is_trivial()) {
            return None;
        }
        if copies.len() > 1 {
            copies.retain(|copy| path::file_name(&copy.path) == path::file_name(&gone.path));
        }
        let [copy] = copies[..] else { return None };
        to(&copy.path, Safe)
    }

    fn by_name(&self, gone: &FileChange) -> Option<Destination> {
        let name = path::file_name(&gone.path);
        let [namesake] = self.step.added_named(self.snapshot, name)[..] else { return None };
        if self.step.count_removed_named(self.snapshot, name) > 1 {
            return None;
        }
        let is_common = || self.snapshot.tree().named(name).nth(1).is_some();
        match self.likeness(gone, &namesake.path, namesake.after) {
            Some(likeness) if likeness < RELATED && is_common() => None,
            _ => to(&namesake.path, Safe),
        }
    }

    /// Where the nearest folder went whose other files moved too.
    fn with_folder(&self, gone: &FileChange) -> Option<Destination> {
        let has_others = |folder: &&str| !folder.is_empty() && self.step.removed_under(folder).nth(1).is_some();
        path::ancestors(&gone.path).filter(has_others).find_map(|folder| {
            let moved = self.hop(folder, Hop::Vote)?;
            let file = path::child(&moved.path, path::below(&gone.path, folder)?);
            self.step.change(&file).filter(|it| it.before == Content::Absent)?;
            to(&file, moved.applicability)
        })
    }

    fn by_likeness(&self, gone: &FileChange) -> Option<Destination> {
        let stem = words(&gone.path);
        let is_of_kind = |it: &&FileChange| {
            path::extension(&it.path) == path::extension(&gone.path) || path::stem(&it.path) == path::stem(&gone.path)
        };
        let ranked = self.step.added_like(self.snapshot, &gone.path).into_iter().filter(is_of_kind);
        let mut ranked: Vec<_> = ranked.map(|it| (strsim::sorensen_dice(&stem, &words(&it.path)), it)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let alike = ranked.into_iter().take(MOST_COMPARED).filter_map(|(names, added)| {
            let least = if names >= NAMED_ALIKE { ALIKE_IF_NAMED_SO } else { ALIKE };
            Some((self.likeness(gone, &added.path, added.after)?.checked_sub(least)?, &*added.path))
        });
        to(sole_best(alike)?, Unsafe)
    }

    /// `tides.js` became `tides.ts`, or the folder `tides`.
    fn by_stem(&self, gone: &FileChange) -> Option<Destination> {
        let stem = path::child(path::parent(&gone.path), path::stem(&gone.path));
        let is_heir = |it: &&FileChange| path::child(path::parent(&it.path), path::stem(&it.path)) == stem;
        let added = self.step.added_like(self.snapshot, &gone.path);
        match added.iter().copied().filter(is_heir).collect::<Vec<_>>()[..] {
            [heir] => to(&heir.path, Unsafe),
            _ => added.iter().any(|it| path::is_under(&it.path, &stem)).then(|| to(&stem, Unsafe))?,
        }
    }

    /// It was copied in one commit, and removed in another.
    fn among_namesakes(&self, gone: &FileChange) -> Option<Destination> {
        let namesakes = self.snapshot.tree().named(path::file_name(&gone.path)).take(MOST_COMPARED);
        let alike =
            namesakes.filter_map(|it| Some((self.likeness(gone, it, Content::Present)?.checked_sub(ALIKE)?, it)));
        to(sole_best(alike)?, Unsafe)
    }

    fn folder(&self, folder: &str) -> Option<Destination> {
        let files: Vec<&FileChange> = self.step.removed_under(folder).take(FEW_FILES + 1).collect();
        let voted = || self.hop(folder, Hop::Vote);
        let found = match files[..] {
            [only] => self.following(folder, only),
            _ if files.len() > FEW_FILES => voted(),
            _ => voted().or_else(|| {
                let places: Vec<_> = files.iter().map(|file| self.following(folder, file)).collect::<Option<_>>()?;
                let first = places.first()?;
                places.iter().all(|it| it.path == first.path).then(|| to(&first.path, Unsafe))?
            }),
        };
        found.filter(|found| !found.path.is_empty())
    }

    /// The folder that is to the file's new path what `folder` was to its old one.
    fn following(&self, folder: &str, file: &FileChange) -> Option<Destination> {
        let moved = self.hop(&file.path, Hop::File)?;
        let rest = path::below(&file.path, folder)?;
        let above = path::ancestors(&moved.path).nth(rest.matches('/').count())?;
        // The last file to leave a folder does not say where the others went.
        let is_alone =
            self.snapshot.tree().under(above).len() <= 1 || path::file_name(above) == path::file_name(folder);
        to(above, if is_alone && path::has_suffix(&moved.path, rest) { moved.applicability } else { Unsafe })
    }

    /// The folder that gained most of the files that `folder` lost, each at its old place within.
    fn vote(&self, folder: &str) -> Option<Destination> {
        let voters: Vec<&FileChange> = self.step.removed_under(folder).take(MOST_VOTERS).collect();
        let mut votes: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
        for gone in &voters {
            let rest = path::below(&gone.path, folder)?;
            for added in self.step.added_named(self.snapshot, path::file_name(rest)) {
                if path::has_suffix(&added.path, rest) {
                    let above = added.path[..added.path.len() - rest.len()].trim_end_matches('/');
                    let (named, identical) = votes.entry(above).or_default();
                    *named += 1;
                    *identical += usize::from(added.after == gone.before);
                }
            }
        }
        let winner = sole_best(votes.iter().map(|(above, count)| (*count, *above)))?;
        match votes.get(winner)?.0 {
            count if count * 4 >= voters.len() * 3 => to(winner, Safe),
            count if count * 2 > voters.len() => to(winner, Unsafe),
            _ => None,
        }
    }

    fn likeness(&self, gone: &FileChange, path: &str, content: Content) -> Option<usize> {
        let old = self.history.print(self.snapshot, &gone.path, gone.before)?;
        Some(old.likeness(&*self.history.print(self.snapshot, path, content)?))
    }
}

/// The name that says what a file is for, without its case and joints: that of its folder, for an `index.ts`.
fn words(file: &str) -> String {
    const STANDS_FOR_FOLDER: [&str; 6] = ["index", "mod", "main", "__init__", "README", "SKILL"];
    let stem = path::stem(file);
    let name = if STANDS_FOR_FOLDER.contains(&stem) { path::file_name(path::parent(file)) } else { stem };
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// `None` if two share the best score.
fn sole_best<'a, S: Ord>(scored: impl Iterator<Item = (S, &'a str)>) -> Option<&'a str> {
    let mut scored: Vec<_> = scored.collect();
    scored.sort();
    let (best, path) = scored.pop()?;
    scored.last().is_none_or(|(second, _)| *second < best).then_some(path)
}
