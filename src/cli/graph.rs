use super::global::Format;
use super::{Exit, Global, Outcome, terminal};
use crate::git::Repository;
use crate::model::finding::Level;
use crate::report::{diagram, json};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kg graph | jq '.edges[] | select(.type == \"routes_to\")'
  kg graph --format dot | dot -Tsvg > graph.svg
  kg graph --format mermaid")]
pub struct Args {}

pub fn run(_args: Args, global: &Global) -> Outcome {
    let format = global.format(&[Format::Json, Format::Dot, Format::Mermaid])?;
    let analysis = global.analyse(&Repository::current()?)?;
    terminal::print_data(&match format {
        Format::Dot => diagram::dot(&analysis),
        Format::Mermaid => diagram::mermaid(&analysis),
        _ => {
            json::pretty(&json::Report::new(&analysis, Level::Error, &global.reproduce("check")).with_graph(&analysis))
        }
    })?;
    Ok(Exit::Clean.unless_broken(&analysis))
}
