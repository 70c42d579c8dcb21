//! A task that the reader is told to run.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::sync::Arc;

use crate::agents::dialect::{self, Dialect};
use crate::assertions::Assertions;
use crate::assertions::kind::{Assertion, Break, Kind, Loss, Verdict};
use crate::assertions::mention;
use crate::model::code::UNDEFINED_CHECK;
use crate::model::finding::Finding;
use crate::model::place::Place;
use crate::model::{one_line, path};
use crate::project::Project;
use crate::prose::cues::Cue;
use crate::rule::{About, Example, Rule};
use crate::syntax::markdown::{BlockKind, Document, InlineKind};
use crate::tasks::catalog::Catalog;
use crate::tasks::lookup::{Absence, OTHER_FILES, Resolution};
use crate::tasks::named::{self, PACKAGE_MANAGERS};
use crate::tasks::step::descend;
use crate::tasks::successor::{self, or_respelt};
use crate::tasks::task_call::{Spread, TaskCall};
use crate::tasks::task_file::Runner;
use crate::tasks::vocabulary::SCRIPT_NAMES;
use crate::tasks::written::{self, Command};

pub static RULE: Rule<Assertions> = Rule {
    about: About {
        code: UNDEFINED_CHECK,
        kind: Some(Tasks::NAME),
        why: "The reader is told to run a task that no task file defines. One that may be an example or a program is \
              reported only if it used to exist.",
        remedy: "Correct the name, or define the task.",
        example: Example {
            given: &[("package.json", "{\"scripts\": {\"lint\": \"eslint .\"}}\n")],
            before: &[("CLAUDE.md", "Run `npm run style`.\n")],
            after: &[("CLAUDE.md", "Run `npm run lint`.\n")],
        },
    },
    check: |_, assertions| assertions.reported(Tasks::NAME),
};

/// A document that names this many tasks, and none that exists, is about another project.
const FOREIGN_TASKS: usize = 5;
/// How far back in its section a command's package may be named.
const NEARBY_BYTES: usize = 600;
const FOLLOWING_BYTES: usize = 80;
/// A task is evidently missing if its doubts weigh nothing, or are weak where the document's other tasks exist.
const WEAK: u8 = 1;
const STRONG: u8 = 2;

pub struct Tasks;

pub struct Call {
    pub(super) call: TaskCall,
    /// Its own line says which folder it runs in.
    is_placed: bool,
    /// It follows another task, as `b` does in `make a b`.
    is_further: bool,
    /// No file defines any task for its runner.
    lacks_file: bool,
    /// Why it is missing today, and what to do.
    complaint: [String; 2],
    respelling: Option<String>,
}

impl Call {
    fn new(call: TaskCall) -> Self {
        Self {
            call,
            is_placed: false,
            is_further: false,
            lacks_file: false,
            complaint: Default::default(),
            respelling: None,
        }
    }
}

impl Kind for Tasks {
    type Detail = Call;
    const NAME: &'static str = "task";
    const IS_PLAINLY_MEANT: bool = true;

    fn find(&self, document: &Arc<Document>, project: &Project<'_>) -> Vec<Assertion<Call>> {
        let mut found = in_commands(document);
        found.extend(in_lists(document, &project.tasks));
        let resolutions: Vec<Resolution<'_>> = found.iter().map(|it| resolve(&project.tasks, it)).collect();
        let (is_vouched_for, is_foreign) = standing(document, &found, &resolutions);
        let names = LazyCell::new(|| names_in(&document.text.content).collect::<HashSet<&str>>());
        for (assertion, resolution) in found.iter_mut().zip(resolutions) {
            let Resolution::Absent(absence) = resolution else { continue };
            let call = &assertion.detail.call;
            assertion.detail.respelling = absence.nearest.as_ref().and_then(|it| project.tasks.respelling(call, it));
            assertion.detail.lacks_file = absence.nearest.is_none() && absence.elsewhere.is_empty();
            assertion.detail.complaint = complaint(&assertion.detail.call, &absence);
            let doubts = [
                (of_name(assertion), "the word may be no task's name"),
                (of_absence(&project.tasks, assertion, &absence), "it may come from a file that kg cannot see"),
                (of_others(assertion, &absence, |name| names.contains(name)), "another package may be meant"),
                (of_setting(assertion), "its block may be about something else"),
                (u8::from(is_foreign) * STRONG, "the document's tasks are mostly another project's"),
            ];
            let said = assertion.cues().into_iter().map(weight).max().unwrap_or(0);
            let total = said + doubts.iter().map(|(weight, _)| weight).sum::<u8>();
            assertion.is_evident = total == 0 || (total == WEAK && is_vouched_for);
            assertion.doubts = doubts.into_iter().filter(|(weight, _)| *weight > 0).map(|(_, why)| why).collect();
        }
        found
    }

