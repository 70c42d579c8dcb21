//! The `[guards]` table.

use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{ConfigError, Globs, Located, Reader};
use crate::model::path;
use crate::model::place::Place;

/// What kg cannot discover about the checks that enforce the rules.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct GuardsTable {
    /// Tracked files that are installed as git hooks. Husky, lefthook and pre-commit need no entry.
    hooks: Vec<Located<String>>,
    /// Checks that rules cite by a name or number.
    check: Vec<CheckTable>,
    /// Guards that must run, and the files that each must reach.
    filter: Vec<FilterTable>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CheckTable {
    /// Globs of the files that define the checks.
    files: Located<Vec<Located<String>>>,
    /// A regex for the line that defines a check, with a group called `id`.
    defined: Located<String>,
    /// A regex for a citation in an instruction file, with a group called `id`.
    cited: Located<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct FilterTable {
    /// A script, a workflow, or a task such as `npm run lint`.
    guard: Located<String>,
    /// The constant in the guard's script that holds the regex by which it selects paths.
    regex_constant: Option<Located<String>>,
    /// Globs of the files that the guard must reach.
    #[serde(default)]
    covers: Vec<Located<String>>,
}

#[derive(Debug, Default)]
pub struct Guards {
    pub hooks: Vec<Pinned>,
    pub checks: Vec<NamedChecks>,
    pub filters: Vec<PinnedFilter>,
}

/// A value, and the line of `kg.toml` that holds it.
#[derive(Debug, Clone)]
pub struct Pinned {
    pub value: String,
    pub place: Place,
}

#[derive(Debug)]
pub struct NamedChecks {
    /// Its first glob, as written.
    pub name: String,
    pub files: Globs,
    pub files_place: Place,
    pub defined: Regex,
    pub defined_place: Place,
    pub cited: Regex,
    pub cited_place: Place,
}

#[derive(Debug)]
pub struct PinnedFilter {
    pub guard: Pinned,
    pub regex_constant: Option<Pinned>,
    pub covers: Vec<Cover>,
}

/// One entry of `covers`, less the list's `!` entries.
#[derive(Debug, Clone)]
pub struct Cover {
    pub written: Pinned,
    pub files: Globs,
}

impl GuardsTable {
    pub fn validate(self, reader: &Reader<'_>) -> Result<Guards, ConfigError> {
        Ok(Guards {
            hooks: self.hooks.iter().map(|hook| inside(reader, hook)).collect::<Result<_, _>>()?,
            checks: self.check.iter().map(|check| check.validate(reader)).collect::<Result<_, _>>()?,
            filters: self.filter.iter().map(|filter| filter.validate(reader)).collect::<Result<_, _>>()?,
        })
    }
}

impl CheckTable {
    fn validate(&self, reader: &Reader<'_>) -> Result<NamedChecks, ConfigError> {
        let Some(first) = self.files.first() else {
            return Err(reader.error(&self.files, "`files` is empty; name the files that define the checks"));
        };
        Ok(NamedChecks {
            name: first.to_string(),
            files: reader.globs(&self.files)?,
            files_place: reader.place(&self.files),
            defined: with_id(reader, &self.defined)?,
            defined_place: reader.place(&self.defined),
            cited: with_id(reader, &self.cited)?,
            cited_place: reader.place(&self.cited),
        })
    }
}

impl FilterTable {
    fn validate(&self, reader: &Reader<'_>) -> Result<PinnedFilter, ConfigError> {
        let (excepted, wanted): (Vec<_>, Vec<_>) = self.covers.iter().cloned().partition(|glob| glob.starts_with('!'));
        if let (Some(first), true) = (excepted.first(), wanted.is_empty()) {
            return Err(reader.error(first, "`covers` only takes files out; add a glob for the files to cover"));
        }
        let covers = wanted.iter().map(|glob| {
            let files = reader.globs(&[std::slice::from_ref(glob), &excepted].concat())?;
            Ok(Cover { written: pinned(reader, glob), files })
        });
        Ok(PinnedFilter {
            guard: Pinned { value: self.guard.trim().to_owned(), ..inside(reader, &self.guard)? },
            regex_constant: self.regex_constant.as_ref().map(|name| pinned(reader, name)),
            covers: covers.collect::<Result<_, ConfigError>>()?,
        })
    }
}

fn pinned(reader: &Reader<'_>, value: &Located<String>) -> Pinned {
    Pinned { value: value.to_string(), place: reader.place(value) }
}

fn inside(reader: &Reader<'_>, file: &Located<String>) -> Result<Pinned, ConfigError> {
    match path::join("", file.trim()).filter(|value| !value.is_empty()) {
        Some(value) => Ok(Pinned { value, place: reader.place(file) }),
        None => Err(reader.error(file, "this names nothing in the repository; give a path from its root")),
    }
}

fn with_id(reader: &Reader<'_>, pattern: &Located<String>) -> Result<Regex, ConfigError> {
    let regex = reader.regex(pattern, pattern)?;
    if regex.capture_names().any(|name| name == Some("id")) {
        Ok(regex)
    } else {
        Err(reader.error(pattern, r"this regex has no group called `id`; mark the check's name, as in `(?<id>\d+)`"))
    }
}
