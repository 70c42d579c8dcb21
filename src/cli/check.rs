use super::global::{FailOn, Format};
use super::{Exit, Global, Outcome, terminal};
use crate::analysis::Analysis;
use crate::git::Repository;
use crate::model::finding::{Band, Finding};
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
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let format = global.format(&FORMATS)?;
    // The process is about to end, which frees everything faster than dropping it would.
    let analysis = std::mem::ManuallyDrop::new(global.analyse(&Repository::current()?)?);
    report(&analysis, &args, format, &global.reproduce("check"))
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
