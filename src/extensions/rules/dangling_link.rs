//! A symlink to a skill, or to a folder of skills, that leads nowhere.

use crate::extensions::Extensions;
use crate::extensions::skills::{SKILL_FILE, SkillFolder};
use crate::instructions::member::Role;
use crate::model::code::DANGLING;
use crate::model::finding::{Finding, Level};
use crate::model::path;
use crate::model::place::Place;
use crate::rule::{About, Context, Example, Rule};

const SKILL: &str = "---\nname: knead\ndescription: Kneads dough.\n---\nFold it twice.\n";

pub static RULE: Rule<Extensions> = Rule {
    about: About {
        code: DANGLING,
        kind: Some("symlink"),
        why: "A skill's folder is a symlink to nothing that is tracked, so the skill is not offered. It is a warning.",
        remedy: "Point the link at the skill, or delete it.",
        example: Example {
            given: &[(".agents/skills/knead/SKILL.md", SKILL)],
            before: &[(".claude/skills/knead", "-> ../.agents/skills/knead")],
            after: &[(".claude/skills/knead", "-> ../../.agents/skills/knead")],
        },
    },
    check,
};

/// An absolute path below one of these is on one person's machine.
const HOME_FOLDERS: [&str; 2] = ["/Users/", "/home/"];

fn check(context: &Context<'_>, extensions: &Extensions) -> Vec<Finding> {
    // Git tracks no empty folder, so a link to all the skills leads nowhere for as long as there are none.
    let has_skills = context.inventory.with_role(Role::Skill).next().is_some();
    let links = |folder: &'_ SkillFolder| {
        let entries = folder.entries.iter().map(|entry| entry.tracked.clone());
        entries.chain(has_skills.then(|| folder.at.clone())).collect::<Vec<_>>()
    };
    extensions.skill_folders.iter().flat_map(links).filter_map(|link| dangling(context, &link)).collect()
}

fn dangling(context: &Context<'_>, link: &str) -> Option<Finding> {
    let (sources, tree) = (context.sources, context.sources.tree());
    let written = sources.snapshot.link_target(link).filter(|_| !context.config.exclude.matches(link))?;
    let why = if HOME_FOLDERS.iter().any(|home| written.starts_with(home)) {
        "is on one person's machine"
    } else {
        let target = sources.snapshot.follow(link)?;
        let may_exist = tree.submodule_over(&target).is_some() || sources.is_ignored(&target);
        if target.is_empty() || tree.has(&target) || may_exist {
            return None;
        }
        "leads to nothing that is tracked"
    };
    let name = path::file_name(written.trim_end_matches('/'));
    let is_skill = |folder: &&str| *folder != link && tree.has_file(&path::child(folder, SKILL_FILE));
    let help = match tree.named(name).find(is_skill) {
        Some(skill) => format!("point the link at `{}`", path::relative(path::parent(link), skill)),
        None => "point the link at the skill, or delete it".to_owned(),
    };
    let message = format!("`{link}` is a symlink to `{written}`, which {why}");
    Some(Finding::new(DANGLING, written, Place::file(link), message).level(Level::Warning).help(help))
}
