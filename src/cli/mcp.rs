use std::io::IsTerminal;
use std::sync::Arc;

use super::{Exit, Global, Outcome, terminal};
use crate::analysis::Options;
use crate::history::Reach;
use crate::mcp::{self, Access};
use crate::sources::ParseCache;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  claude mcp add --scope project kg -- kg mcp --worktree   Add it to Claude Code
  codex mcp add kg -- kg mcp --worktree                    Add it to Codex
  kg mcp                                                   Read only what is staged")]
pub struct Args {}

pub fn run(_args: Args, global: &Global) -> Outcome {
    if std::io::stdin().is_terminal() {
        terminal::notice("waiting for an MCP client on stdin; `kg mcp --help` shows the set-up, and Ctrl-D ends this");
    }
    let [for_snapshots, for_options, for_commands] = [global; 3].map(Global::clone);
    let cache = Arc::new(ParseCache::default());
    mcp::serve(Access {
        snapshot: Box::new(move |repository| for_snapshots.snapshot(repository)),
        options: Box::new(move || Ok(Options { cache: Some(cache.clone()), ..for_options.options()? })),
        reproduce: Box::new(move |command| for_commands.reproduce(command)),
        history: Reach::whole(),
    })?;
    Ok(Exit::Clean)
}
