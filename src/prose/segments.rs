//! Reads a list of scopes, as a map's cell or a note's header writes it.
//!
//! Both sides share this reader and nothing else: it sees one range of one document.

use std::ops::Range;

use super::pieces::{Mark, Piece};
use super::token::{self, TokenKind};
use super::word_list::Words;
use super::words::{CROSS_REFERENCE, EXCEPTION, FILLER, SCOPE_KEYS};
use crate::model::limits;
use crate::model::pattern::split_outside_brackets;
use crate::model::place::Place;
use crate::syntax::markdown::{Document, unwrapped};

/// "And" and "or" in other languages. Some are short enough to be anything, so they count only between two paths.
static CONJUNCTIONS: Words = Words::new("und|oder|et|ou|y|o|e|и|или|и/или|和|或|与|及|と|や|または|및|또는");

/// How much the words around a token take away from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Narrowing {
    None,
    /// A remark in parentheses, or after a dash.
    Aside,
    /// Other words in its segment: "any workflow under `ci/` that publishes".
    Prose,
}

/// A scope as written: a token, or a whole segment of prose.
#[derive(Debug, Clone)]
pub struct Token {
    pub text: String,
    pub kind: TokenKind,
    pub place: Place,
    pub segment: usize,
    pub narrowing: Narrowing,
    /// "the `X` cache", in "the `X` cache in `file`".
    pub qualifier: Option<String>,
    pub excepted: bool,
    /// Not in a code span, so perhaps no path at all: "Node.js".
    pub unmarked: bool,
    /// Not a path by its shape, and taken for one on other evidence. What follows from it is a warning at most.
    pub inferred: bool,
}

impl Token {
    pub fn new(text: &str, kind: TokenKind, place: Place) -> Self {
        Self {
            text: text.to_owned(),
            kind,
            place,
            segment: 0,
            narrowing: Narrowing::None,
            qualifier: None,
            excepted: false,
            unmarked: false,
            inferred: false,
        }
    }

    pub fn looks_like_path(&self) -> bool {
        matches!(self.kind, TokenKind::File | TokenKind::Folder | TokenKind::Glob)
    }

    /// `.ts` or `.test.ts`, which stands for a kind of file unless a file has that very name.
    pub fn looks_like_ending(&self) -> bool {
        let is_bare = self.text.starts_with('.') && !self.text.contains(['/', '*']);
        is_bare && token::classify(&format!("a{}", self.text)) == TokenKind::File
    }
}

