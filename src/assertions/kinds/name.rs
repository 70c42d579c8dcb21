//! A name from the code. Being absent is no evidence: most such names belong to a library, a protocol or an example.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use heck::{ToLowerCamelCase, ToPascalCase, ToSnakeCase};
use rayon::prelude::*;

use crate::assertions::Assertions;
use crate::assertions::kind::{Assertion, Break, Kind, Loss, Tie, Verdict, Witness};
use crate::assertions::mention::{self, Setting, Stretch};
use crate::model::code::STALE_SYMBOL;
use crate::model::finding::Finding;
use crate::model::path;
use crate::model::place::Place;
use crate::model::tree::{FileId, Tree};
use crate::project::Project;
use crate::project::code::{self, Findings, Search, Sighting};
use crate::project::definition::{self, Use};
use crate::project::rename;
use crate::prose::cues;
use crate::prose::phrase::occurrences;
use crate::prose::word_list::Words;
use crate::prose::words::{AGENT_FOLDERS, EXTENSIONS, FETCHING_RUNNERS, FOREIGN_FOLDERS, NEGATING};
use crate::rule::{About, Example, Rule};
use crate::syntax::markdown::Document;
use crate::syntax::text::Text;

pub static RULE: Rule<Assertions> = Rule {
    about: About {
        code: STALE_SYMBOL,
        kind: Some(Names::NAME),
        why: "An agent that is told of a function, type, variable, key or flag which is gone will look for it, or write it \
              anew. A name is reported only if the project defined it, and no code has it now or it is marked as deprecated.",
        remedy: "Write the new name, or remove the sentence.",
        example: Example {
            given: &[("CLAUDE.md", "Prices come from `fare_table`.\n")],
            before: &[("src/fares.py", "price_list = {}\n")],
            after: &[("src/fares.py", "fare_table = {}\n")],
        },
    },
    check: |_, assertions| assertions.reported(Names::NAME),
};

const LENGTHS: Range<usize> = 5..120;
/// Two people seldom hit on the same name if it has more words than this.
const MOST_COMMON_WORDS: usize = 2;
/// The lines on each side of a name that show what it is about.
const LINES_AROUND: u32 = 5;
/// A flag that is given to one of these is not the project's.
static OTHERS_PROGRAMS: Words = Words::new("git|gh|docker|kubectl|curl");
/// A name that starts with one of these is made up for a sample.
static MADE_UP: Words = Words::new("my|your|foo|some|example|sample|new|old|other|another");

/// Ways to write a name, which a linter's settings spell out too.
static CASINGS: Words = Words::new(
    "camelcase|pascalcase|snake_case|kebab-case|constant_case|upper_case|upper_snake_case|screaming_snake_case",
);

static DEPRECATING: Words = Words::new("deprecat*|obsolete|legacy");
static OF_TESTS: Words = Words::new("test|tests|spec|specs|suite|stories|conftest|e2e");

pub struct Names(Search);

pub struct Name {
    /// What the code must have done with it. A word of a sample could be any variable's.
    least: Use,
    /// How else the code may spell it: the two parts of `Fare::Table`, or the `dry_run` of `--dry-run`.
    others: Vec<String>,
    /// It is short, and stands in a sample or after a dot. Any code could have such a method or variable.
    is_anyones: bool,
}

impl Kind for Names {
    type Detail = Name;
    const NAME: &'static str = "name";
    const SEARCHES_CODE: bool = true;

