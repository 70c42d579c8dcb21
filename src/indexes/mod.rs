//! Lists that name the members of a folder, compared with the folder itself.

mod collections;
mod lists;
mod mending;
mod mentions;
pub mod numbered;
pub mod rules;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use crate::config::Config;
use crate::instructions::Inventory;
use crate::instructions::member::Role;
use crate::model::finding::Finding;
use crate::model::fix::Fix;
use crate::model::path;
use crate::model::place::Place;
use crate::routing::Routing;
use crate::sources::Sources;
use crate::syntax::markdown::Document;
use collections::{Collection, Kind, Member};
use lists::List;
use mentions::Mentions;

/// The names under which a folder keeps its own index.
const INDEX_FILES: [&str; 4] = ["README.md", "readme.md", "index.md", "INDEX.md"];
/// Fewer members than this in one document are no index, whatever the folder holds.
const FEWEST_NAMED: usize = 2;
/// A name that more folders than this share says nothing of which one is listed.
const MOST_NAMESAKES: usize = 16;

#[derive(Default)]
pub struct Indexes {
    listings: Vec<Listing>,
}

/// What one document says of one folder, in all its tables and lists together.
struct Listing {
    /// The last entry of its longest list.
    place: Place,
    folder: String,
    kind: Kind,
    /// How many members have an entry.
    listed: usize,
    /// The paths of those, and of the others that are accounted for.
    covered: Vec<String>,
    omitted: Vec<(Member, Option<Fix>)>,
    /// The text around the list says that it names them all.
    claims_all: bool,
}

impl Indexes {
    /// For each document, the members of the folders that it lists whole.
    pub fn whole_lists(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut lists: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for listing in self.listings.iter().filter(|listing| listing.omitted.is_empty()) {
            lists.entry(listing.place.file.to_string()).or_default().extend(listing.covered.iter().cloned());
        }
        lists
    }

    /// The members that are new beside one of an earlier run's `whole_lists`, where this run alone cannot be sure.
    pub fn added_since(&self, whole_lists: &BTreeMap<String, BTreeSet<String>>) -> Vec<Finding> {
        rules::unlisted_entry::added_since(whole_lists, self)
    }

    /// What a comparison with an earlier run could raise.
    pub fn undecided(&self) -> Vec<Finding> {
        self.listings.iter().flat_map(rules::unlisted_entry::omissions).collect()
    }
}

pub fn derive(sources: &Sources, config: &Config, inventory: &Inventory, routing: &Routing) -> Indexes {
    let collections = collections::find(sources, config, inventory);
    if collections.is_empty() {
        return Indexes::default();
    }
    let mut by_name: HashMap<&str, Vec<(usize, usize)>> = HashMap::new();
    for (at, collection) in collections.iter().enumerate() {
        for (index, member) in collection.members.iter().enumerate() {
            member.names.iter().for_each(|name| by_name.entry(name).or_default().push((at, index)));
        }
    }
    by_name.retain(|_, members| members.len() <= MOST_NAMESAKES);
    let by_path = routing.routes.iter().filter(|route| route.scope.is_path());
    let with_maps = by_path.map(|route| &*route.scope.token.place.file).collect();
    let shelf = Shelf { sources, collections: &collections, by_name, with_maps };
    let documents = documents(sources, config, inventory, &collections);
    Indexes { listings: documents.par_iter().flat_map_iter(|document| shelf.listings(document)).collect() }
}

/// The hubs and notes, and each folder's own index. A skill that lists its kin lists those that bear on it.
fn documents(
    sources: &Sources,
    config: &Config,
    inventory: &Inventory,
    collections: &[Collection],
) -> Vec<Arc<Document>> {
    let members = inventory.members.iter().filter(|(_, member)| member.role <= Role::Note);
    let mut files: BTreeSet<String> = members.map(|(file, _)| file.clone()).collect();
    for collection in collections.iter().filter(|collection| collection.kind != Kind::Package) {
        let home = Some(path::parent(&collection.folder)).filter(|home| path::file_name(home).starts_with('.'));
        let folders = std::iter::once(collection.folder.as_str()).chain(home);
        let indexes = folders.flat_map(|folder| INDEX_FILES.map(|name| path::child(folder, name)));
        files.extend(indexes.filter_map(|file| sources.snapshot.real_file(&file)));
    }
    let wanted = files.iter().filter(|file| !config.exclude.matches(file) && sources.tree().has_file(file));
    wanted.filter_map(|file| sources.glance_at_markdown(file).ok()).collect()
}

