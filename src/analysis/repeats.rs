//! One fault is one finding: though two rules see it, and though it stands in several places.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::instructions::Inventory;
use crate::model::code::{Code, DANGLING};
use crate::model::finding::{Band, Cause, Finding, Related};
use crate::model::path;
use crate::model::place::Place;
use crate::records::rules::missing_target;
use crate::routing::Routing;
use crate::routing::statements::lost_notes;
use crate::rule::Context;
use crate::twins::copies;

/// Where two rules report the same words, the finding of the earlier rule stands, and takes what the other knows.
pub fn merge(findings: &mut Vec<Finding>) {
    let mut kept: Vec<Finding> = Vec::with_capacity(findings.len());
    let mut by_words: HashMap<(Code, Arc<str>, usize), usize> = HashMap::new();
    for finding in findings.drain(..) {
        let key = |place: &Place| (finding.code, place.file.clone(), place.bytes().end);
        let is_in_prose = finding.band == Band::Defect && finding.note.is_none() && !finding.place.bytes().is_empty();
        let is_of_other_rule = |first: &&mut Finding| {
            (first.kind != finding.kind || first.cause.is_some() != finding.cause.is_some())
                && (first.subject.ends_with(&finding.subject) || finding.subject.contains(&first.subject))
        };
        let first = by_words.get(&key(&finding.place)).filter(|_| is_in_prose);
        match first.and_then(|first| kept.get_mut(*first)).filter(is_of_other_rule) {
            Some(first) => learn(first, finding),
            None => {
                let own = finding.related.iter().map(|it| &it.place).filter(|it| it.file == finding.place.file);
                for place in own.chain([&finding.place]) {
                    by_words.entry(key(place)).or_insert(kept.len());
                }
                kept.push(finding);
            }
        }
    }
    *findings = kept;
}

fn learn(first: &mut Finding, other: Finding) {
    first.rests_on_history &= other.rests_on_history;
    match (&mut first.fix, other.fix) {
        (Some(fix), Some(more)) if first.place != other.place => fix.edits.extend(more.edits),
        (None, fix) if fix.is_some() || other.history.is_some() => (first.fix, first.help) = (fix, other.help),
        _ => {}
    }
    first.history = first.history.take().or(other.history);
}

/// Drops the dead references that follow from a fault which has its own finding.
pub fn drop_consequences(inventory: &Inventory, routing: &Routing, findings: &mut Vec<Finding>) {
    let link = |it: &Finding| {
        let file = path::file_name(it.subject.split('#').next().unwrap_or(""));
        (it.place.file.clone(), it.place.line, file.to_owned())
    };
    let of_records: HashSet<_> = findings.iter().filter(|it| it.code == missing_target::CODE).map(link).collect();
    let lost: HashSet<&str> = lost_notes(&routing.maps).collect();
    let is_lost_source =
        |file: &str| lost.contains(file) || inventory.members.get(file).is_some_and(|it| it.document.is_none());
    findings.retain(|it| it.code != DANGLING || !(is_lost_source(&it.subject) || of_records.contains(&link(it))));
}

/// The findings as a report gives them: the first of each cause takes the others as its places, and their edits.
pub fn fold(context: &Context<'_>, findings: Vec<Finding>) -> Vec<Finding> {
    let groups = copies::groups(context, &findings);
    let mut left: Vec<Option<Finding>> = findings.into_iter().map(Some).collect();
    for (first, others) in groups.iter().filter_map(|group| group.split_first()) {
        let file = left[first.index].as_ref().map(|it| it.place.file.clone());
        for copy in others {
            let Some(mut other) = left[copy.index].take_if(|it| Some(&it.place.file) != file.as_ref()) else {
                continue;
            };
            other.fix.take_if(|_| copy.is_generated);
            let label = if copy.is_generated { "the same in this generated copy" } else { "the same in this copy" };
            absorb(&mut left[first.index], other, label.to_owned());
        }
    }
    let mut firsts = HashMap::new();
    for index in 0..left.len() {
        let Some(finding) = left[index].as_ref().filter(|it| it.cause.is_some() && it.band == Band::Defect) else {
            continue;
        };
        // One fix must speak for all, so files that were deleted stay apart from those that moved.
        let sureness = finding.fix.as_ref().map(|fix| fix.applicability as u8);
        let first = *firsts.entry((finding.code, finding.cause.clone(), finding.level, sureness)).or_insert(index);
        if let Some(other) = left[index].take_if(|_| first != index) {
            let label = left[first].as_ref().map(|first| label_of(&other, first)).unwrap_or_default();
            absorb(&mut left[first], other, label);
        }
    }
    left.into_iter().flatten().collect()
}

/// What is said of its place in the finding that takes it.
fn label_of(finding: &Finding, first: &Finding) -> String {
    let (subject, gist) = (&finding.subject, |it: &Finding| it.message.replace(&it.subject, ""));
    match finding.cause {
        _ if *subject == first.subject => "named here too".to_owned(),
        Some(Cause::LostFolder(_)) => format!("`{subject}` is in the same lost folder"),
        _ if gist(finding) == gist(first) => format!("the same holds for `{subject}`"),
        _ => finding.message.clone(),
    }
}

fn absorb(first: &mut Option<Finding>, other: Finding, label: String) {
    let Some(first) = first else { return };
    first.related.push(Related { place: other.place, label, subject: Some(other.subject) });
    first.related.extend(other.related.into_iter().filter(|it| it.subject.is_some()));
    first.rests_on_history &= other.rests_on_history;
    if let (Some(fix), Some(more)) = (&mut first.fix, other.fix) {
        fix.applicability = fix.applicability.max(more.applicability);
        fix.edits.extend(more.edits);
        fix.creates.extend(more.creates);
        fix.moves.extend(more.moves);
    }
}
