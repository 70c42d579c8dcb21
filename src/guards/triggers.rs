//! Where the walk starts: what really fires, and what may.

use std::sync::Arc;

use rayon::prelude::*;

use super::read::{agent_hooks, gitlab, lefthook, pre_commit, program, workflow};
use crate::model::path;
use crate::model::pattern::Pattern;
use crate::model::place::Place;
use crate::syntax::data::Value;
use crate::syntax::front_matter;
use crate::syntax::text::Text;
use crate::tasks::catalog::Catalog;
use crate::tasks::step::{Action, Step, Trigger};
use crate::tasks::vocabulary::GIT_HOOKS;
use crate::tasks::{file_kind, package};

const UNINSTALLED: &str = "kg cannot tell that this hook is installed (list it in `hooks` under `[guards]`)";
const UNREADABLE: &str = "kg cannot read this file";

/// GitLab's own limit on includes.
const INCLUDES: usize = 150;

type Reader = fn(&Text, &Value) -> Vec<Trigger>;

/// Workflows come first, so that of two equal chains the one that nobody can skip is shown.
pub fn known(catalog: &Catalog<'_>) -> Vec<Trigger> {
    let tree = catalog.tree();
    let workflows = tree.children(".github/workflows").into_iter().filter(|file| file_kind::is_workflow(file));
    let mut files: Vec<(&str, Reader)> = workflows.map(|file| (file, workflow::triggers as Reader)).collect();
    let fixed: [(&[&str], Reader); 4] = [
        (&pre_commit::FILES, pre_commit::triggers),
        (&lefthook::FILES, lefthook::triggers),
        (&["package.json"], package::triggers),
        (&agent_hooks::FILES, agent_hooks::triggers),
    ];
    files.extend(
        fixed
            .iter()
            .flat_map(|(names, read)| names.iter().filter(|name| tree.has_file(name)).map(|name| (*name, *read))),
    );
    let of_copilot = tree.children(agent_hooks::FOLDER).into_iter().filter(|file| file.ends_with(".json"));
    files.extend(of_copilot.map(|file| (file, agent_hooks::triggers as Reader)));
    let mut triggers: Vec<Trigger> = files
        .par_iter()
        .flat_map_iter(|(file, read)| {
            catalog.data(file).map_or_else(|| vec![unseen(file, UNREADABLE)], |(text, root)| read(&text, &root))
        })
        .collect();
    triggers.extend(from_gitlab(catalog));
    triggers.extend(from_front_matter(catalog));

    let pinned: Vec<&str> = catalog.config.guards.hooks.iter().map(|hook| hook.value.as_str()).collect();
    let found = tree.paths().filter(|file| file_kind::is_git_hook(file) && !pinned.contains(file));
    let (husky, loose): (Vec<&str>, Vec<&str>) = found.partition(|file| path::parent(file) == ".husky");
    triggers.extend(husky.iter().chain(&pinned).map(|hook| Trigger::new(vec![runs(hook)])));
    let loose = loose.into_iter().filter(|hook| !catalog.config.exclude.matches(hook));
    triggers.extend(loose.map(|hook| Trigger::doubted(vec![runs(hook)], UNINSTALLED)));
    triggers
}

/// The files of automation that kg does not follow.
pub fn unfollowed(catalog: &Catalog<'_>) -> Vec<Trigger> {
    let files: Vec<&str> = catalog
        .tree()
        .paths()
        .filter(|file| file_kind::is_other_automation(file) && !catalog.config.exclude.matches(file))
        .collect();
    let trigger = |file: &str| {
        Some(Trigger::doubted(program::mentions(&*catalog.text(file)?), "kg does not follow this kind of file"))
    };
    files.into_par_iter().filter_map(trigger).collect()
}

fn runs(hook: &str) -> Step {
    let names = [path::stem(hook), path::file_name(path::parent(hook))];
    let name = names.into_iter().find(|name| GIT_HOOKS.contains(&name.trim_end_matches(".d"))).unwrap_or_default();
    Step::new(Action::Uses(hook.to_owned()), Place::file(hook)).failing(file_kind::failure_in_hook(name))
}

fn unseen(file: &str, reason: &'static str) -> Trigger {
    Trigger::doubted(vec![Step::unseen(Place::file(file))], reason)
}

/// The hooks that a subagent, command or skill of Claude Code brings with it.
fn from_front_matter(catalog: &Catalog<'_>) -> Vec<Trigger> {
    let tree = catalog.tree();
    let files = agent_hooks::IN_FRONT_MATTER.iter().flat_map(|folder| tree.under(folder)).map(|id| tree.path(id));
    let texts = files.filter(|file| file.ends_with(".md")).filter_map(|file| catalog.text(file));
    let read = |text: Arc<Text>| {
        let (header, _) =
            front_matter::locate(&text.content).filter(|(header, _)| text.slice(header).contains("hooks:"))?;
        let header = front_matter::read_block(&text, header);
        Some(match header.error {
            None => agent_hooks::triggers(&text, &header.value),
            Some(_) => vec![Trigger::doubted(program::mentions(&text), UNREADABLE)],
        })
    };
    texts.filter_map(read).flatten().collect()
}

fn from_gitlab(catalog: &Catalog<'_>) -> Vec<Trigger> {
    let tree = catalog.tree();
    let mut names: Vec<String> = tree.has_file(gitlab::FILE).then(|| gitlab::FILE.to_owned()).into_iter().collect();
    let (mut files, mut triggers, mut next) = (Vec::new(), Vec::new(), 0);
    while let Some(name) = names.get(next).cloned() {
        next += 1;
        let Some((text, root)) = catalog.data(&name).filter(|_| next <= INCLUDES) else {
            triggers.push(unseen(&name, UNREADABLE));
            continue;
        };
        for include in gitlab::includes(&root) {
            let pattern = include.and_then(|glob| Pattern::new(&path::join("", glob)?).ok());
            let found = pattern.map(|pattern| pattern.files(tree)).unwrap_or_default();
            if found.is_empty() {
                triggers.push(unseen(&name, "it includes jobs from elsewhere"));
            }
            let new: Vec<String> = found
                .iter()
                .map(|id| tree.path(*id).to_owned())
                .filter(|file| !names.contains(file))
                .take(INCLUDES)
                .collect();
            names.extend(new);
        }
        files.push((text, root));
    }
    triggers.extend(gitlab::triggers(&files));
    triggers
}
