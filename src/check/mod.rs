//! From statements to findings. One file for each rule.

pub mod guards;
pub mod records;
