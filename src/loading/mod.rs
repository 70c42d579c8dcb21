//! What each agent loads by itself, and what it passes over.

pub mod loads;
pub mod rules;

pub use loads::{Loading, derive};
