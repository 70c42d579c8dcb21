//! Where git looks for hooks.

use std::path::{Component, PathBuf};

use super::{GitError, Repository};

impl Repository {
    /// The folder in which git looks for this work tree's hooks.
    pub fn hooks_path(&self) -> Result<PathBuf, GitError> {
        self.ask_for_path(&["rev-parse", "--path-format=absolute", "--git-path", "hooks"])
    }

    /// `core.hooksPath` as it is written, if it names a folder that a commit could supply.
    pub fn hooks_folder_in_work_tree(&self) -> Option<PathBuf> {
        let named = self.ask_for_path(&["config", "--type=path", "--get", "core.hooksPath"]).ok()?;
        let stays =
            |part| matches!(part, Component::CurDir) || matches!(part, Component::Normal(name) if name != ".git");
        named.components().all(stays).then(|| named.clone())
    }

    /// The git folder that all of the repository's work trees share.
    pub fn common_path(&self) -> Result<PathBuf, GitError> {
        self.ask_for_path(&["rev-parse", "--path-format=absolute", "--git-common-dir"])
    }
}
