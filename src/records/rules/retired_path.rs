//! Text no longer names a retired path.

use crate::config::records::Retired;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::place::Place;
use crate::records::facts::RecordSet;
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::defect("retired_path", Level::Error, Owner::Owned, "Text names a path that was retired.");

pub static RULE: Rule<RecordSet> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "`[[records.retired]]` lists paths that must no longer be named.",
        remedy: "Name the replacement. Put a deliberate mention in `[[allow]]`.",
        example: Example {
            given: &[
                (
                    "kg.toml",
                    "[[records.source]]\nfiles = [\"plan/*.yaml\"]\nid = \"step:{id}\"\n\n[[records.retired]]\n\
                     path = \"plan.txt\"\nuse = \"plan/\"\n",
                ),
                ("plan/mix.yaml", "id: mix\n"),
            ],
            before: &[("README.md", "The steps are in plan.txt.\n")],
            after: &[("README.md", "The steps are in plan/.\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, set: &RecordSet) -> Vec<Finding> {
    let Some(records) = &context.config.records else { return Vec::new() };
    set.retired.iter().map(|it| finding(&records.retired[it.entry], &it.speaker, it.place.clone())).collect()
}

fn finding(retired: &Retired, speaker: &str, place: Place) -> Finding {
    let mend = retired.replacement.as_ref().map_or("remove it".to_owned(), |new| format!("name `{new}` instead"));
    let help = format!("{mend}; a deliberate mention goes in `[[allow]]`, with file = \"{}\"", place.file);
    Finding::new(CODE, &retired.path, place, format!("`{}` is retired", retired.path))
        .identified_by(&[speaker, &retired.path])
        .related(retired.place.clone(), "retired here")
        .help(help)
}
