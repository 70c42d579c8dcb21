//! An identifier in a code span that the code had and has no longer.

use std::collections::BTreeMap;

use crate::history;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner, Related};
use crate::references::symbols::{self, Named, Stale, Symbols};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code =
    Code::defect("stale_symbol", Level::Warning, Owner::Prose, "The code has lost a name that the instructions use.");

pub static RULE: Rule<Symbols> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "An agent that is told of a function, type or variable which is gone will look for it, or write it anew. \
            A name is reported only if the code had it and no code has it now. `kg drift` and the hook look in the \
            changed files, and `kg check --symbols` looks through history.",
        remedy: "Write the new name, or remove the sentence.",
        example: Example {
            given: &[("CLAUDE.md", "Prices come from `fare_table`.\n")],
            before: &[("src/fares.py", "price_list = {}\n")],
            after: &[("src/fares.py", "fare_table = {}\n")],
        },
    },
    check,
};

fn check(_: &Context<'_>, symbols: &Symbols) -> Vec<Finding> {
    let mut by_document: BTreeMap<(&str, &str), Finding> = BTreeMap::new();
    for stale @ Stale { named: Named { name, place, .. }, .. } in &symbols.stale {
        let again = || Related { place: place.clone(), label: "named here too".into(), subject: Some(name.clone()) };
        let entry = by_document.entry((&place.file, name));
        entry.and_modify(|first| first.related.push(again())).or_insert_with(|| finding(stale));
    }
    by_document.into_values().collect()
}

fn finding(Stale { named, loss }: &Stale) -> Finding {
    let when = loss.commit.as_ref().map_or(String::new(), |commit| format!(" {}", history::when(Some(commit))));
    let message = format!("`{}` is nowhere in the code: it left `{}`{when}", named.name, loss.file);
    let finding = outline(named).label("named here").help("write its new name, or remove the sentence");
    Finding { message, history: loss.commit.clone(), rests_on_history: true, ..finding }
}

fn outline(named: &Named) -> Finding {
    Finding::new(CODE, &named.name, named.place.clone(), "")
}

/// A finding for each name that history could yet show to be stale, to tell whether an allowance is meant for it.
pub fn undecided(context: &Context<'_>) -> Vec<Finding> {
    symbols::named(context).iter().map(outline).collect()
}
