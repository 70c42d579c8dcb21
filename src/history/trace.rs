//! When a missing path was last there, and whether its document named it then.

use foldhash::HashSet;
use rayon::prelude::*;

use super::{Age, Passage, Timeline, Wording, ladder, when};
use crate::agents::dialect;

use crate::git::history::Content;
use crate::model::finding::BrokenBy;
use crate::model::path;
use crate::model::tree::{EntryKind, Tree};
use crate::prose::words::FOREIGN_FOLDERS;

/// What went more commits than this before anyone wrote of it says little.
const COMMITS_BEFORE_WRITING: Age = 256;
const MOST_ENDINGS: usize = 64;

pub struct Question<'a> {
    /// The document that names the path.
    pub file: &'a str,
    pub written: &'a str,
    /// Where it is written.
    pub line: u32,
    /// The paths from the root that it could mean, likeliest first.
    pub candidates: &'a [String],
    /// It could also mean any path that ends so.
    pub suffix: Option<&'a str>,
}

#[derive(Debug, Clone)]
pub struct Removal {
    /// From the root.
    pub path: String,
    pub is_folder: bool,
    /// For a folder, the commit that took its last file. `None` if the removal is not committed.
    pub removed_by: Option<BrokenBy>,
    /// The document held the reference just before the removal.
    pub named_then: bool,
    pub wording: Wording,
    /// It had been added and removed before, more than once.
    pub comes_and_goes: bool,
    /// Another path fitted as well.
    pub(super) is_ambiguous: bool,
    /// The oldest state in which the reference is known to have led to the path.
    pub(super) meant_at: Age,
}

/// All of a question that its sighting rests on.
pub(super) type Sought = ([String; 2], Vec<String>, Option<String>);

impl Question<'_> {
    fn sought(&self) -> Sought {
        ([self.file, self.written].map(str::to_owned), self.candidates.to_vec(), self.suffix.map(str::to_owned))
    }
}

impl Removal {
    pub fn sentence(&self) -> String {
        format!("removed {}", when(self.removed_by.as_ref()))
    }
}

/// A path that a question could mean, in a state that had it.
#[derive(Clone)]
pub(super) struct Sighting {
    age: Age,
    path: String,
    is_ambiguous: bool,
}

