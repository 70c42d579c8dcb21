//! A file that is rightly absent, because a manifest lists it.

use crate::model::code::Code;
use crate::model::finding::{Finding, Owner};
use crate::model::graph::Observation;
use crate::model::place::Place;
use crate::routing::statements::Routing;
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::expected("manifested", Owner::Source, "A gitignored file is listed in a manifest.");

pub static RULE: Rule<Routing> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "It is rightly absent from a clean checkout. Its contents must not be inferred.",
        remedy: "Nothing to do.",
        example: Example {
            given: &[
                ("kg.toml", "[retrieval]\nmanifests = [\"private/MANIFEST.txt\"]\n"),
                ("private/MANIFEST.txt", "rates.md\n"),
            ],
            before: &[],
            after: &[("private/rates.md", "# Rates\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, _: &Routing) -> Vec<Finding> {
    let entries = context.inventory.manifests.iter().flat_map(|manifest| &manifest.entries);
    let is_absent =
        |file: &str| context.graph.node_at(file).is_some_and(|node| node.observation == Observation::Manifested);
    let finding = |(file, place): &(String, Place)| {
        let message = format!("`{file}` is listed in the manifest and not tracked; do not infer its contents");
        Finding::new(CODE, file, place.clone(), message)
    };
    entries.filter(|(file, _)| is_absent(file)).map(finding).collect()
}
