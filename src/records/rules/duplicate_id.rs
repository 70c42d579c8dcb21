//! No two records of one surface claim one id.

use std::collections::HashMap;

use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::place::Place;
use crate::records::facts::{Declaration, RecordSet};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::defect("duplicate_id", Level::Error, Owner::Owned, "Two records claim one id.");

pub static RULE: Rule<RecordSet> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "Ids are judged per surface, and the finding names both places.",
        remedy: "Give one of the records another id.",
        example: Example {
            given: &[
                ("kg.toml", "[[records.source]]\nfiles = [\"plan/*.yaml\"]\nid = \"step:{id}\"\n"),
                ("plan/mix.yaml", "id: mix\n"),
            ],
            before: &[("plan/bake.yaml", "id: mix\n")],
            after: &[("plan/bake.yaml", "id: bake\n")],
        },
    },
    check,
};

fn check(_: &Context<'_>, RecordSet { declarations, .. }: &RecordSet) -> Vec<Finding> {
    let mut first_places: HashMap<(&str, &str), &Place> = HashMap::new();
    let mut findings = Vec::new();
    for Declaration { node, surface } in declarations {
        let Some(place) = &node.place else { continue };
        let first = *first_places.entry((surface, &node.key)).or_insert(place);
        // Two sources may read one record, each for edges of its own.
        if first != place {
            let message = format!("`{}` is declared twice, at {first} and at {place}", node.key);
            findings.push(
                Finding::new(CODE, &node.key, place.clone(), message)
                    .identified_by(&[surface, &node.key])
                    .label("declared again here")
                    .related(first.clone(), "first declared here")
                    .help("give one of the two another id, or remove it"),
            );
        }
    }
    findings
}
