//! Links and backticked paths in running text: their edges, and those that have gone stale.

use std::collections::HashSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::dead_link::{self, Links};
use super::fragments::Fragments;
use super::paths::{self, Mention, Paths};
use super::plain_documents::PlainDocuments;
use crate::config::Config;
use crate::instructions::layer::{Form, Layer, Member, Role};
use crate::instructions::locator::{Found, Locator, Presence};
use crate::instructions::scope::Scope;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::graph::{self, Edge, Graph};
use crate::model::place::Place;
use crate::model::{Compiled, path};
use crate::prose::links;
use crate::routing::edges::{document_node, pointing};
use crate::syntax::markdown::{Document, InlineKind, Outline};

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

/// Returns the paths that do not resolve and are too uncertain to report, and the links to headings.
pub fn follow(
    locator: &Locator<'_>,
    config: &Config,
    all_docs: bool,
    layer: &mut Layer,
    pointers: &[Scope],
    compiled: &mut Compiled,
) -> (Vec<Finding>, Fragments) {
    let owned = owned_places(layer, pointers, &compiled.findings);
    let stated = compiled.graph.edges().iter().filter(|edge| owned.contains(&edge.place));
    let stated = stated.filter_map(|edge| compiled.graph.node(&edge.target)?.path.as_deref());
    let routed = layer.members.iter().filter(|(_, member)| member.role > Role::Prompt).map(|(file, _)| file.as_str());

    // Plain documents are the largest, so each is read as soon as it is known, beside the other work.
    let mut plain = PlainDocuments::new(locator, config, layer, all_docs);
    let (scans, ()) = rayon::join(|| scan_members(locator, layer, &owned), || plain.read(stated.chain(routed)));
    let is_closed_world = layer.pins.artifacts.is_some();
    rayon::join(
        || scans.iter().for_each(|scan| scan.connect(locator, is_closed_world, &mut compiled.graph)),
        || plain.read(scans.iter().flat_map(|scan| scan.pointed(locator))),
    );

    let (members, mut uncertain, mut fragments) = (scans.len(), Vec::new(), Fragments::default());
    for Scan { paths, links, .. } in scans {
        compiled.findings.extend(paths.findings.into_iter().chain(links.findings));
        uncertain.extend(paths.uncertain.into_iter().chain(links.uncertain));
        fragments.merge(links.fragments);
    }
    let (documents, comments) = plain.report(&mut fragments, compiled);
    layer.linked_documents = members + documents;
    layer.silencers.extend(comments);
    (uncertain, fragments)
}

/// What one document of the layer names and links.
struct Scan<'a> {
    member: &'a Member,
    file: &'a str,
    paths: Paths,
    links: Links,
}

fn scan_members<'a>(locator: &Locator<'_>, layer: &'a Layer, owned: &HashSet<Place>) -> Vec<Scan<'a>> {
    let documents: Vec<(&Member, &Arc<Document>)> = layer
        .members
        .values()
        .filter(|member| member.role <= Role::Prompt)
        .filter_map(|member| Some((member, member.document.as_ref()?)))
        .collect();
    let scan = |(member, document): (&'a Member, &'a Arc<Document>)| Scan {
        member,
        file: document.path(),
        paths: paths::scan(locator, member, document, owned),
        links: dead_link::scan(locator, &Outline::of(document.clone()), Some(member), owned),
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
        let source = document_node(graph, self.file);
        for (mention, is_link) in self.mentions() {
            let (file, observation) = (&mention.found.path, mention.found.presence.observation());
            let target = if !is_closed_world && is_document(locator, &mention.found) {
                document_node(graph, file)
            } else if locator.tree().has_folder(file) || mention.written.ends_with('/') {
                graph.folder_node(file, observation)
            } else {
                graph.file_node(file, observation)
            };
            if target != source && !file.is_empty() {
                let edge = pointing(source.clone(), target, &mention.place, &mention.written);
                graph.add_edge(if is_link { edge } else { Edge { relation: graph::MENTIONS.to_owned(), ..edge } });
            }
        }
    }
}

fn is_document(locator: &Locator<'_>, found: &Found) -> bool {
    found.presence == Presence::Tracked && path::is_markdown(&found.path) && locator.tree().has_file(&found.path)
}

/// A record's `$links` edge has reported the same dead link already.
pub fn drop_links_that_records_own(findings: &mut Vec<Finding>) {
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
