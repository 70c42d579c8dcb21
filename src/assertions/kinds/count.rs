//! A number of things, where the passage names the folder or the list that holds them.

use std::ops::Range;
use std::sync::Arc;
use std::sync::LazyLock;

use regex::Regex;

use crate::agents::dialect;
use crate::assertions::Assertions;
use crate::assertions::kind::{Assertion, Break, Kind, Loss, Verdict};
use crate::assertions::mention;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::path;
use crate::model::place::Place;
use crate::model::tree::Tree;
use crate::project::{Project, manifests};
use crate::prose::cues::Cue;
use crate::prose::phrase::occurrences;
use crate::prose::word_list::Words;
use crate::prose::words::{AS_OF, INDEX_NAMES};
use crate::rule::{About, Example, Rule};
use crate::syntax::markdown::BlockKind;
use crate::syntax::markdown::Document;

pub const CODE: Code = Code::defect(
    "stale_count",
    Level::Warning,
    Owner::Prose,
    "A count in the instructions no longer agrees with what it counts.",
);

pub static RULE: Rule<Assertions> = Rule {
    about: About {
        code: CODE,
        kind: Some(Counts::NAME),
        why: "An agent that is told of three plugins stops looking after the third. A number is reported only if it once \
              agreed with the folder or the list that its passage names.",
        remedy: "Write the new number, or leave the number out.",
        example: Example {
            given: &[
                ("CLAUDE.md", "`lang/` has 3 locales.\n"),
                ("lang/de.json", "{}"),
                ("lang/fr.json", "{}"),
                ("lang/nl.json", "{}"),
            ],
            before: &[("lang/pt.json", "{}")],
            after: &[],
        },
    },
    check: |_, assertions| assertions.reported(Counts::NAME),
};

