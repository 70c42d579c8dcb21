//! Takes any kind from its assertions to its findings: verifies them, asks history, and reads the cues.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::marker::PhantomData;
use std::sync::Arc;

use rayon::prelude::*;

use super::kind::{Assertion, Kind, Loss, Tie, Verdict};
use super::past::{self, Past};
use super::{Assertions, Failure, Held, Standing};
use crate::git::Snapshot;
use crate::history::{Age, Timeline, Wording};
use crate::instructions::member::Bearing;
use crate::model::finding::{Cause, Finding, fnv};
use crate::model::kept::Kept;
use crate::project::{Project, bearing};
use crate::prose::cues::{self, Cue};
use crate::prose::words::OF_RELEASES;
use crate::rule::Context;
use crate::syntax::markdown::Document;

/// A remembered line is `KEY`, or `KEY | MARKS | FILE`. This mark says that it was contradicted, and not absent.
const ELSEWHERE: &str = "guessed";
const SEPARATOR: &str = " | ";
/// After so many commits, a text that nobody has mended may be right.
const TELLING_FOR: Age = 100;
/// An assertion's file, its key and whether it is incidental.
type Identity = (Arc<str>, String, bool);
/// By an assertion and a digest of its line.
type Losses = HashMap<(Identity, u64), Option<Loss>>;
/// A verdict, with its loss if it is a failure.
type Answer = (Verdict, Option<Loss>);

/// What the first search of the code found, for the runs that do not search again.
struct Searched<K>(HashMap<Identity, Answer>, PhantomData<K>);

/// What a kind has learnt in one run, and can use in the next if only Markdown has changed.
struct Learnt<K: Kind> {
    kind: K,
    /// By path.
    found: BTreeMap<String, Found<K::Detail>>,
    losses: Losses,
}

/// A document with its assertions.
type Found<D> = (Arc<Document>, Vec<Assertion<D>>);

