//! When a missing path was last there, and whether its document named it then. One walk answers all questions.

use std::collections::{HashMap, HashSet};

use super::{History, Step, text_of, when};
use crate::git::Snapshot;
use crate::git::history::Content;
use crate::model::finding::BrokenBy;
use crate::model::{one_line, path};
use crate::syntax::text::Text;

/// A question is dropped once its document lacks the path at two checks, which are this many commits apart.
/// What went long before anyone wrote of it says little.
const COMMITS_BETWEEN_CHECKS: usize = 150;
const MOST_LAPSES: u8 = 2;
/// So many words on each side of a reference say what it is there for.
const WORDS_AROUND: usize = 6;
/// How many places of one reference in an old text are compared, and how much wider spaces may have made a phrase.
const MOST_PLACES: usize = 64;
const MOST_PADDING: usize = 4;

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
pub struct Past {
    /// From the root.
    pub path: String,
    pub is_folder: bool,
    /// For a folder, the commit that took its last file. `None` if the removal is not committed.
    pub removed_by: Option<BrokenBy>,
    /// The document held the reference just before the removal.
    pub named_then: bool,
    /// The words around it are unchanged since then, so they were not written with the removal in mind.
    pub same_words: bool,
    /// Another path that fits as well went at the same time.
    pub(super) is_ambiguous: bool,
    pub(super) step: usize,
}

impl Past {
    pub fn sentence(&self) -> String {
        format!("removed {}", when(self.removed_by.as_ref()))
    }
}

/// A document, as it was at the point that the walk has reached.
struct Document<'a> {
    file: &'a str,
    path: String,
    content: Content,
    /// Its questions that are still open.
    open: usize,
    /// Read when first needed.
    then: Option<Option<Text>>,
    now: Option<Option<Text>>,
}

struct Walk<'a> {
    snapshot: &'a Snapshot,
    questions: &'a [Question<'a>],
    answers: Vec<Option<Past>>,
    /// For each question, at how many checks its document did not hold it.
    lapses: Vec<u8>,
    /// Questions by the whole paths, and by the endings, that answer them.
    by_path: HashMap<&'a str, Vec<usize>>,
    by_suffix: HashMap<&'a str, Vec<usize>>,
    /// The last names of all of those, which rule out most paths at once.
    names: HashSet<&'a str>,
    documents: Vec<Document<'a>>,
    document_of: Vec<usize>,
    /// The documents that exist at this point, by their paths then.
    living: HashMap<String, Vec<usize>>,
    open: usize,
}

/// A removed path that answers a question. The least is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Match<'a> {
    question: usize,
    /// Its place among the candidates, and then how far it lies from the document.
    rank: (usize, usize),
    path: &'a str,
    is_folder: bool,
}

