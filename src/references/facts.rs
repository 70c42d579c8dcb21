//! What running text names: the references that resolve, and those that do not.

use crate::instructions::locator::Found;
use crate::model::path;
use crate::model::place::Place;
use crate::model::silencer::Silencer;
use crate::model::tree::Tree;

#[derive(Debug, Default)]
pub struct References {
    pub stale_paths: Vec<StalePath>,
    pub dead_links: Vec<DeadLink>,
    pub dead_anchors: Vec<DeadAnchor>,
    /// The inline comments of the documents that are no members of the layer.
    pub silencers: Vec<Silencer>,
    /// How many documents had their links checked.
    pub linked_documents: usize,
}

/// A path in running text that resolves.
#[derive(Debug)]
pub struct Mention {
    pub written: String,
    pub found: Found,
    pub place: Place,
}

#[derive(Debug)]
pub struct StalePath {
    pub written: String,
    pub place: Place,
    /// The path from the root that it most probably means.
    pub missing: String,
    pub staleness: Staleness,
    /// The tracked path that was probably meant.
    pub meant: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Staleness {
    LetterCase,
    Missing,
    /// There is too little evidence, unless an earlier run resolved it.
    Doubtful,
}

/// A link's destination, as it is written.
#[derive(Debug)]
pub struct Destination {
    pub written: String,
    pub place: Place,
    /// The link, where the destination stands in a definition.
    pub used_at: Option<Place>,
}

#[derive(Debug)]
pub struct DeadLink {
    pub destination: Destination,
    /// `None` where there is too little evidence, unless an earlier run resolved it.
    pub missing: Option<Missing>,
}

#[derive(Debug)]
pub struct Missing {
    pub path: String,
    /// The tracked path that was probably meant.
    pub meant: Option<String>,
}

#[derive(Debug)]
pub struct DeadAnchor {
    pub destination: Destination,
    pub file: String,
    pub anchor: String,
    pub nearest: Option<String>,
}

/// The highest part of a missing path that is not there: what all paths beneath it have in common.
pub fn cause(tree: &Tree, missing: &str) -> String {
    let gone = path::ancestors(missing).take_while(|folder| !tree.has_folder(folder)).last();
    gone.map_or_else(|| format!("`{missing}` does not exist"), |folder| format!("`{folder}/` does not exist"))
}
