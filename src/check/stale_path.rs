//! Backticked paths in instruction files that have gone stale.
//!
//! Most path-like tokens that do not resolve are fine, so only positive evidence makes a finding.

use std::collections::{HashMap, HashSet};

use crate::extract::context::Context;
use crate::extract::token::{self, TokenKind};
use crate::extract::words::{BUILD_OUTPUTS, COMMON_STEMS, DATA_EXTENSIONS, PLACEHOLDERS};
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::path;
use crate::model::place::Place;
use crate::model::tree::Tree;
use crate::resolve::layer::{Member, Role};
use crate::resolve::locator::{Found, Locator, Presence};
use crate::syntax::markdown::{Block, BlockKind, Document, Inline, InlineKind};

/// A name that this many files share says little about where one of them went.
const MOST_NAMESAKES: usize = 2;
/// A lone name is judged by its list only if this many of the others resolve, and seven in ten.
const LEAST_PEERS: usize = 3;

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

struct Candidate<'a> {
    block: &'a Block,
    span: &'a Inline,
    text: &'a str,
    kind: TokenKind,
    /// The folders that the path may start from, nearest first.
    bases: Vec<String>,
    found: Option<Found>,
}

/// Entries of one list, or of one column of a table.
#[derive(PartialEq, Eq, Hash)]
enum Peers {
    List(usize),
    Column(usize, usize),
}

#[derive(Default, Clone, Copy)]
struct Tally {
    resolved: usize,
    total: usize,
}

enum Evidence<'a> {
    /// The path is there in another letter case.
    Case(&'a str),
    /// Its folder is real, and a file of its name lies elsewhere.
    Moved(&'a str),
    /// Its folder is real and holds files like it, or the paths listed with it resolve.
    Neighbours,
}

/// Tokens at `owned` places are judged elsewhere.
pub fn scan(locator: &Locator<'_>, member: &Member, document: &Document, owned: &HashSet<Place>) -> Paths {
    let candidates = candidates(locator, member, document);
    let mut tallies: HashMap<(Option<Peers>, bool), Tally> = HashMap::new();
    for candidate in candidates.iter().filter(|candidate| candidate.kind != TokenKind::Name) {
        let in_document = candidate.anchor(locator.tree()).is_some().then_some((None, false));
        for key in candidate
            .peers()
            .map(|peers| (Some(peers), candidate.kind == TokenKind::Folder))
            .into_iter()
            .chain(in_document)
        {
            let tally = tallies.entry(key).or_default();
            *tally =
                Tally { resolved: tally.resolved + usize::from(candidate.found.is_some()), total: tally.total + 1 };
        }
    }
    let judge = Judge { locator, member, document, tallies };
    let mut paths = Paths::default();
    for candidate in &candidates {
        let place = document.place(&candidate.span.range);
        match &candidate.found {
            _ if owned.contains(&place) => {}
            Some(found) if found.presence == Presence::Opaque => {}
            Some(found) => {
                paths.mentions.push(Mention { written: candidate.text.to_owned(), found: found.clone(), place })
            }
            None if member.is_instruction() => judge.weigh(candidate, place, &mut paths),
            None => {}
        }
    }
    paths
}

fn candidates<'a>(locator: &Locator<'_>, member: &Member, document: &'a Document) -> Vec<Candidate<'a>> {
    let mut own = vec![path::parent(document.path()), member.base(), ""];
    own.dedup();
    let mut candidates = Vec::new();
    for block in document.blocks.iter().filter(|block| !block.inlines.is_empty()) {
        // "### `src/platform/`" makes the names below it relative to that folder.
        let bases = std::cell::LazyCell::new(|| {
            let above = document
                .lead_ins(block)
                .chain(document.headings_above(block))
                .flat_map(|above| &above.inlines)
                .filter(|span| span.text.contains('/'));
            let named = above.filter_map(|span| {
                own.iter()
                    .filter_map(|base| path::join(base, &span.text))
                    .find(|folder| !folder.is_empty() && locator.tree().has_folder(folder))
            });
            named.take(3).chain(own.iter().map(|base| base.to_string())).collect::<Vec<_>>()
        });
        for span in block.inlines.iter().filter(|inline| inline.kind == InlineKind::Code) {
            let text = token::without_position(&span.text);
            let kind = token::classify(text);
            let is_path =
                matches!(kind, TokenKind::File | TokenKind::Folder) || (kind == TokenKind::Name && text.contains('/'));
            if is_path && text.contains(char::is_alphanumeric) {
                let from: Vec<&str> = bases.iter().map(String::as_str).collect();
                let found = if text.starts_with('/') {
                    path::join("", text).and_then(|file| locator.at(&file))
                } else {
                    locator.existing(text, &from)
                };
                let is_guess = |found: &Found| {
                    kind == TokenKind::Name
                        && !from.iter().any(|base| path::join(base, text).as_ref() == Some(&found.path))
                };
                if !found.as_ref().is_some_and(is_guess) {
                    candidates.push(Candidate { block, span, text, kind, bases: bases.clone(), found });
                }
            }
        }
    }
    candidates
}

impl Candidate<'_> {
    /// Its list or column, if the token leads its entry.
    fn peers(&self) -> Option<Peers> {
        match self.block.kind {
            _ if !self.leads_entry() => None,
            BlockKind::Item { list } => Some(Peers::List(list)),
            BlockKind::Cell { table, column, .. } => Some(Peers::Column(table, column)),
            _ => None,
        }
    }

    fn leads_entry(&self) -> bool {
        let is_first_span = self.block.inlines.first().is_some_and(|first| first.range == self.span.range);
        self.span.range.start <= self.block.range.start + 2
            || (is_first_span && self.text.trim_end_matches('/').contains('/'))
    }

    /// The path from the base where most of its folders are real, and how many are.
    fn anchor(&self, tree: &Tree) -> Option<(String, usize)> {
        let from = |base: &String| {
            let full = path::join(base, self.text).filter(|_| !self.text.starts_with('/'))?;
            let real = path::ancestors(&full)
                .take_while(|folder| path::is_under(folder, base) && !folder.is_empty())
                .filter(|folder| tree.has_folder(folder))
                .count();
            (real > 0).then_some((full, real))
        };
        self.bases.iter().rev().filter_map(from).max_by_key(|(_, real)| *real)
    }
}

