//! From statements to findings. One file for each rule.

pub mod agreement;
pub mod dead_anchor;
pub mod dead_link;
pub mod dead_scope;
pub mod guards;
pub mod imports;
pub mod missing_path;
pub mod multi_claim;
pub mod never_loaded;
pub mod orphans;
pub mod records;
pub mod scope_ignored;
pub mod stale_path;
pub mod truncated;
