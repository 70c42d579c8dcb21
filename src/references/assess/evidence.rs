//! What the tree and the document's other references say of one that does not resolve.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::Evidence;
use crate::agents::dialect;
use crate::instructions::locator::Locator;
use crate::instructions::provenance;
use crate::model::path;
use crate::model::tree::Tree;
use crate::prose::cues;
use crate::prose::placeholder;
use crate::prose::words::{COMMON_STEMS, DATA_EXTENSIONS};
use crate::references::reference::{Form, Peers, Reference, Shape, Usage};
use crate::references::resolve;
use crate::references::unresolved::Unresolved;
use crate::syntax::markdown::Document;

/// A name that more files share says little about where one of them went.
const MOST_NAMESAKES: usize = 2;
/// How many files of one name are looked at.
const MOST_WEIGHED: usize = 64;
/// References vouch for another only if this many of them resolve, and seven in ten.
const LEAST_PEERS: usize = 3;
/// Outside a hub, a smaller tree is most often drawn to teach a convention.
const LEAST_TREE_PEERS: usize = 8;
/// How many siblings on each side are searched for one with the same ending.
const MOST_SIBLINGS: usize = 16;

/// How far a document speaks for this repository.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// A hub or an index.
    Hub,
    Note,
    /// A skill or prompt of this repository.
    Procedure,
    /// A skill for the projects of those who install it.
    Shipped,
    /// A hub within a skill or among samples, which may describe this repository or another.
    Guest,
    /// It instructs no agent.
    Plain,
}

impl Standing {
    pub fn describes(self) -> bool {
        matches!(self, Self::Hub | Self::Note)
    }

    fn may_speak_of_another(self) -> bool {
        matches!(self, Self::Shipped | Self::Guest)
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Group {
    Listed(Peers),
    /// The paths in running text that start in a real folder.
    Rooted,
    /// The paths in running text that have folders and an ending.
    Files,
}

#[derive(Default, Clone, Copy)]
struct Tally {
    resolved: usize,
    total: usize,
}

impl Tally {
    fn mostly_miss(self) -> bool {
        (self.resolved + 1) * 2 < self.total
    }

    fn vouches(self) -> bool {
        self.resolved >= LEAST_PEERS && self.resolved * 10 >= self.total * 7
    }
}

pub struct Weigher<'a> {
    locator: &'a Locator<'a>,
    tree: &'a Tree,
    document: &'a Arc<Document>,
    standing: Standing,
    tallies: HashMap<Group, Tally>,
}

impl<'a> Weigher<'a> {
    pub fn new(locator: &'a Locator<'a>, document: &'a Arc<Document>, standing: Standing) -> Self {
        Self { locator, tree: locator.tree(), document, standing, tallies: HashMap::new() }
    }

    /// Every reference of the document is counted before any is weighed.
    pub fn count(&mut self, reference: &Reference, resolves: bool) {
        if reference.usage == Usage::MaybeCommand {
            return;
        }
        let is_in_text = matches!(reference.form, Form::Span | Form::Prose) && reference.shape != Shape::Name;
        let is_rooted = reference.has_folders() && is_in_text && (resolves || rooted(self.tree, reference).is_some());
        let groups = [
            reference.peers.map(Group::Listed),
            is_rooted.then_some(Group::Rooted),
            (is_in_text && reference.shape == Shape::File && reference.has_folders()).then_some(Group::Files),
        ];
        for group in groups.into_iter().flatten() {
            let tally = self.tallies.entry(group).or_default();
            tally.resolved += usize::from(resolves);
            tally.total += 1;
        }
    }

