//! The pre-push hook: installing its script, and judging a push.

pub mod install;
mod judged;
pub mod manager;
pub mod push;