    fn new(_: &[&Project<'_>]) -> Self {
        Self
    }

    fn verify(&self, assertions: &[&Assertion<Call>], project: &Project<'_>) -> Vec<Verdict> {
        let verdict = |assertion: &&Assertion<Call>| {
            let (catalog, TaskCall { runner, name, .. }) = (&project.tasks, &assertion.detail.call);
            let definition = |file: &str| {
                let place = || Some(catalog.tasks(*runner, file)?.tasks.get(name)?.place.clone());
                place().filter(|place| *place.file == *file).unwrap_or_else(|| Place::file(file))
            };
            match resolve(catalog, assertion) {
                Resolution::Defined(file) => Verdict::Holds { witness: definition(&file) },
                Resolution::Unjudged => Verdict::Unknown,
                // A Makefile that includes what kg cannot follow may have had the target moved there. One that has gone
                // may be generated now.
                Resolution::Absent(it)
                    if (it.is_open || it.nearest.is_none())
                        && *runner == Runner::Make
                        && catalog.is_in_a_make_part(name) =>
                {
                    Verdict::Unknown
                }
                // The task file has gone, and may have gone into a submodule.
                Resolution::Absent(Absence { nearest: None, .. }) if project.tree().has_submodules() => {
                    Verdict::Unknown
                }
                Resolution::Absent(absence) => match absence.elsewhere.first() {
                    Some(file) => Verdict::Contradicted { actual: name.clone(), witness: definition(file) },
                    None => Verdict::Absent,
                },
            }
        };
        assertions.iter().map(verdict).collect()
    }

    fn became(&self, assertion: &Assertion<Call>, change: &Break<'_, '_>, now: &Project<'_>) -> Option<String> {
        let TaskCall { runner, name, .. } = &assertion.detail.call;
        let tasks = |project: &Project<'_>| project.tasks.tasks(*runner, &change.witness.file);
        let (before, after, now) = (tasks(change.before)?, tasks(change.after)?, tasks(now)?);
        let next = successor::in_edit(name, &before, &after)?;
        // It may have been renamed again since.
        let present = if now.tasks.contains_key(next) { next } else { successor::in_edit(next, &after, &now)? };
        Some(present.to_owned())
    }

    fn finding(&self, assertion: &Assertion<Call>, _: &Verdict, loss: Option<&Loss>) -> Finding {
        let Call { call, is_further, lacks_file, complaint: [fault, advice], respelling, .. } = &assertion.detail;
        // If it existed, it was no slip of the keyboard, so a name that is alike is no answer.
        let (help, fix) = match (loss.map(|loss| &loss.successor), respelling) {
            (Some(Some(new)), _) => (
                format!("it is now called `{new}`"),
                assertion.replacing(&call.name, new, format!("the task is now called `{new}`")),
            ),
            (None, Some(meant)) => (
                or_respelt(Some(meant), advice),
                assertion.replacing(&call.name, meant, format!("the task is spelt `{meant}`")),
            ),
            _ => (advice.clone(), None),
        };
        let removed =
            loss.filter(|it| it.commit.is_some()).map_or(String::new(), |it| format!(" (removed{})", it.when()));
        let message = format!("the reader is told to run `{}`, but {fault}{removed}", assertion.subject);
        let finding = Finding { fix, ..assertion.finding(UNDEFINED_CHECK, message).label("not defined").help(help) };
        let finding =
            if *lacks_file { finding.caused_by(format!("`{}`: {fault}", assertion.place.file)) } else { finding };
        if *is_further {
            finding.identified_by(&[&assertion.place.file, &assertion.subject, &call.name])
        } else {
            finding
        }
    }
}

pub(super) fn in_commands(document: &Arc<Document>) -> Vec<Assertion<Call>> {
    let commands = written::commands(document).into_iter().chain(in_running_text(document));
    commands.flat_map(|(command, markup)| calls(document, &command, &markup)).collect()
}

/// Bare names that lead the entries of a list or a column, where most of them are scripts.
fn in_lists(document: &Arc<Document>, catalog: &Catalog<'_>) -> Vec<Assertion<Call>> {
    const LEAST_REAL: usize = 3;
    let script = |name: &str| {
        let (call, key) = (TaskCall::new(Runner::Package, name), Runner::Package.command(name));
        Assertion { key, ..Assertion::of(document, name, Call::new(call)) }
    };
    let of_scripts = |names: Vec<&str>| {
        let names = names.into_iter().filter(|name| named::is_literal(name) && !name.contains(['.', '/']));
        let scripts: Vec<_> = names.map(script).collect();
        let is_real = |it: &&Assertion<Call>| matches!(resolve(catalog, it), Resolution::Defined(_));
        // Any list may hold `build` and `test`.
        let has_script_name = scripts.iter().any(|it| it.word.contains(':'));
        let real = if has_script_name { scripts.iter().filter(is_real).count() } else { 0 };
        (real >= LEAST_REAL && real * 10 >= scripts.len() * 7).then_some(scripts)
    };
    mention::leaders(document).into_iter().filter_map(of_scripts).flatten().collect()
}

fn calls(document: &Arc<Document>, command: &Command<'_>, markup: &Range<usize>) -> Vec<Assertion<Call>> {
    let assertion = |(index, (call, _)): (usize, (TaskCall, &str))| {
        let is_placed = command.is_placed || !call.folder.is_empty();
        let call = TaskCall { folder: descend(&command.folder, &call.folder), ..call };
        let key = match call.package.as_ref().unwrap_or(&call.folder).as_str() {
            "" => call.runner.command(&call.name),
            place => format!("{} (in {place})", call.runner.command(&call.name)),
        };
        let (word, place) = (call.name.clone(), document.place(&document.text.range_of(command.text)));
        let detail = Call { is_placed, is_further: index > 0, ..Call::new(call) };
        let subject = if command.text.contains('\n') { one_line(command.text) } else { command.text.to_owned() };
        Assertion { subject, key, word, ..Assertion::new(document, place, markup.clone(), detail) }
    };
    named::asked_for(&command.words()).into_iter().enumerate().map(assertion).collect()
}

/// "npm run lint" cannot be English, so it needs no backticks.
fn in_running_text(document: &Document) -> Vec<(Command<'_>, Range<usize>)> {
    let text = &document.text;
    let command = |at: usize| {
        let manager = PACKAGE_MANAGERS.iter().find(|it| {
            text.content[..at].strip_suffix(**it).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric))
        })?;
        let rest = &text.content[at + " run ".len()..];
        let name = rest.split(char::is_whitespace).next()?.trim_end_matches(['.', ',', ';', ')', '"', '!']);
        let range = at - manager.len()
            ..text.range_of(name.strip_suffix("**").filter(|it| !it.ends_with(':')).unwrap_or(name)).end;
        let is_in_prose =
            document.block_before(at).is_some_and(|it| it.range.contains(&at)) && document.inline_at(at).is_none();
        is_in_prose.then(|| (Command { text: text.slice(&range), folder: String::new(), is_placed: false }, range))
    };
    memchr::memmem::find_iter(text.content.as_bytes(), " run ").filter_map(command).collect()
}

