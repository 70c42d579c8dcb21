//! The sources that were copied from another project, and what shows it.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap};

use super::member::{Member, Role};
use crate::config::{Config, Globs};
use crate::model::path;
use crate::prose::words::SKILL_PUBLISHERS;
use crate::sources::Sources;
use crate::syntax::data::{self, Value};

/// Installers list the skills that they copied under `skills` in these.
const LOCK_FILES: [&str; 4] = ["skills-lock.json", ".agents/.skill-lock.json", ".skill-lock.json", "boost.json"];
/// Laravel Boost also lists the project's own skills, which it copies from here.
const BOOST_SOURCES: &str = ".ai/skills";
/// A toolkit's own folder, and how the names of the skills and commands that it installs begin.
const TOOLKITS: [(&str, &[&str]); 8] = [
    (".specify", &["speckit"]),
    ("openspec", &["openspec", "opsx"]),
    ("_bmad", &["bmad"]),
    (".bmad-core", &["bmad"]),
    (".trellis", &["trellis"]),
    (".taskmaster", &["tm"]),
    (".planning", &["gsd"]),
    (".squad", &["squad"]),
];
/// The keys of a header, or of its `metadata`, that may hold the address of a skill's home.
const HOME_KEYS: [&str; 7] = ["source", "upstream", "origin", "repository", "repo", "github-repo", "homepage"];
const LICENCE_FILES: [&str; 3] = ["LICENSE", "LICENSE.md", "LICENSE.txt"];
/// With its licence, these are where a project gives its own name and address.
const ABOUT_FILES: [&str; 5] = ["README.md", "package.json", "Cargo.toml", "pyproject.toml", "go.mod"];

#[derive(Default)]
pub struct Vendored {
    listed: Globs,
    /// The evidence, by a skill's folder or a command's file.
    marked: BTreeMap<String, String>,
}

/// A skill's folder or a single file that is someone else's.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct VendoredSource<'a> {
    pub path: &'a str,
    pub evidence: &'a str,
}

impl Vendored {
    pub fn find(sources: &Sources, config: &Config, members: &BTreeMap<String, Member>) -> Self {
        let about = LazyCell::new(|| read_lowercase(sources, &ABOUT_FILES) + &read_lowercase(sources, &LICENCE_FILES));
        let is_own_address = |address: &str| project_of(address).is_some_and(|project| about.contains(&project));
        let mut locks: HashMap<&str, HashMap<String, String>> = HashMap::new();
        let mut marked = BTreeMap::new();
        // Installers write into the agents' folders. A skill that is kept elsewhere is this project's, unless a lock file has it.
        // Where such a folder is itself a link, they write to wherever it leads.
        let is_written_to = |file: &str, member: &Member| {
            let mut folders = member.installs.iter().map(|it| path::parent(path::parent(&it.at)));
            path::is_hidden(file) || folders.any(|it| path::is_hidden(it) && sources.snapshot.is_symlink(it))
        };
        for (file, member) in members.iter().filter(|(_, it)| it.role >= Role::Skill) {
            let (is_skill, is_installed) = (member.role == Role::Skill, is_written_to(file, member));
            let base = if is_installed { member.base() } else { "" };
            let source = if is_skill { path::parent(file) } else { file };
            let mut evidence = toolkit(sources, base, source).filter(|_| is_installed);
            if is_skill {
                let locked = locks.entry(base).or_insert_with(|| locked_skills(sources, base, &is_own_address));
                evidence = (evidence.or_else(|| locked.get(path::file_name(source)).cloned()))
                    .or_else(|| header_mark(sources, member, &is_own_address).filter(|_| is_installed));
            }
            marked.extend(evidence.map(|evidence| (source.to_owned(), evidence)));
        }
        Self { listed: config.vendored.clone(), marked }
    }

    /// Whether kg.toml calls it the project's own.
    pub fn is_claimed(&self, file: &str) -> bool {
        self.listed.takes_out(file)
    }

