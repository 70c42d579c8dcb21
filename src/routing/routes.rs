//! The first derivation: what the maps route. Nothing here reads a note's header.

use rayon::prelude::*;

use super::read::map::{Map, Target};
use super::statements::{Route, Standing};
use crate::instructions::locator::{Locator, Presence};
use crate::instructions::{Inventory, scope};
use crate::model::path;

pub fn resolve(locator: &Locator<'_>, inventory: &Inventory, maps: &[Map]) -> Vec<Route> {
    let rows: Vec<(usize, usize)> =
        maps.iter().enumerate().flat_map(|(number, map)| (0..map.rows.len()).map(move |row| (number, row))).collect();
    let routes_of = |&(map, row): &(usize, usize)| {
        let (file, written) = (&*maps[map].place.file, &maps[map].rows[row]);
        let base = inventory.members.get(file).map_or("", |member| member.base());
        let scopes = scope::written(locator, &written.scopes, &[base, path::parent(file), ""]);
        let note_of = |target: &Target| match &target.path {
            Some(note) => inventory.members.contains_key(note).then(|| note.clone()),
            None => locator
                .existing(&target.written, &[""])
                .filter(|found| found.presence == Presence::Manifested)
                .map(|found| found.path),
        };
        let notes: Vec<String> = written.targets.iter().filter_map(note_of).collect();
        let routes = notes.iter().flat_map(|note| {
            scopes.iter().map(move |scope| Route {
                note: note.clone(),
                scope: scope.clone(),
                map,
                row,
                standing: Standing::NotCompared,
            })
        });
        routes.collect::<Vec<_>>()
    };
    rows.par_iter().flat_map_iter(routes_of).collect()
}