    /// `None` for a path that leaves the repository.
    pub fn weigh(&self, reference: Reference) -> Option<Unresolved> {
        let candidates = resolve::candidates(&reference);
        let is_link = reference.form.is_link();
        let rooted = if is_link { None } else { rooted(self.tree, &reference) };
        let missing = match &rooted {
            Some((full, _)) => full.clone(),
            None if is_link && !reference.path.starts_with('/') => path::join(&reference.bases[0], &reference.path)?,
            None => candidates.first()?.clone(),
        };
        // A symlink that leads nowhere is tracked under this very path.
        let is_recased = |found: &&str| {
            (is_link || reference.has_folders()) && **found != missing && found.eq_ignore_ascii_case(&missing)
        };
        let recased = self.tree.named(path::file_name(&missing)).take(MOST_WEIGHED).find(is_recased);
        let is_spelt_so = !is_link && recased.is_some_and(|found| self.may_be_spelt_so(&reference, found));
        let recased = recased.filter(|_| !is_spelt_so);
        let is_respelt = |found: &&str| {
            let words = |path| str::split(path, ['/', '.', '-', '_']);
            reference.bare_path().matches('/').count() > 1 && **found != missing && words(found).eq(words(&missing))
        };
        let respelt = self.tree.named(path::file_name(&missing)).take(MOST_WEIGHED).find(is_respelt);
        let evidence = match recased {
            _ if is_link => self.of_link(&reference, &missing),
            Some(_) => vec![Evidence::LetterCase],
            None if is_spelt_so || reference.usage == Usage::MaybeCommand => Vec::new(),
            None if respelt.is_some() => vec![Evidence::Punctuation],
            None => self.of_path(&reference, &missing, rooted.map_or(0, |(_, depth)| depth)),
        };
        let is_own = path::is_under(&missing, path::parent(path::parent(self.document.path())));
        let mut unresolved = Unresolved {
            suffix: (!reference.is_exact && !reference.path.starts_with("../"))
                .then(|| reference.bare_path().to_owned()),
            differs_in_case: recased.is_some() && !is_link,
            is_shipped: self.standing.may_speak_of_another() && !(is_link && is_own),
            standing: self.standing,
            meant: recased.or(respelt).map(str::to_owned),
            namesake: None,
            doubts: OnceLock::new(),
            past: OnceLock::new(),
            company: None,
            is_among_strangers: OnceLock::new(),
            document: Some(self.document.clone()),
            reference,
            candidates,
            missing,
            evidence,
        };
        if unresolved.meant.is_none() && unresolved.has_evidence() {
            unresolved.meant =
                self.locator.whereabouts(&unresolved.missing).filter(|it| *it != unresolved.missing).map(str::to_owned);
        }
        Some(unresolved)
    }

    /// A reference that is not at any of its bases, and that only `namesake` answers to. The snapshot has nothing against it.
    pub fn weigh_loose(&self, reference: Reference, namesake: String) -> Option<Unresolved> {
        // A skill that works on any package speaks of "its `src/lib.rs`".
        let is_generic = reference.form != Form::Command && COMMON_STEMS.has(path::stem(reference.bare_path()));
        // A nested document writes its paths from its package, wherever that has moved.
        let is_at_home =
            path::ancestors(self.document.path()).any(|it| path::child(it, reference.bare_path()) == namesake);
        if is_at_home || (is_generic && !self.standing.describes()) {
            return None;
        }
        let candidates = resolve::candidates(&reference);
        Some(Unresolved {
            missing: candidates.first()?.clone(),
            suffix: None,
            meant: None,
            namesake: Some(namesake),
            differs_in_case: false,
            is_shipped: self.standing.may_speak_of_another(),
            standing: self.standing,
            evidence: Vec::new(),
            doubts: OnceLock::new(),
            past: OnceLock::new(),
            company: None,
            is_among_strangers: OnceLock::new(),
            document: Some(self.document.clone()),
            reference,
            candidates,
        })
    }

