use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::global::{Format, portable_name, quoted};
use super::{Exit, Global, Outcome, terminal};
use crate::analysis::{Analysis, registry};
use crate::config::{self, Config, allow};
use crate::git::Repository;
use crate::model::finding::{Band, Finding, Level};
use crate::model::{counted, one_line};
use crate::report::printable;
use crate::store;
use crate::syntax::text::Text;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kg allow CLAUDE.md:12 --reason 'The release job writes it'
  kg allow dead_scope:9f2c41d07be3a655 --reason 'Planned for May'")]
pub struct Args {
    /// A finding's `id` in `kg check --format json`, or its FILE:LINE in the report
    #[arg(value_name = "ID", required = true)]
    ids: Vec<String>,
    /// Why these findings are fine
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    global.format(&[Format::Text])?;
    let reason = one_line(&args.reason);
    if reason.trim().is_empty() {
        bail!("--reason is empty\n  help: say why the finding is fine");
    }
    let repository = Repository::current()?;
    let ledger = LedgerFile::read(global, &repository)?;
    let analysis = Analysis::run(global.snapshot(&repository)?, &global.options()?.in_full())?;
    let mut entries = Vec::new();
    for id in &args.ids {
        let open = chosen(&analysis, id)?.into_iter().filter(|it| ledger.config.allows.excusing(it).is_empty());
        for entry in open.map(|it| allow::entry_text(it.code, &it.subject, &it.place.file, &reason)) {
            if !entries.contains(&entry) {
                entries.push(entry);
            }
        }
    }
    let name = &ledger.name;
    let told = if entries.is_empty() {
        format!("{name} allows that already")
    } else {
        ledger.append(&entries)?;
        format!(
            "added {} to {name}; `git add {}` for `kg check` to see it",
            counted(entries.len(), "allowance"),
            quoted(name)
        )
    };
    terminal::print(&(printable(&told) + "\n"))?;
    Ok(Exit::Clean)
}

/// The findings that `id` names. An id stands for all the places of its finding, and a FILE:LINE for that one alone.
fn chosen(analysis: &Analysis, id: &str) -> Result<Vec<Finding>> {
    let is_named = |it: &&Finding| {
        let is_at = it.level != Level::Info || it.allowed.is_some();
        let place = format!("{}:{}", it.place.file, it.place.line);
        it.id == id || (is_at && (place == id || it.place.to_string() == id))
    };
    // `kg drift` can report what is undecided here.
    let undecided = analysis.undecided();
    let folded = analysis.folded(analysis.findings.clone());
    let by_id = Vec::from_iter(folded.iter().filter(|it| it.id == id));
    let others = [&analysis.findings, &undecided].map(|all| Vec::from_iter(all.iter().filter(is_named)));
    let mut matches = [by_id].into_iter().chain(others);
    let Some(named) = matches.find(|named| !named.is_empty()) else {
        bail!(
            "there is no finding `{id}`\n  help: give an `id` from `kg check --format json`, or a FILE:LINE from the report"
        );
    };
    if named.iter().any(|it| it.band == Band::Parser) {
        bail!(
            "`{id}` is a parser failure, which cannot be allowed\n  help: mend the source, or list it under `exclude`"
        );
    }
    let is_folded_in = |other: &&Finding| {
        let mut places = named.iter().filter(|it| it.code == other.code).flat_map(|it| &it.related);
        places.any(|it| it.subject.as_ref() == Some(&other.subject) && it.place == other.place)
    };
    Ok(named.iter().copied().chain(analysis.findings.iter().filter(is_folded_in)).cloned().collect())
}

/// The configuration as it is on disk, which may be ahead of the staged one.
struct LedgerFile {
    file: PathBuf,
    name: String,
    content: String,
    config: Config,
}

impl LedgerFile {
    fn read(global: &Global, repository: &Repository) -> Result<Self> {
        let (file, name) = match (&global.config, repository.root()) {
            (Some(file), _) => (file.clone(), portable_name(file)),
            (None, Some(root)) => {
                (store::inside(root, config::FILE_NAME).context("cannot use `kg.toml`")?, config::FILE_NAME.to_owned())
            }
            (None, None) => bail!("a bare repository has no kg.toml to write\n  help: run `kg allow` in a clone"),
        };
        let bytes = match store::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.with_context(|| format!("cannot read `{name}`"))?,
        };
        let content = String::from_utf8(bytes).with_context(|| format!("`{name}` is not UTF-8; convert it"))?;
        Ok(Self { config: parse(&name, &content)?, file, name, content })
    }

    fn append(&self, entries: &[String]) -> Result<()> {
        let gap = match &self.content {
            content if content.is_empty() => "",
            content if content.ends_with('\n') => "\n",
            _ => "\n\n",
        };
        let line_end = if self.content.contains("\r\n") { "\r\n" } else { "\n" };
        let content = self.content.clone() + &format!("{gap}{}", entries.join("\n")).replace('\n', line_end);
        if parse(&self.name, &content).is_err() {
            bail!(
                "`{}` cannot take another `[[allow]]` table\n  help: write its `allow = [...]` as such tables",
                self.name
            );
        }
        store::save(&self.file, content.as_bytes())
    }
}

fn parse(name: &str, content: &str) -> Result<Config> {
    Ok(Config::parse(Arc::new(Text::decode(name, content.into())?), &registry::CODES)?)
}
