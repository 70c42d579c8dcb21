//! Putting the script in place and taking it out. After any step, git finds one whole hook.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::manager::{Manager, text_of};
use crate::git::{GitError, Repository};
use crate::model::finding::Level;
use crate::store;

const SCRIPT: &str = include_str!("../../hooks/pre-push");
const MARKER: &str = "\n# kg pre-push hook:";
const NAME: &str = "pre-push";
/// Where pre-commit moves a hook that it finds, and goes on running it.
const UNDER_PRE_COMMIT: &str = "pre-push.legacy";
/// Where the script looks for the hook that was there before it.
const KEPT: &str = "pre-push.before-kg";
/// Where a copy of kg's script goes if someone has changed it.
const EDITED: &str = "pre-push.edited";

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error(transparent)]
    Git(#[from] GitError),
    #[error("cannot use `{}`, which core.hooksPath names: {error}", folder.display())]
    Outside { folder: PathBuf, error: std::io::Error },
    #[error(
        "cannot change `{file}`: {error}\n  help: make its folder writable; `git config core.hooksPath` may name it"
    )]
    Disk { file: String, error: std::io::Error },
    #[error(
        "`{hook}` is not kg's, and `{KEPT}` beside it holds an earlier hook\n  \
         help: merge the two into `{NAME}`, delete `{KEPT}`, and install again"
    )]
    TwoHooks { hook: String },
}

/// From the most lenient.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Advisory,
    Enforcing,
    /// A new warning blocks too.
    Strict,
}

impl Mode {
    pub fn of(enforce: bool, fail_on: Level) -> Self {
        match (enforce, fail_on) {
            (false, _) => Self::Advisory,
            (true, Level::Error) => Self::Enforcing,
            (true, _) => Self::Strict,
        }
    }

    /// The least severe new finding that blocks a push.
    pub fn fail_on(self) -> Option<Level> {
        match self {
            Self::Advisory => None,
            Self::Enforcing => Some(Level::Error),
            Self::Strict => Some(Level::Warning),
        }
    }

    /// The command that judges a push.
    pub(super) fn command(self) -> &'static str {
        match self {
            Self::Advisory => "hook run",
            Self::Enforcing => "hook run --enforce",
            Self::Strict => "hook run --enforce --fail-on warning",
        }
    }

    /// The mode of lines that call kg, given whether they enforce.
    pub(super) fn written_in(text: &str, enforce: bool) -> Self {
        let mut lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        let is_strict =
            lines.any(|line| line.split_once("--fail-on").is_some_and(|(_, rest)| rest.contains("warning")));
        Self::of(enforce, if is_strict { Level::Warning } else { Level::Error })
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Advisory => "advisory: it never blocks a push",
            Self::Enforcing => "enforcing: a new error blocks the push",
            Self::Strict => "enforcing: a new error or warning blocks the push",
        }
    }
}

/// The pre-push hook of one work tree.
pub struct Hook {
    /// Where kg's script is, or would go.
    pub file: PathBuf,
    pub manager: Option<Manager>,
    root: Option<PathBuf>,
}

impl Hook {
    pub fn of(repository: &Repository) -> Result<Self, InstallError> {
        // A folder of hooks in the work tree is the repository's, and so is any link on the way to it.
        if let Some((root, named)) = repository.root().zip(repository.hooks_folder_in_work_tree()) {
            store::inside(root, &named).map_err(|error| InstallError::Outside { folder: named, error })?;
        }
        let folder = repository.hooks_path()?;
        let moved = text_of(&folder.join(UNDER_PRE_COMMIT)).contains(MARKER);
        Ok(Self {
            file: folder.join(if moved { UNDER_PRE_COMMIT } else { NAME }),
            manager: Manager::detect(repository.root(), &folder),
            root: repository.root().map(Path::to_owned),
        })
    }

    /// The mode of kg's own script, if that is installed.
    pub fn script(&self) -> Option<Mode> {
        let text = text_of(&self.file);
        text.contains(MARKER).then(|| Mode::written_in(&text, text.lines().any(|line| line == "enforce=yes")))
    }

    /// The manager whose configuration calls kg.
    pub fn managed(&self) -> Option<(Manager, Mode)> {
        Some((self.manager?, self.manager?.calls_kg(self.root.as_deref())?))
    }

    /// Whether git would run the file.
    pub fn is_executable(&self) -> bool {
        #[cfg(unix)]
        let is_executable = |found| std::os::unix::fs::MetadataExt::mode(&found) & 0o100 != 0;
        #[cfg(not(unix))]
        let is_executable = |_| true;
        self.file.metadata().is_ok_and(is_executable)
    }

