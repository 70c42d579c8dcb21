//! Baselines, and what differs from one.
