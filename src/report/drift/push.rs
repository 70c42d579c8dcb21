//! The few lines that the hook prints.

use owo_colors::OwoColorize;

use super::{brief, level, tally};
use crate::git::revisions::short;
use crate::hook::push::{Nudge, Trouble};
use crate::model::finding::Level;
use crate::report::printable;

/// The rest are one command away.
const MOST_LISTED: usize = 5;

pub fn render(nudge: &Nudge) -> String {
    let (name, tip) = (printable(&nudge.name), short(&nudge.tip));
    let kg = "kg:".bold();
    match &nudge.trouble {
        Trouble::Drift(new) => {
            let mut listed: Vec<_> = new.iter().collect();
            listed.sort_by_key(|finding| finding.level != Level::Error);
            let lines = listed.iter().take(MOST_LISTED).map(|it| format!("  {} {}\n", level(it.level), brief(it)));
            let more = new.len().saturating_sub(MOST_LISTED);
            let more = if more > 0 { format!("and {more} more; ") } else { String::new() };
            let command = match &nudge.base {
                Some(base) => format!("kg drift --against {} --rev {tip}", short(base)),
                None => format!("kg check --rev {tip}"),
            };
            format!("{kg} {name} has {}\n{}  {more}details: {command}\n", tally(new), lines.collect::<String>())
        }
        Trouble::LayerRemoved => {
            format!("{kg} {name} removes every instruction file, so nothing is checked any more\n")
        }
        Trouble::Unjudged { reason, .. } => {
            format!("{kg} {name} was not checked: {}\n", printable(reason.lines().next().unwrap_or_default()))
        }
    }
}
