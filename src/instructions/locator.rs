//! Finds the file or folder that a written path means.

use unicode_normalization::UnicodeNormalization;

use super::manifest::Manifest;
use super::provenance;
use crate::model::graph::Observation;
use crate::model::path;
use crate::model::tree::Tree;
use crate::prose::words::{COMMON_STEMS, PACKAGE_FILES, PERSONAL, SETTINGS_EXTENSIONS};
use crate::sources::Sources;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Tracked,
    /// Listed in a manifest.
    Manifested,
    /// In a manifest's folder, and not listed.
    Unlisted,
    Ignored,
    /// Beneath a submodule, or beyond a link that leaves the repository.
    Opaque,
    Missing,
}

impl Presence {
    pub fn observation(self) -> Observation {
        match self {
            Self::Tracked => Observation::Observed,
            Self::Manifested => Observation::Manifested,
            Self::Ignored | Self::Opaque => Observation::Declared,
            Self::Unlisted | Self::Missing => Observation::Unavailable,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Found {
    pub presence: Presence,
    pub path: String,
    /// Other paths that the name could mean as well.
    pub others: Vec<String>,
}

/// How many files of one name are weighed for a suggestion.
const MOST_NAMESAKES: usize = 64;
/// How many siblings on each side of a missing name are compared with it.
const MOST_SIBLINGS: usize = 32;
/// In a shorter name, another letter makes another word.
const LEAST_MISSPELT: usize = 4;

pub struct Locator<'a> {
    pub sources: &'a Sources,
    manifests: &'a [Manifest],
}

impl<'a> Locator<'a> {
    pub fn new(sources: &'a Sources, manifests: &'a [Manifest]) -> Self {
        Self { sources, manifests }
    }

    pub fn tree(&self) -> &'a Tree {
        self.sources.tree()
    }

    /// The tracked or manifested thing at exactly this path.
    pub fn at(&self, path: &str) -> Option<Found> {
        // An accent is one character or two, as the author's system chose.
        let recomposed = || [path.nfc().collect::<String>(), path.nfd().collect()].iter().find_map(|it| self.spelt(it));
        self.spelt(path).or_else(|| if path.is_ascii() { None } else { recomposed() })
    }

    fn spelt(&self, path: &str) -> Option<Found> {
        let found = |presence, path: &str| Some(Found { presence, path: path.to_owned(), others: Vec::new() });
        match self.sources.snapshot.follow(path) {
            Some(real) if self.tree().has(&real) => found(Presence::Tracked, &real),
            Some(real) if self.manifested().any(|entry| entry == real || path::is_under(entry, &real)) => {
                found(Presence::Manifested, &real)
            }
            Some(real) if self.tree().submodule_over(&real).is_none() => None,
            _ => found(Presence::Opaque, path),
        }
    }

    /// `written` from the first of `bases` that has it, or else as the end of a path anywhere.
    pub fn existing(&self, written: &str, bases: &[&str]) -> Option<Found> {
        self.exactly(written, bases).or_else(|| self.ending(written, bases, usize::MAX))
    }

    /// `written` from the first of `bases` that has it.
    pub fn exactly(&self, written: &str, bases: &[impl AsRef<str>]) -> Option<Found> {
        bases.iter().find_map(|base| self.at(&path::join(base.as_ref(), written)?))
    }

    /// As [`Self::exactly`], for the real path of a tracked file.
    pub fn file(&self, written: &str, bases: &[&str]) -> Option<String> {
        self.exactly(written, bases).map(|found| found.path).filter(|path| self.tree().has_file(path))
    }

    /// The nearest path that ends in `written`. `others` only tells whether there are any.
    pub fn nearest_ending(&self, written: &str, bases: &[&str]) -> Option<Found> {
        const ENOUGH_TO_TELL: usize = 4;
        self.ending(written, bases, ENOUGH_TO_TELL)
    }

    /// The paths that end in `written`, below the first of `bases` that has any.
    fn ending(&self, written: &str, bases: &[&str], most: usize) -> Option<Found> {
        let suffix = written.trim_start_matches("./").trim_matches('/');
        let is_wanted = |found: &&str| !written.ends_with('/') || !self.tree().has_file(found);
        let tracked = |base: &str| self.tree().ending_under(suffix, base).filter(is_wanted).take(most).collect();
        let manifested = |base: &str| {
            self.manifested().filter(|entry| path::has_suffix(entry, suffix) && path::is_under(entry, base)).collect()
        };
        let nearest = |under: &dyn Fn(&str) -> Vec<&'a str>| {
            bases.iter().copied().chain([""]).map(under).find(|found| !found.is_empty())
        };
        let (presence, paths) = nearest(&tracked)
            .map(|paths| (Presence::Tracked, paths))
            .or_else(|| Some((Presence::Manifested, nearest(&manifested)?)))?;
        let mut real = paths.into_iter().filter_map(|found| self.at(found)).map(|found| found.path);
        let path = real.next()?;
        Some(Found { presence, others: real.filter(|other| *other != path).collect(), path })
    }

    /// Why `written` is at none of `bases`. The last base is where it is then said to be.
    pub fn absent(&self, written: &str, bases: &[&str]) -> Found {
        let candidates: Vec<String> = bases.iter().filter_map(|base| path::join(base, written)).collect();
        let in_manifest_folder = |file: &&String| {
            self.manifests
                .iter()
                .any(|manifest| !manifest.folder().is_empty() && path::is_under(file, manifest.folder()))
        };
        let may_list_it = |manifest: &Manifest| {
            !written.contains('/') || candidates.iter().any(|file| path::is_under(file, manifest.folder()))
        };
        let (presence, path) = if self.manifests.iter().any(|manifest| manifest.is_unread && may_list_it(manifest)) {
            (Presence::Opaque, None)
        } else if let Some(file) = candidates.iter().rfind(in_manifest_folder) {
            (Presence::Unlisted, Some(file))
        } else if let Some(file) = candidates.iter().rfind(|file| self.sources.is_ignored(file) || is_personal(file)) {
            (Presence::Ignored, Some(file))
        } else {
            (if candidates.is_empty() { Presence::Opaque } else { Presence::Missing }, candidates.last())
        };
        Found { presence, path: path.map_or(written, String::as_str).to_owned(), others: Vec::new() }
    }

