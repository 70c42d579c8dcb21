use anyhow::{Context, bail};

use super::global::Format;
use super::{Exit, Global, Outcome, terminal};
use crate::git::Repository;
use crate::model::counted;
use crate::model::extractor::GraphStatus;
use crate::report::pinned_config;
use crate::{config, store};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kg init           Write kg.toml at the root of the repository
  kg init --print   Show it, and write nothing")]
pub struct Args {
    /// Print the configuration instead of writing it
    #[arg(long)]
    print: bool,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    global.format(&[Format::Text])?;
    let repository = Repository::current()?;
    let analysis = global.analyse(&repository)?;
    if analysis.status() == GraphStatus::Broken {
        terminal::error(
            "the graph is broken, so there is nothing sound to pin\n  help: `kg check` names the source that fails",
        );
        return Ok(Exit::Broken);
    }
    let text = pinned_config::render(&analysis.inventory, &analysis.routing.maps);
    if args.print {
        return terminal::print_data(&text).map(|()| Exit::Clean);
    }
    let file = repository
        .root()
        .context("a bare repository has nowhere to put kg.toml\n  help: use `kg init --print`")?
        .join(config::FILE_NAME);
    if file.symlink_metadata().is_ok() {
        bail!("kg.toml exists, and was left as it is\n  help: `kg init --print` shows what would be written");
    }
    store::write(&file, text.as_bytes()).context("cannot write kg.toml")?;
    let found = analysis.coverage();
    let pinned = [counted(found.hubs, "hub"), counted(found.maps, "map"), counted(found.notes, "note")].join(", ");
    terminal::print(&format!(
        "Wrote kg.toml for {pinned}. kg reads what is staged, so next:\n  git add kg.toml\n  kg check\n"
    ))?;
    Ok(Exit::Clean)
}
