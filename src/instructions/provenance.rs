//! Whose text a source is. It is decided once, from the snapshot, and every rule uses the answer.

use std::sync::LazyLock;

use regex::Regex;

use crate::agents::dialect::Dialect;
use crate::model::agent::Agent;
use crate::model::path;
use crate::model::tree::Tree;
use crate::prose::word_list::Words;
use crate::prose::words::{
    FOREIGN_FOLDERS, HISTORY_NAMES, INDEX_NAMES, MADE_UP_FOLDERS, RECORD_FOLDERS, SETTINGS_EXTENSIONS, SHELVED,
    TEST_DATA_FOLDERS, TEST_FOLDERS,
};

/// A folder that holds one of these is installed into other people's projects.
const PLUGIN_MANIFESTS: [&str; 4] =
    [".claude-plugin/plugin.json", ".codex-plugin/plugin.json", ".cursor-plugin/plugin.json", "gemini-extension.json"];
/// These list instructions that are published, wherever in their folder those lie.
const CATALOGUES: [&str; 2] = [".claude-plugin/marketplace.json", "apm.yml"];

/// Fixtures and templates have no variant, since they never enter the layer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provenance {
    /// The project's own advice about itself.
    Own,
    /// Copied from another project, where its faults are mended.
    Vendored,
    /// Written here, about the projects of those who install it.
    Shipped,
}

/// Whether instructions for `folder` are test data or a template.
///
/// `tests/cases` may have advice for those who add a case. What lies in `tests/cases/empty` is a case.
pub fn is_fixture(folder: &str) -> bool {
    static HELPERS: Words = Words::new("utils|util|helpers|support|harness|lib|framework|runner|suite|suites");
    static SNAPSHOT_TESTS: Words = Words::new("snap-tests|snapshot-tests|snapshot_tests|golden-tests|golden_tests");
    let names = || folder.split('/');
    let in_tests: Vec<&str> = names().skip_while(|name| !TEST_FOLDERS.has(name)).skip(1).collect();
    let is_a_snapshot = path::parent(folder).split('/').any(|name| SNAPSHOT_TESTS.opens(name));
    let is_made_up = |name: &&str| {
        name.split_once(['-', '_']).is_some_and(|(first, rest)| {
            MADE_UP_FOLDERS.has(first) || rest == "test" || (first == "test" && !HELPERS.has(rest))
        })
    };
    // `create-shop/template-vue` is what `npm create shop` copies.
    let mut in_starter_kit = names().skip_while(|name| !name.starts_with("create-")).skip(1);
    names().any(|name| {
        FOREIGN_FOLDERS.has(name.trim_matches(['_', '.'])) || FOREIGN_FOLDERS.has(name) || name.contains("{{")
    }) || in_tests.iter().any(is_made_up)
        || in_tests.iter().rev().skip(1).any(|name| TEST_DATA_FOLDERS.has(name))
        || is_a_snapshot
        || in_starter_kit.any(|name| name.starts_with("template"))
}

/// Whether the hub `file` is written for some other agent or project, and has no code to govern here.
pub fn is_for_others(tree: &Tree, file: &str) -> bool {
    static OF_PROMPTS: Words = Words::new("agent|agents|prompts|personas|roles|instructions|skills");
    static BUNDLES: Words = Words::new("assets|resources|embed|embedded|bundled");
    static SOURCE_FOLDERS: Words = Words::new("src|internal|pkg|lib|cmd");
    let folder = path::parent(file);
    let (above, name) = (path::parent(folder), path::file_name(folder));
    let holds_only = |is_wanted: fn(&str) -> bool| tree.under(folder).all(|id| is_wanted(tree.path(id)));
    let is_prompt =
        || (OF_PROMPTS.found_in(above) || matches!(name, "prompts" | "instructions")) && holds_only(path::is_markdown);
    // `configs/codex` holds what users of that agent are to copy.
    let is_to_be_copied = || {
        (name.ends_with("templates") || Agent::all().any(|agent| agent.name() == name))
            && holds_only(|it| {
                path::is_markdown(it) || path::extension(it).is_some_and(|it| SETTINGS_EXTENSIONS.has(it))
            })
    };
    // A site serves it to the agents of its visitors.
    let is_served = || file.ends_with("public/AGENTS.md") && tree.has_file(&path::child(above, "package.json"));
    // An assistant that the product runs keeps its character beside its instructions.
    let is_a_persona = || !folder.is_empty() && tree.has_file(&path::child(folder, "SOUL.md"));
    // A program writes it into its user's project.
    let is_bundled = || BUNDLES.has(name.trim_start_matches('_')) && SOURCE_FOLDERS.names_folder_of(folder);
    // `legacy` may hold code that is still worked on.
    let is_shelved = || is_shelf(name) && (name.contains("docs") || holds_only(path::is_markdown));
    !path::is_hidden(folder)
        && (is_prompt() || is_a_persona() || is_to_be_copied() || is_served() || is_bundled() || is_shelved())
}

/// Whether `file` tells how things were on some day, so that a dead link in it is history.
pub fn is_a_record(file: &str) -> bool {
    static DATED: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(?i-u)20\d\d-?[01]\d-?[0-3]\d|^adr-?\d").ok());
    HISTORY_NAMES.found_in(file)
        || path::parent(file).split('/').any(is_shelf)
        || (RECORD_FOLDERS.names_folder_of(file) && !INDEX_NAMES.has(path::stem(file)))
        || DATED.as_ref().is_some_and(|it| it.is_match(path::file_name(file)))
}

/// `legacy`, `old-docs` or `legacydocs`.
fn is_shelf(folder: &str) -> bool {
    SHELVED.has(folder.trim_end_matches("docs").trim_start_matches("docs").trim_matches(['-', '_', '.']))
}

/// Whether `found` lies among tests, samples or other people's code, and `missing` would not.
pub fn is_aside_from(found: &str, missing: &str) -> bool {
    let is_among = |folders: &Words| folders.names_folder_of(found) && !missing.split('/').any(|it| folders.has(it));
    is_among(&TEST_FOLDERS) || is_among(&FOREIGN_FOLDERS)
}

/// No agent searches `.skills`, but a hidden folder is not where a product's files are kept.
pub fn is_in_own_skills(file: &str) -> bool {
    file.split('/').any(|folder| folder.starts_with('.') && folder.ends_with("skills"))
}

/// Whether `file` lies in a plugin for the product's users. One at the root, or in an agent's folder, may be the team's own.
pub fn is_in_plugin(tree: &Tree, file: &str) -> bool {
    path::ancestors(file).any(|folder| is_plugin(tree, folder))
}

/// Whether the hub of `folder` goes out with a plugin. A plugin never brings a CLAUDE.md, so that is for contributors.
pub fn is_shipped_hub(tree: &Tree, dialect: Dialect, folder: &str) -> bool {
    matches!(dialect, Dialect::Hub(_)) && is_plugin(tree, folder) && !tree.has_file(&path::child(folder, "CLAUDE.md"))
}

/// Whether `folder`, which may be the root, is a package of instructions for others.
pub fn publishes(tree: &Tree, folder: &str) -> bool {
    PLUGIN_MANIFESTS.iter().chain(&CATALOGUES).any(|manifest| tree.has_file(&path::child(folder, manifest)))
}

fn is_plugin(tree: &Tree, folder: &str) -> bool {
    !folder.is_empty()
        && !path::is_hidden(folder)
        && PLUGIN_MANIFESTS.iter().any(|manifest| tree.has_file(&path::child(folder, manifest)))
}
