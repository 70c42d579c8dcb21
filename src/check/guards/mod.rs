//! The rules over guards.
