//! The golden suite: each case's graph is compared with a snapshot of it, and with lists of findings.

pub mod case;
mod snapshot;
mod upgrade;

use std::collections::HashSet;
use std::io::ErrorKind;

use case::Case;
use schemars::JsonSchema;
use serde::Serialize;
use similar::TextDiff;

use crate::analysis::{Analysis, Options};
use crate::drift::upgrade::Past;
use crate::git::revisions::Temporary;
use crate::git::{Repository, Snapshot};
use crate::model::extractor::GraphStatus;
use crate::model::statements::EDITION;
use crate::store;
use crate::syntax::text::Text;

/// Where a repository keeps its suite, from its root.
pub const FOLDER: &str = ".kg/golden";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Passed,
    /// Its snapshot was written.
    Blessed,
    Failed,
    /// Its graph is broken, and the case does not expect that.
    Broken,
    /// It could not be run, or its snapshot could not be read or written.
    Error,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct CaseResult {
    pub name: String,
    pub status: Status,
    pub problems: Vec<String>,
    /// A unified diff from the snapshot to this run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
    /// Against the snapshot of an older kg: the lines that differ although the case does not. They fail nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub upgrade: Vec<String>,
}

impl CaseResult {
    pub fn failed(&self) -> bool {
        !matches!(self.status, Status::Passed | Status::Blessed)
    }

    fn differs(&mut self, diff: String) {
        self.problems.push(format!("this run differs from {}; if it should, accept it with --bless", case::SNAPSHOT));
        self.diff = Some(diff);
    }
}

/// Gives the snapshot and options of the repository that kg runs in.
pub type ThisRepository<'a> = &'a (dyn Fn() -> anyhow::Result<(Snapshot, Options)> + Sync);

/// With `bless`, the snapshot is rewritten, unless the case fails for another reason.
pub fn run(case: &Case, this: ThisRepository<'_>, bless: bool) -> CaseResult {
    let mut result = CaseResult {
        name: case.name.clone(),
        status: Status::Passed,
        problems: Vec::new(),
        diff: None,
        upgrade: Vec::new(),
    };
    if let Err(error) = judge(case, this, bless, &mut result) {
        result.status = Status::Error;
        result.problems.push(format!("{error:#}"));
    }
    result
}

fn judge(case: &Case, this: ThisRepository<'_>, bless: bool, result: &mut CaseResult) -> anyhow::Result<()> {
    let staged = case.files.as_deref().map(Temporary::staging).transpose()?;
    let (snapshot, options) = match &staged {
        Some(staged) => (Snapshot::index(&staged.repository)?, Options::default()),
        None => this()?,
    };
    let options = Options { all_docs: case.expected.all_docs, look_at_disk: false, ..options };
    let analysis = Analysis::run(snapshot, &options)?;
    result.problems = case.expected.unmet(&analysis, &HashSet::new());
    if analysis.status() == GraphStatus::Broken && case.expected.graph_status != Some(GraphStatus::Broken) {
        result.problems.extend(analysis.breakages().map(|fault| format!("{}: {}", fault.place, fault.message)));
        result.status = Status::Broken;
        return Ok(());
    }
    if let Some((file, error)) = analysis.sources.unread().iter().find(|(_, error)| bless && error.is_local()) {
        anyhow::bail!("the snapshot was not blessed, since `{file}` cannot be read here: {error}");
    }

    let actual = snapshot::render(&analysis);
    match recorded(case)? {
        Some(recorded) if recorded.trim_end() == actual.trim_end() => {}
        _ if bless && result.problems.is_empty() => {
            store::write(&case.snapshot, actual.as_bytes())
                .map_err(|error| anyhow::anyhow!("cannot write {}: {error}", case::SNAPSHOT))?;
            result.status = Status::Blessed;
        }
        _ if bless => {
            result.problems.push(format!("the snapshot was not blessed, since {} is not met", case::SETTINGS))
        }
        None => result.problems.push(format!("there is no {}; record it with --bless", case::SNAPSHOT)),
        Some(recorded) if snapshot::edition(&recorded).is_some_and(|edition| edition < EDITION) => {
            let repository = Repository::current().ok().filter(|_| case.files.is_none());
            let past =
                |record: &_| repository.map(|it| Past::of(&it, &case.snapshot, &options, record)).unwrap_or_default();
            let differences = upgrade::compare(&recorded, &analysis, past);
            result.problems = case.expected.unmet(&analysis, &differences.found);
            result.upgrade = differences.upgraded;
            if !differences.changed.is_empty() {
                result.differs(differences.changed.join("\n") + "\n");
            }
        }
        Some(recorded) => {
            let diff = TextDiff::from_lines(recorded.as_str(), actual.as_str());
            result.differs(diff.unified_diff().context_radius(2).header(case::SNAPSHOT, "this run").to_string());
        }
    }
    if !result.problems.is_empty() {
        result.status = Status::Failed;
    }
    Ok(())
}

fn recorded(case: &Case) -> anyhow::Result<Option<String>> {
    match store::read(&case.snapshot) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => anyhow::bail!("cannot read {}: {error}", case::SNAPSHOT),
        // What is not text is shown as a snapshot that lacks every line, and can be blessed away.
        Ok(bytes) => Ok(Some(Text::decode("", bytes).map(|text| text.content).unwrap_or_default())),
    }
}
