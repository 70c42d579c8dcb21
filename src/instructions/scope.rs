//! A written scope, resolved to the files that it covers.
//!
//! A scope has two readings: the files that it certainly covers, and those that it possibly does.
//! Only a file that one side certainly covers, and the other cannot possibly, is a disagreement.

use super::locator::{Found, Locator, Presence};
use crate::agents::glob;
use crate::model::agent::Agent;
use crate::model::path;
use crate::model::pattern::{Pattern, PatternError, escape, expand_braces, has_wildcard, literal_folder};
use crate::model::tree::Tree;
use crate::prose::segments::{self, Token};
use crate::prose::token::TokenKind;

/// How many neighbours a short name is tried against.
const MOST_FOLDERS_BESIDE: usize = 8;
/// A name that more files than this share is matched as a name, and not file by file.
const MOST_SPELT_OUT: usize = 16;

/// What a scope turned out to be.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Extent {
    File(String),
    Folder(String),
    /// From the root of the repository.
    Glob(String),
    Symbol,
    Prose,
}

#[derive(Debug, Clone)]
pub struct Scope {
    pub token: Token,
    pub extent: Extent,
    pub presence: Presence,
    /// The paths that the scope governs, as its reader understands it.
    pub reach: Pattern,
    /// What the exceptions beside it take away.
    pub except: Pattern,
    /// The agent whose matcher `reach` follows.
    pub agent: Option<Agent>,
    pub error: Option<PatternError>,
    /// A symbol that is also the name of a tracked folder, such as a package.
    pub names_folders: bool,
    /// The globs that the author joined with `|`, which no agent splits. They are compared, and load nothing.
    pub joined: Vec<String>,
    pub(crate) certain: Pattern,
    pub(crate) possible: Pattern,
}

impl Scope {
    fn new(token: Token, extent: Extent, presence: Presence) -> Self {
        let none = Pattern::default;
        Self {
            token,
            extent,
            presence,
            reach: none(),
            except: none(),
            agent: None,
            error: None,
            names_folders: false,
            joined: Vec::new(),
            certain: none(),
            possible: none(),
        }
    }

    /// Whether the scope covers `path`, which need not exist.
    pub fn governs(&self, path: &str) -> bool {
        let hidden = self.agent == Some(Agent::Continue) && glob::hidden_from_continue(&self.token.text, path);
        !self.token.excepted && !hidden && self.reach.matches(path) && !self.except.matches(path)
    }

    /// Whether the author certainly meant it to cover `path`.
    pub fn is_witness(&self, path: &str) -> bool {
        self.certain.matches(path) && self.keeps(path)
    }

    fn keeps(&self, path: &str) -> bool {
        if self.joined.is_empty() { self.governs(path) } else { !self.token.excepted && !self.except.matches(path) }
    }

    /// Whether what the author meant by it is tracked.
    pub fn has_files(&self, tree: &Tree) -> bool {
        self.presence == Presence::Tracked || (!self.joined.is_empty() && self.witnesses(tree).next().is_some())
    }

    pub fn is_path(&self) -> bool {
        !matches!(self.extent, Extent::Symbol | Extent::Prose)
    }

    /// Equal for scopes that name the same thing, with `*.rs` taken for `**/*.rs`.
    pub fn gist(&self) -> Extent {
        match &self.extent {
            Extent::Glob(glob) => Extent::Glob(glob.trim_start_matches("**/").to_owned()),
            other => other.clone(),
        }
    }

    /// `**`, `**/*` and their like.
    pub fn is_everything(&self) -> bool {
        self.token.text.chars().all(|letter| matches!(letter, '*' | '/' | '.'))
    }

    /// Whether the scope takes part in the comparison. A locator or an exception does not.
    pub fn is_compared(&self) -> bool {
        self.is_path() && self.token.qualifier.is_none() && !self.token.excepted
    }

    /// The paths that it certainly covers. Where git tracks none, one path stands for those on disk.
    pub fn witnesses<'a>(&'a self, tree: &'a Tree) -> impl Iterator<Item = std::borrow::Cow<'a, str>> + 'a {
        let tracked = self.certain.each_file(tree).map(|id| tree.path(id)).filter(|file| self.keeps(file));
        let stand_in = match (&self.extent, self.presence) {
            (_, Presence::Tracked | Presence::Missing | Presence::Unlisted) | (Extent::Symbol | Extent::Prose, _) => {
                None
            }
            (Extent::File(file), _) => Some(file.clone()),
            (Extent::Folder(folder), _) => Some(format!("{folder}/*")),
            (Extent::Glob(glob), _) => {
                expand_braces(glob).ok().and_then(|globs| Some(globs.first()?.replace("**/", "").replace("**", "*")))
            }
        };
        tracked.map(Into::into).chain(stand_in.map(Into::into))
    }
}

