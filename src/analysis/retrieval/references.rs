//! Links and backticked paths in running text: their edges, and those that have gone stale.

use std::collections::{BTreeSet, HashSet};

use rayon::prelude::*;

use super::edges::{document_node, pointing};
use super::plain_documents::{self, Wanted};
use crate::check::dead_anchor::Fragments;
use crate::check::dead_link;
use crate::check::stale_path::{self, Mention};
use crate::config::Config;
use crate::extract::links;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::graph::{self, Edge, Graph};
use crate::model::place::Place;
use crate::model::{Compiled, path};
use crate::resolve::layer::{Form, Layer, Member, Role};
use crate::resolve::locator::{Found, Locator, Presence};
use crate::resolve::scope::Scope;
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
    let Followed { uncertain, mut fragments, mut pointed, documents } =
        follow_members(locator, layer, &owned, compiled);
    pointed.extend(layer.members.iter().filter(|(_, member)| member.role > Role::Prompt).map(|(file, _)| file.clone()));
    let stated = compiled.graph.edges().iter().filter(|edge| owned.contains(&edge.place));
    pointed.extend(stated.filter_map(|edge| compiled.graph.node(&edge.target)?.path.clone()));

    let wanted = Wanted::new(locator, config, all_docs, pointed);
    layer.linked_documents =
        documents + plain_documents::check(locator, config, &wanted, layer, &mut fragments, compiled);
    compiled.findings.extend(fragments.judge(locator.sources));
    drop_links_that_records_own(&mut compiled.findings);
    uncertain
}

#[derive(Default)]
struct Followed {
    uncertain: Vec<Finding>,
    fragments: Fragments,
    /// The documents that a reader is sent to.
    pointed: BTreeSet<String>,
    documents: usize,
}

fn follow_members(locator: &Locator<'_>, layer: &Layer, owned: &HashSet<Place>, compiled: &mut Compiled) -> Followed {
    let documents: Vec<(&Member, &Document)> = layer
        .members
        .values()
        .filter(|member| member.role <= Role::Prompt)
        .filter_map(|member| Some((member, &**member.document.as_ref()?)))
        .collect();
    let scan = |(member, document): &(&Member, &Document)| {
        (stale_path::scan(locator, member, document, owned), dead_link::scan(locator, document, Some(member), owned))
    };
    let scans: Vec<_> = documents.par_iter().with_max_len(1).map(scan).collect();

    let mut followed = Followed { documents: documents.len(), ..Followed::default() };
    let is_closed_world = layer.pins.artifacts.is_some();
    for ((member, document), (paths, links)) in documents.iter().zip(scans) {
        let source = document_node(&mut compiled.graph, document.path());
        let named = paths.mentions.iter().map(|mention| (mention, false));
        for (mention, is_link) in named.chain(links.mentions.iter().map(|mention| (mention, true))) {
            let Found { presence, path: file, others } = &mention.found;
            let is_document =
                *presence == Presence::Tracked && path::is_markdown(file) && locator.tree().has_file(file);
            let sends_reader =
                is_link || member.is_instruction() || path::is_under(file, path::parent(document.path()));
            if is_document && others.is_empty() && sends_reader {
                followed.pointed.insert(file.clone());
            }
            connect(locator, &mut compiled.graph, &source, mention, is_link, is_document && !is_closed_world);
        }
        compiled.findings.extend(paths.findings.into_iter().chain(links.findings));
        followed.uncertain.extend(paths.uncertain.into_iter().chain(links.uncertain));
        followed.fragments.merge(links.fragments);
    }
    followed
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
