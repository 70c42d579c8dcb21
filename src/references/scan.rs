//! Links and backticked paths in running text: their edges, and those that have gone stale.

use std::collections::HashSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::facts::{Mention, References};
use super::fragments::Fragments;
use super::link_scan::{self, Links};
use super::paths::{self, Paths};
use super::plain_documents::PlainDocuments;
use crate::config::Config;
use crate::instructions::Inventory;
use crate::instructions::locator::{Found, Locator, Presence};
use crate::instructions::member::{Member, Role};
use crate::model::graph::{self, Edge, Graph};
use crate::model::place::Place;
use crate::model::{Compiled, path};
use crate::syntax::markdown::{Document, Outline};

/// Adds the edges. What stands at an `owned` place is not prose. Links to headings are left to be looked up.
pub fn follow(
    locator: &Locator<'_>,
    config: &Config,
    all_docs: bool,
    inventory: &Inventory,
    owned: &HashSet<Place>,
    compiled: &mut Compiled,
) -> (References, Fragments) {
    let stated = compiled.graph.edges().iter().filter(|edge| owned.contains(&edge.place));
    let stated = stated.filter_map(|edge| compiled.graph.node(&edge.target)?.path.as_deref());
    let routed =
        inventory.members.iter().filter(|(_, member)| member.role > Role::Prompt).map(|(file, _)| file.as_str());

    // Plain documents are the largest, so each is read as soon as it is known, beside the other work.
    let mut plain = PlainDocuments::new(locator, config, inventory, all_docs);
    let (scans, ()) = rayon::join(|| scan_members(locator, inventory, owned), || plain.read(stated.chain(routed)));
    let is_closed_world = inventory.pins.artifacts.is_some();
    rayon::join(
        || scans.iter().for_each(|scan| scan.connect(locator, is_closed_world, &mut compiled.graph)),
        || plain.read(scans.iter().flat_map(|scan| scan.pointed(locator))),
    );

    let mut references = References { linked_documents: scans.len(), ..References::default() };
    let mut fragments = Fragments::default();
    for Scan { paths, links, .. } in scans {
        references.stale_paths.extend(paths.stale);
        references.dead_links.extend(links.dead);
        fragments.merge(links.fragments);
    }
    plain.report(&mut fragments, &mut references, compiled);
    (references, fragments)
}

/// What one document of the layer names and links.
struct Scan<'a> {
    member: &'a Member,
    file: &'a str,
    paths: Paths,
    links: Links,
}

fn scan_members<'a>(locator: &Locator<'_>, inventory: &'a Inventory, owned: &HashSet<Place>) -> Vec<Scan<'a>> {
    let documents: Vec<(&Member, &Arc<Document>)> = inventory
        .members
        .values()
        .filter(|member| member.role <= Role::Prompt)
        .filter_map(|member| Some((member, member.document.as_ref()?)))
        .collect();
    let scan = |(member, document): (&'a Member, &'a Arc<Document>)| Scan {
        member,
        file: document.path(),
        paths: paths::scan(locator, member, document, owned),
        links: link_scan::scan(locator, &Outline::of(document.clone()), Some(member), owned),
    };
    documents.into_par_iter().with_max_len(1).map(scan).collect()
}

impl Scan<'_> {
    /// Each with whether it is a link.
    fn mentions(&self) -> impl Iterator<Item = (&Mention, bool)> {
        let named = self.paths.mentions.iter().map(|mention| (mention, false));
        named.chain(self.links.mentions.iter().map(|mention| (mention, true)))
    }

    /// The documents that a reader is sent to.
    fn pointed(&self, locator: &Locator<'_>) -> impl Iterator<Item = &str> {
        self.mentions().filter_map(|(Mention { found, .. }, is_link)| {
            let sends_reader =
                is_link || self.member.is_instruction() || path::is_under(&found.path, path::parent(self.file));
            (sends_reader && found.others.is_empty() && is_document(locator, found)).then_some(found.path.as_str())
        })
    }

    fn connect(&self, locator: &Locator<'_>, is_closed_world: bool, graph: &mut Graph) {
        let source = graph.document_node(self.file);
        for (mention, is_link) in self.mentions() {
            let (file, observation) = (&mention.found.path, mention.found.presence.observation());
            let target = if !is_closed_world && is_document(locator, &mention.found) {
                graph.document_node(file)
            } else if locator.tree().has_folder(file) || mention.written.ends_with('/') {
                graph.folder_node(file, observation)
            } else {
                graph.file_node(file, observation)
            };
            if target != source && !file.is_empty() {
                let edge = Edge::pointing(source.clone(), target, &mention.place, &mention.written);
                graph.add_edge(if is_link { edge } else { Edge { relation: graph::MENTIONS.to_owned(), ..edge } });
            }
        }
    }
}

fn is_document(locator: &Locator<'_>, found: &Found) -> bool {
    found.presence == Presence::Tracked && path::is_markdown(&found.path) && locator.tree().has_file(&found.path)
}
