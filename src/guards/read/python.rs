//! How Python starts processes and imports modules.

use tree_sitter::Node;

use super::program::{Grammar, Spawn};
use crate::tasks::syntax_tree::{fields, text};

pub const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_python::LANGUAGE.into(),
    signs: &["subprocess", "system("],
    spawn,
    imports,
    interpreter: ("sys.executable", "python"),
};

fn spawn(callee: &str, arguments: &str, source: &str) -> Option<Spawn> {
    let (module, function) = callee.rsplit_once('.').unwrap_or(("", callee));
    let throws = match (module, function) {
        ("", _) if !source.contains("from subprocess import") => return None,
        (_, "check_call" | "check_output") => true,
        ("" | "subprocess" | "sp", "run" | "call" | "Popen") => arguments.contains("check=True"),
        ("os", "system" | "popen") => false,
        _ => return None,
    };
    Some(Spawn { throws, program: None })
}

/// In `from a import b`, `b` may be a module or a name in `a`.
fn imports(node: Node<'_>, source: &str) -> Vec<String> {
    if !matches!(node.kind(), "import_statement" | "import_from_statement") {
        return Vec::new();
    }
    let as_path =
        |name: Node<'_>| text(name, source).split(' ').next().unwrap_or("").trim_start_matches('.').replace('.', "/");
    let package = node.child_by_field_name("module_name").map(as_path).filter(|package| !package.is_empty());
    let within =
        |name| package.as_ref().map_or_else(|| as_path(name), |package| format!("{package}/{}", as_path(name)));
    let modules = fields(node, "name").into_iter().map(within).chain(package.clone());
    modules.flat_map(|module| [format!("{module}.py"), format!("{module}/__init__.py")]).collect()
}
