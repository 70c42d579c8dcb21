//! A locked field is what the earlier run recorded.

use super::wording::{excerpt, node_place};
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::one_line;
use crate::model::statements::{Statements, is_present};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code =
    Code::defect("locked_field_changed", Level::Error, Owner::Owned, "A locked field differs from the baseline.");

pub static RULE: Rule<Statements> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "Only `kg drift` reports it: recording a baseline approves the `locked` fields.",
        remedy: "Restore the value, or approve the change with `kg baseline`.",
        example: Example {
            given: &[(
                "kg.toml",
                "[[records.source]]\nfiles = [\"plan/*.yaml\"]\nid = \"step:{id}\"\nlocked = [\"minutes\"]\n",
            )],
            before: &[("plan/bake.yaml", "id: bake\nminutes: 25\n")],
            after: &[("plan/bake.yaml", "id: bake\nminutes: 40\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, before: &Statements) -> Vec<Finding> {
    let now = context.graph;
    let mut findings = Vec::new();
    for old in before.nodes.iter().filter(|old| !old.locked.is_empty()) {
        let Some(node) = now.node(&old.key).filter(|_| is_present(now, &old.key)) else {
            // A stable id is reported as vanished.
            if !old.stable {
                let message = format!("`{}` has locked fields, and is gone", old.key);
                findings.push(
                    Finding::new(CODE, &old.key, node_place(old), message)
                        .identified_by(&[&old.key])
                        .help("restore the record, or approve its removal with `kg baseline`"),
                );
            }
            continue;
        };
        for (field, value) in &old.locked {
            let (was, is) = (one_line(value), node.locked.get(field).map(|value| one_line(value)));
            let change = match &is {
                Some(is) if *is == was => continue,
                Some(is) => format!("changed from {} to {}", excerpt(&was, is), excerpt(is, &was)),
                None => format!("was {}, and is gone or no longer locked", excerpt(&was, "")),
            };
            let place = node.place.clone().unwrap_or_else(|| node_place(old));
            let message = format!("the locked field `{field}` of `{}` {change}", node.key);
            findings.push(
                Finding::new(CODE, format!("{}#{field}", node.key), place, message)
                    .identified_by(&[&node.key, field])
                    .help("restore the value, or approve the change with `kg baseline`"),
            );
        }
    }
    findings
}
