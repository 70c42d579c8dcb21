//! Lists of a folder's members, and numbered decision records.

mod decisions;
#[path = "../harness/mod.rs"]
mod harness;
mod unlisted;