    fn new(_: &[&Project<'_>]) -> Self {
        Self(Search::new([].into_iter()))
    }

    fn find(&self, document: &Arc<Document>, _: &Project<'_>) -> Vec<Assertion<Name>> {
        let stretches = mention::stretches(document);
        let mut variables = HashSet::new();
        let mut found = Vec::new();
        for stretch in &stretches {
            for range in identifiers(stretch) {
                let (before, name, after) =
                    (&stretch.text[..range.start], &stretch.text[range.clone()], &stretch.text[range.end..]);
                let is_in_span = stretch.setting == Setting::Span;
                let is_shouted = !name.contains(char::is_lowercase);
                let is_declared = stretch.setting == Setting::Code
                    && definition::use_at("", stretch.text.as_bytes(), range.clone()) == Some(Use::Defined)
                    && (!after.starts_with('(') || after.ends_with(['{', ':']));
                let is_computed =
                    stretch.setting == Setting::Code && (after.starts_with("=$(") || after.starts_with("=\"$("));
                if is_computed
                    || (!is_in_span && !is_shouted && (is_declared || definition::is_variable(before, after)))
                {
                    variables.insert(name);
                }
                // A comment in a sample has no sentence that cues could be read from.
                let is_denied = stretch.setting == Setting::Code
                    && before.split_whitespace().next_back().is_some_and(|it| NEGATING.has(it))
                    && (before.contains("//") || before.contains('#'));
                // A sample of how to write a test or a comment names things of its own.
                let is_own_test = !is_in_span && after.starts_with('(') && name.to_lowercase().starts_with("test");
                let is_in_doc_comment = stretch.setting == Setting::Code && before.trim_start().starts_with("* ");
                let mut programs = before.split_whitespace().take(2);
                let is_others_flag =
                    before.ends_with("--") && programs.any(|it| FETCHING_RUNNERS.has(it) || OTHERS_PROGRAMS.has(it));
                if is_own_test || is_in_doc_comment || is_denied || is_others_flag || CASINGS.has(name) {
                    continue;
                }
                let is_key = before.trim_matches([' ', '-', '"']).is_empty()
                    && after.trim_start_matches(['?', '"']).starts_with(':');
                // `mime.getType` and `Settings` could be anyone's key or variable.
                let receiver = before.strip_suffix('.').and_then(|it| it.rsplit([' ', '(', '[', '{']).next());
                let is_loose = receiver.is_some_and(|it| it.starts_with(char::is_lowercase))
                    || (!is_compound(name) && !name.contains(['-', ':']));
                let is_telling = (is_in_span && !is_loose)
                    || is_shouted
                    || is_key
                    || name.contains(['-', ':'])
                    || matches!(stretch.setting, Setting::Prose | Setting::Heading);
                let others = match name.split_once("::") {
                    Some((owner, member)) => vec![owner.to_owned(), member.to_owned()],
                    None if name.contains('-') => {
                        vec![name.to_snake_case(), name.to_lower_camel_case(), name.to_pascal_case()]
                    }
                    None => Vec::new(),
                };
                let is_anyones = !is_shouted
                    && (stretch.setting == Setting::Code || receiver.is_some())
                    && name.to_snake_case().split('_').count() <= MOST_COMMON_WORDS;
                let written =
                    &stretch.text[if before.ends_with("--") { range.start - 2 } else { range.start }..range.end];
                let detail = Name { least: if is_telling { Use::Spelt } else { Use::Deprecated }, others, is_anyones };
                found.push(Assertion {
                    word: name.to_owned(),
                    is_incidental: !is_in_span,
                    ..Assertion::of(document, written, detail)
                });
            }
        }
        found.retain(|it| !it.is_incidental || !variables.contains(it.word.as_str()));
        found
    }

    fn expect(&mut self, assertions: &[&Assertion<Name>]) {
        self.0 =
            Search::new(assertions.iter().flat_map(|it| it.detail.others.iter().chain([&it.word])).map(String::as_str));
    }

    fn verify(&self, assertions: &[&Assertion<Name>], project: &Project<'_>) -> Vec<Verdict> {
        let (findings, tree) = (self.0.in_project(project), project.tree());
        let verdict = |assertion: &&Assertion<Name>| {
            let own = self.0.sightings(&findings, &assertion.word);
            let (witness, is_used) = match &assertion.detail.others[..] {
                [owner, member] => (self.member(&findings, tree, owner, member), !own.is_empty()),
                others => {
                    let counts = |(file, it): &&(FileId, Sighting)| {
                        let needs_real_code = assertion.is_incidental || it.usage < Use::Deprecated;
                        let file = tree.path(*file);
                        !(FOREIGN_FOLDERS.names_folder_of(file)
                            || needs_real_code && is_made_up_in(file, &assertion.word)
                            || (it.usage == Use::Spelt && is_for_an_agent(file)))
                    };
                    let best = own.iter().take_while(|(_, it)| it.usage >= assertion.detail.least).find(counts);
                    (best, !own.is_empty() || others.iter().any(|it| !self.0.sightings(&findings, it).is_empty()))
                }
            };
            match witness {
                Some((file, it))
                    if it.usage == Use::Deprecated
                        && !assertion.is_incidental
                        && !DEPRECATING.found_in(assertion.line()) =>
                {
                    Verdict::Contradicted {
                        actual: "deprecated".to_owned(),
                        witness: Place::line(tree.path(*file), it.line),
                    }
                }
                Some((file, it)) => Verdict::Holds { witness: Place::line(tree.path(*file), it.line) },
                None if is_used => Verdict::Unknown,
                None if findings.is_complete => Verdict::Absent,
                None => Verdict::Unread,
            }
        };
        assertions.par_iter().map(verdict).collect()
    }

    fn became(&self, assertion: &Assertion<Name>, change: &Break<'_, '_>, now: &Project<'_>) -> Option<String> {
        let (owner, name) = assertion.word.split_at(assertion.word.rfind("::").map_or(0, |at| at + 2));
        let moved = (change.whereabouts)(&change.witness.file);
        Some(format!(
            "{owner}{}",
            rename::of(name, &change.witness.file, moved.as_deref(), [change.before, change.after], now)?
        ))
    }

    /// A key or a string may be another program's, and a test's method may be its framework's. Variables and flags are
    /// nearly always the project's own.
    fn tie(&self, assertion: &Assertion<Name>, &Witness { file, read }: &Witness<'_>) -> Tie {
        let Assertion { word, subject, detail, .. } = assertion;
        let is_own = !word.contains(char::is_lowercase) || subject.starts_with("--");
        let code = (!is_own || assertion.is_in_general_advice).then(read).flatten();
        let best = code.as_ref().and_then(|code| Some((code, definition::best_use(code, word)?)));
        match best {
            _ if cues::give_as_an_instance(&assertion.document, &assertion.markup) => Tie::Chance,
            Some((code, (usage, line))) if detail.is_anyones && is_namesake(assertion, code, usage, line) => {
                Tie::Chance
            }
            Some((_, (Use::Spelt, _)))
                if assertion.is_in_general_advice && !subject.starts_with("--") && !assertion.names(file) =>
            {
                Tie::Chance
            }
            Some((_, (Use::Spelt, _))) if !is_own => Tie::Loose,
            _ if is_made_up_in(file, word) => Tie::Loose,
            _ => Tie::Firm,
        }
    }

    fn finding(&self, assertion: &Assertion<Name>, verdict: &Verdict, loss: Option<&Loss>) -> Finding {
        let left = loss.map_or(String::new(), |loss| format!(": it left `{}`{}", loss.witness.file, loss.when()));
        let message = match verdict {
            Verdict::Contradicted { .. } => {
                format!("`{}` was deprecated{}", assertion.subject, loss.map_or(String::new(), Loss::when))
            }
            _ => format!("`{}` is nowhere in the code{left}", assertion.subject),
        };
        let finding = assertion.finding(STALE_SYMBOL, message).label("named here");
        assertion.offering(finding, &assertion.word, loss, "write its new name, or remove the sentence")
    }
}

impl Names {
    /// A file that has the member, and that defines its owner or is named after it.
    fn member<'f>(
        &self,
        findings: &'f Findings,
        tree: &Tree,
        owner: &str,
        member: &str,
    ) -> Option<&'f (FileId, Sighting)> {
        let (owners, folder) = (self.0.sightings(findings, owner), owner.to_snake_case());
        self.0.sightings(findings, member).iter().find(|(file, it)| {
            let defines_owner = owners.iter().any(|(other, it)| other == file && it.usage >= Use::Deprecated);
            defines_owner
                || (it.usage >= Use::Deprecated && tree.path(*file).split(['/', '.']).any(|part| part == folder))
        })
    }
}

