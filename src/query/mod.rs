//! Questions put to an analysis. Each reads what the compile found, and judges nothing itself.

pub mod neighbourhood;
pub mod search;
