//! A document lists nearly all the scoped notes of a folder, in however many tables and lists, and leaves one out.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::Outcome;
use super::comparison::{Comparison, Sides};
use super::gaps::{LeftOut, Unrouted};
use crate::model::path;
use crate::routing::mending;
use crate::routing::notes::home_of;
use crate::routing::statements::{Form, Standing};

/// A document must name this many of a folder's scoped notes to be taken for a list of them all.
const LEAST_LISTED: usize = 3;
/// This many of those must have a row.
const LEAST_ROUTED: usize = 2;
/// The share that it must name, as a fraction.
const SHARE: (usize, usize) = (4, 5);
/// Less is enough where its rows repeat the notes' own scopes, since it is then a copy of them and no guide.
const SHARE_OF_A_MIRROR: (usize, usize) = (3, 5);

/// For each note that is left out, the map that should have a row for it.
pub(super) fn find<'a>(comparison: &Comparison<'a>) -> BTreeMap<&'a str, usize> {
    let mut omitted = BTreeMap::new();
    if comparison.routing.unknown.routes_incomplete || comparison.routing.maps.is_empty() {
        return omitted;
    }
    let siblings = Siblings::of(comparison);
    let mut by_holder: BTreeMap<&str, Vec<(&str, usize)>> = BTreeMap::new();
    for route in comparison.routing.routes.iter().filter(|route| siblings.all.contains(route.note.as_str())) {
        if comparison.is_guidance(route) {
            by_holder.entry(&route.scope.token.place.file).or_default().push((&route.note, route.map));
        }
    }
    for (holder, routes) in by_holder {
        let Some(document) = comparison.inventory.members.get(holder).and_then(|it| it.document.as_ref()) else {
            continue;
        };
        let listed = siblings.listed_by(holder, &document.text.content, &routes);
        for (folder, map) in complete_folders(comparison, &siblings, &listed, &routes) {
            for note in siblings.under[folder].iter().filter(|note| !listed.contains(*note)) {
                omitted.entry(*note).or_insert(map);
            }
        }
    }
    for (note, map) in unloaded_pinned_notes(comparison, &siblings) {
        omitted.entry(note).or_insert(map);
    }
    omitted
}

/// Only its row leads to a pinned note that no agent loads by itself, however few of the others have one.
fn unloaded_pinned_notes<'a>(comparison: &Comparison<'a>, siblings: &Siblings<'a>) -> Vec<(&'a str, usize)> {
    let inventory = comparison.inventory;
    let pinned = comparison.routing.maps.iter().enumerate().find(|(_, map)| map.strict);
    let Some((map, text)) = pinned.and_then(|(at, map)| Some((at, mending::text_of(inventory, &map.place.file)?)))
    else {
        return Vec::new();
    };
    let listed = siblings.listed_by(&text.path, &text.content, &[]);
    let is_unloaded = |note: &&str| {
        siblings.all.contains(note)
            && !listed.contains(note)
            && inventory.pins.notes.iter().any(|pinned| pinned.globs.matches(note))
            && inventory.members.get(*note).is_some_and(|member| member.installs.is_empty())
    };
    let without_rows = comparison.notes.values().filter(|sides| sides.routes.is_empty()).map(|sides| sides.note);
    without_rows.filter(is_unloaded).map(|note| (note, map)).collect()
}

/// The notes that declare a scope.
struct Siblings<'a> {
    all: HashSet<&'a str>,
    /// By each folder above them, up to their home.
    under: HashMap<&'a str, Vec<&'a str>>,
    /// By their file's name and by their stem.
    by_name: HashMap<&'a str, Vec<&'a str>>,
    /// The subfolders that hold them, by name.
    subfolders: HashMap<&'a str, BTreeSet<&'a str>>,
}

impl<'a> Siblings<'a> {
    fn of(comparison: &Comparison<'a>) -> Self {
        let is_scoped = |sides: &&Sides<'_>| {
            sides.declaration.is_some_and(|declared| declared.form != Form::Folder)
                && sides.claims.iter().any(|(_, claim)| claim.scope.is_compared())
        };
        let mut siblings =
            Self { all: HashSet::new(), under: HashMap::new(), by_name: HashMap::new(), subfolders: HashMap::new() };
        for note in comparison.notes.values().filter(is_scoped).map(|sides| sides.note) {
            siblings.all.insert(note);
            for folder in folders_above(note) {
                siblings.under.entry(folder).or_default().push(note);
                if folder != home_of(note) {
                    siblings.subfolders.entry(path::file_name(folder)).or_default().insert(folder);
                }
            }
            for name in [path::file_name(note), path::stem(note).trim_end_matches(".instructions")] {
                siblings.by_name.entry(name).or_default().push(note);
            }
        }
        siblings
    }

    /// Those that the document routes to, or names anywhere else: such a note was left out of the map on purpose.
    fn listed_by(&self, holder: &'a str, text: &str, routes: &[(&'a str, usize)]) -> HashSet<&'a str> {
        let mut listed: HashSet<&str> = routes.iter().map(|(note, _)| *note).collect();
        let with_rows: HashSet<&str> = listed.iter().flat_map(|note| folders_above(note)).collect();
        listed.extend(self.all.get(holder));
        for name in names_in(text).collect::<HashSet<_>>() {
            let Some(subfolder) = name.strip_suffix('/') else {
                listed.extend(self.by_name.get(name).into_iter().flatten());
                continue;
            };
            // A subfolder stands for its notes, unless the map lists them one by one.
            let whole = self.subfolders.get(subfolder).into_iter().flatten().filter(|it| !with_rows.contains(*it));
            listed.extend(whole.flat_map(|folder| &self.under[folder]));
        }
        listed
    }
}