    /// The vendored source that `file` is, or is a part of.
    pub fn holding<'a>(&'a self, file: &'a str) -> Option<VendoredSource<'a>> {
        if self.is_claimed(file) {
            return None;
        }
        let mut enclosing = std::iter::once(file).chain(path::ancestors(file));
        let marked = enclosing.find_map(|path| Some(VendoredSource { path, evidence: self.marked.get(path)? }));
        marked
            .or_else(|| self.listed.matches(file).then_some(VendoredSource { path: file, evidence: "kg.toml says so" }))
    }
}

fn read_lowercase(sources: &Sources, files: &[&str]) -> String {
    files.iter().filter_map(|file| sources.peek(file).ok()).map(|text| text.content.to_lowercase() + "\n").collect()
}

/// `owner/name` of a repository's address, or else the host of a site's. `None` for a path.
fn project_of(address: &str) -> Option<String> {
    let address = address.split_whitespace().next()?.to_lowercase();
    let mut parts = address.split_once("://")?.1.trim_end_matches(".git").split('/');
    let host = parts.next()?;
    Some(parts.next().zip(parts.next()).map_or(host.to_owned(), |(owner, name)| format!("{owner}/{name}")))
}

fn toolkit(sources: &Sources, base: &str, source: &str) -> Option<String> {
    let first_words = source.split('/').filter_map(|name| name.split(['.', '-']).next());
    let (home, _) = TOOLKITS.iter().find(|(home, names)| {
        first_words.clone().any(|word| names.contains(&word)) && sources.tree().has_folder(&path::child(base, home))
    })?;
    Some(format!("the toolkit in `{}` installed it", path::child(base, home)))
}

/// The evidence for each skill that a lock file in `base` lists, by the skill's name.
fn locked_skills(sources: &Sources, base: &str, is_own_address: &dyn Fn(&str) -> bool) -> HashMap<String, String> {
    let is_foreign = |entry: &Value| {
        let text = |key| entry.get(key).and_then(Value::text).unwrap_or_default();
        text("sourceType") != "local" && !is_own_address(&format!("https://github.com/{}", text("source")))
    };
    let mut locked = HashMap::new();
    for lock in LOCK_FILES.map(|name| path::child(base, name)) {
        let root = sources.peek(&lock).ok().and_then(|text| data::json(&text).ok());
        let Some(skills) = root.as_ref().and_then(|root| root.get("skills")) else { continue };
        let keyed = skills.fields().iter().filter(|field| is_foreign(&field.value)).map(|field| field.key.as_str());
        let is_copied_from_here =
            |name: &str| sources.tree().has(&path::child(base, &path::child(BOOST_SOURCES, name)));
        let listed = skills.items().iter().filter_map(Value::text).filter(|name| !is_copied_from_here(name));
        locked.extend(keyed.chain(listed).map(|name| (name.to_owned(), format!("`{lock}` lists it"))));
    }
    locked
}

/// An author's name alone may be a colleague's, so only that of a known publisher counts.
fn header_mark(sources: &Sources, skill: &Member, is_own_address: &dyn Fn(&str) -> bool) -> Option<String> {
    let header = &skill.document.as_ref()?.front_matter.as_ref()?.value;
    let text = |key: &str| header.get(key).or_else(|| header.get("metadata")?.get(key))?.text();
    // Each agent has a table of its own in the metadata.
    let of_agents = header.get("metadata").into_iter().flat_map(Value::fields).map(|it| &it.value);
    let nested = of_agents.flat_map(|table| HOME_KEYS.into_iter().filter_map(|key| table.get(key)?.text()));
    if let Some(home) = HOME_KEYS.into_iter().filter_map(text).chain(nested).find(|home| project_of(home).is_some()) {
        return (!is_own_address(home)).then(|| format!("its header names `{}`", project_of(home).unwrap_or_default()));
    }
    let publisher = text("author")?.split([' ', '-']).next()?.to_lowercase();
    let is_this_project = || {
        read_lowercase(sources, &LICENCE_FILES).contains(&publisher)
            || read_lowercase(sources, &ABOUT_FILES).contains(&format!("github.com/{publisher}"))
    };
    (SKILL_PUBLISHERS.has(&publisher) && !is_this_project())
        .then(|| format!("its header names {publisher} as its author"))
}
