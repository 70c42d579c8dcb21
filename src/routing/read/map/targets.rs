//! The notes that a cell names: as links, code spans, plain text, bare names or stems.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use crate::git::Snapshot;
use crate::model::path;
use crate::model::pattern::{has_wildcard, literal_folder};
use crate::model::place::Place;
use crate::prose::links;
use crate::prose::pieces::{self, Mark, Piece};
use crate::prose::token::{self, TokenKind};
use crate::syntax::markdown::{Block, Document, Inline, InlineKind};

/// A name that more files share than this is no way to name one.
const MOST_NAMESAKES: usize = 64;

#[derive(Debug, Clone)]
pub struct Target {
    pub written: String,
    pub place: Place,
    pub range: Range<usize>,
    /// `None` where no tracked document has that name.
    pub path: Option<String>,
    /// It is known as a note, and not just any document.
    pub is_note: bool,
    pub is_link: bool,
    /// In parentheses: read it too, perhaps for part of the row's scope.
    pub secondary: bool,
    /// A plain word among others, which is also a note's stem.
    pub inferred: bool,
}

/// The paths of the tracked documents, and of those known to be notes.
pub struct NoteIndex<'a> {
    snapshot: &'a Snapshot,
    notes: &'a BTreeSet<String>,
    by_stem: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> NoteIndex<'a> {
    pub fn new(snapshot: &'a Snapshot, notes: &'a BTreeSet<String>) -> Self {
        let mut by_stem: HashMap<&str, Vec<&str>> = HashMap::new();
        for note in notes {
            by_stem.entry(path::stem(note).trim_end_matches(".instructions")).or_default().push(note);
        }
        Self { snapshot, notes, by_stem }
    }

    /// Whether `text` names two notes by their files. Most long documents do not, and need no closer look.
    pub fn are_named_in(&self, text: &str) -> bool {
        let is_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '_' | '.');
        let stems = memchr::memmem::find_iter(text.as_bytes(), ".md")
            .map(|end| text[..end].rsplit(|letter| !is_name(letter)).next().unwrap_or(""));
        let stems: BTreeSet<&str> = stems.map(|stem| stem.trim_end_matches(".instructions")).collect();
        let notes = stems.into_iter().filter_map(|stem| self.by_stem.get(stem));
        // Where several notes share a name, as nested hubs do, only the whole path names one.
        let named = notes.flat_map(|notes| {
            notes.iter().take(MOST_NAMESAKES).filter(move |note| notes.len() <= 3 || text.contains(**note))
        });
        named.take(2).count() == 2
    }

    /// The documents named in `block`. `folders` are those that the text above names.
    pub fn targets(&self, document: &Document, block: &Block, folders: &[String]) -> Vec<Target> {
        let source = document.source(block);
        let has_stems = !self.notes.is_empty() || !folders.is_empty();
        let may_be_stem =
            has_stems && (!block.inlines.is_empty() || !source.contains(' ') || source.contains([',', '+', '*', '<']));
        if !may_be_stem
            && !source.contains(".md")
            && !block.inlines.iter().any(|inline| inline.kind == InlineKind::Link)
        {
            return Vec::new();
        }
        let pieces = pieces::of(document, block, block.range.clone());
        let linked = block.inlines.iter().filter(|inline| inline.kind == InlineKind::Link);
        let linked: Vec<(&Inline, Option<String>)> =
            linked.map(|link| (link, links::local(&link.text).map(|(file, _)| file))).collect();
        self.named_by(document, &pieces, &linked, folders)
    }

    /// The documents named in text that has no Markdown links.
    pub fn targets_among(&self, document: &Document, pieces: &[Piece<'_>], folders: &[String]) -> Vec<Target> {
        self.named_by(document, pieces, &[], folders)
    }

    /// Whether a file or folder has exactly this path, or a glob starts from one that does.
    pub fn is_tracked(&self, written: &str) -> bool {
        let start = if has_wildcard(written) { literal_folder(written) } else { written.trim_end_matches('/') };
        !start.is_empty() && self.snapshot.tree().has(start)
    }

    fn named_by(
        &self,
        document: &Document,
        pieces: &[Piece<'_>],
        linked: &[(&Inline, Option<String>)],
        folders: &[String],
    ) -> Vec<Target> {
        let is_one_word = pieces.len() == 1;
        let is_list = is_list_of_names(pieces);
        let (mut targets, mut depth, mut explaining) = (Vec::<Target>::new(), 0_usize, false);
        for (index, piece) in pieces.iter().enumerate() {
            depth =
                (depth + usize::from(piece.mark == Mark::Open)).saturating_sub(usize::from(piece.mark == Mark::Close));
            let follows_note = targets.last().is_some_and(|last| !last.inferred);
            explaining = (explaining || (piece.mark == Mark::Dash && follows_note)) && piece.mark != Mark::Dot;
            let begun = &linked[..linked.partition_point(|(link, _)| link.range.start <= piece.range.start)];
            let link = begun.last().filter(|(link, _)| link.range.contains(&piece.range.start));
            let (range, written) = match link {
                Some((link, Some(file))) => (link.range.clone(), file.as_str()),
                None if matches!(piece.mark, Mark::Code | Mark::Word) => {
                    (piece.range.clone(), token::without_position(piece.text.trim_start_matches('@')))
                }
                _ => continue,
            };
            let is_document = path::is_markdown(written)
                && (link.is_some()
                    || token::classify(written) == TokenKind::File
                    || self.snapshot.tree().ending_in(written).next().is_some());
            let inferred = !is_document && piece.mark == Mark::Word && !is_one_word;
            let is_outermost = index == 0 || index + 1 == pieces.len();
            let found = match is_document {
                true => self.document(document.path(), written, folders),
                false if !inferred || is_list || (is_outermost && stands_out(document, piece)) => {
                    self.stem(document.path(), written, folders)
                }
                false => None,
            };
            if (is_document || found.is_some()) && targets.last().is_none_or(|last| last.range != range) {
                let is_note = found.as_ref().is_some_and(|found| self.notes.contains(found));
                targets.push(Target {
                    written: written.to_owned(),
                    place: link
                        .map_or_else(|| piece.place_of(document, written), |(link, _)| document.place(&link.target)),
                    range,
                    path: found,
                    is_note,
                    is_link: link.is_some(),
                    secondary: depth > 0 || explaining,
                    inferred,
                });
            }
        }
        // Beside a note that is named beyond doubt, such a word is its title.
        if targets.iter().any(|target| !target.inferred) {
            targets.retain(|target| !target.inferred);
        }
        targets
    }

    /// The tracked folders that `blocks` name.
    pub fn folders_named_in<'b>(&self, document: &Document, blocks: impl Iterator<Item = &'b Block>) -> Vec<String> {
        let spans = blocks.flat_map(|block| &block.inlines);
        let folders =
            spans.flat_map(|span| [path::parent(document.path()), ""].map(|base| path::join(base, &span.text)));
        folders.flatten().filter(|folder| !folder.is_empty() && self.snapshot.tree().has_folder(folder)).collect()
    }

    fn document(&self, from: &str, written: &str, folders: &[String]) -> Option<String> {
        let bases = folders.iter().map(String::as_str).chain(path::ancestors(from));
        let exact = bases.filter_map(|base| self.snapshot.real_file(&path::join(base, written)?)).next();
        exact.or_else(|| {
            let all: BTreeSet<String> = self
                .snapshot
                .tree()
                .ending_in(written)
                .take(MOST_NAMESAKES)
                .filter_map(|found| self.snapshot.real_file(found))
                .collect();
            let notes: Vec<&String> = all.iter().filter(|found| self.notes.contains(*found)).collect();
            nearest(
                from,
                if notes.is_empty() {
                    all.iter().map(String::as_str).collect()
                } else {
                    notes.into_iter().map(String::as_str).collect()
                },
            )
        })
    }

    fn stem(&self, from: &str, written: &str, folders: &[String]) -> Option<String> {
        if token::classify(written) != TokenKind::Name {
            return None;
        }
        let endings = [".md", ".mdc", ".instructions.md"];
        let in_named_folder = folders
            .iter()
            .flat_map(|folder| endings.map(|ending| format!("{folder}/{written}{ending}")))
            .find_map(|file| self.snapshot.real_file(&file));
        in_named_folder.or_else(|| nearest(from, self.by_stem.get(written)?.clone()))
    }
}

