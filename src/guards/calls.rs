//! From the steps of a source to the tracked files and tasks that they run.

use super::guard::Hop;
use crate::model::path;
use crate::model::place::Place;
use crate::tasks::catalog::Catalog;
use crate::tasks::command_line::{self, Callee, Spread, TaskCall};
use crate::tasks::step::{Action, COMPUTED, Failure, Step, could_be, descend};
use crate::tasks::task_file::Runner;
use crate::tasks::unit::Unit;
use crate::tasks::{file_kind, shell};

const COMPUTED_COMMAND: &str = "the command is computed";
const NAMED: &str = "it is named there, and kg cannot tell whether that runs it";
const IMPORTED: &str = "it is imported, and kg cannot tell what of it is called";
const ELSEWHERE: &str = "kg cannot tell in which folder the command runs";

/// `sh -c` within `sh -c`.
const SHELLS: usize = 4;
/// A computed path that fits more files than this could be anything.
const MATCHES: usize = 200;

pub struct Call {
    pub hop: Hop,
    /// Where the callee runs.
    pub folder: String,
    pub doubt: Option<&'static str>,
}

/// All that one unit or trigger runs.
#[derive(Default)]
pub struct Calls {
    pub calls: Vec<Call>,
    /// A place that leads to what kg cannot read, and so could run anything, and why.
    pub open_end: Option<(Place, &'static str)>,
    /// The commands that are wholly computed.
    pub computed: Vec<Place>,
    pub test_runner: Option<Place>,
    /// A call of another repository's workflow.
    pub borrowed: Option<Place>,
    pub tools: Vec<(String, Place)>,
}

pub struct Resolver<'r, 'a> {
    pub catalog: &'r Catalog<'a>,
    /// The unit whose steps these are; none for a trigger's.
    pub caller: Option<&'r Unit>,
    pub folder: &'r str,
    /// Also work out what is only possibly run.
    pub thorough: bool,
    pub found: Calls,
}

impl Resolver<'_, '_> {
    pub fn resolve(mut self, steps: &[Step]) -> Calls {
        let is_library = matches!(self.caller, Some(Unit::Library(_)));
        for step in steps.iter().filter(|step| is_library || !step.dormant) {
            self.step(&step.clone().within(self.folder), step.dormant.then_some(IMPORTED), 0);
        }
        self.found
    }

    fn step(&mut self, step: &Step, doubt: Option<&'static str>, shells: usize) {
        let tree = self.catalog.tree();
        match &step.action {
            Action::Command(words) => {
                let callees = command_line::read(&words.iter().map(String::as_str).collect::<Vec<_>>());
                callees.certain.iter().for_each(|callee| self.callee(callee, step, doubt, shells));
                self.possibly(&callees.possible, step, shells);
            }
            Action::Shell(line) => self.callee(&Callee::Shell(line.clone()), step, doubt, shells),
            Action::Mention(text) if self.thorough => {
                if file_kind::is_workflow(text) && !tree.has_file(text) {
                    self.found.borrowed.get_or_insert_with(|| step.place.clone());
                }
                self.possibly(&command_line::mentioned(text), step, shells);
            }
            Action::Uses(used) => {
                let files = [used.clone(), path::child(used, "action.yml"), path::child(used, "action.yaml")];
                match files.into_iter().find(|file| tree.has_file(file)) {
                    Some(file) => self.call(Unit::File(file), step, doubt),
                    None => self.open(step, "it uses a file that is not tracked"),
                }
            }
            Action::Unparsed => self.open(step, "kg cannot parse this script"),
            Action::Unseen => self.open(step, "kg cannot see what it runs"),
            Action::Task(name) => {
                if let Some(Unit::Task { runner, file, .. }) = self.caller {
                    self.task_in(file, &TaskCall::new(*runner, name), step, doubt);
                    self.script_as_prerequisite(name, step);
                }
            }
            Action::Source(written) if written != COMPUTED => self.script(written, step, doubt, Unit::Library),
            Action::Import(module) if self.thorough => self.import(module, step),
            Action::Mention(_) | Action::Source(_) | Action::Import(_) => {}
        }
    }

    fn possibly(&mut self, callees: &[Callee], step: &Step, shells: usize) {
        if self.thorough {
            // `src/*.js` is some tool's file pattern, and no command.
            let is_pattern = |callee: &&Callee| matches!(callee, Callee::Script(written) if path::file_name(written).contains(COMPUTED) && !file_kind::in_tool_folder(written));
            callees
                .iter()
                .filter(|callee| !is_pattern(callee))
                .for_each(|callee| self.callee(callee, step, Some(NAMED), shells));
        }
    }

