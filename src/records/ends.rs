//! Finds what each end of a statement is: a record, a file, or nothing.

use std::collections::{BTreeMap, HashMap};

use super::facts::{End, Resolved};
use super::read::Statement;
use crate::config::records::Class;
use crate::model::graph::{Graph, Node, Observation};
use crate::model::path;
use crate::sources::Sources;

pub struct Ends<'a> {
    sources: &'a Sources,
    records: &'a BTreeMap<String, Node>,
    /// The records that are whole files. They come before an instruction file's own node for the same path.
    keys_by_path: HashMap<&'a str, &'a str>,
}

impl<'a> Ends<'a> {
    pub fn new(sources: &'a Sources, records: &'a BTreeMap<String, Node>) -> Self {
        let whole = records.values().rev().filter_map(|node| Some((node.path.as_deref()?, node.key.as_str())));
        Self { sources, records, keys_by_path: whole.collect() }
    }

    pub fn record_at(&self, file: &str) -> Option<&'a str> {
        self.keys_by_path.get(file).copied()
    }

    /// Gives each end its node's key, and adds the nodes of the plain files among them.
    pub fn resolve(&self, Statement { mut edge, class, record }: Statement, graph: &mut Graph) -> Resolved {
        let source = self.end(&mut edge.source, graph);
        let target = match self.end(&mut edge.target, graph) {
            End::Undeclared | End::Missing { .. } if class == Class::External => {
                graph.add_node(Node::new(&edge.target, Observation::Declared));
                End::External
            }
            _ if class == Class::External => End::External,
            end => end,
        };
        Resolved { edge, class, record, source, target }
    }

    fn end(&self, key: &mut String, graph: &mut Graph) -> End {
        if self.records.contains_key(key) {
            return End::Record;
        }
        let Some(written) = key.strip_prefix("file:").or_else(|| key.strip_prefix("dir:")) else {
            let is_document = graph.node(key).is_some_and(|node| node.observation == Observation::Observed);
            return if is_document { End::PlainFile } else { End::Undeclared };
        };
        let without_anchor = written.split_once('#').map(|(file, _)| file);
        let mut spellings = std::iter::once(written).chain(without_anchor).filter_map(|file| path::join("", file));
        match spellings.find_map(|file| self.file(&file, graph)) {
            Some((found, end)) => {
                *key = found;
                end
            }
            None => {
                End::Missing { gitignored: path::join("", written).is_some_and(|file| self.sources.is_ignored(&file)) }
            }
        }
    }

    fn file(&self, file: &str, graph: &mut Graph) -> Option<(String, End)> {
        let tree = self.sources.tree();
        let real = self.sources.snapshot.follow(file);
        if let Some(key) = self.record_at(file).or_else(|| self.record_at(real.as_deref()?)) {
            return Some((key.to_owned(), End::Record));
        }
        let file = real.as_deref().filter(|_| !tree.has_file(file)).unwrap_or(file);
        let key = if tree.has_file(file) {
            graph.file_node(file, Observation::Observed)
        } else if tree.has_folder(file) {
            graph.folder_node(file, Observation::Observed)
        } else {
            // What lies beneath a submodule is unknown, not absent.
            tree.submodule_over(file)?;
            graph.file_node(file, Observation::Declared)
        };
        let end = if self.records.contains_key(&key) { End::Record } else { End::PlainFile };
        Some((key, end))
    }
}
