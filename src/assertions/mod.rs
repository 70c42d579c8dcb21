//! What an instruction file asserts of its repository: that a task or a name is there, that a version is so.
//!
//! A [`kind::Kind`] finds its assertions and verifies one against a snapshot. The `driver` does all the rest.

mod driver;
mod identifier;
mod kind;
pub mod kinds;
mod mention;
mod past;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use crate::git::Snapshot;
use crate::history::Timeline;
use crate::model::finding::Finding;
use crate::model::kept::Kept;
use crate::model::place::Place;
use crate::project::Project;
use crate::rule::Context;
use crate::sources::Sources;
use driver::{Driver, Examine};

/// Where two fail at the same words, the earlier speaks.
static KINDS: &[&dyn Examine] = &[
    &Driver::<kinds::package::Packages>::NEW,
    &Driver::<kinds::module::Modules>::NEW,
    &Driver::<kinds::task::Tasks>::NEW,
    &Driver::<kinds::recipe::Recipes>::NEW,
    &Driver::<kinds::skill::Skills>::NEW,
    &Driver::<kinds::dependency::Dependencies>::NEW,
    &Driver::<kinds::version::Versions>::NEW,
    &Driver::<kinds::name::Names>::NEW,
    &Driver::<kinds::location::Locations>::NEW,
    &Driver::<kinds::count::Counts>::NEW,
];

/// By document, one line for each assertion that is not absent. A baseline stores it, under the kind's name.
pub type Held = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
pub struct Assertions {
    /// How many were looked up, by kind.
    pub checked: BTreeMap<&'static str, usize>,
    pub held: BTreeMap<&'static str, Held>,
    pub failures: Vec<Failure>,
}

/// An assertion that does not hold, whether or not that is worth saying.
pub struct Failure {
    pub kind: &'static str,
    pub standing: Standing,
    /// What is reported, or would be.
    pub finding: Finding,
    pub evidence: Vec<String>,
    pub doubts: Vec<String>,
    key: String,
    is_absent: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// The snapshot alone shows it to be a fault.
    Evident,
    /// History shows that it held.
    Lost,
    /// It held too, but the text may be as good as ever.
    Harmless,
    /// Nothing ties it to this repository.
    Unsure,
    /// The text knows, or does not mind.
    Excused,
}

/// Whether the kinds that must read all the code are asked.
#[derive(Clone, Default)]
pub enum CodeSearch {
    #[default]
    Off,
    On,
    /// The first run searches, and later ones take its answers. An editor starts anew when files change on disk.
    Once(Arc<Kept>),
}

/// Kept once the kinds have seen the samples, and are kept themselves.
struct Sampled;

pub fn examine(context: &Context<'_>, project: &Project<'_>, search: &CodeSearch) -> Assertions {
    let kinds = KINDS.iter().filter(|kind| !matches!(search, CodeSearch::Off) || !kind.searches_code());
    let answers = if let CodeSearch::Once(answers) = search { Some(&**answers) } else { None };
    Assertions::of(kinds, context, project, answers)
}

