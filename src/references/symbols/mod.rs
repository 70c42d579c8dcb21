//! Identifiers that the instructions name, and that the code had and has no longer.
//!
//! Being absent is no evidence: most such names belong to a library, a protocol or an example.

mod code;
mod lost;
mod named;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use code::Finder;
use lost::Loss;
pub use lost::may_lose_one;
pub use named::{Named, named};

use crate::prose::context::{self, Cue};
use crate::rule::Context;

/// The earlier states of the code that are searched. The default is none.
#[derive(Debug, Clone, Default)]
pub enum Window {
    #[default]
    Closed,
    /// What each of these commits had.
    Since(Vec<String>),
    /// Every commit that history reaches.
    Whole,
}

#[derive(Default)]
pub struct Symbols {
    pub stale: Vec<Stale>,
}

pub struct Stale {
    pub named: Named,
    pub loss: Loss,
}

pub fn find(context: &Context<'_>, window: &Window) -> Symbols {
    let (named, losses) = match window {
        Window::Closed => return Symbols::default(),
        Window::Since(bases) => {
            let named = named(context);
            let losses = lost::since(context, bases, &named);
            (named, losses)
        }
        Window::Whole => {
            let named = named(context);
            let losses = lost::ever(context, &named);
            (named, losses)
        }
    };
    let stale = named.into_iter().filter_map(|named| {
        let loss = losses.get(&(named.place.file.clone(), named.name.clone()))?;
        (!is_excused(&named, loss)).then(|| Stale { loss: loss.clone(), named })
    });
    Symbols { stale: stale.collect() }
}

/// By document, the names that the code lacks. The snapshot alone tells, so a baseline can hold them.
pub fn absent(context: &Context<'_>) -> BTreeMap<String, BTreeSet<String>> {
    let named = named(context);
    let gone = code::absent(context, names(&named));
    let mut absent: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for Named { name, place, .. } in named.iter().filter(|it| gone.contains(&*it.name)) {
        absent.entry(place.file.to_string()).or_default().insert(name.clone());
    }
    absent
}

/// A sentence that is older than the loss cannot be about it, unless it says so outright.
fn is_excused(named: &Named, loss: &Loss) -> bool {
    let is_older = loss.lines.contains(named.document.text.line(named.place.line).trim());
    let mut cues = context::Context::of(&named.document, &named.markup).cues().into_iter();
    cues.any(|cue| cue == Cue::Gone || (!is_older && cue != Cue::Hint))
}

fn names(named: &[Named]) -> HashSet<&str> {
    named.iter().map(|it| it.name.as_str()).collect()
}
