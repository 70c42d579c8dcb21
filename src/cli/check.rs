use super::global::{FailOn, Format};
use super::{Exit, Global, Outcome, terminal};
use crate::analysis::Analysis;
use crate::git::Repository;
use crate::report::{json, text};

/// Report defects, what is expected, and what each parser saw. Writes nothing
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
    fail_on: FailOn,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let format = global.format(&[Format::Text, Format::Json])?;
    let analysis: Analysis = global.analyse(&Repository::current()?)?;
    match format {
        Format::Json => terminal::print_data(&json::pretty(&json::Report::new(
            &analysis,
            args.fail_on.into(),
            &global.reproduce("check"),
        )))?,
        _ => terminal::print(&text::render(&analysis))?,
    }
    Ok(if analysis.fails(args.fail_on.into()) { Exit::Findings } else { Exit::Clean }.unless_broken(&analysis))
}
