//! The rules about maps and scopes.

pub mod claimed_but_not_routed;
pub mod dead_scope;
pub mod ignored_target;
pub mod manifested;
pub mod missing_path;
pub mod multi_claim;
pub mod not_comparable;
pub mod reference_only;
pub mod routed_but_not_claimed;
pub mod unrouted_artifact;
pub mod unrouted_co_claim;
