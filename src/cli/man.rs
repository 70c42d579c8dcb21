use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::global::Format;
use super::{Cli, Exit, Global, Outcome, terminal};
use crate::model::counted;
use crate::report::printable;
use crate::store;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kg man | man -l -                Read the page now
  kg man ~/.local/share/man/man1   Install kg.1, kg-check.1 and the rest")]
pub struct Args {
    /// The folder to write the pages into; it is made if need be
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    global.format(&[Format::Text])?;
    let mut kg = Cli::command().disable_help_subcommand(true);
    kg.build();
    match args.folder {
        None => terminal::print_data(&String::from_utf8_lossy(&page(&kg)?))?,
        Some(folder) => {
            let pages = counted(write_pages(&kg, &folder)?, "page");
            terminal::print(&format!("Wrote {pages} to {}\n", printable(&folder.to_string_lossy())))?;
        }
    }
    Ok(Exit::Clean)
}

/// Returns how many pages it wrote.
fn write_pages(command: &Command, folder: &Path) -> Result<usize> {
    let file = folder.join(Man::new(command.clone()).get_filename());
    store::save(&file, &page(command)?)?;
    let mut shown = command.get_subcommands().filter(|subcommand| !subcommand.is_hide_set());
    shown.try_fold(1, |written, subcommand| Ok(written + write_pages(subcommand, folder)?))
}

fn page(command: &Command) -> Result<Vec<u8>> {
    let mut page = Vec::new();
    let without_examples = command.clone().after_help(None::<&str>);
    Man::new(without_examples).source(concat!("kg ", env!("CARGO_PKG_VERSION"))).render(&mut page)?;
    let after_help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    page.extend(sections(&after_help).to_roff().bytes());
    Ok(page)
}

/// Each `Heading:` of the text after `--help` as a section, with its columns kept. The library would reflow them.
fn sections(after_help: &str) -> Roff {
    let mut roff = Roff::new();
    for line in after_help.lines() {
        match line.strip_suffix(':').filter(|_| !line.starts_with(' ')) {
            Some(heading) => roff.control("SH", [heading.to_uppercase().as_str()]).control("nf", []),
            None => roff.text([roman(line.strip_prefix("  ").unwrap_or(line))]),
        };
    }
    roff
}