    fn of_link(&self, reference: &Reference, missing: &str) -> Vec<Evidence> {
        let (tree, file) = (self.tree, reference.path.as_str());
        let has_folder = tree.has_folder(path::parent(missing));
        let is_file = reference.shape == Shape::File && !file.ends_with(".html");
        let is_in_tree = if file.starts_with('/') {
            is_file
                && missing.split_once('/').is_some_and(|(top, _)| tree.has_folder(top))
                && tree.ending_in(missing).next().is_none()
        } else if reference.form == Form::Html {
            // A site generator leaves HTML as it is, so that it starts from the page's address.
            is_file && tree.ending_in(file.trim_start_matches(['.', '/'])).next().is_none()
        } else {
            // A site that orders its pages as `2.tides.md` serves them without the number.
            let is_numbered_page = |it: &&str| {
                path::file_name(it)
                    .split_once('.')
                    .is_some_and(|(number, name)| number.parse::<u32>().is_ok() && name == path::file_name(missing))
            };
            let is_file = is_file
                && !(self.standing == Standing::Plain
                    && tree.children(path::parent(missing)).iter().any(is_numbered_page));
            let is_beside_files = file.contains('/') && !file.ends_with(".html") && has_folder && missing.contains('/');
            // A site serves `a.md` as `a/`, from where `../b` leads to `b.md`.
            let is_served = file.strip_prefix("../").is_some_and(|page| {
                tree.has_file(&path::child(
                    path::parent(self.document.path()),
                    &format!("{}.md", page.trim_end_matches('/')),
                ))
            });
            is_file || (is_beside_files && !is_served && self.standing != Standing::Plain)
        };
        // A skill shows how to cite code with links to code that never was.
        let is_citation = || {
            let is_own = path::is_markdown(file) || file.starts_with("../") || file.starts_with("scripts/");
            !is_own
                && !has_folder
                && dialect::is_in_skill(tree, self.document.path())
                && self.locator.whereabouts(missing).is_none()
        };
        // A skill's hub is compiled from its other files, whose links are written from their own folders.
        let is_compiled = || {
            let skill = path::parent(self.document.path());
            self.standing == Standing::Guest
                && tree.has_file(&path::child(skill, "SKILL.md"))
                && tree.named(path::file_name(missing)).take(MOST_WEIGHED).any(|it| path::is_under(it, skill))
        };
        let is_template = path::stem(self.document.path()).to_lowercase().contains("template");
        holding([
            (Evidence::Explicit, true),
            (Evidence::Page, !is_in_tree),
            (Evidence::Abbreviated, is_compiled()),
            (Evidence::Placeholder, is_template || self.is_placeholder(reference, missing) || is_citation()),
        ])
    }