impl Timeline<'_> {
    /// An answer for each question. None reaches back far beyond the writing of its reference.
    pub fn trace(self, questions: &[Question<'_>]) -> Vec<Option<Removal>> {
        if questions.is_empty() || !self.is_open() {
            return vec![None; questions.len()];
        }
        let new: Vec<&Question<'_>> = questions.iter().filter(|it| !self.history.sightings.has(&it.sought())).collect();
        let passages: Vec<Passage> = new.par_iter().map(|it| self.passage(it.file, it.written)).collect();
        let exactly = |(question, passage): (&&Question<'_>, &Passage)| self.exactly(question.candidates, passage);
        let mut sightings: Vec<Option<Sighting>> = new.par_iter().zip(&passages).map(exactly).collect();
        self.by_endings(&new, &passages, &mut sightings);
        new.iter().zip(sightings).for_each(|(it, sighting)| _ = self.history.sightings.get(it.sought(), || sighting));
        let removal = |it: &Question<'_>| {
            let sighting = self.history.sightings.get(it.sought(), || None)?;
            Some(self.removal(it, &self.passage(it.file, it.written), sighting))
        };
        questions.par_iter().map(removal).collect()
    }

    /// Whether probes of the states up to `oldest` find one of `paths`. It is far cheaper than [`Self::trace`].
    pub fn had_any(self, paths: &[String], oldest: Age) -> bool {
        let between = ladder(oldest).map(|age| age + age / 2).filter(|age| *age < oldest);
        let has_any = |age| paths.iter().any(|path| self.content(age, path) != Content::Absent);
        self.history.once_there.get((paths.to_vec(), oldest), || ladder(oldest).chain(between).any(has_any))
    }

    /// The first of `paths` that the newest probe finds, from now to a little before the passage was written.
    fn exactly(self, paths: &[String], passage: &Passage) -> Option<Sighting> {
        let written = passage.written();
        let after = ladder(written).map(|distance| written - distance);
        let before = ladder(COMMITS_BEFORE_WRITING).map(|distance| self.at_most(written + distance));
        let mut ages: Vec<Age> = ladder(written).chain(after).filter(|age| *age > 0).collect();
        ages.sort_unstable();
        ages.into_iter().chain(before).find_map(|age| {
            let is_gone = |path: &&String| !self.now.tree().has(path) && self.content(age, path) != Content::Absent;
            Some(Sighting { age, path: paths.iter().find(is_gone)?.clone(), is_ambiguous: false })
        })
    }

    /// An ending can only be looked up in a listing, so the questions share one: that of all the paths which have gone.
    fn by_endings(self, questions: &[&Question<'_>], passages: &[Passage], sightings: &mut [Option<Sighting>]) {
        let ages = |((question, passage), sighting): ((&&Question<'_>, &Passage), &Option<Sighting>)| {
            let written = passage.written();
            let is_known = sighting.as_ref().is_some_and(|it| it.age <= written);
            let Some(suffix) = question.suffix.filter(|_| !is_known) else { return Vec::new() };
            // A lone name that went before anyone wrote of it could be any file's.
            let before =
                [1, COMMITS_BEFORE_WRITING / 4].into_iter().filter(|_| suffix.contains('/') && sighting.is_none());
            ladder(written).chain(before.map(|it| self.at_most(written + it))).collect()
        };
        let ages: Vec<Vec<Age>> = questions.iter().zip(passages).zip(&*sightings).map(ages).collect();
        let parts = self.sweep(ages.iter().flatten().copied());
        let paths: HashSet<&str> = parts.iter().flat_map(|(_, part)| part.tree().paths()).collect();
        let mut paths: Vec<&str> = paths.into_iter().filter(|it| !self.now.tree().has_file(it)).collect();
        paths.sort_unstable();
        let mut gone = Tree::default();
        paths.into_iter().for_each(|it| gone.push(it, EntryKind::File));
        questions.par_iter().zip(ages).zip(sightings).for_each(|((question, ages), sighting)| {
            *sighting = ages.into_iter().find_map(|age| self.by_ending(question, &gone, age)).or(sighting.take());
        });
    }

    /// The path nearest to the document, of those that ended so at `age` and are gone.
    fn by_ending(self, question: &Question<'_>, gone: &Tree, age: Age) -> Option<Sighting> {
        let gone = gone.ending_in(question.suffix?.trim_matches('/')).filter(|it| !self.now.tree().has(it));
        // A template has the name of what is made from it. A nested hub may well mean one in its own part of the tree.
        let part = dialect::home(question.file).split('/').next().filter(|top| !top.is_empty());
        let gone = gone.filter(|it| {
            !FOREIGN_FOLDERS.names_folder_of(it)
                || FOREIGN_FOLDERS.names_folder_of(question.file)
                || question.written.contains('/')
                || part.is_some_and(|top| path::is_under(it, top))
        });
        let gone = gone.filter(|it| !matches!(self.content(age, it), Content::Link | Content::Absent));
        let distance = |found: &str| path::ancestors(question.file).take_while(|it| !path::is_under(found, it)).count();
        let mut ranked: Vec<(usize, &str)> = gone.take(MOST_ENDINGS).map(|found| (distance(found), found)).collect();
        ranked.sort_unstable();
        let (least, path) = *ranked.first()?;
        Some(Sighting { age, path: path.to_owned(), is_ambiguous: ranked.get(1).is_some_and(|next| next.0 == least) })
    }

    fn removal(self, question: &Question<'_>, passage: &Passage, sighting: Sighting) -> Removal {
        let Sighting { age, path, is_ambiguous } = sighting;
        let is_there = |age| self.content(age, &path) != Content::Absent;
        let (last, written) = (self.bisect(age, 0, is_there), passage.written());
        Removal {
            is_folder: self.content(last, &path) == Content::Folder,
            removed_by: self.commit(last - 1),
            named_then: passage.was_there(self, last),
            wording: passage.wording(self, question.line, last),
            comes_and_goes: self.comes_and_goes(&path, last),
            is_ambiguous,
            meant_at: if last < written && is_there(written) { written } else { last },
            path,
        }
    }
}
