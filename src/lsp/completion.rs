//! The paths and headings that could go on from what is typed.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionResponse, TextDocumentPositionParams, TextEdit,
};
use percent_encoding::percent_decode_str;

use super::workspace::Workspace;
use crate::agents::dialect;
use crate::model::path;
use crate::references::anchors;
use crate::references::mending::spelling;
use crate::report::printable;
use crate::sources::Sources;
use crate::syntax::front_matter;

pub const TRIGGERS: [&str; 5] = ["/", "(", "`", "@", "#"];
/// Past this many the list is narrowed by what is typed, and the editor asks again.
const MOST_OFFERED: usize = 500;
const WORD_BREAKS: &str = " \t`\"'<>,|*=";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Style {
    Link,
    Import,
    /// A code span, a word or a scope.
    Plain,
}

/// The path that ends at the cursor.
#[derive(Debug, PartialEq, Eq)]
struct Typed<'a> {
    style: Style,
    path: &'a str,
}

pub fn at(workspace: &mut Workspace, asked: &TextDocumentPositionParams) -> Option<CompletionResponse> {
    let (view, sources, file) = workspace.unjudged(&asked.text_document.uri)?;
    let installed = dialect::of(&file);
    let text = sources.peek(&file).ok().filter(|_| installed.is_some() || path::is_markdown(&file))?;
    let ruler = view.ruler_of(text.clone());
    let cursor = ruler.offset(asked.position);
    let in_header = front_matter::locate(&text.content).is_some_and(|(header, _)| header.contains(&cursor));
    let typed = typed(&text.content[text.line_start(text.line_of(cursor))..cursor], in_header)?;

    let (folder, own) = (path::parent(&file), installed.map_or("", |installed| installed.base));
    let bases = match typed.style {
        _ if typed.path.starts_with('/') => vec![""],
        Style::Plain if in_header => vec![own],
        Style::Plain if !typed.path.starts_with("./") && !typed.path.starts_with("../") => vec![folder, own, ""],
        Style::Plain | Style::Link | Style::Import => vec![folder],
    };
    let (start, mut items) = match typed.path.split_once('#').filter(|_| typed.style == Style::Link) {
        Some(("", start)) => (start, headings(&sources, &file)?),
        Some((target, start)) => (start, headings(&sources, &path::join(bases[0], &decoded(target))?)?),
        None => (path::file_name(typed.path), entries(&sources, &bases, &typed)),
    };
    let is_incomplete = items.len() > MOST_OFFERED;
    if is_incomplete {
        items.retain(|(new, _)| new.to_lowercase().starts_with(&start.to_lowercase()));
    }
    let range = ruler.range(&(cursor - start.len()..cursor));
    let items = items.into_iter().take(MOST_OFFERED).map(|(new, kind)| CompletionItem {
        label: printable(&new),
        kind: Some(kind),
        text_edit: Some(TextEdit::new(range, new).into()),
        ..CompletionItem::default()
    });
    Some(CompletionResponse::List(CompletionList { is_incomplete, items: items.collect() }))
}

/// `before` is the line up to the cursor. A plain word counts once it has a slash, since any other may be prose.
fn typed(before: &str, in_header: bool) -> Option<Typed<'_>> {
    let word = before.rsplit(|letter| WORD_BREAKS.contains(letter)).next()?;
    let lead = &before[..before.len() - word.len()];
    let in_span = before.matches('`').count() % 2 == 1;
    let is_definition = lead.trim_start().starts_with('[') && lead.trim_end().ends_with("]:");
    let (style, path) = match (word.rsplit_once("]("), word.strip_prefix('@')) {
        (Some((_, destination)), _) if destination.contains(')') => return None,
        (Some((_, destination)), _) => (Style::Link, destination),
        _ if is_definition || lead.ends_with("](<") => (Style::Link, word),
        (_, Some(import)) if !in_span => (Style::Import, import),
        _ if in_header || word.contains('/') || (in_span && lead.ends_with('`')) => {
            (Style::Plain, word.trim_start_matches(['(', '[', '!']))
        }
        _ => return None,
    };
    let is_key = in_header && !lead.contains([':', '-']);
    (!path.contains(':') && !is_key).then_some(Typed { style, path })
}

/// What the typed folder holds, seen from any of `bases`.
fn entries(sources: &Sources, bases: &[&str], typed: &Typed) -> Vec<(String, CompletionItemKind)> {
    let tree = sources.tree();
    let written = path::parent(typed.path);
    let written = if typed.style == Style::Link { decoded(written) } else { written.to_owned() };
    let folders = bases.iter().filter_map(|base| sources.snapshot.follow(&path::join(base, &written)?));
    let children = folders.flat_map(|folder| tree.children(&folder));
    let mut entries: Vec<_> = children
        .map(|child| match (escaped(path::file_name(child), typed.style), tree.has_file(child)) {
            (name, true) => (name, CompletionItemKind::FILE),
            (name, false) => (name + "/", CompletionItemKind::FOLDER),
        })
        .collect();
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries.dedup();
    entries
}

fn headings(sources: &Sources, file: &str) -> Option<Vec<(String, CompletionItemKind)>> {
    let text = sources.peek(file).ok().filter(|_| path::is_markdown(file))?;
    let headings = anchors::headings(&sources.skim(text).ok()?);
    Some(headings.into_iter().map(|(slug, _)| (slug, CompletionItemKind::REFERENCE)).collect())
}

fn escaped(name: &str, style: Style) -> String {
    match style {
        Style::Link => spelling::escaped(name, ""),
        Style::Import => name.replace(' ', "\\ "),
        Style::Plain => name.to_owned(),
    }
}

fn decoded(destination: &str) -> String {
    percent_decode_str(destination).decode_utf8_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_known_by_what_opens_it() {
        let paths = [
            ("See [the map](", Style::Link, ""),
            ("See [`a`](../do", Style::Link, "../do"),
            ("[map]: docs/a.md#", Style::Link, "docs/a.md#"),
            ("@do", Style::Import, "do"),
            ("Edit `", Style::Plain, ""),
            ("Run `sh scripts/b", Style::Plain, "scripts/b"),
            ("(see src/", Style::Plain, "src/"),
        ];
        for (before, style, path) in paths {
            assert_eq!(typed(before, false), Some(Typed { style, path }), "{before}");
        }
        for prose in ["Edit `a`", "A word (", "## ", "#", "[a](https://b/", "[a](b.md)", "`npm ru", "me@"] {
            assert_eq!(typed(prose, false), None, "{prose}");
        }
        assert_eq!(typed("paths: [\"sr", true), Some(Typed { style: Style::Plain, path: "sr" }));
        assert_eq!(typed("pat", true), None);
    }
}
