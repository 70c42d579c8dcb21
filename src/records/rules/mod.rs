//! The rules over typed records. A finding's id is made of node keys, so moving a record's file is no drift.

pub mod cycle;
pub mod dangling_edge;
pub mod duplicate_id;
pub mod edge_incomplete;
pub mod frozen_surface;
pub mod graph_changed;
pub mod locked_field_changed;
pub mod missing_target;
pub mod parity_gap;
pub mod retired_path;
pub mod uncovered;
pub mod unknown_relation;
pub mod unmatched_value;
pub mod wording;
