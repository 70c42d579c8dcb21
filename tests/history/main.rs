//! What git's history adds to a report, and what it never touches.

#[path = "../harness/mod.rs"]
mod harness;
mod reach;
mod symbols;
