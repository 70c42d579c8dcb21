//! The lists and regexes by which a workflow, hook or script chooses the paths that it looks at.

use std::sync::{Arc, OnceLock};

use regex::{Regex, RegexBuilder};

use crate::model::limits;
use crate::model::pattern::{Pattern, expand_braces};
use crate::model::place::Place;
use crate::syntax::data::Value;
use crate::syntax::text::Text;

#[derive(Debug, Clone)]
pub struct Filter {
    /// The key or constant that holds it.
    pub name: String,
    pub place: Place,
    /// Its entries name the paths to leave out.
    pub excludes: bool,
    /// It applies only on a further condition, which kg cannot evaluate.
    pub on_condition: bool,
    /// It narrows from afar: an exception, an earlier rule, or a rule for the whole pipeline.
    pub is_indirect: bool,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub written: String,
    pub place: Place,
    pub negated: bool,
    pub syntax: Syntax,
    /// Built on first use: most filters lead to no guard.
    matcher: Arc<OnceLock<Option<Matcher>>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Syntax {
    /// Any of these globs, in kg's own syntax.
    Globs(Vec<String>),
    Regex(String),
    /// A condition that kg cannot evaluate, such as a file's detected type.
    Opaque,
}

#[derive(Debug)]
pub enum Matcher {
    Glob(Pattern),
    Regex(Regex),
}

impl Filter {
    pub fn new(name: &str, place: Place, entries: Vec<Entry>) -> Self {
        Self { name: name.to_owned(), place, excludes: false, on_condition: false, is_indirect: false, entries }
    }

    /// The filter under `key` of a YAML map. `read` translates one entry, less its `!`.
    pub fn at(text: &Text, map: &Value, key: &str, read: impl Fn(&str) -> Syntax) -> Option<Self> {
        let field = map.fields().iter().find(|field| field.key == key)?;
        let entries = field.value.items().iter().filter_map(|item| {
            let written = item.text()?;
            let entry = Entry::new(written, text.place(item.range.clone()), read(written.trim_start_matches('!')));
            Some(Entry { negated: written.starts_with('!'), ..entry })
        });
        let (place, entries) = (text.place(field.key_range.clone()), entries.collect::<Vec<_>>());
        (!entries.is_empty()).then(|| Self::new(key, place, entries))
    }

    /// A condition on the way that kg cannot evaluate, which may or may not let any path through.
    pub fn opaque(name: &str, place: Place) -> Self {
        let entries = vec![Entry::new(name, place.clone(), Syntax::Opaque)];
        Self::new(name, place, entries)
    }

    pub fn indirect(self) -> Self {
        Self { is_indirect: true, ..self }
    }

    /// Whether it leaves `path` out in a way that is easy to overlook, and that rests on the tool's finer points.
    pub fn is_subtle_for(&self, path: &str) -> bool {
        let looks_wider = |entry: &Entry| entry.as_ordinary_glob().is_some_and(|glob| glob.matches(path));
        let is_plain_list = !self.excludes && self.entries.iter().all(|entry| !entry.negated);
        self.is_indirect || (is_plain_list && self.entries.iter().any(looks_wider))
    }

    pub fn excluding(self) -> Self {
        Self { excludes: true, ..self }
    }

    /// Whether a change to `path` gets past, if kg can tell. The last entry that matches decides.
    pub fn admits(&self, path: &str) -> Option<bool> {
        for entry in self.entries.iter().rev() {
            if entry.matcher()?.matches(path) {
                return (!self.on_condition).then_some(entry.negated == self.excludes);
            }
        }
        Some(self.excludes)
    }
}

impl Entry {
    pub fn new(written: &str, place: Place, syntax: Syntax) -> Self {
        Self { written: written.to_owned(), place, negated: false, syntax, matcher: Arc::default() }
    }

    /// What its `**` would mean to most tools.
    pub fn as_ordinary_glob(&self) -> Option<Pattern> {
        Pattern::any_of(expand_braces(&self.written).ok().filter(|_| self.written.contains("**"))?, false).ok()
    }

    pub fn matcher(&self) -> Option<&Matcher> {
        let build = || match &self.syntax {
            Syntax::Globs(globs) => {
                let expanded: Vec<Vec<String>> =
                    globs.iter().map(|glob| expand_braces(glob).ok()).collect::<Option<_>>()?;
                Pattern::any_of(expanded.concat(), false).ok().map(Matcher::Glob)
            }
            Syntax::Regex(source) => compile(source).map(Matcher::Regex),
            Syntax::Opaque => None,
        };
        self.matcher.get_or_init(build).as_ref()
    }
}

impl Matcher {
    pub fn matches(&self, path: &str) -> bool {
        match self {
            Self::Glob(pattern) => pattern.matches(path),
            Self::Regex(regex) => regex.is_match(path),
        }
    }
}

pub fn compile(source: &str) -> Option<Regex> {
    RegexBuilder::new(source).size_limit(limits::REGEX_BYTES).build().ok()
}

/// A glob whose `*` crosses folders, as a regex. Its `**` is no different, so `a/**/b` needs a folder between.
pub fn crossing_glob(glob: &str) -> Syntax {
    let Some(globs) = expand_braces(glob).ok().filter(|_| !glob.contains('[')) else { return Syntax::Opaque };
    let translate = |glob: &String| regex::escape(glob).replace(r"\*\*", ".*").replace(r"\*", ".*").replace(r"\?", ".");
    Syntax::Regex(format!("(?i)^(?:{})$", globs.iter().map(translate).collect::<Vec<_>>().join("|")))
}