    fn callee(&mut self, callee: &Callee, step: &Step, doubt: Option<&'static str>, shells: usize) {
        match callee {
            Callee::Script(written) => self.script(written, step, doubt, Unit::File),
            Callee::Task(call) => self.task(call, step, doubt),
            Callee::Shell(line) if shells < SHELLS => {
                for inner in shell::line(line, &step.place) {
                    let inner =
                        Step { conditional: step.conditional, ..inner.within(&step.folder).failing(step.failure) };
                    self.step(&inner, doubt, shells + 1);
                }
            }
            Callee::Anything if step.dormant => {}
            Callee::Shell(_) | Callee::Anything => self.found.computed.push(step.place.clone()),
            Callee::Tests => drop(self.found.test_runner.get_or_insert_with(|| step.place.clone())),
            Callee::Tool(tool) => self.found.tools.push((tool.clone(), step.place.clone())),
        }
    }

    fn open(&mut self, step: &Step, reason: &'static str) {
        self.found.open_end.get_or_insert_with(|| (step.place.clone(), reason));
    }

    /// A task that is only perhaps asked for counts as a computed command does.
    fn unseen_task(&mut self, step: &Step, doubt: Option<&'static str>, reason: &'static str) {
        if doubt.is_some() { self.found.computed.push(step.place.clone()) } else { self.open(step, reason) }
    }

    fn call(&mut self, to: Unit, step: &Step, doubt: Option<&'static str>) {
        let folder = match &to {
            Unit::Task { file, .. } if !file.ends_with(".mk") => path::parent(file),
            _ => &step.folder,
        };
        let folder = folder.to_owned();
        let hop = Hop { to, place: step.place.clone(), failure: step.failure, conditional: step.conditional };
        self.found.calls.push(Call { hop, folder, doubt });
    }

    /// The places that a path can mean. A computed start is nearly always the root or the script's own folder.
    fn readings(&self, written: &str, step: &Step) -> Vec<String> {
        let whole = descend(&step.folder, written);
        let own = path::parent(&step.place.file);
        match whole.strip_prefix("*/").or_else(|| whole.strip_prefix("**/")) {
            Some(rest) => [own, "", path::parent(own)].into_iter().filter_map(|base| path::join(base, rest)).collect(),
            None => path::join("", &whole).into_iter().collect(),
        }
    }

    fn script(&mut self, written: &str, step: &Step, doubt: Option<&'static str>, unit: fn(String) -> Unit) {
        let tree = self.catalog.tree();
        let is_runnable = |file: &str| {
            file_kind::by_extension(file).is_some() || path::extension(file).is_none() || file_kind::is_workflow(file)
        };
        let readings = self.readings(written, step);
        let mut spellings = readings.iter().flat_map(|file| ["", ".js", "/index.js"].map(|end| format!("{file}{end}")));
        let exact = spellings.find_map(|file| self.catalog.sources.snapshot.real_file(&file));
        if let Some(file) = exact {
            if doubt.is_none() || is_runnable(&file) {
                self.call(unit(file), step, doubt);
            }
            return;
        }
        if !self.thorough {
            return;
        }
        let tail = written.trim_start_matches(['*', '.', '/']);
        let (matches, reason): (Vec<&str>, _) = if path::file_name(written).contains(COMPUTED)
            || tail.contains(COMPUTED)
        {
            let pattern = format!("*{}", written.rsplit("./").next().unwrap_or(written).trim_start_matches("*/"));
            (
                tree.paths().filter(|file| could_be(&pattern, file) && is_runnable(file)).take(MATCHES + 1).collect(),
                COMPUTED_COMMAND,
            )
        } else {
            // A built `dist/check.js` stands for its source.
            let source = (path::extension(written) == Some("js")).then(|| format!("{}.ts", path::stem(written)));
            let built = source.iter().flat_map(|name| tree.named(name)).filter(|file| file_kind::may_be_check(file));
            let same_name = tree
                .named(path::file_name(written))
                .filter(|file| path::has_suffix(file, tail) || path::has_suffix(written, file));
            (
                same_name.chain(built).filter(|file| tree.has_file(file) && is_runnable(file)).take(MATCHES).collect(),
                ELSEWHERE,
            )
        };
        if matches.len() > MATCHES {
            return self.found.computed.push(step.place.clone());
        }
        matches.into_iter().for_each(|file| self.call(unit(file.to_owned()), step, doubt.or(Some(reason))));
    }

    /// A recipe may run its prerequisite through a variable that kg does not expand.
    fn script_as_prerequisite(&mut self, name: &str, step: &Step) {
        if self.thorough && file_kind::by_extension(name).is_some() && !name.contains(COMPUTED) {
            self.script(name, step, Some(NAMED), Unit::File);
        }
    }

