//! An `[[allow]]` entry or inline comment that no finding needed.

use crate::config::Allow;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::silencer::Silencer;
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::defect("stale_allow", Level::Warning, Owner::Model, "An allowance excuses nothing.");

pub static RULE: Rule<Unused> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "An `[[allow]]` entry or inline comment that no finding needs would hide the next real one.",
        remedy: "Remove it.",
        example: Example {
            given: &[],
            before: &[("CLAUDE.md", "<!-- kg-allow dead_scope: planned -->\nUse tabs.\n")],
            after: &[("CLAUDE.md", "Use tabs.\n")],
        },
    },
    check,
};

#[derive(Default)]
pub struct Unused {
    pub entries: Vec<Allow>,
    pub comments: Vec<Silencer>,
}

fn check(_: &Context<'_>, unused: &Unused) -> Vec<Finding> {
    unused.entries.iter().map(stale_entry).chain(unused.comments.iter().map(stale_comment)).collect()
}

fn stale_entry(Allow { code, subject, place, .. }: &Allow) -> Finding {
    let message = format!("this entry allows `{}` for `{subject}`, and there is no such finding", code.name());
    Finding::new(CODE, subject, place.clone(), message)
        .identified_by(&[code.name(), subject])
        .help("remove the entry, or correct its `code` and `subject`")
}

fn stale_comment(silencer: &Silencer) -> Finding {
    let code = silencer.code.name();
    let message = format!("this comment allows `{code}`, and there is no such finding here");
    Finding::new(CODE, silencer.subject.as_deref().unwrap_or(code), silencer.place.clone(), message)
        .help("remove the comment, or move it to the line that it excuses")
}
