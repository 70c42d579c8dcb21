//! Looks up each task of one document, and weighs its absence against the doubts.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};

use super::doubt::Doubt;
use super::earlier::ResolvedTask;
use super::read::{self, Order};
use super::{Cause, Missing, Successor, Told};
use crate::agents::dialect::{self, Dialect};
use crate::guards::roster;
use crate::model::path;
use crate::syntax::markdown::Document;
use crate::tasks::catalog::Catalog;
use crate::tasks::lookup::{Absence, OTHER_FILES, Resolution};
use crate::tasks::task_call::Spread;
use crate::tasks::task_file::Runner;
use crate::tasks::vocabulary::{MAKEFILE_SOURCES, SCRIPT_NAMES};

/// A document that names this many tasks, and none that exists, is about another project.
const FOREIGN_TASKS: usize = 5;
/// How far back in its section a command's package may be named.
const NEARBY_BYTES: usize = 600;

pub fn document(catalog: &Catalog<'_>, document: &Document) -> Told {
    let home = roster::home(document.path());
    let resolve = |order: Order| (resolve(catalog, document, home, &order), order);
    let looked_up: Vec<(Resolution<'_>, Order)> = read::orders(document).into_iter().map(resolve).collect();
    let standing = Standing::of(document, &looked_up);
    let names = LazyCell::new(|| names_in(&document.text.content).collect::<HashSet<&str>>());
    let mut told = Told::default();
    for (resolution, order) in looked_up {
        let absence = match resolution {
            Resolution::Absent(absence) => absence,
            Resolution::Defined(file) => {
                told.resolved.extend(ResolvedTask::new(catalog, &order, &file, true));
                continue;
            }
            Resolution::Unjudged => continue,
        };
        told.resolved
            .extend(absence.elsewhere.first().and_then(|file| ResolvedTask::new(catalog, &order, file, false)));
        // A reader may well change folder first: to one below, or to one that the document names.
        let is_within_reach = |file: &&str| {
            let is_below = absence.elsewhere.contains(file) && path::is_under(file, home);
            is_below || names.contains(path::file_name(path::parent(file))) || absence.nearest.is_none()
        };
        let mut others = absence.elsewhere.iter().chain(&absence.perhaps);
        let of_others = match others.clone().count() {
            0 => Doubt::None,
            _ if absence.is_placed => Doubt::None,
            count if count >= OTHER_FILES || others.any(is_within_reach) => Doubt::Strong,
            _ => Doubt::Weak,
        };
        let respelling = absence.nearest.as_ref().and_then(|file| catalog.respelling(&order.call, file));
        let own = of_name(&order, respelling.is_some()).max(of_absence(catalog, &order, &absence, home));
        let doubt = order.doubt.and(own).and(of_others).max(standing.doubt);
        told.missing.push(Missing {
            is_reported: doubt == Doubt::None || (doubt == Doubt::Weak && standing.is_vouched_for),
            is_said_gone: doubt == Doubt::Gone,
            cause: Cause::of(&absence),
            rests_on_history: false,
            removed_by: None,
            is_placed: absence.is_placed,
            is_open: absence.is_open,
            nearest: absence.nearest,
            elsewhere: absence.elsewhere.into_iter().map(str::to_owned).collect(),
            successor: respelling.map(Successor::Respelt),
            order,
        });
    }
    told
}

/// As the catalog resolves it, or in the package that the text just before the command names.
fn resolve<'a>(catalog: &Catalog<'a>, document: &Document, home: &str, order: &Order) -> Resolution<'a> {
    // Yarn runs a script with a colon in its name from any package.
    let is_global = order.written.contains("yarn ") && order.call.name.contains(':') && order.call.package.is_none();
    let resolution = catalog.resolve(&order.call, home, order.is_placed && !is_global);
    let Resolution::Absent(absence @ Absence { is_placed: false, .. }) = &resolution else { return resolution };
    let (content, end) = (&document.text.content, order.place.bytes().end);
    let start = content.ceil_char_boundary(order.section.max(end.saturating_sub(NEARBY_BYTES)));
    let mut nearby = names_in(content.get(start..end).filter(|_| !absence.elsewhere.is_empty()).unwrap_or("")).rev();
    let in_folder = |name: &str| {
        absence.elsewhere.iter().find(|file| path::file_name(path::parent(file)).eq_ignore_ascii_case(name))
    };
    match nearby.find_map(in_folder).filter(|_| order.call.spread == Spread::Here) {
        Some(file) => Resolution::Defined((*file).to_owned()),
        None => resolution,
    }
}