/// Appends the scopes in `pieces` to `tokens`. With `dots_only`, a comma does not end a segment.
pub fn read(document: &Document, pieces: &[Piece<'_>], dots_only: bool, tokens: &mut Vec<Token>) {
    let dots_only = dots_only || pieces.iter().any(|piece| piece.text == "·");
    let (scopes, explained) = if dots_only { (pieces, false) } else { without_explanation(pieces) };
    let (mut depth, mut excepting) = (0_usize, false);
    let mut start = 0;
    let mut follows_foreign = false;
    for (index, piece) in scopes.iter().map(Some).chain([None]).enumerate() {
        let mark = piece.map(|piece| piece.mark);
        depth = match mark {
            Some(Mark::Open) => depth + 1,
            Some(Mark::Close) => depth.saturating_sub(1),
            _ => depth,
        };
        let is_foreign = !dots_only && depth == 0 && is_foreign_conjunction(scopes, index);
        let is_list_word = is_foreign
            || piece.is_some_and(|piece| piece.mark == Mark::Word && matches!(piece.text, "or" | "and" | "plus"));
        let is_dot = mark == Some(Mark::Dot) && piece.is_some_and(|piece| piece.text != ";" || !dots_only);
        let ends = piece.is_none_or(|piece| piece.text == "·")
            || (depth == 0 && (is_dot || (!dots_only && (mark == Some(Mark::Comma) || is_list_word))));
        if ends {
            let segment = Segment {
                document,
                pieces: &scopes[start..index],
                number: tokens.last().map_or(0, |last| last.segment + 1),
                explained,
            };
            let first = tokens.len();
            excepting = segment.read(excepting, tokens) && !is_dot;
            tokens[first..].iter_mut().for_each(|token| token.inferred |= is_foreign || follows_foreign);
            follows_foreign = is_foreign;
            (start, depth) = (index + 1, 0);
        }
    }
}

fn is_foreign_conjunction(pieces: &[Piece<'_>], index: usize) -> bool {
    let around = index.checked_sub(1).and_then(|before| pieces.get(before..index + 2));
    matches!(around, Some([before, word, after]) if CONJUNCTIONS.has(word.text) && is_path(before) && is_path(after))
}

/// Every token in a code span, whatever the words around it say.
pub fn every_token(document: &Document, pieces: &[Piece<'_>]) -> Vec<Token> {
    let spans = pieces.iter().filter(|piece| piece.mark == Mark::Code);
    spans
        .flat_map(|span| {
            parts(span).into_iter().map(|(text, kind)| Token::new(text, kind, span.place_of(document, text)))
        })
        .collect()
}

/// The globs that `a/**|b/**` or `*.(js|ts)` was meant to be. None if it holds no bar.
pub fn joined_by_bars(glob: &str) -> Vec<String> {
    if !glob.contains('|') || glob.contains("!(") || glob.len() > limits::PATTERN_BYTES {
        return Vec::new();
    }
    let (mut globs, mut current, mut open) = (Vec::new(), String::new(), Vec::<(usize, bool)>::new());
    for letter in glob.chars() {
        match (letter, open.last_mut()) {
            ('|', None) => globs.push(std::mem::take(&mut current)),
            ('|', Some((_, has_bar))) => {
                *has_bar = true;
                current.push(',');
            }
            ('(' | '{', _) => {
                open.push((current.len(), false));
                current.push(letter);
            }
            (')' | '}', Some(&mut (start, true))) => {
                open.pop();
                let operator = usize::from(current[..start].ends_with(['@', '+']));
                current.replace_range(start - operator..=start, "{");
                current.push('}');
            }
            (')' | '}', _) => {
                open.pop();
                current.push(letter);
            }
            _ => current.push(letter),
        }
    }
    globs.push(current);
    globs.iter().map(|glob| glob.trim().to_owned()).filter(|glob| !glob.is_empty()).collect()
}

/// Drops a closing "— what the note is about", which names no scope.
fn without_explanation<'a, 'b>(pieces: &'a [Piece<'b>]) -> (&'a [Piece<'b>], bool) {
    let Some(last_path) = pieces.iter().rposition(is_path) else { return (pieces, false) };
    match pieces[last_path..].iter().position(|piece| matches!(piece.mark, Mark::Dash | Mark::FullStop)) {
        Some(cut) => (&pieces[..last_path + cut], last_path + cut + 1 < pieces.len()),
        None => (pieces, false),
    }
}

/// Whether the piece is shaped like a path, or holds some.
pub fn is_path(piece: &Piece<'_>) -> bool {
    parts(piece).iter().any(|(text, kind)| match kind {
        TokenKind::File | TokenKind::Folder | TokenKind::Glob => true,
        TokenKind::Name => text.contains('/'),
        _ => false,
    })
}

/// The tokens in a piece: none in a plain word, and several in `a/**, b/**` or `a/**|b/**`.
fn parts<'a>(piece: &Piece<'a>) -> Vec<(&'a str, TokenKind)> {
    let classified = |text: &'a str| {
        let text = token::without_position(text.trim().trim_matches('"'));
        (text, token::classify(text.trim_start_matches('!')))
    };
    let is_shaped =
        |(_, kind): &(&str, TokenKind)| matches!(kind, TokenKind::File | TokenKind::Folder | TokenKind::Glob);
    match piece.mark {
        Mark::Word => {
            let is_emphasis =
                piece.text.contains('*') && !["/*", "*.", "*/", "\\*"].iter().any(|glob| piece.text.contains(glob));
            Some(classified(piece.text)).filter(|part| is_shaped(part) && !is_emphasis).into_iter().collect()
        }
        Mark::Code => {
            // A cell may quote the front matter itself: `paths: ["a/**"]`.
            let value = SCOPE_KEYS
                .iter()
                .find_map(|key| piece.text.strip_prefix(key)?.strip_prefix(':'))
                .map(|value| value.trim().trim_start_matches('[').trim_end_matches(']'));
            let span = value.unwrap_or(piece.text);
            let listed = split_outside_brackets(span)
                .into_iter()
                .flat_map(|part| if part.contains('{') { vec![part] } else { part.split_whitespace().collect() });
            let listed: Vec<_> = listed.map(classified).collect();
            let is_list = listed.len() > 1
                && (listed.iter().all(is_shaped) || (piece.text.contains(',') && listed.iter().any(is_shaped)));
            if is_list {
                return listed;
            }
            let joined: Vec<_> = span.split('|').map(classified).collect();
            if joined.iter().all(is_shaped) { joined } else { vec![classified(span)] }
        }
        _ => Vec::new(),
    }
}

struct Segment<'a> {
    document: &'a Document,
    pieces: &'a [Piece<'a>],
    number: usize,
    explained: bool,
}

