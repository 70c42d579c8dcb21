//! The snapshot's own `.gitignore` files.

use std::sync::OnceLock;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::Sources;
use crate::model::{lock, path};

/// A longer file is compiled as a whole, so that no question costs more than this many searches.
const MOST_SEARCHED_LINES: usize = 500;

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
                let rules = slot.get_or_init(|| Rules::new(&self.snapshot.read(&file).unwrap_or_default()));
                rules.ignore(path::below(path, folder)?, is_folder)
            })
            .unwrap_or(false)
    }
}

/// The lines of one file. Compiling a line costs as much as thousands of searches, so each waits until it is needed.
pub(super) struct Rules(Vec<Rule>);

struct Rule {
    lines: String,
    /// Any path that the lines match holds this.
    clue: String,
    compiled: OnceLock<Gitignore>,
}

impl Rules {
    fn new(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}');
        let rule = |lines: &str, clue: &str| Rule { lines: lines.into(), clue: clue.into(), compiled: OnceLock::new() };
        let lines: Vec<&str> = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        match lines.len() {
            0..=MOST_SEARCHED_LINES => Self(lines.into_iter().map(|line| rule(line, clue(line))).collect()),
            _ => Self(vec![rule(text, "")]),
        }
    }

    /// The last line with an opinion decides.
    fn ignore(&self, path: &str, is_folder: bool) -> Option<bool> {
        self.0.iter().rev().filter(|rule| path.contains(&rule.clue)).find_map(|rule| {
            let verdict = rule.compiled.get_or_init(|| compile(&rule.lines)).matched(path, is_folder);
            (!verdict.is_none()).then(|| verdict.is_ignore())
        })
    }
}

/// The longest word of a pattern before its first bracket or brace, or after its last.
fn clue(line: &str) -> &str {
    let mut parts = line.split(['[', ']', '{', '}']);
    let outside = parts.next().into_iter().chain(parts.next_back());
    let words = outside.flat_map(|part| part.split(|letter: char| !letter.is_alphanumeric()));
    words.max_by_key(|word| word.len()).unwrap_or("")
}

fn compile(lines: &str) -> Gitignore {
    let mut builder = GitignoreBuilder::new(".");
    for line in lines.lines() {
        // git passes over a malformed pattern too.
        let _ = builder.add_line(None, line);
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}