/// Resolves the scopes of one row or prose header. `bases` are the folders that its paths may start from.
pub fn written(locator: &Locator<'_>, tokens: &[Token], bases: &[&str]) -> Vec<Scope> {
    let mut scopes: Vec<Scope> = Vec::with_capacity(tokens.len());
    let segments = || tokens.chunk_by(|a, b| a.segment == b.segment);
    // In "`.ts` and `.css` under `web/`", an ending only says which of the folder's files are meant.
    let endings_stand_alone = !segments().any(|segment| {
        segment.iter().any(Token::looks_like_ending)
            && segment.iter().any(|token| matches!(token.kind, TokenKind::Folder | TokenKind::Glob))
    });
    for segment in segments() {
        // A bare name prefers a folder named in its segment; any name may go on from the scope before it.
        let folders = segment
            .iter()
            .filter(|token| token.kind == TokenKind::Folder && segment.len() > 1)
            .take(MOST_FOLDERS_BESIDE);
        let beside: Vec<String> =
            folders.filter_map(|folder| locator.existing(&folder.text, bases)).map(|found| found.path).collect();
        for token in segment {
            let before = scopes.iter().rev().take(MOST_FOLDERS_BESIDE).find_map(|scope| match &scope.extent {
                Extent::File(found) | Extent::Folder(found) => Some(path::parent(found)),
                Extent::Glob(glob) => Some(path::parent(literal_folder(glob))),
                _ => None,
            });
            let scope = match token.kind {
                TokenKind::Symbol => Scope::new(token.clone(), Extent::Symbol, Presence::Opaque),
                TokenKind::Prose => with_space(locator, token, bases)
                    .unwrap_or_else(|| Scope::new(token.clone(), Extent::Prose, Presence::Opaque)),
                TokenKind::Glob => glob(locator, token, bases, before),
                TokenKind::Name if has_wildcard(&token.text) && !token.text.contains('/') => {
                    folder_name(locator.tree(), token)
                }
                _ if endings_stand_alone && token.looks_like_ending() => {
                    ending(locator, token, bases).unwrap_or_else(|| literal(locator, token, &beside, bases, before))
                }
                _ => literal(locator, token, &beside, bases, before),
            };
            scopes.push(scope);
        }
    }
    subtract_exceptions(&mut scopes);
    scopes
}

/// `.ts` as `*.ts`, where files end so and nothing is named so.
fn ending(locator: &Locator<'_>, token: &Token, bases: &[&str]) -> Option<Scope> {
    if locator.existing(&token.text, bases).is_some() {
        return None;
    }
    let token = Token { kind: TokenKind::Glob, inferred: true, ..token.clone() };
    let scope = glob(locator, &Token { text: format!("*{}", token.text), ..token.clone() }, bases, None);
    (scope.presence == Presence::Tracked).then_some(Scope { token, ..scope })
}

/// Words that are a tracked path, such as `src/My App/`, or a glob that starts from one.
fn with_space(locator: &Locator<'_>, token: &Token, bases: &[&str]) -> Option<Scope> {
    let text = &token.text;
    let is_glob = text.contains('*');
    let start = if is_glob { literal_folder(text) } else { text };
    if !start.contains(' ') || !text.contains(['/', '.']) {
        return None;
    }
    let found = locator.existing(start, bases).filter(|found| found.presence == Presence::Tracked)?;
    let kind = match is_glob {
        true => TokenKind::Glob,
        false if locator.tree().has_file(&found.path) => TokenKind::File,
        false => TokenKind::Folder,
    };
    let token = Token { kind, inferred: true, ..token.clone() };
    Some(if is_glob { glob(locator, &token, bases, None) } else { literal(locator, &token, &[], bases, None) })
}