struct Judge<'a> {
    locator: &'a Locator<'a>,
    member: &'a Member,
    document: &'a Document,
    tallies: HashMap<(Option<Peers>, bool), Tally>,
}

impl Judge<'_> {
    fn weigh(&self, candidate: &Candidate<'_>, place: Place, paths: &mut Paths) {
        let (text, tree) = (candidate.text, self.locator.tree());
        let context = Context::of(self.document, candidate.block, &candidate.span.range);
        let anchored = candidate.anchor(tree).map(|(full, _)| full);
        let missing =
            anchored.or_else(|| path::join(candidate.bases.first()?, text)).unwrap_or_else(|| text.to_owned());
        let finding = |fault: String, meant: Option<&str>| {
            let help = meant.map_or("correct the path, or remove the reference".to_owned(), |meant| {
                format!("did you mean `{meant}`?")
            });
            let finding = Finding::new(Code::Dangling, text, place.clone(), format!("`{text}` {fault}"))
                .prose()
                .label("named here")
                .help(help);
            Finding { cause: Some(cause(tree, &missing)), ..finding }
        };
        let bases: Vec<&str> = candidate.bases.iter().map(String::as_str).collect();
        let evidence = self.evidence(candidate, &missing).filter(|evidence| match evidence {
            Evidence::Case(_) => !context.says_absent(),
            Evidence::Moved(_) => !context.gives_a_reason(),
            Evidence::Neighbours => !context.hints_at_a_reason() && !self.captions_code(candidate),
        });
        match evidence
            .filter(|_| matches!(self.locator.absent(text, &bases).presence, Presence::Missing | Presence::Unlisted))
        {
            Some(Evidence::Case(real)) => {
                paths.findings.push(finding("differs in letter case from the tracked file".into(), Some(real)))
            }
            Some(Evidence::Moved(real)) => paths.findings.push(finding("does not exist".into(), Some(real))),
            Some(Evidence::Neighbours) => {
                paths.findings.push(finding("does not exist".into(), self.locator.near_name(&missing)))
            }
            None if !context.says_absent() => paths.uncertain.push(finding("no longer exists".into(), None)),
            None => {}
        }
    }

    /// A path that stands alone above a code block names the file that the reader is to write.
    fn captions_code(&self, Candidate { block, span, .. }: &Candidate<'_>) -> bool {
        let next =
            self.document.fences.get(self.document.fences.partition_point(|fence| fence.range.start < block.range.end));
        block.range.len() < span.range.len() + 12 && next.is_some_and(|fence| fence.range.start <= block.range.end + 8)
    }

    fn evidence(&self, candidate: &Candidate<'_>, missing: &str) -> Option<Evidence<'_>> {
        let (tree, text) = (self.locator.tree(), candidate.text.trim_start_matches("./").trim_end_matches('/'));
        let (name, is_folder) = (path::file_name(text), candidate.kind == TokenKind::Folder);
        let is_illustration = text.contains("path/to")
            || text.contains("YYYY")
            || text.contains("...")
            || (name.contains('[') && !name.starts_with('['))
            || text.contains(['[', '$', '\\']) && !tree.has_folder(path::parent(missing))
            || words(text).any(|word| PLACEHOLDERS.has(word) && tree.named(word).next().is_none());
        if text.starts_with('/')
            || text.starts_with("../")
            || is_illustration
            || name.starts_with('.') && !text.contains('/')
        {
            return None;
        }
        let namesakes: Vec<&str> = tree.named(name).filter(|found| tree.has_file(found) != is_folder).collect();
        if let Some(real) = namesakes.iter().find(|found| text.contains('/') && found.eq_ignore_ascii_case(missing)) {
            return Some(Evidence::Case(real));
        }
        let is_made = text.split('/').any(|name| {
            BUILD_OUTPUTS.has(name)
                && !path::ancestors(missing).any(|folder| path::file_name(folder) == name && tree.has_folder(folder))
        });
        if candidate.kind == TokenKind::Name || is_made {
            return None;
        }
        let peers = candidate.peers().and_then(|peers| self.tallies.get(&(Some(peers), is_folder)));
        let is_listed =
            peers.is_some_and(|peers| peers.resolved >= LEAST_PEERS && peers.resolved * 10 >= peers.total * 7);
        let Some((_, depth)) = candidate.anchor(tree) else {
            let is_abbreviation = namesakes.iter().any(|found| text.contains('/') || *found != name);
            return (is_listed && !is_abbreviation && !COMMON_STEMS.has(path::stem(name)))
                .then_some(Evidence::Neighbours);
        };
        let is_common = COMMON_STEMS.has(name.split('.').next().unwrap_or(name));
        let shares_a_folder = |found: &&str| {
            path::parent(found).split('/').any(|folder| path::parent(missing).split('/').any(|own| own == folder))
        };
        // A folder's name is a plain word, so it must be found at the same depth to count as moved.
        let is_same = |found: &&str| {
            shares_a_folder(found)
                && (!is_folder || (found.ends_with(name) && found.matches('/').count() <= missing.matches('/').count()))
        };
        if let Some(found) =
            namesakes.iter().copied().find(is_same).filter(|_| !is_common && namesakes.len() <= MOST_NAMESAKES)
        {
            return Some(Evidence::Moved(self.locator.whereabouts(missing).unwrap_or(found)));
        }
        // A document whose paths mostly miss was written for another tree. A skill's paths are often its outputs.
        let fits_this_tree = self.tallies.get(&(None, false)).is_some_and(|all| (all.resolved + 1) * 2 >= all.total);
        let is_agent_setting = missing.starts_with('.') && (is_common || depth < 2 || is_folder);
        let has_files_like_it = !is_folder
            && tree
                .children(path::parent(missing))
                .iter()
                .any(|sibling| path::extension(sibling) == path::extension(name));
        let is_deep = depth >= 2 && self.member.role <= Role::Note;
        let is_data = path::extension(name).is_some_and(|ending| DATA_EXTENSIONS.has(ending));
        let is_own = self.member.role == Role::Skill && path::is_under(missing, path::parent(self.document.path()));
        let is_plausible = is_listed
            || (!is_data
                && (is_deep || (has_files_like_it && (self.member.role <= Role::Note || depth >= 2 || is_own))));
        (fits_this_tree && is_plausible && !is_agent_setting).then_some(Evidence::Neighbours)
    }
}

/// The words of a path, split at punctuation and at capitals.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(['/', '.', '-', '_']).map(|word| {
        word.char_indices()
            .skip(1)
            .find(|(_, letter)| letter.is_uppercase())
            .filter(|_| word.contains(char::is_lowercase))
            .map_or(word, |(at, _)| &word[..at])
    })
}

/// The highest part of a missing path that is not there: what all paths beneath it have in common.
pub fn cause(tree: &Tree, missing: &str) -> String {
    let gone = path::ancestors(missing).take_while(|folder| !tree.has_folder(folder)).last();
    gone.map_or_else(|| format!("`{missing}` does not exist"), |folder| format!("`{folder}/` does not exist"))
}
