//! Links and backticked paths in running text: their edges, and those that have gone stale.

use std::collections::{BTreeSet, HashSet};

use rayon::prelude::*;

use super::edges::{document_node, pointing};
use crate::check::dead_link::{self, Links};
use crate::check::stale_path::{self, Mention};
use crate::config::Config;
use crate::extract::words::{FOREIGN_FOLDERS, HISTORY_NAMES};
use crate::extract::{links, silencers};
use crate::git::ReadError;
use crate::model::code::Code;
use crate::model::extractor::Extractor;
use crate::model::finding::Finding;
use crate::model::graph::{self, Edge, Graph};
use crate::model::place::Place;
use crate::model::{Compiled, path};
use crate::resolve::layer::{Form, Layer, Member, Role};
use crate::resolve::locator::{Locator, Presence};
use crate::resolve::scope::Scope;
use crate::sources::SourceError;
use crate::syntax::markdown::{Document, InlineKind};

/// The tracked Markdown files that a document links or names.
pub fn documents_named(locator: &Locator<'_>, document: &Document, base: &str) -> Vec<String> {
    let written = document.blocks.iter().flat_map(|block| &block.inlines).filter_map(|inline| match inline.kind {
        InlineKind::Link => links::local(&inline.text).map(|(file, _)| file),
        InlineKind::Code => Some(inline.text.trim_start_matches('@').to_owned()),
        _ => None,
    });
    let found = written
        .filter(|file| path::is_markdown(file))
        .filter_map(|file| locator.existing(&file, &[path::parent(document.path()), base, ""]));
    found
        .filter(|found| found.others.is_empty() && locator.tree().has_file(&found.path))
        .map(|found| found.path)
        .collect()
}

/// Returns the paths that do not resolve and are too uncertain to report.
pub fn follow(
    locator: &Locator<'_>,
    config: &Config,
    all_docs: bool,
    layer: &mut Layer,
    pointers: &[Scope],
    compiled: &mut Compiled,
) -> Vec<Finding> {
    let owned = owned_places(layer, pointers, &compiled.findings);
    let documents: Vec<(&Member, &Document)> = layer
        .members
        .values()
        .filter(|member| member.role <= Role::Prompt)
        .filter_map(|member| Some((member, &**member.document.as_ref()?)))
        .collect();
    let scan = |(member, document): &(&Member, &Document)| {
        (stale_path::scan(locator, member, document, &owned), dead_link::scan(locator, document, Some(member), &owned))
    };
    let scans: Vec<_> = documents.par_iter().with_max_len(1).map(scan).collect();

    let (mut uncertain, mut fragments, mut pointed) = (Vec::new(), Vec::new(), BTreeSet::new());
    let is_closed_world = layer.pins.artifacts.is_some();
    for ((member, document), (paths, links)) in documents.iter().zip(scans) {
        let source = document_node(&mut compiled.graph, document.path());
        for (mention, is_link) in paths
            .mentions
            .iter()
            .map(|mention| (mention, false))
            .chain(links.mentions.iter().map(|mention| (mention, true)))
        {
            let is_document = mention.found.presence == Presence::Tracked
                && path::is_markdown(&mention.found.path)
                && locator.tree().has_file(&mention.found.path);
            if is_document
                && mention.found.others.is_empty()
                && (is_link
                    || member.is_instruction()
                    || path::is_under(&mention.found.path, path::parent(document.path())))
            {
                pointed.insert(mention.found.path.clone());
            }
            connect(locator, &mut compiled.graph, &source, mention, is_link, is_document && !is_closed_world);
        }
        compiled.findings.extend(paths.findings.into_iter().chain(links.findings));
        uncertain.extend(paths.uncertain.into_iter().chain(links.uncertain));
        fragments.extend(links.fragments);
    }

    pointed.extend(layer.members.iter().filter(|(_, member)| member.role > Role::Prompt).map(|(file, _)| file.clone()));
    pointed.extend(
        compiled
            .graph
            .edges()
            .iter()
            .filter(|edge| owned.contains(&edge.place))
            .filter_map(|edge| compiled.graph.node(&edge.target)?.path.clone()),
    );
    pointed.retain(|file| {
        path::is_markdown(file) && !HISTORY_NAMES.found_in(file) && !FOREIGN_FOLDERS.names_folder_of(file)
    });
    let asked = asked_for(locator, config, all_docs);
    let mut others: Vec<&str> = pointed.iter().map(String::as_str).chain(asked.iter().copied()).collect();
    others.sort_unstable();
    others.dedup();
    others.retain(|file| {
        locator.tree().has_file(file)
            && !config.exclude.matches(file)
            && layer.role(file).is_none_or(|role| role > Role::Prompt)
    });

    let mut extractor = Extractor::new(if all_docs { "all-documents#links" } else { "documents#links" });
    let checked: Vec<_> = others
        .par_iter()
        .with_max_len(1)
        .map(|file| check_links(locator, file, layer.role(file) == Some(Role::Routed)))
        .collect();
    for (file, checked) in others.iter().zip(checked) {
        extractor.seen += 1;
        match checked {
            Ok((links, comments, faults)) => {
                extractor.emitted += 1;
                extractor.faults.extend(faults.faults);
                compiled.findings.extend(links.findings);
                fragments.extend(links.fragments);
                layer.silencers.extend(comments);
            }
            Err(SourceError::Read(ReadError::Conflicted)) => {}
            Err(error) => error.degrades(&mut extractor, file),
        }
    }
    compiled.findings.extend(dead_link::anchors(locator, &fragments));
    drop_links_that_records_own(&mut compiled.findings);
    layer.linked_documents = documents.len() + extractor.emitted;
    // Documents that were asked for make a graph of their own; those merely pointed to come and go.
    if let Some(first) = asked.first().filter(|_| compiled.graph.nodes().len() == 0) {
        asked.iter().for_each(|file| drop(document_node(&mut compiled.graph, file)));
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
    uncertain
}

/// A record's `$links` edge has reported the same dead link already.
fn drop_links_that_records_own(findings: &mut Vec<Finding>) {
    let key = |finding: &Finding| {
        (
            finding.place.file.clone(),
            finding.place.line,
            path::file_name(finding.subject.split('#').next().unwrap_or("")).to_owned(),
        )
    };
    let owned: HashSet<_> = findings.iter().filter(|finding| finding.code == Code::MissingTarget).map(key).collect();
    findings.retain(|finding| owned.is_empty() || finding.code != Code::Dangling || !owned.contains(&key(finding)));
}

/// Where a map, header or pointer table has stated a path, which is then not prose as well.
fn owned_places(layer: &Layer, pointers: &[Scope], findings: &[Finding]) -> HashSet<Place> {
    let routed = layer.routes.iter().map(|route| &route.scope).filter(|scope| scope.presence != Presence::Missing);
    let claimed = layer.claims.iter().filter(|claim| {
        claim.scope.presence != Presence::Missing
            || layer.declarations.get(&claim.note).is_some_and(|declared| declared.form != Form::Header)
    });
    let scopes = routed.chain(claimed.map(|claim| &claim.scope)).chain(pointers).map(|scope| &scope.token.place);
    let targets = layer.maps.iter().flat_map(|map| {
        map.rows
            .iter()
            .flat_map(|row| &row.targets)
            .filter(|target| map.strict || (target.path.is_some() && !target.is_link))
    });
    scopes
        .chain(targets.map(|target| &target.place))
        .chain(findings.iter().map(|finding| &finding.place))
        .cloned()
        .collect()
}

fn asked_for<'a>(locator: &Locator<'a>, config: &Config, all_docs: bool) -> Vec<&'a str> {
    let (tree, snapshot) = (locator.tree(), &locator.sources.snapshot);
    let every = tree.paths().take(if all_docs { usize::MAX } else { 0 }).filter(|file| path::is_markdown(file));
    let every = every.filter(|file| !FOREIGN_FOLDERS.names_folder_of(file) || config.include.matches(file));
    let files = every.chain(config.docs.files(tree).into_iter().filter(|file| path::is_markdown(file)));
    files.filter(|file| !snapshot.is_symlink(file) && !config.exclude.matches(file)).collect()
}

