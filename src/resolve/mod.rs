//! From what is written to what it covers in the tracked tree.

pub mod agent_glob;
pub mod layer;
pub mod loading;
pub mod locator;
pub mod scope;