const NUMBERS: [&str; 10] = ["three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
/// A smaller number agrees with some folder by chance.
const LEAST: usize = 3;
/// A large number only tells of size, so it may be off by one in this many.
const THINGS_PER_SLIP: usize = 100;
const MOST_FOLDERS: usize = 4;
/// A folder that stands further from the number is counted only if it is called after the things.
const WORDS_AROUND: usize = 6;
/// What is counted in these is not in a folder.
static UNITS: Words = Words::new(
    "lines|times|seconds|minutes|hours|days|weeks|months|years|spaces|characters|chars|bytes|tokens|words|levels|retries|\
     attempts|results|is|was|has|as|its|this|ms|passes|uses|ways",
);
/// After one of these, a number is a limit, an estimate or a label.
static VAGUE: Words = Words::new(
    "about|around|roughly|approximately|over|under|than|to|most|least|max|maximum|top|first|last|step|phase|version|every|per|e.g",
);
/// Among commands or services, a file of such a name is not one of them.
static SHARED: Words = Words::new("common|shared|helpers|utils|types|base|constants");

pub struct Counts;

pub struct Count {
    number: usize,
    written: String,
    folders: Vec<String>,
    /// Its sentence introduces a list, which may be what it counts.
    has_list: bool,
}

impl Kind for Counts {
    type Detail = Count;
    const NAME: &'static str = "count";
    const HARMLESS_WITH: &'static [Cue] = &[Cue::Former, Cue::Quoted];

    fn new(_: &[&Project<'_>]) -> Self {
        Self
    }

    fn find(&self, document: &Arc<Document>, project: &Project<'_>) -> Vec<Assertion<Count>> {
        static COUNTED: LazyLock<Option<Regex>> = LazyLock::new(|| {
            Regex::new(&format!(r"(?-u)(?:^|[ (*|])(?<all>(?<number>\d{{1,3}}|(?i:{}))(?: [A-Za-z][\w-]*){{0,2}}? (?<noun>[A-Za-z][\w-]*s))\b", NUMBERS.join("|"))).ok()
        });
        let (text, home) = (&document.text, dialect::home(document.path()));
        let lines = text
            .content
            .lines()
            .flat_map(|line| COUNTED.iter().flat_map(move |it| it.captures_iter(line)).map(move |found| (line, found)));
        let assertion = |(line, found): (&str, regex::Captures<'_>)| {
            let (all, written) = (found.name("all")?, found.name("number")?.as_str());
            let number = written
                .parse()
                .ok()
                .or_else(|| Some(NUMBERS.iter().position(|it| it.eq_ignore_ascii_case(written))? + LEAST))?;
            let previous =
                line[..all.start()].trim_end_matches([' ', '*', '(', '.', ',']).rsplit(' ').next().unwrap_or_default();
            let is_unit = all
                .as_str()
                .split(' ')
                .skip(1)
                .any(|word| UNITS.has(word) || ["of", "in", "and", "or", "to"].contains(&word));
            // "Svelte 5 components".
            let is_a_version = || {
                let key = manifests::key(previous);
                previous.contains(char::is_uppercase)
                    && project
                        .manifests()
                        .called(&key)
                        .any(|(_, it)| it.version.trim_start_matches(['^', '~']).starts_with(written))
            };
            if number < LEAST || is_unit || VAGUE.has(previous) || AS_OF.found_in(line) || is_a_version() {
                return None;
            }
            let has_list = items_after(document, text.range_of(all.as_str()).start).is_some();
            let words = words_about(line, all.range(), found.name("noun")?.as_str());
            let folders = folders_among(words, home, project.tree());
            let counted = folders.first().map_or("the list", String::as_str);
            let key = format!("{} in {counted}", all.as_str());
            let is_placed = has_list || !folders.is_empty();
            let detail = Count { number, written: written.to_owned(), folders, has_list };
            is_placed.then(|| Assertion { key, is_incidental: true, ..Assertion::of(document, all.as_str(), detail) })
        };
        lines.filter_map(assertion).collect()
    }

    fn verify(&self, assertions: &[&Assertion<Count>], project: &Project<'_>) -> Vec<Verdict> {
        let verdict = |assertion: &&Assertion<Count>| {
            let (tallies, number) = (tallies(assertion, project), assertion.detail.number);
            let is_close = |(_, count): &(String, Option<usize>)| {
                count.is_some_and(|it| it.abs_diff(number) * THINGS_PER_SLIP <= number)
            };
            match tallies.iter().find(|(_, count)| *count == Some(number)) {
                Some((path, _)) => Verdict::Holds { witness: Place::file(path) },
                None if tallies.iter().all(|(_, count)| count.is_none()) || tallies.iter().any(is_close) => {
                    Verdict::Unknown
                }
                None => Verdict::Absent,
            }
        };
        assertions.iter().map(verdict).collect()
    }

    /// Today's number, by the way of counting that gave the old one.
    fn became(&self, assertion: &Assertion<Count>, change: &Break<'_, '_>, now: &Project<'_>) -> Option<String> {
        let way =
            tallies(assertion, change.before).iter().position(|(_, count)| *count == Some(assertion.detail.number))?;
        let count = tallies(assertion, now).get(way)?.1?;
        let word = count
            .checked_sub(LEAST)
            .and_then(|it| NUMBERS.get(it))
            .filter(|_| assertion.detail.written.starts_with(char::is_lowercase));
        Some(word.map_or(count.to_string(), |word| (*word).to_owned()))
    }

    fn finding(&self, assertion: &Assertion<Count>, _: &Verdict, loss: Option<&Loss>) -> Finding {
        let folder = loss.map(|it| &*it.witness.file).or(assertion.detail.folders.first().map(String::as_str));
        let counted =
            folder.filter(|it| **it != *assertion.place.file).map_or("its list".to_owned(), |it| format!("`{it}/`"));
        let when = loss.map_or(String::new(), |loss| format!(": that changed{}", loss.when()));
        let finding = assertion
            .finding(CODE, format!("`{}` does not agree with {counted}{when}", assertion.subject))
            .label("counted here");
        assertion.offering(finding, &assertion.detail.written, loss, "count again, or leave the number out")
    }
}

/// The words of its sentence that may name where the `things` at `count` are.
fn words_about<'a>(line: &'a str, count: Range<usize>, things: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let before = line[..count.start].rsplit(". ").next().unwrap_or_default().split_whitespace().rev();
    let after = line[count.end..].split(". ").next().unwrap_or_default().split_whitespace();
    let thing = things.trim_end_matches(['i', 'e', 's']).to_lowercase();
    let words = before.enumerate().chain(after.enumerate());
    words.filter(move |(far, word)| *far < WORDS_AROUND || word.to_lowercase().contains(&thing)).map(|(_, word)| word)
}

/// The folders that these words name, as a span, a glob or an entry of a tree.
fn folders_among<'a>(words: impl Iterator<Item = &'a str>, home: &str, tree: &Tree) -> Vec<String> {
    let words =
        words.flat_map(|word| word.split(|letter| "`()[],|".contains(letter))).filter(|word| word.contains('/'));
    let written = words.map(|word| {
        word.find(['*', '<', '{'])
            .map_or(word, |at| path::parent(&word[..at]))
            .trim_start_matches("./")
            .trim_matches('/')
    });
    let resolve = |folder: &str| {
        let exact = [home, ""].iter().filter_map(|base| path::join(base, folder)).find(|it| tree.has_folder(it));
        let ending = || {
            tree.ending_under(folder, home)
                .filter(|it| tree.has_folder(it))
                .take(MOST_FOLDERS + 1)
                .map(str::to_owned)
                .collect()
        };
        Some(exact.map_or_else(ending, |it| vec![it])).filter(|all: &Vec<String>| all.len() <= MOST_FOLDERS)
    };
    // An agent's or a tool's folder holds things of many kinds.
    written
        .filter(|it| !it.is_empty() && (it.contains('/') || !it.starts_with('.')))
        .take(MOST_FOLDERS)
        .filter_map(resolve)
        .flatten()
        .collect()
}

