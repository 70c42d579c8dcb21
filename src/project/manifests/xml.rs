//! Maven's and MSBuild's manifests.

use roxmltree::{Document, Node, ParsingOptions};

use super::{Entry, Role};
use crate::model::{limits, path};
use crate::syntax::data::SyntaxError;
use crate::syntax::text::Text;

fn parse(text: &Text) -> Result<Document<'_>, SyntaxError> {
    // The parser recurses, so a file is not given to it if its open tags could exhaust the stack.
    let (mut depth, mut offset) = (0_usize, 0);
    for tag in text.content.split_inclusive('>') {
        let opening = tag.rsplit('<').next().unwrap_or_default();
        depth += usize::from(opening.starts_with(char::is_alphabetic) && tag.contains('<') && !tag.ends_with("/>"));
        depth = depth.saturating_sub(usize::from(opening.starts_with('/')));
        if depth > limits::NESTING {
            return Err(SyntaxError::too_deep(offset));
        }
        offset += tag.len();
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(&text.content, options)
        .map_err(|error| SyntaxError::new(text.line_start(error.pos().row), error.to_string()))
}

fn child<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.children().find(|it| it.tag_name().name() == name)?.text().map(str::trim)
}

pub fn maven(text: &Text) -> Result<Vec<Entry>, SyntaxError> {
    let document = parse(text)?;
    let properties = document.root_element().children().find(|it| it.tag_name().name() == "properties");
    let entry = |node: Node<'_, '_>| {
        let line = text.line_of(node.range().start);
        let role = match node.tag_name().name() {
            "project" => Role::Package,
            "dependency" | "plugin" | "parent" => Role::Dependency,
            "java.version" | "maven.compiler.release" | "maven.compiler.source" => {
                return Some(Entry::new(Role::Tool, "java", node.text()?.trim().trim_start_matches("1."), line));
            }
            // A parent pins a version for its children this way.
            name if node.parent() == properties => {
                return Some(Entry::new(Role::Tool, name.strip_suffix(".version")?, node.text()?.trim(), line));
            }
            _ => return None,
        };
        let version = child(node, "version").unwrap_or_default();
        let property = version.strip_prefix("${").and_then(|name| child(properties?, name.trim_end_matches('}')));
        Some(Entry::new(role, child(node, "artifactId")?, property.unwrap_or(version), line))
    };
    Ok(document.descendants().filter_map(entry).collect())
}

pub fn msbuild(text: &Text) -> Result<Vec<Entry>, SyntaxError> {
    let mut entries =
        Vec::from_iter(text.path.ends_with("proj").then(|| Entry::new(Role::Package, path::stem(&text.path), "", 1)));
    for node in parse(text)?.descendants() {
        let line = text.line_of(node.range().start);
        match (node.tag_name().name(), node.attribute("Include")) {
            ("PackageReference" | "PackageVersion", Some(name)) => {
                entries.push(Entry::new(Role::Dependency, name, node.attribute("Version").unwrap_or_default(), line));
            }
            ("TargetFramework" | "TargetFrameworks", _) => {
                let versions =
                    node.text().unwrap_or_default().split(';').filter_map(|it| it.trim().strip_prefix("net"));
                entries.extend(
                    versions.filter(|it| it.contains('.')).map(|it| Entry::new(Role::Tool, "dotnet", it, line)),
                );
            }
            _ => {}
        }
    }
    Ok(entries)
}
