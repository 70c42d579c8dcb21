//! The wire formats of `kg drift`, `kg baseline` and `kg hook status`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::drift::Drift;
use crate::drift::baseline::{Allowance, LevelSetting};
use crate::drift::changes::Changes;
use crate::hook::install::Hook;
use crate::hook::manager::Manager;
use crate::model::extractor::GraphStatus;
use crate::model::finding::{Finding, Level};
use crate::report::json::{SCHEMA_VERSION, WireFinding};

/// What `kg drift --format json` prints.
#[derive(Debug, Serialize, JsonSchema)]
pub struct DriftReport {
    pub schema_version: u32,
    pub ok: bool,
    pub graph_status: GraphStatus,
    pub new: Vec<WireFinding>,
    /// A baseline file holds no lines, so the findings that come from one stand at line 1.
    pub fixed: Vec<WireFinding>,
    /// Errors and warnings that both runs have.
    pub unchanged: usize,
    /// `[[allow]]` entries and inline comments that are new.
    pub allowed: Vec<Allowance>,
    /// Codes that `[levels]` has made less severe.
    pub lowered: Vec<LevelSetting>,
    /// Globs that `exclude` has newly taken out of the check.
    pub excluded: Vec<String>,
    /// With `--graph`: every difference, ledgered or not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Changes>,
    /// Against the record of an older kg: what differs although the repository does not. It fails nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upgrade: Option<WireUpgrade>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WireUpgrade {
    /// What only this kg reports.
    pub found: Vec<WireFinding>,
    /// What only the older kg reported.
    pub withdrawn: Vec<WireFinding>,
    /// How many nodes, edges and extractors only one of the two has.
    pub statements: usize,
    /// The command that records them.
    pub record: String,
}

impl DriftReport {
    /// `reproduce` is the command that gives this comparison.
    pub fn new(drift: &Drift, fail_on: Level, reproduce: &str) -> Self {
        let wire = |findings: &[Finding]| findings.iter().map(|finding| WireFinding::new(finding, reproduce)).collect();
        Self {
            schema_version: SCHEMA_VERSION,
            ok: !drift.fails(fail_on),
            graph_status: drift.status,
            new: wire(&drift.new),
            fixed: wire(&drift.fixed),
            unchanged: drift.unchanged,
            allowed: drift.allowed.clone(),
            lowered: drift.lowered.clone(),
            excluded: drift.excluded.clone(),
            changes: drift.changes.clone(),
            upgrade: (!drift.upgrade.is_empty()).then(|| WireUpgrade {
                found: wire(&drift.upgrade.found),
                withdrawn: wire(&drift.upgrade.withdrawn),
                statements: drift.upgrade.statements,
                record: drift.upgrade.record.clone(),
            }),
        }
    }
}

/// What `kg baseline --format json` prints.
#[derive(Debug, Serialize, JsonSchema)]
pub struct BaselineReport {
    pub schema_version: u32,
    /// The file that was written.
    pub file: String,
    pub errors: usize,
    pub warnings: usize,
}

/// What `kg hook status --format json` prints.
#[derive(Debug, Serialize, JsonSchema)]
pub struct HookReport {
    pub schema_version: u32,
    /// Whether a push runs kg, through its own script or a manager.
    pub installed: bool,
    pub mode: Option<Mode>,
    /// The least severe new finding that blocks a push; `null` if none does.
    pub fail_on: Option<Level>,
    /// Where kg's script is, or would go.
    pub file: String,
    /// The hook that was there before, and runs first.
    pub kept: Option<String>,
    pub manager: Option<&'static str>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Advisory,
    Enforcing,
}

impl HookReport {
    pub fn new(hook: &Hook) -> Self {
        let mode = hook.script().or(hook.managed().map(|(_, mode)| mode)).filter(|_| hook.is_executable());
        Self {
            schema_version: SCHEMA_VERSION,
            installed: mode.is_some(),
            mode: mode.map(|mode| if mode.fail_on().is_some() { Mode::Enforcing } else { Mode::Advisory }),
            fail_on: mode.and_then(|mode| mode.fail_on()),
            file: hook.name_of(&hook.file),
            kept: hook.kept().map(|kept| hook.name_of(&kept)),
            manager: hook.manager.map(Manager::name),
        }
    }
}
