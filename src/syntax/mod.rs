//! Text formats, parsed with their positions.

pub mod data;
pub mod density;
pub mod front_matter;
pub mod markdown;
mod offsets;
pub mod text;
mod yaml;
