use super::global::Format;
use super::{Exit, Global, Outcome, terminal};
use crate::git::Repository;
use crate::model::agent::Agent;
use crate::query::change;
use crate::query::subject::Subject;
use crate::report::context::{Change, Overview};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kg context                        What each agent in use loads, always and at worst
  kg context --agent claude -v      Each file that one agent loads or skips, with its tokens
  kg context --since origin/main    Also the notes that govern a branch, and that it did not touch

Tokens are estimated from the text's words, digits, marks and CJK characters, by costs fitted to o200k_base.")]
pub struct Args {
    /// Also list the notes that govern the files changed since REV, and did not change
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// Answer for these agents, instead of those in use
    #[arg(long, value_enum, value_delimiter = ',')]
    agent: Vec<Agent>,
    /// List every file, and cut no list short
    #[arg(short, long)]
    verbose: bool,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let format = global.format(&[Format::Text, Format::Json])?;
    let repository = Repository::current()?;
    let analysis = std::mem::ManuallyDrop::new(global.analyse(&repository)?);
    let wanted = if args.agent.is_empty() { &analysis.loading.in_use } else { &args.agent };
    let agents: Vec<Agent> = Agent::all().filter(|agent| wanted.contains(agent)).collect();
    let change = match &args.since {
        Some(revision) => {
            let changed = change::since(&repository, revision, &analysis.sources.snapshot)?;
            Some(Change::new(&analysis, &agents, revision, &changed.iter().map(Subject::name).collect::<Vec<_>>()))
        }
        None => None,
    };
    let overview = Overview::new(&analysis, &agents, change);
    match format {
        Format::Json => terminal::print_json(&overview)?,
        _ => terminal::print(&overview.text(args.verbose))?,
    }
    Ok(Exit::Clean.unless_broken(&analysis))
}
