//! From sources to statements with their places. One file for each kind of source.

pub mod dialect;
pub mod guards;
pub mod records;
