//! How far the words around a command say that it is not meant to be run here and now.

use std::collections::HashMap;

use crate::guards::read::sentence::{Word, clause, words};
use crate::syntax::markdown::{Block, BlockKind, Document, Fence, InlineKind};
use crate::tasks::vocabulary::{GONE, MAY_BE_NO_ORDER, NOT_AN_ORDER, SETS_ASIDE, TAKES_BACK};

/// Words on each side of a command that are read as its sentence.
const SENTENCE: usize = 60;
/// Words on each side that are about the command itself.
const BESIDE: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    None,
    /// Outweighed where the document's other tasks exist.
    Weak,
    /// Outweighed only by the task having existed.
    Strong,
    /// The text says that the task is gone.
    Gone,
}

impl Doubt {
    /// Two weak doubts from different sources make a strong one.
    pub fn and(self, other: Self) -> Self {
        if self == Self::Weak && other == Self::Weak { Self::Strong } else { self.max(other) }
    }

    /// The first of `tests` that holds.
    fn first(tests: [(bool, Self); 3]) -> Self {
        tests.into_iter().find(|(holds, _)| *holds).map_or(Self::None, |(_, doubt)| doubt)
    }
}

/// `before` and `after` are the block's words on each side of the command.
pub fn of_sentence(before: &[Word], after: &[Word]) -> Doubt {
    let start = before.iter().rev().take(SENTENCE).take_while(|word| !word.ends_sentence).count();
    let before = &before[before.len() - start..];
    let after = after[..after.len().min(SENTENCE)].split_inclusive(|word| word.ends_sentence).next().unwrap_or(&[]);
    let anywhere = |table: &[&str]| before.iter().chain(after).any(|word| word.is(table));
    let leading = || clause(before).filter(|word| word.token.is_none()).take(BESIDE);
    let is_set_aside =
        leading().any(|word| word.is(SETS_ASIDE)) || after.iter().take(2).any(|word| word.is(TAKES_BACK));
    Doubt::first([
        (says_gone(before, after), Doubt::Gone),
        (is_set_aside || anywhere(NOT_AN_ORDER), Doubt::Strong),
        (anywhere(MAY_BE_NO_ORDER), Doubt::Weak),
    ])
}

/// "the old X", "there is no X", "X was removed", "X does not exist". Not "X after a file was removed".
fn says_gone(before: &[Word], after: &[Word]) -> bool {
    const LINKS: &[&str] = &[
        "is", "are", "were", "has", "have", "been", "now", "no", "does", "do", "not", "doesn't", "don't", "and", "or",
        "script", "scripts", "task", "tasks", "target", "targets", "recipe", "command", "commands", "the", "a", "from",
        "as", "called", "named", "any",
    ];
    let is_link = |word: &&Word| word.token.is_some() || word.is(LINKS);
    let labelled = before.last().filter(|word| word.labels);
    let leading = clause(before).find(|word| !is_link(word)).or(labelled);
    let links = after.iter().take_while(is_link).count();
    let is_denied = after[..links].iter().any(|word| word.is(&["not", "doesn't", "don't"]));
    let is_verdict = |word: &Word| {
        // In "X replaces Y", and "X (formerly Y)", it is Y that is gone.
        let is_about_next =
            word.is(&["replaces", "formerly", "previously", "old"]) || (word.in_brackets && word.is(&["was"]));
        (word.is(GONE) && !is_about_next) || (is_denied && word.is(&["exist"]))
    };
    // In "Y was replaced by X", X is the new one, and "by" keeps the verb away from it.
    leading.is_some_and(|word| word.is(GONE))
        || clause(before).find(|word| word.token.is_none() && !word.is(&["or"])).is_some_and(|word| word.is(&["no"]))
        || after.get(links).is_some_and(is_verdict)
}

/// A comment in a fence.
pub fn of_comment(comment: &str) -> Doubt {
    let bare = |word: &str| word.trim_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase();
    let words: Vec<String> = comment.split_whitespace().map(bare).collect();
    let within = |count: usize, table: &[&str]| words.iter().take(count).any(|word| table.contains(&word.as_str()));
    let opening = words.iter().find(|word| !matches!(word.as_str(), "no" | "is" | "now" | ""));
    Doubt::first([
        (opening.is_some_and(|word| GONE.contains(&word.as_str()) && word != "replaces"), Doubt::Gone),
        (within(SENTENCE, NOT_AN_ORDER) || within(2, SETS_ASIDE), Doubt::Strong),
        (within(SENTENCE, MAY_BE_NO_ORDER) || within(SENTENCE, SETS_ASIDE), Doubt::Weak),
    ])
}

/// The heading of the section that a block is in, or the block itself if it is one.
pub fn own_heading<'a>(document: &'a Document, block: &'a Block) -> Option<&'a Block> {
    if matches!(block.kind, BlockKind::Heading(_)) { Some(block) } else { document.headings_above(block).next() }
}

/// What headings and lead-ins say of all that stands under them. Each is read once.
pub struct Surroundings<'a> {
    document: &'a Document,
    known: HashMap<usize, Doubt>,
}

impl<'a> Surroundings<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, known: HashMap::new() }
    }

    pub fn of_block(&mut self, block: &Block) -> Doubt {
        let own = if points_outside(block) { Doubt::Strong } else { Doubt::None };
        let document = self.document;
        let above = document.headings_above(block).take(2).chain(document.lead_ins(block));
        above.map(|above| self.of_introduction(above)).fold(own, Doubt::max)
    }

    pub fn of_fence(&mut self, fence: &Fence) -> Doubt {
        let document = self.document;
        let own = if document.text.slice(&fence.range).contains("git clone") { Doubt::Strong } else { Doubt::None };
        let Some(lead_in) = fence.lead_in.and_then(|id| document.blocks.get(id)) else { return own };
        let above = document.headings_above(lead_in).take(2).chain(document.lead_ins(lead_in)).chain([lead_in]);
        above.map(|above| self.of_introduction(above)).fold(own, Doubt::max)
    }

    fn of_introduction(&mut self, block: &Block) -> Doubt {
        let document = self.document;
        *self.known.entry(block.range.start).or_insert_with(|| {
            let words = words(document, block);
            let anywhere = |table: &[&str]| words.iter().any(|word| word.is(table));
            let at_an_end =
                |table: &[&str]| words.iter().take(2).chain(words.iter().rev().take(BESIDE)).any(|word| word.is(table));
            // "Removed commands", "These were removed:". Not "After a file was removed, run:".
            let is_gone = [words.first(), words.last()].into_iter().flatten().any(|word| word.is(GONE));
            Doubt::first([
                (is_gone, Doubt::Gone),
                (anywhere(NOT_AN_ORDER) || at_an_end(SETS_ASIDE) || points_outside(block), Doubt::Strong),
                (anywhere(MAY_BE_NO_ORDER), Doubt::Weak),
            ])
        })
    }
}

/// Whether a block names a folder beyond the repository, as in "when you work in `../website`".
fn points_outside(block: &Block) -> bool {
    let mut spans = block.inlines.iter().filter(|inline| inline.kind == InlineKind::Code);
    spans.any(|span| span.text.starts_with(['/', '~']) || span.text.starts_with("../"))
}
