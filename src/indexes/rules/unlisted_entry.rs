//! A list that names nearly all the members of a folder, and omits one.

use std::collections::{BTreeMap, BTreeSet};

use crate::indexes::collections::Member;
use crate::indexes::{Indexes, Listing};
use crate::model::code::Code;
use crate::model::finding::{Cause, Finding, Level, Owner};
use crate::model::fix::Fix;
use crate::model::path;
use crate::model::place::Place;
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code =
    Code::defect("unlisted_entry", Level::Warning, Owner::Prose, "A list of a folder's members omits one.");

pub static RULE: Rule<Indexes> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "A table or list names nearly all the skills, subagents, commands, rules, decision records or packages of a \
            folder, so its reader takes it for the whole. `kg drift` also reports a member that is added beside a \
            list that was complete, however short.",
        remedy: "Add the entry, or say above the list that it is a selection.",
        example: Example {
            given: &[
                ("apps/bake/package.json", "{}\n"),
                ("apps/knead/package.json", "{}\n"),
                ("apps/proof/package.json", "{}\n"),
                ("apps/weigh/package.json", "{}\n"),
            ],
            before: &[("AGENTS.md", "All the apps:\n\n- `bake`\n- `knead`\n- `proof`\n")],
            after: &[("AGENTS.md", "All the apps:\n\n- `bake`\n- `knead`\n- `proof`\n- `weigh`\n")],
        },
    },
    check,
};

/// For each member that it omits, a list must have this many to be taken for the whole.
const LISTED_FOR_EACH_GAP: usize = 4;
/// The same, for a list that says it has them all.
const LISTED_FOR_EACH_GAP_OF_ALL: usize = 2;
const FEWEST_LISTED: usize = 3;

fn check(_: &Context<'_>, indexes: &Indexes) -> Vec<Finding> {
    let evident = indexes.listings.iter().filter(|listing| is_nearly_whole(listing));
    evident.flat_map(omissions).collect()
}

pub(in crate::indexes) fn omissions(listing: &Listing) -> impl Iterator<Item = Finding> {
    listing.omitted.iter().map(|member| finding(listing, member))
}

fn is_nearly_whole(listing: &Listing) -> bool {
    let each = if listing.claims_all { LISTED_FOR_EACH_GAP_OF_ALL } else { LISTED_FOR_EACH_GAP };
    listing.listed >= FEWEST_LISTED && listing.listed >= listing.omitted.len() * each
}

/// The members that are new beside a list that was whole in an earlier run, and that `check` cannot be sure of.
pub fn added_since(whole_lists: &BTreeMap<String, BTreeSet<String>>, indexes: &Indexes) -> Vec<Finding> {
    let mut findings = Vec::new();
    for listing in indexes.listings.iter().filter(|listing| !is_nearly_whole(listing)) {
        let Some(before) = whole_lists.get(&*listing.place.file) else { continue };
        if listing.covered.iter().any(|member| before.contains(member)) {
            let added = listing.omitted.iter().filter(|(member, _)| !before.contains(&member.path));
            findings.extend(added.map(|member| finding(listing, member).label("complete until this change")));
        }
    }
    findings
}

fn finding(listing: &Listing, (member, fix): &(Member, Option<Fix>)) -> Finding {
    let Listing { place, folder, listed, .. } = listing;
    let (noun, name) = (listing.kind.noun(), path::file_name(&member.path));
    let message = format!("`{}` lists {listed} of the {noun}s in `{folder}`, and omits `{name}`", place.file);
    let finding = Finding::new(CODE, &member.path, place.clone(), message)
        .label("the list's last entry")
        .related(Place::file(&member.file), "not listed")
        .help(format!("add `{name}` to the list, or say above it that it is a selection"));
    Finding {
        cause: Some(Cause::Shared(format!("the list of `{folder}` in `{}` has fallen behind", place.file))),
        fix: fix.clone(),
        ..finding
    }
}
