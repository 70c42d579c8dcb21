//! Finds the maps, pinned or not, and admits the documents that they route to. Nothing here reads a note's header.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::notes::{NoteFolders, documents_in, named_by_hubs};
use super::read::map::{self, Lookalike, Map, MapSource, NoteIndex};
use super::statements::{Maps, Unknown};
use crate::agents::dialect;
use crate::config::Config;
use crate::config::retrieval::{MapShape, PinnedMap};
use crate::instructions::inventory::{self, real};
use crate::instructions::locator::Presence;
use crate::instructions::member::{Member, Role};
use crate::instructions::{Inventory, scope};
use crate::model::extractor::{Extractor, OF_A_MAP};
use crate::model::place::Place;
use crate::model::{Compiled, path};
use crate::prose::words::{AGENT_FOLDERS, NOTE_FOLDERS};
use crate::sources::Sources;
use crate::syntax::markdown::Document;

pub fn read(
    sources: &Sources,
    config: &Config,
    folders: &NoteFolders<'_>,
    inventory: &mut Inventory,
    maps: &mut Maps,
    compiled: &mut Compiled,
) {
    let is_note = |(_, member): &(&String, &Member)| {
        member.role == Role::Note || (member.role == Role::Hub && !member.base().is_empty())
    };
    let mut notes: BTreeSet<String> = inventory.members.iter().filter(is_note).map(|(file, _)| file.clone()).collect();
    notes.extend(folders.values().flatten().filter(|file| !inventory::is_index(file)).map(|file| file.to_string()));
    let index = NoteIndex::new(&sources.snapshot, &notes);

    let main = inventory.pins.hub.clone().zip(inventory.pins.map.clone()).map(|(file, shape)| PinnedMap {
        file,
        shape,
        strict: true,
    });
    let pins: Vec<PinnedMap> = main
        .into_iter()
        .chain(inventory.pins.maps.iter().cloned())
        .map(|pin| PinnedMap { file: real(sources, &pin.file), ..pin })
        .collect();
    let mut extractors: BTreeMap<String, Extractor> = BTreeMap::new();
    let mut candidates = Vec::new();
    for (number, pin) in pins.iter().enumerate() {
        let is_main = number == 0 && inventory.pins.map.is_some();
        candidates.extend(pinned(sources, pin, is_main, &index, extractor_of(&mut extractors, &pin.file)));
    }
    if extractors.values().any(Extractor::is_broken) {
        maps.unknown.routes_incomplete = true;
        maps.unknown.notes.extend(notes.iter().cloned());
    }
    for (found, lookalikes) in discovered(sources, config, inventory, &pins, &notes, &index) {
        candidates.extend(found);
        maps.lookalikes.extend(lookalikes);
    }

    for map in candidates {
        if !map.strict && map.rows.iter().flat_map(|row| &row.targets).all(|target| target.path.is_none()) {
            if map.rows.iter().any(|row| !row.inferred) && has_lost_its_notes(sources, inventory, &map) {
                let reason =
                    format!("none of the notes that the map in `{}` routes to is a tracked file", map.place.file);
                extractor_of(&mut extractors, &map.place.file).source_missing(
                    map.place.clone(),
                    reason,
                    "restore the notes and `git add` them, or correct or remove the map",
                );
                maps.unknown.routes_incomplete = true;
            }
            continue;
        }
        let extractor = extractor_of(&mut extractors, &map.place.file);
        account(sources, &map, &notes, inventory, &mut maps.unknown, extractor);
        inventory.admit(&map.place.file, Role::Index);
        admit_targets(config, &map, inventory);
        maps.found.push(map);
    }
    inventory.read_documents(sources);
    compiled.extractors.extend(extractors.into_values());
}

fn extractor_of<'a>(extractors: &'a mut BTreeMap<String, Extractor>, file: &str) -> &'a mut Extractor {
    extractors.entry(file.to_owned()).or_insert_with(|| Extractor::new(format!("{file}{OF_A_MAP}")))
}

