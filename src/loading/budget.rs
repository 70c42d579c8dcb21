//! Where an agent's own size limit cuts what it loads.

use std::collections::HashMap;

use super::loads::Load;
use crate::agents::profile::{self, Budget, Unit};
use crate::agents::reason::Reason;
use crate::agents::selection::{Candidate, Selection};
use crate::model::path;
use crate::syntax::text::Text;

/// Sizes are in the budget's unit.
#[derive(Debug, Clone)]
pub struct Cut {
    pub budget: Budget,
    pub kept: usize,
    pub lost: usize,
    /// Where what is kept ends, in the decoded text.
    pub offset: usize,
    /// The last file to draw on the budget before this one.
    pub after: Option<String>,
}

/// What is spent of one agent's budget. Files must come from the root down.
pub struct Ledger {
    budget: Option<Budget>,
    /// For each folder: what it and those above it have spent, and the last file to do so.
    spent: HashMap<String, (usize, String)>,
}

impl Ledger {
    pub fn new(selection: &Selection) -> Self {
        let tuned = |budget: Budget| Budget { size: selection.tuning.budget.unwrap_or(budget.size), ..budget };
        Self { budget: profile::of(selection.agent).budget.map(tuned), spent: HashMap::new() }
    }

    pub fn charge(&mut self, candidate: &Candidate, load: &mut Load) {
        let Some(budget) = self.budget.filter(|_| candidate.slot.is_budgeted) else { return };
        // A limit for each file holds for a rule that is fetched on request too.
        if budget.is_shared && load.skipped.is_some() {
            return;
        }
        let (text, base) = (&candidate.document.text, candidate.base.as_str());
        let size = match budget.unit {
            Unit::Byte => text.stored_bytes,
            Unit::Character => text.content.chars().count(),
        };
        let before =
            std::iter::once(base).chain(path::ancestors(base)).find_map(|folder| self.spent.get(folder)).cloned();
        let (spent, after) = before.map_or((0, None), |(spent, file)| (spent, Some(file)));
        if budget.is_shared {
            self.spent.insert(base.to_owned(), (spent + size, load.file.clone()));
        }
        if spent + size <= budget.size {
            return;
        }
        if spent >= budget.size {
            load.skipped = load.skipped.take().or(Some(Reason::BudgetSpent));
        }
        // A file past an earlier cut is lost too, but that cut is the cause. A budget of nothing is a switch.
        if spent <= budget.size && budget.size > 0 {
            let kept = budget.size - spent;
            load.cut = Some(Cut { budget, kept, lost: size - kept, offset: offset(text, budget.unit, kept), after });
        }
    }
}

fn offset(text: &Text, unit: Unit, kept: usize) -> usize {
    let content = &text.content;
    if unit == Unit::Character {
        return content.char_indices().nth(kept).map_or(content.len(), |(offset, _)| offset);
    }
    // Stored bytes count line ends and a byte order mark, which the decoded text has lost.
    let (mut low, mut high) = (0, content.len());
    while low < high {
        let middle = (low + high).div_ceil(2);
        let at = content.floor_char_boundary(middle);
        if text.place(at..at).stored_bytes().start <= kept { low = middle } else { high = middle - 1 }
    }
    content.floor_char_boundary(low)
}
