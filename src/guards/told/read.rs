//! Finds the commands in a document that ask a runner for a task.

use std::ops::Range;

use super::doubt::{self, Doubt, Surroundings};
use crate::guards::read::sentence::{Word, words};
use crate::model::place::Place;
use crate::syntax::markdown::{Block, Document, Fence, InlineKind};
use crate::tasks::command_line::{self, TaskCall};
use crate::tasks::file_kind;
use crate::tasks::step::descend;
use crate::tasks::task_file::Runner;
use crate::tasks::vocabulary::{MANAGER_COMMANDS, PLACEHOLDERS};

const PACKAGE_MANAGERS: [&str; 4] = ["npm", "pnpm", "yarn", "bun"];
const OTHER_RUNNERS: [&str; 11] =
    ["make", "just", "task", "mise", "poe", "node", "uv", "poetry", "pdm", "hatch", "rye"];
const SHELL_FENCES: [&str; 9] = ["", "sh", "bash", "shell", "zsh", "fish", "console", "shell-session", "powershell"];

/// One task of one command.
#[derive(Debug, Clone)]
pub struct Order {
    pub call: TaskCall,
    /// The whole command.
    pub written: String,
    pub place: Place,
    /// Where the task's name is spelt, if it stands on one line.
    pub name_place: Option<Place>,
    /// It follows another task, as `b` does in `make a b`.
    pub is_further: bool,
    /// Its own line says which folder it runs in.
    pub is_placed: bool,
    pub doubt: Doubt,
    /// Where its section starts.
    pub section: usize,
}

pub fn orders(document: &Document) -> Vec<Order> {
    let mut reader = Reader { document, surroundings: Surroundings::new(document), found: Vec::new() };
    for block in document.blocks.iter().filter(|block| names_a_runner(document.source(block))) {
        reader.block(block);
    }
    for fence in document.fences.iter().filter(|fence| SHELL_FENCES.contains(&fence.language.as_str())) {
        reader.fence(fence);
    }
    reader.found
}

fn names_a_runner(text: &str) -> bool {
    memchr::memchr2_iter(b' ', b'\n', text.as_bytes())
        .any(|space| PACKAGE_MANAGERS.iter().chain(&OTHER_RUNNERS).any(|runner| text[..space].ends_with(runner)))
}

struct Reader<'a> {
    document: &'a Document,
    surroundings: Surroundings<'a>,
    found: Vec<Order>,
}

/// A task as it stands in a line.
struct Spelt<'a> {
    call: TaskCall,
    command: &'a str,
    name: &'a str,
    is_further: bool,
    is_placed: bool,
}

impl Reader<'_> {
    fn block(&mut self, block: &Block) {
        let text = &self.document.text;
        let mut spelt: Vec<(Range<usize>, &str, Spelt<'_>)> = Vec::new();
        for span in block.inlines.iter().filter(|inline| inline.kind == InlineKind::Code) {
            let tasks = tasks_in(&span.text, &mut String::new());
            spelt.extend(tasks.into_iter().map(|task| (span.range.clone(), span.text.as_str(), task)));
        }
        if spelt.is_empty() && !self.document.source(block).contains(" run ") {
            return;
        }
        let words = words(self.document, block);
        for range in words.windows(3).filter_map(bare_command) {
            let line = text.slice(&range);
            spelt.extend(tasks_in(line, &mut String::new()).into_iter().map(|task| (range.clone(), line, task)));
        }
        let around = self.surroundings.of_block(block);
        for (range, line, task) in spelt {
            let first_from = |offset: usize| words.partition_point(|word| word.range.start < offset);
            let (first, end) = (first_from(range.start), first_from(range.end));
            let ends_sentence = words[first..end].last().is_some_and(|word| word.ends_sentence);
            let doubt = doubt::of_sentence(&words[..first], if ends_sentence { &[] } else { &words[end..] });
            let place = |part| text.place_of(&range, line, part);
            self.keep(&task, place(task.command), place(task.name), doubt.and(around), self.section(Some(block)));
        }
    }

    fn fence(&mut self, fence: &Fence) {
        let document = self.document;
        let source = document.text.slice(&fence.range);
        if !names_a_runner(source) {
            return;
        }
        let around = self.surroundings.of_fence(fence);
        let section = self.section(fence.lead_in.and_then(|id| document.blocks.get(id)));
        let (mut folder, mut above) = (String::new(), Doubt::None);
        for line in source.lines() {
            let (code, comment) = line.split_once('#').unwrap_or((line, ""));
            let mut beside = doubt::of_comment(comment);
            if code.trim().is_empty() {
                above = beside;
            }
            // With no language, a block may as well hold English that starts with "make" or "just".
            if fence.language.is_empty() && code.split_whitespace().count() > 3 && !code.contains(['-', '=', '&']) {
                beside = beside.max(Doubt::Strong);
            }
            for task in tasks_in(code.trim_start_matches([' ', '\t', '>', '$']), &mut folder) {
                let place = |part| document.place(&document.text.range_of(part));
                self.keep(&task, place(task.command), place(task.name), beside.max(above).and(around), section);
            }
        }
    }

    fn section(&self, block: Option<&Block>) -> usize {
        let heading = block.and_then(|block| doubt::own_heading(self.document, block));
        heading.map_or(0, |heading| heading.range.start)
    }

    fn keep(&mut self, task: &Spelt<'_>, place: Place, name_place: Place, doubt: Doubt, section: usize) {
        self.found.push(Order {
            call: task.call.clone(),
            written: task.command.to_owned(),
            place,
            name_place: (self.document.text.slice(&name_place.bytes()) == task.name).then_some(name_place),
            is_further: task.is_further,
            is_placed: task.is_placed,
            doubt,
            section,
        });
    }
}