fn literal(locator: &Locator<'_>, token: &Token, beside: &[String], bases: &[&str], before: Option<&str>) -> Scope {
    let (text, tree) = (token.text.as_str(), locator.tree());
    let is_bare = !text.trim_end_matches('/').contains('/');
    let in_segment = beside
        .iter()
        .filter(|folder| is_bare && !path::has_suffix(folder, text.trim_end_matches('/')))
        .find_map(|folder| locator.existing(text, &[folder]).filter(|found| path::is_under(&found.path, folder)));
    let exact = || bases.iter().copied().chain(before).find_map(|base| locator.at(&path::join(base, text)?));
    let found = in_segment.or_else(exact).or_else(|| locator.existing(text, bases));
    let is_word = token.kind == TokenKind::Name && is_bare;
    let found = match found {
        // `state` is a symbol, though some folder has that name too.
        Some(found)
            if is_word && !tree.has_file(&found.path) && (found.path.contains('/') || !found.others.is_empty()) =>
        {
            return folder_name(locator.tree(), token);
        }
        Some(found) => found,
        None if token.unmarked && is_bare => return Scope::new(token.clone(), Extent::Prose, Presence::Opaque),
        None if token.kind == TokenKind::Name && !starts_in_tree(tree, text, bases) => {
            return folder_name(locator.tree(), token);
        }
        None => locator.absent(text, bases),
    };
    let is_folder = text.ends_with('/')
        || tree.has_folder(&found.path)
        || tree.submodule_over(&found.path).is_some_and(|id| tree.path(id) == found.path);
    let extent = if is_folder { Extent::Folder(found.path.clone()) } else { Extent::File(found.path.clone()) };
    let mut scope = Scope::new(token.clone(), extent, found.presence);
    scope.reach = covering(&found, text);
    scope.certain = if found.others.is_empty() { scope.reach.clone() } else { Pattern::default() };
    scope.possible = if is_bare && !is_folder { scope.reach.or(&anywhere(&escape(text))) } else { scope.reach.clone() };
    scope
}

/// The paths that `written` was found to mean, and what they hold.
fn covering(found: &Found, written: &str) -> Pattern {
    let paths = || std::iter::once(&found.path).chain(&found.others);
    let globs: Vec<String> = if found.others.len() < MOST_SPELT_OUT {
        paths().map(|found| escape(found)).collect()
    } else {
        let above_all = path::ancestors(&found.path).find(|folder| paths().all(|found| path::is_under(found, folder)));
        let name = written.trim_start_matches("./").trim_matches('/');
        vec![path::child(&escape(above_all.unwrap_or("")), &format!("**/{}", escape(name)))]
    };
    Pattern::any_of(globs.into_iter().flat_map(|glob| [path::child(&glob, "**"), glob]), false).unwrap_or_default()
}

fn starts_in_tree(tree: &Tree, text: &str, bases: &[&str]) -> bool {
    text.split_once('/').is_some_and(|(first, _)| {
        !first.is_empty() && bases.iter().any(|base| tree.has_folder(&path::child(base, first)))
    })
}

/// A word that may be a package's folder: it can account for files, and proves nothing.
fn folder_name(tree: &Tree, token: &Token) -> Scope {
    let names_folders = has_wildcard(&token.text) || tree.ending_in(&token.text).next().is_some();
    let possible = if names_folders { anywhere(&token.text) } else { Pattern::default() };
    Scope { possible, names_folders, ..Scope::new(token.clone(), Extent::Symbol, Presence::Opaque) }
}

fn anywhere(glob: &str) -> Pattern {
    glob::plainly(&format!("**/{}", glob.trim_start_matches("./")), "").unwrap_or_default()
}

fn glob(locator: &Locator<'_>, token: &Token, bases: &[&str], before: Option<&str>) -> Scope {
    let (text, tree) = (token.text.trim_start_matches("./"), locator.tree());
    let home = bases.first().copied().unwrap_or("");
    let is_live = |base: &&str| glob::loosely(text, base).is_ok_and(|pattern| pattern.each_file(tree).next().is_some());
    let start = literal_folder(text);
    let by_suffix = tree
        .ending_in(start)
        .filter(|_| !start.is_empty())
        .map(|folder| folder[..folder.len() - start.len()].trim_end_matches('/'));
    let exact = bases.iter().copied().chain(before).find(is_live);
    let guesses: Vec<&str> = if exact.is_some() { Vec::new() } else { by_suffix.filter(is_live).take(2).collect() };
    let base = exact.or(guesses.first().copied());

    let mut scope = from_glob(locator, token, base.unwrap_or(home), base.is_some());
    scope.reach = scope.possible.clone();
    if exact.is_none() {
        scope.possible = scope.possible.or(&anywhere(text));
        if guesses.len() > 1 {
            scope.certain = Pattern::default();
        } else if base.is_none() && start.is_empty() && scope.possible.each_file(tree).next().is_some() {
            scope.presence = Presence::Tracked;
        }
    } else if !text.contains('/') {
        scope.certain = scope.possible.clone();
    }
    scope
}

