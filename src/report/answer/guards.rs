//! A guard as three separate facts: named, invoked, and what it reaches.

use std::collections::HashSet;
use std::fmt::Write;

use owo_colors::OwoColorize;

use super::cite;
use crate::guards::answer::{GuardAnswer, Outcome};
use crate::report::printable;

const NAMINGS_CITED: usize = 3;

/// One line for each guard, and a few for one that something is wrong with.
pub fn listed(guards: &[GuardAnswer], verbose: bool) -> Vec<String> {
    let mut calls_shown = HashSet::new();
    let entries = guards.iter().map(|guard| {
        if let Some(state) = in_brief(guard).filter(|_| !verbose) {
            return format!("{}  {}", printable(&guard.guard).bold(), state);
        }
        let mut named: Vec<String> = guard.named.iter().take(NAMINGS_CITED).map(|at| cite(&at.file, at.line)).collect();
        match guard.named.len() {
            0 => named.push("no".into()),
            count if count > NAMINGS_CITED => named.push(format!("and {} more", count - NAMINGS_CITED)),
            _ => {}
        }
        let mut entry = format!("{}\n    named    {}", printable(&guard.guard).bold(), named.join(", "));
        let _ = write!(entry, "\n    invoked  {}", printable(&guard.invoked.detail));
        // Many guards hang from one chain of calls, so each call is given once.
        let chain = &guard.invoked.chain;
        let known = chain.iter().take_while(|call| calls_shown.contains(&(&call.file, call.line, &call.runs))).count();
        for (index, call) in chain.iter().enumerate().skip(known.min(chain.len().saturating_sub(1))) {
            let above = if index > 0 && index <= known { "as above, then " } else { "" };
            let _ =
                write!(entry, "\n               {above}{} runs {}", cite(&call.file, call.line), printable(&call.runs));
            calls_shown.insert((&call.file, call.line, &call.runs));
        }
        let _ = write!(entry, "\n    reaches  {}", printable(&guard.reaches.detail));
        entry
    });
    entries.collect()
}

/// `None` if it does not run, cannot fail, or leaves the path out. What kg cannot tell is not wrong, and is said.
fn in_brief(guard: &GuardAnswer) -> Option<String> {
    let invoked = &guard.invoked;
    if invoked.blocks == Some(false) || guard.reaches.path == Some(false) {
        return None;
    }
    let start = match (invoked.outcome, invoked.chain.first()) {
        (Outcome::Invoked, Some(first)) => cite(&first.file, first.line),
        (Outcome::Unknown, _) => return Some(printable(&invoked.detail)),
        (Outcome::Invoked | Outcome::NotInvoked, _) => return None,
    };
    let doubt = match (invoked.blocks, guard.reaches.path) {
        (_, None) => "; kg cannot tell that it reaches this path",
        (None, _) => "; kg cannot tell that a failure blocks",
        _ => "",
    };
    Some(format!("runs from {start}{doubt}"))
}