    pub fn find(&self, written: &str, bases: &[&str]) -> Found {
        self.existing(written, bases).unwrap_or_else(|| self.absent(written, bases))
    }

    /// Where a missing path is now, if the tree leaves little doubt: under the same name, or a near name beside it.
    pub fn whereabouts(&self, missing: &str) -> Option<&'a str> {
        let near = self.near_name(missing);
        // `codec.py` has grown into `codec/`.
        let grown = near.filter(|it| path::file_name(it) == path::stem(missing) && self.tree().has_folder(it));
        grown.or_else(|| self.namesake(missing)).or(near)
    }

    /// The one path of this name in its package that is nearest. A test's twin or a fixture is never it.
    fn namesake(&self, missing: &str) -> Option<&'a str> {
        let (tree, name) = (self.tree(), path::file_name(missing));
        let namesakes = || tree.named(name).take(MOST_NAMESAKES);
        if let Some(recased) = namesakes().find(|found| found.eq_ignore_ascii_case(missing)) {
            return Some(recased);
        }
        let package = self.package_of(missing);
        // A package at the root may hold others, into which its files move.
        let is_at_home = |found: &str| package.is_empty() || self.package_of(found) == package;
        let stem = name.split('.').next().unwrap_or(name);
        let is_plain_word = stem.chars().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit());
        // The more usual a name is, the nearer it must be found.
        let is_near_enough = |found: &str| match (COMMON_STEMS.has(stem), is_plain_word) {
            (true, _) => is_in_line(missing, found) && shared_end(missing, found) > 1,
            (_, true) => {
                is_in_line(missing, found) || is_in_next_folder(missing, found) || shared_end(missing, found) > 1
            }
            _ => true,
        };
        let likely =
            namesakes().filter(|it| is_at_home(it) && !provenance::is_aside_from(it, missing) && is_near_enough(it));
        let rank = |found: &str| (is_in_line(missing, found), shared_start(missing, found), shared_end(missing, found));
        let mut ranked: Vec<_> = likely.map(|found| (rank(found), found)).collect();
        ranked.sort_unstable();
        match ranked.as_slice() {
            [.., (second, _), (best, _)] if second == best => None,
            ranked => ranked.last().map(|(_, found)| *found),
        }
    }

    fn package_of<'p>(&self, file: &'p str) -> &'p str {
        let is_package = |folder: &&str| PACKAGE_FILES.iter().any(|it| self.tree().has_file(&path::child(folder, it)));
        path::ancestors(file).find(is_package).unwrap_or("")
    }

    /// The one sibling whose name differs from the missing one's by its ending, or by a letter or two.
    pub fn near_name(&self, missing: &str) -> Option<&'a str> {
        let (name, stem) = (path::file_name(missing), path::stem(missing));
        let most = (stem.len() / 5).clamp(1, 2);
        // `step1.md` is no slip for `step2.md`, nor `load.py` for `reload.py`.
        let digits = |name: &str| name.bytes().filter(u8::is_ascii_digit).collect::<Vec<_>>();
        let is_near = |sibling: &&str| {
            let other = path::file_name(sibling);
            path::stem(other) == stem
                || (other.len().abs_diff(name.len()) <= most
                    && stem.len() >= LEAST_MISSPELT
                    && digits(other) == digits(name)
                    && other.bytes().next().zip(name.bytes().next()).is_some_and(|(a, b)| {
                        a.eq_ignore_ascii_case(&b) || !a.is_ascii_alphabetic() || !b.is_ascii_alphabetic()
                    })
                    && strsim::damerau_levenshtein(name, other) <= most)
        };
        let mut near = self.tree().beside(missing, MOST_SIBLINGS).into_iter().filter(is_near);
        near.next().filter(|_| near.next().is_none())
    }

    fn manifested(&self) -> impl Iterator<Item = &'a str> {
        self.manifests.iter().flat_map(|manifest| &manifest.entries).map(|(entry, _)| entry.as_str())
    }
}

/// Whether one path is the other with more folders put in, as after a move down or up.
fn is_in_line(one: &str, other: &str) -> bool {
    let (short, long) = if one.len() < other.len() { (one, other) } else { (other, one) };
    let mut parts = long.split('/');
    short.split('/').all(|part| parts.any(|it| it.eq_ignore_ascii_case(part)))
}

fn is_in_next_folder(one: &str, other: &str) -> bool {
    path::parent(path::parent(one)) == path::parent(path::parent(other))
}

fn shared_start(one: &str, other: &str) -> usize {
    one.split('/').zip(other.split('/')).take_while(|(a, b)| a == b).count()
}

fn shared_end(one: &str, other: &str) -> usize {
    one.rsplit('/').zip(other.rsplit('/')).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
}

/// `CLAUDE_PERSONAL.md`, or `hooks-local.yml`.
fn is_personal(file: &str) -> bool {
    let is_edited = path::is_markdown(file) || path::extension(file).is_some_and(|it| SETTINGS_EXTENSIONS.has(it));
    is_edited && path::stem(file).rsplit_once(['.', '-', '_']).is_some_and(|(_, last)| PERSONAL.has(last))
}