/// Resolves the globs in the front matter of a rule that is installed for the folder `base`.
pub fn front_matter(locator: &Locator<'_>, tokens: &[Token], agent: Option<Agent>, base: &str) -> Vec<Scope> {
    let tree = locator.tree();
    let resolve = |token: &Token| {
        let is_live = |base: &&str| {
            glob::loosely(&token.text, base).is_ok_and(|pattern| pattern.each_file(tree).next().is_some())
        };
        // No vendor says where a nested rule's globs start, so the root is accepted too.
        let live = [base, ""].into_iter().take(if base.is_empty() { 1 } else { 2 }).find(is_live);
        let base = live.unwrap_or(base);
        let mut scope = from_glob(locator, token, base, live.is_some());
        scope.agent = agent;
        match agent.map(|agent| glob::as_read_by(agent, &token.text, base)) {
            Some(Ok(pattern)) => scope.reach = pattern,
            Some(Err(error)) => scope.error = Some(error),
            None => scope.reach = scope.possible.clone(),
        }
        scope.possible = scope.possible.or(&scope.reach);
        if scope.presence == Presence::Missing && scope.reach.each_file(tree).next().is_some() {
            scope.presence = Presence::Tracked;
        }
        if scope.presence != Presence::Tracked {
            read_as_joined(&mut scope, base);
        }
        scope
    };
    let mut scopes: Vec<Scope> = tokens.iter().map(resolve).collect();
    subtract_exceptions(&mut scopes);
    scopes
}

/// Gives `a/**|b/**` the readings of the globs that it joins.
fn read_as_joined(scope: &mut Scope, base: &str) {
    let globs = segments::joined_by_bars(&scope.token.text);
    let union = |read: fn(&str, &str) -> Result<Pattern, PatternError>| {
        let patterns: Result<Vec<Pattern>, _> = globs.iter().map(|glob| read(glob, base)).collect();
        patterns.map(|patterns| Pattern::union(&patterns))
    };
    if let (false, Ok(certain), Ok(possible)) = (globs.is_empty(), union(glob::plainly), union(glob::loosely)) {
        (scope.certain, scope.possible) = (certain, possible);
        scope.token.inferred = true;
        scope.joined = globs;
    }
}

fn from_glob(locator: &Locator<'_>, token: &Token, base: &str, is_live: bool) -> Scope {
    let full = path::child(base, token.text.trim_start_matches("./").trim_start_matches('/'));
    let folder =
        ["/**/*", "/**", "/"].iter().find_map(|end| full.strip_suffix(end)).filter(|folder| !has_wildcard(folder));
    let extent = match folder {
        Some(folder) => Extent::Folder(folder.to_owned()),
        None if has_wildcard(&full) || (is_live && !locator.tree().has(&full)) => Extent::Glob(full.clone()),
        None if locator.tree().has_folder(&full) => Extent::Folder(full.clone()),
        None => Extent::File(full.clone()),
    };
    let start = match &extent {
        Extent::File(start) | Extent::Folder(start) => start,
        _ => literal_folder(&full),
    };
    let presence = match is_live {
        true => Presence::Tracked,
        false => match locator.at(start).map(|found| found.presence) {
            Some(Presence::Tracked) if holds_unseen_files(locator, start, &full) => Presence::Opaque,
            Some(Presence::Tracked) | None => {
                locator.absent(&full.replace("**/", "").replace('*', "x"), &[""]).presence
            }
            Some(presence) => presence,
        },
    };
    let mut scope = Scope::new(token.clone(), extent.clone(), presence);
    match glob::plainly(&token.text, base).and_then(|plain| Ok((plain, glob::loosely(&token.text, base)?))) {
        Ok(readings) => (scope.certain, scope.possible) = readings,
        Err(error) => scope.error = Some(error),
    }
    scope
}

/// Whether a glob that starts at `folder` could match inside a submodule, a link or a manifest.
fn holds_unseen_files(locator: &Locator<'_>, folder: &str, glob: &str) -> bool {
    let tree = locator.tree();
    let below = glob[folder.len().min(glob.len())..].trim_start_matches('/');
    !folder.is_empty()
        && (!tree.has_folder(folder)
            || (below.contains('/') && tree.has_portal_under(folder))
            || locator.absent(&path::child(folder, "x"), &[""]).presence == Presence::Unlisted)
}

fn subtract_exceptions(scopes: &mut [Scope]) {
    let except = Pattern::union(scopes.iter().filter(|scope| scope.token.excepted).map(|scope| &scope.possible));
    for scope in scopes.iter_mut().filter(|scope| !scope.token.excepted && !matches!(scope.extent, Extent::File(_))) {
        scope.except = except.clone();
    }
}
