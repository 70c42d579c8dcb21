//! The one reader of cues: what the words around a path, a command or a name say about it.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Mutex;

use super::sentence::{last_sentence, prose, sentence_ends};
use super::words::{
    AFTERTHOUGHTS, AUXILIARIES, BANNING, CASINGS, CHOICE, CONDITIONS, DENIED, DETERMINERS, ELSEWHERE, EXAMPLE,
    FOR_EXAMPLE, FORBIDDING, GONE, GONE_BEFORE, HINTS, LEAVING, LOCATING, LOG_HEADINGS, MADE, MAKING, NAMING, NEGATING,
    OLD_COLUMNS, OPENING, OPTIONAL, PAST, PLACES, PLAIN_LANGUAGES, PLANNED, PRESENT, PRONOUNS, SAMPLE_OUTPUT,
    SELECTION, SUSPENDING_HEADINGS, THERE, TOPICS, WRONG, WRONG_SAMPLE,
};
use crate::model::lock;
use crate::syntax::markdown::{Block, BlockKind, Document};
use crate::syntax::text::Text;

/// A sentence can be a whole page of an unwrapped table; words this far off say nothing.
const REACH: usize = 400;
const NEAR_BEFORE: usize = 70;
const NEAR_AFTER: usize = 40;
const MOST_BLOCKS: usize = 12;
/// "Removed files" is about what it heads, and "How deleted rows are purged" is not.
const MOST_LABEL_WORDS: usize = 4;

/// Something that the text says of a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    /// This very path is said not to be there.
    Gone,
    /// The words right beside it tell of the past.
    Former,
    /// Its sentence or section tells of the past.
    Past,
    /// It stands in a log of changes.
    Logged,
    Denied,
    /// A "no" or "not" stands shortly before it.
    Negated,
    /// The reader is told not to use this very thing.
    Forbidden,
    Example,
    /// It is one of the examples that words such as "e.g." begin, or is in a sample of output.
    Instance,
    /// It is one of several, of which the reader takes what there is.
    Choice,
    /// It is inside quotation marks, as an example of wording is.
    Quoted,
    /// Someone or something is to make it.
    Made,
    Planned,
    /// The text does not count on its being there.
    Optional,
    Elsewhere,
    /// A word that is more often innocent than not.
    Hint,
    /// It stands alone above a block of code, as the name of the file to write.
    Caption,
}

impl Cue {
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Gone => "the text says that it is gone",
            Self::Former | Self::Past | Self::Logged => "the text tells of the past",
            Self::Denied | Self::Negated => "a word near it denies something",
            Self::Forbidden => "the text forbids it",
            Self::Example | Self::Instance | Self::Quoted => "it may be an example",
            Self::Choice => "it is one choice among others",
            Self::Made | Self::Caption => "it may be something to make",
            Self::Planned => "it is planned, or optional",
            Self::Optional => "the text does not count on its being there",
            Self::Elsewhere => "it may be in another repository",
            Self::Hint => "a word near it hints at a reason",
        }
    }
}

/// `token` is the whole span, link or word.
pub fn at(document: &Document, token: &Range<usize>) -> Vec<Cue> {
    let read = document.kept.shared(Mutex::<HashMap<Range<usize>, Vec<Cue>>>::default);
    let known = lock(&read).get(token).cloned();
    known.unwrap_or_else(|| {
        let cues = Context::of(document, token).cues();
        lock(&read).insert(token.clone(), cues.clone());
        cues
    })
}

/// "See `x`".
pub fn opens(document: &Document, token: &Range<usize>) -> bool {
    Context::of(document, token).is_to_be_opened()
}

/// "It lives in `x`".
pub fn locates(document: &Document, token: &Range<usize>) -> bool {
    let context = Context::of(document, token);
    context.locates() && context.before.trim_end_matches([' ', '*', ':']).ends_with(char::is_alphabetic)
}

/// "Name tests after their module, e.g. `x`".
pub fn shows_a_naming(document: &Document, token: &Range<usize>) -> bool {
    let context = Context::of(document, token);
    let mut texts = [&context.before].into_iter().chain(context.headings.first());
    texts.any(|text| NAMING.found_in(text) || CASINGS.found_in(text))
}