    /// Only tooling is followed: the product's own modules run no guards, and are many.
    fn import(&mut self, module: &str, step: &Step) {
        let (tree, own) = (self.catalog.tree(), path::parent(&step.place.file));
        if module.contains(COMPUTED) {
            return self.found.computed.push(step.place.clone());
        }
        let bases = [own, "", path::parent(own)].into_iter().take(if module.ends_with(".py") { 3 } else { 1 });
        let stems = bases.filter_map(|base| path::join(base, module));
        let files = stems.flat_map(|stem| {
            let typed = stem.strip_suffix(".js").map(|stem| format!("{stem}.ts"));
            ["", ".js", ".mjs", ".cjs", ".ts", "/index.js", "/index.ts"]
                .map(|end| format!("{stem}{end}"))
                .into_iter()
                .chain(typed)
        });
        if let Some(file) = files
            .into_iter()
            .find(|file| tree.has_file(file))
            .filter(|file| file_kind::by_extension(file).is_some() && file_kind::is_tooling(file))
        {
            self.call(Unit::Library(file), step, Some(IMPORTED));
        }
    }

    fn task(&mut self, call: &TaskCall, step: &Step, doubt: Option<&'static str>) {
        let (catalog, tree) = (self.catalog, self.catalog.tree());
        let failure = if call.ignores_failure { Failure::Swallowed } else { step.failure };
        let step = &Step { folder: descend(&step.folder, &call.folder), failure, ..step.clone() };
        if let Some(named) = &call.file {
            return match self.readings(named, step).into_iter().find(|file| tree.has_file(file)) {
                Some(file) => self.task_in(&file, call, step, doubt),
                None => self.unseen_task(step, doubt, "it uses a task file that is not tracked"),
            };
        }
        let is_computed = step.folder.contains(COMPUTED);
        let folder = self.readings("", step).into_iter().next().filter(|folder| tree.has_folder(folder));
        let nearest = catalog.task_files_over(call.runner, folder.as_deref().unwrap_or("")).into_iter().next();
        // `cd "$(git rev-parse --show-toplevel)"` leaves no doubt where there is one task file.
        let is_placed = folder.is_some() && !is_computed || catalog.task_files(call.runner).len() == 1;
        if let Some(file) = nearest.filter(|_| call.spread == Spread::Here && is_placed) {
            self.task_in(&file, call, step, doubt);
            if doubt.is_none() {
                return;
            }
        }
        let doubt = doubt.or((call.spread != Spread::Every).then_some(ELSEWHERE));
        if doubt.is_none() || self.thorough {
            // In a workspace, turbo adds a script of the root only if its configuration has `//#name`.
            let spares_root = call.name == COMPUTED
                && call.spread != Spread::Here
                && catalog.task_files(call.runner).len() > 1
                && tree.has_file("turbo.json")
                && catalog.text("turbo.json").is_some_and(|text| !text.content.contains("//#"));
            for file in catalog.task_files(call.runner).iter().filter(|file| !spares_root || file.contains('/')) {
                // pnpm and turbo leave the root's own scripts out.
                let doubt = doubt.or((!file.contains('/')).then_some(ELSEWHERE));
                self.task_in(file, call, step, doubt);
            }
        }
    }

    fn task_in(&mut self, file: &str, call: &TaskCall, step: &Step, doubt: Option<&'static str>) {
        let Some(tasks) = self.catalog.tasks(call.runner, file) else {
            return self.unseen_task(step, doubt, "kg cannot read the task file that it uses");
        };
        let wanted = tasks.default.as_ref().filter(|_| call.name.is_empty()).unwrap_or(&call.name);
        let mut names: Vec<(String, Option<&'static str>)> = Vec::new();
        if tasks.tasks.contains_key(wanted) && !wanted.contains(COMPUTED) {
            let around = ["pre", "post"]
                .into_iter()
                .filter(|_| call.runner == Runner::Package)
                .map(|when| format!("{when}{wanted}"));
            names.extend(
                around.chain([wanted.clone()]).filter(|name| tasks.tasks.contains_key(name)).map(|name| (name, doubt)),
            );
        } else {
            let doubt = doubt.or((!call.is_glob).then_some(COMPUTED_COMMAND));
            let is_lifecycle = |name: &str| {
                call.runner == Runner::Package && wanted == "install" && matches!(name, "preinstall" | "postinstall")
            };
            let fits = |name: &&String| could_be(wanted, name) || could_be(name, wanted) || is_lifecycle(name);
            names.extend(tasks.tasks.keys().filter(fits).map(|name| (name.clone(), doubt)));
            if names.is_empty() && tasks.open && call.must_exist && !self.catalog.tree().has(wanted) {
                self.unseen_task(step, doubt, "its task file takes in tasks that kg cannot see");
            }
        }
        for (name, doubt) in names {
            self.call(Unit::Task { runner: call.runner, file: file.to_owned(), name }, step, doubt);
        }
    }
}
