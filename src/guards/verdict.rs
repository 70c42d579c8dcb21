//! Invoked, not invoked or unknown. "Not invoked" is what is left when every doubt has been ruled out.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};

use rayon::prelude::*;

use super::calls::Call;
use super::computed::Computed;
use super::guard::{Hop, Route, RunStatus};
use super::read::{gitlab, lefthook, pre_commit, program};
use super::triggers;
use super::walk::Walk;
use crate::config;
use crate::model::path;
use crate::model::place::Place;
use crate::model::tree::Tree;
use crate::prose::phrase::Finder;
use crate::tasks::catalog::Catalog;
use crate::tasks::file_kind::{self, Language};
use crate::tasks::step::{Failure, Trigger};

use crate::tasks::task_file::Runner;
use crate::tasks::unit::Unit;

/// Tests and tools that are searched for a guard's name. Past it, the answer is unknown.
const SEARCHED_FILES: usize = 10_000;

/// Past this many tests, searching for each name costs more than the walk.
const TESTS_SOUGHT: usize = 4;

/// Languages whose tests and build tools may start a script, and that kg has no grammar for.
const COMPILED: [&str; 9] = ["rs", "go", "java", "kt", "kts", "cs", "gradle", "bats", "nix"];

pub struct Judge<'a> {
    catalog: &'a Catalog<'a>,
    triggers: Vec<Trigger>,
    pub certain: Walk<'a>,
    /// Made only if some guard is not certainly invoked.
    doubtful: OnceCell<Walk<'a>>,
    computed: OnceCell<Computed<'a>>,
    /// These are the same for every guard.
    open_end: OnceCell<Option<RunStatus>>,
    /// By name, the first places in two files that have it. `None` if there are too many files to read.
    unfollowed: OnceCell<Option<HashMap<String, Vec<Place>>>>,
    names: Vec<String>,
    /// The checks of one file share its verdict.
    known: RefCell<BTreeMap<Unit, RunStatus>>,
}

/// The part of judging that needs no guard, and so can run beside finding them.
pub fn walk<'a>(catalog: &'a Catalog<'a>) -> (Vec<Trigger>, Walk<'a>) {
    let (triggers, mut walk) = (triggers::known(catalog), Walk::new(catalog, false));
    walk.extend(triggers.clone());
    (triggers, walk)
}

/// As [`walk`], but spared where every guard is a test that nothing names, and so unknown in any case.
pub fn walk_for<'a>(catalog: &'a Catalog<'a>, guards: &[&Unit]) -> (Vec<Trigger>, Walk<'a>) {
    let names_a_guard = |line: &str| {
        !line.trim_start().starts_with('#') && guards.iter().any(|unit| line.contains(path::file_name(unit.file())))
    };
    let is_one_named = || {
        let callers = catalog.tree().paths().filter(|file| {
            file_kind::is_workflow(file)
                || file_kind::is_git_hook(file)
                || file_kind::by_extension(file) == Some(Language::Shell)
        });
        let task_files = Runner::ALL.into_iter().flat_map(|runner| catalog.task_files(runner).iter().copied());
        let settings = [gitlab::FILE].into_iter().chain(lefthook::FILES).chain(pre_commit::FILES);
        callers
            .chain(task_files)
            .chain(settings)
            .any(|file| catalog.text(file).is_some_and(|text| text.content.lines().any(names_a_guard)))
    };
    let are_tests = guards.iter().all(|unit| file_kind::is_test(unit.file()));
    if are_tests && guards.len() <= TESTS_SOUGHT && !is_one_named() {
        (Vec::new(), Walk::new(catalog, false))
    } else {
        walk(catalog)
    }
}