/// "The main modules are:". A word in a code span is a name, and says nothing of the list.
pub fn calls_a_selection(framing: &str) -> bool {
    framing.split('`').step_by(2).any(|words| SELECTION.found_in(words))
}

/// "Never use `a`, `b` or `c`" stays good advice when `c` goes.
pub fn ban(document: &Document, token: &Range<usize>) -> bool {
    let before = document.text.slice(&(document.text.line_start(document.text.line_of(token.start))..token.start));
    if before.len() > REACH {
        return false;
    }
    let is_one_clause = !before.split_once('`').is_some_and(|(_, rest)| {
        [". ", "; ", " — ", " - ", " use ", " prefer ", " instead"].iter().any(|mark| rest.contains(mark))
    });
    is_one_clause && BANNING.opens(before.replace('*', "").trim_start_matches([' ', '-']))
}

/// The prose around a token, with code spans and other paths left out.
#[derive(Default)]
struct Context {
    /// Its sentence, on each side.
    before: String,
    after: String,
    /// What a dash, a comment or the rest of its row says of it.
    description: String,
    /// What introduces its list, table or fence, and its column's header.
    introductions: Vec<String>,
    headings: Vec<String>,
    is_struck: bool,
    /// A quotation has begun in its paragraph, and has not ended.
    is_quoted: bool,
    /// It is in a task that is marked as done.
    is_ticked_off: bool,
    is_caption: bool,
    /// Its column lists old names, beside the new ones.
    is_in_old_column: bool,
    /// Its fence shows what a program prints, or a report that the reader is to write.
    is_output: bool,
    /// A comment above it in its sample says that what follows is wrong.
    is_under_a_warning: bool,
    /// Its paragraph has turned to a repository that it calls by name.
    is_of_another_repository: bool,
}

impl Context {
    fn of(document: &Document, token: &Range<usize>) -> Self {
        if let Some(fence) = document.fence_at(token.start) {
            let context = Self::in_fence(document, fence.lead_in.map(|block| &document.blocks[block]), token);
            let is_introduced = || context.introductions.last().is_some_and(|it| SAMPLE_OUTPUT.found_in(it));
            let is_a_report = || {
                let start = document.text.content.floor_char_boundary(token.start.saturating_sub(REACH));
                document.text.slice(&(start.max(fence.range.start)..token.start)).contains("\n**")
            };
            let is_output = PLAIN_LANGUAGES.contains(&fence.language.as_str()) && (is_introduced() || is_a_report());
            return Self { is_output, ..context };
        }
        document
            .block_before(token.start)
            .filter(|block| token.end <= block.range.end)
            .map_or_else(|| Self::in_line(document, token), |block| Self::in_block(document, block, token))
    }

    /// Front matter has no blocks, and a description in it is prose like any other.
    fn in_line(document: &Document, token: &Range<usize>) -> Self {
        let text = &document.text;
        let start = text.content.floor_char_boundary(token.start.saturating_sub(REACH));
        let before = text.slice(&(start.max(text.line_start(text.line_of(token.start)))..token.start));
        Self { before: last_sentence(before).to_owned(), is_quoted: opens_a_quotation(before), ..Self::default() }
    }

