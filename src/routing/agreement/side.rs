//! One side of one note, its routes or its claims, indexed so that a file is tried only against scopes that may cover it.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::instructions::locator::Presence;
use crate::instructions::scope::{Extent, Scope};
use crate::model::tree::Tree;

/// Up to this many scopes are quicker to try than to index.
const MOST_UNINDEXED: usize = 8;

pub(super) struct Side<'a> {
    tree: &'a Tree,
    /// Without the exceptions.
    scopes: Vec<&'a Scope>,
    by_extent: HashMap<&'a Extent, Vec<usize>>,
    gists: HashSet<Extent>,
    /// Each glob is filed under the rarest of the names that it spells out, which every path that it matches holds.
    by_name: HashMap<String, Vec<usize>>,
    unindexed: Vec<usize>,
    /// Paths that stand for files which git does not track.
    stand_ins: Vec<(usize, String)>,
}

impl<'a> Side<'a> {
    pub fn new(tree: &'a Tree, scopes: impl Iterator<Item = &'a Scope>) -> Self {
        let scopes: Vec<&Scope> = scopes.filter(|scope| !scope.token.excepted).collect();
        let (mut by_extent, mut stand_ins) = (HashMap::<_, Vec<usize>>::new(), Vec::new());
        for (number, scope) in scopes.iter().enumerate().filter(|(_, scope)| scope.is_path()) {
            by_extent.entry(&scope.extent).or_default().push(number);
            if !matches!(scope.presence, Presence::Tracked | Presence::Missing | Presence::Unlisted) {
                stand_ins.extend(scope.witnesses(tree).last().map(|file| (number, file.into_owned())));
            }
        }
        let gists = scopes.iter().map(|scope| scope.gist()).collect();
        let (by_name, unindexed) = index(&scopes);
        Self { tree, scopes, by_extent, gists, by_name, unindexed, stand_ins }
    }

    fn candidates(&self, file: &str) -> impl Iterator<Item = usize> {
        let names = file.split('/').take_while(|_| !self.by_name.is_empty());
        names.filter_map(|name| self.by_name.get(&name.to_ascii_lowercase())).flatten().chain(&self.unindexed).copied()
    }

    /// Whether one of the scopes names the same thing as `scope`.
    pub fn repeats(&self, scope: &Scope) -> bool {
        self.gists.contains(&scope.gist())
    }

    pub fn may_cover(&self, file: &str) -> bool {
        self.candidates(file).any(|number| self.scopes[number].possible.matches(file))
    }

    pub fn governing(&self, file: &str) -> Option<&'a Scope> {
        let found = self.candidates(file).filter(|it| self.scopes[*it].is_compared() && self.scopes[*it].governs(file));
        found.min().map(|number| self.scopes[number])
    }

    pub fn overlaps(&self, scope: &Scope) -> bool {
        self.sharing(scope, |_| true)
    }

    /// Whether a scope that shares a file with `scope` passes `test`.
    pub fn sharing(&self, scope: &Scope, test: impl Fn(&Scope) -> bool) -> bool {
        let mut failed = BTreeSet::new();
        let mut passes = |number: usize, shares: &dyn Fn(&Scope) -> bool| {
            let other = self.scopes[number];
            if failed.contains(&number) || !shares(other) {
                return false;
            }
            failed.insert(number);
            test(other)
        };
        let mut possible = scope.possible.each_file(self.tree).map(|id| self.tree.path(id));
        self.by_extent.get(&scope.extent).into_iter().flatten().any(|number| passes(*number, &|_| true))
            || scope
                .witnesses(self.tree)
                .any(|file| self.candidates(&file).any(|number| passes(number, &|other| other.possible.matches(&file))))
            || possible.any(|file| self.candidates(file).any(|number| passes(number, &|other| other.is_witness(file))))
            || self.stand_ins.iter().any(|(number, file)| passes(*number, &|_| scope.possible.matches(file)))
    }

    /// A file that `scope` certainly covers and this side cannot possibly.
    ///
    /// With `broad_is_enough`, what this side excepts from a scope that both name is accounted for.
    pub fn witness_against(&self, scope: &Scope, broad_is_enough: bool) -> Option<String> {
        let mut known: HashMap<usize, bool> = HashMap::new();
        let mut is_excused = |number: usize| {
            let other = self.scopes[number];
            let is_broad =
                || other.extent == scope.extent || scope.witnesses(self.tree).any(|file| !other.except.matches(&file));
            other.except.globs().next().is_none() || (broad_is_enough && *known.entry(number).or_insert_with(is_broad))
        };
        if self.by_extent.get(&scope.extent).into_iter().flatten().any(|number| is_excused(*number)) {
            return None;
        }
        let mut is_covered = |file: &str| {
            self.candidates(file).any(|number| {
                let other = self.scopes[number];
                other.possible.matches(file) && (!other.except.matches(file) || is_excused(number))
            })
        };
        scope.witnesses(self.tree).find(|file| !is_covered(file)).map(Into::into)
    }
}

fn index(scopes: &[&Scope]) -> (HashMap<String, Vec<usize>>, Vec<usize>) {
    if scopes.len() <= MOST_UNINDEXED {
        return (HashMap::new(), (0..scopes.len()).collect());
    }
    let globs = || {
        let numbered = scopes.iter().enumerate();
        numbered.flat_map(|(number, scope)| scope.possible.globs().map(move |(glob, _)| (number, glob)))
    };
    let mut uses: HashMap<&str, usize> = HashMap::new();
    globs().flat_map(|(_, glob)| spelt_out(glob)).for_each(|name| *uses.entry(name).or_default() += 1);
    let (mut by_name, mut unindexed) = (HashMap::<String, Vec<usize>>::new(), Vec::new());
    for (number, glob) in globs() {
        let filed = match spelt_out(glob).min_by_key(|name| uses[name]) {
            Some(name) => by_name.entry(name.to_ascii_lowercase()).or_default(),
            None => &mut unindexed,
        };
        if filed.last() != Some(&number) {
            filed.push(number);
        }
    }
    (by_name, unindexed)
}

/// The names in a glob that hold no wildcard. After a `[`, a slash may be part of a class.
fn spelt_out(glob: &str) -> impl Iterator<Item = &str> {
    let names = glob.split('/').take_while(|name| !name.contains('[') || name.contains(']'));
    names.filter(|name| !name.is_empty() && !name.contains(['*', '?', '[', ']', '\\']))
}
