//! Since when a document has said something, through renames of the file and moves of the passage between files.

use std::sync::Arc;

use super::{Age, Timeline};
use crate::agents::dialect;
use crate::git::history::{Content, FileChange};
use crate::model::{one_line, path};
use crate::prose::phrase::occurrences;
use crate::syntax::text::Text;

/// How many of a commit's changed documents are searched for a passage that it moved.
const MOST_SOURCES: usize = 48;
const MOST_MOVES: usize = 12;
/// So many words on each side of a subject say what it is there for.
const WORDS_AROUND: usize = 6;
/// How many places of one subject in an old text are compared, and how much wider spaces may have made a phrase.
const MOST_PLACES: usize = 64;
const MOST_PADDING: usize = 4;

#[derive(Debug, Clone)]
pub struct Passage {
    subject: String,
    /// Each file that has held it, newest first, with the oldest age at which it did.
    homes: Vec<(Age, String)>,
}

/// What has become of the words around a subject since the thing that it names was lost.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wording {
    /// They were not written with the loss in mind.
    Untouched,
    /// The very change that lost it wrote them, so most often they tell of that, in whatever language.
    OfTheLoss,
    Later,
}

impl Timeline<'_> {
    /// The past of `subject`, which `file` holds now. An empty subject stands for the whole file.
    pub fn passage(self, file: &str, subject: &str) -> Passage {
        self.history.passages.get((file.to_owned(), subject.to_owned()), || self.follow_passage(file, subject))
    }

    fn follow_passage(self, file: &str, subject: &str) -> Passage {
        let mut homes = Vec::new();
        let mut next = Some((0, file.to_owned()));
        while let Some((from, file)) = next.take().filter(|_| homes.len() < MOST_MOVES) {
            let oldest = self.since(from, |age| self.says(&file, self.content(age, &file), subject));
            next = self.former_home(oldest, &file, subject).map(|former| (oldest + 1, former));
            homes.push((oldest, file));
        }
        Passage { subject: subject.to_owned(), homes }
    }

    fn says(self, file: &str, content: Content, subject: &str) -> bool {
        let has_subject = |text: Arc<Text>| occurrences(&text.content, subject).next().is_some();
        content.is_file() && (subject.is_empty() || self.text_of(file, content).is_some_and(has_subject))
    }

    /// The file that lost the subject in the commit that gave it to `file`, or the hub that `file` was copied from.
    fn former_home(self, age: Age, file: &str, subject: &str) -> Option<String> {
        let step = self.step(age)?;
        let own = step.change(file)?;
        let is_fellow_hub =
            |other: &FileChange| path::parent(&other.path) == path::parent(file) && dialect::of(&other.path).is_some();
        let is_copy = |other: &FileChange| other.before == self.now.identify(file, own.after);
        let is_namesake = |other: &FileChange| path::file_name(&other.path) == path::file_name(file);
        let is_document = |other: &&FileChange| path::is_markdown(&other.path) || dialect::of(&other.path).is_some();
        let mut others: Vec<&FileChange> =
            step.changes.iter().filter(|it| it.before.is_file()).filter(is_document).collect();
        others.retain(|other| *other.path != *file);
        others.sort_by_cached_key(|it| (!is_copy(it), !is_fellow_hub(it), it.after.is_file(), !is_namesake(it)));
        let gave_it = |other: &&FileChange| match subject {
            "" => is_copy(other) || is_fellow_hub(other) || (is_namesake(other) && !other.after.is_file()),
            _ => {
                self.says(&other.path, other.before, subject)
                    && (is_fellow_hub(other) || !self.says(&other.path, other.after, subject))
            }
        };
        others.into_iter().take(MOST_SOURCES).find(gave_it).map(|other| other.path.to_string())
    }
}

impl Passage {
    /// The oldest state that has it.
    pub fn written(&self) -> Age {
        self.homes.last().map_or(0, |(oldest, _)| *oldest)
    }

    /// The files that held it before its present one, newest first.
    pub fn former_homes(&self) -> impl Iterator<Item = &str> {
        self.homes.iter().skip(1).map(|(_, file)| file.as_str())
    }

    /// Whether its document had it at `age`. It may have been taken out later, and put back.
    pub fn was_there(&self, timeline: Timeline<'_>, age: Age) -> bool {
        let home = self.home_at(age);
        age <= self.written() || timeline.says(home, timeline.content(age, home), &self.subject)
    }

    fn home_at(&self, age: Age) -> &str {
        self.homes.iter().find(|(oldest, _)| age <= *oldest).or(self.homes.last()).map_or("", |(_, file)| file)
    }

    /// Of its place on `line`, for a thing that was `last` there at that age.
    pub fn wording(&self, timeline: Timeline<'_>, line: u32, last: Age) -> Wording {
        if self.had_same_words(timeline, line, last) {
            Wording::Untouched
        } else if self.had_same_words(timeline, line, last - 1) && !self.is_at_odds(timeline, last) {
            Wording::OfTheLoss
        } else {
            Wording::Later
        }
    }

    /// Whether the change under review brings a whole document, which may have been written before the rest of it.
    fn is_at_odds(&self, timeline: Timeline<'_>, last: Age) -> bool {
        !timeline.has_no_base() && !timeline.content(last, self.home_at(last)).is_file()
    }

    /// Whether it stood, at `age`, between the same words as on `line` today, however they were wrapped.
    fn had_same_words(&self, timeline: Timeline<'_>, line: u32, age: Age) -> bool {
        let text_at = |age| timeline.text(age, self.home_at(age));
        let (Some(now), Some(then)) = (text_at(0), text_at(age)) else { return false };
        let (words, then): (Vec<&str>, _) = (now.line(line).split_whitespace().collect(), &then.content);
        let first = self.subject.split_whitespace().next().unwrap_or_default();
        let Some(at) = words.iter().position(|word| word.contains(first)) else { return false };
        let phrase = words[at.saturating_sub(WORDS_AROUND)..words.len().min(at + WORDS_AROUND + 1)].join(" ");
        occurrences(then, &self.subject).take(MOST_PLACES).any(|at| {
            let reach = phrase.len() * MOST_PADDING;
            let around = then.floor_char_boundary(at.saturating_sub(reach))..then.floor_char_boundary(at + reach);
            one_line(&then[around]).contains(&phrase)
        })
    }
}
