//! Several notes claim the very same scope, which is fine and worth knowing.

use std::collections::HashMap;

use crate::instructions::layer::{Claim, Form, Layer};
use crate::instructions::scope::Extent;
use crate::model::code::Code;
use crate::model::finding::Finding;

pub fn run(layer: &Layer) -> Vec<Finding> {
    let mut claimants: HashMap<&Extent, Vec<&Claim>> = HashMap::new();
    let is_written =
        |claim: &&Claim| layer.declarations.get(&claim.note).is_some_and(|declared| declared.form != Form::Folder);
    for claim in layer.claims.iter().filter(is_written).filter(|claim| claim.scope.is_compared()) {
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
            Code::MultiClaim,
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
