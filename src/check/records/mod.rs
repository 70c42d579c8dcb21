//! The rules over typed records.
