//! Where one commit seems to have put a path that it removed. `identity` says whether the guess is proved.

use std::collections::BTreeMap;

use super::{Age, Step, Timeline};
use crate::git::history::{Content, FileChange};
use crate::model::{path, sole};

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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    File,
    Folder,
    /// A folder, by the names of its files alone.
    Vote,
}

impl Timeline<'_> {
    /// Of the commit that made the state `age`.
    pub(super) fn guess(self, age: Age, from: &str) -> Option<String> {
        let kind = if self.content(age + 1, from) == Content::Folder { Kind::Folder } else { Kind::File };
        Search { timeline: self, step: &*self.step(age)?, age }.guess(from, kind)
    }
}

/// A look among the files that one step added.
struct Search<'a> {
    timeline: Timeline<'a>,
    step: &'a Step,
    age: Age,
}

impl Search<'_> {
    fn guess(&self, from: &str, kind: Kind) -> Option<String> {
        self.timeline.history.guesses.get((self.age, from.to_owned(), kind), || match kind {
            Kind::File => self.file(self.step.change(from)?),
            Kind::Folder => self.folder(from),
            Kind::Vote => self.vote(from),
        })
    }

    fn file(&self, gone: &FileChange) -> Option<String> {
        self.by_contents(gone)
            .or_else(|| self.by_name(gone))
            .or_else(|| self.with_folder(gone))
            .or_else(|| self.by_likeness(gone))
            .or_else(|| self.by_stem(gone))
            .or_else(|| self.among_namesakes(gone))
    }

    fn by_contents(&self, gone: &FileChange) -> Option<String> {
        let (now, name) = (self.timeline.now, path::file_name(&gone.path));
        let (copies, namesakes) = (self.step.added_holding(now, gone.before), self.step.added_named(now, name));
        let is_trivial = || self.timeline.print(&gone.path, gone.before).is_some_and(|it| it.all.size < TRIVIAL_BYTES);
        let copy = match copies.len() > 1 || is_trivial() {
            true if namesakes.len() < copies.len() => {
                sole(namesakes.filter(|it| now.identify(&it.path, it.after) == gone.before))
            }
            true => sole(copies.filter(|it| path::file_name(&it.path) == name)),
            false => sole(copies),
        }?;
        (!self.step.removes_several(now) || !is_trivial()).then(|| copy.path.to_string())
    }

    fn by_name(&self, gone: &FileChange) -> Option<String> {
        let (now, name) = (self.timeline.now, path::file_name(&gone.path));
        let namesake = sole(self.step.added_named(now, name))?;
        let is_common = || now.tree().named(name).nth(1).is_some();
        let is_stranger = || self.likeness(gone, &namesake.path, namesake.after) < RELATED && is_common();
        (self.step.removed_named(now, name).len() <= 1 && !is_stranger()).then(|| namesake.path.to_string())
    }

    /// Where the nearest folder went whose other files moved too.
    fn with_folder(&self, gone: &FileChange) -> Option<String> {
        let has_others = |folder: &&str| !folder.is_empty() && self.step.removed_under(folder).nth(1).is_some();
        path::ancestors(&gone.path).filter(has_others).find_map(|folder| {
            let file = path::child(&self.guess(folder, Kind::Vote)?, path::below(&gone.path, folder)?);
            self.step.change(&file).is_some_and(|it| it.before == Content::Absent).then_some(file)
        })
    }

    fn by_likeness(&self, gone: &FileChange) -> Option<String> {
        let stem = words(&gone.path);
        let is_of_kind = |it: &&FileChange| {
            path::extension(&it.path) == path::extension(&gone.path) || path::stem(&it.path) == path::stem(&gone.path)
        };
        let ranked = self.step.added_like(self.timeline.now, &gone.path).into_iter().filter(is_of_kind);
        let mut ranked: Vec<_> = ranked.map(|it| (strsim::sorensen_dice(&stem, &words(&it.path)), it)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let alike = ranked.into_iter().take(MOST_COMPARED).filter_map(|(names, added)| {
            let least = if names >= NAMED_ALIKE { ALIKE_IF_NAMED_SO } else { ALIKE };
            Some((self.likeness(gone, &added.path, added.after).checked_sub(least)?, &*added.path))
        });
        sole_best(alike).map(str::to_owned)
    }

    /// `tides.js` became `tides.ts`, or the folder `tides`.
    fn by_stem(&self, gone: &FileChange) -> Option<String> {
        let stem = path::child(path::parent(&gone.path), path::stem(&gone.path));
        let is_heir = |it: &&FileChange| path::child(path::parent(&it.path), path::stem(&it.path)) == stem;
        let added = self.step.added_like(self.timeline.now, &gone.path);
        match added.iter().copied().filter(is_heir).collect::<Vec<_>>()[..] {
            [heir] => Some(heir.path.to_string()),
            _ => added.iter().any(|it| path::is_under(&it.path, &stem)).then_some(stem),
        }
    }

    /// It was copied in one commit, and removed in another.
    fn among_namesakes(&self, gone: &FileChange) -> Option<String> {
        let namesakes = self.timeline.now.tree().named(path::file_name(&gone.path)).take(MOST_COMPARED);
        let alike = namesakes.filter(|it| **it != *gone.path).filter_map(|it| {
            Some((self.likeness(gone, it, self.timeline.content(self.age, it)).checked_sub(ALIKE)?, it))
        });
        sole_best(alike).map(str::to_owned)
    }

    fn folder(&self, folder: &str) -> Option<String> {
        let files: Vec<&FileChange> = self.step.removed_under(folder).take(FEW_FILES + 1).collect();
        let by_each = || {
            let places: Vec<String> = files.iter().map(|file| self.following(folder, file)).collect::<Option<_>>()?;
            places.first().filter(|first| places.iter().all(|it| it == *first)).cloned()
        };
        let found = match files.len() {
            1 => by_each(),
            count if count > FEW_FILES => self.guess(folder, Kind::Vote),
            _ => self.guess(folder, Kind::Vote).or_else(by_each),
        };
        found.filter(|found| !found.is_empty())
    }

    /// The folder that is to the file's new path what `folder` was to its old one.
    fn following(&self, folder: &str, file: &FileChange) -> Option<String> {
        let (rest, moved) = (path::below(&file.path, folder)?, self.guess(&file.path, Kind::File)?);
        let place = path::ancestors(&moved).nth(rest.matches('/').count())?;
        // `rye/a/x` became `rye-a/x`: the folder was dissolved, and did not become the one above it.
        (!path::is_under(folder, place) || path::has_suffix(&moved, rest)).then(|| place.to_owned())
    }

    /// The folder that gained most of the files that `folder` lost, each at its old place within.
    fn vote(&self, folder: &str) -> Option<String> {
        let voters: Vec<&FileChange> = self.step.removed_under(folder).take(MOST_VOTERS).collect();
        let mut votes: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
        for gone in &voters {
            let rest = path::below(&gone.path, folder)?;
            for added in self.step.added_named(self.timeline.now, path::file_name(rest)) {
                if path::has_suffix(&added.path, rest) {
                    let above = added.path[..added.path.len() - rest.len()].trim_end_matches('/');
                    let (named, identical) = votes.entry(above).or_default();
                    *named += 1;
                    *identical += usize::from(added.after == gone.before);
                }
            }
        }
        let winner = sole_best(votes.iter().map(|(above, count)| (*count, *above)))?;
        (votes.get(winner)?.0 * 2 > voters.len()).then(|| winner.to_owned())
    }

    fn likeness(&self, gone: &FileChange, path: &str, content: Content) -> usize {
        self.timeline.likeness((&gone.path, gone.before), (path, content))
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
