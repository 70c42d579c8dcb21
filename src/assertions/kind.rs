//! What a kind of assertion must say for itself.

use std::ops::Range;
use std::sync::Arc;

use crate::agents::dialect;
use crate::history::{Age, Wording};
use crate::instructions::member::Bearing;
use crate::model::code::Code;
use crate::model::finding::{BrokenBy, Finding};
use crate::model::fix::Fix;
use crate::model::path;
use crate::model::place::Place;
use crate::project::Project;
use crate::prose::cues::{self, Cue};
use crate::prose::word_list::Words;
use crate::prose::words::USUAL_FILES;
use crate::syntax::markdown::{Document, Fence};
use crate::syntax::text::Text;
use crate::tasks::written;

pub trait Kind: Sized + Send + Sync + 'static {
    /// What `verify` needs besides the subject.
    type Detail: Send + Sync;
    /// Its noun in the summary, and its topic in a baseline.
    const NAME: &'static str;
    /// Any file of code may bear it out. After a change, the rest is then read only if a changed file has lost it.
    const SEARCHES_CODE: bool = false;
    /// It is plainly meant of this repository, as a command is. Then only words that say it is gone excuse its loss.
    const IS_PLAINLY_MEANT: bool = false;
    /// Beside these, it was never said of the present state, even if it was true of it.
    const HARMLESS_WITH: &'static [Cue] = &[];

    /// `samples` are the present snapshot and parts of a few earlier ones. They say which words have ever been the project's.
    fn new(samples: &[&Project<'_>]) -> Self;

    /// `project` is the present one.
    fn find(&self, document: &Arc<Document>, project: &Project<'_>) -> Vec<Assertion<Self::Detail>>;

    /// Prepares to verify these and no others, until it is called again.
    fn expect(&mut self, _: &[&Assertion<Self::Detail>]) {}

    /// One verdict for each. `project` may be a part of a snapshot: a witness's file, or the files of a change.
    fn verify(&self, assertions: &[&Assertion<Self::Detail>], project: &Project<'_>) -> Vec<Verdict>;

    /// What it became in the change that broke it, if that holds today.
    fn became(&self, _: &Assertion<Self::Detail>, _: &Break<'_, '_>, _now: &Project<'_>) -> Option<String> {
        None
    }

    /// How much it says that `witness` no longer bears the assertion out.
    fn tie(&self, _: &Assertion<Self::Detail>, _witness: &Witness<'_>) -> Tie {
        Tie::Firm
    }

    /// For a verdict that is `Absent` or `Contradicted`. The driver adds the commit, the witness and a cause if it has none.
    fn finding(&self, assertion: &Assertion<Self::Detail>, verdict: &Verdict, loss: Option<&Loss>) -> Finding;
}

pub struct Assertion<D> {
    /// The text that may be false, as written.
    pub subject: String,
    /// The same for every way of writing this assertion, in this run and in another.
    pub key: String,
    /// The word by which an older version of the document is known to assert it too.
    pub word: String,
    pub place: Place,
    /// The whole span or phrase, around which cues are read.
    pub markup: Range<usize>,
    pub document: Arc<Document>,
    /// It is a fault if it does not hold, even if it never did.
    pub is_evident: bool,
    /// It could be a word of any text, so it counts only if it held when it was written.
    pub is_incidental: bool,
    /// That of its document. The driver sets this.
    pub bearing: Bearing,
    /// The kind's own reasons why it is not evident.
    pub doubts: Vec<&'static str>,
    pub detail: D,
}

#[derive(Debug, Clone)]
pub enum Verdict {
    Holds {
        witness: Place,
    },
    /// The repository has something else in its stead.
    Contradicted {
        actual: String,
        witness: Place,
    },
    Absent,
    /// The snapshot says nothing either way.
    Unknown,
    /// This clone lacks the files that would tell.
    Unread,
}

/// The snapshots on each side of the change that broke an assertion.
pub struct Break<'a, 'p> {
    pub before: &'a Project<'p>,
    pub after: &'a Project<'p>,
    /// What bore it out in `before`.
    pub witness: &'a Place,
    /// Where a path of `before` is today.
    pub whereabouts: &'a dyn Fn(&str) -> Option<String>,
}

/// The file that last bore an assertion out, as it was then.
pub struct Witness<'a> {
    pub file: &'a str,
    pub read: &'a dyn Fn() -> Option<Arc<Text>>,
    /// The folders above it that are no longer there.
    pub lost_folders: Vec<&'a str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    Firm,
    /// It may well be in use without its witness, as a library's option is when the project stops passing it.
    Loose,
    /// The witness may only have had the same word, or any other would have served the text as well.
    Chance,
    /// The text only shows a pattern with it, so not even a new name is worth an edit.
    Illustration,
}

/// What history knows of an assertion that no longer holds.
#[derive(Debug, Clone)]
pub struct Loss {
    /// `None` if the change is not committed.
    pub commit: Option<BrokenBy>,
    /// How many states ago it last held.
    pub age: Age,
    /// What bore it out until then.
    pub witness: Place,
    pub successor: Option<String>,
    /// The document asserted it just before.
    pub was_asserted: bool,
    pub wording: Wording,
    pub tie: Tie,
}

impl<D> Assertion<D> {
    /// Of the text at `place`, which is then its subject, its key and its word.
    pub fn new(document: &Arc<Document>, place: Place, markup: Range<usize>, detail: D) -> Self {
        let subject = document.text.slice(&place.bytes()).to_owned();
        let (key, word, document) = (subject.clone(), subject.clone(), document.clone());
        Self {
            subject,
            key,
            word,
            place,
            markup,
            document,
            is_evident: false,
            is_incidental: false,
            bearing: Bearing::OnThisProject,
            doubts: Vec::new(),
            detail,
        }
    }

    /// Of `written`, a slice of the document. Cues are read around the span or link that it is in, if any.
    pub fn of(document: &Arc<Document>, written: &str, detail: D) -> Self {
        let range = document.text.range_of(written);
        let markup = document
            .inline_at(range.start)
            .filter(|it| range.end <= it.range.end)
            .map_or(range.clone(), |it| it.range.clone());
        Self::new(document, document.place(&range), markup, detail)
    }

    /// The folder that its document speaks for.
    pub fn home(&self) -> &str {
        dialect::home(&self.place.file)
    }

    pub fn cues(&self) -> Vec<Cue> {
        cues::at(&self.document, &self.markup)
    }

    pub fn finding(&self, code: Code, message: String) -> Finding {
        Finding::new(code, &self.subject, self.place.clone(), message).prose()
    }

    pub fn line(&self) -> &str {
        self.document.text.line(self.place.line).trim()
    }

    /// Whether its document has the name of `file`.
    pub fn names(&self, file: &str) -> bool {
        self.document.text.content.contains(path::file_name(file))
    }

    /// Whether only a word ties it to `witness`, in a text that may be about any project. Any textbook names `Cargo.toml`.
    pub fn is_afloat(&self, witness: &str) -> bool {
        let is_anyones = self.bearing == Bearing::Textbook && USUAL_FILES.has(path::file_name(witness));
        self.bearing >= Bearing::General && (is_anyones || !self.names(witness))
    }

    /// The fence that it stands in, outside a hub. A hub's fences show the project, and a rule's or a skill's show a pattern.
    pub fn pattern(&self) -> Option<&Fence> {
        self.document.fence_at(self.place.bytes().start).filter(|_| !dialect::is_hub(&self.place.file))
    }

    /// Whether a sample only happens to have it: the sample does not import it, and no code span names it.
    pub fn is_scenery(&self) -> bool {
        static IMPORTING: Words = Words::new("import|from|use|using|require");
        let is_in_a_span =
            || self.document.blocks.iter().flat_map(|it| &it.inlines).any(|it| it.text.contains(&self.word));
        let is_imported = IMPORTING.opens(self.line()) || self.line().trim_end_matches(',') == self.word;
        self.pattern().is_some_and(written::is_sample) && !is_imported && !is_in_a_span()
    }

    /// A finding that offers the successor in place of `old`, or else gives this advice.
    pub fn offering(&self, finding: Finding, old: &str, loss: Option<&Loss>, advice: &str) -> Finding {
        let Some(new) = loss.and_then(|loss| loss.successor.as_ref()) else { return finding.help(advice) };
        Finding {
            fix: self.replacing(old, new, format!("write `{new}`")),
            ..finding.help(format!("it is now `{new}`"))
        }
    }

    /// Writes `new` for the last `old` in the subject.
    pub fn replacing(&self, old: &str, new: &str, message: String) -> Option<Fix> {
        let text = &self.document.text;
        let start = self.place.bytes().start + {
            let written = text.slice(&self.place.bytes());
            crate::prose::phrase::occurrences(written, old).last().or_else(|| written.rfind(old))?
        };
        Some(Fix::new(message).replacing(&text.place(start..start + old.len()), new))
    }
}

impl Verdict {
    pub fn fails(&self) -> bool {
        matches!(self, Self::Absent | Self::Contradicted { .. })
    }

    /// What bore the assertion out, if this verdict is better than the failure `now`. What has gone was once somewhere.
    pub fn better_than(&self, now: &Self) -> Option<&Place> {
        match (self, now) {
            (Self::Holds { witness }, _) | (Self::Contradicted { witness, .. }, Self::Absent) => Some(witness),
            _ => None,
        }
    }
}

impl Loss {
    /// " in 1a2b3c4 on 2026-03-02", or nothing.
    pub fn when(&self) -> String {
        self.commit.as_ref().map_or(String::new(), |commit| format!(" {}", crate::history::when(Some(commit))))
    }
}
