//! The vocabulary of relations is closed.

use super::{Resolved, about};
use crate::config::records::Vocabulary;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::graph::Edge;
use crate::model::nearest;

pub fn check(statements: &[Resolved], vocabulary: &Vocabulary) -> Vec<Finding> {
    let unknown = statements.iter().filter(|statement| !vocabulary.has(&statement.edge.relation));
    unknown
        .map(|statement| {
            let Edge { source, relation, target, place, .. } = &statement.edge;
            let message = format!("`{relation}`, from `{source}` to `{target}`, is not a declared relation");
            let help = match nearest(relation, vocabulary.names()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "use one of `relations` under `[records]`, or add this one to them".to_owned(),
            };
            about(statement, Finding::new(Code::UnknownRelation, relation, place.clone(), message)).help(help)
        })
        .collect()
}
