//! No two records of one surface claim one id.

use std::collections::HashMap;

use super::Declaration;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::place::Place;

pub fn check(declarations: &[Declaration<'_>]) -> Vec<Finding> {
    let mut first_places: HashMap<(&str, &str), &Place> = HashMap::new();
    let mut findings = Vec::new();
    for Declaration { node, surface } in declarations {
        let Some(place) = &node.place else { continue };
        let first = *first_places.entry((surface, &node.key)).or_insert(place);
        // Two sources may read one record, each for edges of its own.
        if first != place {
            let message = format!("`{}` is declared twice, at {first} and at {place}", node.key);
            findings.push(
                Finding::new(Code::DuplicateId, &node.key, place.clone(), message)
                    .identified_by(&[surface, &node.key])
                    .label("declared again here")
                    .related(first.clone(), "first declared here")
                    .help("give one of the two another id, or remove it"),
            );
        }
    }
    findings
}
