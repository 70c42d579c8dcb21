//! The snapshot's own `.gitignore` files.

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{SourceError, Sources};
use crate::model::limits::{IGNORE_BYTES, IGNORE_LINES, IGNORE_WILDCARD_BYTES};
use crate::model::{lock, path};

pub(super) const FILE_NAME: &str = ".gitignore";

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

    /// The nearest `.gitignore` with an opinion decides. One that is unread may exclude anything.
    fn ignores(&self, path: &str, is_folder: bool) -> bool {
        path::ancestors(path)
            .find_map(|folder| {
                let file = path::child(folder, FILE_NAME);
                self.tree().find(&file)?;
                let slot = lock(&self.ignores).entry(file.clone()).or_default().clone();
                let Some(rules) = slot.get_or_init(|| self.rules_of(&file)) else { return Some(true) };
                let opinion = rules.matched(path::below(path, folder)?, is_folder);
                (!opinion.is_none()).then(|| opinion.is_ignore())
            })
            .unwrap_or(false)
    }

    fn rules_of(&self, file: &str) -> Option<Gitignore> {
        let rules = self.snapshot.read(file).map_err(Into::into).and_then(|bytes| compile(&bytes));
        // git reads nothing through a link that leads out of the repository, or nowhere.
        self.noting(file, rules).ok().or_else(|| self.snapshot.is_symlink(file).then(Gitignore::empty))
    }
}

fn compile(bytes: &[u8]) -> Result<Gitignore, SourceError> {
    let over_limit = |line: usize, message: String| SourceError::OverLimit { line: line as u32, message };
    if bytes.len() > IGNORE_BYTES {
        return Err(over_limit(1, format!("it is larger than kg's limit of {} MiB", IGNORE_BYTES >> 20)));
    }
    let (mut builder, mut wildcard_bytes) = (GitignoreBuilder::new("."), 0);
    for (line, number) in String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').lines().zip(1..) {
        wildcard_bytes += if line.contains(['*', '?', '[']) { line.len() } else { 0 };
        if number > IGNORE_LINES || wildcard_bytes > IGNORE_WILDCARD_BYTES {
            let most = format!("{IGNORE_LINES} lines, or {} KiB of wildcard patterns", IGNORE_WILDCARD_BYTES >> 10);
            return Err(over_limit(number, format!("it has more than kg's limit of {most}")));
        }
        // git passes over a malformed pattern too.
        let _ = builder.add_line(None, &with_literal_braces(line));
    }
    builder.build().map_err(|_| over_limit(1, "its patterns are too large to compile".to_owned()))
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