    fn in_block(document: &Document, block: &Block, token: &Range<usize>) -> Self {
        let content = &document.text.content;
        let start = content.floor_char_boundary(token.start.saturating_sub(REACH)).max(block.range.start);
        let end = content.floor_char_boundary(token.end + REACH).min(block.range.end);
        let (before, after) = (prose(document, block, start..token.start), prose(document, block, token.end..end));
        let is_of_another_repository = names_a_repository(&before);
        let after = &after[..sentence_ends(&after).next().unwrap_or(after.len())];
        // After a dash comes what the file does, which says little of whether it is there.
        let is_described = after.trim_start_matches(['*', ' ']).starts_with(['-', '—', '–', ':']);
        let column_header = match block.kind {
            BlockKind::Cell { table, column, .. } => document.cells(&document.tables[table].rows[0]).get(column),
            _ => None,
        };
        let own_heading = matches!(block.kind, BlockKind::Heading(_)).then_some(block);
        let cells =
            openings(document, document.row_of(block).iter().filter(|cell| cell.range != block.range)).join(" | ");
        Self {
            before: last_sentence(&before).to_owned(),
            after: if is_described { String::new() } else { after.to_owned() },
            description: if is_described { format!("{after} | {cells}") } else { cells },
            introductions: openings(document, document.lead_ins(block).chain(column_header)),
            headings: headings(document, own_heading.into_iter().chain(document.headings_above(block))),
            is_struck: document.text.slice(&(start..token.start)).matches("~~").count() % 2 == 1,
            is_quoted: opens_a_quotation(if start == block.range.start { &before } else { last_sentence(&before) }),
            is_ticked_off: document
                .text
                .line(document.text.line_of(block.range.start))
                .trim_start()
                .starts_with("- [x]"),
            is_caption: captions_code(document, block, token),
            is_output: false,
            is_under_a_warning: false,
            is_of_another_repository: is_of_another_repository || names_a_repository(after),
            is_in_old_column: column_header
                .is_some_and(|it| OLD_COLUMNS.has(document.source(it).trim_matches([' ', '*']))),
        }
    }

    fn in_fence(document: &Document, lead_in: Option<&Block>, token: &Range<usize>) -> Self {
        let (text, content) = (&document.text, &document.text.content);
        let rest =
            text.slice(&(token.end..content.floor_char_boundary(token.end + REACH))).lines().next().unwrap_or("");
        let above = text.line(text.line_of(token.start).saturating_sub(1)).trim_start();
        let comment = above.strip_prefix("# ").or_else(|| above.strip_prefix("// "));
        let is_heading = |block: &&Block| matches!(block.kind, BlockKind::Heading(_));
        let introduction = lead_in.filter(|block| !is_heading(block)).map(|block| {
            let start = content.floor_char_boundary(block.range.end.saturating_sub(REACH)).max(block.range.start);
            last_sentence(prose(document, block, start..block.range.end).trim_end()).to_owned()
        });
        let above = lead_in.into_iter().flat_map(|block| document.headings_above(block));
        Self {
            description: rest.to_owned(),
            is_under_a_warning: is_under_a_warning(text, token),
            introductions: comment
                .map(|it| it[..it.floor_char_boundary(REACH)].to_owned())
                .into_iter()
                .chain(introduction)
                .collect(),
            headings: headings(document, lead_in.filter(is_heading).into_iter().chain(above)),
            ..Self::default()
        }
    }

    fn previous(&self) -> &str {
        words(&self.before).rfind(|word| !DETERMINERS.has(word)).unwrap_or("")
    }

    fn is_to_be_opened(&self) -> bool {
        OPENING.has(self.previous())
    }

    fn is_indefinite(&self) -> bool {
        matches!(words(&self.before).next_back(), Some("a" | "an"))
    }

    fn locates(&self) -> bool {
        words(&self.before).next_back().is_some_and(|word| LOCATING.has(word))
    }

