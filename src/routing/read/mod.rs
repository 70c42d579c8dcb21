//! The two extractors. Neither can see what the other reads.

pub mod header;
pub mod map;