type Checked = (Links, Vec<crate::model::silencer::Silencer>, Extractor);

/// Nothing of the document is kept: there may be thousands.
fn check_links(locator: &Locator<'_>, file: &str, comments_are_read: bool) -> Result<Checked, SourceError> {
    let mut faults = Extractor::new("");
    let text = locator.sources.glance(file)?;
    // Most documents need no parse: all that could be a link leaves the repository, or is plainly a tracked path.
    let is_sound = |destination: &str| {
        let is_plain = !destination.contains(['#', '%', '\\', '(', '<', '&']);
        destination.starts_with("http://")
            || destination.starts_with("https://")
            || (is_plain
                && path::join(path::parent(file), destination).is_some_and(|target| locator.tree().has(&target)))
    };
    if links::possible_destinations(&text.content).all(is_sound) && !silencers::may_be_in(&text.content) {
        return Ok((Links::default(), Vec::new(), faults));
    }
    let document = locator.sources.parse_once(text)?;
    let comments = if comments_are_read { Vec::new() } else { silencers::read(&document, &mut faults) };
    let links = dead_link::scan(locator, &document, None, &HashSet::new());
    Ok((Links { mentions: Vec::new(), ..links }, comments, faults))
}

fn connect(
    locator: &Locator<'_>,
    graph: &mut Graph,
    source: &str,
    mention: &Mention,
    is_link: bool,
    as_document: bool,
) {
    let (file, observation) = (&mention.found.path, mention.found.presence.observation());
    let target = match as_document {
        true => document_node(graph, file),
        false if locator.tree().has_folder(file) || mention.written.ends_with('/') => {
            graph.folder_node(file, observation)
        }
        false => graph.file_node(file, observation),
    };
    if target != source && !file.is_empty() {
        let edge = pointing(source.to_owned(), target, &mention.place, &mention.written);
        graph.add_edge(if is_link { edge } else { Edge { relation: graph::MENTIONS.to_owned(), ..edge } });
    }
}
