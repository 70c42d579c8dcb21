//! How much of a layer was read and compared.

use std::collections::BTreeSet;

use super::statements::{Routing, Standing};
use crate::instructions::Inventory;
use crate::instructions::member::Role;

/// What a run compared, so that its silence can be weighed.
#[derive(Debug, Clone, Copy, serde::Serialize, schemars::JsonSchema)]
pub struct Coverage {
    pub hubs: usize,
    pub maps: usize,
    pub notes: usize,
    pub rows: usize,
    /// Rows in which no scope could be compared with a note's own, or whose words kept a claim from being compared.
    pub rows_not_comparable: usize,
}

impl Coverage {
    pub fn of(inventory: &Inventory, routing: &Routing) -> Self {
        let read = |role| inventory.with_role(role).filter(|(_, member)| member.document.is_some()).count();
        let compared: BTreeSet<(usize, usize)> = routing
            .routes
            .iter()
            .filter(|route| route.standing != Standing::NotCompared)
            .map(|route| (route.map, route.row))
            .filter(|row| !routing.rows_in_doubt.contains(row))
            .collect();
        let rows = routing.maps.iter().map(|map| map.rows.len()).sum();
        Self {
            hubs: read(Role::Hub),
            maps: routing.maps.len(),
            notes: read(Role::Note),
            rows,
            rows_not_comparable: rows - compared.len(),
        }
    }
}
