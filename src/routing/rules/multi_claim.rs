//! Several notes claim the very same scope, which is fine and worth knowing.

use std::collections::HashMap;

use crate::instructions::scope::Extent;
use crate::model::code::Code;
use crate::model::finding::{Finding, Owner};
use crate::routing::statements::{Claim, Form, Routing};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::expected("multi_claim", Owner::Owned, "Several notes claim the same scope.");

pub static RULE: Rule<Routing> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "A path can be governed by more than one note.",
        remedy: "Nothing to do.",
        example: Example {
            given: &[
                (".claude/rules/api.md", "---\npaths: [\"src/api/**\"]\n---\nValidate every input.\n"),
                ("src/api/user.ts", ""),
                ("src/db/pool.ts", ""),
            ],
            before: &[(".claude/rules/db.md", "---\npaths: [\"src/api/**\"]\n---\nValidate every input.\n")],
            after: &[(".claude/rules/db.md", "---\npaths: [\"src/db/**\"]\n---\nValidate every input.\n")],
        },
    },
    check,
};

fn check(_: &Context<'_>, routing: &Routing) -> Vec<Finding> {
    let mut claimants: HashMap<&Extent, Vec<&Claim>> = HashMap::new();
    let is_written =
        |claim: &&Claim| routing.declarations.get(&claim.note).is_some_and(|declared| declared.form != Form::Folder);
    for claim in routing.claims.iter().filter(is_written).filter(|claim| claim.scope.is_compared()) {
        let claims = claimants.entry(&claim.scope.extent).or_default();
        if claims.last().is_none_or(|last| last.note != claim.note) {
            claims.push(claim);
        }
    }
    let shared = claimants.into_iter().filter_map(|(extent, claims)| {
        let (first, others) = claims.split_first().filter(|(_, others)| !others.is_empty())?;
        let (Extent::File(scope) | Extent::Folder(scope) | Extent::Glob(scope)) = extent else { return None };
        let token = &first.scope.token;
        let finding = Finding::new(
            CODE,
            &token.text,
            token.place.clone(),
            format!("{} notes claim `{}`", claims.len(), token.text),
        );
        let finding = finding.note(&first.note).identified_by(&[scope]).label("claimed here");
        Some(
            others
                .iter()
                .fold(finding, |finding, other| finding.related(other.scope.token.place.clone(), "also claimed here")),
        )
    });
    shared.collect()
}
