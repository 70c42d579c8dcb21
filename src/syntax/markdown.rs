//! The structure of a Markdown file: its blocks of text, their code spans and links, and its tables.
//!
//! Text is always taken from source ranges, because the parser splits a bare glob into several
//! events and turns `__init__.py` bold.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::data::SyntaxError;
use super::front_matter::{self, FrontMatter};
use super::text::Text;
use crate::model::limits;
use crate::model::place::Place;

/// An index into [`Document::blocks`].
pub type BlockId = usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlockKind {
    Paragraph,
    Heading(u8),
    /// The first paragraph of an item in the numbered list of this document.
    Item {
        list: usize,
    },
    Cell {
        table: usize,
        row: usize,
        column: usize,
    },
}

/// A run of inline text.
#[derive(Debug, Clone)]
pub struct Block {
    pub kind: BlockKind,
    pub range: Range<usize>,
    /// In source order. A link comes before the code spans in its text.
    pub inlines: Vec<Inline>,
    /// The heading above; for a heading, the one that it is a section of.
    pub heading: Option<BlockId>,
    /// The item that this one is nested in, or the paragraph that introduces its list or table.
    pub lead_in: Option<BlockId>,
    /// The range of the blockquote around the block.
    pub quote: Option<Range<usize>>,
}

impl Block {
    /// The inlines that start within `range`. A block can have thousands, so they are searched, not scanned.
    pub fn inlines_in(&self, range: &Range<usize>) -> &[Inline] {
        let first_from = |offset: usize| self.inlines.partition_point(|inline| inline.range.start < offset);
        &self.inlines[first_from(range.start)..first_from(range.end.max(range.start))]
    }
}

#[derive(Debug, Clone)]
pub struct Inline {
    pub kind: InlineKind,
    /// Includes the backticks, or the brackets and destination.
    pub range: Range<usize>,
    /// A code span's content, or a link's destination.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InlineKind {
    Code,
    /// A code span within a link's text.
    LinkedCode,
    Link,
    Image,
}

#[derive(Debug, Clone)]
pub struct Table {
    /// The header is row 0.
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone)]
pub struct Row {
    pub range: Range<usize>,
    pub cells: Range<BlockId>,
    /// The row has more cells than the header, and the parser dropped the rest.
    pub overflows: bool,
}

/// A fenced or indented code block.
#[derive(Debug, Clone)]
pub struct Fence {
    pub range: Range<usize>,
    pub language: String,
    /// The last block before it.
    pub lead_in: Option<BlockId>,
}

#[derive(Debug)]
pub struct Document {
    pub text: Arc<Text>,
    pub front_matter: Option<FrontMatter>,
    pub blocks: Vec<Block>,
    pub tables: Vec<Table>,
    pub fences: Vec<Fence>,
    /// Raw HTML, comments included.
    pub html: Vec<Range<usize>>,
}

impl Document {
    pub fn parse(text: Arc<Text>) -> Result<Self, SyntaxError> {
        let located = front_matter::locate(&text.content);
        let body = located.as_ref().map_or(0, |(_, body)| *body);
        let front_matter = located.map(|(range, _)| front_matter::read_block(&text, range));
        if let Some(error) =
            front_matter.as_ref().and_then(|header| header.error.as_ref()).filter(|error| error.over_limit)
        {
            return Err(error.clone());
        }
        let document =
            Self { text: text.clone(), front_matter, blocks: vec![], tables: vec![], fences: vec![], html: vec![] };
        let mut builder = Builder::new(document);
        let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_TASKLISTS;
        for (event, range) in Parser::new_ext(&without_section_tags(&text.content[body..]), options).into_offset_iter()
        {
            builder.take(event, body + range.start..body + range.end);
            if builder.lists.len() + builder.quotes.len() > limits::NESTING {
                return Err(SyntaxError::too_deep(body + range.start));
            }
        }
        Ok(builder.document)
    }

    pub fn path(&self) -> &str {
        &self.text.path
    }

    pub fn place(&self, range: &Range<usize>) -> Place {
        self.text.place(range.clone())
    }

    /// The source of a block.
    pub fn source(&self, block: &Block) -> &str {
        self.text.slice(&block.range)
    }

