//! Every path that a record declares is tracked.

use super::{End, Resolved, about, in_field};
use crate::config::records::{Class, LINKS};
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
                    .help(help(file, None, gitignored, tree)),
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
                let link_base = (edge.field.as_deref() == Some(LINKS)).then(|| path::parent(&edge.place.file));
                finding.label("no such file or folder").help(help(file, link_base, gitignored, tree))
            });
        }
    }
    findings
}

fn path_of(key: &str) -> &str {
    key.split_once(':').map_or(key, |(_, file)| file)
}

/// A link is written from its file's folder, `link_base`, and a field from the root.
fn help(file: &str, link_base: Option<&str>, gitignored: bool, tree: &Tree) -> String {
    if gitignored {
        return "it is gitignored; track it, or give the edge `class = \"external\"`".to_owned();
    }
    let mut namesakes = tree.named(path::file_name(file));
    match (namesakes.next(), namesakes.next()) {
        (Some(only), None) => format!("did you mean `{}`?", path::relative(link_base.unwrap_or(""), only)),
        _ if link_base.is_some() => "correct the link, or `git add` the file".to_owned(),
        _ => "correct the path, which is taken from the repository's root, or `git add` the file".to_owned(),
    }
}
