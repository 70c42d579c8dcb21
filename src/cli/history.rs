use std::cell::Cell;
use std::time::{Duration, Instant};

use anyhow::bail;
use indicatif::{ProgressBar, ProgressStyle};

use super::global::Format;
use super::{Exit, Global, Outcome, terminal};
use crate::drift::history::History;
use crate::git::Repository;
use crate::report::drift::history::{self, HistoryReport};

/// Where no bar can be drawn, as in the log of a CI job, a line says this often how far the run is.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kg history              All of HEAD's history
  kg history v1.0..main   The commits after a release
  kg history -n 50        The last fifty commits")]
pub struct Args {
    /// A commit, for all that leads to it, or FROM..TO [default: HEAD]
    #[arg(conflicts_with = "rev")]
    range: Option<String>,
    /// Judge only the newest N commits
    #[arg(short = 'n', long, value_name = "N")]
    max_count: Option<usize>,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let format = global.format(&[Format::Text, Format::Json])?;
    if global.worktree {
        bail!("`kg history` reads commits, so it has no --worktree");
    }
    if args.max_count == Some(0) {
        bail!("`-n 0` leaves no commit to judge\n  help: give 1 or more, or leave `-n` out to judge them all");
    }
    let repository = Repository::current()?;
    let range = args.range.as_deref().or(global.rev.as_deref()).unwrap_or("HEAD");
    let commits = repository.first_parent_log(range, args.max_count)?;
    if commits.is_empty() {
        bail!("`{range}` holds no commits\n  help: a range is FROM..TO, with the older commit first");
    }
    if commits.first().is_some_and(|first| first.first_parent.is_none()) && repository.is_shallow() {
        terminal::notice(
            "this clone is shallow, so findings may be older than shown; `git fetch --unshallow` brings the rest",
        );
    }

    // It draws on stderr, and only if that is a terminal.
    let progress = ProgressBar::new(commits.len() as u64);
    progress.set_style(ProgressStyle::with_template("judging {bar:30} {pos}/{len} commits, {eta} left")?);
    let total = commits.len();
    let last_told = Cell::new(Instant::now());
    let step = || {
        progress.inc(1);
        if progress.is_hidden() && last_told.get().elapsed() >= LOG_INTERVAL {
            last_told.set(Instant::now());
            terminal::notice(&format!("judged {} of {total} commits", progress.position()));
        }
    };
    let traced = History::trace(&repository, commits, &global.options()?, step);
    progress.finish_and_clear();
    let traced = traced?;
    if traced.judged == 0 {
        match traced.skipped.last() {
            Some((_, reason)) => bail!("no commit of `{range}` could be judged: {reason}"),
            None => bail!("nothing to check: no commit of `{range}` has an instruction file"),
        }
    }
    if format == Format::Json {
        let most = args.max_count.map(|most| format!("-n{most}"));
        let words = [Some("history"), args.range.as_deref(), most.as_deref()];
        let reproduce = global.reproduce(&shlex::try_join(words.into_iter().flatten())?);
        terminal::print_json(&HistoryReport::new(&traced, &reproduce))?;
    } else {
        terminal::print(&history::render(&traced))?;
    }
    Ok(Exit::Clean)
}
