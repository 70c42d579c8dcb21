//! From a written scope or path to tracked files.
