//! An `@` import that does not bring what its author meant.

use std::collections::HashSet;

use super::never_loaded;
use crate::agents::imports::follow::Followed;
use crate::agents::imports::{Form, Obstacle, words};
use crate::agents::reason::Reason;
use crate::agents::tuning::Setting;
use crate::agents::{dialect, profile};
use crate::instructions::Inventory;
use crate::instructions::locator::{Locator, Presence};
use crate::instructions::provenance::Provenance;
use crate::loading::loads::Loading;
use crate::model::agent::Agent;
use crate::model::code::{Code, DANGLING};
use crate::model::finding::{Cause, Finding, Level};
use crate::model::fix::Fix;
use crate::model::limits;
use crate::model::path;
use crate::model::pattern::has_wildcard;
use crate::prose::cues::{self, Cue};
use crate::prose::token::{self, TokenKind};
use crate::prose::words::SETTINGS_EXTENSIONS;
use crate::rule::{About, Context, Example, Rule};

pub static RULE: Rule<Loading> = Rule {
    about: About {
        code: DANGLING,
        kind: Some("import"),
        why: "The agent passes over an `@` import that leads nowhere, and says nothing. It is an error where \
            a hub of Claude Code or Gemini CLI plainly states it, and a warning elsewhere.",
        remedy: "Write the path from the folder of the file that imports it.",
        example: Example {
            given: &[("docs/style.md", "Use tabs.\n")],
            before: &[("CLAUDE.md", "@style.md\n")],
            after: &[("CLAUDE.md", "@docs/style.md\n")],
        },
    },
    check,
};

/// How many more words are tried, for a path that a space cut short.
const MOST_SPACES: usize = 6;

fn check(context: &Context<'_>, loading: &Loading) -> Vec<Finding> {
    let inventory = context.inventory;
    let locator = &inventory.locator(context.sources);
    let is_prose = |file: &str| path::is_markdown(file) || inventory.members.contains_key(file);
    let is_meant = |followed: &&Followed| {
        let file = &*followed.import.place.file;
        // The imports of a hub for others lead to where its files will be.
        let is_shipped = inventory.members.get(file).is_some_and(|it| it.provenance == Provenance::Shipped);
        followed.import.form != Form::Accidental
            && !is_shipped
            && is_prose(file)
            && !context.config.exclude.matches(file)
    };
    let judge = |followed| Import { locator, inventory, loading, followed }.judge();
    let mut findings: Vec<Finding> = loading.imports().filter(is_meant).filter_map(judge).collect();
    // Where several agents read a file, the most severe finding at each place stands.
    findings.sort_by_key(|finding| finding.level);
    let mut seen = HashSet::new();
    findings.retain(|finding| seen.insert((finding.place.file.clone(), finding.place.bytes().start)));
    for selection in inventory.settings.selections.iter().filter(|it| loading.reported.contains(&it.agent)) {
        findings.extend(
            selection.tuning.listed.iter().filter_map(|file| listed_and_missing(locator, selection.agent, file)),
        );
    }
    findings
}

fn listed_and_missing(locator: &Locator<'_>, agent: Agent, Setting { text, place }: &Setting) -> Option<Finding> {
    let file = path::join("", text).filter(|_| !has_wildcard(text))?;
    if locator.at(&file).unwrap_or_else(|| locator.absent(&file, &[""])).presence != Presence::Missing {
        return None;
    }
    let message = format!("{} is told to load `{text}`, which does not exist, and it says nothing", agent.title());
    Some(
        Finding::new(DANGLING, text, place.clone(), message)
            .level(Level::Warning)
            .help("correct the path, or remove it"),
    )
}

/// A source file after an `@` is often a mere citation. A document is there to be read.
fn is_document(file: &str) -> bool {
    path::is_markdown(file) || matches!(path::extension(file), Some("mdx" | "txt" | "rst"))
}

struct Import<'a> {
    locator: &'a Locator<'a>,
    inventory: &'a Inventory,
    loading: &'a Loading,
    followed: &'a Followed,
}

