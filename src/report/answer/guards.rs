//! A guard as three separate facts: named, invoked, and what it reaches.

use std::collections::HashSet;
use std::fmt::Write;

use owo_colors::OwoColorize;

use super::cite;
use crate::guards::answer::GuardAnswer;
use crate::report::printable;

const NAMINGS_CITED: usize = 3;

/// A few lines for each guard.
pub fn entries(guards: &[GuardAnswer]) -> Vec<String> {
    let mut calls_shown = HashSet::new();
    let entries = guards.iter().map(|guard| {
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
