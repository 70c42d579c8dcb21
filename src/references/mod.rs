//! Paths and links in running text.

pub mod anchors;
pub mod facts;
pub mod fragments;
pub mod link_scan;
pub mod paths;
pub mod plain_documents;
pub mod rules;
pub mod scan;

pub use facts::References;