    pub fn cells(&self, row: &Row) -> &[Block] {
        &self.blocks[row.cells.clone()]
    }

    /// The headings above a block, nearest first.
    pub fn headings_above(&self, block: &Block) -> impl Iterator<Item = &Block> {
        self.chain(block.heading, |heading| heading.heading)
    }

    /// The items and the paragraph that lead to a block, nearest first.
    pub fn lead_ins(&self, block: &Block) -> impl Iterator<Item = &Block> {
        self.chain(block.lead_in, |lead_in| lead_in.lead_in)
    }

    fn chain(&self, first: Option<BlockId>, next: fn(&Block) -> Option<BlockId>) -> impl Iterator<Item = &Block> {
        std::iter::successors(first.map(|id| &self.blocks[id]), move |block| next(block).map(|id| &self.blocks[id]))
    }
}

/// Blanks lines such as `<rules>`. An agent reads what follows one as Markdown, where the parser would see raw HTML.
fn without_section_tags(body: &str) -> std::borrow::Cow<'_, str> {
    const KEPT: [&str; 9] = ["pre", "script", "style", "table", "code", "example", "template", "output", "format"];
    let mut blanked = std::borrow::Cow::Borrowed(body);
    for start in memchr::memchr_iter(b'<', body.as_bytes()).filter(|at| *at == 0 || body.as_bytes()[at - 1] == b'\n') {
        let line = body[start..].lines().next().unwrap_or("").trim_end();
        let name = line[1..].trim_start_matches('/').strip_suffix('>').unwrap_or("");
        let is_section =
            !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-');
        if is_section
            && !name
                .split(['_', '-'])
                .any(|word| KEPT.iter().any(|kept| word.trim_end_matches('s').eq_ignore_ascii_case(kept)))
        {
            blanked.to_mut().replace_range(start..start + line.len(), &" ".repeat(line.len()));
        }
    }
    blanked
}

/// `source` on one line, without quote markers, emphasis or padding, however it was wrapped.
pub fn unwrapped(source: &str) -> String {
    let lines = source
        .split('\n')
        .enumerate()
        .map(|(n, line)| if n == 0 { line } else { line.trim_start_matches([' ', '\t', '>']) });
    let mut plain = String::with_capacity(source.len());
    for word in lines.flat_map(str::split_whitespace) {
        let word = if word.contains('/') && !word.starts_with("**") { word.into() } else { without_emphasis(word) };
        if !plain.is_empty() && !word.is_empty() {
            plain.push(' ');
        }
        plain.push_str(&word);
    }
    plain
}

fn without_emphasis(word: &str) -> std::borrow::Cow<'_, str> {
    if word.contains("**") && !word.contains("**/") { word.replace("**", "").into() } else { word.into() }
}

struct OpenList {
    id: usize,
    lead_in: Option<BlockId>,
    /// The current item's first block.
    item: Option<BlockId>,
}

struct Builder {
    document: Document,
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
    fn new(document: Document) -> Self {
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

    fn take(&mut self, event: Event<'_>, range: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(tag, range),
            Event::End(tag) => self.end(tag, range),
            Event::Code(code) => {
                let kind = if self.in_link > 0 { InlineKind::LinkedCode } else { InlineKind::Code };
                self.inline(kind, range, code.trim());
            }
            Event::InlineHtml(_) => {
                self.extend(&range);
                self.document.html.push(range);
            }
            Event::Text(_) | Event::FootnoteReference(_) if !self.in_fence => drop(self.extend(&range)),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>, range: Range<usize>) {
        match tag {
            Tag::Emphasis | Tag::Strong => drop(self.extend(&range)),
            Tag::Link { link_type, dest_url, .. } => {
                self.in_link += 1;
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                self.inline(InlineKind::Link, range, &format!("{scheme}{dest_url}"));
            }
            Tag::Image { dest_url, .. } => self.inline(InlineKind::Image, range, &dest_url),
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
                self.document.fences.push(Fence { range, language, lead_in: next.checked_sub(1) });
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

    fn inline(&mut self, kind: InlineKind, range: Range<usize>, text: &str) {
        self.extend(&range).inlines.push(Inline { kind, range, text: text.to_owned() });
    }
}
