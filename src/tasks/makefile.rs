//! Makefiles: targets, their prerequisites and recipes, and plain variables.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::step::{Action, COMPUTED, Failure, Step};
use super::task_file::{Task, TaskFile};
use crate::model::limits;
use crate::model::place::Place;
use crate::syntax::text::Text;

/// Variables that may stand inside one another, and files that may include one another.
const DEPTH: usize = 8;

/// `include` gives the text of a file that the Makefile names.
pub fn tasks(text: &Text, include: &dyn Fn(&str) -> Option<Arc<Text>>) -> TaskFile {
    let mut reader =
        Reader { include, variables: HashMap::new(), included: HashSet::new(), rules: Vec::new(), open: false };
    reader.variables.insert("MAKE".into(), "make".into());
    reader.read(text, 0);

    let mut file = TaskFile { open: reader.open, ..TaskFile::default() };
    let special = |name: &str| reader.rules.iter().find(|rule| rule.targets.trim() == name);
    let is_one_shell = special(".ONESHELL").is_some();
    let ignored: Option<HashSet<&str>> = special(".IGNORE").map(|rule| rule.needs.split_whitespace().collect());
    let shell = ["SHELL", ".SHELLFLAGS"].into_iter().filter_map(|name| reader.variables.get(name));
    let stops_on_error = special(".POSIX").is_some() || shell.into_iter().any(|words| may_set_errexit(words));
    for rule in &reader.rules {
        let needs = reader.expand(&rule.needs).replace('%', COMPUTED);
        for target in reader.expand(&rule.targets).replace('%', COMPUTED).split_whitespace() {
            file.open |= target == ".DEFAULT";
            if target.starts_with('.') && !target.contains('/') {
                continue;
            }
            if file.default.is_none() && !target.contains(COMPUTED) {
                file.default = Some(target.to_owned());
            }
            let task = Task { place: rule.place.clone(), steps: Vec::new() };
            let steps = &mut file.tasks.entry(target.to_owned()).or_insert(task).steps;
            steps.extend(needs.split_whitespace().map(|name| Step::new(Action::Task(name.into()), rule.place.clone())));
            let mut recipe: Vec<Step> =
                rule.recipe.iter().map(|(line, place)| reader.step(line, place, target, &needs)).collect();
            if is_one_shell {
                in_one_shell(&mut recipe, stops_on_error);
            }
            let is_ignored = ignored.as_ref().is_some_and(|names| names.is_empty() || names.contains(target));
            let failure = if is_ignored { Failure::Swallowed } else { Failure::Blocks };
            steps.extend(recipe.into_iter().map(|step| step.failing(failure)));
        }
    }
    file.default = reader.variables.get(".DEFAULT_GOAL").cloned().or(file.default);
    file
}

/// Under `.ONESHELL` a recipe is one script, so without `-e` only its last line decides.
fn in_one_shell(recipe: &mut [Step], mut stops_on_error: bool) {
    let line_of = |step: &Step| if let Action::Shell(line) = &step.action { line.clone() } else { String::new() };
    let lines: Vec<String> = recipe.iter().map(line_of).collect();
    let last = lines.iter().rposition(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or(0);
    // A line within `if` or a loop may be the last to run, and a script may act on a status by itself.
    let is_plain = |line: &String| {
        !line.contains("exit") && !line.contains("$?") && !matches!(line.trim(), "fi" | "done" | "esac")
    };
    let unchecked = if lines.iter().all(is_plain) { Failure::Swallowed } else { Failure::Unclear };
    let of_first = recipe.first().map_or(Failure::Blocks, |step| step.failure);
    for (index, (step, line)) in recipe.iter_mut().zip(&lines).enumerate() {
        stops_on_error |= line.starts_with("set ") && may_set_errexit(line);
        step.failure = of_first.max(if stops_on_error || index >= last { Failure::Blocks } else { unchecked });
    }
}

fn may_set_errexit(words: &str) -> bool {
    let is_flag = |word: &str| word.starts_with('-') && !word.starts_with("--") && word.contains('e');
    words.split_whitespace().any(|word| is_flag(word) || word == "errexit")
}

struct MakeRule {
    targets: String,
    needs: String,
    place: Place,
    recipe: Vec<(String, Place)>,
}

struct Reader<'a> {
    include: &'a dyn Fn(&str) -> Option<Arc<Text>>,
    variables: HashMap<String, String>,
    included: HashSet<String>,
    rules: Vec<MakeRule>,
    open: bool,
}