impl History {
    /// An answer for each question. None reaches back far beyond the writing of its reference.
    pub fn trace(&self, snapshot: &Snapshot, questions: &[Question<'_>]) -> Vec<Option<Past>> {
        if questions.is_empty() || self.log(snapshot).is_none() {
            return vec![None; questions.len()];
        }
        let mut walk = Walk::new(snapshot, questions);
        for (index, step) in self.steps(snapshot).enumerate() {
            let newborn = walk.rewind_documents(&step);
            walk.answer(index, &step);
            for document in newborn {
                walk.open -= std::mem::take(&mut walk.documents[document].open);
            }
            if (index + 1) % COMMITS_BETWEEN_CHECKS == 0 {
                walk.drop_lapsed();
            }
            if walk.open == 0 {
                break;
            }
        }
        walk.answers
    }
}

impl<'a> Walk<'a> {
    fn new(snapshot: &'a Snapshot, questions: &'a [Question<'a>]) -> Self {
        let (by_path, by_suffix, names, documents, document_of, living) = Default::default();
        let (answers, open) = (vec![None; questions.len()], questions.len());
        let lapses = vec![0; questions.len()];
        let mut walk = Self {
            snapshot,
            questions,
            answers,
            lapses,
            by_path,
            by_suffix,
            names,
            documents,
            document_of,
            living,
            open,
        };
        let mut known: HashMap<&str, usize> = HashMap::new();
        for (index, question) in questions.iter().enumerate() {
            let file = question.file;
            let document = *known.entry(file).or_insert_with(|| {
                let (path, content) = (file.to_owned(), Content::Present);
                walk.living.insert(path.clone(), vec![walk.documents.len()]);
                walk.documents.push(Document { file, path, content, open: 0, then: None, now: None });
                walk.documents.len() - 1
            });
            walk.documents[document].open += 1;
            walk.document_of.push(document);
            for candidate in question.candidates {
                walk.by_path.entry(candidate).or_default().push(index);
            }
            if let Some(suffix) = question.suffix {
                walk.by_suffix.entry(suffix.trim_matches('/')).or_default().push(index);
            }
        }
        walk.names = walk.by_path.keys().chain(walk.by_suffix.keys()).map(|it| path::file_name(it)).collect();
        walk
    }

    /// Takes the documents back to before `step`, and returns those that it made.
    fn rewind_documents(&mut self, step: &Step) -> Vec<usize> {
        let changed = step.changes.iter().filter_map(|change| Some((change, self.living.remove(&*change.path)?)));
        let changed: Vec<_> = changed.collect();
        let mut newborn = Vec::new();
        for (change, documents) in changed {
            let forerunner = step.forerunner(change);
            for &index in &documents {
                let document = &mut self.documents[index];
                document.then = None;
                document.content = forerunner.map_or(Content::Absent, |it| it.before);
                document.path = forerunner.unwrap_or(change).path.to_string();
            }
            match forerunner {
                Some(earlier) => self.living.entry(earlier.path.to_string()).or_default().extend(documents),
                None => newborn.extend(documents),
            }
        }
        newborn
    }

    fn is_open(&self, question: usize) -> bool {
        self.answers[question].is_none()
            && self.lapses[question] < MOST_LAPSES
            && self.documents[self.document_of[question]].open > 0
    }

    fn drop_lapsed(&mut self) {
        for (index, question) in self.questions.iter().enumerate() {
            if !self.is_open(index) {
                continue;
            }
            let document = &mut self.documents[self.document_of[index]];
            self.lapses[index] += u8::from(!document.held(self.snapshot, question.written));
            if self.lapses[index] == MOST_LAPSES {
                document.open -= 1;
                self.open -= 1;
            }
        }
    }

    fn answer(&mut self, index: usize, step: &Step) {
        let mut matches = Vec::new();
        let mut previous = "";
        for file in step.removed().map(|change| &*change.path) {
            self.collect(file, false, &mut matches);
            let unseen = path::ancestors(file).take_while(|folder| !path::is_under(previous, folder));
            unseen.for_each(|folder| self.collect(folder, true, &mut matches));
            previous = file;
        }
        matches.sort_unstable();
        for rivals in matches.chunk_by(|a, b| a.question == b.question) {
            let best = &rivals[0];
            let document = &mut self.documents[self.document_of[best.question]];
            let question = &self.questions[best.question];
            let named_then = document.held(self.snapshot, question.written);
            let same_words = named_then && document.held_as_now(self.snapshot, question);
            document.open -= 1;
            self.open -= 1;
            self.answers[best.question] = Some(Past {
                path: best.path.to_owned(),
                is_folder: best.is_folder,
                removed_by: step.commit.clone(),
                named_then,
                same_words,
                is_ambiguous: rivals.iter().any(|other| other.rank == best.rank && other.path != best.path),
                step: index,
            });
        }
    }

    /// Adds a match for each open question that the removal of `gone` answers.
    fn collect<'s>(&self, gone: &'s str, is_folder: bool, matches: &mut Vec<Match<'s>>) {
        // A folder that lost some of its files is still there.
        if !self.names.contains(path::file_name(gone)) || self.snapshot.tree().has(gone) {
            return;
        }
        let endings = std::iter::once(gone).chain(gone.match_indices('/').map(|(slash, _)| &gone[slash + 1..]));
        let asked = self.by_path.get(gone).into_iter().chain(endings.filter_map(|it| self.by_suffix.get(it)));
        for &question in asked.flatten() {
            if !self.is_open(question) {
                continue;
            }
            let Question { file, candidates, .. } = self.questions[question];
            let place = candidates.iter().position(|it| it == gone).unwrap_or(usize::MAX);
            let distance = path::ancestors(file).take_while(|folder| !path::is_under(gone, folder)).count();
            matches.push(Match { question, rank: (place, distance), path: gone, is_folder });
        }
    }
}

impl Document<'_> {
    fn then(&mut self, snapshot: &Snapshot) -> Option<&Text> {
        self.then.get_or_insert_with(|| text_of(snapshot, &self.path, self.content)).as_ref()
    }

    fn held(&mut self, snapshot: &Snapshot, written: &str) -> bool {
        self.then(snapshot).is_some_and(|then| occurrences(&then.content, written).next().is_some())
    }

    /// Whether it held the reference between the same words as today, however they were wrapped.
    fn held_as_now(&mut self, snapshot: &Snapshot, Question { written, line, .. }: &Question<'_>) -> bool {
        let now = self.now.get_or_insert_with(|| text_of(snapshot, self.file, Content::Present));
        let words: Vec<&str> = now.iter().flat_map(|text| text.line(*line).split_whitespace()).collect();
        let Some(at) = words.iter().position(|word| word.contains(written)) else { return false };
        let phrase = words[at.saturating_sub(WORDS_AROUND)..words.len().min(at + WORDS_AROUND + 1)].join(" ");
        let then = self.then(snapshot).map_or("", |text| &text.content);
        occurrences(then, written).take(MOST_PLACES).any(|at| {
            let reach = phrase.len() * MOST_PADDING;
            let around = then.floor_char_boundary(at.saturating_sub(reach))..then.floor_char_boundary(at + reach);
            one_line(&then[around]).contains(&phrase)
        })
    }
}

/// Where `word` stands in `text`, and is not part of a longer name.
pub fn occurrences<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_in_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-');
    text.match_indices(word).map(|(at, _)| at).filter(move |at| {
        let joins_before = word.starts_with(is_in_name) && text[..*at].ends_with(is_in_name);
        let joins_after = word.ends_with(is_in_name) && text[at + word.len()..].starts_with(is_in_name);
        !joins_before && !joins_after
    })
}

#[cfg(test)]
mod tests {
    use super::occurrences;

    #[test]
    fn a_name_is_not_found_inside_a_longer_one() {
        let found: Vec<usize> = occurrences("old_cli.py cli.pyc `cli.py` src/cli.py", "cli.py").collect();
        assert_eq!(found, [20, 32]);
    }
}
