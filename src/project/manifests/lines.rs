//! The manifests that declare one thing to a line, and the build scripts from which only such lines can be read.

use std::sync::LazyLock;

use regex::Regex;

use super::{Entry, Role};
use crate::model::path;
use crate::syntax::data::SyntaxError;
use crate::syntax::text::Text;

type Read = Result<Vec<Entry>, SyntaxError>;

/// Each line with its number, and without its comment.
fn numbered(text: &Text) -> impl Iterator<Item = (&str, u32)> {
    let lines = text.content.lines().map(str::trim).zip(1..);
    let lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#') && !line.starts_with("//"));
    lines.map(|(line, number)| (line.split(" #").next().unwrap_or(line), number))
}

fn quoted(line: &str) -> impl Iterator<Item = &str> {
    line.split(['"', '\'']).skip(1).step_by(2)
}

/// The name and the versions of `httpx[http2]>=0.27; python_version > "3.9"`.
pub fn python_requirement(line: &str) -> Option<(&str, &str)> {
    let (name, rest) =
        line.split_at(line.find(|it: char| !it.is_alphanumeric() && !"._-".contains(it)).unwrap_or(line.len()));
    let versions = rest.split(';').next()?.rsplit(']').next()?;
    (name.starts_with(char::is_alphanumeric) && !rest.starts_with([':', '+', '/'])).then_some((name, versions))
}

pub fn requirements(text: &Text) -> Read {
    // A compiled list says why it has each package, most of which the project never names.
    let role = if text.content.contains("# via") { Role::Environment } else { Role::Dependency };
    let entry =
        |(line, number)| python_requirement(line).map(|(name, version)| Entry::new(role, name, version, number));
    Ok(numbered(text).filter_map(entry).collect())
}

pub fn go_mod(text: &Text) -> Read {
    let entry = |(line, number): (&str, u32)| {
        let words: Vec<&str> = line.trim_start_matches("require ").split_whitespace().collect();
        match words[..] {
            ["module", name, ..] => Some(Entry::new(Role::Package, name, "", number)),
            ["go", version, ..] => Some(Entry::new(Role::Tool, "go", &format!(">={version}"), number)),
            ["toolchain", version, ..] => Some(Entry::new(Role::Tool, "go", version.trim_start_matches("go"), number)),
            [name, version, ..] if version.starts_with('v') && !line.contains("// indirect") => {
                Some(Entry::new(Role::Dependency, name, version, number))
            }
            _ => None,
        }
    };
    Ok(numbered(text).filter_map(entry).collect())
}

pub fn gemfile(text: &Text) -> Read {
    let entry = |(line, number): (&str, u32)| {
        let (call, mut strings) = (line.split([' ', '(']).next()?, quoted(line));
        match (call, strings.next()?) {
            (_, version) if call == "ruby" || call.ends_with(".required_ruby_version") => {
                Some(Entry::new(Role::Tool, "ruby", version, number))
            }
            (_, name) if call == "gem" || call.ends_with("_dependency") => {
                Some(Entry::new(Role::Dependency, name, strings.next().unwrap_or_default(), number))
            }
            _ => None,
        }
    };
    Ok(numbered(text).filter_map(entry).collect())
}

pub fn tool_versions(text: &Text) -> Read {
    let entry = |(line, number): (&str, u32)| {
        line.split_once(' ').map(|(tool, version)| Entry::new(Role::Tool, tool, number_in(version), number))
    };
    Ok(numbered(text).filter_map(entry).collect())
}

/// `.nvmrc`, `rust-toolchain`, `.python-version` and the like.
pub fn version_file(text: &Text) -> Read {
    let name = path::file_name(&text.path).trim_start_matches('.');
    let tool = name.split_once('-').map_or("node", |(tool, _)| tool);
    Ok(numbered(text).take(1).map(|(line, number)| Entry::new(Role::Tool, tool, number_in(line), number)).collect())
}

/// The 21 of `temurin-21`.
fn number_in(version: &str) -> &str {
    version.trim_start_matches(|letter: char| letter.is_alphabetic() || "- ".contains(letter))
}

pub fn gradle_settings(text: &Text) -> Read {
    let (mut entries, mut is_open) = (Vec::new(), false);
    for (line, number) in numbered(text) {
        let is_include = is_open || line.starts_with("include(") || line.starts_with("include ");
        is_open = is_include && line.ends_with([',', '(']);
        let modules = quoted(line).filter(|name| is_include && !name.contains('$'));
        entries.extend(
            modules.map(|name| Entry::new(Role::Package, &format!(":{}", name.trim_start_matches(':')), "", number)),
        );
    }
    Ok(entries)
}

pub fn gradle_build(text: &Text) -> Read {
    static JAVA: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"(?-u)(?:jvmToolchain\(|JavaLanguageVersion\.of\(|JavaVersion\.VERSION_(?:1_)?)(\d+)").ok()
    });
    let mut entries = Vec::new();
    for (line, number) in numbered(text) {
        let java = JAVA.as_ref().and_then(|java| java.captures(line)?.get(1));
        entries.extend(java.map(|version| Entry::new(Role::Tool, "java", version.as_str(), number)));
        for coordinates in quoted(line).map(|it| Vec::from_iter(it.split(':'))) {
            if let [group, name, version @ ..] = &coordinates[..]
                && group.contains('.')
                && !name.contains(['/', ' ', '$'])
            {
                entries.push(Entry::new(Role::Dependency, name, version.first().unwrap_or(&""), number));
            }
        }
    }
    Ok(entries)
}

pub fn gradle_wrapper(text: &Text) -> Read {
    let entry =
        |(line, number): (&str, u32)| Some(Entry::new(Role::Tool, "gradle", line.rsplit_once("/gradle-")?.1, number));
    Ok(numbered(text).filter_map(entry).collect())
}

pub fn dockerfile(text: &Text) -> Read {
    let entry = |(line, number): (&str, u32)| {
        let image = line.strip_prefix("FROM ")?.split_whitespace().find(|word| !word.starts_with("--"))?;
        let (name, tag) = path::file_name(image).split_once(':')?;
        Some(Entry::new(Role::Environment, name, tag, number))
    };
    Ok(numbered(text).filter_map(entry).collect())
}

/// The `node-version: 22` of a step or a matrix.
pub fn workflow(text: &Text) -> Read {
    let entries = numbered(text).filter_map(|(line, number)| {
        let (tool, versions) = line.trim_start_matches("- ").split_once("-version:")?;
        let each = versions.split(',').map(|it| it.trim_matches([' ', '"', '\'', '[', ']']));
        Some(each.map(move |version| Entry::new(Role::Environment, tool, version, number)))
    });
    Ok(entries.flatten().collect())
}
