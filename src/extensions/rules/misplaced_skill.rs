//! A skill that lies where its agent does not look.

use std::collections::HashSet;

use crate::agents::{dialect, extensions};
use crate::extensions::Extensions;
use crate::extensions::header::field;
use crate::extensions::mentions::Mentions;
use crate::extensions::skills::{Entry, SHARED_FOLDER, SKILL_FILE, Skill, SkillFolder};
use crate::loading::rules::never_loaded::CODE as NEVER_LOADED;
use crate::model::agent::Agent;
use crate::model::finding::Finding;
use crate::model::fix::{Fix, Move};
use crate::model::path;
use crate::model::place::Place;
use crate::prose::words::{FOREIGN_FOLDERS, INDEX_NAMES};
use crate::rule::{About, Context, Example, Rule};

const SKILL: &str = "---\nname: knead\ndescription: Kneads dough.\n---\nFold it twice.\n";

pub static RULE: Rule<Extensions> = Rule {
    about: About {
        code: NEVER_LOADED,
        kind: Some("skill_place"),
        why: "An agent finds a skill only as `NAME/SKILL.md` in a folder that it searches, and some look just one \
            level down. A file that an instruction file names by its path is not reported.",
        remedy: "Move the skill to where the finding says, or link it there.",
        example: Example {
            given: &[("CLAUDE.md", "Use tabs.\n")],
            before: &[(".claude/skills/knead.md", SKILL)],
            after: &[(".claude/skills/knead/SKILL.md", SKILL)],
        },
    },
    check,
};

/// A symlink that was committed from a checkout without symlinks is a file of at most this size.
const LINK_BYTES: usize = 200;

fn check(context: &Context<'_>, extensions: &Extensions) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mentions = &Mentions::new(context.inventory);
    let mut seen = HashSet::new();
    // Where several folders are one through symlinks, the agent with a folder of its own is the one to name.
    let (owned, shared): (Vec<_>, Vec<_>) = extensions.skill_folders.iter().partition(|folder| folder.owner.is_some());
    for folder in owned.into_iter().chain(shared) {
        let search = Search { context, mentions, folder };
        findings.extend(search.too_deep(extensions));
        if seen.insert(&folder.real) {
            findings.extend(search.link_as_text(&folder.at));
            for entry in &folder.entries {
                findings.extend(search.misnamed(entry).or_else(|| search.link_as_text(&entry.tracked)));
            }
        }
    }
    findings.extend(beside_the_folder(context, mentions));
    findings.retain(|finding| !context.config.exclude.matches(&finding.place.file));
    findings
}

struct Search<'a> {
    context: &'a Context<'a>,
    mentions: &'a Mentions<'a>,
    folder: &'a SkillFolder,
}

