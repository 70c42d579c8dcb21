//! Tools that own the hooks folder, and would overwrite or bypass a script put there.

use std::path::Path;

use super::install::Mode;
use crate::store;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manager {
    Husky,
    Lefthook,
    PreCommit,
}

/// What each writes into the hooks that it generates.
const MARKERS: [(Manager, &str); 2] =
    [(Manager::Lefthook, "LEFTHOOK"), (Manager::PreCommit, "138fd403232d2ddd5efb44317e38bf03")];

/// lefthook skips a command, but not a script, when a push only deletes files. Such a push is a common cause of drift.
const LEFTHOOK_SCRIPT: &str = ".lefthook/pre-push/kg.sh";
const LEFTHOOK_LINES: &str = "\
pre-push:
  scripts:
    kg.sh:
      runner: sh
      use_stdin: true
";
const PRE_COMMIT_LINES: &str = "  - repo: local
    hooks:
      - id: kg-drift
        name: kg drift
        entry: ENTRY
        language: system
        stages: [pre-push]
        pass_filenames: false
        always_run: true
        verbose: true
";

impl Manager {
    /// The manager that is installed, or else one that the repository is set up for.
    pub fn detect(root: Option<&Path>, hooks: &Path) -> Option<Self> {
        if hooks.ends_with(".husky/_") || hooks.ends_with(".husky") {
            return Some(Self::Husky);
        }
        let scripts = ["pre-push", "pre-commit"].map(|name| text_of(&hooks.join(name)));
        let marked = scripts.iter().find_map(|script| MARKERS.iter().find(|(_, marker)| script.contains(marker)));
        let is_set_up = |manager: &Self| match manager {
            Self::Husky => root.is_some_and(|root| root.join(".husky").is_dir()),
            _ => root.is_some_and(|root| root.join(manager.file(Some(root))).is_file()),
        };
        marked
            .map(|(manager, _)| *manager)
            .or_else(|| [Self::Husky, Self::Lefthook, Self::PreCommit].into_iter().find(is_set_up))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Husky => "husky",
            Self::Lefthook => "lefthook",
            Self::PreCommit => "pre-commit",
        }
    }

    /// Its configuration, from the root.
    pub fn file(self, root: Option<&Path>) -> &'static str {
        let names: &[&str] = match self {
            Self::Husky => &[".husky/pre-push"],
            Self::Lefthook => {
                &["lefthook.yml", ".lefthook.yml", "lefthook.yaml", ".lefthook.yaml", ".config/lefthook.yml"]
            }
            Self::PreCommit => &[".pre-commit-config.yaml"],
        };
        names.iter().find(|name| root.is_some_and(|root| root.join(name).is_file())).unwrap_or(&names[0])
    }

    /// Whether its files call kg, and if so in which mode.
    pub fn calls_kg(self, root: Option<&Path>) -> Option<Mode> {
        let read = |file| Some(String::from_utf8_lossy(&store::read_inside(root?, file).ok()?).into_owned());
        let mut text = read(self.file(root))?;
        if self == Self::Lefthook && text.contains("kg.sh") {
            text += &read(LEFTHOOK_SCRIPT).unwrap_or_default();
        }
        let mut lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        let calls = lines.clone().any(|line| line.contains("kg hook run") || line.contains("kg-drift"));
        let enforces = lines.any(|line| line.contains("--enforce") && !line.contains("--enforce-"));
        calls.then(|| Mode::written_in(&text, enforces))
    }

    /// Each file to add lines to, with those lines.
    pub fn additions(self, root: Option<&Path>, mode: Mode) -> Vec<(&'static str, String)> {
        // Without `--enforce`, not even a missing kg may stop the push.
        let command = format!("kg {}", mode.command());
        let (line, entry) = match mode {
            Mode::Advisory => (format!("{command} \"$@\" || true\n"), format!("sh -c '{command} || true'")),
            Mode::Enforcing | Mode::Strict => (format!("{command} \"$@\"\n"), command),
        };
        let file = self.file(root);
        match self {
            Self::Husky => vec![(file, line)],
            Self::Lefthook => vec![(file, LEFTHOOK_LINES.to_owned()), (LEFTHOOK_SCRIPT, line)],
            Self::PreCommit => vec![(file, PRE_COMMIT_LINES.replace("ENTRY", &entry))],
        }
    }

    /// The command that makes the manager run its pre-push hooks.
    pub fn activation(self) -> &'static str {
        match self {
            Self::Husky => "npx husky",
            Self::Lefthook => "lefthook install",
            Self::PreCommit => "pre-commit install --hook-type pre-push",
        }
    }
}

/// Empty for what is not a readable file.
pub(super) fn text_of(file: &Path) -> String {
    let bytes = file.is_file().then(|| std::fs::read(file).ok()).flatten();
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}