/// A kind, whatever its types, so that one list can hold them all.
pub trait Examine: Sync {
    fn searches_code(&self) -> bool;
    fn examine(
        &self,
        context: &Context<'_>,
        project: &Project<'_>,
        samples: &[&Project<'_>],
        answers: Option<&Kept>,
    ) -> Assertions;
    fn outlines(&self, context: &Context<'_>, project: &Project<'_>) -> Vec<Finding>;
    fn may_break_in(&self, context: &Context<'_>, other: &Snapshot) -> bool;
}

pub struct Driver<K>(PhantomData<fn() -> K>);

impl<K> Driver<K> {
    pub const NEW: Self = Self(PhantomData);
}

impl<K: Kind> Examine for Driver<K> {
    fn searches_code(&self) -> bool {
        K::SEARCHES_CODE
    }

    fn examine(
        &self,
        context: &Context<'_>,
        project: &Project<'_>,
        samples: &[&Project<'_>],
        answers: Option<&Kept>,
    ) -> Assertions {
        let new = || Learnt { kind: K::new(samples), found: BTreeMap::new(), losses: HashMap::new() };
        let Learnt { mut kind, found, mut losses } = project.kept.take().unwrap_or_else(new);
        let (found, timeline) = (find_changed(&kind, found, context, project), context.timeline());
        let mut asked: Vec<&Assertion<K::Detail>> = found.values().flat_map(|(_, it)| it).collect();
        if let Some(base) = timeline.bases().first().filter(|_| K::SEARCHES_CODE) {
            kind.expect(&asked);
            asked = Past { kind: &kind, timeline, now: project }.touched(asked, base, timeline.now);
        }
        let mut ask = || answer(&mut kind, timeline, project, &asked, &mut losses);
        let answered = match answers.filter(|_| K::SEARCHES_CODE) {
            Some(kept) => answer_once::<K>(kept, &asked, ask),
            None => ask(),
        };
        let verified = asked.iter().copied().zip(answered.iter().map(|(verdict, _)| verdict));
        let checked = verified.clone().filter(|(_, it)| !matches!(it, Verdict::Unknown | Verdict::Unread)).count();
        let examined = Assertions {
            checked: BTreeMap::from([(K::NAME, checked)]),
            held: BTreeMap::from([(K::NAME, remember(verified))]),
            failures: failures(&kind, &asked, &answered),
        };
        project.kept.put(Learnt { kind, found, losses });
        examined
    }

    fn outlines(&self, context: &Context<'_>, project: &Project<'_>) -> Vec<Finding> {
        let (kind, assertions) = find::<K>(context, project);
        assertions.iter().map(|it| kind.finding(it, &Verdict::Absent, None)).collect()
    }

    fn may_break_in(&self, context: &Context<'_>, other: &Snapshot) -> bool {
        let project = Project::new(context.sources, context.config);
        let (mut kind, assertions) = find::<K>(context, &project);
        let asked = Vec::from_iter(&assertions);
        kind.expect(&asked);
        let past = Past { kind: &kind, timeline: context.timeline(), now: &project };
        !past.touched(asked, past.timeline.now, other).is_empty()
    }
}

/// With no regard to earlier states.
fn find<K: Kind>(context: &Context<'_>, project: &Project<'_>) -> (K, Vec<Assertion<K::Detail>>) {
    let kind = K::new(&[project]);
    let assertions =
        context.inventory.instructions().par_iter().flat_map_iter(|it| find_in(&kind, it, context, project)).collect();
    (kind, assertions)
}

/// Takes from `known` the assertions of each document that is as it was.
fn find_changed<K: Kind>(
    kind: &K,
    mut known: BTreeMap<String, Found<K::Detail>>,
    context: &Context<'_>,
    project: &Project<'_>,
) -> BTreeMap<String, Found<K::Detail>> {
    let documents = context.inventory.instructions();
    let known: Vec<_> =
        documents.iter().map(|it| known.remove(it.path()).filter(|(known, _)| Arc::ptr_eq(known, it))).collect();
    let read = |(document, known): (&Arc<Document>, Option<_>)| {
        (
            document.path().to_owned(),
            known.unwrap_or_else(|| (document.clone(), find_in(kind, document, context, project))),
        )
    };
    documents.par_iter().zip(known).map(read).collect()
}

fn find_in<K: Kind>(
    kind: &K,
    document: &Arc<Document>,
    context: &Context<'_>,
    project: &Project<'_>,
) -> Vec<Assertion<K::Detail>> {
    let (mut found, mut places) = (kind.find(document, project), HashSet::new());
    found.retain(|it| {
        (K::IS_PLAINLY_MEANT || !cues::ban(document, &it.place.bytes()))
            && places.insert((it.place.clone(), it.key.clone()))
    });
    let member = context.inventory.members.get(document.path()).filter(|_| !found.is_empty());
    let bearing = member.map_or(Bearing::OnThisProject, |it| bearing::of(it, project));
    for assertion in &mut found {
        assertion.bearing = bearing;
        // A textbook makes up its commands.
        assertion.is_evident &= bearing != Bearing::Textbook;
    }
    found
}

fn identity<D>(assertion: &Assertion<D>) -> Identity {
    (assertion.place.file.clone(), assertion.key.clone(), assertion.is_incidental)
}

/// History is asked only about those that `known` lacks. What it says is added there.
fn answer<K: Kind>(
    kind: &mut K,
    timeline: Timeline<'_>,
    now: &Project<'_>,
    asked: &[&Assertion<K::Detail>],
    known: &mut Losses,
) -> Vec<Answer> {
    kind.expect(asked);
    let verdicts = if asked.is_empty() { Vec::new() } else { kind.verify(asked, now) };
    let key = |it: &Assertion<K::Detail>| (identity(it), fnv(it.line().bytes()));
    let failing = asked.iter().copied().zip(&verdicts).filter(|(_, verdict)| verdict.fails());
    let new: Vec<_> = failing.filter(|(it, _)| !known.contains_key(&key(it))).collect();
    kind.expect(&Vec::from_iter(new.iter().map(|(it, _)| *it)));
    known.extend(new.iter().map(|(it, _)| key(it)).zip(Past { kind, timeline, now }.losses(&new)));
    let with_loss = |(it, verdict): (&&Assertion<K::Detail>, Verdict)| {
        let loss = verdict.fails().then(|| known.get(&key(it))?.clone()).flatten();
        (verdict, loss)
    };
    asked.iter().zip(verdicts).map(with_loss).collect()
}

/// Only the first run that is given `kept` does `ask`. What is written later is unknown.
fn answer_once<K: Kind>(
    kept: &Kept,
    asked: &[&Assertion<K::Detail>],
    ask: impl FnOnce() -> Vec<Answer>,
) -> Vec<Answer> {
    let Some(searched) = kept.take::<Searched<K>>() else {
        // Two places with one identity may differ in their loss, so this run keeps its own answers.
        let answers = ask();
        kept.put(Searched::<K>(asked.iter().map(|it| identity(it)).zip(answers.clone()).collect(), PhantomData));
        return answers;
    };
    let answers = asked.iter().map(|it| searched.0.get(&identity(it)).cloned().unwrap_or((Verdict::Unknown, None)));
    let answers = answers.collect();
    kept.put(searched);
    answers
}

fn failures<K: Kind>(kind: &K, asked: &[&Assertion<K::Detail>], answered: &[Answer]) -> Vec<Failure> {
    let failing = asked.par_iter().zip(answered).filter(|(_, (verdict, _))| verdict.fails());
    let held_when_written = failing.clone().filter_map(|(it, (_, loss))| {
        let loss = loss.as_ref().filter(|loss| is_unaware::<K>(loss, &it.cues()))?;
        Some(((it.home(), it.key.as_str()), (it.line(), loss)))
    });
    let mut lost: HashMap<_, (&str, &Loss)> = HashMap::new();
    held_when_written.collect::<Vec<_>>().into_iter().for_each(|(key, loss)| _ = lost.entry(key).or_insert(loss));
    let fail = |(it, (verdict, loss)): (&&Assertion<K::Detail>, &Answer)| {
        // A stale passage is often copied into another file, where it was never true.
        let original = lost
            .get(&(it.home(), it.key.as_str()))
            .filter(|_| it.doubts.is_empty() && !loss.as_ref().is_some_and(|it| it.was_asserted));
        let copied = original.map(|(line, loss)| Loss {
            was_asserted: true,
            wording: if *line == it.line() { Wording::Untouched } else { Wording::Later },
            ..(*loss).clone()
        });
        failure(kind, it, verdict, copied.as_ref().or(loss.as_ref()))
    };
    failing.map(fail).collect()
}

/// The text made the assertion while it held, and shows no sign of knowing that it no longer does. Words that stood
/// beside it then are no such sign.
fn is_unaware<K: Kind>(loss: &Loss, cues: &[Cue]) -> bool {
    let is_unqualified = if K::IS_PLAINLY_MEANT {
        !cues.iter().any(|cue| matches!(cue, Cue::Instance | Cue::Elsewhere))
    } else {
        cues.iter().all(|cue| matches!(cue, Cue::Hint | Cue::Choice))
    };
    loss.wording == Wording::Untouched || (loss.was_asserted && is_unqualified)
}

/// Why the text may be as good as ever in spite of the loss.
fn harmless<K: Kind>(
    assertion: &Assertion<K::Detail>,
    loss: &Loss,
    verdict: &Verdict,
    cues: &[Cue],
) -> Option<&'static str> {
    let says = |cue| !K::IS_PLAINLY_MEANT && cues.contains(&cue);
    let (is_old, is_afloat) = (loss.age > TELLING_FOR, assertion.is_afloat(&loss.witness.file));
    match verdict {
        _ if K::HARMLESS_WITH.iter().any(|cue| says(*cue)) => Some("the text does not say that it is so today"),
        _ if loss.tie == Tie::Illustration => Some("it only illustrates advice that holds without it"),
        _ if !K::IS_PLAINLY_MEANT && OF_RELEASES.found_in(&assertion.place.file) => {
            Some("its text is about old releases as much as new ones")
        }
        _ if is_afloat && assertion.bearing == Bearing::Textbook => {
            Some("its text teaches a craft, and may not mean this project")
        }
        Verdict::Absent if is_afloat && is_old && !K::IS_PLAINLY_MEANT => {
            Some("its text has long outlived it, and may not mean this project")
        }
        // There is something new to write. A count that was just rewritten agreed with the earlier state by chance.
        _ if loss.successor.is_some() && !(assertion.is_incidental && loss.wording == Wording::OfTheLoss) => None,
        _ if cues.contains(&Cue::Forbidden) => Some("the text forbids it"),
        // A list of versions is often brought up to date in part.
        _ if loss.wording == Wording::OfTheLoss && (K::IS_PLAINLY_MEANT || matches!(verdict, Verdict::Absent)) => {
            Some("the change that removed it wrote these words")
        }
        Verdict::Absent if loss.tie == Tie::Chance => Some("the text may not depend on the file that had it"),
        Verdict::Absent if is_old && (loss.tie == Tie::Loose || says(Cue::Former)) => {
            Some("the text has long outlived it, so it may be in use by other means")
        }
        Verdict::Contradicted { .. } if says(Cue::Example) => Some("an example need not show the present value"),
        _ => None,
    }
}

fn failure<K: Kind>(kind: &K, assertion: &Assertion<K::Detail>, verdict: &Verdict, loss: Option<&Loss>) -> Failure {
    let cues = assertion.cues();

    let harmless = loss.filter(|it| it.was_asserted).and_then(|loss| harmless::<K>(assertion, loss, verdict, &cues));
    let standing = match loss {
        _ if past::is_excused::<K>(&cues) => Standing::Excused,
        _ if assertion.is_evident => Standing::Evident,
        Some(loss) if is_unaware::<K>(loss, &cues) => {
            if harmless.is_some() {
                Standing::Harmless
            } else {
                Standing::Lost
            }
        }
        Some(loss) if loss.was_asserted => Standing::Excused,
        _ => Standing::Unsure,
    };
    let mut finding = kind.finding(assertion, verdict, loss);
    if let Verdict::Contradicted { actual, witness } = verdict {
        finding = finding.related(witness.clone(), format!("this has `{actual}`"));
    }
    let finding = Finding {
        kind: Some(K::NAME),
        cause: finding.cause.clone().or_else(|| Some(Cause::Shared(format!("{} `{}`", K::NAME, assertion.key)))),
        history: loss.and_then(|loss| loss.commit.clone()),
        rests_on_history: standing != Standing::Evident,
        ..finding
    };
    let held = loss.map(|loss| format!("`{}` bore it out, and no longer does{}", loss.witness.file, loss.when()));
    let untied = match standing {
        Standing::Unsure => Some("history does not show that it held when it was written"),
        _ => harmless,
    };
    let doubts = assertion.doubts.iter().copied().chain(cues.iter().map(|cue| cue.phrase())).chain(untied);
    Failure {
        kind: K::NAME,
        standing,
        evidence: [finding.message.clone()].into_iter().chain(held).collect(),
        doubts: doubts.map(str::to_owned).collect(),
        key: assertion.key.clone(),
        is_absent: matches!(verdict, Verdict::Absent),
        finding,
    }
}

fn remember<'a, D: 'a>(verified: impl Iterator<Item = (&'a Assertion<D>, &'a Verdict)> + Clone) -> Held {
    // One document may give a command for two folders. If it held in one, that says nothing of the other.
    let failing: HashSet<_> =
        verified.clone().filter(|(_, verdict)| verdict.fails()).map(|(it, _)| (&it.place.file, &it.key)).collect();
    let mut held = Held::new();
    for (Assertion { key, place, .. }, verdict) in verified {
        let line = match verdict {
            Verdict::Holds { .. } if failing.contains(&(&place.file, key)) => continue,
            Verdict::Holds { .. } => key.clone(),
            Verdict::Contradicted { witness, .. } => [key, ELSEWHERE, &witness.file].join(SEPARATOR),
            Verdict::Absent | Verdict::Unknown | Verdict::Unread => continue,
        };
        held.entry(place.file.to_string()).or_default().insert(line);
    }
    held
}

/// As [`Verdict::better_than`], for a verdict that is remembered.
pub fn was_better(held: &Held, failure: &Failure) -> bool {
    let lines = held.get(&*failure.finding.place.file).into_iter().flat_map(|it| it.range(failure.key.clone()..));
    lines.map_while(|line| line.strip_prefix(&failure.key)).any(|rest| match rest.strip_prefix(SEPARATOR) {
        Some(marks) => failure.is_absent || !marks.split(' ').any(|mark| mark == ELSEWHERE),
        None => rest.is_empty(),
    })
}
