use std::sync::Arc;

use super::global::Format;
use super::{Exit, Global, Outcome, hook, terminal};
use crate::analysis::{Analysis, AnalysisError, Options};
use crate::drift::reference::{Reference, ReferenceError};
use crate::drift::stored::StoredError;
use crate::git::Repository;
use crate::model::counted;
use crate::model::extractor::GraphStatus;
use crate::report::drift::advice::{self, Advice, Line, Status};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kg doctor
  kg doctor --format json")]
pub struct Args {}

pub fn run(_args: Args, global: &Global) -> Outcome {
    let format = global.format(&[Format::Text, Format::Json])?;
    let repository = Repository::current()?;
    let options = Options { look_at_disk: true, ..global.options()? };
    let analyse = |options: &Options| anyhow::Ok(Analysis::run(global.snapshot(&repository)?, options)?);
    let analysis = analyse(&options);
    let mut lines = match &analysis {
        Ok(analysis) => {
            let mut lines = advice::judge(analysis, Status::Warn, &global.reproduce("check"));
            lines.push(config(analysis));
            lines
        }
        Err(error) => match error.downcast_ref() {
            Some(AnalysisError::Config(_) | AnalysisError::UnreadableConfig(_)) => vec![
                Line::new(Status::Warn, "graph", "cannot be built until the configuration is mended"),
                Line::failure("config", &format!("{error:#}")),
            ],
            _ => vec![Line::failure("graph", &format!("cannot be built: {error:#}"))],
        },
    };
    lines.push(match Reference::recorded(&repository, || global.snapshot(&repository).ok()) {
        Ok(recorded) if recorded.baseline.all_docs && !options.all_docs => {
            let options = Options { all_docs: true, ..options };
            baseline(recorded, analyse(&options).as_ref().ok(), &repository, &options)
        }
        Ok(recorded) => baseline(recorded, analysis.as_ref().ok(), &repository, &options),
        Err(ReferenceError::Stored { error: StoredError::Absent, .. }) => {
            Line::new(Status::Info, "baseline", "none; `kg baseline` records one")
        }
        Err(error) => Line::failure("baseline", &error.to_string()),
    });
    lines.push(hook::status(&repository).unwrap_or_else(|error| Line::failure("hook", &format!("{error:#}"))));

    let advice = Advice::new(lines, Status::Warn);
    match format {
        Format::Json => terminal::print_json(&advice)?,
        _ => terminal::print(&advice.render())?,
    }
    Ok(Exit::Clean)
}

fn config(analysis: &Analysis) -> Line {
    let message = match &analysis.config.text {
        Some(text) => format!("{} is valid, with {}", text.path, counted(analysis.config.allows.len(), "allowance")),
        None => "no kg.toml; sources are found by their content".to_owned(),
    };
    Line::new(Status::Ok, "config", message)
}

fn baseline(mut recorded: Reference, now: Option<&Analysis>, repository: &Arc<Repository>, options: &Options) -> Line {
    let holds = format!("{} holds {}", recorded.name, counted(recorded.baseline.defects(), "finding"));
    let now = now.filter(|now| now.status() != GraphStatus::Broken);
    let (status, since) = match now.map(|now| recorded.drift(repository, options, now, false)) {
        None => (Status::Info, "it cannot be compared until the graph is whole".to_owned()),
        Some(drift) if !drift.new.is_empty() => {
            (Status::Warn, format!("{} new since; see `kg drift`", drift.new.len()))
        }
        Some(drift) if !drift.fixed.is_empty() => (
            Status::Info,
            format!("{} fixed since; run `kg baseline` so that none comes back unseen", drift.fixed.len()),
        ),
        Some(drift) if !drift.upgrade.is_empty() => (
            Status::Info,
            "nothing is new; an older kg made it, and `kg baseline` records what this one sees".to_owned(),
        ),
        Some(_) => (Status::Ok, "nothing is new".to_owned()),
    };
    Line::new(status, "baseline", format!("{holds}; {since}"))
}