/// The folders whose notes are nearly all `listed`, the deepest first, each with the map that has most of their rows.
fn complete_folders<'a>(
    comparison: &Comparison<'_>,
    siblings: &Siblings<'a>,
    listed: &HashSet<&'a str>,
    routes: &[(&'a str, usize)],
) -> Vec<(&'a str, usize)> {
    let mut named: HashMap<&str, usize> = HashMap::new();
    listed.iter().flat_map(|note| folders_above(note)).for_each(|folder| *named.entry(folder).or_default() += 1);
    let mut rows: BTreeMap<&str, BTreeMap<usize, usize>> = BTreeMap::new();
    for (note, map) in routes.iter().collect::<BTreeSet<_>>() {
        folders_above(note).for_each(|folder| *rows.entry(folder).or_default().entry(*map).or_default() += 1);
    }
    let complete = |(folder, maps): (&'a str, BTreeMap<usize, usize>)| {
        let is_mirror = maps.keys().any(|map| comparison.mirrors.contains(map));
        let (part, whole) = if is_mirror { SHARE_OF_A_MIRROR } else { SHARE };
        let is_complete = named[folder] >= LEAST_LISTED
            && named[folder] * whole >= siblings.under[folder].len() * part
            && maps.values().sum::<usize>() >= LEAST_ROUTED;
        let fullest = maps.into_iter().max_by_key(|(map, rows)| (comparison.path_maps.contains_key(map), *rows))?;
        is_complete.then_some((folder, fullest.0))
    };
    rows.into_iter().rev().filter_map(complete).collect()
}

fn folders_above(note: &str) -> impl Iterator<Item = &str> {
    let home = home_of(note);
    path::ancestors(note).take_while(move |folder| folder.len() >= home.len())
}

/// What could be the name of a note or, with its slash, of a folder as a whole. A plain word of a sentence is neither.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let is_name = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_' | '.');
    let spaced = text.split(move |letter: char| !is_name(letter) && !letter.is_alphanumeric());
    // In a script without spaces, a name in Latin letters runs into the words around it.
    let unspaced = spaced.clone().filter(|run| !run.is_ascii()).flat_map(move |run| run.split(move |it| !is_name(it)));
    spaced.chain(unspaced).filter(|run| !run.is_empty()).filter_map(move |run| {
        let start = run.as_ptr() as usize - text.as_ptr() as usize;
        let (before, after) = (&text[..start], &text[start + run.len()..]);
        if let Some(rest) = after.strip_prefix('/') {
            return (!rest.starts_with(is_name)).then(|| &text[start..=start + run.len()]);
        }
        let is_marked = before.ends_with(['`', '*', '[']) || before.ends_with("| ");
        let name = run.trim_end_matches('.');
        (name.contains(['.', '-', '_']) || (is_marked && after.trim_start().starts_with(['`', '*', ']', '|'])))
            .then_some(name)
    })
}

pub(super) fn report(comparison: &Comparison<'_>, sides: &Sides<'_>, map: usize, outcome: &mut Outcome) {
    let mut live: Vec<_> = sides.claims.iter().filter(|(_, claim)| comparison.is_live(&claim.scope, false)).collect();
    outcome.standings.extend(live.iter().map(|(index, _)| (*index, Standing::OneSided)));
    let scopes: Vec<_> = live.iter().map(|(_, claim)| &claim.scope).collect();
    let fix = mending::new_row(comparison.inventory, &comparison.routing.maps[map], sides.note, &scopes);
    // Of several scopes, the first by spelling: reordering them must not change the finding.
    live.sort_by_key(|(_, claim)| (claim.scope.is_everything(), &claim.scope.token.text));
    let Some(((_, claim), others)) = live.split_first() else { return };
    outcome.gaps.unrouted.push(Unrouted {
        token: claim.scope.token.clone(),
        note: sides.note.to_owned(),
        witness: claim.scope.witnesses(comparison.tree).next().map(Into::into),
        is_certain: false,
        left_out: LeftOut::AmongSiblings {
            map: comparison.routing.maps[map].place.clone(),
            other_claims: others.iter().map(|(_, claim)| claim.scope.token.place.clone()).collect(),
        },
        fix: fix.filter(|_| comparison.path_maps.contains_key(&map)),
    });
}

#[cfg(test)]
mod tests {
    use super::names_in;

    #[test]
    fn a_plain_word_names_no_note() {
        let text = "Mind testing. See `forms`, **tabs**, date-picker and web/css.md. All of `ui/kit/`. 请读api.md吧";
        let names: Vec<&str> = names_in(text).filter(|name| name.is_ascii()).collect();
        assert_eq!(names, ["forms", "tabs", "date-picker", "css.md", "kit/", "api.md"]);
    }
}