/// As the catalog resolves it, or in the package that the text beside the command names.
pub(super) fn resolve<'a>(catalog: &Catalog<'a>, assertion: &Assertion<Call>) -> Resolution<'a> {
    let (Assertion { document, place, .. }, Call { call, is_placed, .. }) = (assertion, &assertion.detail);
    // Yarn runs a script with a colon in its name from any package.
    let is_global = assertion.subject.contains("yarn ") && call.name.contains(':') && call.package.is_none();
    let resolution = catalog.resolve(call, dialect::home(document.path()), *is_placed && !is_global);
    let Resolution::Absent(absence @ Absence { is_placed: false, .. }) = &resolution else { return resolution };
    let (content, end) = (&document.text.content, place.bytes().end);
    let above =
        document.block_before(end).into_iter().flat_map(|it| [it].into_iter().chain(document.headings_above(it)));
    let section = above.into_iter().find(|it| matches!(it.kind, BlockKind::Heading(_))).map_or(0, |it| it.range.start);
    let start = content.ceil_char_boundary(section.max(end.saturating_sub(NEARBY_BYTES)));
    // "Run `make test` from `web/`".
    let rest = content[end..content.floor_char_boundary(end + FOLLOWING_BYTES)].lines().next().unwrap_or("");
    let after = rest.split_once(" from `").and_then(|(_, it)| it.split('`').next()).unwrap_or("");
    let before = content.get(start..end).filter(|_| !absence.elsewhere.is_empty()).unwrap_or("");
    let mut nearby = names_in(before).chain(names_in(after)).rev();
    let in_folder = |name: &str| {
        absence.elsewhere.iter().find(|file| path::file_name(path::parent(file)).eq_ignore_ascii_case(name))
    };
    match nearby.find_map(in_folder).filter(|_| call.spread == Spread::Here) {
        Some(file) => Resolution::Defined((*file).to_owned()),
        None => resolution,
    }
}

