//! Turns the parser's events into a [`Document`].

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Tag, TagEnd};

use super::{Block, BlockId, BlockKind, Document, Fence, Inline, InlineKind, Row, Table};

struct OpenList {
    id: usize,
    lead_in: Option<BlockId>,
    /// The current item's first block.
    item: Option<BlockId>,
}

pub struct Builder {
    pub document: Document,
    open: Option<BlockId>,
    lists: Vec<OpenList>,
    list_count: usize,
    quotes: Vec<Range<usize>>,
    headings: Vec<(u8, BlockId)>,
    table_lead_in: Option<BlockId>,
    in_link: usize,
    in_fence: bool,
}

impl Builder {
    pub fn new(document: Document) -> Self {
        Self {
            document,
            open: None,
            lists: vec![],
            list_count: 0,
            quotes: vec![],
            headings: vec![],
            table_lead_in: None,
            in_link: 0,
            in_fence: false,
        }
    }

    /// How many lists and quotes are open.
    pub fn depth(&self) -> usize {
        self.lists.len() + self.quotes.len()
    }

    /// `definition` is that of the label which the event uses.
    pub fn take(&mut self, event: Event<'_>, range: Range<usize>, definition: Option<Range<usize>>) {
        match event {
            Event::Start(tag) => self.start(tag, range, definition),
            Event::End(tag) => self.end(tag, range),
            Event::Code(code) => {
                let kind = if self.in_link > 0 { InlineKind::LinkedCode } else { InlineKind::Code };
                let content = self.document.text.code_content(&range);
                self.inline(kind, range, content, code.trim());
            }
            Event::InlineHtml(_) => {
                self.extend(&range);
                self.document.html.push(range);
            }
            Event::Text(_) | Event::FootnoteReference(_) if !self.in_fence => drop(self.extend(&range)),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>, range: Range<usize>, definition: Option<Range<usize>>) {
        match tag {
            Tag::Emphasis | Tag::Strong => drop(self.extend(&range)),
            Tag::Link { link_type, dest_url, .. } => {
                self.in_link += 1;
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                let target = self.destination(&range, definition);
                self.inline(InlineKind::Link, range, target, &format!("{scheme}{dest_url}"));
            }
            Tag::Image { dest_url, .. } => {
                let target = self.destination(&range, definition);
                self.inline(InlineKind::Image, range, target, &dest_url);
            }
            block => {
                self.open = None;
                self.start_block(block, range);
            }
        }
    }

    fn start_block(&mut self, tag: Tag<'_>, range: Range<usize>) {
        let next = self.document.blocks.len();
        match tag {
            Tag::Heading { level, .. } => {
                self.headings.retain(|(above, _)| *above < level as u8);
                self.push(BlockKind::Heading(level as u8), range.start, None);
                self.headings.push((level as u8, next));
            }
            Tag::List(_) => {
                self.lists.push(OpenList { id: self.list_count, lead_in: self.introduction(), item: None });
                self.list_count += 1;
            }
            Tag::Item => self.lists.last_mut().into_iter().for_each(|list| list.item = None),
            Tag::BlockQuote(_) => self.quotes.push(range),
            Tag::HtmlBlock => self.document.html.push(range),
            Tag::CodeBlock(kind) => {
                self.in_fence = true;
                let language = match &kind {
                    CodeBlockKind::Fenced(info) => info.split([' ', ',']).next().unwrap_or("").to_lowercase(),
                    CodeBlockKind::Indented => String::new(),
                };
                let is_indented = kind == CodeBlockKind::Indented;
                self.document.fences.push(Fence { range, language, is_indented, lead_in: next.checked_sub(1) });
            }
            Tag::Table(_) => {
                self.table_lead_in = self.introduction();
                self.document.tables.push(Table { rows: Vec::new() });
            }
            Tag::TableHead | Tag::TableRow => {
                let row = Row { range, cells: next..next, overflows: false };
                self.document.tables.last_mut().into_iter().for_each(|table| table.rows.push(row.clone()));
            }
            Tag::TableCell => self.start_cell(range.start),
            _ => {}
        }
    }

    fn start_cell(&mut self, at: usize) {
        let table = self.document.tables.len().saturating_sub(1);
        let Some(rows) = self.document.tables.last_mut().map(|table| &mut table.rows) else { return };
        let row = rows.len().saturating_sub(1);
        let Some(cells) = rows.last_mut().map(|row| &mut row.cells) else { return };
        let column = cells.len();
        cells.end += 1;
        self.push(BlockKind::Cell { table, row, column }, at, self.table_lead_in);
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Image => return,
            TagEnd::Link => return self.in_link = self.in_link.saturating_sub(1),
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::BlockQuote(_) => drop(self.quotes.pop()),
            TagEnd::CodeBlock => self.in_fence = false,
            TagEnd::TableRow => {
                let end = self.document.blocks.last().map_or(range.end, |cell| cell.range.end);
                let dropped =
                    self.document.text.slice(&(end..range.end)).contains(|c: char| c != '|' && !c.is_whitespace());
                if let Some(row) = self.document.tables.last_mut().and_then(|table| table.rows.last_mut()) {
                    row.overflows = dropped;
                }
            }
            _ => {}
        }
        self.open = None;
    }

