//! How JavaScript starts processes and imports modules.

use tree_sitter::Node;

use super::program::{Grammar, Spawn};
use crate::tasks::syntax_tree::text;

pub const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_javascript::LANGUAGE.into(),
    signs: &["child_process", "execa", "shelljs", "cross-spawn", "$`", "Bun.spawn"],
    spawn,
    imports,
    interpreter: ("process.execPath", "node"),
};

fn spawn(callee: &str, _arguments: &str, _source: &str) -> Option<Spawn> {
    let (object, function) = callee.rsplit_once('.').unwrap_or(("", callee));
    // A regex has an `exec` too.
    let is_module = matches!(object, "" | "cp" | "shell" | "childProcess") || object.contains("child_process");
    let (throws, program) = match function {
        "execSync" | "execFileSync" | "execa" | "execaSync" | "execaCommand" | "execaCommandSync" | "$" => (true, None),
        "spawnSync" | "spawn" | "execFile" => (false, None),
        "exec" if is_module => (false, None),
        "fork" if is_module => (false, Some("node")),
        "execaNode" => (true, Some("node")),
        _ => return None,
    };
    Some(Spawn { throws, program })
}

fn imports(node: Node<'_>, source: &str) -> Vec<String> {
    let module = match node.kind() {
        "import_statement" | "export_statement" => node.child_by_field_name("source"),
        "call_expression" => node
            .child_by_field_name("function")
            .filter(|callee| matches!(text(*callee, source), "require" | "import"))
            .and_then(|_| node.child_by_field_name("arguments")?.named_child(0)),
        _ => None,
    };
    let written = module.map(|module| match module.kind() {
        "string" => text(module, source).trim_matches(['"', '\'']),
        // Only a program that lists a folder can import a module which it never names.
        _ if source.contains("readdir") || source.contains("glob(") => "./*",
        _ => "",
    });
    written.filter(|module| module.starts_with('.')).map(str::to_owned).into_iter().collect()
}
