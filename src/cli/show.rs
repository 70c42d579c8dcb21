use super::global::Format;
use super::{Exit, Global, Outcome, terminal};
use crate::analysis::Analysis;
use crate::git::Repository;
use crate::query::neighbourhood::{self, Bounds};
use crate::query::search::{self, LookupError};
use crate::report::answer::{Health, Shown};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kg show rule:deploy                  A note's routes, claims and pointers
  kg show CLAUDE.md --type routes_to   Only what the map routes
  kg show issue:12 --depth 2           A record, its neighbours, and theirs")]
pub struct Args {
    /// A key from `kg nodes`; or a path, short name, title or alias that only one node has
    node: String,
    /// How many edges away to go
    #[arg(long, value_name = "N", default_value_t = 1)]
    depth: usize,
    /// Follow only edges of this type. Repeatable
    #[arg(long = "type", value_name = "TYPE", value_delimiter = ',')]
    relations: Vec<String>,
    /// List at most N edges
    #[arg(long, value_name = "N", default_value_t = 200)]
    limit: usize,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let format = global.format(&[Format::Text, Format::Json])?;
    let analysis = global.analyse(&Repository::current()?)?;
    let bounds = Bounds { depth: args.depth, relations: &args.relations, edges: args.limit };
    let found = search::find(&analysis.graph, &args.node);
    let shown = match found.and_then(|node| neighbourhood::around(&analysis, node, &bounds)) {
        Ok(around) => Shown::new(&analysis, &around, &global.reproduce("check")),
        Err(error) => return not_found(&analysis, error),
    };
    match format {
        Format::Json => terminal::print_json(&shown)?,
        _ => terminal::print(&shown.text())?,
    }
    Ok(Exit::Clean.unless_broken(&analysis))
}

/// In a broken graph a name that is not found may well exist, so the break is the verdict.
pub(super) fn not_found(analysis: &Analysis, error: LookupError) -> Outcome {
    terminal::print_aside(&Health::of(analysis).text());
    terminal::error(&error.to_string());
    Ok(Exit::CouldNotRun.unless_broken(analysis))
}
