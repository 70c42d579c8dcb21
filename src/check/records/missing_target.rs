//! Every path that a record declares is tracked.

use super::{End, Resolved, about, in_field};
use crate::config::records::Class;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::path;
use crate::model::tree::Tree;

pub fn check(statements: &[Resolved], tree: &Tree) -> Vec<Finding> {
    let mut findings = Vec::new();
    for statement in statements {
        let edge = &statement.edge;
        if let End::Missing { gitignored } = statement.source {
            let file = path_of(&edge.source);
            let message = format!("this record speaks about `{file}`, which is not tracked");
            findings.push(
                Finding::new(Code::MissingTarget, file, statement.record.clone(), message)
                    .identified_by(&[edge.surface.as_deref().unwrap_or(""), &edge.source])
                    .help(help(file, gitignored, tree)),
            );
        }
        if let End::Missing { gitignored } = statement.target {
            let file = path_of(&edge.target);
            let names = format!("`{}` names `{file}`{}", edge.source, in_field(edge));
            let finding =
                |code, state| Finding::new(code, file, edge.place.clone(), format!("{names}, and it is {state}"));
            findings.push(if gitignored && statement.class == Class::Prose {
                about(statement, finding(Code::IgnoredTarget, "gitignored")).expected()
            } else {
                let finding = about(statement, finding(Code::MissingTarget, "not tracked"));
                finding.label("no such file or folder").help(help(file, gitignored, tree))
            });
        }
    }
    findings
}

fn path_of(key: &str) -> &str {
    key.split_once(':').map_or(key, |(_, file)| file)
}

fn help(file: &str, gitignored: bool, tree: &Tree) -> String {
    if gitignored {
        return "it is gitignored; track it, or give the edge `class = \"external\"`".to_owned();
    }
    let mut namesakes = tree.named(path::file_name(file));
    match (namesakes.next(), namesakes.next()) {
        (Some(only), None) => format!("did you mean `{only}`?"),
        _ => "correct the path, which is taken from the repository's root, or `git add` the file".to_owned(),
    }
}
