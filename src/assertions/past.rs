//! Which commit broke an assertion: the same `verify`, on earlier snapshots.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rayon::prelude::*;

use super::kind::{Assertion, Break, Kind, Loss, Verdict, Witness};
use crate::git::{ReadError, Snapshot};
use crate::history::{Age, Passage, Timeline, ladder};
use crate::model::path;
use crate::model::place::Place;
use crate::project::Project;
use crate::prose::cues::Cue;
use crate::rule::Context;
use crate::sources::Sources;

/// How far before its writing an evident fault is looked for, so that its finding can say what became of it.
const COMMITS_BEFORE_WRITING: [Age; 4] = [1, 8, 64, 512];
/// How often one search starts again because the witness moved to another file.
const MOST_WITNESSES: usize = 8;

/// An assertion, and its present verdict, which is a failure.
pub type Question<'a, D> = (&'a Assertion<D>, &'a Verdict);

pub struct Past<'a, 'p, K> {
    pub kind: &'a K,
    pub timeline: Timeline<'a>,
    pub now: &'a Project<'p>,
}

/// A state in which an assertion held.
#[derive(Clone)]
struct Held {
    age: Age,
    witness: Place,
}

/// The change that broke an assertion.
#[derive(Clone)]
struct Ending {
    last: Held,
    successor: Option<String>,
}

/// The bases of the run; or what has since changed of a few states, back to the writing of the oldest instruction file.
pub fn samples(context: &Context<'_>) -> Vec<Snapshot> {
    let timeline = context.timeline();
    if !timeline.is_open() || !timeline.has_no_base() {
        return timeline.bases().iter().map(Snapshot::afresh).collect();
    }
    let documents = context.inventory.instructions();
    let oldest = documents.par_iter().map(|it| timeline.passage(it.path(), "").written()).max().unwrap_or(0);
    let between = ladder(oldest).map(|age| age + age / 2).filter(|age| (3..oldest).contains(age));
    timeline.sweep(ladder(oldest).chain(between)).into_iter().map(|(_, part)| part).collect()
}

/// The text knows that it is gone, speaks of another day, or wants it gone.
pub fn is_excused<K: Kind>(cues: &[Cue]) -> bool {
    cues.contains(&Cue::Gone) || cues.contains(&Cue::Logged) || (!K::IS_PLAINLY_MEANT && cues.contains(&Cue::Forbidden))
}

