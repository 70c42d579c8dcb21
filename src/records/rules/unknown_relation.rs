//! The vocabulary of relations is closed.

use super::wording::about;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::graph::Edge;
use crate::model::nearest;
use crate::records::facts::RecordSet;
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code =
    Code::defect("unknown_relation", Level::Error, Owner::Model, "An edge uses a relation outside the vocabulary.");

pub static RULE: Rule<RecordSet> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "`relations` under `[records]` is closed.",
        remedy: "Use a declared relation, or add this one to `relations`.",
        example: Example {
            given: &[
                (
                    "kg.toml",
                    "[records]\nrelations = [\"after\"]\n\n[[records.source]]\nfiles = [\"plan/*.yaml\"]\n\
                     id = \"step:{id}\"\nedges = [{ at = \"link\", rel = \"{how}\", to = \"step:{id}\" }]\n",
                ),
                ("plan/mix.yaml", "id: mix\n"),
            ],
            before: &[("plan/bake.yaml", "id: bake\nlink: {how: follows, id: mix}\n")],
            after: &[("plan/bake.yaml", "id: bake\nlink: {how: after, id: mix}\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, RecordSet { statements, .. }: &RecordSet) -> Vec<Finding> {
    let Some(records) = &context.config.records else { return Vec::new() };
    let vocabulary = &records.vocabulary;
    let unknown = statements.iter().filter(|statement| !vocabulary.has(&statement.edge.relation));
    unknown
        .map(|statement| {
            let Edge { source, relation, target, place, .. } = &statement.edge;
            let message = format!("`{relation}`, from `{source}` to `{target}`, is not a declared relation");
            let help = match nearest(relation, vocabulary.names()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "use one of `relations` under `[records]`, or add this one to them".to_owned(),
            };
            about(statement, Finding::new(CODE, relation, place.clone(), message)).help(help)
        })
        .collect()
}