/// The words of a text that could be the name of a folder.
fn names_in(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter)).filter(|name| !name.is_empty())
}

/// Whether the name need be a task at all.
fn of_name(order: &Order, is_misspelt: bool) -> Doubt {
    let (call, name) = (&order.call, order.call.name.as_str());
    let is_like_a_script = call.runner == Runner::Package
        && (is_misspelt
            || SCRIPT_NAMES.iter().any(|known| name.split(['-', '_']).next() == Some(known) || name == *known));
    // `yarn run x` can start a program too, though few write it so.
    let says_run = call.runner == Runner::Package && order.written.contains(" run ");
    let is_likely = call.must_exist || (is_like_a_script && !name.contains('-'));
    if name.contains(['.', '/']) || !(is_likely || is_like_a_script || says_run) {
        Doubt::Strong
    } else if order.is_further || name.starts_with(char::is_uppercase) || !is_likely {
        Doubt::Weak
    } else {
        Doubt::None
    }
}

/// Whether the task could come from somewhere that kg does not see.
fn of_absence(catalog: &Catalog<'_>, order: &Order, absence: &Absence<'_>, home: &str) -> Doubt {
    let is_unseen = match absence.nearest {
        Some(_) => absence.is_open || absence.lacks_package,
        None => !surely_lacks_task_file(catalog, order, home),
    };
    if is_unseen { Doubt::Strong } else { Doubt::None }
}

/// A task file may also be generated, ignored, or in a submodule. "just", "task" and "poe" are other things too.
fn surely_lacks_task_file(catalog: &Catalog<'_>, order: &Order, home: &str) -> bool {
    let (tree, runner) = (catalog.tree(), order.call.runner);
    let is_generated = match runner {
        Runner::Make => MAKEFILE_SOURCES.iter().any(|source| tree.named(source).next().is_some()),
        Runner::Package => ["package.yaml", "package.json5"].iter().any(|other| tree.named(other).next().is_some()),
        Runner::Just => false,
        Runner::GoTask | Runner::Mise | Runner::Python => return false,
    };
    // Instructions with no code beside them are about some other repository.
    let has_code = || {
        tree.paths().any(|file| path::extension(file).is_some() && !path::is_markdown(file) && !file.starts_with('.'))
    };
    !is_generated
        && catalog.task_files(runner).is_empty()
        && !tree.has_file(".gitmodules")
        && !catalog.sources.is_ignored(&path::child(home, runner.usual_file()))
        && has_code()
}

/// What a document's tasks, taken together, say about each one.
struct Standing {
    doubt: Doubt,
    /// Most of them exist, so it is about this repository.
    is_vouched_for: bool,
}

impl Standing {
    fn of(document: &Document, looked_up: &[(Resolution<'_>, Order)]) -> Self {
        let (mut known, mut unknown) = (BTreeSet::new(), BTreeSet::new());
        for (resolution, order) in looked_up {
            match resolution {
                Resolution::Absent(absence) if absence.elsewhere.is_empty() => {
                    unknown.extend((of_name(order, false) < Doubt::Strong).then_some(&order.call.name));
                }
                Resolution::Absent(_) | Resolution::Defined(_) => drop(known.insert(&order.call.name)),
                Resolution::Unjudged => {}
            }
        }
        let is_vouched_for = known.len() > unknown.len();
        // Skills and prompts travel between repositories, so one must show that it knows this one's tasks.
        let travels = dialect::of(document.path())
            .is_some_and(|file| matches!(file.dialect, Dialect::Skill { .. } | Dialect::Prompt));
        let is_foreign = (travels && !is_vouched_for) || (known.is_empty() && unknown.len() >= FOREIGN_TASKS);
        Self { doubt: if is_foreign { Doubt::Strong } else { Doubt::None }, is_vouched_for }
    }
}
