//! Why an agent passes over a file.

use std::fmt;

use super::imports::Obstacle;
use super::rule_header::Refusal;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reason {
    OutOfScope,
    /// By description, by name or by mode.
    OnRequest,
    Header(Refusal),
    Blank,
    /// The agent takes this file or folder instead.
    HiddenBy(String),
    /// A fallback that this hub at the root turns off everywhere.
    TurnedOffBy(String),
    Excluded,
    /// A rule without this ending.
    Misnamed(&'static str),
    /// A hub that belongs at this path.
    Misplaced(String),
    /// In a subfolder where the agent does not look.
    NotSearched,
    /// An import, or the target of a linked rule, with an ending that the agent does not take for text.
    Ending,
    NotText,
    /// Over this many bytes.
    TooLarge(usize),
    BudgetSpent,
    Import(Obstacle),
    /// Past this many imports.
    TooDeep(usize),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfScope => write!(f, "its scope does not match"),
            Self::OnRequest => write!(f, "it is loaded only on request"),
            Self::Header(refusal) => write!(f, "it {}", refusal.fault),
            Self::Blank => write!(f, "it is blank"),
            Self::HiddenBy(other) => write!(f, "`{other}` is read instead"),
            Self::TurnedOffBy(hub) => write!(f, "`{hub}` turns it off"),
            Self::Excluded => write!(f, "the agent's settings exclude it"),
            Self::Misnamed(ending) => write!(f, "its name does not end in `{ending}`"),
            Self::Misplaced(home) => write!(f, "it belongs at `{home}`"),
            Self::NotSearched => write!(f, "the agent does not look in its folder"),
            Self::Ending => write!(f, "the agent drops a file with this ending"),
            Self::NotText => write!(f, "it cannot be read as text"),
            Self::TooLarge(bytes) => write!(f, "it is over {} MiB", bytes >> 20),
            Self::BudgetSpent => write!(f, "the agent's budget is spent"),
            Self::Import(obstacle) => write!(f, "its import {obstacle}"),
            Self::TooDeep(hops) => write!(f, "it is more than {hops} imports away"),
        }
    }
}