    /// The hook that was there before kg's.
    pub fn kept(&self) -> Option<PathBuf> {
        Some(self.file.with_file_name(KEPT)).filter(|kept| exists(kept))
    }

    /// A file's path from the root, if it lies below it.
    pub fn name_of(&self, file: &Path) -> String {
        self.root.as_ref().and_then(|root| file.strip_prefix(root).ok()).unwrap_or(file).display().to_string()
    }

    /// Copies kg's script aside if it has lines of someone else's, which replacing or removing it would lose.
    pub fn save_edits(&self) -> Result<Option<PathBuf>, InstallError> {
        let Some(mode) = self.script() else { return Ok(None) };
        let (found, own) = (text_of(&self.file), script(mode, Path::new("")));
        let is_fixed = |line: &&str| !line.starts_with("installed_kg=");
        if found.lines().filter(is_fixed).eq(own.lines().filter(is_fixed)) {
            return Ok(None);
        }
        let mut copy = self.file.with_file_name(EDITED);
        let mut number = 1;
        while exists(&copy) && text_of(&copy) != found {
            number += 1;
            copy.set_file_name(format!("{EDITED}-{number}"));
        }
        let copied = std::fs::read(&self.file).and_then(|bytes| store::write(&copy, &bytes));
        copied.map(|()| Some(copy)).map_err(|error| self.failed(error))
    }

    /// Returns whether anything changed. `program` is the kg to run where none is on PATH.
    pub fn install(&self, mode: Mode, program: &Path) -> Result<bool, InstallError> {
        let script = script(mode, program);
        let was_there = exists(&self.file);
        let found = text_of(&self.file);
        if found == script && self.is_executable() {
            return Ok(false);
        }
        let replaces_another = was_there && !found.contains(MARKER);
        if replaces_another {
            self.keep(&found)?;
        }
        store::write_with_mode(&self.file, script.as_bytes(), 0o777).map_err(|error| {
            if replaces_another && self.script().is_none() {
                let _ = std::fs::remove_file(self.file.with_file_name(KEPT));
            }
            self.failed(error)
        })?;
        Ok(true)
    }

    /// Returns whether kg's script was there. The hook that it replaced comes back.
    pub fn uninstall(&self) -> Result<bool, InstallError> {
        if self.script().is_none() {
            return Ok(false);
        }
        let done =
            self.kept().map_or_else(|| std::fs::remove_file(&self.file), |kept| std::fs::rename(kept, &self.file));
        done.map(|()| true).map_err(|error| self.failed(error))
    }

    /// Gives the present hook, whose text is `found`, a second name. It keeps the first until the script replaces it.
    fn keep(&self, found: &str) -> Result<(), InstallError> {
        let kept = self.file.with_file_name(KEPT);
        let linked = match std::fs::read_link(&self.file) {
            #[cfg(unix)]
            Ok(target) => std::os::unix::fs::symlink(target, &kept),
            _ => std::fs::hard_link(&self.file, &kept),
        };
        match linked {
            Ok(()) => Ok(()),
            // An install that was killed, or that runs beside this one, has done it.
            Err(error) if error.kind() == ErrorKind::AlreadyExists && text_of(&kept) == found => Ok(()),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                Err(InstallError::TwoHooks { hook: self.name_of(&self.file) })
            }
            // Some file systems have no links.
            Err(_) => {
                let mode = if self.is_executable() { 0o777 } else { 0o666 };
                let copied = std::fs::read(&self.file).and_then(|bytes| store::write_with_mode(&kept, &bytes, mode));
                copied.map_err(|error| self.failed(error))
            }
        }
    }

    fn failed(&self, error: std::io::Error) -> InstallError {
        InstallError::Disk { file: self.name_of(&self.file), error }
    }
}

fn script(mode: Mode, program: &Path) -> String {
    let program = program.to_string_lossy();
    let program = shlex::try_quote(&program).unwrap_or_default();
    // A checkout on Windows may have given the template other line ends, which sh cannot run.
    let script =
        SCRIPT.replace("\r\n", "\n").replacen("\ninstalled_kg=''\n", &format!("\ninstalled_kg={program}\n"), 1);
    if mode == Mode::Advisory {
        return script;
    }
    script.replacen("\nenforce=no\n", "\nenforce=yes\n", 1).replacen(Mode::Enforcing.command(), mode.command(), 1)
}

/// A symlink that leads nowhere is still someone's hook.
fn exists(file: &Path) -> bool {
    file.symlink_metadata().is_ok()
}