/// "npm run lint" cannot be English, so it needs no backticks.
fn bare_command(words: &[Word]) -> Option<Range<usize>> {
    let [manager, run, name] = words else { return None };
    let is_command = manager.is(&PACKAGE_MANAGERS) && run.is(&["run"]) && name.token.is_none();
    let is_spaced = manager.range.end + 1 == run.range.start && run.range.end + 1 == name.range.start;
    // Punctuation may be the rest of a name, as in `test:*`.
    (is_command && is_spaced && !name.is_cut_short).then_some(manager.range.start..name.range.end)
}

/// The tasks of each command of a line. `folder` is where earlier lines have changed to.
fn tasks_in<'a>(line: &'a str, folder: &mut String) -> Vec<Spelt<'a>> {
    let (mut found, mut has_moved) = (Vec::new(), false);
    let outside = line.trim_start().starts_with('(').then(|| folder.clone());
    for command in line.split(['&', ';']).map(str::trim) {
        let command = if outside.is_some() { command.trim_matches(['(', ')']).trim() } else { command };
        let words: Vec<&str> = command.split_whitespace().collect();
        if let ["cd", next, ..] = words[..] {
            // A list of commands is no script: each `cd web` starts afresh, unless an earlier one led away.
            let goes_on = has_moved || next.starts_with("..") || folder.starts_with(['/', '~', '$', '.', '<']);
            *folder = descend(if goes_on { folder } else { "" }, next);
            has_moved = true;
        }
        for (index, (call, name)) in asked_for(&words).into_iter().enumerate() {
            let is_placed = has_moved || !call.folder.is_empty();
            let call = TaskCall { folder: descend(folder, &call.folder), ..call };
            found.push(Spelt { call, command, name, is_further: index > 0, is_placed });
        }
    }
    if let Some(outside) = outside {
        *folder = outside;
    }
    found
}

/// Each task that a command names, with the word that spells it.
fn asked_for<'a>(words: &[&'a str]) -> Vec<(TaskCall, &'a str)> {
    let Some((program, calls)) = command_line::tasks(words) else { return Vec::new() };
    let is_manager = PACKAGE_MANAGERS.contains(&program);
    let Some(first) = calls
        .first()
        .filter(|call| is_literal(&call.name) && (call.must_exist || file_kind::by_extension(&call.name).is_none()))
    else {
        return Vec::new();
    };
    if (!is_manager && !OTHER_RUNNERS.contains(&program)) || words.contains(&"--if-present") {
        return Vec::new();
    }
    let Some(at) = position_of_name(words, program, &first.name) else { return Vec::new() };
    let is_built_in =
        MANAGER_COMMANDS.contains(&words[at]) || (program == "bun" && matches!(words[at], "test" | "build"));
    if is_manager && is_built_in && !words[..at].iter().any(|word| word.starts_with("run")) {
        return Vec::new();
    }
    let takes_several = matches!(first.runner, Runner::Make | Runner::GoTask);
    let further = words[at + 1..].iter().take(calls.len() - 1);
    let further = further.take_while(|word| takes_several && is_literal(word) && word.starts_with(char::is_lowercase));
    std::iter::once(&words[at]).chain(further).map(|word| (first.named(word), *word)).collect()
}

/// In `make -C docs docs`, the name is the second.
fn position_of_name(words: &[&str], program: &str, name: &str) -> Option<usize> {
    let start = words.iter().position(|word| word.ends_with(program)).map_or(0, |at| at + 1);
    let mut spelt = (start.max(1)..words.len()).filter(|at| words[*at] == name);
    let first = spelt.next()?;
    let is_value = words[first - 1].starts_with('-') || words[first - 1] == "workspace";
    Some(spelt.next().filter(|_| is_value).unwrap_or(first))
}

/// Whether a word can be a task's own name, and does not stand for any.
pub fn is_literal(task: &str) -> bool {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ":-_./".contains(letter);
    let is_someones = ["my", "your", "some"]
        .iter()
        .filter_map(|owner| task.strip_prefix(owner))
        .any(|rest| rest.starts_with(|letter: char| letter.is_ascii_uppercase() || "-_".contains(letter)));
    let end = task.rsplit([':', '-', '_']).next().unwrap_or(task);
    let is_shouted = !end.contains(|letter: char| letter.is_ascii_lowercase()) && end.contains(char::is_alphabetic);
    task.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && task.ends_with(|letter: char| letter.is_ascii_alphanumeric())
        && task.chars().all(is_plain)
        && !is_someones
        && !is_shouted
        && !matches!(end, "foo" | "x" | "xxx" | "name")
        && !task.ends_with("Name")
        && !PLACEHOLDERS.iter().any(|word| word.eq_ignore_ascii_case(task))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(line: &str) -> Vec<&str> {
        tasks_in(line, &mut String::new()).into_iter().map(|task| task.name).collect()
    }

    #[test]
    fn a_command_names_its_tasks() {
        assert_eq!(names("make tidy vet -j4 && yarn workspace site run buildDocs"), ["tidy", "vet", "buildDocs"]);
        assert_eq!(names("direnv exec . mise run ship --fast"), ["ship"]);
        assert_eq!(names("make vet then push"), ["vet"]);
    }

    #[test]
    fn built_in_commands_and_placeholders_are_no_tasks() {
        for line in
            ["yarn", "pnpm install", "bun test", "pnpm why react", "make TARGET", "npm run myScript", "mise use go"]
        {
            assert_eq!(names(line), [""; 0], "{line}");
        }
    }
}