    fn cues(mut self) -> Vec<Cue> {
        if self.locates() {
            self.before = without_topics(&self.before);
        }
        let previous = self.previous();
        // "See `x`": nearby words are then about something else.
        let is_to_be_opened = self.is_to_be_opened();
        let near = if is_to_be_opened { String::new() } else { self.near() };
        let sentence = format!("{} {}", self.before, self.after);
        let introduction = self.introductions.join(" | ");
        let headings = self.headings.join(" | ");
        // "Do not add a `x`" is about any such file.
        let is_any = MAKING.has(previous) && self.is_indefinite();
        let is_example = is_any
            || self.is_output
            || EXAMPLE.found_in(&sentence)
            || EXAMPLE.found_in(&introduction)
            || SUSPENDING_HEADINGS.found_in(&headings);
        let is_made = self.is_output
            || MADE.found_in(&near)
            || MAKING.has(previous)
            || MADE.found_in(&introduction)
            || AFTERTHOUGHTS.found_in(&self.description);
        let is_elsewhere = self.is_of_another_repository
            || names_a_repository(&introduction)
            || ELSEWHERE.found_in(&sentence)
            || ELSEWHERE.found_in(&introduction);
        let cues = [
            (
                Cue::Gone,
                self.is_struck
                    || self.is_in_old_column
                    || GONE_BEFORE.has(previous)
                    || words(&self.before).rev().take(2).eq(["old", "the"])
                    || self.is_to_be_replaced(previous)
                    || self.goes_on_to_say_gone()
                    || self.is_headed_gone(),
            ),
            (Cue::Former, PAST.found_in(&near)),
            (
                Cue::Past,
                [&sentence, &introduction, &headings, &self.description].iter().any(|text| PAST.found_in(text)),
            ),
            (Cue::Logged, self.is_ticked_off || self.headings.iter().any(|it| is_a_log(it))),
            (Cue::Denied, DENIED.found_in(&near) || DENIED.found_in(&introduction)),
            (Cue::Negated, self.is_negated()),
            (Cue::Forbidden, self.is_forbidden()),
            (Cue::Choice, self.is_a_choice(&sentence, &introduction)),
            (Cue::Example, is_example && !is_to_be_opened),
            (Cue::Instance, self.is_output || (self.is_an_instance() && !is_to_be_opened)),
            (Cue::Quoted, self.is_quoted),
            (Cue::Made, is_made),
            (Cue::Planned, [&sentence, &introduction, &self.description].iter().any(|text| PLANNED.found_in(text))),
            (Cue::Optional, self.is_optional(previous)),
            (Cue::Elsewhere, is_elsewhere),
            (Cue::Hint, HINTS.found_in(&near) || HINTS.found_in(&introduction)),
            (Cue::Caption, self.is_caption),
        ];
        cues.into_iter().filter(|(_, holds)| *holds).map(|(cue, _)| cue).collect()
    }

    /// "Never call `x`", "`y`, not `x`", or under a label such as "Wrong:".
    fn is_forbidden(&self) -> bool {
        let clause = self.before.rsplit([',', ';', ':', '(', ')', '—', '–']).next().unwrap_or_default();
        let mut leading: Vec<&str> =
            words(clause).rev().filter(|word| !DETERMINERS.has(word)).take(MOST_LABEL_WORDS).collect();
        leading.reverse();
        let is_label = |text: &&String| words(text).count() <= MOST_LABEL_WORDS || text.contains(['❌', '✗']);
        let labels = self.introductions.iter().chain(self.headings.first()).chain([&self.description]);
        self.is_under_a_warning
            || FORBIDDING.found_in(&leading.join(" "))
            || labels.filter(is_label).any(|label| WRONG.found_in(label))
    }

    fn is_an_instance(&self) -> bool {
        let before = self.near_before().trim_end_matches([' ', ':', '*', '_', ',']);
        let clause = before.rsplit([')', ';', ':']).next().unwrap_or_default();
        let trails_off = [", …)", ", ...)"].iter().any(|end| self.after.starts_with(end));
        trails_off || FOR_EXAMPLE.found_in(clause) || words(clause).eq(["Example"]) || words(clause).eq(["Examples"])
    }

