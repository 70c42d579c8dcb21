//! Backticked paths in instruction files that have gone stale.
//!
//! Most path-like tokens that do not resolve are fine. A finding needs evidence from the tree, and
//! no reason for the absence in the text around it.

mod candidates;
mod evidence;

use std::collections::HashSet;

use crate::instructions::layer::Member;
use crate::instructions::locator::{Found, Locator, Presence};
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::path;
use crate::model::place::Place;
use crate::model::tree::Tree;
use crate::prose::context::Context;
use crate::syntax::markdown::Document;
use candidates::Candidate;
use evidence::{Evidence, Weigher};

/// A path in running text that resolves.
#[derive(Debug)]
pub struct Mention {
    pub written: String,
    pub found: Found,
    pub place: Place,
}

#[derive(Debug, Default)]
pub struct Paths {
    pub mentions: Vec<Mention>,
    pub findings: Vec<Finding>,
    pub uncertain: Vec<Finding>,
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
        let (list, fault, meant) = match evidence.filter(is_missing) {
            Some(Evidence::Case(real)) => {
                (&mut paths.findings, "differs in letter case from the tracked file", Some(real))
            }
            Some(Evidence::Moved(real)) => {
                (&mut paths.findings, "does not exist", locator.whereabouts(&missing).or(Some(real)))
            }
            Some(Evidence::Neighbours) => (&mut paths.findings, "does not exist", locator.near_name(&missing)),
            None if context.says_absent() => continue,
            None => (&mut paths.uncertain, "no longer exists", None),
        };
        let help = meant
            .map_or("correct the path, or remove the reference".to_owned(), |meant| format!("did you mean `{meant}`?"));
        let finding = Finding::new(Code::Dangling, text, place, format!("`{text}` {fault}"))
            .prose()
            .label("named here")
            .help(help);
        list.push(Finding { cause: Some(cause(locator.tree(), &missing)), ..finding });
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

/// The highest part of a missing path that is not there: what all paths beneath it have in common.
pub fn cause(tree: &Tree, missing: &str) -> String {
    let gone = path::ancestors(missing).take_while(|folder| !tree.has_folder(folder)).last();
    gone.map_or_else(|| format!("`{missing}` does not exist"), |folder| format!("`{folder}/` does not exist"))
}
