//! Whether two files that differ today were ever the same.

use super::Evidence;
use super::likeness::{self, Line};
use super::pairs::{FEWEST_SHARED, Pair};
use crate::git::Snapshot;
use crate::history::{self, History};

/// How many earlier states of a pair are compared. Files that have differed through more are no longer twins.
const MOST_STATES: usize = 40;

/// Takes back one change after another, until the files are alike or one of them does not exist yet.
pub fn once_alike(history: &History, snapshot: &Snapshot, pair: &Pair) -> Option<Evidence> {
    let touching =
        history.steps(snapshot).filter(|step| pair.texts.iter().any(|text| step.change(&text.path).is_some()));
    let mut sides = pair.lines.clone();
    for step in touching.take(MOST_STATES) {
        let mut first_changed = None;
        for (side, text) in pair.texts.iter().enumerate() {
            let Some(change) = step.change(&text.path) else { continue };
            let earlier = likeness::lines(&history::text_of(snapshot, &text.path, change.before)?.content);
            if !likeness::are_alike(&earlier, &sides[side]) {
                first_changed.get_or_insert(side);
            }
            sides[side] = earlier;
        }
        if are_twins(&sides) {
            return Some(Evidence::WereAlike { until: step.commit.clone(), first_changed: first_changed? });
        }
    }
    None
}

/// Two stubs are alike, and no twins.
fn are_twins(sides: &[Vec<Line>; 2]) -> bool {
    sides[0].len() >= FEWEST_SHARED && likeness::are_alike(&sides[0], &sides[1])
}
