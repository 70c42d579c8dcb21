//! Documents that instruct no agent. Only their links are checked, and nothing of them is kept: there may be thousands.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::facts::References;
use super::fragments::Fragments;
use super::reading::{Owned, Reading};
use crate::agents::dialect;
use crate::config::Config;
use crate::git::ReadError;
use crate::instructions::locator::Locator;
use crate::instructions::member::Role;
use crate::instructions::{Inventory, provenance, silencers};
use crate::model::code::Codes;
use crate::model::extractor::Extractor;
use crate::model::place::Place;
use crate::model::silencer::Silencer;
use crate::model::tree::Tree;
use crate::model::{Compiled, path};
use crate::prose::links;
use crate::prose::words::{FOREIGN_FOLDERS, SAMPLE_FOLDERS};
use crate::sources::SourceError;
use crate::syntax::markdown::Outline;

const HUB_NAMES: [&str; 2] = ["AGENTS.md", "CLAUDE.md"];

pub struct PlainDocuments<'a> {
    locator: &'a Locator<'a>,
    config: &'a Config,
    inventory: &'a Inventory,
    all_docs: bool,
    /// By `--all-docs`, or by `docs` in kg.toml.
    asked: Vec<&'a str>,
    readings: BTreeMap<&'a str, Result<Option<Box<Linked>>, SourceError>>,
}

impl<'a> PlainDocuments<'a> {
    pub fn new(locator: &'a Locator<'a>, config: &'a Config, inventory: &'a Inventory, all_docs: bool) -> Self {
        let (tree, snapshot) = (locator.tree(), &locator.sources.snapshot);
        let every = tree.paths().take(if all_docs { usize::MAX } else { 0 }).filter(|file| is_page(file));
        let every = every.filter(|file| !FOREIGN_FOLDERS.names_folder_of(file) || config.include.matches(file));
        let files = every.chain(config.docs.files(tree).into_iter().filter(|file| is_page(file)));
        let asked = files.filter(|file| !snapshot.is_symlink(file) && !config.exclude.matches(file)).collect();
        Self { locator, config, inventory, all_docs, asked, readings: BTreeMap::new() }
    }

    /// Reads the documents that are pointed to or asked for, and that an earlier call has not read.
    pub fn read<'p>(&mut self, pointed: impl Iterator<Item = &'p str>) {
        let (locator, inventory, tree) = (self.locator, self.inventory, self.locator.tree());
        let pointed = pointed
            .filter(|file| is_page(file) && !provenance::is_a_record(file) && !FOREIGN_FOLDERS.names_folder_of(file));
        let tracked = pointed.filter_map(|file| Some(tree.path(tree.find(file)?)));
        let mut files: Vec<&str> = tracked.chain(self.asked.iter().copied()).collect();
        let hubs = HUB_NAMES.iter().flat_map(|name| tree.named(name));
        files.extend(hubs.filter(|file| is_guest(tree, file) && !locator.sources.snapshot.is_symlink(file)));
        files.sort_unstable();
        files.dedup();
        files.retain(|file| {
            !self.readings.contains_key(file)
                && !self.config.exclude.matches(file)
                && inventory.role(file).is_none_or(|role| role > Role::Prompt)
        });
        let read_one =
            |file: &'a str| (file, read(locator, &self.config.codes, file, inventory.role(file) == Some(Role::Routed)));
        self.readings.par_extend(files.into_par_iter().with_max_len(1).map(read_one));
    }

    pub fn report(self, fragments: &mut Fragments, references: &mut References, compiled: &mut Compiled) {
        let mut extractor = Extractor::new(if self.all_docs { "all-documents#links" } else { "documents#links" });
        for (file, reading) in self.readings {
            extractor.seen += 1;
            references.documents.extend(reading.is_ok().then(|| file.to_owned()));
            match reading {
                Ok(None) => extractor.emitted += 1,
                Ok(Some(reading)) => {
                    extractor.emitted += 1;
                    extractor.faults.extend(reading.faults.faults);
                    let Reading { mentions, mut resolved, unresolved, fragments: linked, .. } = reading.reading;
                    resolved.extend(mentions.into_iter().map(|mention| mention.written));
                    references.resolved.extend((!resolved.is_empty()).then(|| (file.to_owned(), resolved)));
                    references.unresolved.extend(unresolved);
                    fragments.merge(linked);
                    references.silencers.extend(reading.comments);
                }
                Err(SourceError::Read(ReadError::Conflicted)) => {}
                Err(error) => error.degrades(&mut extractor, file),
            }
        }

        account(self.locator, self.config, &self.asked, extractor, compiled);
    }
}

/// Documents that were asked for make a graph of their own; those merely pointed to come and go.
fn account(locator: &Locator<'_>, config: &Config, asked: &[&str], mut extractor: Extractor, compiled: &mut Compiled) {
    if let Some(first) = asked.first().filter(|_| compiled.graph.nodes().len() == 0) {
        asked.iter().for_each(|file| drop(compiled.graph.document_node(file)));
        if extractor.emitted == 0 {
            extractor.empty_parse(Place::file(first), "no document could be read", "mend the files named here");
        }
    }
    if let Some(place) = config.docs_place.clone().filter(|_| config.docs.files(locator.tree()).is_empty()) {
        extractor.source_missing(
            place,
            "`docs` matches no tracked file",
            "correct its globs, or `git add` the documents",
        );
    }
    compiled.extractors.extend((!asked.is_empty() || !extractor.faults.is_empty()).then_some(extractor));
}

struct Linked {
    reading: Reading,
    comments: Vec<Silencer>,
    faults: Extractor,
}

/// `None` for a document that plainly has nothing to report, as most have.
fn read(
    locator: &Locator<'_>,
    codes: &Codes,
    file: &str,
    comments_are_read: bool,
) -> Result<Option<Box<Linked>>, SourceError> {
    let text = locator.sources.glance(file)?;
    let is_sound = |destination: &str| {
        let is_plain = !destination.contains(['#', '%', '\\', '(', '<', '&']);
        destination.starts_with("http://")
            || destination.starts_with("https://")
            || (is_plain
                && path::join(path::parent(file), destination).is_some_and(|target| locator.tree().has(&target)))
    };
    let has_html = !links::in_html(&text.content).all(is_sound);
    let is_guest = is_guest(locator.tree(), file);
    let (mut faults, mut comments) = (Extractor::new(""), Vec::new());
    let reading = if is_guest || silencers::may_be_in(&text.content) {
        let document = locator.sources.parse_once(text.clone())?;
        if !comments_are_read {
            comments = silencers::read(&document, codes, &mut faults);
        }
        match is_guest {
            true => Reading::of_instructions(locator, &document, None, &Owned::default()),
            false => Reading::of_plain(locator, &text, &Outline::of(document), has_html),
        }
    } else if !has_html && links::possible_destinations(&text.content).all(is_sound) {
        return Ok(None);
    } else {
        Reading::of_plain(locator, &text, &locator.sources.skim(text.clone())?, has_html)
    };
    Ok(Some(Box::new(Linked { reading, comments, faults })))
}

fn is_page(file: &str) -> bool {
    path::is_markdown(file) || file.ends_with(".mdx")
}

/// A hub within a skill, or the hub of a folder of samples, is no part of the layer and may yet describe this repository.
fn is_guest(tree: &Tree, file: &str) -> bool {
    let folder = path::parent(file);
    HUB_NAMES.contains(&path::file_name(file))
        && !FOREIGN_FOLDERS.names_folder_of(folder)
        && (SAMPLE_FOLDERS.contains(&path::file_name(folder)) || dialect::is_in_skill(tree, file))
}