/// How many items the list has that the sentence at `offset` introduces, with a colon.
fn items_after(document: &Document, offset: usize) -> Option<usize> {
    let at = document.blocks.partition_point(|block| block.range.start <= offset).checked_sub(1)?;
    let (lead_in, first) = (&document.blocks[at], document.blocks.get(at + 1).filter(|it| it.lead_in == Some(at))?);
    let rest = document.text.slice(&(offset..lead_in.range.end));
    let series =
        mention::series(first).filter(|_| rest.trim_end_matches('*').ends_with(':') && !rest.contains(". "))?;
    let within = document.blocks[at + 1..].iter().take_while(|block| block.lead_in.is_some());
    let header = usize::from(matches!(first.kind, BlockKind::Cell { .. }));
    Some(within.filter(|block| mention::series(block) == Some(series)).count() - header)
}

/// Each path with each way of counting what it holds, always in the same order. `None` where the path is not there.
fn tallies(assertion: &Assertion<Count>, project: &Project<'_>) -> Vec<(String, Option<usize>)> {
    let (tree, file) = (project.tree(), &*assertion.place.file);
    let listed = assertion.detail.has_list.then(|| {
        let text = project.sources.peek(file).ok();
        let places: Vec<usize> = text.iter().flat_map(|it| occurrences(&it.content, &assertion.subject)).collect();
        let document = project.sources.glance_at_markdown(file).ok().filter(|_| places.len() == 1);
        (file.to_owned(), document.and_then(|it| items_after(&it, places[0])))
    });
    let counts_files = assertion.subject.ends_with("files") || assertion.subject.ends_with("modules");
    let is_thing = |entry: &&str| {
        let name = path::file_name(entry);
        !name.starts_with(['.', '_'])
            && (counts_files || !SHARED.has(path::stem(name)))
            && !INDEX_NAMES.has(path::stem(name))
            && !["mod.rs", "AGENTS.md", "CLAUDE.md"].contains(&name)
    };
    let ways = |folder: &String| {
        let children: Vec<&str> = tree.children(folder).into_iter().filter(is_thing).collect();
        let files: Vec<&&str> = children.iter().filter(|it| tree.has_file(it)).collect();
        let without_tests = files.iter().filter(|it| !path::file_name(it).contains("test")).count();
        let all_files = tree.children(folder).into_iter().filter(|it| tree.has_file(it)).count();
        let counts = [
            children.len() - files.len(),
            without_tests,
            files.len(),
            children.len(),
            all_files,
            tree.under(folder).len(),
        ];
        counts.map(|count| (folder.clone(), tree.has_folder(folder).then_some(count)))
    };
    listed.into_iter().chain(assertion.detail.folders.iter().flat_map(ways)).collect()
}
