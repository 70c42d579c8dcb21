//! The packages, dependencies and pinned tools that a snapshot's manifests declare.

mod lines;
mod structured;
mod xml;

use std::sync::{Arc, Mutex, OnceLock};

use foldhash::HashMap;

use crate::config::Config;
use crate::git::history::Content;
use crate::model::place::Place;
use crate::model::{lock, path};
use crate::prose::words::FOREIGN_FOLDERS;
use crate::sources::Sources;
use crate::syntax::data::{self, SyntaxError};
use crate::syntax::text::Text;
use crate::tasks::file_kind;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A package of this repository.
    Package,
    /// A program that one of them builds.
    Program,
    Dependency,
    /// A language, runtime or tool, which a version file, a lock file or a table of settings shows.
    Tool,
    /// What an image or a CI job is set up with. It speaks only where no manifest does.
    Environment,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub role: Role,
    pub name: String,
    /// As written. Empty if there is none.
    pub version: String,
    pub line: u32,
    /// The words by which prose may know it, each as [`key`] gives it.
    pub keys: Vec<String>,
}

pub struct Manifest {
    pub file: Arc<str>,
    pub entries: Vec<Entry>,
}

pub struct Manifests {
    all: Vec<Arc<Manifest>>,
    by_key: OnceLock<HashMap<String, Vec<(usize, usize)>>>,
    /// By the key of a name's scope or first words, the manifests that declare such a name.
    by_family: OnceLock<HashMap<String, Vec<usize>>>,
    /// Those that are there and could not be read.
    unread: Vec<String>,
}

#[derive(Default)]
pub struct Parsed {
    /// By file and contents. `None` for one that could not be read.
    files: Mutex<HashMap<Blob, Option<Arc<Manifest>>>>,
    /// By the address of a manifest, those of a snapshot that has no other. A bisection asks for them again and again.
    lone: Mutex<HashMap<usize, Arc<Manifests>>>,
}

type Blob = (String, Content);

type Reader = fn(&Text) -> Result<Vec<Entry>, SyntaxError>;

/// A lock file shows which package manager is used.
const LOCK_FILES: [(&str, &str); 10] = [
    ("package-lock.json", "npm"),
    ("yarn.lock", "yarn"),
    ("pnpm-lock.yaml", "pnpm"),
    ("bun.lock", "bun"),
    ("bun.lockb", "bun"),
    ("poetry.lock", "poetry"),
    ("uv.lock", "uv"),
    ("pdm.lock", "pdm"),
    ("Pipfile.lock", "pipenv"),
    ("hatch.toml", "hatch"),
];
/// Other names of one runtime.
const RUNTIMES: [(&str, &str); 9] = [
    ("golang", "go"),
    ("jdk", "java"),
    ("openjdk", "java"),
    ("jvm", "java"),
    ("eclipsetemurin", "java"),
    ("net", "dotnet"),
    ("msrv", "rust"),
    ("rustc", "rust"),
    ("cpython", "python"),
];
/// Toolchains, and the tools that they bring.
const BUNDLES: [(&str, &[&str]); 1] = [("vite-plus", &["vitest", "oxlint", "oxfmt", "rolldown", "tsdown"])];
/// In `assertj-core` or `@playwright/test`, the other part is what people call it.
const PLAIN_PARTS: [&str; 9] = ["core", "cli", "test", "client", "framework", "android", "bom", "api", "runtime"];

fn reader(file: &str, name: &str) -> Option<Reader> {
    Some(match name {
        "package.json" => structured::package_json,
        "composer.json" => structured::composer,
        "global.json" => structured::global_json,
        "pnpm-workspace.yaml" => structured::pnpm_catalog,
        ".pre-commit-config.yaml" => structured::pre_commit,
        "Cargo.toml" => structured::cargo,
        "rust-toolchain.toml" => structured::rust_toolchain,
        "pyproject.toml" | "hatch.toml" | "Pipfile" => structured::python,
        "mise.toml" | ".mise.toml" => structured::mise,
        "go.mod" => lines::go_mod,
        "Gemfile" => lines::gemfile,
        ".tool-versions" => lines::tool_versions,
        ".nvmrc" | ".node-version" | ".python-version" | ".ruby-version" | ".java-version" | ".go-version"
        | ".bun-version" | "rust-toolchain" => lines::version_file,
        "settings.gradle" | "settings.gradle.kts" => lines::gradle_settings,
        "build.gradle" | "build.gradle.kts" => lines::gradle_build,
        "gradle-wrapper.properties" => lines::gradle_wrapper,
        "pom.xml" => xml::maven,
        "Directory.Packages.props" | "Directory.Build.props" => xml::msbuild,
        _ => match path::extension(name).unwrap_or_default() {
            "csproj" | "fsproj" => xml::msbuild,
            "gemspec" => lines::gemfile,
            "toml" if name.ends_with(".versions.toml") => structured::gradle_catalog,
            "toml" if name.starts_with("pyproject.") => structured::python,
            "txt" if name.contains("requirements") || path::parent(file).ends_with("requirements") => {
                lines::requirements
            }
            _ if is_of_ci(file) => lines::workflow,
            _ if name.starts_with("Dockerfile") || name == "Containerfile" => lines::dockerfile,
            _ => return None,
        },
    })
}

