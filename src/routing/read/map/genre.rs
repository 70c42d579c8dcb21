//! What pairs paths with notes and is no map: a changelog, the steps of a how-to, a list of modules that cite rules.

use super::setting::Setting;
use super::{Map, Row};
use crate::agents::dialect;
use crate::model::agent::Agent;
use crate::prose::phrase;
use crate::prose::words::{FILLER, HEADER_CONDITIONS};
use crate::routing::words::{CITING, HOW_TO_HEADINGS, LOG_COLUMNS, PAST_HEADINGS, PAST_VERBS, STEP_VERBS};
use crate::syntax::markdown::{Block, Document};

/// How many words may stand between "see" and the note, as in "see also the".
const CITING_REACH: usize = 3;
/// With this many words of its own, an item describes its path.
const LEAST_DESCRIBING: usize = 2;
/// After more words than this, a note is an afterthought to a description, however it is introduced.
const MOST_BEFORE_A_NOTE: usize = 60;

pub fn is_past(setting: &Setting) -> bool {
    // A title such as "Order history service" says nothing about the sections under it.
    let is_all_past = |heading: &str| PAST_HEADINGS.iter().any(|past| phrase::same(heading, past));
    PAST_HEADINGS.found_in(&setting.heading) || is_dated(&setting.heading) || is_all_past(&setting.outer_heading)
}

pub fn is_log(headers: &[String], setting: &Setting) -> bool {
    is_past(setting) || headers.first().is_some_and(|first| LOG_COLUMNS.has(first))
}

pub fn is_log_or_steps(document: &Document, items: &[&Block], setting: &Setting) -> bool {
    let mostly =
        |is: &dyn Fn(&str) -> bool| items.iter().filter(|item| is(document.source(item))).count() * 2 > items.len();
    if is_past(setting) || mostly(&|item| is_dated(item) || PAST_VERBS.has(first_word(item))) {
        return true;
    }
    let marker = document.text.line(document.text.line_of(items[0].range.start)).trim_start();
    let signs = [
        marker.starts_with(|letter: char| letter.is_ascii_digit()),
        HOW_TO_HEADINGS.found_in(&setting.heading),
        mostly(&|item| STEP_VERBS.has(first_word(item))),
    ];
    signs.into_iter().filter(|sign| *sign).count() >= 2
}

/// Most rows describe a part of the program, and point to a rule for more. Nobody writes a part's name as a glob.
pub fn only_cites(document: &Document, map: &Map) -> bool {
    let cites = |row: &&Row| {
        let Some(target) = row.targets.first().filter(|target| target.is_note) else { return false };
        let is_hub = target.path.as_deref().is_some_and(dialect::is_hub);
        let line = document.text.line_start(document.text.line_of(target.range.start));
        !is_hub
            && !row.scopes.iter().any(|token| token.looks_like_path() && token.text.contains('*'))
            && is_citation(document.text.slice(&(line..target.range.start)))
    };
    !map.promises_loading && map.rows.iter().filter(cites).count() * 2 > map.rows.len()
}

/// Most rows open with an agent's name, so they tell which agent reads what, and not what governs a path.
pub fn lists_agents(document: &Document, map: &Map) -> bool {
    let names_an_agent = |row: &&Row| {
        let line = row.targets.first().map_or("", |it| document.text.line(document.text.line_of(it.range.start)));
        let cell = line.trim_start_matches([' ', '|']).split('|').next().unwrap_or_default();
        let is_title = |word: &str| Agent::all().any(|agent| agent.title().split(' ').next() == Some(word));
        cell.split([' ', '*']).take(2).any(is_title)
    };
    map.rows.iter().filter(names_an_agent).count() * 2 >= map.rows.len().max(2)
}

/// Most rows name a line of their note, as the findings of a review do. A map leads to the whole.
pub fn cites_lines(document: &Document, map: &Map) -> bool {
    map.rows.iter().filter(|row| names_a_line(document, row)).count() * 2 > map.rows.len()
}

pub fn names_a_line(document: &Document, row: &Row) -> bool {
    let written = row.targets.first().map_or("", |target| document.text.slice(&target.range));
    written.rsplit_once(':').is_some_and(|(_, rest)| rest.starts_with(|letter: char| letter.is_ascii_digit()))
}

/// Whether the text `before` a note's name makes that name an aside.
fn is_citation(before: &str) -> bool {
    let outside_code = before.split('`').step_by(2);
    let words: Vec<&str> = outside_code.flat_map(phrase::words).map(|(_, word)| word).collect();
    if words.len() > MOST_BEFORE_A_NOTE {
        return true;
    }
    let Some(citing) = words.iter().rev().take(CITING_REACH).position(|word| CITING.has(word)) else { return false };
    let own = words[..words.len() - citing - 1].iter().filter(|word| !FILLER.has(word)).count();
    let is_bracketed = before.rfind('(') > before.rfind(')');
    !words.iter().any(|word| HEADER_CONDITIONS.has(word)) && (own >= LEAST_DESCRIBING || (is_bracketed && own > 0))
}

/// The first word, unless the text opens with a code span or a link.
fn first_word(text: &str) -> &str {
    text.trim_start_matches(['*', '_']).split([' ', '*', ':']).next().unwrap_or("")
}

/// It opens with `2031-05-17` or `v1.2.0`.
fn is_dated(text: &str) -> bool {
    let first = first_word(text).trim_matches(['[', ']']);
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let parts: Vec<&str> = first.trim_start_matches('v').split(['-', '.', '/']).collect();
    // "2.1.3 Rules" is a numbered section.
    let is_marked = parts[0].len() == 4 || first.starts_with('v') || text.starts_with('[');
    parts.len() > 1 && is_marked && parts.into_iter().all(is_number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_dates_and_versions_from_section_numbers() {
        for text in ["2031-05-17: moved", "**v1.2** notes", "[0.4.0] - today"] {
            assert!(is_dated(text), "{text}");
        }
        for text in ["2.1.3 Rules", "2031", "`v1/`", ""] {
            assert!(!is_dated(text), "{text}");
        }
    }

    #[test]
    fn tells_a_citation_from_a_route() {
        for before in ["- `cart/` keeps the basket. See ", "- **Duties** (see also: "] {
            assert!(is_citation(before), "{before}");
        }
        assert!(is_citation(&format!("- `cart/` {}Rules: ", "keeps the basket. ".repeat(21))));
        for before in ["- `cart/` → see ", "- When changing basket logic in `cart/`, see ", "- `cart/` holds baskets: "]
        {
            assert!(!is_citation(before), "{before}");
        }
    }
}