impl Reader<'_> {
    fn read(&mut self, text: &Text, depth: usize) {
        let mut defining: Option<String> = None;
        for (number, line) in joined_lines(&text.content) {
            let place = Place::line(&text.path, number);
            if let Some(name) = &defining {
                match line.trim() {
                    "endef" => defining = None,
                    body => self
                        .variables
                        .entry(name.clone())
                        .or_default()
                        .push_str(&format!("{}\n", body.trim_start_matches('@'))),
                }
            } else if let (Some(command), Some(rule)) = (line.strip_prefix('\t'), self.rules.last_mut()) {
                rule.recipe.push((command.to_owned(), place));
            } else {
                let line = line.split('#').next().unwrap_or("").trim();
                match line.split_once(char::is_whitespace) {
                    Some(("define", name)) => defining = name.split_whitespace().next().map(str::to_owned),
                    Some(("include" | "-include" | "sinclude", files)) => self.take_in(files, depth),
                    Some(("ifeq" | "ifneq" | "ifdef" | "ifndef" | "else", _)) => {}
                    _ => self.statement(line, place),
                }
            }
        }
    }

    fn take_in(&mut self, files: &str, depth: usize) {
        for name in self.expand(files).split_whitespace() {
            match (self.include)(name).filter(|_| depth < DEPTH) {
                Some(text) if self.included.insert(name.to_owned()) => self.read(&text, depth + 1),
                Some(_) => {}
                // Such a file holds settings or a compiler's dependencies, and no tasks.
                None => self.open |= !name.contains(".env") && !name.ends_with(".d"),
            }
        }
    }

    fn statement(&mut self, line: &str, place: Place) {
        let Some((head, rest)) = outside_references(line, &[':', '=']).map(|at| line.split_at(at)) else {
            self.open |= ["$(eval", "MAKECMDGOALS", ".RECIPEPREFIX"].iter().any(|it| line.contains(it));
            return;
        };
        let rest = rest.trim_start_matches(':');
        if let Some(value) = rest.strip_prefix('=') {
            let name = head.trim_end_matches(['?', '+', '!', ' ', '\t']).rsplit(' ').next().unwrap_or("");
            self.open |= name == ".RECIPEPREFIX";
            let value = match self.variables.get(name) {
                Some(known) if head.ends_with('+') => format!("{known} {}", value.trim()),
                Some(known) if head.ends_with('?') => known.clone(),
                Some(known) if known != value.trim() => COMPUTED.to_owned(),
                _ if head.ends_with('!') => COMPUTED.to_owned(),
                _ => value.trim().to_owned(),
            };
            self.variables.insert(name.to_owned(), value);
            return;
        }
        let (needs, command) = rest.split_once(';').map_or((rest, None), |(needs, command)| (needs, Some(command)));
        let recipe = command.map(|command| (command.to_owned(), place.clone())).into_iter().collect();
        let needs = if outside_references(needs, &['=']).is_some() { String::new() } else { needs.replace('|', " ") };
        self.rules.push(MakeRule { targets: head.to_owned(), needs, place, recipe });
    }

    fn step(&self, line: &str, place: &Place, target: &str, needs: &str) -> Step {
        let first = needs.split_whitespace().next().unwrap_or("");
        let line = line.replace("$$", "\0").replace("$@", target).replace("$<", first).replace("$^", needs);
        let line = self.expand(&line).replace('\0', "$");
        let command = line.trim_start_matches(['@', '-', '+', ' ', '\t']);
        let ignored = line[..line.len() - command.len()].contains('-');
        let failure = if ignored { Failure::Swallowed } else { Failure::Blocks };
        Step::new(Action::Shell(command.to_owned()), place.clone()).failing(failure)
    }

    fn expand(&self, text: &str) -> String {
        self.substitute(text, 0, &mut { limits::PATTERN_BYTES })
    }

    /// `budget` counts references, since a few variables that name each other can make millions.
    fn substitute(&self, text: &str, depth: usize, budget: &mut usize) -> String {
        let (mut done, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once('$') {
            done.push_str(before);
            let inside = after.strip_prefix(['(', '{']);
            let Some((name, tail)) =
                inside.and_then(|inside| Some(inside.split_at(outside_references(inside, &[')', '}'])?)))
            else {
                done.push('$');
                rest = after;
                continue;
            };
            *budget = budget.saturating_sub(1);
            match self.variables.get(name).filter(|_| depth < DEPTH && *budget > 0) {
                Some(value) => done.push_str(&self.substitute(value, depth + 1, budget)),
                None => done.push_str(COMPUTED),
            }
            rest = &tail[1..];
        }
        done + rest
    }
}

/// Where the first of `wanted` stands outside brackets.
fn outside_references(line: &str, wanted: &[char]) -> Option<usize> {
    let mut depth = 0_usize;
    line.find(|letter: char| {
        let found = depth == 0 && wanted.contains(&letter);
        match letter {
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        found
    })
}

/// Lines with their backslash continuations, each with the number of its first.
pub fn joined_lines(content: &str) -> Vec<(u32, String)> {
    let (mut lines, mut continued): (Vec<(u32, String)>, bool) = (Vec::new(), false);
    for (number, line) in (1..).zip(content.lines()) {
        let body = line.strip_suffix('\\').unwrap_or(line);
        match lines.last_mut().filter(|_| continued) {
            Some((_, open)) => open.extend([" ", body.trim_start()]),
            None => lines.push((number, body.to_owned())),
        }
        continued = line.ends_with('\\');
    }
    lines
}
