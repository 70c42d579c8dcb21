//! One glob, as each agent's matcher reads it.

use crate::model::agent::Agent;
use crate::model::pattern::{Pattern, PatternError, escape, expand_braces};

/// What `agent` matches with `glob`, in a rule installed for the folder `base`.
pub fn as_read_by(agent: Agent, glob: &str, base: &str) -> Result<Pattern, PatternError> {
    let alternatives = expand_braces(glob)?.into_iter();
    let (globs, ignore_case): (Vec<String>, bool) = match agent {
        Agent::Claude => (alternatives.flat_map(|glob| like_gitignore(&glob)).collect(), true),
        Agent::Copilot if has_nested_braces(glob) => (Vec::new(), true),
        Agent::Copilot => (alternatives.map(|glob| like_vs_code(&glob)).collect(), true),
        // picomatch also tries the text literally, and reads parentheses as a group.
        Agent::Cline => (
            alternatives.flat_map(|glob| either_way(&glob.trim_start_matches("./").replace(['(', ')'], ""))).collect(),
            false,
        ),
        Agent::Continue | Agent::Cursor => (alternatives.collect(), false),
        _ => return loosely(glob, base),
    };
    Pattern::any_of(globs.into_iter().map(|glob| under(base, &glob)), ignore_case)
}

/// Whether minimatch, which Continue uses, passes over `path`: a wildcard skips names that start with a dot.
pub fn hidden_from_continue(glob: &str, path: &str) -> bool {
    let has_dot_name = |text: &str| text.starts_with('.') || text.contains("/.");
    has_dot_name(path) && !has_dot_name(glob)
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

fn under(base: &str, glob: &str) -> String {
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

fn like_gitignore(glob: &str) -> Vec<String> {
    let body = glob.trim_end_matches('/');
    let anchored =
        if body.contains('/') || body == "**" { body.trim_start_matches('/').to_owned() } else { format!("**/{body}") };
    match anchored.strip_suffix("/*") {
        Some("**") => vec!["**".to_owned()],
        Some(folder) => vec![format!("{folder}/**")],
        None if glob.ends_with('/') => vec![format!("{anchored}/**")],
        None => with_contents(&anchored),
    }
}

fn like_vs_code(glob: &str) -> String {
    // It has no escapes: a backslash is a letter of the name.
    let glob = glob.replace('\\', "\\\\");
    match glob.as_str() {
        "*" | "**" | "**/*" => "**".to_owned(),
        _ if glob.starts_with("**/") || glob.starts_with('/') => glob,
        _ => format!("**/{glob}"),
    }
}

fn has_nested_braces(glob: &str) -> bool {
    glob.split('}').any(|part| part.matches('{').count() > 1)
}