    /// The block that a list or table starting here hangs from.
    fn introduction(&self) -> Option<BlockId> {
        let last = self.document.blocks.len().checked_sub(1);
        let paragraph = last.filter(|id| self.document.blocks[*id].kind == BlockKind::Paragraph);
        paragraph.or(self.lists.last().and_then(|list| list.item))
    }

    fn push(&mut self, kind: BlockKind, at: usize, lead_in: Option<BlockId>) -> BlockId {
        let id = self.document.blocks.len();
        let heading = self.headings.last().map(|(_, id)| *id);
        let quote = self.quotes.last().cloned();
        self.document.blocks.push(Block { kind, range: at..at, inlines: Vec::new(), heading, lead_in, quote });
        self.open = Some(id);
        id
    }

    /// Grows the open block over `range`, opening one first if text has just begun.
    fn extend(&mut self, range: &Range<usize>) -> &mut Block {
        let id = self.open.unwrap_or_else(|| {
            let next = self.document.blocks.len();
            let (kind, lead_in) = match self.lists.last_mut() {
                Some(OpenList { item: Some(item), .. }) => (BlockKind::Paragraph, Some(*item)),
                Some(list) => {
                    list.item = Some(next);
                    (BlockKind::Item { list: list.id }, list.lead_in)
                }
                None => (BlockKind::Paragraph, None),
            };
            self.push(kind, range.start, lead_in)
        });
        let block = &mut self.document.blocks[id];
        block.range =
            if block.range.is_empty() { range.clone() } else { block.range.start..block.range.end.max(range.end) };
        block
    }

    /// Where the destination of the link at `link` is written, without its angle brackets or title.
    fn destination(&self, link: &Range<usize>, definition: Option<Range<usize>>) -> Range<usize> {
        let text = &self.document.text;
        let source = text.slice(link);
        let rest = match &definition {
            Some(definition) => text.slice(definition).split_once("]:"),
            None => source.strip_suffix(')').and_then(|source| source.rsplit_once("](")),
        };
        let rest = rest.map_or(source, |(_, rest)| rest.trim_start());
        let written = match rest.strip_prefix('<') {
            Some(bracketed) => bracketed.split('>').next(),
            None => rest.split([' ', '\t', '\n']).next(),
        };
        text.range_of(written.unwrap_or(rest))
    }

    fn inline(&mut self, kind: InlineKind, range: Range<usize>, target: Range<usize>, text: &str) {
        self.extend(&range).inlines.push(Inline { kind, range, target, text: text.to_owned() });
    }
}

/// The label of a link or image that is written as `[text][label]`.
pub fn label_used_by<'a>(event: &'a Event<'_>) -> Option<&'a str> {
    match event {
        Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) if !id.is_empty() => Some(id),
        _ => None,
    }
}