/// What holds of the kinds that search the code. Only a record that is stored needs to know.
pub fn held_in_code(context: &Context<'_>) -> BTreeMap<&'static str, Held> {
    let project = Project::new(context.sources, context.config);
    let no_history = crate::history::History::new(&Default::default());
    let context = Context { history: &no_history, ..*context };
    Assertions::of(KINDS.iter().filter(|kind| kind.searches_code()), &context, &project, None).held
}

/// A finding for each assertion that a search of the code could yet fail, to tell whether an allowance is meant for it.
pub fn unverified(context: &Context<'_>, project: &Project<'_>) -> Vec<Finding> {
    KINDS.iter().filter(|kind| kind.searches_code()).flat_map(|kind| kind.outlines(context, project)).collect()
}

/// Whether the code of `other` may lack something that this snapshot's has, and that the instructions assert.
pub fn may_break_in(context: &Context<'_>, other: &Snapshot) -> bool {
    KINDS.iter().any(|kind| kind.searches_code() && kind.may_break_in(context, other))
}

impl Assertions {
    fn of<'k>(
        kinds: impl Iterator<Item = &'k &'static dyn Examine>,
        context: &Context<'_>,
        project: &Project<'_>,
        answers: Option<&Kept>,
    ) -> Self {
        let kinds: Vec<&dyn Examine> = kinds.copied().collect();
        let of = |searches_code: bool, samples: &[&Project<'_>]| {
            let chosen = kinds.par_iter().enumerate().filter(|(_, kind)| kind.searches_code() == searches_code);
            chosen.map(|(rank, kind)| (rank, kind.examine(context, project, samples, answers))).collect::<Vec<_>>()
        };
        // The search of the code needs no history to begin, so it runs while another thread reads the log.
        let (mut examined, others) = rayon::join(
            || of(true, &[]),
            || {
                if project.kept.take::<Sampled>().is_some() {
                    return of(false, &[]);
                }
                let present = Sources::new(context.sources.snapshot.afresh(), None);
                let earlier = Vec::from_iter(past::samples(context).into_iter().map(|it| Sources::new(it, None)));
                // The present one first, since it names the manifests that do not parse.
                project.manifests();
                let samples = Vec::from_iter([&present].into_iter().chain(&earlier).map(|it| project.beside(it)));
                samples.par_iter().for_each(|sample| _ = sample.manifests());
                of(false, &Vec::from_iter(&samples))
            },
        );
        project.kept.put(Sampled);
        examined.extend(others);
        examined.sort_by_key(|(rank, _)| *rank);
        let (mut all, mut reported) = (Self::default(), Places::default());
        for (_, mut one) in examined {
            // The tasks of one command share its place, so within a kind only a part of a place gives way.
            one.failures.retain(|it| {
                !reported
                    .neighbours(&it.finding.place)
                    .any(|other| other.contains(&it.finding.place) || it.finding.place.contains(other))
            });
            reported.0.extend(one.failures.iter().filter(|it| it.is_reported()).map(|it| it.finding.place.clone()));
            one.failures.retain(|it| {
                !reported
                    .neighbours(&it.finding.place)
                    .any(|other| *other != it.finding.place && other.contains(&it.finding.place))
            });
            all.checked.extend(one.checked);
            all.held.extend(one.held);
            all.failures.extend(one.failures);
        }
        all
    }

    /// The findings of one kind, for its rule.
    pub fn reported(&self, kind: &str) -> Vec<Finding> {
        self.failures.iter().filter(|it| it.kind == kind && it.is_reported()).map(|it| it.finding.clone()).collect()
    }

    pub fn unreported(&self) -> impl Iterator<Item = &Failure> {
        self.failures.iter().filter(|it| !it.is_reported())
    }

    /// What held in an earlier run and no longer does, less what the snapshot alone shows. That run is the one which
    /// `before` remembers; or the base of `timeline`, if it has one.
    pub fn lost_since<'b>(&self, before: impl Fn(&str) -> &'b Held, timeline: Timeline<'_>) -> Vec<Finding> {
        let has_base = !timeline.bases().is_empty();
        let is_lost = |it: &&Failure| match it.standing {
            Standing::Lost if has_base => true,
            Standing::Lost => driver::was_better(before(it.kind), it),
            // If no commit since the base lost it, it is the words that told where to look that have changed.
            Standing::Unsure => driver::was_better(before(it.kind), it) && !timeline.reaches_base(),
            Standing::Evident | Standing::Harmless | Standing::Excused => false,
        };
        self.failures.iter().filter(is_lost).map(|it| it.finding.clone()).collect()
    }
}

impl Failure {
    fn is_reported(&self) -> bool {
        matches!(self.standing, Standing::Evident | Standing::Lost)
    }
}

#[derive(Default)]
struct Places(BTreeSet<Place>);

impl Places {
    fn neighbours<'a>(&'a self, place: &'a Place) -> impl Iterator<Item = &'a Place> {
        self.0.range(..place).next_back().into_iter().chain(self.0.range(place..).take(2))
    }
}
