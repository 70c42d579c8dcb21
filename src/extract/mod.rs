//! From sources to statements with their places. One file for each kind of source.

pub mod anchors;
mod ascii_set;
pub mod context;
pub mod dialect;
pub mod guards;
pub mod header;
pub mod imports;
pub mod links;
pub mod manifest;
pub mod map;
pub mod phrase;
pub mod pieces;
pub mod records;
pub mod rule_header;
pub mod segments;
pub mod silencers;
pub mod token;
mod word_list;
pub mod words;
