//! The few lines that the hook prints.

use std::collections::BTreeSet;

use owo_colors::OwoColorize;

use super::{brief, level, tally};
use crate::git::revisions::short;
use crate::hook::push::{Excuse, Nudge, Trouble};
use crate::model::counted;
use crate::model::finding::{Finding, Level};
use crate::report::printable;

/// The rest are one command away.
const MOST_LISTED: usize = 5;

pub fn render(nudge: &Nudge) -> String {
    let (name, tip) = (printable(&nudge.name), short(&nudge.tip));
    let kg = "kg:".bold();
    match &nudge.trouble {
        Trouble::Drift(new) => {
            let command = match &nudge.base {
                Some(base) => format!("kg drift --against {} --rev {tip}", short(base)),
                None => format!("kg check --rev {tip}"),
            };
            let said = [findings(&new.findings, &command), excuses(&new.excuses, &command)];
            said.into_iter().flatten().map(|said| format!("{kg} {name} has {said}\n")).collect()
        }
        Trouble::LayerRemoved => {
            format!("{kg} {name} removes every instruction file, so nothing is checked any more\n")
        }
        Trouble::Unjudged { reason, .. } => {
            format!("{kg} {name} was not checked: {}\n", printable(reason.lines().next().unwrap_or_default()))
        }
    }
}

fn findings(new: &[Finding], command: &str) -> Option<String> {
    let mut listed: Vec<_> = new.iter().collect();
    listed.sort_by_key(|finding| finding.level != Level::Error);
    let lines = listed.iter().take(MOST_LISTED).map(|it| format!("  {} {}\n", level(it.level), brief(it)));
    let more = new.len().saturating_sub(MOST_LISTED);
    let more = if more > 0 { format!("and {more} more; ") } else { String::new() };
    (!new.is_empty()).then(|| format!("{}\n{}  {more}details: {command}", tally(new), lines.collect::<String>()))
}

fn excuses(excuses: &BTreeSet<Excuse>, command: &str) -> Option<String> {
    let noun = |excuse: &Excuse| match excuse {
        Excuse::Allowed(_) => "new allowance",
        Excuse::Lowered(_) => "lowered level",
        Excuse::Excluded(_) => "new exclude",
    };
    let nouns: Vec<&str> = excuses.iter().map(noun).collect();
    let counts = nouns.chunk_by(|a, b| a == b).filter_map(|same| Some(counted(same.len(), same.first()?)));
    (!nouns.is_empty()).then(|| format!("{}; details: {command}", counts.collect::<Vec<_>>().join(", ")))
}
