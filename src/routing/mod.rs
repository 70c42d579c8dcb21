//! Routes and claims, derived apart and then compared.

pub mod absent;
pub mod agreement;
pub mod claims;
pub mod coverage;
pub mod edges;
mod harmless;
pub mod maps;
mod mending;
pub mod notes;
pub mod orphans;
pub mod pinned;
pub mod pointers;
pub mod preset;
pub mod read;
pub mod routes;
pub mod rules;
pub mod statements;
mod unread;
mod words;

use agreement::IsLoaded;
use agreement::gaps::Gaps;
use statements::Maps;
pub use statements::Routing;

use crate::config::Config;
use crate::instructions::Inventory;
use crate::instructions::member::Role;
use crate::model::Compiled;
use crate::sources::Sources;

/// Completes the inventory with the notes, the maps and what they route to, and declares the documents' nodes.
pub fn discover(sources: &Sources, config: &Config, compiled: &mut Compiled) -> (Inventory, Maps) {
    let folders = notes::note_folders(sources, config);
    let read_ahead = || notes::always_probed(&folders).for_each(|file| drop(sources.glance(file)));
    let (mut inventory, ()) = rayon::join(|| Inventory::of_agents(sources, config), read_ahead);
    let mut maps = Maps::default();
    notes::admit_notes(sources, config, &folders, &mut inventory);
    pinned::admit(sources, config, &mut inventory, &mut maps.unknown, compiled);
    inventory.read_documents(sources);
    maps::read(sources, config, &folders, &mut inventory, &mut maps, compiled);
    for (file, member) in inventory.unreadable(sources) {
        maps.unknown.notes.insert(file.clone());
        maps.unknown.has_unread_hub |= member.role <= Role::Index;
    }
    maps.unknown.routes_incomplete |= maps.unknown.has_unread_hub;
    edges::declare(sources, &inventory, &maps.found, &mut compiled.graph);
    (inventory, maps)
}

/// Derives the routes and the claims apart, compares them, and adds their edges.
pub fn derive(
    sources: &Sources,
    inventory: &Inventory,
    maps: Maps,
    is_loaded: IsLoaded<'_>,
    compiled: &mut Compiled,
) -> (Routing, Gaps) {
    let locator = inventory.locator(sources);
    let Maps { found: maps, mut unknown, lookalikes } = maps;
    let routes = routes::resolve(&locator, inventory, &maps);
    let pointers = pointers::read(&locator, inventory, &mut unknown, compiled);
    let mut routing = Routing { maps, routes, pointers, unknown, ..Routing::default() };
    claims::derive(&locator, inventory, &mut routing, compiled);
    unread::report(&lookalikes, &routing, compiled);
    edges::connect(inventory, &routing, &mut compiled.graph);
    agreement::compare(sources.tree(), inventory, routing, is_loaded)
}
