//! Paths and links in running text.

pub mod anchors;
pub mod dead_link;
pub mod fragments;
pub mod paths;
pub mod plain_documents;
pub mod scan;
