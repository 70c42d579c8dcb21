//! Questions about commits and hooks.