impl Search<'_> {
    /// `NAME.md`, or `NAME/skill.md`.
    fn misnamed(&self, entry: &Entry) -> Option<Finding> {
        let (sources, tree) = (self.context.sources, self.context.sources.tree());
        let (file, better) = if let Some(stem) = entry.tracked.strip_suffix(".md") {
            let document = sources.glance_at_markdown(&sources.snapshot.real_file(&entry.tracked)?).ok()?;
            ["name", "description"].iter().find_map(|key| field(&document, key))?;
            // OpenHands reads a lone file in the shared folder.
            if self.folder.owner.is_none() && (tree.has_folder(".openhands") || field(&document, "triggers").is_some())
            {
                return None;
            }
            let named =
                field(&document, "name").and_then(|name| name.value.text()).filter(|name| !name.contains(['/', '.']));
            let home = match entry.name.eq_ignore_ascii_case(SKILL_FILE) {
                true => path::child(path::parent(stem), named.unwrap_or("NAME")),
                false => stem.to_owned(),
            };
            (entry.tracked.as_str(), path::child(&home, SKILL_FILE))
        } else {
            let is_miscased = |file: &&str| {
                ["skill.md", "skills.md"].iter().any(|name| path::file_name(file).eq_ignore_ascii_case(name))
            };
            (tree.children(&entry.tracked).into_iter().find(is_miscased)?, path::child(&entry.tracked, SKILL_FILE))
        };
        // Where one lone file is named by its path, they are all there to be read by hand.
        let is_named = |file: &str| self.mentions.has(file, file);
        let is_among_notes = || {
            file == entry.tracked
                && self.folder.entries.iter().any(|it| {
                    is_named(&it.tracked) && !INDEX_NAMES.has(path::stem(&it.tracked)) && !dialect::is_hub(&it.tracked)
                })
        };
        if tree.has_file(&better) || is_named(file) || is_among_notes() {
            return None;
        }
        let (who, kind) = (self.folder.owner.map_or("an agent", |agent| agent.title()), self.folder.kind);
        let message = format!("{who} looks for `{kind}/NAME/SKILL.md`, so it does not find `{file}`");
        let finding = lost(file, message).help(format!("move it to `{better}`"));
        let mut fix = Fix::new(&finding.help);
        fix.moves.push(Move { from: file.to_owned(), to: better });
        let cause = format!("a skill must be `{kind}/NAME/SKILL.md`");
        Some(Finding { fix: Some(fix), ..finding.caused_by(cause) })
    }

    fn too_deep(&self, extensions: &Extensions) -> Vec<Finding> {
        let Some(agent) = self.folder.owner.filter(|agent| !extensions::of(*agent).skills.recursive) else {
            return Vec::new();
        };
        let (nested, top): (Vec<&Skill>, Vec<&Skill>) = self.folder.skills.iter().partition(|skill| skill.is_nested);
        let found: HashSet<&str> = top.iter().map(|skill| skill.name.as_str()).collect();
        let is_lost = |skill: &&Skill| {
            let file = skill.document.path();
            let below = path::below(&skill.at, &self.folder.at).unwrap_or(file);
            let is_set_aside = below.starts_with(['_', '.']) || FOREIGN_FOLDERS.names_folder_of(below);
            let mut above = path::ancestors(file).filter(|above| above.len() > self.folder.base().len());
            let is_in_plugin = above.any(|above| extensions.settings.plugin_paths.contains(above));
            !found.contains(skill.name.as_str()) && !is_set_aside && !is_in_plugin && !self.mentions.has(file, below)
        };
        let finding = |skill: &Skill| {
            let (title, at) = (agent.title(), &self.folder.at);
            let message = format!("{title} looks only one level below `{at}`, so it does not find `{}`", skill.at);
            let help = format!("move the skill to `{at}/{}`, or link it there", skill.name);
            let cause = format!("{title} does not search the subfolders of `{at}`");
            lost(skill.document.path(), message).help(help).caused_by(cause)
        };
        nested.into_iter().filter(is_lost).map(finding).collect()
    }

    /// What a symlink becomes when it is committed from a checkout that has none.
    fn link_as_text(&self, file: &str) -> Option<Finding> {
        let sources = self.context.sources;
        if !sources.tree().has_file(file) || sources.snapshot.is_symlink(file) || path::extension(file).is_some() {
            return None;
        }
        let bytes = sources.snapshot.read(file).ok().filter(|bytes| bytes.len() <= LINK_BYTES)?;
        let written = std::str::from_utf8(&bytes).ok()?.trim();
        path::join(path::parent(file), written).filter(|it| written.contains('/') && sources.tree().has_folder(it))?;
        let message = format!(
            "`{file}` is a plain file that holds only the words `{written}`, not a symlink, so no skill is found through it"
        );
        let finding = lost(file, message).help("make it a symlink, in a checkout with `core.symlinks` on");
        Some(finding.caused_by("a symlink was committed as a plain file"))
    }
}

/// A skill in an agent's own folder, and not under `skills`: `.claude/skill/NAME`, or `.claude/NAME`.
fn beside_the_folder(context: &Context<'_>, mentions: &Mentions<'_>) -> Vec<Finding> {
    let Context { sources, inventory, .. } = *context;
    let finding = |file: &str| {
        let mut parts = file.split('/');
        let (home, second) = (parts.next()?, parts.next()?);
        let is_near_miss = match parts.count() {
            1 => !second.eq_ignore_ascii_case("skills"),
            2 => second != "skills" && second.trim_end_matches('s').eq_ignore_ascii_case("skill"),
            _ => false,
        };
        let searched = format!("{home}/skills");
        let agent = Agent::all().find(|it| extensions::of(*it).skills.folders.first() == Some(&&*searched))?;
        let is_searched = extensions::of(agent).skills.folders.contains(&path::parent(path::parent(file)));
        let is_installed = is_searched || inventory.members.get(file)?.installs.len() > 1;
        if !is_near_miss || is_installed || mentions.has(file, file) {
            return None;
        }
        let who = if searched == SHARED_FOLDER { "an agent" } else { agent.title() };
        let message = format!("{who} looks for skills in `{searched}`, so it does not find `{file}`");
        let name = path::file_name(path::parent(file));
        Some(lost(file, message).help(format!("move the skill to `{searched}/{name}`")))
    };
    sources.tree().ending_in(SKILL_FILE).filter(|file| file.starts_with('.')).filter_map(finding).collect()
}

fn lost(file: &str, message: String) -> Finding {
    Finding::new(NEVER_LOADED, file, Place::file(file), message)
}
