//! Every edge has both ends, its relation, and the fields that its rule requires.

use super::wording::owned_by;
use crate::config::records::VALUE;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::records::facts::RecordSet;
use crate::records::read::{Refusal, Why};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::defect(
    "edge_incomplete",
    Level::Error,
    Owner::Model,
    "An edge lacks an end, its relation or its provenance.",
);

pub static RULE: Rule<RecordSet> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "A field that the edge's templates need is absent or empty.",
        remedy: "Add the field to the record.",
        example: Example {
            given: &[
                (
                    "kg.toml",
                    "[[records.source]]\nfiles = [\"plan/*.yaml\"]\nid = \"step:{id}\"\n\
                     edges = [{ at = \"after\", to = \"step:{id}\", required = [\"why\"] }]\n",
                ),
                ("plan/mix.yaml", "id: mix\n"),
            ],
            before: &[("plan/bake.yaml", "id: bake\nafter: {id: mix}\n")],
            after: &[("plan/bake.yaml", "id: bake\nafter: {id: mix, why: dough}\n")],
        },
    },
    check,
};

fn check(_: &Context<'_>, set: &RecordSet) -> Vec<Finding> {
    set.refusals.iter().filter_map(finding).collect()
}

fn finding(Refusal { record, field, value, place, class, why }: &Refusal) -> Option<Finding> {
    let Why::Lacks(lacking) = why else { return None };
    let edge = if field.is_empty() { "this edge".to_owned() } else { format!("this edge in `{field}`") };
    let (message, help) = match lacking.as_str() {
        VALUE => (format!("{edge} is empty"), "name its target, or remove it".to_owned()),
        _ => (format!("{edge} has no `{lacking}`"), format!("add `{lacking}`, or remove the edge")),
    };
    let finding = Finding::new(CODE, record, place.clone(), message).help(help);
    Some(owned_by(*class, finding).identified_by(&[record, field, lacking, value]))
}
