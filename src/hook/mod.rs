//! The pre-push hook.