    /// `depth` of the path's folders are real.
    fn of_path(&self, reference: &Reference, missing: &str, depth: usize) -> Vec<Evidence> {
        let (tree, written) = (self.tree, reference.bare_path());
        let (name, is_folder) = (path::file_name(written), reference.shape == Shape::Folder);
        // The entries of a tree that shows no real folder resolve by chance, as `page.tsx` does.
        let peers = reference.peers.map(|peers| self.tally(Group::Listed(peers))).unwrap_or_default();
        let is_a_survey = reference.is_exact && (self.standing == Standing::Hub || peers.resolved >= LEAST_TREE_PEERS);
        let is_listed = peers.vouches() && (reference.form != Form::Tree || is_a_survey);
        let is_located = || {
            reference.form == Form::Span
                && reference.path.starts_with("./")
                && reference.shape != Shape::File
                && cues::locates(self.document, &reference.markup)
        };
        if reference.shape == Shape::Name
            || reference.path.starts_with('/')
            || (name.starts_with('.') && name == written)
        {
            let is_among_paths = is_listed && depth > 0 && reference.form != Form::Prose;
            return holding([
                (Evidence::Located, is_located()),
                (Evidence::Listed, is_among_paths),
                (Evidence::Run, reference.usage == Usage::Run),
                (Evidence::Deep, reference.usage == Usage::Run && depth > 0),
                (Evidence::InProcedure, !self.standing.describes()),
                (Evidence::Placeholder, self.is_placeholder(reference, missing)),
            ]);
        }
        let namesakes: Vec<&str> =
            tree.named(name).take(MOST_WEIGHED).filter(|it| tree.has_file(it) != is_folder).collect();
        let is_common = COMMON_STEMS.has(name.split('.').next().unwrap_or(name));
        let telling = if is_common || namesakes.len() > MOST_NAMESAKES { &[][..] } else { &namesakes };
        let is_shorthand = (reference.form != Form::Tree && namesakes.iter().any(|found| skips_src(written, found)))
            || (is_folder && joins_siblings(tree, &reference.written, missing));
        let is_moved =
            telling.iter().filter(|found| !provenance::is_aside_from(found, missing)).any(|found| match depth {
                0 => !is_folder && has_lost_its_top(written, found),
                _ => has_moved(missing, found, is_folder),
            });
        let ending = path::extension(missing).filter(|_| !is_folder);
        let is_alike = || tree.beside(missing, MOST_SIBLINGS).iter().any(|sibling| path::extension(sibling) == ending);
        let is_own =
            self.standing == Standing::Procedure && path::is_under(missing, path::parent(self.document.path()));
        let is_source_path = ending.is_some()
            && reference.has_folders()
            && !written.starts_with('.')
            && self.tally(Group::Files).vouches();
        let is_listed = is_listed && (depth > 0 || (namesakes.is_empty() && !is_common));
        let is_in_passing = reference.form == Form::Prose && self.standing != Standing::Hub;
        let is_incidental =
            (is_in_passing || matches!(reference.form, Form::Command | Form::Tree)) && reference.usage != Usage::Run;
        let rooted = self.tally(Group::Rooted);
        let is_in_another_language = || {
            let home = dialect::home(self.document.path());
            ending.is_some() && !is_alike() && !tree.under(home).any(|id| path::extension(tree.path(id)) == ending)
        };
        let is_hidden = written.starts_with('.') && !written.starts_with("..");
        let is_setting = (is_hidden && reference.usage != Usage::Run)
            || (!is_moved && depth > 0 && missing.starts_with('.') && (is_common || depth < 2 || is_folder));
        let is_a_product = reference.form == Form::Prose
            && ending == Some("js")
            && name == written
            && name.starts_with(char::is_uppercase);
        let is_unsettled = !is_moved && !is_listed;
        holding([
            (Evidence::Explicit, reference.form == Form::Attachment),
            (Evidence::Moved, is_moved),
            (Evidence::Listed, is_listed),
            (Evidence::SourcePath, is_source_path && (depth >= 2 || (depth > 0 && is_alike()))),
            (Evidence::Located, is_located()),
            (Evidence::Rooted, depth > 0),
            (Evidence::Deep, depth >= 2 || (depth > 0 && is_own)),
            (Evidence::Alike, depth > 0 && ending.is_some() && is_alike()),
            (Evidence::Run, reference.usage == Usage::Run),
            (Evidence::Incidental, is_incidental && !is_listed),
            (Evidence::InProcedure, !self.standing.describes() && is_unsettled),
            (Evidence::Vacant, is_folder && depth < 2 && self.standing != Standing::Hub),
            (Evidence::Data, is_unsettled && ending.is_some_and(|ending| DATA_EXTENSIONS.has(ending))),
            (Evidence::Setting, is_setting),
            (Evidence::Convention, reference.form == Form::Tree && peers.resolved * 2 < peers.total),
            (Evidence::Product, is_a_product),
            (Evidence::Foreign, !is_moved && depth > 0 && rooted.mostly_miss()),
            (Evidence::OtherLanguage, !is_listed && namesakes.is_empty() && is_in_another_language()),
            (
                Evidence::Abbreviated,
                is_shorthand || (!is_moved && depth == 0 && namesakes.iter().any(|found| abbreviates(written, found))),
            ),
            (Evidence::Placeholder, self.is_placeholder(reference, missing)),
        ])
    }

    /// It is two plain words with a slash between, the line tries both spellings, or a skill teaches how to lay out some other tree.
    fn may_be_spelt_so(&self, reference: &Reference, found: &str) -> bool {
        let is_of_another_tree = match reference.peers.filter(|_| reference.form == Form::Tree) {
            Some(peers) => !self.tally(Group::Listed(peers)).vouches(),
            None => self.tally(Group::Files).mostly_miss(),
        };
        let as_written = found.get(found.len().saturating_sub(reference.bare_path().len())..).unwrap_or(found);
        let rightly = if as_written == reference.bare_path() { found } else { as_written };
        (reference.form == Form::Prose && reference.shape == Shape::Name)
            || self.document.text.line(reference.place.line).contains(rightly)
            || (!self.standing.describes() && is_of_another_tree)
    }