/// The words of a text that could be the name of a folder.
fn names_in(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter)).filter(|name| !name.is_empty())
}

fn complaint(call: &TaskCall, absence: &Absence<'_>) -> [String; 2] {
    let (name, usual) = (&call.name, call.runner.usual_file());
    let file = absence.nearest.as_deref().unwrap_or(usual);
    let define = format!("define `{name}` in {file}, or stop naming it");
    match (&call.package, &absence.nearest, &absence.elsewhere[..]) {
        (Some(package), ..) if absence.lacks_package => {
            [format!("there is no package `{package}`"), "correct the package's name, or stop naming it".to_owned()]
        }
        (_, None, []) => [format!("there is no {usual}"), format!("add a {usual}, or stop naming the command")],
        (.., []) => [format!("there is no task `{name}`"), define],
        (.., [other, ..]) => [format!("{file} has no task `{name}`"), format!("{other} has it: say so, or {define}")],
    }
}

fn weight(cue: Cue) -> u8 {
    match cue {
        Cue::Gone
        | Cue::Logged
        | Cue::Forbidden
        | Cue::Example
        | Cue::Choice
        | Cue::Planned
        | Cue::Optional
        | Cue::Elsewhere => STRONG,
        Cue::Former | Cue::Past => WEAK,
        Cue::Denied | Cue::Negated | Cue::Instance | Cue::Quoted | Cue::Made | Cue::Hint | Cue::Caption => 0,
    }
}

/// Whether the name need be a task at all.
fn of_name(Assertion { subject, detail: Call { call, is_further, respelling, .. }, .. }: &Assertion<Call>) -> u8 {
    let name = call.name.as_str();
    let is_like_a_script = call.runner == Runner::Package
        && (respelling.is_some()
            || SCRIPT_NAMES.iter().any(|known| name.split(['-', '_']).next() == Some(known) || name == *known));
    // `yarn run x` can start a program too, though few write it so.
    let says_run = call.runner == Runner::Package && subject.contains(" run ");
    let is_likely = call.must_exist || (is_like_a_script && !name.contains('-'));
    if name.contains(['.', '/']) || !(is_likely || is_like_a_script || says_run) {
        return STRONG;
    }
    u8::from(*is_further || name.starts_with(char::is_uppercase) || !is_likely) * WEAK
}

