//! What the tree says against a path that does not resolve.

use std::collections::HashMap;

use super::candidates::{Candidate, Peers};
use crate::instructions::member::Member;
use crate::instructions::member::Role;
use crate::model::path;
use crate::model::tree::Tree;
use crate::prose::token::TokenKind;
use crate::prose::words::{BUILD_OUTPUTS, COMMON_STEMS, DATA_EXTENSIONS, PLACEHOLDERS};
use crate::syntax::markdown::Document;

/// A name that more files share says little about where one of them went.
const MOST_NAMESAKES: usize = 2;
/// A lone name is judged by its list only if this many of the others resolve, and seven in ten.
const LEAST_PEERS: usize = 3;

pub enum Evidence<'a> {
    /// The path is there in another letter case.
    Case(&'a str),
    /// A file of its name lies in a folder much like the one that it names.
    Moved(&'a str),
    /// Its folder is real and holds files like it, or the paths listed with it resolve.
    Neighbours,
}

#[derive(PartialEq, Eq, Hash)]
enum Group {
    /// The files, or the folders, that lead the entries of one list or column.
    Listed(Peers, bool),
    /// The paths that start in a real folder.
    Anchored,
}

#[derive(Default, Clone, Copy)]
struct Tally {
    resolved: usize,
    total: usize,
}

pub struct Weigher<'a> {
    tree: &'a Tree,
    member: &'a Member,
    document: &'a Document,
    tallies: HashMap<Group, Tally>,
}

