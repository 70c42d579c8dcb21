//! What each agent loads by itself, and what it passes over.

pub mod advisory;
mod budget;
mod listing;
pub mod loads;
mod mentions;
pub mod rules;

pub use loads::{Loading, derive};