/// A reader may well change folder first: to one below, or to one that the document names.
fn of_others(assertion: &Assertion<Call>, absence: &Absence<'_>, is_named: impl Fn(&str) -> bool) -> u8 {
    let is_within_reach = |file: &&str| {
        let is_below = absence.elsewhere.contains(file) && path::is_under(file, dialect::home(&assertion.place.file));
        is_below || is_named(path::file_name(path::parent(file))) || absence.nearest.is_none()
    };
    let mut others = absence.elsewhere.iter().chain(&absence.perhaps);
    match others.clone().count() {
        count if count == 0 || absence.is_placed => 0,
        count if count >= OTHER_FILES || others.any(is_within_reach) => STRONG,
        _ => WEAK,
    }
}

/// Whether it is English in a fence with no language, or is run in another checkout.
fn of_setting(Assertion { document, markup, .. }: &Assertion<Call>) -> u8 {
    let (fence, line) = (document.fence_at(markup.start), document.text.line(document.text.line_of(markup.start)));
    let code = line.split('#').next().unwrap_or(line).trim_start_matches([' ', '-']);
    let is_english = fence.is_some_and(|it| it.language.is_empty())
        && code.split_whitespace().count() > 3
        && !code.contains(['-', '=', '&']);
    let blocks = document.block_before(markup.start).into_iter();
    let blocks =
        blocks.flat_map(|it| [it].into_iter().chain(document.lead_ins(it)).chain(document.headings_above(it).take(2)));
    let mut spans =
        blocks.flat_map(|block| block.inlines.iter().take(OTHER_FILES)).filter(|it| it.kind == InlineKind::Code);
    let is_outside = spans.any(|span| span.text.starts_with(['/', '~']) || span.text.starts_with("../"))
        || fence.is_some_and(|it| {
            document
                .text
                .slice(&(it.range.start.max(markup.start.saturating_sub(NEARBY_BYTES))..markup.start))
                .contains("git clone")
        });
    u8::from(is_english || is_outside) * STRONG
}

/// Whether the task could come from somewhere that kg does not see.
fn of_absence(catalog: &Catalog<'_>, assertion: &Assertion<Call>, absence: &Absence<'_>) -> u8 {
    let is_unseen = match absence.nearest {
        Some(_) => absence.is_open || absence.lacks_package,
        None => !catalog.surely_lacks_file(assertion.detail.call.runner, dialect::home(&assertion.place.file)),
    };
    u8::from(is_unseen) * STRONG
}

/// Whether most of a document's tasks exist, and whether it is about another project.
fn standing(document: &Document, found: &[Assertion<Call>], resolutions: &[Resolution<'_>]) -> (bool, bool) {
    let (mut known, mut unknown) = (BTreeSet::new(), BTreeSet::new());
    for (assertion, resolution) in found.iter().zip(resolutions) {
        match resolution {
            Resolution::Absent(absence) if absence.elsewhere.is_empty() => {
                unknown.extend((of_name(assertion) < STRONG).then_some(&assertion.word));
            }
            Resolution::Absent(_) | Resolution::Defined(_) => drop(known.insert(&assertion.word)),
            Resolution::Unjudged => {}
        }
    }
    let is_vouched_for = known.len() > unknown.len();
    // Skills and prompts travel between repositories, so one must show that it knows this one's tasks.
    let travels =
        dialect::of(document.path()).is_some_and(|it| matches!(it.dialect, Dialect::Skill { .. } | Dialect::Prompt));
    (is_vouched_for, (travels && !is_vouched_for) || (known.is_empty() && unknown.len() >= FOREIGN_TASKS))
}