impl<'a> Weigher<'a> {
    pub fn new(tree: &'a Tree, member: &'a Member, document: &'a Document, candidates: &[Candidate<'_>]) -> Self {
        let mut tallies: HashMap<Group, Tally> = HashMap::new();
        for candidate in candidates.iter().filter(|candidate| candidate.kind != TokenKind::Name) {
            let groups = [
                candidate.peers().map(|peers| Group::Listed(peers, candidate.kind == TokenKind::Folder)),
                candidate.anchor(tree).map(|_| Group::Anchored),
            ];
            for group in groups.into_iter().flatten() {
                let tally = tallies.entry(group).or_default();
                tally.resolved += usize::from(candidate.found.is_some());
                tally.total += 1;
            }
        }
        Self { tree, member, document, tallies }
    }

    /// `missing` is the path from the root that the candidate most probably means.
    pub fn evidence(&self, candidate: &Candidate<'_>, missing: &str) -> Option<Evidence<'a>> {
        let (tree, text) = (self.tree, candidate.text.trim_start_matches("./").trim_end_matches('/'));
        let (name, is_folder) = (path::file_name(text), candidate.kind == TokenKind::Folder);
        let is_outside =
            text.starts_with('/') || text.starts_with("../") || (name.starts_with('.') && !text.contains('/'));
        if is_outside || self.is_illustration(text, missing) {
            return None;
        }
        let namesakes: Vec<&str> = tree.named(name).filter(|found| tree.has_file(found) != is_folder).collect();
        if let Some(real) = namesakes.iter().find(|found| text.contains('/') && found.eq_ignore_ascii_case(missing)) {
            return Some(Evidence::Case(real));
        }
        if candidate.kind == TokenKind::Name || self.is_build_output(text, missing) {
            return None;
        }
        let is_common = COMMON_STEMS.has(name.split('.').next().unwrap_or(name));
        let telling = if is_common || namesakes.len() > MOST_NAMESAKES { &[][..] } else { &namesakes };
        match candidate.anchor(tree) {
            Some((_, depth)) => {
                let moved = telling.iter().find(|found| has_moved(missing, found, is_folder));
                let is_agent_setting = missing.starts_with('.') && (is_common || depth < 2 || is_folder);
                moved.map(|found| Evidence::Moved(found)).or_else(|| {
                    (!is_agent_setting && self.has_neighbours(candidate, missing, depth))
                        .then_some(Evidence::Neighbours)
                })
            }
            None if namesakes.is_empty() => (!is_common && self.is_listed(candidate)).then_some(Evidence::Neighbours),
            None => telling
                .iter()
                .find(|found| !is_folder && has_lost_its_top(text, found))
                .map(|found| Evidence::Moved(found)),
        }
    }

    fn is_illustration(&self, text: &str, missing: &str) -> bool {
        let name = path::file_name(text);
        ["path/to", "YYYY", "..."].iter().any(|mark| text.contains(mark))
            || (name.contains('[') && !name.starts_with('['))
            || (text.contains(['[', '$', '\\']) && !self.tree.has_folder(path::parent(missing)))
            || words(text).any(|word| PLACEHOLDERS.has(word) && self.tree.named(word).next().is_none())
    }

    /// A tracked folder called `build` is source like any other.
    fn is_build_output(&self, text: &str, missing: &str) -> bool {
        let is_tracked = |name: &str| {
            path::ancestors(missing).any(|folder| path::file_name(folder) == name && self.tree.has_folder(folder))
        };
        text.split('/').any(|name| BUILD_OUTPUTS.has(name) && !is_tracked(name))
    }

    fn tally(&self, group: Group) -> Tally {
        self.tallies.get(&group).copied().unwrap_or_default()
    }

    fn is_listed(&self, candidate: &Candidate<'_>) -> bool {
        let peers =
            candidate.peers().map(|peers| self.tally(Group::Listed(peers, candidate.kind == TokenKind::Folder)));
        peers.is_some_and(|peers| peers.resolved >= LEAST_PEERS && peers.resolved * 10 >= peers.total * 7)
    }

    /// `depth` of the path's folders are real.
    fn has_neighbours(&self, candidate: &Candidate<'_>, missing: &str, depth: usize) -> bool {
        // A document whose paths mostly miss was written for another tree.
        let anchored = self.tally(Group::Anchored);
        if (anchored.resolved + 1) * 2 < anchored.total {
            return false;
        }
        let ending = path::extension(missing);
        let has_files_like_it = || {
            candidate.kind == TokenKind::File
                && self.tree.children(path::parent(missing)).iter().any(|sibling| path::extension(sibling) == ending)
        };
        // The paths in a skill or prompt are often what it writes, so more is asked of them.
        let is_own = self.member.role == Role::Skill && path::is_under(missing, path::parent(self.document.path()));
        let is_settled = if self.member.role <= Role::Note {
            depth >= 2 || has_files_like_it()
        } else {
            (depth >= 2 || is_own) && has_files_like_it()
        };
        self.is_listed(candidate) || (is_settled && !ending.is_some_and(|ending| DATA_EXTENSIONS.has(ending)))
    }
}

/// A folder's name is a plain word, so it must be found no deeper to count as moved.
fn has_moved(missing: &str, found: &str, is_folder: bool) -> bool {
    let shares_a_folder =
        path::parent(found).split('/').any(|folder| path::parent(missing).split('/').any(|own| own == folder));
    shares_a_folder
        && (!is_folder
            || (found.ends_with(path::file_name(missing))
                && found.matches('/').count() <= missing.matches('/').count()))
}

/// `src/net/retry.ts` is now `app/net/retry.ts`. If `src` is part of the real path, it is only an
/// abbreviation, and before a whole path it is the name of the checkout.
fn has_lost_its_top(written: &str, found: &str) -> bool {
    written.split_once('/').is_some_and(|(top, rest)| {
        rest.contains('/')
            && path::has_suffix(found, rest)
            && found != rest
            && !found.contains(top)
            && !top.contains('.')
    })
}

/// The words of a path, split at punctuation and at capitals.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(['/', '.', '-', '_']).map(|word| {
        word.char_indices()
            .skip(1)
            .find(|(_, letter)| letter.is_uppercase())
            .filter(|_| word.contains(char::is_lowercase))
            .map_or(word, |(at, _)| &word[..at])
    })
}
