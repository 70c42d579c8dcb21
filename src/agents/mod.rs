//! What each coding agent reads, and how. `each` has one file for each agent; the rest applies their data.

pub mod dialect;
mod each;
pub mod extensions;
pub mod glob;
pub mod imports;
pub mod matcher;
pub mod profile;
pub mod reason;
pub mod rule_header;
mod scope_value;
pub mod selection;
pub mod tuning;
