//! The tasks that an instruction file tells its reader to run. They claim nothing, but must exist.

use std::ops::Range;

use super::sentence::{Word, clause, words};
use crate::model::place::Place;
use crate::syntax::markdown::{Block, Document, Fence, InlineKind};
use crate::tasks::command_line::{self, Callee, TaskCall};
use crate::tasks::step::descend;
use crate::tasks::vocabulary::{NOT_AN_ORDER, PLACEHOLDERS, SETS_ASIDE, TAKES_BACK};

/// Words on each side of a command that are read as its sentence.
const SENTENCE: usize = 60;
const RUNNERS: [&str; 6] = ["npm", "pnpm", "yarn", "bun", "make", "just"];
const SHELL_FENCES: [&str; 7] = ["", "sh", "bash", "shell", "zsh", "console", "powershell"];

#[derive(Debug)]
pub struct Suggestion {
    pub call: TaskCall,
    pub written: String,
    pub place: Place,
    /// The words around it say that it is an example, is gone, or belongs elsewhere.
    pub hedged: bool,
}

pub fn read(document: &Document) -> Vec<Suggestion> {
    let mut found = Vec::new();
    for block in &document.blocks {
        let spans =
            block.inlines.iter().filter(|inline| inline.kind == InlineKind::Code && names_a_runner(&inline.text));
        let mut sentences = None;
        for span in spans {
            let (all, surroundings) = sentences.get_or_insert_with(|| {
                (words(document, block), points_outside(block) || is_set_aside(document, block))
            });
            let (before, after) = all.split_at(all.partition_point(|word| word.range.start < span.range.start));
            let hedged = *surroundings || is_hedged(before, after);
            commands(&span.text, &mut String::new(), |call, written| {
                found.push(Suggestion {
                    call,
                    written: written.to_owned(),
                    place: document.text.place_of(&span.range, &span.text, written),
                    hedged,
                });
            });
        }
    }
    for fence in document.fences.iter().filter(|fence| SHELL_FENCES.contains(&fence.language.as_str())) {
        fenced(document, fence, &mut found);
    }
    found
}

/// `after` starts with the command.
fn is_hedged(before: &[Word], after: &[Word]) -> bool {
    let start = before.iter().rev().take(SENTENCE).take_while(|word| !word.ends_sentence).count();
    let before = &before[before.len() - start..];
    let after = after[..after.len().min(SENTENCE)].split_inclusive(|word| word.ends_sentence).next().unwrap_or(&[]);
    before.iter().chain(after).any(|word| word.is(NOT_AN_ORDER))
        || clause(before).filter(|word| word.token.is_none()).take(3).any(|word| word.is(SETS_ASIDE))
        || after.iter().skip(1).take(2).any(|word| word.is(TAKES_BACK))
}

fn names_a_runner(text: &str) -> bool {
    memchr::memchr_iter(b' ', text.as_bytes()).any(|space| RUNNERS.iter().any(|runner| text[..space].ends_with(runner)))
}

fn fenced(document: &Document, fence: &Fence, found: &mut Vec<Suggestion>) {
    let source = document.text.slice(&fence.range);
    if !names_a_runner(source) {
        return;
    }
    let lead_in = fence.lead_in.and_then(|id| document.blocks.get(id));
    let set_aside = source.contains("git clone")
        || lead_in
            .is_some_and(|block| hedges(document, block) || points_outside(block) || is_set_aside(document, block));
    let (mut folder, mut under_hedge) = (String::new(), false);
    for line in source.lines() {
        let (code, comment) = line.split_once('#').unwrap_or((line, ""));
        let comment_hedges = comment.split_whitespace().any(|word| {
            let word = word.trim_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase();
            NOT_AN_ORDER.contains(&word.as_str()) || SETS_ASIDE.contains(&word.as_str())
        });
        if code.trim().is_empty() {
            under_hedge = comment_hedges;
        }
        // With no language, a block may as well hold English that starts with "make" or "just".
        let is_english =
            fence.language.is_empty() && code.split_whitespace().count() > 3 && !code.contains(['-', '=', '&']);
        commands(code.trim_start_matches([' ', '\t', '>', '$']), &mut folder, |call, written| {
            let range: Range<usize> = document.text.range_of(written);
            let hedged = set_aside || under_hedge || comment_hedges || is_english;
            found.push(Suggestion { call, written: written.to_owned(), place: document.place(&range), hedged });
        });
    }
}

/// Gives `take` the first task of each command of a line.
fn commands<'a>(line: &'a str, folder: &mut String, mut take: impl FnMut(TaskCall, &'a str)) {
    for command in line.split(['&', ';']).map(str::trim) {
        let words: Vec<&str> = command.split_whitespace().collect();
        if let ["cd", next, ..] = words[..] {
            *folder = descend(folder, next);
        }
        let call = command_line::read(&words).certain.into_iter().find_map(|callee| match callee {
            Callee::Task(call) if call.must_exist && !call.is_glob && is_literal(&call.name) => Some(call),
            _ => None,
        });
        if let Some(call) = call {
            take(TaskCall { folder: descend(folder, &call.folder), ..call }, command);
        }
    }
}

pub fn is_literal(task: &str) -> bool {
    let is_plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || ":-_".contains(letter);
    task.starts_with(|letter: char| letter.is_ascii_lowercase())
        && task.ends_with(|letter: char| letter.is_ascii_alphanumeric())
        && task.chars().all(is_plain)
        && !task.starts_with("my-")
        && !task.starts_with("your-")
        && !task.rsplit([':', '-']).next().is_some_and(|end| matches!(end, "foo" | "x" | "xxx" | "name"))
        && !PLACEHOLDERS.contains(&task)
}

/// Whether a block names a folder beyond the repository, as in "when you work in `../website`".
fn points_outside(block: &Block) -> bool {
    let spans = block.inlines.iter().filter(|inline| inline.kind == InlineKind::Code);
    spans.into_iter().any(|span| span.text.starts_with(['/', '~']) || span.text.starts_with("../"))
}

fn hedges(document: &Document, block: &Block) -> bool {
    let words = words(document, block);
    words.iter().any(|word| word.is(NOT_AN_ORDER))
        || words.iter().take(2).chain(words.iter().rev().take(3)).any(|word| word.is(SETS_ASIDE))
}

/// Whether the heading or the line that introduces a block hedges all that it holds.
fn is_set_aside(document: &Document, block: &Block) -> bool {
    document
        .headings_above(block)
        .take(2)
        .chain(document.lead_ins(block))
        .any(|above| hedges(document, above) || points_outside(above))
}
