//! The built-in preset: a layer whose notes open with "Load this when touching" is pinned with no `kg.toml`.

use super::read::map;
use crate::config::retrieval::{MapShape, Retrieval};
use crate::instructions::imports::Followed;
use crate::sources::Sources;

pub const HEADER: &str = "Load this when touching";
/// One such note may be chance.
pub const LEAST_NOTES: usize = 2;

const HUB: &str = "CLAUDE.md";
const MAP: [&str; 2] = ["If you are touching", "Also read"];
const HEADER_END: &str = "Universal rules live in";
const POINTERS: [[&str; 2]; 2] = [["Need", "Where to look"], ["File", "What to update"]];
const ARTIFACTS: [&str; 4] = ["skill/SKILL.md", "ARCHITECTURE.md", "QUEUE.md", "QUEUE_LOG.md"];
const MANIFESTS: [&str; 1] = ["library/MANIFEST.txt"];

/// Fills in what the configuration leaves open. The optional parts are pinned only if they are there.
pub fn apply(sources: &Sources, imports: &[Followed], pins: &mut Retrieval) {
    if pins.maps.is_empty() {
        pins.map.get_or_insert_with(|| MapShape::Table { scopes: MAP[0].into(), notes: MAP[1].into() });
    }
    if pins.header.is_none() {
        pins.header = Some(HEADER.into());
        pins.header_end.get_or_insert_with(|| HEADER_END.into());
    }
    // A CLAUDE.md that only says `@AGENTS.md` has its map there.
    let has_map = |file: &&str| {
        sources
            .glance_at_markdown(file)
            .is_ok_and(|hub| !map::matching_tables(&hub, &MAP.map(String::from).each_ref()).is_empty())
    };
    let imported =
        imports.iter().filter(|followed| followed.base.is_empty()).filter_map(|followed| followed.file.as_deref());
    let usual = || std::iter::once(HUB).chain(imported).find(has_map).unwrap_or(HUB);
    let hub = sources
        .markdown(pins.hub.get_or_insert_with(|| pins.hubs.first().map_or_else(usual, String::as_str).into()))
        .ok();
    let in_hub = |headers: &Vec<String>| {
        hub.as_ref().is_some_and(|hub| !map::matching_tables(hub, &headers.iter().collect::<Vec<_>>()).is_empty())
    };
    pins.pointers.get_or_insert_with(|| {
        POINTERS.iter().map(|headers| headers.map(String::from).to_vec()).filter(in_hub).collect()
    });
    let tracked = |files: &[&str]| {
        files.iter().filter(|file| sources.tree().has_file(file)).map(|file| file.to_string()).collect()
    };
    pins.artifacts.get_or_insert_with(|| tracked(&ARTIFACTS));
    pins.manifests.get_or_insert_with(|| tracked(&MANIFESTS));
}
