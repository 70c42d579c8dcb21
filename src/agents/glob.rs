//! One glob, as each agent's matcher reads it.

use super::profile;
use crate::model::agent::Agent;
use crate::model::pattern::{Pattern, PatternError, escape, expand_braces};

/// How one matcher reads globs.
pub struct GlobStyle {
    /// The globs, from the rule's folder and with no braces, that match what this one does.
    pub read: fn(&str) -> Result<Vec<String>, PatternError>,
    pub ignores_case: bool,
    pub negation: Negation,
    pub nested_start: Start,
    pub has_escapes: bool,
    /// A wildcard passes over names that start with a dot.
    pub skips_dotfiles: bool,
    /// Its behaviour was tested, or read in its source, so a glob can be called dead by it.
    pub is_established: bool,
}

/// What a `!x` entry does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Negation {
    Subtracts,
    /// It subtracts, and with no other entry matches all that is not `x`.
    SubtractsFromAll,
    /// Any one entry suffices, so it adds all that is not `x`.
    Widens,
    /// As in gitignore: the last entry that matches decides, for each folder on the way down and then for the file.
    InOrder,
}

/// Where the globs of a rule in a subfolder start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    OwnFolder,
    Root,
    /// The vendor does not say, so both are accepted.
    Unknown,
}

impl GlobStyle {
    /// For a matcher that is not documented.
    pub const GENEROUS: Self = Self {
        read: generous,
        ignores_case: false,
        negation: Negation::Subtracts,
        nested_start: Start::Unknown,
        has_escapes: true,
        skips_dotfiles: false,
        is_established: false,
    };

    pub const PICOMATCH: Self =
        Self { read: like_picomatch, negation: Negation::Widens, is_established: true, ..Self::GENEROUS };

    /// What `glob` matches, starting from the folder `base`.
    pub fn pattern(&self, glob: &str, base: &str) -> Result<Pattern, PatternError> {
        let mut globs = (self.read)(glob)?;
        if self.negation == Negation::InOrder {
            globs = globs.iter().flat_map(|glob| all_within(glob)).collect();
        }
        Pattern::any_of(globs.iter().map(|glob| under(base, glob)), self.ignores_case)
    }
}

fn style_of(agent: Agent) -> &'static GlobStyle {
    profile::of(agent).rule_format.map_or(&GlobStyle::GENEROUS, |format| &format.globs)
}

/// What `agent` matches with `glob`, in a rule installed for the folder `base`.
pub fn as_read_by(agent: Agent, glob: &str, base: &str) -> Result<Pattern, PatternError> {
    style_of(agent).pattern(glob, base)
}

pub fn has_escapes(agent: Agent) -> bool {
    style_of(agent).has_escapes
}

pub fn is_established(agent: Agent) -> bool {
    style_of(agent).is_established
}

/// Whether minimatch, which Continue uses, passes over `path`: a wildcard skips names that start with a dot.
pub fn hidden_from_continue(glob: &str, path: &str) -> bool {
    has_dot_name(path) && !has_dot_name(glob)
}

pub fn has_dot_name(text: &str) -> bool {
    text.starts_with('.') || text.contains("/.")
}

/// The narrow reading that every author would accept: from `base`, with a folder standing for its files.
pub fn plainly(glob: &str, base: &str) -> Result<Pattern, PatternError> {
    let alternatives = expand_braces(glob)?;
    let globs = alternatives.iter().flat_map(|glob| either_way(trimmed(glob)));
    Pattern::any_of(globs.flat_map(|glob| with_contents(&under(base, &glob))), false)
}

/// The widest reading that an author could mean: as above, and a lone name at any depth.
pub fn loosely(glob: &str, base: &str) -> Result<Pattern, PatternError> {
    let lone = expand_braces(glob)?.into_iter().filter(|glob| !trimmed(glob).contains('/'));
    let anywhere = lone.flat_map(|name| with_contents(&under(base, &format!("**/{}", trimmed(&name)))));
    Ok(plainly(glob, base)?.or(&Pattern::any_of(anywhere, false).unwrap_or_default()))
}

fn trimmed(glob: &str) -> &str {
    let glob = glob.trim_start_matches("./").trim_matches('/');
    glob.strip_suffix("/*").filter(|rest| rest.ends_with("**")).unwrap_or(glob)
}

pub(super) fn under(base: &str, glob: &str) -> String {
    if base.is_empty() { glob.to_owned() } else { format!("{}/{glob}", escape(base)) }
}

/// The glob, and what lies in the folders that it names. `*.ts` names none.
fn with_contents(glob: &str) -> Vec<String> {
    let last = glob.rsplit('/').next().unwrap_or(glob);
    let names_files = last.ends_with("**") || last == "*" || (last.contains('*') && last.contains('.'));
    if names_files { vec![glob.to_owned()] } else { vec![glob.to_owned(), format!("{glob}/**")] }
}

/// `[id]` is a folder's name as often as it is a class of letters.
fn either_way(glob: &str) -> Vec<String> {
    let literal = glob.replace("\\[", "[").replace("\\]", "]").replace('[', "\\[").replace(']', "\\]");
    let as_class = (literal != glob && Pattern::any_of([glob.to_owned()], false).is_ok()).then(|| glob.to_owned());
    as_class.into_iter().chain([literal]).collect()
}

/// The files that an entry of a gitignore reaches. One that ends in `/` names only folders.
fn all_within(entry: &str) -> Vec<String> {
    let folder = entry.strip_suffix("/**/*").or_else(|| entry.strip_suffix("/*"));
    match folder {
        Some("**") => vec!["**".to_owned()],
        Some(folder) => vec![format!("{folder}/**")],
        None if entry.ends_with('/') => vec![format!("{entry}**")],
        None => with_contents(entry),
    }
}

fn generous(glob: &str) -> Result<Vec<String>, PatternError> {
    Ok(loosely(glob, "")?.globs().map(|(glob, _)| glob.to_owned()).collect())
}

/// picomatch also tries the text literally, and reads parentheses as a group.
fn like_picomatch(glob: &str) -> Result<Vec<String>, PatternError> {
    let plain = |glob: &String| either_way(&glob.trim_start_matches("./").replace(['(', ')'], ""));
    Ok(expand_braces(glob)?.iter().flat_map(plain).collect())
}

/// Expands braces as the matchers do to which `{a}` is `a`.
pub(super) fn expand_all_braces(glob: &str) -> Result<Vec<String>, PatternError> {
    let unwrap =
        |glob: String| if glob.contains('}') && !glob.contains("\\{") { glob.replace(['{', '}'], "") } else { glob };
    Ok(expand_braces(glob)?.into_iter().map(unwrap).collect())
}
