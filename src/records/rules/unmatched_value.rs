//! A value that stands where an edge is stated, and that no rule takes, is never passed over.

use super::wording::owned_by;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::records::facts::RecordSet;
use crate::records::read::{Refusal, Why};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::defect("unmatched_value", Level::Error, Owner::Model, "No edge rule takes this value.");

pub static RULE: Rule<RecordSet> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "The rules that share an `at` were tried in order, and none matched.",
        remedy: "Correct the value, or add a rule for its form.",
        example: Example {
            given: &[
                (
                    "kg.toml",
                    "[[records.source]]\nfiles = [\"plan/*.yaml\"]\nid = \"step:{id}\"\n\
                     edges = [{ at = \"after\", match = \"step:.*\", to = \"{$value}\" }]\n",
                ),
                ("plan/mix.yaml", "id: mix\n"),
            ],
            before: &[("plan/bake.yaml", "id: bake\nafter: mix\n")],
            after: &[("plan/bake.yaml", "id: bake\nafter: step:mix\n")],
        },
    },
    check,
};

fn check(_: &Context<'_>, set: &RecordSet) -> Vec<Finding> {
    set.refusals.iter().filter(|refusal| !matches!(refusal.why, Why::Lacks(_))).map(finding).collect()
}

fn finding(Refusal { record, field, value, place, class, why }: &Refusal) -> Finding {
    let within = if field.is_empty() { String::new() } else { format!("`{field}` of ") };
    let help = if *why == Why::IsList {
        "it is a list: put `[]` after its name in the edge's `at`, to read each item"
    } else {
        "correct the value, or add an edge rule for its form; `class = \"external\"` leaves a target unchecked"
    };
    let message = format!("no edge rule takes `{value}`, in {within}`{record}`");
    let finding = Finding::new(CODE, value, place.clone(), message).help(help);
    owned_by(*class, finding).identified_by(&[record, field, value])
}