    /// "Check if `x` exists", "if there is a `x`", "`x`, if present", "`x` is temporary".
    fn is_optional(&self, previous: &str) -> bool {
        let is_filler = |word: &&str| AUXILIARIES.has(word) || DETERMINERS.has(word) || word.ends_with("ly");
        let next = words(&self.after).filter(|word| !is_filler(word)).take(2).collect::<Vec<_>>().join(" ");
        let is_asked = CONDITIONS.has(previous) || self.introductions.iter().any(|it| CONDITIONS.found_in(it));
        let mut earlier = words(&self.before).rev().filter(|word| !is_filler(word));
        let is_supposed = earlier.next() == Some("there") && earlier.next().is_some_and(|it| CONDITIONS.has(it));
        // "Read `x` before you start, when that file exists".
        let mut later = words(&self.after).filter(|word| !is_filler(word) && !PRONOUNS.has(word)).peekable();
        let is_provided = std::iter::from_fn(|| Some((later.next()?, *later.peek()?)))
            .any(|(word, next)| matches!(word, "if" | "when" | "where") && THERE.has(next));
        // "Keep drafts in a `drafts/` folder".
        let is_any = self.is_indefinite()
            && words(&self.after).next().is_some_and(|word| matches!(word, "folder" | "directory"));
        is_any
            || previous.eq_ignore_ascii_case("whether")
            || OPTIONAL.opens(&next)
            || (is_asked && PRESENT.opens(&next))
            || is_supposed
            || is_provided
    }

    /// In "no escapes by hand: use `x`", the "no" does not reach it.
    fn is_negated(&self) -> bool {
        let before = self.near_before().to_lowercase();
        NEGATING.found_in(before.rsplit(" use ").next().unwrap_or_default())
    }

    /// "Replace `x` with `y`".
    fn is_to_be_replaced(&self, previous: &str) -> bool {
        previous.eq_ignore_ascii_case("replace") && words(&self.after).next() == Some("with")
    }

    fn is_a_choice(&self, sentence: &str, introduction: &str) -> bool {
        let beside = [words(&self.before).next_back(), words(&self.after).next()];
        beside.contains(&Some("or")) || CHOICE.found_in(sentence) || CHOICE.found_in(introduction)
    }

    fn near_before(&self) -> &str {
        &self.before[self.before.floor_char_boundary(self.before.len().saturating_sub(NEAR_BEFORE))..]
    }

    fn near(&self) -> String {
        format!("{}{}", self.near_before(), &self.after[..self.after.floor_char_boundary(NEAR_AFTER)])
    }

    /// "`x` and `y` have since been removed", "`x` (deleted)".
    fn goes_on_to_say_gone(&self) -> bool {
        [&self.after, &self.description].into_iter().any(|text| {
            let rest = words(text).skip_while(|word| AUXILIARIES.has(word) || DETERMINERS.has(word));
            GONE.opens(&rest.take(MOST_LABEL_WORDS).collect::<Vec<_>>().join(" "))
        }) || self.is_a_thing_that_went()
    }

    /// "The `x` and `y` aliases were removed".
    fn is_a_thing_that_went(&self) -> bool {
        let mut rest = words(&self.after).skip_while(|word| DETERMINERS.has(word)).skip(1).peekable();
        rest.peek().is_some_and(|verb| matches!(*verb, "was" | "were" | "has" | "have"))
            && rest.find(|word| !AUXILIARIES.has(word)).is_some_and(|word| GONE.has(word))
    }

    fn is_headed_gone(&self) -> bool {
        let is_label = |text: &&String| words(text).count() <= MOST_LABEL_WORDS;
        let ends_so = |text: &String| words(text).next_back().is_some_and(|last| GONE.has(last));
        self.headings.iter().chain(&self.introductions).filter(is_label).any(|label| GONE.found_in(label))
            || self.introductions.iter().any(ends_so)
    }
}

/// Whether the nearest comment line above `token`, with no blank line between, opens as "// WRONG" does.
fn is_under_a_warning(text: &Text, token: &Range<usize>) -> bool {
    let above = (1..text.line_of(token.start)).rev().take(MOST_BLOCKS).map(|number| text.line(number).trim());
    let mut sample = above.take_while(|line| !line.is_empty() && !line.starts_with("```"));
    let label = sample.find_map(|line| line.strip_prefix("// ").or_else(|| line.strip_prefix("# ")));
    label.is_some_and(|it| WRONG_SAMPLE.opens(it))
}

fn opens_a_quotation(text: &str) -> bool {
    text.matches(['"', '“', '”']).count() % 2 == 1
}

/// "Changelog entries" heads advice on writing one.
fn is_a_log(heading: &str) -> bool {
    let label = heading.split(['(', '（']).next().unwrap_or(heading);
    let label = label.trim_matches(|letter: char| !letter.is_alphanumeric());
    LOG_HEADINGS.has(label) || LEAVING.opens(label)
}