impl Manifests {
    pub(super) fn read(sources: &Sources, config: &Config, parsed: &Parsed) -> Arc<Self> {
        let tree = sources.tree();
        let read = |id| {
            let (file, name) = (tree.path(id), path::file_name(tree.path(id)));
            let manager = LOCK_FILES.iter().find(|(lock_file, _)| *lock_file == name).map(|(_, tool)| *tool);
            let reader = reader(file, name);
            if (reader.is_none() && manager.is_none()) || is_sample(file) || config.exclude.matches(file) {
                return None;
            }
            let key = (file.to_owned(), sources.snapshot.content_of(id));
            let known = lock(&parsed.files).get(&key).cloned().flatten();
            let manifest = known.or_else(|| {
                let mut entries = reader.map_or(Some(Vec::new()), |reader| parse(sources, file, reader))?;
                entries.extend(manager.map(|tool| Entry::new(Role::Tool, tool, "", 1)));
                Some(Arc::new(Manifest { file: file.into(), entries }))
            });
            // So that a change to it is a change to what this run read.
            sources.snapshot.blob_id(file);
            lock(&parsed.files).insert(key, manifest.clone());
            Some(manifest.ok_or_else(|| file.to_owned()))
        };
        // Not in parallel: a pool thread that waited here could take up a task that asks for these manifests.
        let (mut all, mut unread) = (Vec::new(), Vec::new());
        tree.ids()
            .filter_map(read)
            .for_each(|it| it.map_or_else(|file| unread.push(file), |manifest| all.push(manifest)));
        let read = Arc::new(Self { all, by_key: OnceLock::new(), by_family: OnceLock::new(), unread });
        match (&read.all[..], &read.unread[..]) {
            ([lone], []) => lock(&parsed.lone).entry(Arc::as_ptr(lone).addr()).or_insert_with(|| read.clone()).clone(),
            _ => read,
        }
    }

    fn by_key(&self) -> &HashMap<String, Vec<(usize, usize)>> {
        self.by_key.get_or_init(|| {
            let mut by_key: HashMap<&str, Vec<(usize, usize)>> = HashMap::default();
            for (manifest, Manifest { entries, .. }) in self.all.iter().map(|it| &**it).enumerate() {
                for (at, entry) in entries.iter().enumerate() {
                    entry.keys.iter().for_each(|key| by_key.entry(key).or_default().push((manifest, at)));
                }
            }
            by_key.into_iter().map(|(key, places)| (key.to_owned(), places)).collect()
        })
    }

    pub fn entries(&self) -> impl Iterator<Item = (&Manifest, &Entry)> {
        self.all.iter().flat_map(|manifest| manifest.entries.iter().map(move |entry| (&**manifest, entry)))
    }

    /// The entries that prose may know by `key`.
    pub fn called(&self, key: &str) -> impl Iterator<Item = (&Manifest, &Entry)> {
        let found = self.by_key().get(key).into_iter().flatten();
        found.map(|(manifest, entry)| (&*self.all[*manifest], &self.all[*manifest].entries[*entry]))
    }

    /// The manifests that have something like `eslint-plugin-x` or `@eslint/js`, for the `key` of `eslint`; or a toolchain that brings it.
    pub fn with_kin_of(&self, key: &str) -> impl Iterator<Item = &Manifest> {
        let index = || {
            let mut by_family: HashMap<String, Vec<usize>> = HashMap::default();
            for (at, manifest) in self.all.iter().enumerate() {
                for entry in manifest.entries.iter().filter(|entry| entry.role != Role::Environment) {
                    let name = entry.name.trim_start_matches('@');
                    let parts = name.split('/').chain(
                        name.match_indices(|it: char| "-_.".contains(it) || it.is_ascii_digit())
                            .map(|(end, _)| &name[..end]),
                    );
                    // `go-sqlite3` is one of the libraries for SQLite.
                    let ported =
                        path::file_name(name).strip_prefix("go-").map(|it| it.trim_end_matches(char::is_numeric));
                    let brought = BUNDLES.iter().filter(|(bundle, _)| *bundle == name).flat_map(|(_, tools)| *tools);
                    parts
                        .chain(ported)
                        .chain(brought.copied())
                        .for_each(|part| by_family.entry(self::key(part)).or_default().push(at));
                }
            }
            by_family
        };
        self.by_family.get_or_init(index).get(key).into_iter().flatten().map(|at| &*self.all[*at])
    }

