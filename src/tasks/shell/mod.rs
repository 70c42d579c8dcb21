//! The commands of a shell script, and what becomes of each one's failure.

mod walk;

use std::ops::Range;

use super::step::{Action, COMPUTED, Step};
use super::syntax_tree;
use crate::model::place::Place;
use crate::syntax::data::Value;
use crate::syntax::text::Text;
use walk::read;

/// The shell's `-e` and `-o pipefail`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub errexit: bool,
    pub pipefail: bool,
}

pub fn file(text: &Text, options: Options) -> Vec<Step> {
    let shebang = text.content.lines().next().filter(|line| line.starts_with("#!"));
    let options = Options { errexit: options.errexit || shebang.is_some_and(|line| line.contains(" -e")), ..options };
    let mut steps = read(&text.content, options, &|range| text.place(range));
    // The grammar stumbles on some valid lines. Where it read others, these are no worse than a computed command.
    let is_shell = steps.iter().any(|step| matches!(step.action, Action::Command(_)));
    if let Some(unparsed) = steps.iter_mut().find(|step| step.action == Action::Unparsed).filter(|_| is_shell) {
        unparsed.action = Action::Command(vec![COMPUTED.to_owned()]);
        // Only the line is meant, and not all that the grammar skipped.
        unparsed.place = Place::line(&text.path, unparsed.place.line);
        let lines = syntax_tree::code_lines(&text.content);
        steps.extend(
            lines.map(|(number, line)| Step::new(Action::Mention(line.into()), Place::line(&text.path, number))),
        );
    }
    steps
}

/// One command line, all of which stands at `place`.
pub fn line(source: &str, place: &Place) -> Vec<Step> {
    salvaged(read(source, Options::default(), &|_| place.clone()), source)
}

/// A script that is a YAML scalar.
pub fn embedded(text: &Text, value: &Value, options: Options) -> Vec<Step> {
    let Some(script) = value.text() else { return Vec::new() };
    let locate = |range: Range<usize>| {
        let (before, rest) = script.split_at_checked(range.start).unwrap_or(("", script));
        let line = rest.lines().next().unwrap_or("").trim_end();
        let found = text.slice(&value.range).match_indices(line).nth(before.matches(line).count());
        let start = value.range.start + found.map_or(0, |(at, _)| at);
        text.place(start..start + range.len())
    };
    salvaged(read(&without_expressions(script), options, &locate), script)
}

/// The grammar stumbles on some valid one-liners. A snippet is short, so it can run only what it names.
fn salvaged(mut steps: Vec<Step>, source: &str) -> Vec<Step> {
    for step in steps.iter_mut().filter(|step| step.action == Action::Unparsed) {
        step.action = Action::Mention(source.to_owned());
    }
    steps
}

/// `${{ x }}` as a variable of the same length, so that offsets hold.
fn without_expressions(script: &str) -> String {
    let (mut plain, mut rest) = (String::with_capacity(script.len()), script);
    while let Some((before, (inside, after))) =
        rest.split_once("${{").and_then(|(before, open)| Some((before, open.split_once("}}")?)))
    {
        plain.push_str(&format!("{before}${{{}}}", "Z".repeat(inside.len() + 2)));
        rest = after;
    }
    plain + rest
}