impl<K: Kind> Past<'_, '_, K> {
    /// Those that the files which differ bear out in `before` and not in `after`.
    pub fn touched<'q>(
        &self,
        asked: Vec<&'q Assertion<K::Detail>>,
        before: &Snapshot,
        after: &Snapshot,
    ) -> Vec<&'q Assertion<K::Detail>> {
        let changes = if asked.is_empty() { Vec::new() } else { after.changes_since(before) };
        let files: Vec<&str> = changes.iter().map(|change| &*change.path).collect();
        let [before, after] = [before, after].map(|it| self.verify(&asked, Some(it.part(&files))));
        let is_touched = |(before, after): (&Verdict, &Verdict)| after.fails() && before.better_than(after).is_some();
        asked
            .into_iter()
            .zip(before.iter().zip(&after).map(is_touched))
            .filter_map(|(it, is)| is.then_some(it))
            .collect()
    }

    /// For each question, the change that broke it. In a run with bases, only if each of those still had it.
    pub fn losses(&self, questions: &[Question<'_, K::Detail>]) -> Vec<Option<Loss>> {
        if questions.is_empty() || !self.timeline.is_open() {
            return vec![None; questions.len()];
        }
        let passage = |(it, _): &Question<'_, K::Detail>| {
            (!is_excused::<K>(&it.cues())).then(|| self.timeline.passage(&it.place.file, &it.word))
        };
        let mut passages: Vec<Option<Passage>> = questions.par_iter().map(passage).collect();
        for base in self.timeline.bases() {
            let open: Vec<usize> = (0..questions.len()).filter(|index| passages[*index].is_some()).collect();
            let witnesses = self.witnesses(questions, &open, || Some(self.of_base(base)));
            open.iter().zip(witnesses).filter(|(_, it)| it.is_none()).for_each(|(index, _)| passages[*index] = None);
        }
        let held = self.probe(questions, &passages);
        // One search serves all the places of an assertion.
        let mut searches = HashMap::new();
        for (question, held) in questions.iter().zip(&held).filter_map(|(it, held)| Some((*it, held.as_ref()?))) {
            searches.insert((question.0.key.as_str(), held.age), (question, held.clone()));
        }
        let (keys, (sought, held_by)): (Vec<_>, (Vec<_>, Vec<_>)) = searches.into_iter().unzip();
        let breaks: HashMap<_, _> =
            keys.into_iter().zip(self.endings(&sought, self.last_held(&sought, held_by))).collect();
        let loss = |index: usize| {
            let (assertion, passage) = (questions[index].0, passages[index].as_ref()?);
            let Ending { last: Held { age, witness }, successor } =
                breaks.get(&(&*assertion.key, held[index].as_ref()?.age))?.clone();
            let wording = passage.wording(self.timeline, assertion.place.line, age);
            // A change that takes a thing out and writes of it is at odds with itself.
            let was_asserted = passage.was_there(self.timeline, age) || !self.timeline.has_no_base();
            let read = || self.timeline.text(age, &witness.file);
            let lost_folders = path::ancestors(&witness.file).filter(|it| !self.now.tree().has_folder(it)).collect();
            let tie = self.kind.tie(assertion, &Witness { file: &witness.file, read: &read, lost_folders });
            Some(Loss { commit: self.timeline.commit(age - 1), age, witness, successor, was_asserted, wording, tie })
        };
        (0..questions.len()).into_par_iter().map(loss).collect()
    }

    /// The newest of a few states, back to its writing, in which each held. The questions share each state.
    fn probe(&self, questions: &[Question<'_, K::Detail>], passages: &[Option<Passage>]) -> Vec<Option<Held>> {
        let written = |passage: &Passage| match self.timeline.has_no_base() {
            true => passage.written(),
            false => self.timeline.at_most(Age::MAX),
        };
        let open = passages.iter().enumerate().filter_map(|(index, it)| Some((index, written(it.as_ref()?))));
        if K::SEARCHES_CODE {
            return self.probe_code(questions, &open.collect());
        }
        let mut by_age: BTreeMap<Age, Vec<usize>> = BTreeMap::new();
        for (index, oldest) in open {
            let before = COMMITS_BEFORE_WRITING.iter().filter(|_| questions[index].0.is_evident);
            let since = ladder(oldest).filter(|age| *age == oldest || !questions[index].0.is_incidental);
            for age in since.chain(before.map(|distance| self.timeline.at_most(oldest.saturating_add(*distance)))) {
                by_age.entry(age).or_default().push(index);
            }
        }
        let mut held: Vec<Option<Held>> = vec![None; questions.len()];
        for (age, mut open) in by_age.into_iter().filter(|(age, _)| *age > 0) {
            open.retain(|index| held[*index].is_none());
            for (index, witness) in open.iter().zip(self.witnesses(questions, &open, || self.state(age))) {
                held[*index] = witness.map(|witness| Held { age, witness });
            }
        }
        held
    }

    /// As [`Self::probe`], at the `oldest` age of each question alone. Each file is searched once, in the newest state that has it.
    fn probe_code(&self, questions: &[Question<'_, K::Detail>], oldest: &BTreeMap<usize, Age>) -> Vec<Option<Held>> {
        let search = |(age, part): (Age, Snapshot)| {
            let open: Vec<usize> =
                oldest.iter().filter(|(_, oldest)| age <= **oldest).map(|(index, _)| *index).collect();
            let witnesses = self.witnesses(questions, &open, || Some(part)).into_iter().zip(open);
            Vec::from_iter(witnesses.filter_map(|(witness, index)| Some((index, Held { age, witness: witness? }))))
        };
        let found: Vec<_> = self
            .timeline
            .sweep(BTreeSet::from_iter(oldest.values().copied()))
            .into_par_iter()
            .flat_map_iter(search)
            .collect();
        let mut held: Vec<Option<Held>> = vec![None; questions.len()];
        found.into_iter().for_each(|(index, newest)| _ = held[index].get_or_insert(newest));
        // A name that came only after the text did is a namesake. Most often the same witness had it then.
        let counts = |index: usize, Held { witness, .. }: &Held| {
            let holds_in = |state| self.witnesses(questions, &[index], || state)[0].is_some();
            holds_in(self.timeline.part(oldest[&index], &[&witness.file])) || holds_in(self.state(oldest[&index]))
        };
        held.into_par_iter().enumerate().map(|(index, held)| held.filter(|it| counts(index, it))).collect()
    }

    /// For each question, the last state in which it held. Those that one commit broke share the look at its whole state.
    fn last_held(&self, questions: &[Question<'_, K::Detail>], mut held: Vec<Held>) -> Vec<Held> {
        let mut open = Vec::from_iter(0..questions.len());
        for turn in 0..=MOST_WITNESSES {
            let bisect = |index: &usize| self.bisect(questions[*index], &held[*index], turn < MOST_WITNESSES);
            let last: Vec<Held> = open.par_iter().map(bisect).collect();
            open.iter().zip(last).for_each(|(index, last)| held[*index] = last);
            let by_another = |(age, asked): (Age, Vec<usize>)| {
                let witnesses = self.witnesses(questions, &asked, || self.state(age - 1)).into_iter().zip(asked);
                Vec::from_iter(
                    witnesses
                        .filter_map(move |(witness, index)| Some((index, Held { age: age - 1, witness: witness? }))),
                )
            };
            let still: Vec<_> =
                by_age(&held, open).into_par_iter().filter(|(age, _)| *age > 1).flat_map_iter(by_another).collect();
            open = still.iter().map(|(index, _)| *index).collect();
            still.into_iter().for_each(|(index, later)| held[index] = later);
        }
        held
    }

    /// The last state in which it held. With `by_witness`, the probes read the witness's file alone, if that tells.
    fn bisect(&self, question: Question<'_, K::Detail>, held: &Held, by_witness: bool) -> Held {
        let witness_in = |age, is_part: bool| {
            let list = || if is_part { self.timeline.part(age, &[&held.witness.file]) } else { self.state(age) };
            self.witnesses(&[question], &[0], list).pop()?
        };
        let is_part = by_witness && witness_in(held.age, true).is_some() && witness_in(0, true).is_none();
        let age = self.timeline.bisect(held.age, 0, |age| witness_in(age, is_part).is_some());
        Held { age, witness: witness_in(age, is_part).unwrap_or_else(|| held.witness.clone()) }
    }

    /// What the change after each `last` state made of its question.
    fn endings(&self, questions: &[Question<'_, K::Detail>], last: Vec<Held>) -> Vec<Ending> {
        let of_change = |(age, asked): (Age, Vec<usize>)| {
            let sides = [age, age - 1].map(|age| self.timeline.snapshot(age).map(|it| Sources::new(it, None)));
            let [before, after] = sides.each_ref().map(|it| Some(self.now.beside(it.as_ref()?)));
            let whereabouts = |path: &str| self.timeline.whereabouts(path, age);
            let ending = |index: usize| {
                let (assertion, witness) = (questions[index].0, &last[index].witness);
                let change = before.as_ref().zip(after.as_ref()).map(|(before, after)| Break {
                    before,
                    after,
                    witness,
                    whereabouts: &whereabouts,
                });
                let successor = change.as_ref().and_then(|it| self.kind.became(assertion, it, self.now));
                (index, Ending { last: last[index].clone(), successor })
            };
            asked.into_par_iter().map(ending).collect::<Vec<_>>()
        };
        let endings: BTreeMap<usize, Ending> =
            by_age(&last, 0..last.len()).into_par_iter().flat_map_iter(of_change).collect();
        endings.into_values().collect()
    }

    /// As much of a state as could bear out what fails today. Code that is unchanged has been searched already.
    fn state(&self, age: Age) -> Option<Snapshot> {
        if K::SEARCHES_CODE { self.timeline.changed_by(age, 0) } else { self.timeline.snapshot(age) }
    }

    /// As [`Self::state`].
    fn of_base(&self, base: &Snapshot) -> Snapshot {
        if !K::SEARCHES_CODE {
            return base.afresh();
        }
        let changes = self.timeline.now.changes_since(base);
        base.part(&Vec::from_iter(changes.iter().map(|change| &*change.path)))
    }

    /// For the questions at `indexes`, what bore each out in a snapshot, which is listed only if there are any.
    fn witnesses(
        &self,
        questions: &[Question<'_, K::Detail>],
        indexes: &[usize],
        snapshot: impl FnOnce() -> Option<Snapshot>,
    ) -> Vec<Option<Place>> {
        let asked: Vec<&Assertion<K::Detail>> = indexes.iter().map(|index| questions[*index].0).collect();
        let verdicts = self.verify(&asked, (!asked.is_empty()).then(snapshot).flatten());
        verdicts.iter().zip(indexes).map(|(then, index)| then.better_than(questions[*index].1).cloned()).collect()
    }

    fn verify(&self, asked: &[&Assertion<K::Detail>], snapshot: Option<Snapshot>) -> Vec<Verdict> {
        let Some(snapshot) = snapshot else {
            return vec![Verdict::Unread; asked.len()];
        };
        let sources = Sources::new(snapshot, None);
        let verdicts = self.kind.verify(asked, &self.now.beside(&sources));
        let is_unread = verdicts.iter().any(|it| matches!(it, Verdict::Unread));
        if let Some(error) = sources.lacked().or(is_unread.then_some(ReadError::NoBlob)) {
            self.timeline.note(&error);
        }
        verdicts
    }
}

fn by_age(held: &[Held], indexes: impl IntoIterator<Item = usize>) -> BTreeMap<Age, Vec<usize>> {
    let mut by_age: BTreeMap<Age, Vec<usize>> = BTreeMap::new();
    indexes.into_iter().for_each(|index| by_age.entry(held[index].age).or_default().push(index));
    by_age
}
