//! The reply of `kg context`.

mod text;

use schemars::JsonSchema;
use serde::Serialize;

use super::answer::Health;
use crate::analysis::Analysis;
use crate::context::{root_only, uneven, untouched};
use crate::loading::loads::{Fate, Step};
use crate::loading::peak;
use crate::loading::weight::{Scales, Weight};
use crate::model::agent::Agent;

/// What `kg context --format json` prints.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Overview {
    #[serde(flatten)]
    pub health: Health,
    /// Each agent in use, or each that was asked for.
    pub agents: Vec<AgentContext>,
    /// The documents that one of them loads and another does not.
    pub uneven: Vec<UnevenNote>,
    pub root_only: RootOnly,
    /// Present with `--since`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct AgentContext {
    pub agent: Agent,
    /// What it loads in every session.
    pub always: Burden,
    pub worst: Worst,
}

/// All that the agent loads for the tracked file that brings the most.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Worst {
    /// The root is `.`.
    pub folder: String,
    /// That file. Absent where none brings more than is always loaded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(flatten)]
    pub burden: Burden,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Burden {
    #[serde(flatten)]
    pub weight: Weight,
    /// The tokens that `[budget]` in `kg.toml` allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<usize>,
    /// In the order of loading.
    pub files: Vec<LoadedFile>,
    /// What lies where the agent looks, and is passed over.
    pub skipped: Vec<SkippedFile>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct LoadedFile {
    pub file: String,
    #[serde(flatten)]
    pub weight: Weight,
    pub why: String,
    /// The agent stops before the end. The weight is that of the part it reads.
    pub cut: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SkippedFile {
    pub file: String,
    pub reason: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct UnevenNote {
    pub note: String,
    pub loaded_by: Vec<Agent>,
    /// The agents that load neither it nor a copy of it by themselves, for any path.
    pub missed_by: Vec<Agent>,
}

/// What no nested hub, scoped rule, route or claim covers.
#[derive(Debug, Serialize, JsonSchema)]
pub struct RootOnly {
    pub files: usize,
    /// The tracked files, less the agents' own and the excluded.
    pub of: usize,
    /// The topmost folders that hold only such files, the largest first.
    pub folders: Vec<BareFolder>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct BareFolder {
    pub folder: String,
    pub files: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Change {
    /// As it was given.
    pub since: String,
    pub changed_files: usize,
    /// The documents that govern a changed file, and did not change.
    pub untouched: Vec<UntouchedNote>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct UntouchedNote {
    pub note: String,
    /// Some agent loads it in every session.
    pub always: bool,
    /// The changed files that it governs. Empty where `always` is set, since it governs them all.
    pub governs: Vec<String>,
}

impl Overview {
    pub fn new(analysis: &Analysis, agents: &[Agent], change: Option<Change>) -> Self {
        let scales = Scales::new(&analysis.sources);
        let uneven = uneven::find(analysis, agents).into_iter().map(|found| UnevenNote {
            note: found.note.to_owned(),
            loaded_by: found.loaded_by,
            missed_by: found.missed_by,
        });
        let bare = root_only::find(analysis, agents);
        let folders = bare.folders.into_iter().map(|(folder, files)| BareFolder { folder: folder.to_owned(), files });
        Self {
            health: Health::of(analysis),
            agents: agents.iter().map(|agent| AgentContext::new(analysis, &scales, *agent)).collect(),
            uneven: uneven.collect(),
            root_only: RootOnly { files: bare.files, of: bare.counted, folders: folders.collect() },
            change,
        }
    }
}

impl AgentContext {
    fn new(analysis: &Analysis, scales: &Scales<'_>, agent: Agent) -> Self {
        let (loading, budget) = (&analysis.loading, &analysis.config.agents);
        let at_launch = loading.at_launch(agent);
        let peak = peak::worst(loading, scales, analysis.sources.tree(), agent);
        let steps = peak.as_ref().map_or(&at_launch, |peak| &peak.steps);
        let worst = Worst {
            folder: peak.as_ref().map(|peak| peak.folder).filter(|folder| !folder.is_empty()).unwrap_or(".").into(),
            path: peak.as_ref().map(|peak| peak.file.to_owned()),
            burden: Burden::new(scales, steps, budget.worst.as_ref().map(|limit| limit.tokens)),
        };
        Self { agent, always: Burden::new(scales, &at_launch, budget.always.as_ref().map(|limit| limit.tokens)), worst }
    }
}

impl Burden {
    fn new(scales: &Scales<'_>, steps: &[Step<'_>], budget: Option<usize>) -> Self {
        let (mut files, mut skipped) = (Vec::new(), Vec::new());
        for Step { load, fate } in steps {
            let file = load.file.clone();
            match fate {
                Fate::Skipped(reason) => skipped.push(SkippedFile { file, reason: reason.to_string() }),
                Fate::Loaded | Fate::Cut(_) => {
                    files.push(LoadedFile { file, weight: scales.of(load), why: load.why(), cut: load.cut.is_some() });
                }
            }
        }
        Self { weight: scales.total(steps), budget, files, skipped }
    }
}

impl Change {
    pub fn new(analysis: &Analysis, agents: &[Agent], since: &str, changed: &[&str]) -> Self {
        let untouched = untouched::find(analysis, agents, changed).into_iter().map(|found| UntouchedNote {
            note: found.note.to_owned(),
            always: found.is_always_on,
            governs: found.governs.into_iter().filter(|_| !found.is_always_on).map(Into::into).collect(),
        });
        Self { since: since.to_owned(), changed_files: changed.len(), untouched: untouched.collect() }
    }
}
