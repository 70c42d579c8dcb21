//! Paths that come and go, as the notes do that each release uses up.

use super::{Age, Content, History, Reach, Timeline};
use crate::model::path;
use crate::prose::word_list::Words;

/// One earlier life may be a revert.
const EARLIER_LIVES: usize = 2;
/// How far before its removal a path that comes and goes is looked for.
const COMMITS_SEARCHED: Age = 256;
/// A path that was there at each of these distances is long-lived, and is not looked for.
const PROBES: [Age; 4] = [1, 4, 16, 64];
/// Nobody writes code to have it deleted.
static NOTE_ENDINGS: Words = Words::new("md|mdx|rst|adoc|txt|json|yaml|yml");

impl Timeline<'_> {
    /// Whether `path`, which was `last` there at that age, had come and gone before. This looks behind the run's base.
    pub(super) fn comes_and_goes(self, path: &str, last: Age) -> bool {
        let is_a_note = path::extension(path).is_none_or(|ending| NOTE_ENDINGS.has(ending));
        let whole = self.unbounded();
        let is_there = |age| whole.content(whole.at_most(age), path) != Content::Absent;
        let has_earlier_lives = || {
            let states = Vec::from_iter((last..=whole.at_most(last + COMMITS_SEARCHED)).map(is_there));
            states.windows(2).filter(|pair| !pair[0] && pair[1]).count() >= EARLIER_LIVES
        };
        let work_out = || !PROBES.iter().all(|distance| is_there(last + distance)) && has_earlier_lives();
        is_a_note && self.history.recurrences.get((path.to_owned(), last), work_out)
    }

    /// The same past with no base. How far it is searched does not show in the report.
    fn unbounded(self) -> Self {
        let reach = || if self.has_no_base() { self.history.reach.clone() } else { Reach::whole() };
        self.history.unbounded.get_or_init(|| Box::new(History::new(&reach()))).of(self.now)
    }
}