    fn tally(&self, group: Group) -> Tally {
        self.tallies.get(&group).copied().unwrap_or_default()
    }

    /// A link must be made up throughout, since its author took the trouble to make it one.
    fn is_placeholder(&self, reference: &Reference, missing: &str) -> bool {
        let (text, name) = (reference.path.as_str(), path::file_name(reference.bare_path()));
        if self.document.is_in_a_broken_sample(reference.markup.start) {
            return true;
        }
        if reference.form.is_link() {
            return placeholder::is_whole(text);
        }
        let has_bracketed_siblings = || !self.tree.with_prefix(&path::child(path::parent(missing), "[")).is_empty();
        (name.contains('[') && !(name.starts_with('[') && has_bracketed_siblings()))
            || placeholder::is_numbered(name)
            || (text.contains(['[', '$', '\\']) && !self.tree.has_folder(path::parent(missing)))
            || placeholder::is_in_unless(text, |word| self.tree.named(word).next().is_some())
    }
}

fn holding<const N: usize>(signs: [(Evidence, bool); N]) -> Vec<Evidence> {
    signs.into_iter().filter(|(_, holds)| *holds).map(|(evidence, _)| evidence).collect()
}

/// The path from the base where most of its folders are real, and how many are.
fn rooted(tree: &Tree, reference: &Reference) -> Option<(String, usize)> {
    let from = |base: &String| {
        let full = path::join(base, &reference.path)?;
        let within = path::ancestors(&full).take_while(|folder| path::is_under(folder, base) && !folder.is_empty());
        let real = within.filter(|folder| tree.has_folder(folder)).count();
        (real > 0).then_some((full, real))
    };
    let within_some_folder = || {
        let folder = resolve::folders_like(tree, reference).next()?;
        Some((path::child(folder, path::file_name(reference.bare_path())), reference.bare_path().matches('/').count()))
    };
    let bases = if reference.path.starts_with('/') { &[][..] } else { &reference.bases[..] };
    bases.iter().rev().filter_map(from).max_by_key(|(_, real)| *real).or_else(within_some_folder)
}

/// A folder's name is a plain word, so it must be found no deeper to count as moved.
fn has_moved(missing: &str, found: &str, is_folder: bool) -> bool {
    let shares_a_folder =
        path::parent(found).split('/').any(|folder| path::parent(missing).split('/').any(|own| own == folder));
    shares_a_folder
        && (!is_folder
            || (found.ends_with(path::file_name(missing))
                && found.matches('/').count() <= missing.matches('/').count()))
}

/// `src/net/retry.ts` is now `app/net/retry.ts`. If `src` is part of the real path, it is only an
/// abbreviation, and before a whole path it is the name of the checkout.
fn has_lost_its_top(written: &str, found: &str) -> bool {
    written.split_once('/').is_some_and(|(top, rest)| {
        rest.contains('/')
            && path::has_suffix(found, rest)
            && found != rest
            && !found.contains(top)
            && !top.contains('.')
    })
}

/// `agent/tray.rs` for `crates/app-agent/src/tray.rs`.
fn abbreviates(written: &str, found: &str) -> bool {
    written.split('/').all(|part| found.contains(part))
}

/// `Audio/Video/` for the two folders `Audio/` and `Video/`.
fn joins_siblings(tree: &Tree, written: &str, missing: &str) -> bool {
    let first = path::parent(missing);
    written.trim_end_matches('/').matches('/').count() == 1
        && tree.has_folder(first)
        && tree.has_folder(&path::child(path::parent(first), path::file_name(missing)))
}

/// `till/error.rs` for `till/src/error.rs`.
fn skips_src(written: &str, found: &str) -> bool {
    written.contains('/') && path::has_suffix(&found.replacen("/src/", "/", 1), written)
}
