//! Searching the code for names.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use regex::bytes::{Regex, RegexBuilder};

use super::named::is_in_name;
use crate::git::ReadError;
use crate::history::occurrences;
use crate::model::tree::EntryKind;
use crate::model::{lock, path};
use crate::prose::word_list::Words;
use crate::rule::Context;

/// Prose keeps a name long after the code has lost it, and media never had one.
static NOT_CODE: Words = Words::new(
    "mdx|rst|adoc|txt|log|patch|diff|lock|map|svg|png|jpg|jpeg|gif|webp|ico|pdf|mp3|mp4|mov|wav|woff|woff2|ttf|otf|zip|gz|\
     jar|wasm|cursorrules",
);
/// The words that stand before a name where it is defined, and those that may stand before a field.
static DEFINING: Words = Words::new(
    "def|fn|fun|func|function|class|struct|enum|type|interface|trait|protocol|record|object|mod|module|const|let|var|val|static",
);
static MODIFIERS: Words = Words::new("pub|export|public|private|protected|readonly");
/// The name may well be in what cannot be read, if that is more than one file in so many.
const FILES_PER_UNREAD: usize = 100;
const MOST_PATTERN_BYTES: usize = 256 << 20;

pub fn is_code(context: &Context<'_>, file: &str) -> bool {
    let name = path::file_name(file);
    let is_prose = path::is_markdown(file) || path::extension(file).is_some_and(|ending| NOT_CODE.has(ending));
    // kg's own files repeat what the instructions say.
    let is_own = name == crate::config::FILE_NAME || file.starts_with(".kg/");
    (!is_prose || name == "CMakeLists.txt") && !is_own && !context.inventory.members.contains_key(file)
}

pub fn any_use(_code: &[u8], _name: &str) -> bool {
    true
}

/// Whether some line introduces the name. A setting's name in capitals has no definition but its use.
pub fn defines(code: &[u8], name: &str) -> bool {
    let code = String::from_utf8_lossy(code);
    let introduces = |at: usize| {
        let before = code[..at].rsplit('\n').next().unwrap_or_default().trim();
        let after = code[at + name.len()..].lines().next().unwrap_or_default().trim();
        let opens_line = before.split_whitespace().all(|word| MODIFIERS.has(word) || word == "\"");
        let is_given = after.trim_start_matches(['"', '?']).starts_with([':', '=']) && !after.starts_with("::");
        let has_body = after.starts_with(['(', '<']) && after.ends_with('{') && !before.ends_with(['.', '(', '=', '!']);
        before.split_whitespace().next_back().is_some_and(|word| DEFINING.has(word))
            || (opens_line && is_given)
            || has_body
    };
    !name.contains(char::is_lowercase) || occurrences(&code, name).any(introduces)
}

/// Finds any of some names, as whole words.
pub struct Finder<'a> {
    names: HashSet<&'a str>,
    pattern: Regex,
}

impl<'a> Finder<'a> {
    /// `None` for no names.
    pub fn new(names: HashSet<&'a str>) -> Option<Self> {
        let mut longest_first = Vec::from_iter(names.iter().copied());
        longest_first.sort_unstable_by_key(|name| std::cmp::Reverse(name.len()));
        let pattern = RegexBuilder::new(&longest_first.join("|")).size_limit(MOST_PATTERN_BYTES).build().ok()?;
        (!names.is_empty()).then_some(Self { names, pattern })
    }

    pub fn in_bytes(&self, bytes: &[u8]) -> HashSet<&'a str> {
        let joins = |at: Option<usize>| at.and_then(|at| bytes.get(at)).is_some_and(|byte| is_in_name(*byte));
        let whole =
            self.pattern.find_iter(bytes).filter(|it| !joins(it.start().checked_sub(1)) && !joins(Some(it.end())));
        whole.filter_map(|it| self.names.get(std::str::from_utf8(it.as_bytes()).ok()?).copied()).collect()
    }
}

/// Those of `names` that no code of the snapshot holds, not even in a comment, and that no file is called.
pub fn absent<'a>(context: &Context<'_>, names: HashSet<&'a str>) -> HashSet<&'a str> {
    let (snapshot, tree) = (&context.sources.snapshot, context.sources.tree());
    let mut names = names;
    if !names.is_empty() {
        for part in tree.paths().flat_map(|file| file.split(['/', '.'])) {
            names.remove(part);
        }
    }
    let Some(finder) = Finder::new(names.clone()) else { return HashSet::new() };
    let files: Vec<&str> = tree.ids().filter(|id| tree.kind(*id) == EntryKind::File).map(|id| tree.path(id)).collect();
    let (left, unread) = (Mutex::new(names), AtomicUsize::new(0));
    files.par_iter().filter(|file| is_code(context, file)).try_for_each(|file| {
        let bytes = snapshot.read(file).inspect_err(|error| {
            unread.fetch_add(usize::from(*error != ReadError::TooLarge), Ordering::Relaxed);
        });
        let found = finder.in_bytes(&bytes.unwrap_or_default());
        let mut left = lock(&left);
        for name in found {
            left.remove(name);
        }
        (!left.is_empty()).then_some(())
    });
    let is_known = unread.into_inner() * FILES_PER_UNREAD <= files.len();
    if is_known { std::mem::take(&mut lock(&left)) } else { HashSet::new() }
}

#[cfg(test)]
mod tests {
    use super::defines;

    #[test]
    fn a_use_is_no_definition() {
        for (code, is_defined) in [
            ("def high_tide(port):", true),
            ("func (p *Port) high_tide(day int) {", true),
            ("  pub high_tide: u8,", true),
            ("high_tide = 3", true),
            ("x = sea.high_tide(port)", false),
            ("from sea import high_tide", false),
            ("sea --json low,high_tide", false),
        ] {
            assert_eq!(defines(code.as_bytes(), "high_tide"), is_defined, "{code}");
        }
    }
}