    /// Whether a manifest that bears on the folder `home` could not be read, so that an absence proves nothing.
    pub fn is_unread_for(&self, home: &str) -> bool {
        self.unread.iter().any(|file| bears_on(file, home))
    }
}

/// A manifest that does not parse is named among the unread sources.
fn parse(sources: &Sources, file: &str, reader: Reader) -> Option<Vec<Entry>> {
    if sources.snapshot.is_symlink(file) {
        return Some(Vec::new());
    }
    let text = sources.glance_to_parse(file).ok()?;
    let read = data::conflict_in(&text).map_or_else(|| reader(&text), Err);
    read.inspect_err(|error| sources.note_unparsed(&text, error)).ok()
}

fn is_of_ci(file: &str) -> bool {
    file.starts_with(".github/") && file_kind::is_yaml(file)
}

fn is_sample(file: &str) -> bool {
    FOREIGN_FOLDERS.names_folder_of(file)
        || path::parent(file).split('/').any(|it| it.contains("fixture") || it.contains("template"))
}

/// Whether the manifest `file` is in, below or above the folder `home`. Those of CI and of Gradle's catalog are above all.
pub fn bears_on(file: &str, home: &str) -> bool {
    path::is_under(file, home) || governs(file, home)
}

/// Whether the manifest `file` is in or above the folder `home`.
pub fn governs(file: &str, home: &str) -> bool {
    let folder = path::parent(file);
    let folder = ["gradle/wrapper", "gradle"]
        .iter()
        .find_map(|it| folder.strip_suffix(it))
        .unwrap_or(folder)
        .trim_end_matches('/');
    folder == home || path::is_under(home, folder) || is_of_ci(file)
}

impl Manifest {
    pub fn place(&self, entry: &Entry) -> Place {
        Place::line(&self.file, entry.line)
    }
}

impl Entry {
    fn new(role: Role, name: &str, version: &str, line: u32) -> Self {
        let mut keys: Vec<String> = [name].into_iter().chain(short_names(role, name)).map(key).collect();
        keys.retain(|key| !key.is_empty());
        keys.dedup();
        Self { role, name: name.to_owned(), version: version.trim().to_owned(), line, keys }
    }
}

/// `testify` for `github.com/stretchr/testify/v2`, with or without its address, and `playwright` for `@playwright/test`.
fn short_names(role: Role, name: &str) -> Vec<&str> {
    let is_major = |part: &str| part.strip_prefix('v').is_some_and(|it| it.parse::<u32>().is_ok());
    let name = name.rsplit_once('/').filter(|(_, last)| is_major(last)).map_or(name, |(rest, _)| rest);
    match name.split_once('/') {
        _ if role == Role::Package => Vec::new(),
        // `cloud.example.com/go` is a library, and not the language.
        Some((host, rest)) if host.contains('.') => {
            [name, rest, path::file_name(rest)].into_iter().filter(|it| *it != "go").collect()
        }
        Some((scope, rest)) if PLAIN_PARTS.contains(&rest) || key(scope) == key(rest) => vec![scope],
        Some(_) => Vec::new(),
        None => {
            Vec::from_iter(name.split_once('-').filter(|(_, rest)| PLAIN_PARTS.contains(rest)).map(|(first, _)| first))
        }
    }
}

/// The same for `Next.js` and `next`, `GoodJob` and `good_job`, `Tailwind` and `tailwindcss`, `JDK` and `java`.
pub fn key(name: &str) -> String {
    const LEAST_STEM: usize = 3;
    let mut key = String::with_capacity(name.len());
    key.extend(name.bytes().filter(u8::is_ascii_alphanumeric).map(|it| char::from(it.to_ascii_lowercase())));
    let stem = ["js", "css"].iter().find_map(|it| key.strip_suffix(it).filter(|stem| stem.len() >= LEAST_STEM));
    key.truncate(stem.map_or(key.len(), str::len));
    RUNTIMES.iter().find(|(other, _)| *other == key).map_or(key, |(_, usual)| (*usual).to_owned())
}
