//! A stable id does not vanish. `kg drift` raises the same code for its other differences.

use super::wording::node_place;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::place::Place;
use crate::model::statements::{StatedNode, Statements, is_present};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code =
    Code::defect("graph_changed", Level::Error, Owner::Model, "The graph differs from the baseline.");

pub static RULE: Rule<Statements> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "Only `kg drift` reports it: for a `stable` id that vanished, for an extractor or pointer table that \
            was read and is now gone, and with `--graph` for any node, edge, mention or kept field.",
        remedy: "Undo the change, ledger it with an `[[allow]]`, or approve it with `kg baseline`.",
        example: Example {
            given: &[("kg.toml", "[[records.source]]\nfiles = [\"plan/*.yaml\"]\nid = \"step:{id}\"\nstable = true\n")],
            before: &[("plan/bake.yaml", "id: roast\n")],
            after: &[("plan/bake.yaml", "id: bake\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, before: &Statements) -> Vec<Finding> {
    before.nodes.iter().filter(|node| node.stable && !is_present(context.graph, &node.key)).map(node_removed).collect()
}

pub fn node_removed(node: &StatedNode) -> Finding {
    let message = format!("the {} `{}` is gone", if node.stable { "stable id" } else { "node" }, node.key);
    deviation(&node.key, node_place(node), message).identified_by(&[&node.key, "removed"])
}

pub fn deviation(subject: &str, place: Place, message: String) -> Finding {
    Finding::new(CODE, subject, place, message).help(format!(
        "undo it, or add an [[allow]] with code = \"graph_changed\", subject = {subject:?}; \
         against a baseline file, `kg baseline` approves it too"
    ))
}
