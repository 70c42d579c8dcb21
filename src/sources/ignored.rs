//! The snapshot's own `.gitignore` files.

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::Sources;
use crate::model::{lock, path};

impl Sources {
    /// Whether the snapshot's own `.gitignore` files exclude `path`, or all that would be in it.
    pub fn is_ignored(&self, path: &str) -> bool {
        let mut parts: Vec<&str> = path::ancestors(path).filter(|folder| !folder.is_empty()).collect();
        parts.reverse();
        parts.into_iter().any(|folder| self.ignores(folder, true))
            || self.ignores(path, false)
            || (path::extension(path).is_none()
                && (self.ignores(path, true) || self.ignores(&path::child(path, "any file"), false)))
    }

    /// The nearest `.gitignore` with an opinion decides.
    fn ignores(&self, path: &str, is_folder: bool) -> bool {
        path::ancestors(path)
            .find_map(|folder| {
                let file = path::child(folder, ".gitignore");
                self.tree().find(&file)?;
                let slot = lock(&self.ignores).entry(file.clone()).or_default().clone();
                let rules = slot.get_or_init(|| compile(&self.bytes(&file).unwrap_or_default()));
                let opinion = rules.matched(path::below(path, folder)?, is_folder);
                (!opinion.is_none()).then(|| opinion.is_ignore())
            })
            .unwrap_or(false)
    }
}

fn compile(bytes: &[u8]) -> Gitignore {
    let mut builder = GitignoreBuilder::new(".");
    for line in String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').lines() {
        // git passes over a malformed pattern too.
        let _ = builder.add_line(None, &with_literal_braces(line));
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}

/// git takes a brace for itself, where the library would expand `{a,b}`.
fn with_literal_braces(pattern: &str) -> String {
    let mut escaped = String::with_capacity(pattern.len());
    let mut is_escaped = false;
    for letter in pattern.chars() {
        if matches!(letter, '{' | '}') && !is_escaped {
            escaped.push('\\');
        }
        is_escaped = letter == '\\' && !is_escaped;
        escaped.push(letter);
    }
    escaped
}
