//! kg compiles a repository's agent instructions into one typed graph, and guards it.
//!
//! The stable interface is the `kg` command and its JSON. docs/architecture.md describes the layers.

#![deny(clippy::print_stdout, clippy::print_stderr, clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod analysis;
mod check;
mod cli;
mod config;
mod drift;
mod extract;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod git;
mod golden;
mod hook;
mod mcp;
mod model;
mod query;
mod report;
mod resolve;
mod sources;
mod store;
mod syntax;

pub use cli::run;
