//! Scripts as tree-sitter reads them.

use tree_sitter::{Language, Node, Parser, Tree};

/// A script larger than this is a bundle or data, and parsing it would cost more than the whole check.
pub const SCRIPT_BYTES: usize = 512 << 10;

pub fn parse(language: &Language, source: &str) -> Option<Tree> {
    if source.len() > SCRIPT_BYTES {
        return None;
    }
    let mut parser = Parser::new();
    parser.set_language(language).ok()?;
    parser.parse(source, None)
}

pub fn text<'a>(node: Node<'_>, source: &'a str) -> &'a str {
    source.get(node.byte_range()).unwrap_or("")
}

/// The named children, less comments.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| child.kind() != "comment").collect()
}

pub fn fields<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk()).filter(Node::is_named).collect()
}

/// `node` and every named node below it, in source order.
pub fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut pending = vec![node];
    std::iter::from_fn(move || {
        let next = pending.pop()?;
        pending.extend(children(next).into_iter().rev());
        Some(next)
    })
}

/// The lines of a file in any language that are not plainly comments, with their numbers.
pub fn code_lines(source: &str) -> impl Iterator<Item = (u32, &str)> {
    let is_comment = |line: &str| ["#", "//", "/*", "* ", "<!--"].iter().any(|start| line.starts_with(start));
    (1..).zip(source.lines().map(str::trim)).filter(move |(_, line)| !line.is_empty() && !is_comment(line))
}
