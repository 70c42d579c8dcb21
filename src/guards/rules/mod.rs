//! The rules that compare what is named with what runs.

pub mod dead_filter;
pub mod named_but_not_invoked;
pub mod scope_not_reached;
pub mod undefined_check;
