//! A document's lists, table columns and fenced trees, as entries and the names that open them.
//!
//! It is given one document and nothing else, so it cannot see the folders.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{collections, numbered};
use crate::model::path;
use crate::prose::cues;
use crate::prose::word_list::Words;
use crate::syntax::markdown::{Block, BlockId, BlockKind, Document, Fence, InlineKind};

/// An entry, or the words after the list, that say there is more.
static MORE: Words =
    Words::new("etc|and more|and others|many more|full list|complete list|for the rest|not listed|not exhaustive");
static ALL: Words = Words::new("all|every|complete|full|exhaustive|全部|所有|すべて");

/// What ends the part of a list item that names its subject.
pub const SEPARATORS: [&str; 7] = [" — ", " – ", " - ", ": ", " → ", " (", "："];
/// A longer opening is a sentence, not a name.
const MOST_WORDS: usize = 4;
/// A member's name stands in one of a table's first columns.
const MOST_COLUMNS: usize = 3;
const TREE_MARKS: [char; 9] = ['│', '├', '└', '─', '|', '+', '`', '-', '\u{a0}'];

pub struct List {
    pub entries: Vec<Entry>,
    /// The paragraph or item that introduces it, and its heading.
    framing: [Option<BlockId>; 2],
    /// Its header cell, or the line of a tree that it hangs from.
    title: Range<usize>,
    /// The block after it.
    next: BlockId,
}

pub struct Entry {
    pub range: Range<usize>,
    /// In lower case, without folders or endings.
    pub names: Vec<String>,
}

impl List {
    fn framing<'a>(&self, document: &'a Document) -> impl Iterator<Item = &'a str> + use<'a> {
        let blocks = self.framing.into_iter().flatten().map(|id| document.source(&document.blocks[id]));
        blocks.chain([document.text.slice(&self.title)])
    }

    pub fn is_selection(&self, document: &Document) -> bool {
        let trails_off = self.entries.last().is_some_and(|entry| {
            let text = document.text.slice(&entry.range).trim_matches(['`', '*', '_', '(', ' ']);
            text.starts_with('…')
                || text.starts_with("...")
                || (text.split_whitespace().count() <= MOST_WORDS && MORE.found_in(text))
        });
        let after = document.blocks.get(self.next).filter(|block| block.kind == BlockKind::Paragraph);
        trails_off
            || after.is_some_and(|block| MORE.found_in(document.source(block)))
            || self.framing(document).any(cues::calls_a_selection)
    }

    pub fn claims_all(&self, document: &Document) -> bool {
        self.framing(document).flat_map(|text| text.split('`').step_by(2)).any(|words| ALL.found_in(words))
    }
}

pub fn read(document: &Document) -> Vec<List> {
    let mut lists: BTreeMap<(usize, Option<usize>), List> = BTreeMap::new();
    for (id, block) in document.blocks.iter().enumerate() {
        let (key, opening, next) = match block.kind {
            BlockKind::Item { list } => ((list, None), opening(document, block), id + 1),
            BlockKind::Cell { table, row, column } if column < MOST_COLUMNS => {
                ((table, Some(column)), block.range.clone(), document.tables[table].rows[row].cells.end)
            }
            _ => continue,
        };
        let framing = [block.lead_in, block.heading];
        let list = lists.entry(key).or_insert_with(|| List { entries: Vec::new(), framing, title: 0..0, next });
        list.next = next;
        if matches!(block.kind, BlockKind::Cell { row: 0, .. }) {
            list.title = opening;
        } else {
            list.entries.push(Entry { names: names(document, block, &opening), range: opening });
        }
    }
    let trees = document.fences.iter().flat_map(|fence| tree(document, fence));
    lists.into_values().chain(trees).filter(|list| !list.entries.is_empty()).collect()
}

/// An item up to the dash or colon after its subject.
fn opening(document: &Document, block: &Block) -> Range<usize> {
    let source = document.source(block);
    let end = SEPARATORS.iter().filter_map(|separator| source.find(separator)).min().unwrap_or(source.len());
    block.range.start..block.range.start + end
}

