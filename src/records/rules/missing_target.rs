//! Every path that a record declares is tracked.

use super::wording::{about, in_field};
use crate::config::records::{Class, LINKS};
use crate::model::code::{Code, IGNORED_TARGET};
use crate::model::finding::{Finding, Level, Owner};
use crate::model::path;
use crate::model::tree::Tree;
use crate::records::facts::{End, RecordSet};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code =
    Code::defect("missing_target", Level::Error, Owner::Owned, "A record declares a path that does not exist.");

pub static RULE: Rule<RecordSet> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "A `file:` target must be a tracked file or folder. A link in running text gives a warning.",
        remedy: "Correct the path, or add the file to git.",
        example: Example {
            given: &[
                (
                    "kg.toml",
                    "[[records.source]]\nfiles = [\"plan/*.yaml\"]\nid = \"step:{id}\"\n\
                     edges = [{ at = \"code\", to = \"file:{$value}\" }]\n",
                ),
                ("src/api/user.ts", ""),
            ],
            before: &[("plan/bake.yaml", "id: bake\ncode: src/user.ts\n")],
            after: &[("plan/bake.yaml", "id: bake\ncode: src/api/user.ts\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, RecordSet { statements, .. }: &RecordSet) -> Vec<Finding> {
    let tree = context.sources.tree();
    let mut findings = Vec::new();
    for statement in statements {
        let edge = &statement.edge;
        if let End::Missing { gitignored } = statement.source {
            let file = path_of(&edge.source);
            let message = format!("this record speaks about `{file}`, which is not tracked");
            findings.push(
                Finding::new(CODE, file, statement.record.clone(), message)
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
                about(statement, finding(IGNORED_TARGET, "gitignored")).expected()
            } else {
                let finding = about(statement, finding(CODE, "not tracked"));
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
