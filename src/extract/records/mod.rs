//! Reads typed records.
