//! A claim that one sentence makes for a whole table or list: "CI enforces each of these".

use std::collections::HashMap;

use super::claims::callee;
use super::sentence::{Word, words};
use crate::syntax::markdown::{Block, BlockKind, Document};
use crate::tasks::vocabulary::{
    AUTOMATION, BY_A_PERSON, CHECKED, ENFORCED, ENFORCES, GUARD_COLUMNS, HEDGES, ONLY_SOME, POINTS_DOWN, RUNS,
};

/// Words that may label a list's guard, as in "**Money**: X".
const LABEL: usize = 4;
/// Rows in which a table's column of guards is sought.
const ROWS: usize = 8;

/// What each lead-in and table says, read once.
pub struct LeadIns<'a> {
    document: &'a Document,
    claims: HashMap<usize, bool>,
    columns: HashMap<usize, Option<usize>>,
}

impl<'a> LeadIns<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, claims: HashMap::new(), columns: HashMap::new() }
    }

    /// Whether the first token of a cell or item, with these words around it, is one of those claimed.
    pub fn claim(&mut self, block: &Block, before: &[Word], after: &[Word]) -> bool {
        let document = self.document;
        let Some(lead_in) = document.lead_ins(block).next() else { return false };
        if !*self.claims.entry(lead_in.range.start).or_insert_with(|| claims_all(&words(document, lead_in))) {
            return false;
        }
        let is_excepted =
            |words: &[Word]| words.iter().any(|word| word.is(BY_A_PERSON) || word.is(&["optional", "planned", "yet"]));
        // "Run X first" is advice, and "X must stay POSIX" is a rule about X.
        let is_named = before.len() <= LABEL
            && !before
                .iter()
                .any(|word| word.token.is_some() || word.is(HEDGES) || word.is(&["run", "use", "see", "with"]))
            && !after.first().is_some_and(|word| word.is(HEDGES) || word.is(&["must", "is", "stays"]));
        match block.kind {
            BlockKind::Item { .. } => is_named && !is_excepted(after),
            BlockKind::Cell { table, row, column } if row > 0 => {
                let guards = *self.columns.entry(table).or_insert_with(|| column_of_guards(document, table));
                let cells = || document.cells(&document.tables[table].rows[row]).iter();
                is_named && guards == Some(column) && !cells().any(|cell| is_excepted(&words(document, cell)))
            }
            _ => false,
        }
    }
}

/// "CI runs the following", "These checks are enforced by the pre-commit hook". Only the last sentence leads in.
fn claims_all(words: &[Word]) -> bool {
    let sentence = words.split_inclusive(|word| word.ends_sentence).next_back().unwrap_or(&[]);
    let has = |table: &[&str]| sentence.iter().any(|word| word.is(table));
    let Some(automation) = sentence.iter().position(|word| word.is(AUTOMATION)) else { return false };
    let (before, after) = sentence.split_at(automation);
    let is_active = after
        .iter()
        .find(|word| !word.is_filler() || word.is(ENFORCES))
        .is_some_and(|verb| verb.is(RUNS) || (verb.is(ENFORCES) && !verb.is(&["gates", "guards"])));
    // "Run these in CI" is an order, since nothing stands before its verb.
    let verb = before.iter().rposition(|word| !word.is_filler()).filter(|at| *at > 0).map(|at| &before[at]);
    let is_passive = verb.is_some_and(|verb| verb.is(ENFORCED) || verb.is(CHECKED) || verb.is(&["run", "runs"]));
    let points_down = has(POINTS_DOWN) || sentence.last().is_some_and(|last| last.labels);
    let tells_to_run = sentence.iter().enumerate().any(|(at, word)| word.is(&["run"]) && (at == 0 || at > automation));
    (is_active || is_passive) && points_down && !tells_to_run && !has(HEDGES) && !has(BY_A_PERSON) && !has(ONLY_SOME)
}

/// Of the columns that hold scripts or tasks, the one whose header says so, or the only one.
fn column_of_guards(document: &Document, table: usize) -> Option<usize> {
    let (header, rows) = document.tables.get(table)?.rows.split_first()?;
    let holds_guards = |column: &usize| {
        let mut cells = rows.iter().take(ROWS).filter_map(|row| document.cells(row).get(*column));
        cells.any(|cell| cell.inlines.first().is_some_and(|inline| callee(&inline.text).is_some()))
    };
    let titles: Vec<Vec<Word>> = document.cells(header).iter().map(|cell| words(document, cell)).collect();
    let is_titled = |column: usize, table: &[&str]| titles[column].iter().any(|word| word.is(table));
    let is_for_people =
        |column: usize| is_titled(column, BY_A_PERSON) || is_titled(column, &["fix", "local", "reproduce"]);
    let columns: Vec<usize> = (0..titles.len()).filter(holds_guards).filter(|column| !is_for_people(*column)).collect();
    let only = (columns.len() == 1).then(|| columns[0]);
    columns.into_iter().find(|column| is_titled(*column, GUARD_COLUMNS)).or(only)
}
