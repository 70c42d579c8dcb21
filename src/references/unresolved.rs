//! A reference that leads nowhere, with what is known of it.

use std::sync::{Arc, OnceLock};

use super::assess::{Company, Doubt, Evidence, Standing};
use super::reference::{Reference, Shape};
use crate::history::Removal;
use crate::model::tree::Tree;
use crate::syntax::markdown::Document;

#[derive(Debug)]
pub struct Unresolved {
    pub reference: Reference,
    /// The paths from the root that it could mean.
    pub candidates: Vec<String>,
    /// It could also mean any path that ends so.
    pub suffix: Option<String>,
    /// The path from the root that it most probably means.
    pub missing: String,
    /// The tracked path that the snapshot says was meant.
    pub meant: Option<String>,
    /// A tracked path that ends the same way. It is what was meant, unless the path was once at its own base.
    pub namesake: Option<String>,
    pub differs_in_case: bool,
    /// Its document may speak of another repository.
    pub(super) is_shipped: bool,
    pub(super) standing: Standing,
    pub(super) evidence: Vec<Evidence>,
    /// Most references have no evidence against them, so their sentences are never read.
    pub(super) doubts: OnceLock<Vec<Doubt>>,
    /// Set once history has been asked.
    pub(super) past: OnceLock<Option<Removal>>,
    /// The lone names that it is listed with, if another of them is missing too.
    pub(super) company: Option<Arc<Company>>,
    /// Half of those were never here. Set once history has been asked.
    pub(super) is_among_strangers: OnceLock<bool>,
    /// Kept until the doubts are known.
    pub(super) document: Option<Arc<Document>>,
}

impl Unresolved {
    /// The highest folder of the path that is not there: what all references beneath it have in common.
    pub fn lost_folder(&self, tree: &Tree) -> Option<&str> {
        let (missing, is_folder) = match self.past() {
            Some(past) => (&past.path, past.is_folder),
            None => (&self.missing, self.reference.shape != Shape::File),
        };
        tree.lost_folder_above(missing).or(is_folder.then_some(missing))
    }
}
