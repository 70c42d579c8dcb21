use super::global::Format;
use super::{Exit, Global, Outcome, terminal};
use crate::git::Repository;
use crate::query::search;
use crate::report::answer::NodeList;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kg nodes                  List every node
  kg nodes --kind rule      List the notes
  kg nodes cache deploy     Find the nodes that hold both words")]
pub struct Args {
    /// Words that a node must all hold, in any letter case
    text: Vec<String>,
    /// Only nodes of this kind: the part of a key before its colon. Repeatable
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    kind: Vec<String>,
    /// List at most N nodes
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let format = global.format(&[Format::Text, Format::Json])?;
    let analysis = global.analyse(&Repository::current()?)?;
    let found = match search::search(&analysis.graph, &args.kind, &args.text.join(" ")) {
        Ok(found) => found,
        Err(error) => return super::show::not_found(&analysis, error),
    };
    let list = NodeList::new(&analysis, &found, args.limit.unwrap_or(usize::MAX));
    match format {
        Format::Json => terminal::print_json(&list)?,
        _ => terminal::print(&list.text())?,
    }
    if found.is_empty() && format == Format::Text {
        terminal::notice("no node matches; `kg nodes` lists them all");
    }
    Ok(Exit::Clean.unless_broken(&analysis))
}