fn pinned(
    sources: &Sources,
    pin: &PinnedMap,
    is_main: bool,
    index: &NoteIndex<'_>,
    extractor: &mut Extractor,
) -> Vec<Map> {
    let document = match sources.markdown(&pin.file) {
        Ok(document) => document,
        Err(error) => {
            error.breaks(extractor, &pin.file);
            return Vec::new();
        }
    };
    let maps = map::pinned(MapSource::new(&document), &pin.shape, pin.strict, index);
    if maps.iter().any(|map| !map.rows.is_empty()) {
        return maps;
    }
    let wanted = match &pin.shape {
        MapShape::Table { scopes, notes } => format!("table with the columns \"{scopes}\" and \"{notes}\""),
        MapShape::List { heading } => format!("list under the heading \"{heading}\""),
    };
    match (maps.first(), lookalike(&document, index)) {
        (Some(empty), _) => extractor.empty_parse(
            empty.place.clone(),
            format!("the {wanted} has no row with both a scope and a note"),
            "restore its rows",
        ),
        (_, Some(found)) => {
            let setting = match &found.shape {
                MapShape::Table { scopes, notes } => {
                    format!("{} = [{scopes:?}, {notes:?}]", if is_main { "map" } else { "columns" })
                }
                MapShape::List { heading } => format!("heading = {heading:?}"),
            };
            let table = if is_main && matches!(found.shape, MapShape::Table { .. }) {
                "[retrieval]"
            } else {
                "[[retrieval.maps]]"
            };
            let help = format!(
                "the one at {} looks like the map; restore its header, or accept it with `{setting}` under {table} in kg.toml",
                found.place
            );
            extractor.empty_parse(found.place, format!("`{}` has no {wanted}, so no route was read", pin.file), help);
        }
        _ => extractor.empty_parse(
            Place::file(&pin.file),
            format!("`{}` has no {wanted}, so no route was read", pin.file),
            "restore the map, or name its file and columns under [retrieval] in kg.toml",
        ),
    }
    Vec::new()
}

fn lookalike(document: &Document, index: &NoteIndex<'_>) -> Option<Map> {
    let rows_to_notes = |map: &Map| map.rows.iter().filter(|row| row.leads_to_a_note()).count();
    map::discover(MapSource::new(document), index)
        .into_iter()
        .filter(|map| rows_to_notes(map) > 0)
        .max_by_key(rows_to_notes)
}

/// The maps in hubs, in what they import, and in the indexes that they name or that sit among the notes.
/// Each document's come with what only looks like one.
fn discovered(
    sources: &Sources,
    config: &Config,
    inventory: &Inventory,
    pins: &[PinnedMap],
    notes: &BTreeSet<String>,
    index: &NoteIndex<'_>,
) -> Vec<(Vec<Map>, Vec<Lookalike>)> {
    let mut holders: BTreeSet<String> = inventory
        .members
        .iter()
        .filter(|(_, member)| member.role <= Role::Note)
        .map(|(file, _)| file.clone())
        .collect();
    if !notes.is_empty() && !pins.iter().any(|pin| pin.strict) {
        holders.extend(
            named_by_hubs(sources, config, inventory).into_iter().filter(|file| inventory.role(file).is_none()),
        );
        holders.extend(indexes_among(sources, config, notes));
    }
    holders.retain(|file| {
        !pins.iter().any(|pin| pin.strict && pin.file == *file) && !inventory.pinned_notes.contains(file)
    });
    let maps_of = |file: &String| {
        let is_primary = inventory.role(file).is_some_and(|role| role <= Role::Index);
        let is_among_notes = inventory::is_index(file)
            && notes
                .range(path::child(path::parent(file), "")..)
                .next()
                .is_some_and(|note| !path::parent(file).is_empty() && path::is_under(note, path::parent(file)));
        let text = sources.glance(file).ok()?;
        let names_notes = index.are_named_in(&text.content);
        if !(is_primary || is_among_notes || names_notes) {
            return None;
        }
        let document = sources.glance_at_markdown(file).ok()?;
        let source = MapSource::new(&document);
        // Any other document is an index only if it routes paths to several notes.
        let routes_to_notes = |map: &Map| {
            let rows = map.rows.iter().filter(|row| row.has_path() || (row.inferred && row.has_scope()));
            // In a list, a file among words is as often the subject of a remark.
            let is_list = matches!(map.shape, MapShape::List { .. });
            let rows = rows.filter(|row| !is_list || is_among_notes || row.has_area() || row.is_all_paths());
            rows.filter(|row| row.leads_to_a_note()).count() >= 2
        };
        let is_new = |map: &Map| !pins.iter().any(|pin| pin.file == *file && pin.shape == map.shape);
        let mut maps = map::discover(source, index);
        maps.retain(|map| !map.rows.is_empty() && is_new(map) && (is_primary || routes_to_notes(map)));
        let is_index = is_primary || is_among_notes;
        let lookalikes = if is_index && names_notes { map::lookalikes(source, &maps, index) } else { Vec::new() };
        Some((maps, lookalikes))
    };
    holders.par_iter().filter_map(maps_of).collect()
}

