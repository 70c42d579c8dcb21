use std::io::{IsTerminal, Read};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::global::{FailOn, Format};
use super::{Exit, Global, Outcome, terminal};
use crate::git::Repository;
use crate::hook::install::{Hook, Mode};
use crate::hook::push::{self, Nudge, Update};
use crate::model::finding::Level;
use crate::report::drift::advice::{Line, Status};
use crate::report::drift::json::HookReport;
use crate::report::{self, printable};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kg hook install             Advise on each push, and never block one
  kg hook install --enforce   Block a push that adds an error
  kg hook install --enforce --fail-on warning
  kg hook status
  kg hook uninstall")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Install the hook. One that is already there is kept, and runs first
    Install {
        /// Block a push that adds an error, or that cannot be checked
        #[arg(long)]
        enforce: bool,
        /// With --enforce, the least severe new finding that blocks [default: error]
        #[arg(long, value_enum, value_name = "LEVEL")]
        fail_on: Option<FailOn>,
        /// Write the script even under husky, lefthook or pre-commit
        #[arg(long)]
        force: bool,
    },
    /// Remove the hook, and put back the one that was there before
    Uninstall,
    /// Say whether the hook is installed, and how
    Status,
    /// Judge the refs that git gives a pre-push hook on stdin. On a terminal, judge HEAD
    Run {
        /// Exit 11 on a new error. Without it, the exit code is always 0
        #[arg(long)]
        enforce: bool,
        /// With --enforce, the least severe new finding that gives exit 11
        #[arg(long, value_enum, value_name = "LEVEL", default_value = "error")]
        fail_on: FailOn,
        /// The remote's name, as git passes it
        remote: Option<String>,
        /// The remote's URL, as git passes it
        url: Option<String>,
    },
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let is_status = matches!(args.action, Action::Status);
    let format = global.format(if is_status { &[Format::Text, Format::Json] } else { &[Format::Text] })?;
    let lines = match args.action {
        Action::Run { enforce, fail_on, remote, .. } => {
            return judge(global, remote, Mode::of(enforce, fail_on.into()));
        }
        Action::Install { enforce: false, fail_on: None, force: false } => install_advisory(&*Repository::current()?)?,
        Action::Install { enforce, fail_on, force } => {
            let repository = Repository::current()?;
            install(&repository, mode_to_install(&repository, enforce, fail_on)?, force)?
        }
        Action::Uninstall => uninstall(&*Repository::current()?)?,
        Action::Status if format == Format::Json => {
            terminal::print_json(&HookReport::new(&Hook::of(&*Repository::current()?)?))?;
            return Ok(Exit::Clean);
        }
        Action::Status => format!("the pre-push hook is {}", status(&*Repository::current()?)?.message),
    };
    terminal::print(&lines.lines().map(|line| printable(line) + "\n").collect::<String>())?;
    Ok(Exit::Clean)
}

/// Installing again without `--fail-on` keeps the level that someone chose.
fn mode_to_install(repository: &Repository, enforce: bool, fail_on: Option<FailOn>) -> Result<Mode> {
    if fail_on.is_some() && !enforce {
        terminal::notice("--fail-on has no effect without --enforce");
    }
    let chosen = Hook::of(repository)?.script().and_then(Mode::fail_on);
    Ok(Mode::of(enforce, fail_on.map(Into::into).or(chosen).unwrap_or(Level::Error)))
}

/// What a plain `kg hook install` does and says.
pub(super) fn install_advisory(repository: &Repository) -> Result<String> {
    install(repository, Mode::Advisory, false)
}

fn install(repository: &Repository, mode: Mode, force: bool) -> Result<String> {
    let hook = Hook::of(repository)?;
    if let Some(manager) = hook.manager.filter(|_| !force && hook.script().is_none()) {
        let (name, additions) = (manager.name(), manager.additions(repository.root(), mode));
        let verb = if hook.managed().is_some() { "These lines belong in" } else { "Add this to" };
        let additions: String = additions.iter().map(|(file, lines)| format!("{verb} {file}:\n\n{lines}\n")).collect();
        return Ok(format!(
            "{name} manages this repository's hooks, so nothing was written.\n{additions}\
             Then run `{}`. If you do not use {name}, run `kg hook install --force`.",
            manager.activation()
        ));
    }
    // A setup script that installs again must not switch off a guard that someone chose.
    let enforcing = hook.script().filter(|installed| mode == Mode::Advisory && *installed > mode);
    if enforcing.is_some() {
        terminal::notice("the hook stays enforcing; to make it advisory, run `kg hook uninstall` first");
    }
    let mode = enforcing.unwrap_or(mode);
    save_edits(&hook)?;
    let changed = hook.install(mode, &std::env::current_exe().unwrap_or_default())?;
    let is_own = |folder: &std::path::Path| hook.file.starts_with(folder);
    if !repository.root().is_some_and(is_own) && !is_own(&repository.common_path()?) {
        terminal::notice(
            "core.hooksPath names a folder outside this repository; every repository that uses it gets the hook",
        );
    }
    Ok(format!("the pre-push hook {} {}", if changed { "is now" } else { "was already" }, status(repository)?.message))
}

