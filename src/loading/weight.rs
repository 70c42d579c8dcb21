//! How much of a model's context the loaded files take.

use std::cell::RefCell;
use std::collections::HashMap;
use std::iter::Sum;

use schemars::JsonSchema;
use serde::Serialize;

use super::loads::{Load, Step};
use super::tokens;
use crate::sources::Sources;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Weight {
    /// As stored.
    pub bytes: usize,
    /// An estimate.
    pub tokens: usize,
}

impl Sum for Weight {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        weights.fold(Self::default(), |a, b| Self { bytes: a.bytes + b.bytes, tokens: a.tokens + b.tokens })
    }
}

/// Weighs each file once, and only when asked: a check without a budget never pays for it.
pub struct Scales<'a> {
    sources: &'a Sources,
    /// By file, and by where it is cut.
    known: RefCell<HashMap<(String, Option<usize>), Weight>>,
}

impl<'a> Scales<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self { sources, known: RefCell::default() }
    }

    /// Of a file that is cut, only what is kept.
    pub fn of(&self, load: &Load) -> Weight {
        let cut = load.cut.as_ref().map(|cut| cut.offset);
        let weigh = || {
            let Ok(text) = self.sources.peek(&load.file) else { return Weight::default() };
            let bytes = cut.map_or(text.stored_bytes, |end| text.place(end..end).stored_bytes().start);
            Weight { bytes, tokens: tokens::estimate(&text.content[..cut.unwrap_or(text.content.len())]) }
        };
        *self.known.borrow_mut().entry((load.file.clone(), cut)).or_insert_with(weigh)
    }

    /// A skipped file counts for nothing.
    pub fn total(&self, steps: &[Step<'_>]) -> Weight {
        steps.iter().filter(|step| step.is_taken()).map(|step| self.of(step.load)).sum()
    }
}
