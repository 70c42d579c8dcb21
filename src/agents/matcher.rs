//! All the globs of one rule, as one agent applies them together.

use super::glob::{self, GlobStyle, Negation, Start};
use crate::model::path;
use crate::model::pattern::Pattern;
use crate::model::tree::{FileId, Tree};

#[derive(Debug)]
pub struct Matcher {
    /// Only a file in this folder can bring the rule.
    pub within: String,
    pub entries: Vec<Entry>,
    pub negation: Negation,
}

#[derive(Debug)]
pub struct Entry {
    pub is_negated: bool,
    /// The files that it reaches.
    pub files: Pattern,
    /// With [`Negation::InOrder`], the files and folders that it names itself.
    pub names: Pattern,
    pub names_only_folders: bool,
    pub skips_dotfiles: bool,
}

impl Matcher {
    /// A glob that is malformed or past a limit matches nothing.
    pub fn new(style: &GlobStyle, globs: &[String], base: &str) -> Self {
        let starts: &[&str] = match style.nested_start {
            Start::Unknown if !base.is_empty() => &[base, ""],
            Start::Unknown | Start::Root => &[""],
            Start::OwnFolder => &[base],
        };
        let has_negation = globs.iter().any(|glob| glob.starts_with('!'));
        // With nothing to subtract, the order does not count, and a file's folders need no test of their own.
        let negation = if has_negation { style.negation } else { Negation::Subtracts };
        let entries = globs.iter().flat_map(|glob| starts.iter().map(|start| Entry::new(style, glob, start, negation)));
        Self { within: base.to_owned(), entries: entries.collect(), negation }
    }

    /// Whether the rule also takes all that some negated entry does not match.
    pub fn widens(&self) -> bool {
        let are_all_negated = || self.entries.iter().all(|entry| entry.is_negated);
        self.negation == Negation::Widens || (self.negation == Negation::SubtractsFromAll && are_all_negated())
    }

    pub fn matches(&self, file: &str) -> bool {
        if !path::is_under(file, &self.within) {
            return false;
        }
        let mut entries = self.entries.iter();
        let is_excepted = || self.entries.iter().any(|entry| entry.is_negated && entry.files.matches(file));
        match self.negation {
            Negation::Widens => entries.any(|entry| entry.reaches(file) != entry.is_negated),
            Negation::InOrder => {
                let mut folders = path::ancestors(file).take_while(|folder| folder.len() > self.within.len());
                self.last_word_takes(file, false) || folders.any(|folder| self.last_word_takes(folder, true))
            }
            Negation::Subtracts | Negation::SubtractsFromAll => {
                (self.widens() || entries.any(|entry| !entry.is_negated && entry.reaches(file))) && !is_excepted()
            }
        }
    }

    /// Whether it matches any file in `folder`, whatever its name and depth, as `**` does at the root.
    pub fn takes_all_in(&self, folder: &str) -> bool {
        // No glob spells this name out, so only a wildcard takes it.
        ["\u{1}", "\u{1}/\u{1}"].iter().all(|any| self.matches(&path::child(folder, any)))
            && self.entries.iter().all(|entry| !entry.is_negated)
    }

    /// The tracked files that match, in path order.
    pub fn files(&self, tree: &Tree) -> Vec<FileId> {
        let mut files: Vec<FileId> = if self.widens() {
            tree.under(&self.within).collect()
        } else {
            self.entries
                .iter()
                .filter(|entry| !entry.is_negated)
                .flat_map(|entry| entry.files.each_file(tree))
                .collect()
        };
        files.sort_unstable();
        files.dedup();
        files.retain(|id| self.matches(tree.path(*id)));
        files
    }

    fn last_word_takes(&self, name: &str, is_folder: bool) -> bool {
        let speaks = |entry: &&Entry| (is_folder || !entry.names_only_folders) && entry.names.matches(name);
        self.entries.iter().rfind(speaks).is_some_and(|entry| !entry.is_negated)
    }
}

impl Entry {
    fn new(style: &GlobStyle, written: &str, start: &str, negation: Negation) -> Self {
        let glob = written.strip_prefix('!').unwrap_or(written);
        let named = if negation == Negation::InOrder { (style.read)(glob).unwrap_or_default() } else { Vec::new() };
        let names = named.iter().map(|name| glob::under(start, name.trim_end_matches('/')));
        Self {
            is_negated: glob != written,
            files: style.pattern(glob, start).unwrap_or_default(),
            names: Pattern::any_of(names, style.ignores_case).unwrap_or_default(),
            names_only_folders: glob.ends_with('/'),
            skips_dotfiles: style.skips_dotfiles && !glob::has_dot_name(glob),
        }
    }

    fn reaches(&self, file: &str) -> bool {
        self.files.matches(file) && !(self.skips_dotfiles && glob::has_dot_name(file))
    }
}
