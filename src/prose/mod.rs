//! Sentences and words: how running text is cut up, and what its words say.

pub mod cues;
pub mod language;
pub mod links;
pub mod note_source;
pub mod phrase;
pub mod pieces;
pub mod placeholder;
pub mod segments;
mod sentence;
pub mod token;
pub mod word_list;
pub mod words;