/// "forms, routing and styles": single words, and nothing between them but what joins a list.
fn is_list_of_names(pieces: &[Piece<'_>]) -> bool {
    let mut names = pieces.split(|piece| matches!(piece.mark, Mark::Comma | Mark::Dot) || piece.text == "and");
    names.all(|name| matches!(name, [] | [Piece { mark: Mark::Word, .. }]))
}

/// In bold, or spelt as only a file's name is.
fn stands_out(document: &Document, word: &Piece<'_>) -> bool {
    let content = &document.text.content;
    let is_bold = content[..word.range.start].ends_with("**") && content[word.range.end..].starts_with("**");
    is_bold || word.text.contains(['-', '_'])
}

/// The one candidate that shares the most with the map's own path: CLAUDE.md means `.claude/rules`.
fn nearest(from: &str, candidates: Vec<&str>) -> Option<String> {
    let agent_folder = format!(".{}/", path::stem(from).to_lowercase());
    let closeness = |candidate: &str| {
        let shared = path::ancestors(from).find(|folder| path::is_under(candidate, folder)).map_or(0, str::len);
        (shared, candidate.contains(&agent_folder))
    };
    let best = candidates.iter().map(|candidate| closeness(candidate)).max()?;
    let mut closest = candidates.into_iter().filter(|candidate| closeness(candidate) == best);
    closest.next().filter(|_| closest.next().is_none()).map(str::to_owned)
}
