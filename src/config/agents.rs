//! `agents` and `[budget]`: which agents are used here, and how much they may load.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ConfigError, Located, Reader};
use crate::model::agent::Agent;
use crate::model::place::Place;

/// The most that one agent may load by itself, in estimated tokens.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct BudgetTable {
    /// For what it loads in every session.
    always: Option<Located<usize>>,
    /// For all that it loads for any one file.
    worst: Option<Located<usize>>,
}

#[derive(Debug, Default)]
pub struct Agents {
    /// `None` leaves it to what the repository shows.
    pub listed: Option<BTreeSet<Agent>>,
    pub always: Option<Limit>,
    pub worst: Option<Limit>,
}

#[derive(Debug)]
pub struct Limit {
    pub tokens: usize,
    pub place: Place,
}

impl Agents {
    pub fn validate(
        reader: &Reader<'_>,
        listed: Option<&Located<Vec<Agent>>>,
        budget: &BudgetTable,
    ) -> Result<Self, ConfigError> {
        if let Some(empty) = listed.filter(|listed| listed.is_empty()) {
            return Err(reader.error(empty, "`agents` is empty; list the agents that are used here, or remove the key"));
        }
        let limit = |tokens: &Located<usize>| Limit { tokens: **tokens, place: reader.place(tokens) };
        Ok(Self {
            listed: listed.map(|listed| listed.iter().copied().collect()),
            always: budget.always.as_ref().map(limit),
            worst: budget.worst.as_ref().map(limit),
        })
    }
}
