use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use rayon::prelude::*;

use super::global::Format;
use super::{Exit, Global, Outcome, terminal};
use crate::git::Repository;
use crate::golden::case::{self, Case};
use crate::golden::{self, CaseResult, Status};
use crate::report::drift::golden::SuiteReport;
use crate::store;

/// The case that `--bless` makes in a repository that has none.
const FIRST_CASE: &str = "repository";

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kg verify --golden --bless                   Record this repository's graph in .kg/golden
  kg verify --golden                           Fail if it has changed
  kg verify --golden fixtures --filter record  Run some cases of another suite
  kg verify --golden --junit report.xml        Also write JUnit XML")]
pub struct Args {
    /// The folder of cases [default: .kg/golden]
    #[arg(long, value_name = "DIR", num_args = 0..=1)]
    golden: Option<Option<PathBuf>>,
    /// Run only the cases whose name contains TEXT
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Rewrite the snapshots. The lists in case.toml are never rewritten, and still apply
    #[arg(long)]
    bless: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let format = global.format(&[Format::Text, Format::Json])?;
    let given = args.golden.flatten();
    let mut cases = cases(given.as_deref(), args.bless)?;
    let all = cases.len();
    if let Some(filter) = &args.filter {
        cases.retain(|case| case.name.contains(filter));
        if cases.is_empty() {
            bail!("no golden case has `{filter}` in its name\n  help: run without --filter to see them all");
        }
    }
    if global.all_docs {
        bail!("each golden case sets its own scope\n  help: put `all_docs = true` in its {}", case::SETTINGS);
    }
    let this = || Ok((global.snapshot(&Repository::current()?)?, global.options()?));
    let results: Vec<CaseResult> = cases.par_iter().map(|case| golden::run(case, &this, args.bless)).collect();

    let report = SuiteReport::new(&results, all - cases.len());
    match format {
        Format::Json => terminal::print_json(&report)?,
        _ => terminal::print(&report.render())?,
    }
    if let Some(file) = &args.junit {
        store::save(file, report.junit().as_bytes())?;
    }
    let ranked = [(Status::Error, Exit::CouldNotRun), (Status::Broken, Exit::Broken), (Status::Failed, Exit::Drift)];
    let worst = ranked.into_iter().find(|(status, _)| results.iter().any(|result| result.status == *status));
    Ok(worst.map_or(Exit::Clean, |(_, exit)| exit))
}

fn cases(given: Option<&Path>, bless: bool) -> anyhow::Result<Vec<Case>> {
    let (suite, bound) = match given {
        Some(folder) => (folder.to_owned(), bound_of(folder)),
        None => {
            let repository = Repository::current()?;
            let root = repository.root().context("a bare repository has no suite; name one with `--golden DIR`")?;
            store::inside(root, golden::FOLDER).with_context(|| format!("cannot use `{}`", golden::FOLDER))?;
            (root.join(golden::FOLDER), root.to_owned())
        }
    };
    let cases = case::discover(&suite, &bound)?;
    if !cases.is_empty() {
        return Ok(cases);
    }
    if bless && suite.ends_with(golden::FOLDER) {
        return Ok(vec![Case::at(&suite.join(FIRST_CASE), &bound)?]);
    }
    bail!(
        "there are no golden cases in `{}`\n  help: `kg verify --golden --bless` records this repository as one; \
         for a case of your own, put its files in DIR/NAME/repo/",
        given.unwrap_or(Path::new(golden::FOLDER)).display()
    )
}

/// A suite that the user named may be anywhere. What is in it stays in the repository that holds it, or else in it.
fn bound_of(suite: &Path) -> PathBuf {
    let existing = suite.ancestors().find_map(|folder| folder.canonicalize().ok()).unwrap_or_else(|| ".".into());
    let root = Repository::holding(&existing).ok().and_then(|repository| repository.root().map(Path::to_owned));
    root.unwrap_or(existing)
}