fn names(document: &Document, block: &Block, range: &Range<usize>) -> Vec<String> {
    let source = document.text.slice(range);
    let inlines = block.inlines_in(range);
    let before = inlines.first().map_or(source, |first| document.text.slice(&(range.start..first.range.start)));
    if before.split_whitespace().count() > MOST_WORDS {
        return Vec::new();
    }
    let mut names: Vec<String> = Vec::new();
    for inline in inlines.iter().filter(|inline| inline.kind != InlineKind::Image && !inline.text.contains("://")) {
        names.extend(names_of(inline.text.split_whitespace().next().unwrap_or("")));
    }
    if inlines.is_empty() {
        let plain = source.trim_matches(|c: char| !c.is_alphanumeric());
        names.extend(plain.split(", ").flat_map(|name| names_of(&name.replace(" & ", " and ").replace(' ', "-"))));
    }
    names
}

/// The members that a word could mean: `/knead`, `@bakery/oven`, `skills/knead/SKILL.md`, `ADR-7`.
fn names_of(word: &str) -> Vec<String> {
    let word = word.split('#').next().unwrap_or("").trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let is_inside = ["skill.md", "readme.md", "agents.md", "claude.md"].contains(&path::file_name(&word));
    let name = path::file_name(if is_inside { path::parent(&word) } else { &word });
    let name = name.rsplit(':').next().unwrap_or(name);
    let name = [".md", ".mdc", ".agent", ".prompt", ".instructions"]
        .iter()
        .fold(name, |name, end| name.strip_suffix(end).unwrap_or(name));
    // A bare `3` counts the rows of any table.
    let number = numbered::number_in(name).filter(|_| name.starts_with(['0', 'a']) || word.ends_with(".md"));
    [Some(name.to_owned()), number.map(collections::number_name)].into_iter().flatten().collect()
}

/// The lines of a fenced tree, as one list for each folder.
fn tree(document: &Document, fence: &Fence) -> Vec<List> {
    if !matches!(fence.language.as_str(), "" | "text" | "txt" | "plaintext" | "tree" | "bash" | "sh") {
        return Vec::new();
    }
    let text = &document.text;
    let lead_in = fence.lead_in.map(|id| (id, &document.blocks[id]));
    let heading = lead_in.and_then(|(_, block)| block.heading.filter(|_| !matches!(block.kind, BlockKind::Heading(_))));
    let list = |title| List {
        entries: Vec::new(),
        framing: [fence.lead_in, heading],
        title,
        next: lead_in.map_or(0, |(id, _)| id + 1),
    };
    let (mut done, mut open): (Vec<List>, Vec<(usize, List)>) = (Vec::new(), Vec::new());
    let mut previous = 0..0;
    for line in text.slice(&fence.range).lines().filter(|line| !line.trim_start().starts_with("```")) {
        let rest = line.trim_start_matches(|c: char| c.is_whitespace() || TREE_MARKS.contains(&c));
        let Some(word) = rest.split_whitespace().next().filter(|word| !word.starts_with('#')) else { continue };
        let depth = line[..line.len() - rest.len()].chars().count();
        while let Some((_, closed)) = open.pop_if(|(own, _)| *own > depth) {
            done.push(closed);
        }
        if open.last().is_none_or(|(own, _)| *own < depth) {
            open.push((depth, list(previous.clone())));
        }
        if let Some((_, list)) = open.last_mut() {
            list.entries.push(Entry { range: text.range_of(word), names: names_of(word) });
        }
        previous = text.range_of(rest);
    }
    done.extend(open.into_iter().map(|(_, list)| list));
    done
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::text::Text;

    fn parse(content: &str) -> Document {
        Document::parse(Text::new("AGENTS.md", content.to_owned()).into()).unwrap()
    }

    #[test]
    fn an_entry_is_known_by_its_opening() {
        let document = parse(
            "- `/knead <loaf>` — see `proof`\n- **Cold Proof**: slow\n- [Baking](skills/bake/SKILL.md)\n- ADR 7: ovens\n\
             - Before you start on a loaf, run `weigh`\n",
        );
        let names: Vec<String> = read(&document)[0].entries.iter().map(|entry| entry.names.join(" ")).collect();
        assert_eq!(names, ["knead", "cold-proof", "bake", "adr-7 #7", ""]);
    }

    #[test]
    fn a_list_may_say_that_it_is_a_part() {
        for (content, is_selection) in [
            ("## Key skills\n\n- a\n- b\n", true),
            ("Skills, such as:\n\n- a\n- b\n", true),
            ("- a\n- b\n- ...\n", true),
            ("```\nskills/\n├── a/\n└── …\n```\n", true),
            ("## Skills in `core`\n\n- a\n- b\n", false),
        ] {
            let document = parse(content);
            assert_eq!(read(&document).iter().any(|list| list.is_selection(&document)), is_selection, "{content}");
        }
    }
}
