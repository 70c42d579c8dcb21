//! What the words around a path say about it.

use std::ops::Range;

use super::words::{ABSENT, DENIED, ELSEWHERE, EXAMPLE, NOT_YET, OPENING, PLANNED, SUSPENDING_HEADINGS};
use crate::syntax::markdown::{Block, BlockKind, Document, InlineKind, unwrapped};

/// A sentence can be a whole page of an unwrapped table; words this far off say nothing.
const REACH: usize = 400;
const NEAR_BEFORE: usize = 70;
const NEAR_AFTER: usize = 40;
const MOST_BLOCKS: usize = 12;

/// The prose around a token, with code spans left out.
pub struct Context<'a> {
    document: &'a Document,
    /// "See `x`": nearby words are then about something else.
    is_to_be_opened: bool,
    is_struck: bool,
    /// Inside quotation marks, as an example of wording is.
    pub is_quoted: bool,
    /// The few words on each side.
    near: String,
    sentence: String,
    /// The rest of its item or row.
    entry: &'a [Block],
    /// What introduces its list or table, and its column's header.
    introduction: String,
    headings: String,
}

impl<'a> Context<'a> {
    pub fn of(document: &'a Document, block: &'a Block, token: &Range<usize>) -> Self {
        let content = &document.text.content;
        let start = content.floor_char_boundary(token.start.saturating_sub(REACH)).max(block.range.start);
        let end = content.floor_char_boundary(token.end + REACH).min(block.range.end);
        let (before, after) = (prose(document, block, start..token.start), prose(document, block, token.end..end));
        let ends = |text: &str| -> Vec<usize> {
            let stops = memchr::memchr_iter(b'.', text.as_bytes()).filter(|at| text[*at..].starts_with(". "));
            stops.filter(|at| !["e.g", "i.e", "etc", "vs"].iter().any(|short| text[..*at].ends_with(short))).collect()
        };
        let opening = ends(&before).last().map_or(0, |at| at + 2);
        let (before, after) = (&before[opening..], &after[..ends(&after).first().copied().unwrap_or(after.len())]);
        let is_to_be_opened =
            before.split_whitespace().next_back().is_some_and(|word| OPENING.has(word.trim_end_matches(':')));
        let is_quoted = before.matches(['"', '“', '”']).count() % 2 == 1;
        let is_struck = content[start..token.start].matches("~~").count() % 2 == 1;
        // After a dash comes what the file does, which says nothing of whether it is there.
        let clause = if after.starts_with(['-', '—', '–']) { "" } else { after };
        let near = format!(
            "{}{}",
            &before[before.floor_char_boundary(before.len().saturating_sub(NEAR_BEFORE))..],
            &clause[..clause.floor_char_boundary(NEAR_AFTER)]
        );

        let (entry, column_header) = match block.kind {
            BlockKind::Cell { table, row, column } => {
                let rows = &document.tables[table].rows;
                (document.cells(&rows[row]), document.cells(&rows[0]).get(column))
            }
            BlockKind::Item { .. } => (std::slice::from_ref(block), None),
            _ => (&[][..], None),
        };
        Self {
            is_to_be_opened,
            is_struck,
            is_quoted,
            near: if is_to_be_opened { String::new() } else { near },
            sentence: format!("{before} {after}"),
            document,
            entry,
            introduction: openings(document, document.lead_ins(block).chain(column_header)),
            headings: openings(
                document,
                document.headings_above(block).filter(|heading| heading.kind != BlockKind::Heading(1)),
            ),
        }
    }

    /// The text says that the path is gone or forbidden.
    pub fn says_absent(&self) -> bool {
        [&self.sentence, &self.introduction, &self.headings].into_iter().any(|text| ABSENT.found_in(text))
            || DENIED.found_in(&self.near)
            || self.is_struck
    }

    /// A few words away, the text says that the path is made by someone or something.
    pub fn says_made(&self) -> bool {
        NOT_YET.found_in(&self.near)
    }

    pub fn says_example(&self) -> bool {
        !self.is_to_be_opened && EXAMPLE.found_in(&self.sentence)
    }

    pub fn says_planned(&self) -> bool {
        PLANNED.found_in(&self.sentence) || PLANNED.found_in(&self.introduction)
    }

    /// The sentence or its section gives some reason why the path might rightly be missing.
    pub fn gives_a_reason(&self) -> bool {
        self.says_absent()
            || self.says_example()
            || self.says_planned()
            || self.says_made()
            || ELSEWHERE.found_in(&self.sentence)
            || SUSPENDING_HEADINGS.found_in(&self.headings)
    }

    /// As above, and looking further: for a path with nothing against it but its absence.
    pub fn hints_at_a_reason(&self) -> bool {
        self.gives_a_reason()
            || ABSENT.found_in(&openings(self.document, self.entry.iter()))
            || [&DENIED, &EXAMPLE, &NOT_YET, &ELSEWHERE].iter().any(|words| words.found_in(&self.introduction))
    }
}

fn openings<'a>(document: &Document, blocks: impl Iterator<Item = &'a Block>) -> String {
    let head = |block: &Block| {
        block.range.start..document.text.content.floor_char_boundary(block.range.start + REACH).min(block.range.end)
    };
    blocks.take(MOST_BLOCKS).map(|block| prose(document, block, head(block))).collect::<Vec<_>>().join(" | ")
}

fn prose(document: &Document, block: &Block, range: Range<usize>) -> String {
    let (mut text, mut at) = (String::new(), range.start);
    let is_code = |kind: InlineKind| matches!(kind, InlineKind::Code | InlineKind::LinkedCode);
    for span in block.inlines_in(&range).iter().filter(|inline| is_code(inline.kind)) {
        text.push_str(document.text.slice(&(at..span.range.start)));
        text.push('_');
        at = span.range.end;
    }
    text.push_str(document.text.slice(&(at..range.end)));
    unwrapped(&text) + " "
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::syntax::text::Text;

    /// Asks about the last code span of `source`.
    fn ask(source: &str, question: fn(&Context<'_>) -> bool) -> Option<bool> {
        let document = Document::parse(Arc::new(Text::new("a.md", source.into()))).ok()?;
        let block = document.blocks.last()?;
        Some(question(&Context::of(&document, block, &block.inlines.last()?.range)))
    }

    #[test]
    fn only_its_own_sentence_says_that_a_path_is_gone() {
        assert_eq!(ask("We removed `a/b.ts` in May.", |it| it.says_absent()), Some(true));
        assert_eq!(ask("~~Edit `a/b.ts`~~", |it| it.says_absent()), Some(true));
        assert_eq!(ask("We removed the till. Edit `a/b.ts`.", |it| it.says_absent()), Some(false));
        assert_eq!(ask("Call `removed` from `a/b.ts`.", |it| it.says_absent()), Some(false));
    }

    #[test]
    fn a_path_to_be_opened_is_no_example() {
        assert_eq!(ask("Name it, e.g. `a/b.ts`.", |it| it.says_example()), Some(true));
        assert_eq!(ask("For an example, see `a/b.ts`.", |it| it.says_example()), Some(false));
    }
}