fn uninstall(repository: &Repository) -> Result<String> {
    let hook = Hook::of(repository)?;
    let (name, had_another) = (hook.name_of(&hook.file), hook.kept().is_some());
    save_edits(&hook)?;
    Ok(match (hook.uninstall()?, hook.managed()) {
        (true, _) if had_another => format!("removed kg's hook, and put the earlier one back at {name}"),
        (true, _) => format!("removed {name}"),
        (false, Some((manager, _))) => {
            format!("{} runs kg; remove its lines from {}", manager.name(), manager.file(repository.root()))
        }
        (false, None) => "the pre-push hook is not installed; nothing was changed".to_owned(),
    })
}

fn save_edits(hook: &Hook) -> Result<()> {
    if let Some(copy) = hook.save_edits()? {
        let (name, copy) = (hook.name_of(&hook.file), hook.name_of(&copy));
        terminal::notice(&format!("{name} differed from kg's script; a copy is in {copy}, which git does not run"));
    }
    Ok(())
}

/// The hook's state, in words that follow "the hook is".
pub(super) fn status(repository: &Repository) -> Result<Line> {
    let hook = Hook::of(repository)?;
    let name = hook.name_of(&hook.file);
    let (status, message) = match (hook.script(), hook.managed()) {
        (Some(_), _) if !hook.is_executable() => {
            (Status::Warn, format!("at {name} but not executable, so git skips it; run `kg hook install`"))
        }
        (Some(mode), _) => {
            let kept = hook.kept().map(|kept| format!("; {} runs first", hook.name_of(&kept))).unwrap_or_default();
            (Status::Ok, format!("installed at {name} ({}){kept}", mode.describe()))
        }
        (None, Some((manager, mode))) => {
            let (name, file) = (manager.name(), manager.file(repository.root()));
            match hook.is_executable() {
                true => (Status::Ok, format!("installed through {name}, in {file} ({})", mode.describe())),
                false => (Status::Warn, format!("named in {file} but not active; run `{}`", manager.activation())),
            }
        }
        (None, None) => (Status::Info, "not installed; `kg hook install` turns it on".to_owned()),
    };
    Ok(Line::new(status, "hook", message))
}

fn judge(global: &Global, remote: Option<String>, mode: Mode) -> Outcome {
    let nudges = match nudges(global, remote) {
        Err(error) if mode == Mode::Advisory => {
            terminal::notice(&format!(
                "kg did not check this push: {}",
                Line::failure("hook", &format!("{error:#}")).message
            ));
            return Ok(Exit::Clean);
        }
        nudges => nudges?,
    };
    terminal::print_aside(&nudges.iter().map(report::drift::push::render).collect::<String>());
    if mode.fail_on().is_some_and(|level| nudges.iter().any(|nudge| nudge.fails(level))) {
        terminal::print_aside("kg: push stopped; git push --no-verify skips the check\n");
        return Ok(Exit::Drift);
    }
    Ok(Exit::Clean)
}

fn nudges(global: &Global, remote: Option<String>) -> Result<Vec<Nudge>> {
    let repository: Arc<Repository> = Repository::current()?;
    let remote = remote.or_else(|| variable("PRE_COMMIT_REMOTE_NAME")).unwrap_or_default();
    Ok(push::judge(&repository, &remote, &updates()?, &global.options()?)?)
}

fn updates() -> Result<Vec<Update>> {
    let mut stdin = std::io::stdin();
    if stdin.is_terminal() {
        return Ok(vec![Update { local: "HEAD".into(), remote_ref: "HEAD".into(), remote: None }]);
    }
    let mut bytes = Vec::new();
    stdin.read_to_end(&mut bytes).context("cannot read the refs on stdin")?;
    let text = String::from_utf8_lossy(&bytes);
    let parse = |line| {
        Update::parse(line)
            .with_context(|| format!("`{line}` on stdin is not `LOCAL_REF LOCAL_ID REMOTE_REF REMOTE_ID`"))
    };
    let updates: Vec<Update> = text.lines().filter(|line| !line.trim().is_empty()).map(parse).collect::<Result<_>>()?;
    Ok(if updates.is_empty() { from_pre_commit().into_iter().collect() } else { updates })
}

/// pre-commit reads stdin itself, and passes the first ref on in the environment.
fn from_pre_commit() -> Option<Update> {
    Some(Update {
        local: variable("PRE_COMMIT_TO_REF").or_else(|| variable("PRE_COMMIT_LOCAL_BRANCH"))?,
        remote_ref: variable("PRE_COMMIT_REMOTE_BRANCH").unwrap_or_else(|| "HEAD".into()),
        remote: variable("PRE_COMMIT_FROM_REF"),
    })
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}
