//! A skill whose front matter makes an agent drop it.

use std::collections::HashMap;

use crate::agents::extensions;
use crate::extensions::header::{self, Fault, Header};
use crate::extensions::skills::{Skill, SkillFolder};
use crate::extensions::{Extensions, titles};
use crate::loading::rules::never_loaded::CODE as NEVER_LOADED;
use crate::model::agent::Agent;
use crate::model::finding::{Cause, Finding, Related};
use crate::model::path;
use crate::rule::{About, Context, Example, Rule};

pub static RULE: Rule<Extensions> = Rule {
    about: About {
        code: NEVER_LOADED,
        kind: Some("skill_header"),
        why: "The front matter is missing or is not YAML, or its `description` is absent or too long, and an agent \
            that searches the skill's folder drops it for that. The finding names the agents.",
        remedy: "Mend the front matter as the finding says.",
        example: Example {
            given: &[],
            before: &[(".agents/skills/knead/SKILL.md", "---\nname: knead\n---\nFold it twice.\n")],
            after: &[(
                ".agents/skills/knead/SKILL.md",
                "---\nname: knead\ndescription: Kneads.\n---\nFold it twice.\n",
            )],
        },
    },
    check,
};

fn check(_: &Context<'_>, extensions: &Extensions) -> Vec<Finding> {
    let mut by_text: HashMap<(&str, &str), Vec<(&SkillFolder, &Skill)>> = HashMap::new();
    for folder in &extensions.skill_folders {
        for skill in &folder.skills {
            let home = path::file_name(path::parent(skill.document.path()));
            by_text.entry((home, &skill.document.text.content)).or_default().push((folder, skill));
        }
    }
    by_text.values().filter_map(|installs| judge(installs, &extensions.used)).collect()
}

/// One finding for a skill, however many folders it is linked or copied into.
fn judge(installs: &[(&SkillFolder, &Skill)], used: &[Agent]) -> Option<Finding> {
    let mut faults: Vec<(Agent, Fault)> = Vec::new();
    for (folder, skill) in installs {
        let header = Header::of(&skill.document);
        faults.extend(folder.readers.iter().filter_map(|agent| Some((*agent, fault(*agent, skill, &header)?))));
    }
    // An agent that shows no sign of use is named only where no other minds.
    if faults.iter().any(|(agent, _)| used.contains(agent)) {
        faults.retain(|(agent, _)| used.contains(agent));
    }
    faults.sort_by_key(|(agent, _)| *agent);
    let Some(what) = faults.first().map(|(_, first)| first.what.clone()) else { return unread_fields(installs) };
    let (mut agents, faults): (Vec<Agent>, Vec<Fault>) = faults.into_iter().filter(|(_, it)| it.what == what).unzip();
    agents.dedup();
    let verb = if agents.len() == 1 { "does" } else { "do" };
    finding(faults, &format!("{} {verb} not load the skill", titles(&agents)))
}

/// A lenient agent takes the skill, and loses the fields that its author wrote.
fn unread_fields(installs: &[(&SkillFolder, &Skill)]) -> Option<Finding> {
    let (owner, document) = installs.iter().find_map(|(folder, skill)| Some((folder.owner?, &skill.document)))?;
    let header = Some(Header::of(document)).filter(|header| !matches!(header, Header::Absent))?;
    finding(vec![header.fault(document)?], &format!("{} never reads its description", owner.title()))
}

/// `faults` are the same fault, in each copy.
fn finding(mut faults: Vec<Fault>, effect: &str) -> Option<Finding> {
    faults.sort_by(|a, b| a.place.cmp(&b.place));
    faults.dedup_by(|a, b| a.place == b.place);
    let mut faults = faults.into_iter();
    let Fault { place, what, help, mut fix } = faults.next()?;
    let file = place.file.clone();
    let mut finding = Finding::new(NEVER_LOADED, &*file, place, format!("`{file}` {what}, so {effect}"));
    for copy in faults {
        fix.iter_mut().zip(copy.fix).for_each(|(fix, other)| fix.edits.extend(other.edits));
        let subject = Some(copy.place.file.to_string());
        finding.related.push(Related { place: copy.place, label: "the same in this copy".into(), subject });
    }
    Some(Finding {
        fix,
        cause: Some(Cause::Shared(format!("a skill {what}"))),
        ..finding.identified_by(&[&file, "header"]).help(help)
    })
}

fn fault(agent: Agent, skill: &Skill, header: &Header<'_>) -> Option<Fault> {
    let (needs, document) = (&extensions::of(agent).skills, &skill.document);
    if let Some(fault) = header.fault(document).filter(|_| needs.needs_description || needs.needs_valid_yaml) {
        return Some(fault);
    }
    let is_waived = needs.description_waiver.is_some_and(|key| header::setting(document, key) == Some("true"));
    if needs.needs_description && !is_waived && !header::has(document, "description") {
        return Some(Fault::of_missing(document, "description"));
    }
    if let (Header::Loose(error, fix), true) = (header, needs.needs_valid_yaml) {
        return Some(Fault::of_yaml(document, error, fix.clone()));
    }
    let length = header::setting(document, "description").map_or(0, |text| text.chars().count());
    let limit = needs.description_limit.filter(|limit| length > *limit)?;
    Some(Fault {
        place: document.place(&header::field(document, "description")?.key_range),
        what: format!("has a description of more than {limit} characters"),
        help: format!("shorten it by {} characters", length - limit),
        fix: None,
    })
}
