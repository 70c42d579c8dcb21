//! A skill whose description is cut in the list that the model chooses from.

use crate::agents::extensions;
use crate::extensions::Extensions;
use crate::extensions::header::{field, setting};
use crate::loading::rules::truncated::CODE as TRUNCATED;
use crate::model::agent::Agent;
use crate::model::finding::Finding;
use crate::rule::{About, Context, Example, Rule};
use crate::syntax::markdown::Document;

macro_rules! fourfold {
    ($text:expr) => {
        concat!($text, $text, $text, $text)
    };
}

const LONG: &str = concat!(
    "---\ndescription: >\n",
    fourfold!(fourfold!(
        "  Kneads dough. Use it for any loaf, roll or bun that is made with yeast, and for pasta, pizza or naan.\n"
    )),
    "---\nFold it twice.\n"
);

pub static RULE: Rule<Extensions> = Rule {
    about: About {
        code: TRUNCATED,
        kind: Some("description"),
        why: "The model chooses a skill by its description, and is shown only the start of a long one.",
        remedy: "Shorten it, with the main use first.",
        example: Example {
            given: &[],
            before: &[(".claude/skills/knead/SKILL.md", LONG)],
            after: &[(".claude/skills/knead/SKILL.md", "---\ndescription: Kneads dough.\n---\nFold it twice.\n")],
        },
    },
    check,
};

fn check(_: &Context<'_>, extensions: &Extensions) -> Vec<Finding> {
    let mut findings = Vec::new();
    for folder in &extensions.skill_folders {
        for skill in &folder.skills {
            findings.extend(folder.readers.iter().find_map(|agent| cut(*agent, &skill.document)));
        }
    }
    findings
}

fn cut(agent: Agent, document: &Document) -> Option<Finding> {
    let limit = extensions::of(agent).skills.listing_limit?;
    let texts = ["description", "when_to_use"].iter().filter_map(|key| setting(document, key));
    let length: usize = texts.map(|text| text.chars().count()).sum();
    if length <= limit {
        return None;
    }
    let place = document.place(&field(document, "description")?.key_range);
    let message =
        format!("{} cuts a skill's description at {limit} characters, and this one has {length}", agent.title());
    let finding = Finding::new(TRUNCATED, document.path(), place, message);
    Some(finding.help("shorten `description` and `when_to_use`, with the main use first"))
}
