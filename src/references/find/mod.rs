//! The finders. Each reads one form, and none decides whether a reference is broken.

mod command;
mod fence;
mod inline;
pub mod links;
mod tree;
mod word;

use std::ops::Range;
use std::sync::Arc;

use word::Named;

use super::reference::{Form, Reference, Shape, Usage};
use crate::instructions::member::Member;
use crate::model::path;
use crate::model::tree::Tree;
use crate::prose::words::COMMON_COMMANDS;
use crate::syntax::markdown::{Block, Document};

/// How many folders from the headings and lead-ins above a block its paths may start from.
const MOST_NAMED_BASES: usize = 3;
/// How many code spans of one such block are tried, since each item of a long list asks again.
const MOST_SPANS_ABOVE: usize = 32;
const MOST_WORDS_IN_A_PATH: usize = 8;

/// Every reference of an instruction file but its links.
pub fn paths(tree: &Tree, document: &Document, member: Option<&Member>) -> Vec<Reference> {
    let mut own = vec![path::parent(document.path()), member.map_or("", Member::base), ""];
    own.dedup();
    let own = own.into_iter().map(str::to_owned).collect();
    let mut finder = Finder { tree, document, own, found: Vec::new() };
    finder.own = finder.own.iter().cloned().chain(finder.stated_base()).collect();
    for block in &document.blocks {
        inline::read(&mut finder, block);
    }
    for fence in &document.fences {
        fence::read(&mut finder, fence);
    }
    finder.found
}

struct Finder<'a> {
    tree: &'a Tree,
    document: &'a Document,
    /// The document's folder, the folder that it speaks for, the root, and the folder that it says its paths start from.
    own: Arc<[String]>,
    found: Vec<Reference>,
}

impl Finder<'_> {
    /// "Paths are relative to `apps/desktop/`".
    fn stated_base(&self) -> Option<String> {
        let content = &self.document.text.content;
        content.match_indices("relative to").find_map(|(at, words)| {
            let span = content[at + words.len()..].trim_start().strip_prefix('`')?;
            self.folder(span.split('`').next()?, &self.own)
        })
    }

    /// "### `src/platform/`" makes the names below it relative to that folder.
    fn bases_under<'b>(&self, above: impl Iterator<Item = &'b Block>) -> Arc<[String]> {
        let spans = above.flat_map(|block| block.inlines.iter().take(MOST_SPANS_ABOVE));
        let named = spans.filter(|span| span.text.contains('/')).filter_map(|span| self.folder(&span.text, &self.own));
        let named: Vec<String> = named.take(MOST_NAMED_BASES).collect();
        if named.is_empty() { self.own.clone() } else { named.into_iter().chain(self.own.iter().cloned()).collect() }
    }

    /// The tracked folder that `written` is, from the first of `bases` that has it.
    fn folder(&self, written: &str, bases: &[String]) -> Option<String> {
        let mut folders = bases.iter().filter_map(|base| path::join(base, written));
        folders.find(|folder| !folder.is_empty() && self.tree.has_folder(folder))
    }

    /// `docs/Release Notes.md` is one path and `cat docs/notes.md` is not, which only the tree or history can tell.
    /// So it is read as one, and is read as a command too unless this returns true.
    fn push_spaced(&mut self, text: &str, form: Form, bases: &Arc<[String]>) -> bool {
        let is_plain = text.split(' ').count() <= MOST_WORDS_IN_A_PATH && !text.contains(" -") && !text.contains('\n');
        let shape = word::shape(&text.replace(' ', "_")).filter(|shape| is_plain && *shape != Shape::Name);
        let has = |path: &str| bases.iter().filter_map(|base| path::join(base, path)).any(|it| self.tree.has(&it));
        let is_path = has(text) || (path::parent(text).contains(' ') && has(path::parent(text)));
        let starts_a_command = || {
            text.split(' ')
                .next()
                .is_some_and(|first| COMMON_COMMANDS.has(first) || word::shape(first) == Some(Shape::File))
        };
        if let Some(shape) = shape.filter(|_| is_path || !starts_a_command()) {
            self.push(form, Named::whole(text, shape), bases).usage =
                if is_path { Usage::Named } else { Usage::MaybeCommand };
        }
        is_path
    }

    /// `named.written` is a slice of the document.
    fn push(&mut self, form: Form, named: Named<'_>, bases: &Arc<[String]>) -> &mut Reference {
        let range = self.document.text.range_of(named.written);
        self.push_at(form, named, range, bases)
    }

    fn push_at(&mut self, form: Form, named: Named<'_>, range: Range<usize>, bases: &Arc<[String]>) -> &mut Reference {
        self.found.push_mut(Reference {
            form,
            shape: named.shape,
            usage: if named.is_part { Usage::Part } else { Usage::Named },
            written: named.written.to_owned(),
            place: self.document.place(&range),
            used_at: None,
            markup: range,
            is_exact: named.path.starts_with('/'),
            path: named.path,
            anchor: None,
            bases: bases.clone(),
            peers: None,
        })
    }
}
