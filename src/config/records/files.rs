//! A source's `files`: globs in which `<name>` and `<name:a|b>` capture part of the path.

use std::collections::BTreeMap;

use globset::GlobBuilder;
use regex::bytes::{Regex, RegexBuilder};

use crate::config::reader::regex_fault;
use crate::config::{ConfigError, Located, Reader};
use crate::model::limits;
use crate::model::pattern::{Pattern, escape, expand_braces};
use crate::model::tree::{EntryKind, Tree};

/// No path holds this character, so it can mark a capture's place while a glob becomes a regex.
const MARK: char = '\0';

#[derive(Debug, Default)]
pub struct Files {
    pub written: Vec<String>,
    wanted: Vec<Glob>,
    unwanted: Vec<Glob>,
}

#[derive(Debug)]
struct Glob {
    pattern: Pattern,
    /// Run only on the paths that `pattern` matches.
    captures: Option<Regex>,
}

impl Files {
    pub(super) fn read(reader: &Reader<'_>, written: &Located<Vec<Located<String>>>) -> Result<Self, ConfigError> {
        let mut files = Self::default();
        for entry in written.iter() {
            let glob = entry.trim_start_matches('!').trim_start_matches("./").trim_matches('/');
            let glob =
                Glob::new(glob).map_err(|why| reader.error(entry, format!("`{glob}` is not a usable glob: {why}")))?;
            if entry.starts_with('!') {
                files.unwanted.push(glob);
            } else {
                files.wanted.push(glob);
                files.written.push(entry.to_string());
            }
        }
        if files.wanted.is_empty() {
            return Err(reader.error(written, "`files` names nothing to read; add a glob"));
        }
        Ok(files)
    }

    pub(super) fn capture_names(&self) -> impl Iterator<Item = &str> {
        self.wanted.iter().flat_map(|glob| &glob.captures).flat_map(|regex| regex.capture_names().flatten())
    }

    /// The tracked files that match, each with what the first glob to match it captured.
    pub fn matching<'t>(&self, tree: &'t Tree) -> BTreeMap<&'t str, Vec<(&str, &'t str)>> {
        let mut found = BTreeMap::new();
        for glob in &self.wanted {
            let files = glob.pattern.each_file(tree).filter(|id| tree.kind(*id) != EntryKind::Submodule);
            for path in files.map(|id| tree.path(id)) {
                if !self.unwanted.iter().any(|glob| glob.pattern.matches(path)) {
                    found.entry(path).or_insert_with(|| glob.captured(path));
                }
            }
        }
        found
    }
}

impl Glob {
    fn new(written: &str) -> Result<Self, String> {
        let mut pieces = written.split('<');
        let mut plain = pieces.next().unwrap_or("").to_owned();
        let (mut marked, mut groups) = (plain.clone(), Vec::new());
        for piece in pieces {
            let (capture, after) = piece.split_once('>').ok_or("a `<` is never closed")?;
            let (name, options) = capture.split_once(':').unwrap_or((capture, ""));
            if !name.starts_with(char::is_alphabetic) || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
                return Err(format!("`<{capture}>` needs a name of letters, digits and `_`, as in `<kind:a|b>`"));
            }
            let options: Vec<&str> = options.split_terminator('|').collect();
            let (wildcard, group) = match options.as_slice() {
                [] => ("?*".to_owned(), "[^/]+?".to_owned()),
                [only] => (escape(only), regex::escape(only)),
                several => (
                    format!("{{{}}}", Vec::from_iter(several.iter().map(|option| escape(option))).join(",")),
                    Vec::from_iter(several.iter().map(|option| regex::escape(option))).join("|"),
                ),
            };
            plain.extend([&wildcard, after]);
            marked.push_str(&format!("{MARK}{after}"));
            groups.push(format!("(?<{name}>(?u:{group}))"));
        }
        let mut globs = expand_braces(&plain).map_err(|error| error.to_string())?;
        if groups.is_empty() {
            // As everywhere in kg.toml, a folder stands for its files, and `app/[id]` also for itself.
            let folders =
                Vec::from_iter(globs.iter().filter(|glob| !glob.ends_with('*')).map(|glob| format!("{glob}/**")));
            globs.extend(folders.into_iter().chain([escape(&plain)]));
        }
        Ok(Self {
            pattern: Pattern::any_of(globs, false).map_err(|error| error.to_string())?,
            captures: (!groups.is_empty()).then(|| capturing(&marked, &groups)).transpose()?,
        })
    }

    fn captured<'t>(&self, path: &'t str) -> Vec<(&str, &'t str)> {
        let Some((regex, found)) =
            self.captures.as_ref().and_then(|regex| Some((regex, regex.captures(path.as_bytes())?)))
        else {
            return Vec::new();
        };
        let names = regex.capture_names().flatten();
        names.filter_map(|name| Some((name, path.get(found.name(name)?.range())?))).collect()
    }
}

/// The regex of the glob `marked`, with `groups` in the place of its marks.
fn capturing(marked: &str, groups: &[String]) -> Result<Regex, String> {
    let glob = GlobBuilder::new(marked).literal_separator(true).backslash_escape(true).empty_alternates(true).build();
    let glob = glob.map_err(|error| error.kind().to_string())?;
    let after_each = groups.iter().map(String::as_str).chain(std::iter::repeat(""));
    let regex: String = glob.regex().split(MARK).zip(after_each).flat_map(|(text, group)| [text, group]).collect();
    RegexBuilder::new(&regex).size_limit(limits::REGEX_BYTES).build().map_err(|error| regex_fault(&error))
}