/// A README or index in a folder of notes, or in the agent's own folder above it.
fn indexes_among(sources: &Sources, config: &Config, notes: &BTreeSet<String>) -> Vec<String> {
    let homes = notes.iter().filter(|note| !dialect::is_hub(note)).map(|note| path::parent(note));
    let folders: BTreeSet<&str> = homes
        .flat_map(|home| [home, Some(path::parent(home)).filter(|above| above.starts_with('.')).unwrap_or(home)])
        .collect();
    let files = folders.into_iter().flat_map(|folder| documents_in(sources, config, folder));
    files.filter(|file| inventory::is_index(file) || NOTE_FOLDERS.has(path::stem(file))).map(str::to_owned).collect()
}

fn account(
    sources: &Sources,
    map: &Map,
    notes: &BTreeSet<String>,
    inventory: &Inventory,
    unknown: &mut Unknown,
    extractor: &mut Extractor,
) {
    extractor.seen += map.rows.len() + map.unparsed.len();
    for row in &map.rows {
        for target in &row.targets {
            match &target.path {
                Some(_) => extractor.emitted += row.scopes.len(),
                None if map.strict && !target.secondary && !is_out_of_sight(sources, inventory, &target.written) => {
                    let reason = format!("the map routes to `{}`, which is not a tracked file", target.written);
                    extractor.source_missing(
                        target.place.clone(),
                        reason,
                        "restore the note and `git add` it, or correct or remove this row",
                    );
                    unknown.routes_incomplete = true;
                }
                None => {}
            }
        }
    }
    let Ok(text) = sources.glance(&map.place.file) else { return };
    for (range, reason) in &map.unparsed {
        let raw = text.slice(range);
        extractor.unparsed(
            text.place(range.clone()),
            raw,
            *reason,
            "keep the row in the table, with one cell of scopes and one that names a note",
        );
        unknown.routes_incomplete = true;
        unknown.notes.extend(notes.iter().filter(|note| raw.contains(path::stem(note))).cloned());
    }
}

/// Its scopes are in this tree, so it is no template, and its notes are not merely gitignored.
fn has_lost_its_notes(sources: &Sources, inventory: &Inventory, map: &Map) -> bool {
    let (locator, bases) = (inventory.locator(sources), [path::parent(&map.place.file), ""]);
    let is_here = |row: &&map::Row| {
        scope::written(&locator, &row.scopes, &bases).iter().any(|scope| scope.presence == Presence::Tracked)
    };
    let mut targets = map.rows.iter().flat_map(|row| &row.targets);
    map.rows.iter().filter(is_here).count() * 2 > map.rows.len()
        && targets.all(|target| locator.find(&target.written, &bases).presence == Presence::Missing)
}

/// A note that is manifested, or in a submodule, is absent by design.
fn is_out_of_sight(sources: &Sources, inventory: &Inventory, written: &str) -> bool {
    inventory.locator(sources).existing(written, &[""]).is_some()
}

fn admit_targets(config: &Config, map: &Map, inventory: &mut Inventory) {
    let homes: BTreeSet<String> = inventory.pinned_notes.iter().map(|note| path::parent(note).to_owned()).collect();
    for target in map.rows.iter().flat_map(|row| &row.targets) {
        let Some(file) = target.path.as_ref().filter(|file| !config.exclude.matches(file)) else { continue };
        let must_have_header =
            map.strict && !target.secondary && homes.contains(path::parent(file)) && !inventory::is_index(file);
        // A routed document in an agent's own folder was written for agents, scope or no scope.
        let is_for_agents = AGENT_FOLDERS.names_folder_of(file)
            && !inventory::is_index(file)
            && !target.secondary
            && !file.contains("skills/")
            && inventory.role(file).is_none();
        let member = inventory.admit(
            file,
            if (target.is_note && inventory.role(file) != Some(Role::Hub)) || must_have_header || is_for_agents {
                Role::Note
            } else {
                Role::Routed
            },
        );
        if must_have_header && member.installs.is_empty() && member.role == Role::Note {
            inventory.pinned_notes.insert(file.clone());
        }
    }
}
