//! The command lines of npm and its kin, make and just.

use super::step::{COMPUTED, Runner};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TaskCall {
    pub runner: Runner,
    /// Empty for the default task.
    pub name: String,
    /// From the caller's folder.
    pub folder: String,
    /// A task file given by name, from `folder`.
    pub file: Option<String>,
    pub spread: Spread,
    /// The command fails if there is no such task. `pnpm x` may as well run a program.
    pub must_exist: bool,
    /// A `*` in the name is the runner's own wildcard, and not a computed part.
    pub is_glob: bool,
}

/// Which packages of a workspace run the task.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    Here,
    Every,
    Some,
}

impl TaskCall {
    pub fn new(runner: Runner, name: &str) -> Self {
        let (name, folder) = (name.to_owned(), String::new());
        Self { runner, name, folder, file: None, spread: Spread::Here, must_exist: true, is_glob: false }
    }

    fn named(&self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self.clone() }
    }

    fn optional(self) -> Self {
        Self { must_exist: false, ..self }
    }
}

/// The tasks that a command runs; `None` if `program` is no task runner.
pub fn read(program: &str, arguments: &[&str]) -> Option<Vec<TaskCall>> {
    let operands = || arguments.iter().take_while(|word| **word != "--").filter(|word| !word.starts_with('-'));
    let script = TaskCall::new(Runner::Package, "");
    Some(match program {
        "npm" | "pnpm" | "yarn" | "bun" => package_manager(program, arguments),
        "make" | "gmake" => make(arguments),
        "just" => just(arguments),
        "run-s" | "run-p" | "npm-run-all" => {
            operands().map(|name| TaskCall { is_glob: *name != COMPUTED, ..script.named(name) }).collect()
        }
        // Their own configuration adds further tasks, hence the computed name.
        "turbo" | "nx" | "lerna" | "rush" | "wireit" => {
            let narrowed =
                program != "turbo" || arguments.iter().any(|word| word.starts_with("--filter") || *word == "-F");
            let spread = if narrowed { Spread::Some } else { Spread::Every };
            operands().chain([&COMPUTED]).map(|name| TaskCall { spread, ..script.named(name).optional() }).collect()
        }
        _ => return None,
    })
}

/// What `$RUNNER lint` could be.
pub fn by_any_runner<'a>(arguments: &'a [&str]) -> impl Iterator<Item = TaskCall> + 'a {
    let names = arguments.iter().filter(|word| !word.starts_with(['-', '*']));
    names.flat_map(|name| Runner::ALL.map(|runner| TaskCall::new(runner, name).optional()))
}

/// Splits a command line into its operands and its options. `valued` options take the next word.
fn split<'a>(arguments: &[&'a str], valued: &[&str]) -> (Vec<&'a str>, Vec<(&'a str, &'a str)>) {
    let (mut operands, mut options) = (Vec::new(), Vec::new());
    let mut words = arguments.iter().copied().take_while(|word| *word != "--");
    while let Some(word) = words.next() {
        match word.split_once('=') {
            Some(pair) => options.push(pair),
            None if valued.contains(&word) => options.push((word, words.next().unwrap_or(""))),
            None if word.starts_with('-') => options.push((word, "")),
            None => operands.push(word),
        }
    }
    (operands, options)
}

fn package_manager(program: &str, arguments: &[&str]) -> Vec<TaskCall> {
    let workspace = if program == "npm" { "-w" } else { "-F" };
    let valued = ["--prefix", "-C", "--dir", "--cwd", "--filter", "--workspace", "--loglevel", workspace];
    let (operands, options) = split(arguments, &valued);
    let mut call = TaskCall::new(Runner::Package, "");
    for (option, value) in options {
        match option {
            "--prefix" | "-C" | "--dir" | "--cwd" => call.folder = value.to_owned(),
            "--filter" | "-F" | "--workspace" | "-w" => call.spread = Spread::Some,
            "-r" | "--recursive" | "--workspaces" | "-ws" if call.spread == Spread::Here => call.spread = Spread::Every,
            "--if-present" => call.must_exist = false,
            _ => {}
        }
    }
    let lifecycle = |names: &[&str]| names.iter().map(|name| call.named(name).optional()).collect();
    match operands.as_slice() {
        // pnpm takes a regex between slashes.
        ["run", name, ..] if name.starts_with('/') => lifecycle(&[COMPUTED]),
        ["run", name, ..] if program == "bun" || program == "yarn" => {
            vec![TaskCall { must_exist: call.must_exist && name.contains(':'), ..call.named(name) }]
        }
        ["run" | "run-script", name, ..] => vec![call.named(name)],
        ["workspace" | "workspaces", rest @ ..] => {
            rest.iter().map(|name| TaskCall { spread: Spread::Some, ..call.named(name).optional() }).collect()
        }
        ["ci" | "install" | "i"] => lifecycle(&["install", "prepare"]),
        ["publish" | "pack", ..] => lifecycle(&["prepublishOnly", "prepack", "prepare"]),
        ["test" | "t", ..] if program != "bun" => vec![call.named("test")],
        ["start" | "version", ..] => lifecycle(&operands[..1]),
        [name, ..] if program != "npm" => {
            vec![TaskCall { must_exist: call.must_exist && name.contains(':'), ..call.named(name) }]
        }
        _ => Vec::new(),
    }
}

fn make(arguments: &[&str]) -> Vec<TaskCall> {
    let (mut targets, options) = split(arguments, &["-C", "--directory", "-f", "--file"]);
    let mut call = TaskCall::new(Runner::Make, "");
    for (option, value) in options {
        match option {
            "-C" | "--directory" => call.folder = value.to_owned(),
            "-f" | "--file" => call.file = Some(value.to_owned()),
            "-n" | "--dry-run" | "--version" | "--help" => return Vec::new(),
            _ => {}
        }
    }
    targets.retain(|target| target.parse::<u32>().is_err());
    if targets.is_empty() { vec![call] } else { targets.into_iter().map(|target| call.named(target)).collect() }
}

fn just(arguments: &[&str]) -> Vec<TaskCall> {
    let (recipes, options) = split(arguments, &["-f", "--justfile", "-d", "--working-directory"]);
    let mut call = TaskCall::new(Runner::Just, "");
    for (option, value) in options {
        match option {
            "-f" | "--justfile" => call.file = Some(value.to_owned()),
            "-l" | "--list" | "--summary" | "--show" | "--fmt" | "-n" | "--dry-run" | "--version" | "--help" => {
                return Vec::new();
            }
            _ => {}
        }
    }
    // Later words are further recipes, or the first one's arguments.
    let further = recipes.iter().skip(1).filter(|name| **name != COMPUTED).map(|name| call.named(name).optional());
    std::iter::once(call.named(recipes.first().unwrap_or(&""))).chain(further).collect()
}
