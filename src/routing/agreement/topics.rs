//! What the words beside a side's paths may stand for.

use std::collections::{BTreeSet, HashSet};

use crate::instructions::scope::Scope;
use crate::prose::phrase;
use crate::prose::words::FILLER;

/// Two words that start with this many of the same letters are taken for one: "migrations" and `migrate/`.
const STEM_LETTERS: usize = 4;

/// The topics in `scopes` that `others` do not name as well. Each might mean any file.
pub(super) fn unshared<'s>(scopes: &[&'s Scope], others: &[&Scope]) -> Vec<&'s Scope> {
    let segment = |scope: &Scope| (scope.token.place.line, scope.token.segment);
    let with_paths: BTreeSet<_> = scopes.iter().filter(|scope| scope.is_path()).map(|scope| segment(scope)).collect();
    let named: BTreeSet<_> = others.iter().filter(|other| !other.is_path()).map(|other| words(other)).collect();
    let topics = scopes.iter().copied().filter(|scope| !scope.is_path() && !with_paths.contains(&segment(scope)));
    topics.filter(|topic| Some(words(topic)).is_some_and(|own| !own.is_empty() && !named.contains(&own))).collect()
}

/// The stems of a row's topics, where each topic plainly means one of the claims that the row's paths leave out.
///
/// "release files" is then spent on `.github/workflows/release.yml`, and is no excuse for `billing/**`.
pub(super) struct Spent(HashSet<String>);

impl Spent {
    pub fn of(topics: &[&Scope], left_out: &[&Scope]) -> Option<Self> {
        let claimed: HashSet<String> = left_out.iter().flat_map(|claim| stems(claim)).collect();
        let are_spent = topics.iter().all(|topic| stems(topic).any(|stem| claimed.contains(&stem)));
        are_spent.then(|| Self(topics.iter().flat_map(|topic| stems(topic)).collect()))
    }

    pub fn may_mean(&self, claim: &Scope) -> bool {
        stems(claim).any(|stem| self.0.contains(&stem))
    }
}

fn words(scope: &Scope) -> BTreeSet<String> {
    let words = phrase::words(&scope.token.text).filter(|(_, word)| !FILLER.has(word));
    words.map(|(_, word)| word.to_lowercase()).collect()
}

fn stems(scope: &Scope) -> impl Iterator<Item = String> {
    words(scope).into_iter().map(|word| word.chars().take(STEM_LETTERS).collect())
}
