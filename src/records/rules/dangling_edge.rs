//! Both ends of an edge are real nodes.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use super::wording::{about, in_field};
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::graph::Node;
use crate::records::facts::{End, RecordSet};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code =
    Code::defect("dangling_edge", Level::Error, Owner::Owned, "An edge names a node that no record declares.");

pub static RULE: Rule<RecordSet> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "From a record's field it is an error; from its running text, a warning.",
        remedy: "Correct the id, or declare the record.",
        example: Example {
            given: &[
                (
                    "kg.toml",
                    "[[records.source]]\nfiles = [\"plan/*.yaml\"]\nid = \"step:{id}\"\n\
                     edges = [{ at = \"after\", rel = \"after\", to = \"step:{$value}\" }]\n",
                ),
                ("plan/mix.yaml", "id: mix\n"),
            ],
            before: &[("plan/bake.yaml", "id: bake\nafter: knead\n")],
            after: &[("plan/bake.yaml", "id: bake\nafter: mix\n")],
        },
    },
    check,
};

/// Keys on each side, in key order, that are tried as a suggestion. Trying all would be quadratic.
const NEIGHBOURS: usize = 16;

fn check(_: &Context<'_>, RecordSet { statements, nodes: records, unread, .. }: &RecordSet) -> Vec<Finding> {
    let dangles = |end: End, key: &str| end == End::Undeclared && !unread.may_declare(key);
    let mut findings = Vec::new();
    for statement in statements {
        let edge = &statement.edge;
        if dangles(statement.source, &edge.source) {
            let message = format!("this record speaks about `{}`, which no record declares", edge.source);
            findings.push(
                Finding::new(CODE, &edge.source, statement.record.clone(), message)
                    .identified_by(&[edge.surface.as_deref().unwrap_or(""), &edge.source])
                    .label("not declared")
                    .help(help(&edge.source, records)),
            );
        }
        if dangles(statement.target, &edge.target) {
            let message =
                format!("`{}` names `{}`{}, and no record declares it", edge.source, edge.target, in_field(edge));
            let finding = Finding::new(CODE, &edge.target, edge.place.clone(), message);
            findings.push(about(statement, finding).label("not declared").help(help(&edge.target, records)));
        }
    }
    findings
}

fn help(key: &str, records: &BTreeMap<String, Node>) -> String {
    let before = records.range::<str, _>((Unbounded, Excluded(key))).rev().take(NEIGHBOURS);
    let after = records.range::<str, _>((Excluded(key), Unbounded)).take(NEIGHBOURS);
    match before.chain(after).map(|(known, _)| known).find(|known| is_slip(key, known)) {
        Some(known) => format!("did you mean `{known}`?"),
        None => "correct the id, or declare the record; `kg nodes` lists the ids".to_owned(),
    }
}

/// Another number is another record, not a misspelling; so is another letter in a short id.
fn is_slip(written: &str, known: &str) -> bool {
    let digits = |key: &str| String::from_iter(key.chars().filter(char::is_ascii_digit));
    let is_word = written.rsplit(':').next().is_some_and(|name| (5..200).contains(&name.len()));
    written.eq_ignore_ascii_case(known)
        || (is_word
            && known.len() < 400
            && digits(written) == digits(known)
            && strsim::osa_distance(written, known) == 1)
}

#[cfg(test)]
mod tests {
    use super::is_slip;

    #[test]
    fn another_number_or_short_id_is_no_slip() {
        assert!(is_slip("step:knaed", "step:knead"));
        assert!(!is_slip("issue:plan-12", "issue:plan-13"));
        assert!(!is_slip("law:AB", "law:AC"));
    }
}