/// "In the SDK repo". A project calls its own "this repo" or "the repo".
fn names_a_repository(text: &str) -> bool {
    let is_name = |word: &str| word.starts_with(char::is_uppercase) || word.contains(['_', '-', '/']);
    let is_repository = |word: &str| words(word).next().is_some_and(|it| matches!(it, "repo" | "repository"));
    text.contains(" repo")
        && Vec::from_iter(text.split_whitespace())
            .windows(3)
            .any(|it| it[0] == "the" && is_name(it[1]) && is_repository(it[2]))
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '\'').filter(|word| !word.is_empty())
}

/// In "the fallback logic is in `x`", the word tells what `x` is about. In "the upstream repo", it tells where `x` is.
fn without_topics(sentence: &str) -> String {
    let parts: Vec<&str> = sentence.split(' ').collect();
    let is_topic = |at: usize| {
        let is_place = parts.get(at + 1).is_some_and(|next| PLACES.found_in(next));
        let follows_in = parts[..at].iter().rev().find(|it| !DETERMINERS.has(it)).is_some_and(|it| LOCATING.has(it));
        let is_an_order = parts[at] == "Create";
        TOPICS.found_in(parts[at]) && !is_place && !follows_in && !is_an_order
    };
    (0..parts.len()).filter(|at| !is_topic(*at)).map(|at| parts[at]).collect::<Vec<_>>().join(" ")
}

/// The title is about the whole document.
fn headings<'a>(document: &Document, blocks: impl Iterator<Item = &'a Block>) -> Vec<String> {
    openings(document, blocks.filter(|heading| heading.kind != BlockKind::Heading(1)))
}

fn openings<'a>(document: &Document, blocks: impl Iterator<Item = &'a Block>) -> Vec<String> {
    let head = |block: &Block| {
        block.range.start..document.text.content.floor_char_boundary(block.range.start + REACH).min(block.range.end)
    };
    blocks.take(MOST_BLOCKS).map(|block| prose(document, block, head(block))).collect()
}

fn captions_code(document: &Document, block: &Block, token: &Range<usize>) -> bool {
    const MARKUP_BYTES: usize = 10;
    let next = document.fences.get(document.fences.partition_point(|fence| fence.range.start < block.range.end));
    block.range.len() <= token.len() + MARKUP_BYTES
        && next.is_some_and(|fence| fence.range.start <= block.range.end + MARKUP_BYTES)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    /// What `source` says of `a/b.ts`.
    fn says(source: &str, cue: Cue) -> Option<bool> {
        let document = Document::parse(Arc::new(Text::new("a.md", source.into()))).ok()?;
        let token = ["`a/b.ts`", "a/b.ts"].into_iter().find_map(|it| source.find(it).map(|at| at..at + it.len()))?;
        Some(at(&document, &token).contains(&cue))
    }

    #[test]
    fn only_words_about_the_path_itself_say_that_it_is_gone() {
        for source in [
            "We removed the `a/b.ts` file in May.",
            "~~Edit `a/b.ts`~~",
            "`a/b.ts` and `c.ts` have since been deleted.",
            "## Retired files\n\n- `a/b.ts`",
            "```\n├── a/b.ts  # no longer exists\n```",
        ] {
            assert_eq!(says(source, Cue::Gone), Some(true), "{source}");
        }
        for source in [
            "We removed the till. Edit `a/b.ts`.",
            "Call `removed` from `a/b.ts`.",
            "Deleted rows are purged by `a/b.ts`.",
            "`a/b.ts` purges deleted rows.",
        ] {
            assert_eq!(says(source, Cue::Gone), Some(false), "{source}");
        }
    }

    #[test]
    fn a_path_to_be_opened_is_no_example() {
        assert_eq!(says("Name it, e.g. `a/b.ts`.", Cue::Example), Some(true));
        assert_eq!(says("For an example, see `a/b.ts`.", Cue::Example), Some(false));
    }
}
