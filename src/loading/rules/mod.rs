//! The rules about loading.

pub mod broken_import;
pub mod broken_symlink;
pub mod never_loaded;
pub mod over_budget;
pub mod scope_ignored;
pub mod truncated;
