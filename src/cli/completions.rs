use clap::CommandFactory;
use clap_complete::Shell;

use super::global::Format;
use super::{Cli, Exit, Global, Outcome, terminal};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  source <(kg completions bash)                              Complete in this shell
  kg completions zsh > ~/.zfunc/_kg                          A folder on your fpath
  kg completions fish > ~/.config/fish/completions/kg.fish")]
pub struct Args {
    /// The shell to write for
    #[arg(value_enum)]
    shell: Shell,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    global.format(&[Format::Text])?;
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "kg", &mut script);
    terminal::print_data(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Clean)
}