struct Shelf<'a> {
    sources: &'a Sources,
    collections: &'a [Collection],
    /// The collection and the member that each name may mean.
    by_name: HashMap<&'a str, Vec<(usize, usize)>>,
    /// The documents that route paths. The notes that those omit are found by comparing scopes.
    with_maps: HashSet<&'a str>,
}

/// One list, and the members of one collection that its entries name.
struct Match<'a> {
    list: &'a List,
    members: BTreeSet<usize>,
    /// The last such entry, and its member.
    last: (usize, usize),
}

impl Shelf<'_> {
    fn listings(&self, document: &Document) -> Vec<Listing> {
        let lists = lists::read(document);
        let mut by_collection: BTreeMap<usize, Vec<Match<'_>>> = BTreeMap::new();
        for list in &lists {
            for (collection, found) in self.matches(list) {
                by_collection.entry(collection).or_default().push(found);
            }
        }
        let named = |matches: &[Match<'_>]| matches.iter().flat_map(|it| it.members.clone()).collect::<BTreeSet<_>>();
        let mut candidates: Vec<_> = by_collection.iter().map(|(at, matches)| (*at, named(matches), matches)).collect();
        let is_map = |at: usize| self.collections[at].kind == Kind::Rule && self.with_maps.contains(document.path());
        // One package lists those of its siblings that bear on it.
        let is_of_siblings = |at: usize| {
            let Collection { kind, members, .. } = &self.collections[at];
            *kind == Kind::Package && members.iter().any(|it| path::is_under(document.path(), &it.path))
        };
        candidates.retain(|(at, named, _)| named.len() >= FEWEST_NAMED && !is_map(*at) && !is_of_siblings(*at));
        if candidates.is_empty() {
            return Vec::new();
        }
        // Copies of one folder, or namesakes in another, answer to the same list. It is about the one that it fits best.
        let is_named = |at: usize| document.text.content.contains(&self.collections[at].folder);
        candidates.sort_by_cached_key(|(at, named, _)| {
            (std::cmp::Reverse(named.len()), !is_named(*at), self.collections[*at].members.len())
        });
        let mentions = Mentions::of(document);
        let mut taken = BTreeSet::new();
        let mut listings = Vec::new();
        for (at, named, matches) in candidates {
            let Some(longest) = matches.iter().max_by_key(|it| it.members.len()) else { continue };
            let entry = longest.list.entries[longest.last.0].range.clone();
            if !taken.insert(longest.list.entries[0].range.start) || longest.list.is_selection(document) {
                continue;
            }
            let collection = &self.collections[at];
            let is_unlisted = |(index, member): &(usize, &Member)| !named.contains(index) && !member.is_minor;
            let is_omitted = |it @ (_, member): &(usize, &Member)| {
                is_unlisted(it)
                    && member.file != document.path()
                    && !mentions.covers(self.sources, collection.kind, member)
            };
            let (omitted, covered): (Vec<_>, Vec<_>) = collection.members.iter().enumerate().partition(is_omitted);
            let claims_all = longest.list.claims_all(document);
            // Agents find skills unaided, so one that is brought up apart from the list shows that to be a selection.
            if collection.kind == Kind::Skill && !claims_all && covered.iter().any(is_unlisted) {
                continue;
            }
            let mend = |member| mending::new_entry(&document.text, &entry, &collection.members[longest.last.1], member);
            listings.push(Listing {
                place: document.place(&entry),
                folder: collection.folder.clone(),
                kind: collection.kind,
                listed: named.len(),
                covered: covered.into_iter().map(|(_, member)| member.path.clone()).collect(),
                omitted: omitted.into_iter().map(|(_, member)| (member.clone(), mend(member))).collect(),
                claims_all,
            });
        }
        listings
    }

    /// The collections whose members make up most of the list.
    fn matches<'l>(&self, list: &'l List) -> BTreeMap<usize, Match<'l>> {
        let mut found: BTreeMap<usize, (Match<'l>, usize)> = BTreeMap::new();
        for (index, entry) in list.entries.iter().enumerate() {
            for (collection, member) in entry.names.iter().filter_map(|name| self.by_name.get(name.as_str())).flatten()
            {
                let (found, entries) = found
                    .entry(*collection)
                    .or_insert((Match { list, members: BTreeSet::new(), last: (index, *member) }, 0));
                *entries += usize::from(*entries == 0 || found.last.0 != index);
                found.members.insert(*member);
                found.last = (index, *member);
            }
        }
        let is_most = |entries: usize| entries * 2 >= list.entries.len();
        found.into_iter().filter(|(_, (_, entries))| is_most(*entries)).map(|(at, (found, _))| (at, found)).collect()
    }
}
