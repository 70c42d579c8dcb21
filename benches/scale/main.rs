//! Times kg on generated repositories of stated shape, and on real ones, against git and its peers.
//!
//! Every ratio is between commands that took turns in one run, so it holds on another machine.
//! Under `cargo test --benches` the shapes are a hundredth of the size, to show that all of it still runs.

mod contest;
mod generate;
mod measure;
mod shape;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;

use contest::{Contest, Results};
use shape::Series;

#[derive(Parser)]
#[command(after_help = "\
Examples:
  cargo bench --bench scale                              Every generated series
  cargo bench --bench scale -- --series globs,million    Two of them
  cargo bench --bench scale -- --repo ../shop            A real repository, and nothing generated")]
struct Args {
    /// The generated series to run. Default: all, or none if --repo is given
    #[arg(long, value_enum, value_delimiter = ',')]
    series: Vec<Series>,
    /// A checked-out repository to measure; may be repeated. Nothing in it is changed
    #[arg(long, value_name = "DIR")]
    repo: Vec<PathBuf>,
    /// Timed runs of each command, after one to warm up
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The kg to measure. Default: the one that cargo just built
    #[arg(long, value_name = "FILE")]
    kg: Option<PathBuf>,
    /// Leave out lychee and agnix
    #[arg(long)]
    no_peers: bool,
    /// Keep the generated repositories in DIR, to profile them
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Given by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let kg = args.kg.as_deref().unwrap_or(Path::new(env!("CARGO_BIN_EXE_kg")));
    let kg = kg.canonicalize().with_context(|| format!("cannot find `{}`", kg.display()))?;
    let (divisor, runs) = if args.bench { (1, args.runs) } else { (100, 1) };
    let contest = Contest::new(kg, runs, !args.no_peers)?;
    println!("{}", contest.conditions()?);

    let scratch = tempfile::tempdir()?;
    let everything = args.series.is_empty() && args.repo.is_empty();
    for series in if everything { clap::ValueEnum::value_variants() } else { args.series.as_slice() } {
        let mut measured: Vec<Results> = Vec::new();
        for (name, shape) in series.shapes(divisor) {
            let folder = args.keep.as_deref().unwrap_or(scratch.path()).join(&name);
            let is_checked_out = generate::repository(&shape, &folder)?;
            println!("\n## {name}: {shape}\n");
            let results = contest.run(&folder, *series == Series::Typical && is_checked_out, shape.least_nodes())?;
            print!("{results}");
            measured.push(results);
        }
        if let [small, large] = measured.as_slice() {
            print!("\nAt ten times the size:\n\n{}", large.growth_since(small));
        }
    }
    for repository in &args.repo {
        let folder = repository.canonicalize().with_context(|| format!("cannot find `{}`", repository.display()))?;
        println!("\n## {}\n", folder.file_name().unwrap_or_default().display());
        print!("{}", contest.run(&folder, true, 1)?);
    }
    Ok(())
}
