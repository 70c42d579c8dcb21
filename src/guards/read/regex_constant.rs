//! The regex that a script keeps in a constant, and selects paths by.

use tree_sitter::Node;

use super::program;
use crate::syntax::text::Text;
use crate::tasks::file_kind::{self, Language};
use crate::tasks::filter::{Entry, Filter, Syntax};
use crate::tasks::syntax_tree::{self, descendants};

#[derive(Debug, thiserror::Error)]
pub enum ConstantError {
    #[error("has no constant of that name")]
    Absent,
    #[error("does not give it one literal regex")]
    Computed,
}

pub fn read(text: &Text, name: &str) -> Result<Filter, ConstantError> {
    let source = text.content.as_str();
    let language = file_kind::language(&text.path, source);
    let grammar = program::grammar(language).map_or(tree_sitter_bash::LANGUAGE.into(), |grammar| (grammar.language)());
    let tree = syntax_tree::parse(&grammar, source).ok_or(ConstantError::Absent)?;
    let value =
        descendants(tree.root_node()).find_map(|node| assigned(node, name, source)).ok_or(ConstantError::Absent)?;
    let (literal, mut regex) = literal(value, language, source).ok_or(ConstantError::Computed)?;

    let settings = source.get(literal.end_byte()..value.end_byte()).unwrap_or("");
    let flags = [
        (
            "i",
            ["re.I", "'i'", "\"i\""].iter().any(|flag| settings.contains(flag))
                || settings.starts_with("/i")
                || settings.starts_with("/gi"),
        ),
        ("x", settings.contains("re.X") || settings.contains("re.VERBOSE")),
    ];
    // Python's `match` and `fullmatch` anchor what the pattern itself does not.
    let calls =
        |method: &str| source.contains(&format!("{name}.{method}(")) || source.contains(&format!("re.{method}({name}"));
    if language == Language::Python && !calls("search") {
        let line_end = if flags[1].1 || regex.starts_with("(?x") { "\n" } else { "" };
        if calls("fullmatch") {
            regex = format!("^(?:{regex}{line_end})$");
        } else if calls("match") {
            regex = format!("^(?:{regex}{line_end})");
        }
    }
    for (flag, _) in flags.into_iter().filter(|(_, set)| *set) {
        regex = format!("(?{flag}){regex}");
    }
    let place = text.place(literal.byte_range());
    let entry = Entry::new(syntax_tree::text(literal, source), place.clone(), Syntax::Regex(regex));
    Ok(Filter::new(name, place, vec![entry]))
}

fn assigned<'t>(node: Node<'t>, name: &str, source: &str) -> Option<Node<'t>> {
    if !matches!(node.kind(), "variable_declarator" | "assignment" | "variable_assignment") {
        return None;
    }
    node.named_child(0).filter(|target| syntax_tree::text(*target, source) == name)?;
    node.child_by_field_name("value").or_else(|| node.child_by_field_name("right"))
}

/// The node that spells the regex, and the regex.
fn literal<'t>(value: Node<'t>, language: Language, source: &str) -> Option<(Node<'t>, String)> {
    let callee = ["function", "constructor"].into_iter().find_map(|field| value.child_by_field_name(field));
    let node = match callee.map(|callee| syntax_tree::text(callee, source)) {
        Some("re.compile" | "RegExp") => *syntax_tree::children(value.child_by_field_name("arguments")?).first()?,
        Some(_) => return None,
        None => value,
    };
    let is_computed = |part: Node<'_>| {
        part.kind() == "interpolation" || part.kind().ends_with("expansion") || part.kind().ends_with("substitution")
    };
    let string = |string: Node<'_>| {
        let written = syntax_tree::text(string, source);
        let quoted = written.trim_start_matches(['r', 'R']);
        let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| quoted.starts_with(quote))?;
        let content = quoted.strip_prefix(quote)?.strip_suffix(quote)?;
        let is_raw = quoted.len() < written.len() || (language == Language::Shell && quote == "'");
        Some(if is_raw { content.to_owned() } else { content.replace(r"\\", r"\") })
    };
    match node.kind() {
        _ if descendants(node).any(is_computed) => None,
        "regex" => {
            node.child_by_field_name("pattern").map(|pattern| (pattern, syntax_tree::text(pattern, source).to_owned()))
        }
        "string" | "raw_string" => Some((node, string(node)?)),
        "concatenated_string" => {
            Some((node, syntax_tree::children(node).into_iter().map(string).collect::<Option<_>>()?))
        }
        _ => None,
    }
}
