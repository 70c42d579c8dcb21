//! Backticked paths in instruction files that have gone stale.
//!
//! Most path-like tokens that do not resolve are fine. A finding needs evidence from the tree, and
//! no reason for the absence in the text around it.

mod candidates;
mod evidence;

use std::collections::HashSet;

use candidates::Candidate;
use evidence::{Evidence, Weigher};

use super::facts::{Mention, StalePath, Staleness};
use crate::instructions::locator::{Locator, Presence};
use crate::instructions::member::Member;
use crate::model::path;
use crate::model::place::Place;
use crate::prose::context::Context;
use crate::syntax::markdown::Document;

#[derive(Debug, Default)]
pub struct Paths {
    pub mentions: Vec<Mention>,
    pub stale: Vec<StalePath>,
}

/// Tokens at `owned` places are judged elsewhere.
pub fn scan(locator: &Locator<'_>, member: &Member, document: &Document, owned: &HashSet<Place>) -> Paths {
    let candidates = candidates::read(locator, member, document);
    let (mut paths, mut unresolved) = (Paths::default(), Vec::new());
    for candidate in &candidates {
        let place = document.text.place_of(&candidate.span.range, &candidate.span.text, candidate.text);
        match &candidate.found {
            _ if owned.contains(&place) => {}
            Some(found) if found.presence == Presence::Opaque => {}
            Some(found) => {
                paths.mentions.push(Mention { written: candidate.text.to_owned(), found: found.clone(), place })
            }
            None if member.is_instruction() => {
                unresolved.push((candidate, place, Context::of(document, candidate.block, &candidate.span.range)))
            }
            None => {}
        }
    }
    let weigher = std::cell::LazyCell::new(|| Weigher::new(locator.tree(), member, document, &candidates));
    // What one sentence says is generated is generated wherever the document names it.
    let made: HashSet<&str> =
        unresolved.iter().filter(|(.., context)| context.says_made()).map(|(candidate, ..)| candidate.text).collect();
    for (candidate, place, context) in unresolved {
        let (text, bases) = (candidate.text, candidate.bases.iter().map(String::as_str).collect::<Vec<_>>());
        let anchored = candidate.anchor(locator.tree()).map(|(full, _)| full);
        let missing = anchored.or_else(|| path::join(bases.first()?, text)).unwrap_or_else(|| text.to_owned());
        let evidence = weigher.evidence(candidate, &missing).filter(|evidence| match evidence {
            Evidence::Case(_) => !context.says_absent(),
            Evidence::Moved(_) => !context.gives_a_reason(),
            Evidence::Neighbours => {
                !context.hints_at_a_reason() && !captions_code(document, candidate) && !made.contains(text)
            }
        });
        let is_missing =
            |_: &Evidence<'_>| matches!(locator.absent(text, &bases).presence, Presence::Missing | Presence::Unlisted);
        let (staleness, meant) = match evidence.filter(is_missing) {
            Some(Evidence::Case(real)) => (Staleness::LetterCase, Some(real)),
            Some(Evidence::Moved(real)) => (Staleness::Missing, locator.whereabouts(&missing).or(Some(real))),
            Some(Evidence::Neighbours) => (Staleness::Missing, locator.near_name(&missing)),
            None if context.says_absent() => continue,
            None => (Staleness::Doubtful, None),
        };
        paths.stale.push(StalePath {
            written: text.to_owned(),
            place,
            missing,
            staleness,
            meant: meant.map(str::to_owned),
        });
    }
    paths
}

/// A path that stands alone above a code block names the file that the reader is to write.
fn captions_code(document: &Document, Candidate { block, span, .. }: &Candidate<'_>) -> bool {
    const MARKUP_BYTES: usize = 10;
    let next = document.fences.get(document.fences.partition_point(|fence| fence.range.start < block.range.end));
    block.range.len() <= span.range.len() + MARKUP_BYTES
        && next.is_some_and(|fence| fence.range.start <= block.range.end + MARKUP_BYTES)
}