impl<'a> Judge<'a> {
    pub fn new(catalog: &'a Catalog<'a>, (triggers, mut certain): (Vec<Trigger>, Walk<'a>), guards: &[&Unit]) -> Self {
        if guards.iter().any(|unit| certain.chains(unit, |_| true).is_empty()) {
            certain.enter_tests();
        }
        Self {
            catalog,
            triggers,
            certain,
            doubtful: OnceCell::new(),
            computed: OnceCell::new(),
            open_end: OnceCell::new(),
            unfollowed: OnceCell::new(),
            names: guards.iter().flat_map(|unit| names(unit)).collect(),
            known: RefCell::default(),
        }
    }

    pub fn verdict(&self, unit: &Unit) -> RunStatus {
        let judge = || {
            let routes = self.routes(unit);
            if routes.is_empty() {
                self.doubt(unit).unwrap_or(RunStatus::NotInvoked)
            } else {
                RunStatus::Invoked(routes)
            }
        };
        self.known.borrow_mut().entry(unit.clone()).or_insert_with(judge).clone()
    }

    /// Whether a verdict has had to rule out a computed command.
    pub fn met_computed(&self) -> bool {
        self.computed.get().is_some_and(|computed| !computed.is_empty())
    }

    /// The strongest chain from each trigger.
    fn routes(&self, unit: &Unit) -> Vec<Route> {
        let mut by_trigger: BTreeMap<usize, Route> = BTreeMap::new();
        for weakest in [Failure::Blocks, Failure::Unclear, Failure::Swallowed] {
            let chains = self.certain.chains(unit, |call| call.hop.failure <= weakest);
            for (id, trigger, calls) in chains.into_iter().filter(|(_, trigger, _)| trigger.doubt.is_none()) {
                by_trigger.entry(id).or_insert_with(|| Route {
                    hops: hops(&calls),
                    filters: trigger.filters.clone(),
                    on_change: trigger.on_change,
                });
            }
        }
        let mut routes: Vec<Route> = by_trigger.into_values().collect();
        routes.sort_by_key(|route| (!route.on_change, route.failure()));
        routes
    }

    fn doubt(&self, unit: &Unit) -> Option<RunStatus> {
        if let Some(verdict) = possibly_called(&self.certain, unit) {
            return Some(verdict);
        }
        let is_file = !matches!(unit, Unit::Task { .. });
        if is_file && file_kind::is_test(unit.file()) {
            let runner = self.certain.visits.iter().find_map(|visit| visit.runs.test_runner.as_ref());
            return Some(unknown("a test runner finds such files by itself", runner));
        }
        if is_file && is_a_plugin(self.catalog.tree(), unit.file()) {
            return Some(unknown("a tool may load all the files of its kind in that folder", None));
        }
        let walk = self.doubtful.get_or_init(|| {
            let mut walk = Walk::new(self.catalog, true);
            walk.extend([self.triggers.clone(), triggers::unfollowed(self.catalog)].concat());
            walk
        });
        let runner = || walk.visits.iter().find_map(|visit| visit.runs.test_runner.as_ref());
        possibly_called(walk, unit)
            .or_else(|| {
                (is_file && file_kind::in_test_folder(unit.file()))
                    .then(runner)
                    .flatten()
                    .map(|at| unknown("a test runner may find it by itself", Some(at)))
            })
            .or_else(|| self.open_end.get_or_init(|| open_end(walk)).clone())
            .or_else(|| self.catalog.text(unit.file()).is_none().then(|| unknown("it is empty or unreadable", None)))
            .or_else(|| if is_file { None } else { same_work(walk, unit).or_else(|| borrowed(walk)) })
            .or_else(|| self.named_elsewhere(unit))
            .or_else(|| {
                let (reason, place) = self.computed.get_or_init(|| Computed::of(self.catalog, walk)).could_run(unit)?;
                Some(unknown(&reason, Some(place)))
            })
    }

    /// Whether a test, or a tool that kg cannot follow, names the guard.
    fn named_elsewhere(&self, unit: &Unit) -> Option<RunStatus> {
        let Some(places) = self.unfollowed.get_or_init(|| self.search_unfollowed()) else {
            return Some(unknown("too many tests and tools could run it for kg to read them all", None));
        };
        let places = names(unit).into_iter().filter_map(|name| places.get(&name)).flatten();
        let place = places.filter(|it| *it.file != *unit.file()).min_by_key(|it| &it.file)?;
        Some(unknown("a test or tool that kg does not follow names it", Some(place)))
    }

    /// One pass, for the names of all the guards.
    fn search_unfollowed(&self) -> Option<HashMap<String, Vec<Place>>> {
        let catalog = self.catalog;
        let is_searched = |file: &&str| {
            let is_compiled = path::extension(file).is_some_and(|extension| COMPILED.contains(&extension));
            let is_test = (is_compiled || file_kind::by_extension(file).is_some())
                && (file_kind::is_test(file) || file_kind::in_test_folder(file));
            let is_setting = !file.contains('/')
                && ((file.contains(".config.") && file_kind::by_extension(file).is_some()) || file.ends_with(".toml"))
                && *file != config::FILE_NAME;
            (is_test
                || is_setting
                || (is_compiled && file_kind::in_tool_folder(file))
                || file_kind::is_other_automation(file))
                && !catalog.config.exclude.matches(file)
                && !catalog.config.guards.checks.iter().any(|checks| checks.files.matches(file))
        };
        let files: Vec<&str> = catalog.tree().paths().filter(is_searched).take(SEARCHED_FILES + 1).collect();
        let finder = Finder::new(&self.names).filter(|_| files.len() <= SEARCHED_FILES)?;
        let in_file = |file: &&str| {
            let text = catalog.text(file)?;

            let mut seen = HashSet::new();
            let found = finder
                .find(&text.content)
                .filter(|(name, at)| !seen.contains(name) && program::is_in_code(&text, *at) && seen.insert(*name));
            Some(Vec::from_iter(found.map(|(name, at)| (name, Place::line(file, text.line_of(at))))))
        };
        let mut places: HashMap<String, Vec<Place>> = HashMap::new();
        for (name, place) in files.par_iter().filter_map(in_file).flatten_iter().collect::<Vec<_>>() {
            let known = places.entry(name.to_owned()).or_default();
            known.extend((known.len() < 2).then_some(place));
        }
        Some(places)
    }
}

/// Whether `file` is one of several such as `rules/*.lint.js`.
fn is_a_plugin(tree: &Tree, file: &str) -> bool {
    const LEAST_OF_A_KIND: usize = 3;
    let kind_of = |file| path::file_name(file).split_once('.').map(|(_, kind)| kind).filter(|it| it.contains('.'));
    let siblings = || tree.children(path::parent(file)).into_iter();
    kind_of(file).is_some() && siblings().filter(|it| kind_of(it) == kind_of(file)).count() >= LEAST_OF_A_KIND
}

/// How a test or tool would write the guard.
fn names(unit: &Unit) -> Vec<String> {
    match unit {
        Unit::Task { name, .. } => vec![format!("run {name}"), format!("\"{name}\""), unit.name()],
        _ if unit.file().ends_with(".py") => vec![path::stem(unit.file()).to_owned()],
        // An import leaves out the ending.
        _ => vec![
            path::file_name(unit.file()).to_owned(),
            format!("{}/{}", path::file_name(path::parent(unit.file())), path::stem(unit.file())),
        ],
    }
}

fn hops(calls: &[&Call]) -> Vec<Hop> {
    calls.iter().map(|call| call.hop.clone()).collect()
}

fn unknown(reason: &str, place: Option<&Place>) -> RunStatus {
    RunStatus::Unknown {
        reason: place.map_or(reason.to_owned(), |place| format!("at {place}, {reason}")),
        hops: Vec::new(),
    }
}

fn possibly_called(walk: &Walk<'_>, unit: &Unit) -> Option<RunStatus> {
    // A chain whose only doubt is its trigger says the most.
    let plain = walk.chains(unit, |call| call.doubt.is_none()).into_iter().next();
    let doubted = || walk.chains(unit, |_| true).into_iter().min_by_key(|(_, trigger, _)| trigger.doubt.is_some());
    let (_, trigger, calls) = plain.or_else(doubted)?;
    let of_trigger = trigger.doubt.zip(calls.first());
    let (reason, call) = of_trigger
        .or_else(|| calls.iter().find_map(|call| Some((call.doubt?, call))))
        .unwrap_or(("kg cannot tell whether this call is made", calls.last()?));
    Some(RunStatus::Unknown { reason: format!("at {}, {reason}", call.hop.place), hops: hops(&calls) })
}

fn open_end(walk: &Walk<'_>) -> Option<RunStatus> {
    let open = walk.open_end().map(|(place, reason)| unknown(reason, Some(place)));
    open.or_else(|| walk.cut_short.as_ref().map(|place| unknown("there are more scripts than kg follows", Some(place))))
}

/// A workflow that many repositories share cannot know their scripts, but it does the work of their usual tasks.
fn borrowed(walk: &Walk<'_>) -> Option<RunStatus> {
    let place = walk.visits.iter().find_map(|visit| visit.runs.borrowed.as_ref())?;
    Some(unknown("another repository's workflow may run it", Some(place)))
}

/// CI often spells out the commands of `make lint` instead of calling it, and the rule is then enforced all the same.
fn same_work(walk: &Walk<'_>, task: &Unit) -> Option<RunStatus> {
    const REASON: &str = "a command of this task runs, though not through the task";
    let (mut pending, mut seen) = (vec![task.clone()], HashSet::new());
    while let Some(unit) = pending.pop() {
        let runs = walk.runs(&unit, path::parent(unit.file()));
        let mut tools = walk.visits.iter().flat_map(|visit| &visit.runs.tools);
        let is_same = |a: &str, b: &str| a == b || a.split(' ').next() == Some(b) || b.split(' ').next() == Some(a);
        if let Some((_, place)) = tools.find(|(tool, _)| runs.tools.iter().any(|(own, _)| is_same(own, tool))) {
            return Some(unknown(REASON, Some(place)));
        }
        for call in runs.calls.into_iter().filter(|call| call.doubt.is_none() && seen.insert(call.hop.to.clone())) {
            if let Some((_, _, calls)) = walk.chains(&call.hop.to, |_| true).first() {
                return Some(unknown(REASON, calls.last().map(|call| &call.hop.place)));
            }
            pending.extend(matches!(call.hop.to, Unit::Task { .. }).then_some(call.hop.to));
        }
    }
    None
}