impl Import<'_> {
    fn judge(&self) -> Option<Finding> {
        let import = &self.followed.import;
        if let Some(file) = &self.followed.file {
            return self.refused(file, self.followed.refused.as_ref()?);
        }
        let seen = words::leading_path(&import.path);
        let is_spoilt = seen != import.path;
        if let Some(file) = self.existing(seen).filter(|_| is_spoilt && import.obstacle.is_none()) {
            return self.glued(seen, &file);
        }
        match import.obstacle {
            None => self.cut_at_space().or_else(|| self.missing()),
            Some(Obstacle::InHtml) if import.form == Form::Plain => self.missing(),
            Some(Obstacle::StartsWith(letter)) if letter.is_alphabetic() => self.missing(),
            Some(_) => None,
        }
    }

    fn finding(&self, code: Code, message: String) -> Finding {
        let import = &self.followed.import;
        Finding::new(code, &import.written, import.place.clone(), message).label("imported here")
    }

    /// "A reference such as @notes/a.md" only shows the form.
    fn is_an_example(&self) -> bool {
        let place = &self.followed.import.place;
        let document = self.inventory.members.get(&*place.file).and_then(|it| it.document.as_deref());
        self.is_in_a_sentence() && document.is_some_and(|it| cues::at(it, &place.bytes()).contains(&Cue::Instance))
    }

    fn title(&self) -> &'static str {
        self.followed.agent.title()
    }

    fn existing(&self, written: &str) -> Option<String> {
        self.locator.file(written, &[&self.followed.from]).filter(|_| !written.starts_with(['/', '~']))
    }

    /// Whether the author wrote for this agent, which now does without `file`. To most agents an `@` is plain text.
    fn is_lost(&self, file: &str) -> bool {
        let Followed { agent, hub, .. } = self.followed;
        let is_own = dialect::of(hub).and_then(|found| found.dialect.owner()) == Some(*agent);
        let is_addressed = is_own || (profile::of(*agent).is_gating && self.loading.in_use.contains(agent));
        is_addressed && !self.loading.has(*agent, file)
    }

    /// Replaces `length` bytes, from `skip` bytes after the `@`.
    fn fix(&self, message: &str, skip: isize, length: usize, new: &str) -> Option<Fix> {
        let place = &self.followed.import.place;
        let text = self.locator.sources.glance(&place.file).ok()?;
        let start = place.bytes().start.checked_add_signed(skip)?;
        Some(Fix::new(message).replacing(&text.place(start..start + length), new))
    }

    fn refused(&self, file: &str, reason: &Reason) -> Option<Finding> {
        let (title, Followed { agent, hub, import, .. }) = (self.title(), self.followed);
        if let Reason::TooDeep(hops) = reason {
            let message = format!("{title} follows {hops} imports from `{hub}`, so it never loads `{file}`");
            let level = if self.followed.is_strict { Level::Error } else { Level::Warning };
            let finding = self.finding(never_loaded::CODE, message).level(level);
            let help = format!("import it from `{hub}`, or from a file nearer to it");
            return (!self.loading.has(*agent, file)).then(|| finding.help(help));
        }
        let inserting = |help: String, skip, new| {
            let fix = self.fix(&help, skip, 0, new);
            (help, fix)
        };
        let (help, fix) = match reason {
            Reason::Ending => ("import a copy or a symlink whose name ends in `.md`, or remove the `@`".into(), None),
            Reason::TooLarge(_) => ("import a part of it".into(), None),
            _ if !is_document(file) => return None,
            Reason::Import(Obstacle::InHtml) => ("put a blank line between the tag and the import".into(), None),
            Reason::Import(Obstacle::After(_)) => {
                ("put a space before the `@`, and one after the path".into(), self.spacing())
            }
            Reason::Import(Obstacle::StartsWith(_)) => inserting(format!("write `@./{}`", import.path), 0, "./"),
            _ => return None,
        };
        let finding = self.finding(never_loaded::CODE, format!("{title} never loads `{file}`: {reason}")).help(help);
        let cause = Some(Cause::Shared(format!("{title} does not follow an import where {reason}")));
        self.is_lost(file).then(|| Finding { fix, cause, subject: import.path.clone(), ..finding })
    }

    /// Sets an import apart from what stands on either side of it.
    fn spacing(&self) -> Option<Fix> {
        let import = &self.followed.import;
        let after = if import.written == import.path { "" } else { " " };
        let spaced = format!(" @{}{after}", import.path.replace(' ', "\\ "));
        self.fix("set the import apart with spaces", -1, import.place.bytes().len() + 1, &spaced)
    }

    fn glued(&self, seen: &str, file: &str) -> Option<Finding> {
        let mark = self.followed.import.path[seen.len()..].chars().next()?;
        let cites_line = mark == ':' && self.followed.import.path[seen.len() + 1..].starts_with(char::is_numeric);
        let is_code = !is_document(file) && path::extension(file).is_some_and(|it| !SETTINGS_EXTENSIONS.has(it));
        let ends_a_citation = mark == '.' && is_code;
        if cites_line || ends_a_citation || !self.is_lost(file) {
            return None;
        }
        let message = format!("the `{mark}` after `@{seen}` stops {} from importing it", self.title());
        let help = "put a space between the path and what follows it";
        let fix = self.fix(help, seen.replace(' ', "\\ ").len() as isize, 0, " ");
        let cause = Some(Cause::Shared(format!(
            "{} takes what follows an import with no space for part of its path",
            self.title()
        )));
        Some(Finding { fix, cause, ..self.finding(never_loaded::CODE, message).help(help) })
    }

    fn cut_at_space(&self) -> Option<Finding> {
        let place = &self.followed.import.place;
        let text = self.locator.sources.glance(&place.file).ok()?;
        let rest = text.content.get(place.bytes().start..)?;
        let line = rest[..rest.floor_char_boundary(limits::PATTERN_BYTES)].lines().next()?;
        let word_ends = line.match_indices(' ').map(|(at, _)| at).chain([line.len()]).skip(1).take(MOST_SPACES);
        let mut longer = word_ends.map(|end| line[..end].trim_end_matches(['.', ',', ':']));
        let whole = longer.find(|whole| self.existing(&words::unescaped(whole)).is_some())?;
        let message =
            format!("the import ends at the space, so {} never loads `{}`", self.title(), words::unescaped(whole));
        let finding = self.finding(never_loaded::CODE, message);
        if !profile::of(self.followed.agent).importer.as_ref()?.has_escapes {
            return Some(finding.help("rename the file"));
        }
        let escaped = words::unescaped(whole).replace(' ', "\\ ");
        let fix = self.fix("escape each space", 0, whole.len(), &escaped);
        Some(Finding { fix, ..finding.help(format!("rename the file, or write `@{escaped}`")) })
    }

    fn missing(&self) -> Option<Finding> {
        let (Followed { agent, import, from, .. }, tree) = (self.followed, self.locator.tree());
        let bare = words::leading_path(&import.path);
        let found = self.locator.at(&path::join(from, bare)?).unwrap_or_else(|| self.locator.absent(bare, &[from]));
        if bare.starts_with(['/', '~']) || found.presence != Presence::Missing {
            return None;
        }
        let elsewhere = self.under_other_bases(bare);
        if !elsewhere.is_empty() && !is_document(bare) && self.is_in_a_sentence() {
            return None;
        }
        let is_path = token::classify(bare) == TokenKind::File
            && (path::is_markdown(bare)
                || bare.starts_with('.')
                || !elsewhere.is_empty()
                || (bare.contains('/') && tree.has_folder(path::parent(&found.path))));
        if !is_path {
            let harm = profile::of(*agent).importer.as_ref()?.mangles_failures.filter(|_| import.obstacle.is_none())?;
            let message = format!("{} takes `@{}` for an import, and {harm}", self.title(), import.written);
            let cause = format!("{} takes a bare `@word` for an import", self.title());
            return Some(self.finding(DANGLING, message).prose().help("wrap it in backticks").caused_by(cause));
        }
        if elsewhere.is_empty() && self.is_an_example() {
            return None;
        }
        let message =
            format!("`@{bare}` resolves to `{}`, which does not exist, and {} says nothing", found.path, self.title());
        let finding = Finding { subject: bare.to_owned(), ..self.finding(DANGLING, message) };
        let finding = if self.is_certain(bare) { finding } else { finding.prose() };
        Some(self.with_remedy(finding, &found.path, &elsewhere))
    }

    /// "See @src/errors.py" points at a file. Alone on its line, it asks for the whole file to be loaded.
    fn is_in_a_sentence(&self) -> bool {
        let place = &self.followed.import.place;
        let words = |line: &str| line.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
        self.locator.sources.peek(&place.file).is_ok_and(|text| words(text.line(place.line)) > 1)
    }

    fn with_remedy(&self, finding: Finding, missing: &str, elsewhere: &[String]) -> Finding {
        let Some(meant) = elsewhere.first().map(String::as_str).or_else(|| self.locator.whereabouts(missing)) else {
            return finding.help("correct the path, or remove the import");
        };
        let better = path::relative(&self.followed.from, meant).replace(' ', "\\ ");
        let why =
            if elsewhere.is_empty() { "perhaps write" } else { "an import starts from the folder of its file: write" };
        let written = finding.subject.replace(' ', "\\ ").len();
        let fix = self.fix(&format!("write `@{better}`"), 0, written, &better);
        Finding { fix, ..finding.help(format!("{why} `@{better}`")) }
    }

    /// The folders, other than the import's own, in which its file is seen through a link.
    fn link_folders(&self) -> impl Iterator<Item = &str> {
        let file = &*self.followed.import.place.file;
        let installs = self.inventory.members.get(file).into_iter().flat_map(|member| &member.installs);
        let folders = installs.map(|install| path::parent(&install.at)).chain([path::parent(file)]);
        folders.filter(|folder| **folder != *self.followed.from)
    }

    /// The files that `written` would name from the root, from the folder that it speaks for, or through a link.
    fn under_other_bases(&self, written: &str) -> Vec<String> {
        let bases = [&*self.followed.base, ""].into_iter().chain(self.link_folders());
        let mut files: Vec<String> = bases.filter_map(|base| self.locator.file(written, &[base])).collect();
        files.dedup();
        files
    }

    fn is_certain(&self, bare: &str) -> bool {
        let Followed { agent, hub, import, is_strict, .. } = self.followed;
        // A fallback hub is written for other agents, which take the `@` as text.
        let is_fallback = path::file_name(hub) == "AGENTS.md"
            && profile::of(*agent).slots.iter().any(|slot| !slot.fallback_for.is_empty())
            && self.inventory.members.get(&**hub).is_none_or(|hub| hub.installs.len() == 1);
        let holds_through_link = self.link_folders().any(|folder| self.locator.file(bare, &[folder]).is_some());
        *is_strict && !is_fallback && !holds_through_link && words::without_closers(&import.written) == bare
    }
}
