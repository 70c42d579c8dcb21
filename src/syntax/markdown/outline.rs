//! A document's headings and links, which can be had without parsing all of it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::excerpt::Excerpt;
use super::{Block, BlockKind, Document, Inline, Opening};
use crate::syntax::data::SyntaxError;
use crate::syntax::text::Text;

#[derive(Clone)]
pub struct Outline {
    /// It may lack other text, so it is never handed out.
    parsed: Arc<Document>,
    whole: Arc<OnceLock<Option<Arc<Document>>>>,
}

impl Outline {
    pub fn of(document: Arc<Document>) -> Self {
        Self { whole: Arc::new(Some(document.clone()).into()), parsed: document }
    }

    /// Parses only the paragraphs that could hold a heading, or a link without a scheme.
    pub fn skim(text: Arc<Text>) -> Result<Self, SyntaxError> {
        let parsed = Document::parse_part(text.clone(), Excerpt::of_headings_and_links)?;
        if parsed.blocks.is_empty() {
            return Ok(Self::of(Arc::new(Document::parse(text)?)));
        }
        Ok(Self { parsed: Arc::new(parsed), whole: Arc::default() })
    }

    pub fn text(&self) -> &Text {
        &self.parsed.text
    }

    pub fn path(&self) -> &str {
        self.parsed.path()
    }

    /// As [`Document::unclosed`].
    pub fn unclosed(&self) -> Option<(usize, Opening)> {
        self.parsed.unclosed()?;
        self.whole()?.unclosed()
    }

    pub fn is_blank(&self) -> bool {
        self.parsed.blocks.is_empty()
    }

    pub fn headings(&self) -> impl Iterator<Item = &Block> {
        self.parsed.blocks.iter().filter(|block| matches!(block.kind, BlockKind::Heading(_)))
    }

    pub fn links(&self) -> impl Iterator<Item = &Inline> {
        self.parsed.links()
    }

    /// The raw HTML in a heading.
    pub fn tags_in(&self, heading: &Block) -> &[Range<usize>] {
        let first_from = |offset: usize| self.parsed.html.partition_point(|tag| tag.start < offset);
        &self.parsed.html[first_from(heading.range.start)..first_from(heading.range.end)]
    }

    fn whole(&self) -> Option<&Document> {
        self.whole.get_or_init(|| Document::parse(self.parsed.text.clone()).ok().map(Arc::new)).as_deref()
    }
}
