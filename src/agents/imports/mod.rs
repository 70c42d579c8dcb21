//! `@path` imports: how an agent finds them in a document, and what they bring.

pub mod follow;
pub mod in_markdown;
pub mod in_text;
pub mod words;

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use super::rule_header::RuleFormat;
use crate::model::path;
use crate::model::place::Place;
use crate::syntax::markdown::{Document, InlineKind};

/// How often one word is kept from one document. More would say nothing new, and a file can hold a million.
const MOST_REPEATS: usize = 16;

/// How one agent imports.
pub struct Importer {
    pub find: fn(&Document) -> Vec<Import>,
    pub hops: usize,
    /// Imports in a linked file start at the folder of its target, not at that of the link.
    pub starts_at_target: bool,
    /// The only endings that it loads, apart from none at all.
    pub endings: Option<&'static str>,
    /// A backslash keeps a space in the path.
    pub has_escapes: bool,
    pub expands_globs: bool,
    /// How an imported file can scope itself. One that a rule imports does so as the rule would.
    pub scoping: Option<&'static RuleFormat>,
    /// What becomes of any `@word` that brings no file, where that harms the text.
    pub mangles_failures: Option<&'static str>,
}

#[derive(Debug, Clone)]
pub struct Import {
    /// What follows the `@`, up to the first unescaped space.
    pub written: String,
    /// What the agent opens, or would if there were no obstacle.
    pub path: String,
    pub place: Place,
    pub obstacle: Option<Obstacle>,
    pub form: Form,
}

/// How surely the author meant an import.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A word of its own in running text.
    Plain,
    /// Among markup or other marks.
    Marked,
    /// In code or a comment, where the agent takes it all the same.
    Accidental,
}

/// What keeps an agent from seeing an import.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    InHtml,
    After(char),
    StartsWith(char),
}

impl Importer {
    pub const fn new(find: fn(&Document) -> Vec<Import>, hops: usize) -> Self {
        Self {
            find,
            hops,
            starts_at_target: false,
            endings: None,
            has_escapes: false,
            expands_globs: false,
            scoping: None,
            mangles_failures: None,
        }
    }

    pub fn takes_ending_of(&self, file: &str) -> bool {
        let (Some(endings), Some(ending)) = (self.endings, path::extension(file)) else { return true };
        endings.split_ascii_whitespace().any(|known| known.eq_ignore_ascii_case(ending))
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InHtml => write!(f, "stands in an HTML block"),
            Self::After(mark) => write!(f, "follows `{mark}` with no space"),
            Self::StartsWith(letter) => write!(f, "starts with `{letter}`"),
        }
    }
}

/// The imports of one document, in the order in which they are added.
struct Found<'a> {
    document: &'a Document,
    imports: Vec<Import>,
    repeats: HashMap<&'a str, usize>,
}

impl<'a> Found<'a> {
    fn new(document: &'a Document) -> Self {
        Self { document, imports: Vec::new(), repeats: HashMap::new() }
    }

    /// `word` is what the agent reads after the `@`, and `path` the part of it that names a file.
    fn add(&mut self, word: &'a str, path: &str, obstacle: Option<Obstacle>, form: Form) {
        let repeats = self.repeats.entry(word).or_default();
        *repeats += 1;
        if path.is_empty() || *repeats > MOST_REPEATS {
            return;
        }
        let range = self.document.text.range_of(word);
        let written = words::first(&self.document.text.content[range.start..]);
        self.imports.push(Import {
            written: words::unescaped(written),
            path: words::unescaped(path),
            place: self.document.place(&range),
            obstacle,
            form,
        });
    }

    /// An import that something before it or around it hides from the agent.
    fn add_hindered(&mut self, rest: &'a str, obstacle: Obstacle) {
        let word = words::first(rest);
        let path = words::leading_path(word);
        let form = if obstacle == Obstacle::InHtml { self.form_of(word, path) } else { Form::Marked };
        self.add(path, path, Some(obstacle), form);
    }

    /// The form of an import in Markdown, where `word` starts after its `@`.
    fn form_of(&self, word: &str, path: &str) -> Form {
        let (document, content) = (self.document, &self.document.text.content);
        let at = document.text.range_of(word).start - 1;
        let blocks = &document.blocks[..document.blocks.partition_point(|block| block.range.start <= at)];
        let Some(block) = blocks.last().filter(|block| block.range.contains(&at)) else { return Form::Marked };
        let is_in = |range: &Range<usize>| range.contains(&at);
        let inline = block.inlines_in(&(0..at)).last();
        let is_in_code = inline.is_some_and(|inline| inline.kind != InlineKind::Link && is_in(&inline.range));
        let stands_alone = (at == block.range.start || content[..at].ends_with(char::is_whitespace))
            && words::without_closers(words::first(&content[at + 1..])) == path;
        if stands_alone && !is_in_code { Form::Plain } else { Form::Marked }
    }
}
