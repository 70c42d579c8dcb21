use super::global::{FailOn, Format};
use super::{Exit, Global, Outcome, terminal};
use crate::analysis::{Analysis, Options};
use crate::git::Repository;
use crate::history::Reach;
use crate::model::finding::{Band, Finding};
use crate::references::symbols::Window;
use crate::report::{github, json, sarif, short, text};

pub const FORMATS: [Format; 5] = [Format::Text, Format::Json, Format::Short, Format::Sarif, Format::Github];

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kg check                     Check what is staged
  kg check --worktree          Check the files as they are on disk
  kg check --rev origin/main   Check a commit
  kg check --format sarif      Write SARIF for code scanning")]
pub struct Args {
    /// The least severe finding that gives exit 10
    #[arg(long, value_enum, value_name = "LEVEL", default_value = "error")]
    pub fail_on: FailOn,
    /// List every expected finding, and fold none that share a cause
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
    // The process is about to end, which frees everything faster than dropping it would.
    let analysis = std::mem::ManuallyDrop::new(global.analyse_with(&Repository::current()?, options)?);
    let command = match (args.no_history, args.symbols) {
        (true, _) => "check --no-history",
        (_, true) => "check --symbols",
        _ => "check",
    };
    report(&analysis, &args, format, &global.reproduce(command))
}

pub fn report(analysis: &Analysis, args: &Args, format: Format, reproduce: &str) -> Outcome {
    let reported: Vec<&Finding> = analysis.findings.iter().filter(|finding| finding.band != Band::Expected).collect();
    match format {
        Format::Json => terminal::print_json(&json::Report::new(analysis, args.fail_on.into(), reproduce))?,
        Format::Short => terminal::print_data(&short::render(&reported))?,
        Format::Sarif => terminal::print_data(&sarif::render(&reported))?,
        Format::Github => terminal::print_data(&github::render(&reported))?,
        _ => terminal::print(&text::render(analysis, args.verbose))?,
    }
    Ok(if analysis.fails(args.fail_on.into()) { Exit::Findings } else { Exit::Clean }.unless_broken(analysis))
}
