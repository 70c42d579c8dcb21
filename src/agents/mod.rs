//! What each coding agent reads, and how.

pub mod dialect;
pub mod glob;
pub mod imports;
pub mod rule_header;
