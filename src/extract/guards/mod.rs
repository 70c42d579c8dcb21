//! Reads what names a check, and what runs one.
