//! What two twins must share: their lines, but for titles, layout and the names of agents.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::agents::extensions;
use crate::model::agent::Agent;
use crate::model::path;
use crate::prose::word_list::Words;
use crate::syntax::front_matter;

/// A line near the top that holds one of these says whom the file is for, or how it is kept.
static PREAMBLE: Words =
    Words::new("this file|this document|provides guidance|guidance for|guidance to|in sync|mirror*|generated");
const PREAMBLE_LINES: usize = 6;
/// Of a skill's front matter, these are for every agent. The other keys are one agent's own.
const SHARED_KEYS: [&str; 2] = ["name", "description"];
/// An agent's title that may open any sentence.
static EVERYDAY_WORDS: Words = Words::new("continue|cursor|augment|warp");
const ANY_AGENT: &str = "\u{1}";

/// An agent's name, file or folder, or the words that stand for any agent.
static AGENT_NAME: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let agents = Agent::all();
    let folders =
        agents.clone().flat_map(|agent| extensions::of(agent).skills.folders).map(|it| path::parent(it).to_lowercase());
    let titles = agents.map(|agent| agent.title().to_lowercase());
    let names = titles.flat_map(|title| [title.split(' ').next().unwrap_or("").to_owned(), title]);
    let mut names: Vec<String> =
        names.chain(folders.map(|it| it.trim_start_matches('.').to_owned())).map(|it| regex::escape(&it)).collect();
    names.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
    names.dedup();
    let any = r"(?:ai )?(?:coding )?(?:agents?|assistants?)";
    let pattern = format!(
        r"(?-u:\b|_)(?:(?:openai |github |google )?(?:{})(?: code| cli)?|{any})(?-u:\b|_)(?: \([a-z./]+\))?",
        names.join("|")
    );
    Regex::new(&pattern).ok()
});

#[derive(Clone)]
pub struct Line {
    /// From 1.
    pub number: u32,
    /// What is compared.
    pub key: String,
    /// It names a particular agent, or stands under a heading that does, and so may rightly be in one file alone.
    pub is_for_one_agent: bool,
}

pub fn lines(content: &str) -> Vec<Line> {
    let body = front_matter::locate(content).map_or(0, |(_, body)| content[..body].lines().count());
    let (mut lines, mut is_shared, mut seen) = (Vec::new(), false, 0);
    let (mut agent_section, mut paragraph) = (None, 0);
    for (index, line) in content.lines().enumerate().filter(|(_, line)| line.contains(char::is_alphanumeric)) {
        if index < body {
            if !line.starts_with([' ', '\t', '-']) {
                is_shared = line.split_once(':').is_some_and(|(key, _)| SHARED_KEYS.contains(&key));
            }
            if !is_shared {
                continue;
            }
        } else {
            seen += 1;
            let is_title = seen <= PREAMBLE_LINES && line.starts_with("# ");
            let is_comment = line.starts_with("<!--") && line.trim_end().ends_with("-->");
            if is_title || is_comment || (seen <= PREAMBLE_LINES && PREAMBLE.found_in(line)) {
                continue;
            }
        }
        let key = key(line);
        let names_one = key.contains(ANY_AGENT) && names_an_agent(line);
        let depth = line.bytes().take_while(|byte| *byte == b'#').count();
        if depth > 1 && agent_section.is_none_or(|open| depth <= open) {
            agent_section = names_one.then_some(depth);
        }
        // What a paragraph says of one agent may be wrapped over several lines.
        let number = index as u32 + 1;
        let opens_block = line.trim_start().starts_with(|it: char| "#-*|>".contains(it) || it.is_ascii_digit());
        if opens_block || lines.last().is_none_or(|last: &Line| last.number + 1 != number) {
            paragraph = lines.len();
        }
        let is_for_one_agent =
            names_one || agent_section.is_some() || lines[paragraph..].iter().any(|it| it.is_for_one_agent);
        lines[paragraph..]
            .iter_mut()
            .rev()
            .take_while(|it| is_for_one_agent && !it.is_for_one_agent)
            .for_each(|it| it.is_for_one_agent = true);
        lines.push(Line { number, key, is_for_one_agent });
    }
    lines
}

/// Its words alone, so that a formatter's padding, bullets, quotes and folded YAML change nothing.
fn key(line: &str) -> String {
    // Each copy reaches a file from its own folder.
    static FOLDERS_OF_A_LINK: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"\]\(\.\.?/(?:[^()/]+/)*").ok());
    let lower = FOLDERS_OF_A_LINK.as_ref().map_or(line.into(), |it| it.replace_all(line, "](")).to_lowercase();
    let named = AGENT_NAME.as_ref().map_or(lower.as_str().into(), |name| name.replace_all(&lower, ANY_AGENT));
    // One agent calls a skill with `/`, and another with `$`.
    let words = named.split(|c: char| c.is_whitespace() || "*_`\"'|/$\\".contains(c));
    words.filter(|word| !matches!(*word, "" | "-" | ">" | ">-")).collect::<Vec<_>>().join(" ")
}

/// Whether the texts are the same, however they are wrapped.
pub fn are_alike(one: &[Line], other: &[Line]) -> bool {
    fn words(lines: &[Line]) -> impl Iterator<Item = &str> {
        lines.iter().flat_map(|line| line.key.split(' '))
    }
    words(one).eq(words(other))
}

/// For each side, the lines that the other lacks. A line that only moved is not among them.
pub fn differing(sides: &[Vec<Line>; 2]) -> [Vec<&Line>; 2] {
    [0, 1].map(|side| {
        let mut others: HashMap<&str, usize> = HashMap::new();
        sides[1 - side].iter().for_each(|line| *others.entry(&line.key).or_default() += 1);
        let is_unmatched =
            |line: &&Line| others.get_mut(line.key.as_str()).filter(|left| **left > 0).map(|left| *left -= 1).is_none();
        sides[side].iter().filter(is_unmatched).collect()
    })
}

/// By its title, or by its own folder.
fn names_an_agent(line: &str) -> bool {
    let words = line.split(|c: char| !c.is_alphanumeric() && c != '.').map(|word| word.trim_end_matches('.'));
    words.filter(|word| !word.is_empty()).enumerate().any(|(index, word)| {
        let is_named = |name: &str| match word.strip_prefix('.') {
            Some(folder) => folder.eq_ignore_ascii_case(name),
            None => word == name && (index > 0 || !EVERYDAY_WORDS.has(word)),
        };
        Agent::all().filter_map(|agent| agent.title().split(' ').next()).any(is_named)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_layout_and_agents_make_no_difference() {
        let one =
            "# CLAUDE.md\n\nThis file guides Claude Code.\n\n* Claude Code weighs the flour,\n  see `.claude/notes`.\n";
        let other = "# AGENTS.md\n\n- Codex weighs the flour, see `.agents/notes`.\n";
        assert!(are_alike(&lines(one), &lines(other)));
        assert!(!are_alike(&lines(one), &lines(&other.replace("flour", "salt"))));
    }

    #[test]
    fn only_the_shared_keys_of_a_header_count() {
        let one = "---\nname: knead\nallowed-tools:\n  - Read\n---\nFold.\n";
        assert!(are_alike(&lines(one), &lines("---\nname: \"knead\"\n---\nFold.\n")));
        assert!(are_alike(&lines(one), &lines("---\nname: >-\n  knead\n---\nFold.\n")));
        assert!(!are_alike(&lines(one), &lines("---\nname: mix\n---\nFold.\n")));
    }
}