impl Segment<'_> {
    /// Returns whether the segment ends inside an exception.
    fn read(&self, mut excepting: bool, tokens: &mut Vec<Token>) -> bool {
        let first = tokens.len();
        let mut narrowing = if self.explained { Narrowing::Aside } else { Narrowing::None };
        let (mut depth, mut exception_depth, mut redirected) = (0_usize, 0, false);
        let (mut subject_seen, mut qualifier) = (false, None);
        for (index, piece) in self.pieces.iter().enumerate() {
            let parts = parts(piece);
            match piece.mark {
                Mark::Open => depth += 1,
                Mark::Close => {
                    excepting &= depth != exception_depth;
                    (depth, redirected) = (depth.saturating_sub(1), false);
                }
                // "(except `x` → `deploy.md`)" goes on to name a note, not a scope.
                Mark::Dash => redirected |= excepting && piece.text != ":",
                Mark::Word
                    if CROSS_REFERENCE.has(piece.text)
                        && (self.number > 0 || tokens.len() > first)
                        && self.pieces[index + 1..].iter().take(3).any(is_path) =>
                {
                    redirected = true
                }
                Mark::Word if self.opens_exception(index) => (excepting, exception_depth) = (true, depth),
                Mark::Word if matches!(piece.text, "in" | "inside" | "within" | "of") && subject_seen && depth == 0 => {
                    qualifier = self.pieces.first().map(|start| self.plain(start.range.start..piece.range.start));
                }
                Mark::Word if parts.is_empty() && !excepting && !FILLER.has(piece.text) => {
                    narrowing = narrowing.max(if depth > 0 { Narrowing::Aside } else { Narrowing::Prose });
                    subject_seen |= depth == 0;
                }
                Mark::Word if parts.is_empty() && matches!(piece.text, "any" | "anything") => {
                    (subject_seen, qualifier) = (false, None)
                }
                _ => {}
            }
            let is_joined = parts.len() > 1 && piece.text.contains('|');
            for (text, kind) in parts.into_iter().filter(|_| !redirected) {
                // A formatter escapes the stars of a glob that is not in a code span.
                let unescaped = if piece.mark == Mark::Word { text.replace('\\', "") } else { text.to_owned() };
                let mut token =
                    Token::new(unescaped.trim_start_matches('!'), kind, piece.place_of(self.document, text));
                token.segment = self.number;
                token.excepted = excepting || text.starts_with('!');
                token.unmarked = piece.mark == Mark::Word;
                token.inferred = is_joined;
                token.qualifier = qualifier.clone().filter(|_| kind == TokenKind::File && !excepting);
                subject_seen |= depth == 0 && !is_path(piece);
                if depth > 0 && !excepting {
                    token.narrowing = Narrowing::Aside;
                }
                tokens.push(token);
            }
        }
        tokens[first..].iter_mut().for_each(|token| token.narrowing = token.narrowing.max(narrowing));
        if tokens.len() == first && !excepting && !redirected {
            tokens.extend(self.selector());
        }
        excepting
    }

    /// An exception word counts only right before a path: "not `x/`", but not "is not served".
    fn opens_exception(&self, index: usize) -> bool {
        let pair = self.pieces[index..].iter().take(2).map(|piece| piece.text).collect::<Vec<_>>().join(" ");
        let word = self.pieces[index].text;
        let reach = if matches!(word, "not" | "never") { 4 } else { 6 };
        (EXCEPTION.has(word) || EXCEPTION.has(&pair)) && self.pieces[index + 1..].iter().take(reach).any(is_path)
    }

    fn selector(&self) -> Option<Token> {
        let mut words = self.pieces.iter().filter(|piece| piece.mark == Mark::Word);
        let start = words.clone().next()?.range.start;
        let end = self.pieces.iter().rfind(|piece| matches!(piece.mark, Mark::Word | Mark::Close))?.range.end;
        // "etc." and "…" are a topic too: they may stand for any file.
        let is_open_end = words.all(|word| matches!(word.text, "etc" | "..." | "…"));
        let text = if is_open_end { "and others".to_owned() } else { self.plain(start..end) };
        Some(Token { segment: self.number, ..Token::new(&text, TokenKind::Prose, self.document.place(&(start..end))) })
    }

    fn plain(&self, range: Range<usize>) -> String {
        unwrapped(self.document.text.slice(&range)).replace("**", "")
    }
}

#[cfg(test)]
mod tests {
    use super::joined_by_bars;

    #[test]
    fn a_bar_parts_globs_and_within_brackets_is_a_comma() {
        assert_eq!(joined_by_bars("app/(shop)/** | *.@(js|ts)|*.{c|h}"), ["app/(shop)/**", "*.{js,ts}", "*.{c,h}"]);
        assert!(joined_by_bars("src/**").is_empty());
    }
}