/// Whether `line` of `code` has only a variable of this name, or a member that nothing ties to the text.
fn is_namesake(assertion: &Assertion<Name>, code: &Text, usage: Use, line: u32) -> bool {
    let line = code.line(line);
    let is_variable = line.split_once(&assertion.word).is_some_and(|(before, after)| {
        definition::is_variable(before, after) && !after.contains("=>") && !after.contains("function")
    });
    let is_member = usage == Use::Spelt || line.starts_with([' ', '\t']);
    (is_variable && assertion.word.starts_with(char::is_lowercase)) || (is_member && !is_tied_to(assertion, code))
}

/// Whether the document names the file of `code`, or the lines around the assertion have another of its names.
fn is_tied_to(assertion: &Assertion<Name>, code: &Text) -> bool {
    let Assertion { document, place, word, .. } = assertion;
    let mut lines =
        (place.line.saturating_sub(LINES_AROUND).max(1)..=place.line + LINES_AROUND).map(|it| document.text.line(it));
    let is_shared = |name: &str| name != word && is_compound(name) && occurrences(&code.content, name).next().is_some();
    assertion.names(&code.path)
        || lines.any(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_').any(is_shared))
}

/// An agent's settings and hooks spell out the agent's own tools and keys.
fn is_for_an_agent(file: &str) -> bool {
    path::parent(file).split('/').any(|folder| AGENT_FOLDERS.opens(folder)) && !file.contains("/skills/")
}

/// Tests make up the same names as a document's own samples do.
fn is_made_up_in(file: &str, name: &str) -> bool {
    let is_of_tests = |text: &str| text.to_snake_case().split('_').any(|word| OF_TESTS.has(word));
    is_of_tests(file) && !is_of_tests(name)
}

/// The words of a stretch that can only be names from code. A path is another kind's.
fn identifiers(&Stretch { text, setting }: &Stretch<'_>) -> Vec<Range<usize>> {
    let (bytes, mut found, mut taken) = (text.as_bytes(), Vec::new(), 0);
    code::for_each_word(bytes, |word| {
        if word.start < taken {
            return;
        }
        let joined = code::joined(bytes, word.clone());
        if let Some(range) = joined.clone().filter(|it| text[it.clone()].contains('-')) {
            taken = range.end;
            let is_flag = text[..range.start].ends_with("--") || text[..range.start].contains("--features");
            let is_lower = !text[range.clone()].contains(char::is_uppercase);
            let is_named = is_flag || (setting == Setting::Span && range.len() == text.len());
            found.extend((is_named && is_lower && !is_in_path(text, &range)).then_some(range));
            return;
        }
        let (before, name, after) = (&text[..word.start], &text[word.clone()], &text[word.end..]);
        let qualified = joined.filter(|it| is_capitalised(name) && is_capitalised(&text[word.end + 2..it.end]));
        found.extend(qualified);
        // `get_*` and `{name}_tool` are patterns.
        let is_placeholder = before.ends_with('<')
            && after.starts_with('>')
            && (!name.contains(char::is_lowercase) || (setting == Setting::Span && before.ends_with(" <")));
        let is_part = is_placeholder
            || (before.ends_with('{') && !before.ends_with("${") && after.starts_with('}') && setting != Setting::Code)
            || before.ends_with('}')
            || (before.ends_with(['*', '>']) && name.starts_with('_'))
            || (after.starts_with('*') && !after.starts_with("**"))
            || name.ends_with('_')
            || (setting == Setting::Span && before.ends_with('*'));
        let stands_alone =
            setting == Setting::Span && (after.starts_with('(') || (name == text && is_capitalised(name)));
        let is_named =
            LENGTHS.contains(&name.len()) && !bytes[word.start].is_ascii_digit() && (is_compound(name) || stands_alone);
        if is_named
            && !is_part
            && !is_in_path(text, &word)
            && ((setting == Setting::Span && !text.contains(' ')) || !is_made_up(name))
        {
            found.push(word);
        }
    });
    found
}

fn is_in_path(text: &str, name: &Range<usize>) -> bool {
    let (before, after) = (&text[..name.start], &text[name.end..]);
    let is_in_word = |letter: char| letter.is_alphanumeric() || "._-".contains(letter);
    let whole = &text[name.start..name.end + after.find(|it| !is_in_word(it)).unwrap_or(after.len())];
    before.trim_end_matches(is_in_word).ends_with(['/', '\\']) && !before.ends_with("</")
        || after.trim_start_matches(is_in_word).starts_with('/') && !after.starts_with("/>")
        || path::extension(whole.trim_end_matches('.')).is_some_and(|ending| EXTENSIONS.has(ending))
}

fn is_made_up(name: &str) -> bool {
    name.to_snake_case().split('_').next().is_some_and(|first| MADE_UP.has(first) && !name.starts_with("New"))
}

/// `tide_table`, `TIDE_TABLE`, `tideTable` or `HTTPTable`.
pub(super) fn is_compound(name: &str) -> bool {
    name.trim_matches('_').contains('_')
        || (name.chars().skip(1).any(char::is_uppercase) && name.contains(char::is_lowercase))
}

fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(text: &str) -> Vec<&str> {
        identifiers(&Stretch { text, setting: Setting::Span }).into_iter().map(|range| &text[range]).collect()
    }

    #[test]
    fn a_span_names_what_only_code_would_be_called() {
        assert_eq!(of("TideTable::high_water(port)"), ["TideTable", "high_water"]);
        assert_eq!(of("TIDE_PORT=dover tides --dry-run"), ["TIDE_PORT", "dry-run"]);
        assert_eq!(of("Tide::Table"), ["Tide::Table"]);
        assert_eq!(of("Harbour"), ["Harbour"]);
        assert_eq!(of("launch()"), ["launch"]);
        for other in ["harbour", "tide_table.py", "src/tide_table", "tide_*", "{port}_tides", "a_b", "é", "", "a..b"] {
            assert_eq!(of(other), [""; 0], "{other}");
        }
    }
}
