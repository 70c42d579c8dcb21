//! A table's cells, whether it is written in Markdown or in HTML.

use std::ops::Range;

use super::setting::Setting;
use super::{NoteIndex, Target};
use crate::prose::pieces;
use crate::prose::segments::{self, Token};
use crate::syntax::markdown::{Block, Document, Table, unwrapped};

pub struct Grid<'a> {
    pub header: Range<usize>,
    pub headers: Vec<String>,
    /// Without the header.
    pub rows: Vec<GridRow<'a>>,
    /// `None` for a table in HTML.
    pub markdown: Option<&'a Table>,
}

pub struct GridRow<'a> {
    pub range: Range<usize>,
    pub cells: Vec<Cell<'a>>,
    pub overflows: bool,
}

pub enum Cell<'a> {
    Markdown(&'a Block),
    Html(Range<usize>),
}

pub fn all(document: &Document) -> impl Iterator<Item = Grid<'_>> {
    document.tables.iter().filter_map(|table| Grid::of_markdown(document, table)).chain(in_html(document))
}

impl<'a> Grid<'a> {
    pub fn of_markdown(document: &'a Document, table: &'a Table) -> Option<Self> {
        let (header, body) = table.rows.split_first()?;
        let rows = body.iter().map(|row| GridRow {
            range: row.range.clone(),
            cells: document.cells(row).iter().map(Cell::Markdown).collect(),
            overflows: row.overflows,
        });
        Some(Self {
            header: header.range.clone(),
            headers: document.cells(header).iter().map(|cell| unwrapped(document.source(cell))).collect(),
            rows: rows.collect(),
            markdown: Some(table),
        })
    }

    pub fn column(&self, number: usize) -> impl Iterator<Item = &Cell<'a>> {
        self.rows.iter().filter_map(move |row| row.cells.get(number))
    }

    pub fn setting(&self, document: &Document, notes: &NoteIndex<'_>) -> Setting {
        match self.markdown.and_then(|table| document.cells(table.rows.first()?).first()) {
            Some(first) => Setting::of_block(document, first, notes),
            None => Setting::at(document, self.header.start, notes),
        }
    }
}

impl Cell<'_> {
    pub fn range(&self) -> Range<usize> {
        match self {
            Self::Markdown(block) => block.range.clone(),
            Self::Html(range) => range.clone(),
        }
    }

    pub fn targets(&self, document: &Document, notes: &NoteIndex<'_>, folders: &[String]) -> Vec<Target> {
        match self {
            Self::Markdown(block) => notes.targets(document, block, folders),
            Self::Html(range) => notes.targets_among(document, &pieces::of_raw(document, range.clone()), folders),
        }
    }

    pub fn scopes(&self, document: &Document, dots_only: bool) -> Vec<Token> {
        let pieces = match self {
            Self::Markdown(block) => pieces::of(document, block, block.range.clone()),
            Self::Html(range) => pieces::of_raw(document, range.clone()),
        };
        let mut tokens = Vec::new();
        segments::read(document, &pieces, dots_only, &mut tokens);
        tokens
    }
}

fn in_html(document: &Document) -> Vec<Grid<'_>> {
    let (text, mut grids, mut read_until) = (&document.text, Vec::new(), 0);
    for html in &document.html {
        let source = text.slice(html);
        let Some(opening) = source.find("<table").filter(|_| html.start >= read_until && !source.starts_with("<!--"))
        else {
            continue;
        };
        // A blank line ends the raw HTML and not the table.
        let rest = &text.content[html.start + opening..];
        let table = rest.split("</table").next().unwrap_or(rest);
        read_until = text.range_of(table).end;
        let mut rows = elements(table, &["tr"]).into_iter().map(|row| GridRow {
            range: text.range_of(row),
            cells: elements(row, &["td", "th"]).into_iter().map(|cell| Cell::Html(text.range_of(cell))).collect(),
            overflows: false,
        });
        let Some(header) = rows.next() else { continue };
        let title = |cell: &Cell<'_>| {
            pieces::of_raw(document, cell.range()).iter().map(|piece| piece.text).collect::<Vec<_>>().join(" ")
        };
        let headers: Vec<String> = header.cells.iter().map(title).collect();
        // Where cells span rows or columns, their position no longer says which column they are in.
        let rows = rows.filter(|row| row.cells.len() == headers.len()).collect();
        grids.push(Grid { header: header.range, headers, rows, markdown: None });
    }
    grids
}

/// The contents of the elements with one of these names. As in HTML, a closing tag may be left out.
fn elements<'a>(html: &'a str, names: &[&str]) -> Vec<&'a str> {
    let (mut found, mut open) = (Vec::new(), None);
    for (at, _) in html.match_indices('<') {
        let tag = html[at + 1..].split('<').next().unwrap_or("");
        let name = tag.trim_start_matches('/').split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or("");
        if !names.iter().any(|wanted| wanted.eq_ignore_ascii_case(name)) {
            continue;
        }
        found.extend(open.map(|start| html[start..at].trim()));
        open = tag.find('>').filter(|_| !tag.starts_with('/')).map(|end| at + end + 2);
    }
    found.extend(open.map(|start| html[start..].trim()));
    found
}

#[cfg(test)]
mod tests {
    use super::elements;

    #[test]
    fn finds_cells_with_attributes_and_without_closing_tags() {
        let row = "<th align=\"left\"> a </th><TD><b>b</b><td>c";
        assert_eq!(elements(row, &["td", "th"]), ["a", "<b>b</b>", "c"]);
        assert!(elements("<thead><td", &["td", "th"]).is_empty());
    }
}
