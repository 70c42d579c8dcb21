//! Something that an extractor could not read.

use crate::model::code::Code;
use crate::model::extractor::{Extractor, Fault, ParserStatus};
use crate::model::finding::{Finding, Level};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::parser("parser_failure", "An extractor could not read its source.");

pub static RULE: Rule<Extractors> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "`source_missing` and `empty_parse` break the graph, and what would follow from the missing \
            statements is not reported. `degraded` means that part of a source was not understood, and is a \
            warning.",
        remedy: "Restore the source's shape, or tell kg the new one in `kg.toml`.",
        example: Example {
            given: &[
                ("kg.toml", "[retrieval]\nmap = [\"If you are touching\", \"Also read\"]\n"),
                (".claude/rules/api.md", "---\npaths: [\"src/api/**\"]\n---\nValidate every input.\n"),
                ("src/api/user.ts", ""),
            ],
            before: &[("CLAUDE.md", "| Area | Also read |\n|---|---|\n| `src/api/` | `.claude/rules/api.md` |\n")],
            after: &[(
                "CLAUDE.md",
                "| If you are touching | Also read |\n|---|---|\n| `src/api/` | `.claude/rules/api.md` |\n",
            )],
        },
    },
    check,
};

fn check(_: &Context<'_>, Extractors(extractors): &Extractors) -> Vec<Finding> {
    extractors.iter().flat_map(|extractor| extractor.faults.iter().map(|fault| finding(extractor, fault))).collect()
}

fn finding(extractor: &Extractor, fault: &Fault) -> Finding {
    let level = if fault.status == ParserStatus::Degraded { Level::Warning } else { Level::Error };
    Finding::new(CODE, &*fault.place.file, fault.place.clone(), format!("{}: {}", fault.status.name(), fault.reason))
        .identified_by(&[&extractor.source, &fault.place.file, fault.status.name(), &fault.raw])
        .level(level)
        .help(&fault.help)
}

pub struct Extractors(pub Vec<Extractor>);
