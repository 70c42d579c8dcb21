//! Compiles what names a check and what runs it into the graph.
//!
//! `roster` derives the first from instruction files, `walk` the second from executable
//! configuration, and `verdict` compares them.

pub mod answer;
pub mod calls;
pub mod computed;
pub mod edges;
pub mod guard;
pub mod read;
pub mod regex_text;
pub mod roster;
pub mod rules;

pub mod sieve;
pub mod triggers;
pub mod verdict;
pub mod walk;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use guard::{Guard, RunStatus};
use read::claims::{self, Claim};
use roster::Roster;

use verdict::Judge;

use crate::model::Compiled;
use crate::model::extractor::Extractor;
use crate::model::kept::Kept;
use crate::sources::Sources;
use crate::syntax::markdown::Document;
use crate::tasks::unit::Unit;

pub use crate::tasks::catalog::Catalog;

pub use guard::Guards;

/// The guards, judged and not yet in the graph. Deriving them needs no graph, so it runs beside the rest.
pub struct Derived {
    guards: Vec<Guard>,

    extractors: Vec<Extractor>,
}

/// What following the calls has shown.
struct Verdicts {
    /// Each with whether a computed command had to be ruled out by then.
    by_unit: BTreeMap<Unit, (RunStatus, bool)>,
    visits: usize,
    certain_calls: usize,
}

impl Derived {
    pub fn add_to(self, catalog: &Catalog<'_>, compiled: &mut Compiled) -> Guards {
        compiled.extractors.extend(self.extractors);
        let keyed = self.guards.into_iter().map(|guard| (edges::add(catalog, &guard, &mut compiled.graph), guard));
        Guards { keyed: keyed.collect() }
    }
}

pub fn derive<'a>(catalog: &'a Catalog<'a>, instructions: &[Arc<Document>], kept: &Kept) -> Derived {
    let (sources, config) = (catalog.sources, catalog.config);

    let enrol = || {
        let claims = instructions.par_iter().flat_map_iter(|document| claims::read(document));
        let claims: Vec<Claim> = claims.filter(|it| !it.is_of_its_own_skill(sources.tree())).collect();
        let mut roster = Roster::default();
        roster.add_claims(catalog, &claims);
        roster.add_pinned(catalog, instructions);
        roster
    };
    // Pinned guards are sure to need the walk, which then runs while their large files are read.
    let known = kept.take::<Verdicts>();
    let is_pinned = !config.guards.checks.is_empty() || !config.guards.filters.is_empty();
    let (roster, walked) = rayon::join(enrol, || (is_pinned && known.is_none()).then(|| verdict::walk(catalog)));
    let mut extractors = roster.extractors;

    let mut guards: Vec<Guard> = roster.guards.into_values().collect();
    let units: Vec<&Unit> = guards.iter().filter_map(|guard| guard.unit.as_ref()).collect();
    if !units.is_empty() {
        let is_enough = |known: &Verdicts| known.by_unit.keys().eq(BTreeSet::from_iter(units.iter().copied()));
        let verdicts = known.filter(is_enough).unwrap_or_else(|| {
            let judge = Judge::new(catalog, walked.unwrap_or_else(|| verdict::walk_for(catalog, &units)), &units);
            let judged = |unit: &&Unit| ((*unit).clone(), (judge.verdict(unit), judge.met_computed()));
            let by_unit = units.iter().map(judged).collect();
            let visits = &judge.certain.visits;
            let certain_calls =
                visits.iter().flat_map(|visit| &visit.runs.calls).filter(|call| call.doubt.is_none()).count();
            Verdicts { by_unit, visits: visits.len(), certain_calls }
        });
        for guard in &mut guards {
            if let Some((status, met_computed)) = guard.unit.as_ref().and_then(|unit| verdicts.by_unit.get(unit)) {
                guard.status = status.clone();
                guard.past_computed = matches!(status, RunStatus::NotInvoked) && *met_computed;
            }
        }
        extractors.push(Extractor {
            seen: verdicts.visits,
            emitted: verdicts.certain_calls,
            ..Extractor::new("guards#invocations")
        });
        kept.put(verdicts);
        count_chains_as_sources(sources, &guards);
    }
    for guard in &mut guards {
        guard.claims.sort();
        guard.claims.dedup_by(|a, b| a.file == b.file && a.line == b.line);
    }
    Derived { guards, extractors }
}

/// So that an unstaged edit to a hook or workflow is pointed out, like one to a note.
fn count_chains_as_sources(sources: &Sources, guards: &[Guard]) {
    let routes = guards
        .iter()
        .filter_map(|guard| if let RunStatus::Invoked(routes) = &guard.status { routes.first() } else { None });
    let files: BTreeSet<&str> = routes.flat_map(|route| &route.hops).map(|hop| &*hop.place.file).collect();
    files.into_iter().for_each(|file| drop(sources.text(file)));
}
