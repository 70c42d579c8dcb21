use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::global::Format;
use super::{Exit, Global, Outcome, terminal};
use crate::analysis::{Analysis, Options};
use crate::drift::baseline::Baseline;
use crate::drift::reference::Reference;
use crate::drift::stored;
use crate::git::{Origin, Repository};
use crate::model::counted;
use crate::model::extractor::GraphStatus;
use crate::model::finding::Level;
use crate::report::drift::json::BaselineReport;
use crate::report::snippet::Snippets;
use crate::report::{json, printable};
use crate::store;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kg baseline                     Accept today's findings; commit the file
  kg baseline --rev origin/main   Record a commit
  kg baseline -o before.json      Write another file, for `kg drift --baseline`")]
pub struct Args {
    /// Write this file instead of .kg/baseline.json
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a file that is corrupt, conflicted or from a newer kg
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let format = global.format(&[Format::Text, Format::Json])?;
    let repository = Repository::current()?;
    let target = Target::new(&repository, args.output.as_deref())?;
    let mut options = Options { cache: Some(Arc::default()), ..global.options()? };
    if !args.force {
        options.all_docs |= target.present()?.is_some_and(|old| old.all_docs);
    }
    let analysis = Analysis::run(global.snapshot(&repository)?, &options)?;
    if analysis.status() == GraphStatus::Broken {
        let snippets = Snippets::new(&analysis);
        terminal::print_aside(&analysis.breakages().map(|fault| snippets.render(fault)).collect::<String>());
        terminal::error("the graph is broken, so no baseline was written");
        return Ok(Exit::Broken);
    }
    target.record(&analysis, options.all_docs)?;
    // The counts are those of `kg check`. Where history cannot be read, they are those of the snapshot.
    let mut reported = Analysis::run(global.snapshot(&repository)?, &options.in_full()).unwrap_or(analysis);
    reported.fold_findings();
    let (errors, warnings) = (reported.count(Level::Error), reported.count(Level::Warning));
    if format == Format::Json {
        let report = BaselineReport { schema_version: json::SCHEMA_VERSION, file: target.name, errors, warnings };
        terminal::print_json(&report)?;
    } else {
        let origin = match &reported.sources.snapshot.origin {
            Origin::Commit(revision) => format!("`{revision}`"),
            Origin::Worktree => "the working tree".to_owned(),
            _ => "what is staged".to_owned(),
        };
        let (errors, warnings) = (counted(errors, "error"), counted(warnings, "warning"));
        let unstored =
            match reported.findings.iter().filter(|it| it.rests_on_history && it.level != Level::Info).count() {
                0 => String::new(),
                count => format!("; history alone shows {count} of them, and is not stored"),
            };
        let told = format!("recorded {origin} in {}: {errors}, {warnings}{unstored}", target.name);
        terminal::print(&(printable(&told) + "\n"))?;
    }
    Ok(Exit::Clean)
}

/// The file that a run is recorded in.
pub(super) struct Target {
    file: PathBuf,
    pub name: String,
}

impl Target {
    pub fn new(repository: &Repository, given: Option<&Path>) -> Result<Self> {
        match (given, repository.root()) {
            (Some(file), _) => Ok(Self { file: file.to_owned(), name: file.display().to_string() }),
            (None, Some(root)) => {
                let file =
                    store::inside(root, stored::FILE).with_context(|| format!("cannot use `{}`", stored::FILE))?;
                Ok(Self { file, name: stored::FILE.to_owned() })
            }
            (None, None) => {
                bail!("a bare repository has no place for a baseline\n  help: run `kg baseline --output FILE`")
            }
        }
    }

    /// The baseline that is there. What is there and is not one is an error, so that it is never lost.
    pub fn present(&self) -> Result<Option<Baseline>> {
        let has_content = self.file.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
        Ok(has_content.then(|| Reference::file(&self.file, &self.name)).transpose()?.map(|old| old.baseline))
    }

    /// A run that another clone of the same commit would not repeat is refused.
    pub fn record(&self, analysis: &Analysis, all_docs: bool) -> Result<()> {
        let unread = analysis.sources.unread();
        if let Some((file, error)) = unread.iter().find(|(_, error)| error.is_local()) {
            bail!("cannot read `{file}`: {error}\n  help: no baseline was written; {}", error.help(file));
        }
        if analysis.status() == GraphStatus::Degraded {
            terminal::notice(
                "the graph is degraded, so the baseline lacks what could not be read; `kg check` names it",
            );
        }
        store::write(&self.file, stored::render(&Baseline::to_store(analysis, all_docs)).as_bytes())
            .with_context(|| format!("cannot write `{}`, which is left as it was", self.name))
    }
}
