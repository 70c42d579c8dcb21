//! Real git repositories, and the real binary run inside them.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub struct Repo {
    folder: tempfile::TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// A command that is blind to the developer's git configuration, and to a hook's environment.
pub fn isolated(program: impl AsRef<std::ffi::OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GIT_")) {
        command.env_remove(name);
    }
    command.current_dir(folder).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    for role in ["AUTHOR", "COMMITTER"] {
        command.env(format!("GIT_{role}_NAME"), "kg tests").env(format!("GIT_{role}_EMAIL"), "tests@example.invalid");
    }
    command
}

pub fn kg_in(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = isolated(env!("CARGO_BIN_EXE_kg"), folder);
    command.args(arguments);
    command
}

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

impl Repo {
    pub fn empty() -> Self {
        Self::init(&[])
    }

    /// `git init` with more flags.
    pub fn init(flags: &[&str]) -> Self {
        let repo = Self { folder: tempfile::tempdir().unwrap() };
        repo.git(&[&["init", "-q", "-b", "main"], flags].concat());
        repo
    }

    /// A repository with these files staged.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let repo = Self::empty();
        for (path, content) in files {
            repo.write(path, content);
        }
        repo.git(&["add", "-A", "-f"]);
        repo
    }

    /// A repository with the files of `fixtures/NAME/repo` staged.
    pub fn fixture(name: &str) -> Self {
        let repo = Self::empty();
        repo.copy_fixture(name);
        repo
    }

    pub fn copy_fixture(&self, name: &str) {
        self.copy_folder(&fixtures().join(name).join("repo"));
    }

    pub fn copy_folder(&self, source: &Path) {
        let mut folders = vec![source.to_owned()];
        while let Some(folder) = folders.pop() {
            for entry in std::fs::read_dir(folder).unwrap() {
                let path = entry.unwrap().path();
                if path.is_dir() {
                    folders.push(path);
                } else {
                    self.write(path.strip_prefix(source).unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
                }
            }
        }
        self.git(&["add", "-A", "-f"]);
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path().join(path)).unwrap()
    }

    /// Writes a file without staging it.
    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        let file = self.path().join(path);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, content).unwrap();
        self
    }

    pub fn stage(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        self.write(path, content).git(&["--literal-pathspecs", "add", "-f", "--", path]);
        self
    }

    pub fn link(&self, at: &str, target: &str) {
        // Staged without a link on disk, which Windows may refuse to make.
        let blob = self.write(at, target).git(&["hash-object", "-w", at]);
        self.git(&["update-index", "--add", "--cacheinfo", &format!("120000,{blob},{at}")]);
        std::fs::remove_file(self.path().join(at)).unwrap();
        self.git(&["checkout-index", "--", at]);
    }

    /// Replaces text that must be there, and stages the file.
    pub fn edit(&self, path: &str, old: &str, new: &str) -> &Self {
        let content = self.read(path);
        assert!(content.contains(old), "{path} does not hold {old:?}");
        self.stage(path, content.replace(old, new))
    }

    pub fn remove(&self, path: &str) -> &Self {
        self.git(&["rm", "-q", "-r", "-f", "--", path]);
        self
    }

    /// Commits what is staged and returns the commit's id.
    pub fn commit(&self, subject: &str) -> String {
        self.git(&["commit", "-q", "--allow-empty", "-m", subject]);
        self.git(&["rev-parse", "HEAD"])
    }

    /// Runs git, which must succeed, and returns its trimmed output.
    pub fn git(&self, arguments: &[&str]) -> String {
        Run::of(isolated("git", self.path()).args(arguments)).exits(0).stdout.trim().to_owned()
    }

    pub fn kg(&self, arguments: &[&str]) -> Run {
        Run::of(&mut kg_in(self.path(), arguments))
    }

    pub fn kg_with_stdin(&self, arguments: &[&str], stdin: &str) -> Run {
        Run::from(assert_cmd::Command::from_std(kg_in(self.path(), arguments)).write_stdin(stdin).output().unwrap())
    }

    /// What `kg graph` prints.
    pub fn graph(&self) -> Value {
        self.kg(&["graph"]).json()
    }

    /// The DEFECTS band, each finding as `level code subject`, sorted.
    pub fn defects(&self) -> Vec<String> {
        band(&self.graph(), "defect")
    }

    /// As [`Self::defects`], with what history shows.
    pub fn checked(&self) -> Vec<String> {
        band(&self.kg(&["check", "--format", "json"]).json(), "defect")
    }
}

/// The findings of one band of a report, each as `level code subject`, sorted.
pub fn band(report: &Value, band: &str) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter().filter(|finding| finding["band"] == band);
    let mut lines: Vec<String> = findings
        .map(|finding| ["level", "code", "subject"].map(|field| finding[field].as_str().unwrap()).join(" "))
        .collect();
    lines.sort();
    lines
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code().unwrap_or(-1), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "stdout lacks {text:?}:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn warns(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "stderr lacks {text:?}:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}\nstdout:\n{}\nstderr:\n{}", self.stdout, self.stderr))
    }
}
