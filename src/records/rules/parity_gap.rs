//! A surface with `within` states only what its authority states too. The authority may state more.

use std::collections::HashSet;

use super::wording::{about, in_field};
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::graph::{Edge, MENTIONS};
use crate::records::facts::{End, RecordSet, Resolved};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::defect(
    "parity_gap",
    Level::Error,
    Owner::Owned,
    "A statement is missing from the surface that is its authority.",
);

pub static RULE: Rule<RecordSet> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "A surface with `within` may state only what that other surface states too.",
        remedy: "Add the edge to the authoritative surface, or remove the statement.",
        example: Example {
            given: &[
                (
                    "kg.toml",
                    "[records.surface]\nplan = {}\ncards = { within = \"plan\" }\n\n[[records.source]]\n\
                     files = [\"plan/*.yaml\"]\nsurface = \"plan\"\nid = \"step:{id}\"\n\
                     edges = [{ at = \"after\", rel = \"after\", to = \"step:{$value}\" }]\n\n\
                     [[records.source]]\nfiles = [\"cards/*.yaml\"]\nsurface = \"cards\"\nid = \"step:{id}\"\n\
                     edges = [{ at = \"after\", rel = \"after\", to = \"step:{$value}\" }]\n",
                ),
                ("plan/mix.yaml", "id: mix\n"),
                ("cards/bake.yaml", "id: bake\nafter: mix\n"),
            ],
            before: &[("plan/bake.yaml", "id: bake\n")],
            after: &[("plan/bake.yaml", "id: bake\nafter: mix\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, RecordSet { statements, unread, .. }: &RecordSet) -> Vec<Finding> {
    let Some(records) = &context.config.records else { return Vec::new() };

    // Any edge answers for a mention of the same pair.
    let mut stated: HashSet<[&str; 4]> = HashSet::new();
    for Resolved { edge, .. } in statements {
        let Some(surface) = edge.surface.as_ref().filter(|name| records.within.values().any(|other| other == *name))
        else {
            continue;
        };
        for relation in [edge.relation.as_str(), MENTIONS] {
            stated.insert([surface, &edge.source, relation, &edge.target]);
            if records.symmetric.contains(&edge.relation) {
                stated.insert([surface, &edge.target, relation, &edge.source]);
            }
        }
    }
    // A missing end has its own finding, and a plain file is no relationship.
    let between_records = statements.iter().filter(|one| one.source == End::Record && one.target == End::Record);
    between_records
        .filter_map(|statement| {
            let edge = &statement.edge;
            let authority = records.within.get(edge.surface.as_ref()?)?;
            let is_gap = !stated.contains(&[authority.as_str(), &edge.source, &edge.relation, &edge.target])
                && !unread.may_join(authority, &edge.source, &edge.target);
            is_gap.then(|| about(statement, finding(edge, authority)))
        })
        .collect()
}

fn finding(edge: &Edge, authority: &str) -> Finding {
    let Edge { source, relation, target, .. } = edge;
    let wanted = if relation == MENTIONS { "edge".to_owned() } else { format!("`{relation}` edge") };
    let message =
        format!("`{source}` names `{target}`{}, and the surface `{authority}` has no such {wanted}", in_field(edge));
    Finding::new(CODE, format!("{source} {relation} {target}"), edge.place.clone(), message)
        .label(format!("not stated on `{authority}`"))
        .help(format!("state the relationship on `{authority}`, or remove it here"))
}
