//! Scopes that match nothing and are not meant to.

use std::collections::{BTreeMap, BTreeSet};

use super::notes::home_of;
use super::statements::Claim;
use super::words::{OUTPUT_ENDINGS, USUAL_FOLDERS};
use crate::instructions::locator::Presence;
use crate::instructions::provenance;
use crate::instructions::scope::Scope;
use crate::model::path;
use crate::model::pattern::literal_folder;
use crate::model::tree::Tree;
use crate::prose::words::BUILD_OUTPUTS;

/// This many rules for kinds of file that a repository has none of are a collection, and no accident.
const LEAST_COLLECTED: usize = 2;
/// This many usual folders that are not there, beside one that is, are a list of guesses.
const LEAST_GUESSES: usize = 2;
/// Rules for this many folders that are not there were written for a project that is yet to be made.
const LEAST_TEMPLATE_FOLDERS: usize = 6;

/// It leads into git's own folder, or into one that a tool writes.
pub fn is_never_tracked(tree: &Tree, glob: &str) -> bool {
    let glob = glob.trim_start_matches("./");
    let at_any_depth = glob.starts_with("**/");
    // Further down, `reports` or `cache` is as likely to be a part of the program.
    let Some((first, _)) = glob.trim_start_matches("**/").split_once('/') else { return glob == ".git" };
    let is_output = BUILD_OUTPUTS.has(first)
        || first.rsplit_once(['-', '_']).is_some_and(|(_, ending)| OUTPUT_ENDINGS.has(ending))
        || (at_any_depth && first.starts_with('.'));
    is_output && tree.named(first).next().is_none()
}

/// `shared/**` and `common/**` in a note whose other scopes are live.
pub fn guesses<'a>(tree: &Tree, scopes: &[&'a Scope]) -> Vec<&'a Scope> {
    let is_guess = |scope: &&Scope| {
        let folder = literal_folder(&scope.token.text);
        scope.presence == Presence::Missing && USUAL_FOLDERS.has(folder) && !tree.has(folder)
    };
    let guesses: Vec<&Scope> = scopes.iter().copied().filter(is_guess).collect();
    let folders: BTreeSet<&str> = guesses.iter().map(|scope| literal_folder(&scope.token.text)).collect();
    let live = scopes.iter().filter(|scope| scope.presence == Presence::Tracked).count();
    if folders.len() >= LEAST_GUESSES && live >= folders.len() { guesses } else { Vec::new() }
}

/// Of the notes, each given by its claims, those that were written for other repositories.
pub fn shipped<'a>(tree: &Tree, notes: &[&'a [Claim]]) -> BTreeSet<&'a str> {
    let mut by_home: BTreeMap<&str, Vec<&[Claim]>> = BTreeMap::new();
    notes.iter().for_each(|claims| by_home.entry(home_of(&claims[0].note)).or_default().push(claims));
    let is_plugin = provenance::publishes(tree, "");
    let mut shipped = BTreeSet::new();
    for all in by_home.into_values() {
        let mut dead = all.clone();
        dead.retain(|claims| is_wholly_dead(claims));
        if !is_template(tree, &dead, all.len()) {
            dead.retain(|claims| scopes(claims).all(|scope| names_a_kind(&scope.token.text)));
        }
        if is_plugin || dead.len() >= LEAST_COLLECTED {
            shipped.extend(dead.into_iter().map(|claims| claims[0].note.as_str()));
        }
    }
    shipped
}

fn scopes(claims: &[Claim]) -> impl Iterator<Item = &Scope> {
    claims.iter().map(|claim| &claim.scope).filter(|scope| !scope.token.excepted)
}

fn is_wholly_dead(claims: &[Claim]) -> bool {
    scopes(claims).all(|scope| scope.presence != Presence::Tracked && scope.joined.is_empty())
        && scopes(claims).any(|scope| scope.presence == Presence::Missing)
}

/// Nearly all of a folder's `notes` are `dead`, for many folders, few of whose names the tree has anywhere.
/// Had the code moved, those names would have moved with it.
fn is_template(tree: &Tree, dead: &[&[Claim]], notes: usize) -> bool {
    let starts = dead.iter().flat_map(|claims| scopes(claims)).map(|scope| literal_folder(&scope.token.text));
    let folders: BTreeSet<&str> = starts.filter(|folder| !folder.is_empty()).collect();
    let elsewhere = folders.iter().filter(|folder| tree.named(path::file_name(folder)).next().is_some()).count();
    dead.len() * 4 >= notes * 3 && folders.len() >= LEAST_TEMPLATE_FOLDERS && elsewhere * 2 < folders.len()
}

/// `**/*.cs` or `**/Gemfile`: it names no folder, so it fits any repository.
pub fn names_a_kind(glob: &str) -> bool {
    path::parent(glob).chars().all(|letter| matches!(letter, '*' | '/')) && !glob.ends_with("**")
}
