//! Compiles the retrieval topology: find the documents, derive routes and claims apart, then compare.

use crate::config::Config;
use crate::instructions::inventory;
use crate::instructions::layer::Layer;
use crate::instructions::loading::Settings;
use crate::instructions::locator::Locator;
use crate::loading::loads;
use crate::loading::rules::{broken_import, never_loaded, scope_ignored, truncated};
use crate::model::Compiled;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::references::scan;
use crate::routing::rules::{dead_scope, missing_path, multi_claim};
use crate::routing::{agreement, claims, edges, maps, notes, orphans, pointers, routes};
use crate::sources::Sources;

/// Finds the documents and the maps, and declares their nodes.
pub(super) fn discover(sources: &Sources, config: &Config, compiled: &mut Compiled) -> (Layer, Settings) {
    let folders = notes::note_folders(sources, config);
    let (mut layer, settings) = inventory::take(sources, config, &folders, compiled);
    maps::read(sources, config, &folders, &mut layer, compiled);
    inventory::account(sources, &mut layer, compiled);
    edges::declare(sources, &layer, &mut compiled.graph);
    (layer, settings)
}

/// Adds the edges and the findings. Returns the uncertain findings.
pub(super) fn compile(
    sources: &Sources,
    config: &Config,
    all_docs: bool,
    layer: &mut Layer,
    settings: &Settings,
    compiled: &mut Compiled,
) -> Vec<Finding> {
    let manifests = layer.manifests.clone();
    let locator = Locator::new(sources, &manifests);
    layer.routes = routes::resolve(&locator, layer);
    claims::derive(&locator, layer, compiled);
    layer.loads = loads::derive(sources, layer, settings);
    let pointers = pointers::read(&locator, layer, compiled);

    let mut findings = agreement::run(sources.tree(), layer);
    findings.extend(multi_claim::run(layer));
    findings.extend(missing_path::run(&locator, layer, &pointers));
    findings.extend(dead_scope::run(&locator, layer));
    findings.extend(broken_import::run(&locator, layer));
    findings.extend(never_loaded::run(sources, layer, settings));
    findings.extend(scope_ignored::run(layer));
    findings.extend(truncated::run(sources, layer));
    compiled.findings.extend(findings);

    edges::connect(layer, &pointers, compiled);
    let (uncertain, fragments) = scan::follow(&locator, config, all_docs, layer, &pointers, compiled);
    let (dead_anchors, orphans) =
        rayon::join(|| fragments.judge(sources), || orphans::run(sources, config, layer, &compiled.graph));
    edges::declare_orphans(&orphans, &mut compiled.graph);
    compiled.findings.extend(dead_anchors.into_iter().chain(orphans));
    scan::drop_links_that_records_own(&mut compiled.findings);
    drop_references_to_lost_sources(layer, &mut compiled.findings);
    uncertain
}

/// A pinned source that is gone is one `parser_failure`, however many places name it.
fn drop_references_to_lost_sources(layer: &Layer, findings: &mut Vec<Finding>) {
    let is_lost = |subject: &str| {
        layer.members.get(subject).is_some_and(|member| member.document.is_none())
            || layer.lost_notes().any(|note| note == subject)
    };
    findings.retain(|finding| finding.code != Code::Dangling || !is_lost(&finding.subject));
}
