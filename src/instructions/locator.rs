//! Finds the file or folder that a written path means.

use super::manifest::Manifest;
use crate::model::graph::Observation;
use crate::model::path;
use crate::model::tree::Tree;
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
/// How many files one bare name is taken to mean.
const MOST_MEANINGS: usize = 64;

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
        let exact = bases.iter().find_map(|base| self.at(&path::join(base, written)?));
        exact.or_else(|| {
            let suffix = written.trim_start_matches("./").trim_matches('/');
            let is_wanted = |found: &&str| !written.ends_with('/') || !self.tree().has_file(found);
            let mut tracked: Vec<&str> = self.tree().ending_in(suffix).filter(is_wanted).collect();
            let presence = if tracked.is_empty() { Presence::Manifested } else { Presence::Tracked };
            if tracked.is_empty() {
                tracked.extend(self.manifested().filter(|entry| path::has_suffix(entry, suffix)));
            }
            let mut nearby = bases
                .iter()
                .map(|base| tracked.iter().copied().filter(|found| path::is_under(found, base)).collect::<Vec<_>>());
            let best = nearby.find(|found| !found.is_empty()).unwrap_or(tracked);
            let mut real =
                best.into_iter().take(MOST_MEANINGS).filter_map(|found| self.at(found)).map(|found| found.path);
            let path = real.next()?;
            Some(Found { presence, others: real.filter(|other| *other != path).collect(), path })
        })
    }

    /// Why `written` is at none of `bases`. The last base is where it is then said to be.
    pub fn absent(&self, written: &str, bases: &[&str]) -> Found {
        let candidates: Vec<String> = bases.iter().filter_map(|base| path::join(base, written)).collect();
        let in_manifest_folder = |file: &&String| {
            self.manifests
                .iter()
                .any(|manifest| !manifest.folder().is_empty() && path::is_under(file, manifest.folder()))
        };
        let (presence, path) = if let Some(file) = candidates.iter().rfind(in_manifest_folder) {
            (Presence::Unlisted, Some(file))
        } else if let Some(file) = candidates.iter().rfind(|file| self.sources.is_ignored(file)) {
            (Presence::Ignored, Some(file))
        } else {
            (if candidates.is_empty() { Presence::Opaque } else { Presence::Missing }, candidates.last())
        };
        Found { presence, path: path.map_or(written, String::as_str).to_owned(), others: Vec::new() }
    }

    pub fn find(&self, written: &str, bases: &[&str]) -> Found {
        self.existing(written, bases).unwrap_or_else(|| self.absent(written, bases))
    }

    /// Where a missing path probably is now: under the same name elsewhere, or a near name beside it.
    pub fn whereabouts(&self, missing: &str) -> Option<&'a str> {
        let shared = |found: &str| {
            found.split('/').filter(|part| missing.split('/').any(|own| own.eq_ignore_ascii_case(part))).count()
        };
        let mut namesakes: Vec<(usize, &str)> = self
            .tree()
            .named(path::file_name(missing))
            .take(MOST_NAMESAKES)
            .map(|found| (shared(found), found))
            .collect();
        namesakes.sort_unstable();
        match namesakes.as_slice() {
            [.., (second, _), (best, _)] if second == best => self.near_name(missing),
            [.., (_, found)] => Some(found),
            [] => self.near_name(missing),
        }
    }

    /// A sibling whose name differs from the missing one's by an ending or a letter or two.
    pub fn near_name(&self, missing: &str) -> Option<&'a str> {
        let (name, stem) = (path::file_name(missing), path::stem(missing));
        let siblings = self.tree().children(path::parent(missing)).into_iter();
        let distance = |sibling: &str| match path::stem(sibling) == stem {
            true => 1,
            false if path::file_name(sibling).len().abs_diff(name.len()) > 2 => usize::MAX,
            false => strsim::damerau_levenshtein(name, path::file_name(sibling)),
        };
        let (distance, sibling) = siblings.map(|sibling| (distance(sibling), sibling)).min()?;
        (distance <= (stem.len() / 5).clamp(1, 2)).then_some(sibling)
    }

    fn manifested(&self) -> impl Iterator<Item = &'a str> {
        self.manifests.iter().flat_map(|manifest| &manifest.entries).map(|(entry, _)| entry.as_str())
    }
}
