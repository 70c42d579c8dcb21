//! "Is this path guarded?": named, invoked and reaches, as three separate facts.

use schemars::JsonSchema;
use serde::Serialize;

/// What is known of one guard.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct GuardAnswer {
    /// The guard as people call it: `scripts/check.sh`, `npm run lint`, `Suite 30`.
    pub guard: String,
    /// The key of its node in the graph.
    pub node: String,
    /// True only if it is invoked, a failure is not swallowed, and it reaches the path.
    pub guarded: bool,
    /// Where instruction files, or kg.toml, name it.
    pub named: Vec<Naming>,
    pub invoked: Invocation,
    pub reaches: Reach,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Naming {
    pub file: String,
    pub line: u32,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Invocation {
    pub outcome: Outcome,
    /// From the workflow or hook down to the guard. For `unknown`, as far as kg could follow.
    pub chain: Vec<Link>,
    /// Whether a failure stops the workflow or hook; null if it is not invoked, or kg cannot tell.
    pub blocks: Option<bool>,
    /// The same in a few words, with the reason.
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Invoked,
    NotInvoked,
    /// Never a defect, and never counted as guarded.
    Unknown,
}

/// One call of a chain.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Link {
    pub file: String,
    pub line: u32,
    /// What that line runs.
    pub runs: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Reach {
    /// Whether a change to the path gets past the guard's filters; null if kg cannot tell.
    pub path: Option<bool>,
    /// The same in a few words, with the filter that decides.
    pub detail: String,
}
