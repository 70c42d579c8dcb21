//! The code spans of a document that are shaped like paths, each resolved if it can be.

use crate::instructions::locator::{Found, Locator};
use crate::instructions::member::Member;
use crate::model::path;
use crate::model::tree::Tree;
use crate::prose::token::{self, TokenKind};
use crate::syntax::markdown::{Block, BlockKind, Document, Inline, InlineKind};

pub struct Candidate<'a> {
    pub block: &'a Block,
    pub span: &'a Inline,
    pub text: &'a str,
    pub kind: TokenKind,
    /// The folders that the path may start from, nearest first.
    pub bases: Vec<String>,
    pub found: Option<Found>,
}

/// Entries of one list, or of one column of a table.
#[derive(PartialEq, Eq, Hash)]
pub enum Peers {
    List(usize),
    Column(usize, usize),
}

pub fn read<'a>(locator: &Locator<'_>, member: &Member, document: &'a Document) -> Vec<Candidate<'a>> {
    let mut own = vec![path::parent(document.path()), member.base(), ""];
    own.dedup();
    let mut candidates = Vec::new();
    for block in document.blocks.iter().filter(|block| !block.inlines.is_empty()) {
        // "### `src/platform/`" makes the names below it relative to that folder.
        let bases = std::cell::LazyCell::new(|| {
            let above = document
                .lead_ins(block)
                .chain(document.headings_above(block))
                .flat_map(|above| &above.inlines)
                .filter(|span| span.text.contains('/'));
            let named = above.filter_map(|span| {
                own.iter()
                    .filter_map(|base| path::join(base, &span.text))
                    .find(|folder| !folder.is_empty() && locator.tree().has_folder(folder))
            });
            named.take(3).chain(own.iter().map(|base| base.to_string())).collect::<Vec<_>>()
        });
        for span in block.inlines.iter().filter(|inline| inline.kind == InlineKind::Code) {
            let text = token::without_position(&span.text);
            let kind = token::classify(text);
            let is_path =
                matches!(kind, TokenKind::File | TokenKind::Folder) || (kind == TokenKind::Name && text.contains('/'));
            if is_path && text.contains(char::is_alphanumeric) {
                let from: Vec<&str> = bases.iter().map(String::as_str).collect();
                let found = if text.starts_with('/') {
                    path::join("", text).and_then(|file| locator.at(&file))
                } else {
                    locator.existing(text, &from)
                };
                let is_guess = |found: &Found| {
                    kind == TokenKind::Name
                        && !from.iter().any(|base| path::join(base, text).as_ref() == Some(&found.path))
                };
                if !found.as_ref().is_some_and(is_guess) {
                    candidates.push(Candidate { block, span, text, kind, bases: bases.clone(), found });
                }
            }
        }
    }
    candidates
}

impl Candidate<'_> {
    /// Its list or column, if the token leads its entry.
    pub fn peers(&self) -> Option<Peers> {
        match self.block.kind {
            _ if !self.leads_entry() => None,
            BlockKind::Item { list } => Some(Peers::List(list)),
            BlockKind::Cell { table, column, .. } => Some(Peers::Column(table, column)),
            _ => None,
        }
    }

    fn leads_entry(&self) -> bool {
        let is_first_span = self.block.inlines.first().is_some_and(|first| first.range == self.span.range);
        self.span.range.start <= self.block.range.start + 2
            || (is_first_span && self.text.trim_end_matches('/').contains('/'))
    }

    /// The path from the base where most of its folders are real, and how many are.
    pub fn anchor(&self, tree: &Tree) -> Option<(String, usize)> {
        let from = |base: &String| {
            let full = path::join(base, self.text).filter(|_| !self.text.starts_with('/'))?;
            let real = path::ancestors(&full)
                .take_while(|folder| path::is_under(folder, base) && !folder.is_empty())
                .filter(|folder| tree.has_folder(folder))
                .count();
            (real > 0).then_some((full, real))
        };
        self.bases.iter().rev().filter_map(from).max_by_key(|(_, real)| *real)
    }
}
