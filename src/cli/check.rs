use anyhow::{Result, bail};

use super::global::{FailOn, Format};
use super::{Exit, Global, Outcome, terminal};
use crate::analysis::{Analysis, Options};
use crate::git::Repository;
use crate::history::Reach;
use crate::model::finding::{Band, Finding};
use crate::model::path;
use crate::query::subject::{Standpoint, Subject};
use crate::references::symbols::Window;
use crate::report::{github, gitlab, json, sarif, short, text};

pub const FORMATS: [Format; 6] =
    [Format::Text, Format::Json, Format::Short, Format::Sarif, Format::Github, Format::Gitlab];

#[derive(Debug, Default, clap::Args)]
#[command(after_help = "\
Examples:
  kg check                     Check what is staged
  kg check --worktree          Check the files as they are on disk
  kg check AGENTS.md docs      Report only on these files and folders
  kg check --rev origin/main   Check a commit
  kg check --format sarif      Write SARIF for code scanning")]
pub struct Args {
    /// Report only the findings in these files and folders
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// The least severe finding that gives exit 10
    #[arg(long, value_enum, value_name = "LEVEL", default_value = "error")]
    pub fail_on: FailOn,
    /// Show every band in full, and fold no findings that share a cause
    #[arg(short, long)]
    pub verbose: bool,
    /// Judge the snapshot alone, without asking git's history what became of a missing path
    #[arg(long)]
    pub no_history: bool,
    /// Also search history for names in code spans that the code has lost
    #[arg(long, conflicts_with = "no_history")]
    pub symbols: bool,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let format = global.format(&FORMATS)?;
    let history = if args.no_history { Reach::default() } else { Reach::whole() };
    let symbols = if args.symbols { Window::Whole } else { Window::Closed };
    let options = Options { history, symbols, ..global.options()? };
    let repository = Repository::current()?;
    // The process is about to end, which frees everything faster than dropping it would.
    let mut analysis = std::mem::ManuallyDrop::new(global.analyse_with(&repository, options)?);
    if !args.paths.is_empty() {
        narrow(&mut analysis, &repository, &args.paths)?;
    }
    if format.is_a_report() && !args.verbose {
        analysis.fold_findings();
    }
    let command = match (args.no_history, args.symbols) {
        (true, _) => "check --no-history",
        (_, true) => "check --symbols",
        _ => "check",
    };
    report(&analysis, &args, format, &global.reproduce(command))
}

/// A parser's failure stays, since it may hide findings in any file.
fn narrow(analysis: &mut Analysis, repository: &Repository, arguments: &[String]) -> Result<()> {
    let standpoint = Standpoint::in_folder(repository.root(), &std::env::current_dir()?);
    let mut paths = Vec::new();
    for argument in arguments {
        match standpoint.subject(analysis, &[], argument)? {
            Subject::File(path) | Subject::Folder(path) if path.is_empty() || analysis.sources.tree().has(&path) => {
                paths.push(path)
            }
            _ => bail!(
                "`{argument}` is not tracked\n  help: check the spelling; for a new file, `git add` it or pass --worktree"
            ),
        }
    }
    let covers = |path: &str, file: &str| file == path || path::is_under(file, path);
    let read = analysis.sources.read_so_far();
    for path in paths.iter().filter(|path| !read.iter().any(|(file, _)| covers(path, file))) {
        terminal::notice(&format!(
            "nothing in `{path}` was read as instructions; --all-docs reads every Markdown file"
        ));
    }
    analysis.findings.retain(|finding| {
        let grouped = finding.related.iter().filter(|related| related.subject.is_some());
        let mut places = std::iter::once(&finding.place).chain(grouped.map(|related| &related.place));
        finding.band == Band::Parser || places.any(|place| paths.iter().any(|path| covers(path, &place.file)))
    });
    Ok(())
}

pub fn report(analysis: &Analysis, args: &Args, format: Format, reproduce: &str) -> Outcome {
    let reported: Vec<&Finding> = analysis.findings.iter().filter(|finding| finding.band != Band::Expected).collect();
    match format {
        Format::Json => terminal::print_json(&json::Report::new(analysis, args.fail_on.into(), reproduce))?,
        Format::Short => terminal::print_data(&short::render(&reported))?,
        Format::Sarif => terminal::print_data(&sarif::render(&reported))?,
        Format::Github => terminal::print_data(&github::render(&reported))?,
        Format::Gitlab => terminal::print_data(&gitlab::render(&reported))?,
        _ => terminal::print(&text::render(analysis, args.verbose))?,
    }
    Ok(if analysis.fails(args.fail_on.into()) { Exit::Findings } else { Exit::Clean }.unless_broken(analysis))
}
