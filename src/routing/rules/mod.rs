//! The rules about maps and scopes.

pub mod dead_scope;
pub mod missing_path;
pub mod multi_claim;
