//! The folders that agents search for skills, and what each holds once symlinks are followed.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Site;
use crate::model::agent::Agent;
use crate::model::path;
use crate::syntax::markdown::Document;

pub const SKILL_FILE: &str = "SKILL.md";
/// The Agent Skills standard's folder, which is no one agent's own.
pub const SHARED_FOLDER: &str = ".agents/skills";

pub struct SkillFolder {
    pub at: String,
    /// `at` from the folder that it is installed for, such as `.claude/skills`.
    pub kind: &'static str,
    /// `None` if a symlink leads out of what git can see.
    pub real: Option<String>,
    /// The agent whose own folder it is.
    pub owner: Option<Agent>,
    /// Its owner, and each agent in use that searches it too. All that search the shared folder count.
    pub readers: Vec<Agent>,
    /// Whether an agent that the repository shows to be in use searches it.
    pub is_searched: bool,
    pub entries: Vec<Entry>,
    pub skills: Vec<Skill>,
}

/// A file, folder or symlink directly in the folder.
pub struct Entry {
    pub name: String,
    /// Where the entry is tracked, which differs from where it is seen if the folder is a symlink.
    pub tracked: String,
    pub real: Option<String>,
}

pub struct Skill {
    /// Where the agent sees its SKILL.md.
    pub at: String,
    /// The name of its folder.
    pub name: String,
    /// It lies more than one level down.
    pub is_nested: bool,
    pub document: Arc<Document>,
}

impl SkillFolder {
    /// The folder that it is installed for.
    pub fn base(&self) -> &str {
        self.at[..self.at.len() - self.kind.len()].trim_end_matches('/')
    }
}

pub fn find(site: Site<'_>) -> Vec<SkillFolder> {
    let kinds: BTreeSet<&'static str> =
        site.agents().flat_map(|(_, support)| support.skills.folders).copied().chain([SHARED_FOLDER]).collect();
    let folders = kinds.into_iter().flat_map(|kind| places(site, kind).into_iter().map(move |at| (at, kind)));
    folders.map(|(at, kind)| read(site, at, kind)).collect()
}

/// Each place where a folder such as `.claude/skills` is, or is a symlink.
pub fn places(site: Site<'_>, kind: &str) -> Vec<String> {
    let (snapshot, tree) = (&site.sources.snapshot, site.sources.tree());
    let (home, name) = kind.rsplit_once('/').unwrap_or((kind, ""));
    let is_there = |at: &String| tree.has(at) || snapshot.follow(at).is_some_and(|real| tree.has(&real));
    let candidates = tree.ending_in(home).map(|home| path::child(home, name));
    candidates.filter(|at| is_there(at) && site.is_own(at)).collect()
}

fn read(site: Site<'_>, at: String, kind: &'static str) -> SkillFolder {
    let (snapshot, tree) = (&site.sources.snapshot, site.sources.tree());
    let searchers = || site.agents().filter(|(_, support)| support.skills.folders.contains(&kind));
    let is_shared = kind == SHARED_FOLDER;
    let owners: Vec<Agent> = searchers()
        .filter(|(_, support)| !is_shared && support.skills.folders.first() == Some(&kind))
        .map(|(agent, _)| agent)
        .collect();
    let is_reader = |agent: &Agent| site.uses(*agent) || is_shared || owners.contains(agent);
    let real = snapshot.follow(&at);
    let children = real.iter().filter(|real| !real.is_empty()).flat_map(|real| tree.children(real));
    let entry = |child: &str| Entry {
        name: path::file_name(child).to_owned(),
        tracked: child.to_owned(),
        real: snapshot.follow(child),
    };
    let entries: Vec<Entry> = children.map(entry).collect();
    SkillFolder {
        kind,
        owner: owners.first().copied(),
        readers: searchers().map(|(agent, _)| agent).filter(is_reader).collect(),
        is_searched: searchers().any(|(agent, _)| site.uses(agent)),
        skills: entries.iter().flat_map(|entry| skills_in(site, &at, entry)).collect(),
        at,
        real,
        entries,
    }
}

/// The entry itself if it is a skill, or else the skills that it groups. One inside another is that one's own text.
fn skills_in(site: Site<'_>, folder: &str, entry: &Entry) -> Vec<Skill> {
    let tree = site.sources.tree();
    let Some(real) = entry.real.as_deref().filter(|real| !real.is_empty()) else { return Vec::new() };
    let own = path::child(real, SKILL_FILE);
    let is_outermost = |file: &&str| {
        let mut between = path::ancestors(path::parent(file)).take_while(|above| above.len() > real.len());
        path::file_name(file) == SKILL_FILE && !between.any(|above| tree.has_file(&path::child(above, SKILL_FILE)))
    };
    let files: Vec<&str> = match tree.has_file(&own) {
        true => vec![&own],
        false => tree.under(real).map(|id| tree.path(id)).filter(is_outermost).collect(),
    };
    let skill = |file: &str| {
        let at = format!("{folder}/{}/{}", entry.name, path::below(file, real)?);
        let stored = site.sources.snapshot.real_file(file)?;
        if site.config.exclude.matches(&at) || site.config.exclude.matches(&stored) {
            return None;
        }
        let document = site.sources.glance_at_markdown(&stored).ok()?;
        Some(Skill { name: path::file_name(path::parent(&at)).to_owned(), is_nested: file != own, at, document })
    };
    files.into_iter().filter_map(skill).collect()
}
