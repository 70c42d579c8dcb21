//! The files that lie where an agent looks for them.

use rayon::prelude::*;

use super::member::Install;
use super::provenance;
use crate::agents::dialect::{self, Dialect};
use crate::config::Config;
use crate::model::path;
use crate::model::tree::EntryKind;
use crate::prose::words::{FOREIGN_FOLDERS, SKILL_TEST_FOLDERS};
use crate::sources::Sources;

/// A symlink where an agent looks, that leads to no tracked file.
pub struct BrokenLink {
    pub at: String,
    pub written: String,
}

/// Each install, with the real path of its document; and the links to nowhere.
pub fn find(sources: &Sources, config: &Config) -> (Vec<(String, Install)>, Vec<BrokenLink>) {
    let (snapshot, tree) = (&sources.snapshot, sources.tree());
    let is_candidate = |id: &u32| {
        tree.kind(*id) == EntryKind::Symlink
            || (tree.kind(*id) == EntryKind::File && dialect::of(tree.path(*id)).is_some())
    };
    let candidates: Vec<u32> = tree.ids().into_par_iter().with_min_len(1 << 15).filter(is_candidate).collect();
    let mut installs = Vec::new();
    let mut broken = Vec::new();
    for at in candidates.into_iter().map(|id| tree.path(id)) {
        if dialect::of(at).is_none() && !path::is_hidden(at) {
            continue;
        }
        let Some(real) = snapshot.follow(at).filter(|real| tree.has(real)) else {
            broken.extend(install(sources, config, at).and_then(|_| broken_link(sources, at)));
            continue;
        };
        if tree.has_file(&real) {
            installs.extend(install(sources, config, at).map(|install| (real, install)));
            continue;
        }
        for file in tree.under(&real).map(|id| tree.path(id)) {
            let seen_at = path::child(at, path::below(file, &real).unwrap_or(file));
            installs.extend(
                install(sources, config, &seen_at).and_then(|install| Some((snapshot.real_file(file)?, install))),
            );
        }
    }
    // Rules that were saved under their folder's name are instructions, though no agent finds them.
    for (folder, agent) in dialect::rule_folders() {
        if tree.find(folder.path).is_some_and(|id| tree.kind(id) == EntryKind::File) {
            let at = folder.path.to_owned();
            installs.push((at.clone(), Install { at, dialect: Dialect::Misnamed(agent), base: String::new() }));
        }
    }
    installs.retain(|(real, _)| !config.exclude.matches(real));
    (installs, broken)
}

fn install(sources: &Sources, config: &Config, at: &str) -> Option<Install> {
    let found = dialect::of(at).filter(|_| !config.exclude.matches(at))?;
    let is_foreign = match found.dialect {
        Dialect::Skill { shipped: true } => {
            FOREIGN_FOLDERS.names_folder_of(path::parent(at))
                || at.split('/').any(|folder| SKILL_TEST_FOLDERS.contains(&folder))
        }
        // An AGENTS.md inside a skill is that skill's own text, packed for other agents.
        Dialect::Hub(_) if dialect::is_in_skill(sources.tree(), &through_links(sources, at)) => true,
        dialect => {
            provenance::is_fixture(found.base) || provenance::is_shipped_hub(sources.tree(), dialect, found.base)
        }
    };
    (!is_foreign || config.include.matches(at)).then(|| Install {
        at: at.to_owned(),
        dialect: found.dialect,
        base: found.base.to_owned(),
    })
}

/// Where `at` really lies, though it may be a link itself.
fn through_links(sources: &Sources, at: &str) -> String {
    sources.snapshot.follow(path::parent(at)).map_or(at.to_owned(), |folder| path::child(&folder, path::file_name(at)))
}

/// `None` if the link may lead to something that git cannot see.
fn broken_link(sources: &Sources, at: &str) -> Option<BrokenLink> {
    let written = sources.snapshot.link_target(at).filter(|written| !written.starts_with('/'))?;
    let target = path::join(path::parent(at), &written)?;
    let may_exist = sources.tree().submodule_over(&target).is_some() || sources.is_ignored(&target);
    (!may_exist).then(|| BrokenLink { at: at.to_owned(), written })
}
