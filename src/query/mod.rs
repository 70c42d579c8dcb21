//! Answers read from the graph.
