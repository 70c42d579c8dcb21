//! A package of this repository by its name, or a list of them all.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashSet;

use crate::assertions::Assertions;
use crate::assertions::kind::{Assertion, Break, Kind, Loss, Verdict};
use crate::assertions::mention::{self, Setting, Word};
use crate::model::code::STALE_PACKAGE;
use crate::model::finding::Finding;
use crate::model::path;
use crate::project::Project;
use crate::project::manifests::{Entry, Manifest, Role, key};
use crate::prose::cues::{self, Cue};
use crate::rule::{About, Example, Rule};
use crate::syntax::markdown::Document;

pub static RULE: Rule<Assertions> = Rule {
    about: About {
        code: STALE_PACKAGE,
        kind: Some(Packages::NAME),
        why: "A workspace member, crate or Gradle module was renamed or removed, so a command that names it fails. A list \
              that once held every module is reported when the build gains one.",
        remedy: "Write the package's new name, or add the module to the list.",
        example: Example {
            given: &[("CLAUDE.md", "Test the till with `cargo test -p shop-till`.\n")],
            before: &[("till/Cargo.toml", "[package]\nname = \"shop-checkout\"\n")],
            after: &[("till/Cargo.toml", "[package]\nname = \"shop-till\"\n")],
        },
    },
    check: |_, assertions| assertions.reported(Packages::NAME),
};

const SELECTING: [&str; 7] = ["--filter", "-F", "-p", "--package", "--workspace", "workspace", "--scope"];
/// A list must name so many packages, and this share of their kind, to be taken for a list of them all.
const LEAST_LISTED: usize = 3;

pub struct Packages {
    /// The names that packages have had.
    known: HashSet<String>,
}

pub enum Mention {
    /// A command selects it by this name, so a folder that is called so is no excuse.
    One {
        is_selected: bool,
    },
    List(BTreeSet<String>),
}

impl Kind for Packages {
    type Detail = Mention;
    const NAME: &'static str = "package";

    fn new(samples: &[&Project<'_>]) -> Self {
        Self { known: samples.iter().flat_map(|it| own(it)).map(|(_, entry)| entry.name.clone()).collect() }
    }

    fn find(&self, document: &Arc<Document>, project: &Project<'_>) -> Vec<Assertion<Mention>> {
        let mut found = Vec::new();
        let mut lists: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        for word in mention::words(document) {
            let Some(name) = self.named_by(&word) else { continue };
            let is_selected =
                word.setting != Setting::Prose && (SELECTING.contains(&word.previous()) || name.starts_with(':'));
            if !is_selected && !name.contains(['@', '-', '_', ':', '.']) {
                continue;
            }
            found.push(Assertion::of(document, name, Mention::One { is_selected }));
            if let Some(block) =
                document.block_before(document.text.range_of(name).start).filter(|_| word.is_whole_span())
            {
                lists.entry((None, block.range.start)).or_default().push(name);
                lists.entry((mention::series(block), 0)).or_default().extend(mention::series(block).map(|_| name));
            }
        }
        let mut seen = HashSet::default();
        for names in lists.into_values() {
            let listed: BTreeSet<String> = names.iter().map(|name| (*name).to_owned()).collect();
            if listed.len() >= LEAST_LISTED && seen.insert(names[0].as_ptr()) {
                let list = Assertion {
                    key: format!("the list with {}", names[0]),
                    is_evident: is_most_of_a_build(&listed, project),
                    ..Assertion::of(document, names[0], Mention::List(listed))
                };
                let is_a_part = list.cues().contains(&Cue::Example) || is_called_a_selection(&list);
                found.extend((!is_a_part).then_some(list));
            }
        }
        found
    }

    fn verify(&self, assertions: &[&Assertion<Mention>], project: &Project<'_>) -> Vec<Verdict> {
        let manifests = project.manifests();
        let verdict = |assertion: &&Assertion<Mention>| {
            let name = assertion.word.as_str();
            let is_selected = match &assertion.detail {
                _ if manifests.is_unread_for("") => return Verdict::Unknown,
                Mention::List(listed) => return of_list(listed, assertion, project),
                Mention::One { is_selected } => *is_selected,
            };
            let mut namesakes: Vec<_> = manifests.called(&key(name)).collect();
            namesakes.sort_by_key(|(_, entry)| (entry.name != name, !is_own(entry)));
            let is_short_or_parent = || {
                own(project).any(|(_, it)| {
                    it.name.strip_suffix(name).is_some_and(|rest| rest.ends_with('/'))
                        || it.name.strip_prefix(name).is_some_and(|rest| rest.starts_with(':'))
                })
            };
            let is_a_path =
                || project.tree().named(name).chain(project.tree().named(&name.replace('-', "_"))).next().is_some();
            match namesakes.first() {
                Some((manifest, entry)) if entry.name == name && is_own(entry) => {
                    Verdict::Holds { witness: manifest.place(entry) }
                }
                // It has moved to a repository of its own, or is a crate as Rust code spells it.
                Some((_, entry)) if entry.name.replace('-', "_") == name.replace('-', "_") => Verdict::Unknown,
                _ if is_short_or_parent() || (!is_selected && is_a_path()) => Verdict::Unknown,
                _ => Verdict::Absent,
            }
        };
        assertions.iter().map(verdict).collect()
    }

    /// The package that the change added in the same manifest, or in the one that it moved to.
    fn became(&self, assertion: &Assertion<Mention>, change: &Break<'_, '_>, now: &Project<'_>) -> Option<String> {
        let file = &*change.witness.file;
        let has = |project: &Project<'_>, entry: &Entry| {
            let mut namesakes = entry.keys.iter().take(1).flat_map(|key| project.manifests().called(key));
            namesakes.any(|(_, it)| is_own(it) && it.name == entry.name)
        };
        let moved = (change.whereabouts)(path::parent(file)).map(|folder| path::child(&folder, path::file_name(file)));
        let added = || own(change.after).filter(|(_, it)| !has(change.before, it));
        let is_lone = added().nth(1).is_none();
        let is_heir = |(manifest, entry): &(&Manifest, &Entry)| {
            let is_in_place = (*manifest.file == *file && !entry.name.starts_with(':'))
                || Some(&*manifest.file) == moved.as_deref().filter(|it| *it != file);
            is_in_place || (is_lone && strsim::sorensen_dice(&entry.name, &assertion.word) >= 0.6)
        };
        let (_, heir) = own(change.after)
            .filter(is_heir)
            .find(|(_, it)| !has(change.before, it))
            .filter(|_| matches!(assertion.detail, Mention::One { .. }))?;
        has(now, heir).then(|| heir.name.clone())
    }

    fn finding(&self, assertion: &Assertion<Mention>, verdict: &Verdict, loss: Option<&Loss>) -> Finding {
        let name = &assertion.subject;
        if let Verdict::Contradicted { actual, .. } = verdict {
            let finding = assertion.finding(STALE_PACKAGE, format!("this list of modules leaves out `{actual}`"));
            return finding
                .identified_by(&[&assertion.place.file, &assertion.key])
                .label("the list starts here")
                .help("add it to the list");
        }
        let left = loss.map_or(String::new(), |loss| format!(": it left `{}`{}", loss.witness.file, loss.when()));
        let finding =
            assertion.finding(STALE_PACKAGE, format!("no package here is called `{name}`{left}")).label("named here");
        assertion.offering(finding, name, loss, "write its new name, or remove the sentence")
    }
}

impl Packages {
    /// The package in `@shop/till`, `@shop/till/prices`, `shop_till::Price` or `:shop:till:test`.
    fn named_by<'a>(&self, word: &Word<'a>) -> Option<&'a str> {
        let text = word.text;
        if !text.starts_with(['@', ':']) && !self.known.contains(text) {
            return None;
        }
        let is_cut = |(_, mark): &(usize, &str)| text.starts_with(if *mark == "/" { '@' } else { ':' });
        let ends = text.rmatch_indices(['/', ':']).filter(is_cut).map(|(at, _)| at);
        let is_pattern = word.after.starts_with(['*', '{', '<'])
            || word.after.starts_with("-*")
            || word.before.ends_with('*') && word.setting != Setting::Prose;
        [text.len()]
            .into_iter()
            .chain(ends)
            .map(|end| &text[..end])
            .find(|name| self.known.contains(*name) && !is_pattern)
    }
}

fn is_own(entry: &Entry) -> bool {
    matches!(entry.role, Role::Package | Role::Program) && !entry.name.is_empty()
}

fn own<'a>(project: &'a Project<'_>) -> impl Iterator<Item = (&'a Manifest, &'a Entry)> {
    project.manifests().entries().filter(|(_, entry)| is_own(entry))
}

fn is_called_a_selection(Assertion { document, place, .. }: &Assertion<Mention>) -> bool {
    let Some(block) = document.block_before(place.bytes().start) else { return false };
    let mut framing = document.lead_ins(block).take(1).chain(document.headings_above(block).take(1));
    framing.any(|it| cues::calls_a_selection(document.source(it)))
}

/// One file lists a build's modules, and the text names most of them. That is no selection, whatever history says.
fn is_most_of_a_build(listed: &BTreeSet<String>, project: &Project<'_>) -> bool {
    const LEAST_FOR_A_BUILD: usize = 5;
    let build = own(project).find(|(_, entry)| entry.name.starts_with(':') && listed.contains(&entry.name));
    let modules = own(project)
        .filter(|(it, entry)| entry.name.starts_with(':') && build.is_some_and(|(build, _)| build.file == it.file));
    let (named, omitted): (Vec<_>, Vec<_>) = modules.partition(|(_, entry)| listed.contains(&entry.name));
    named.len() >= LEAST_FOR_A_BUILD.max(omitted.len() * LEAST_LISTED)
}

/// A list stands for the packages beside those that it names. One that the document names elsewhere, or whose folder
/// it names, is not forgotten.
fn of_list(listed: &BTreeSet<String>, assertion: &Assertion<Mention>, project: &Project<'_>) -> Verdict {
    let family = |(manifest, entry): &(&Manifest, &Entry)| match entry.name.rsplit_once(':') {
        Some((parent, _)) => (manifest.file.to_string(), parent.to_owned()),
        None => (path::file_name(&manifest.file).to_owned(), path::parent(path::parent(&manifest.file)).to_owned()),
    };
    let packages: Vec<_> = own(project)
        .filter(|(it, entry)| entry.role == Role::Package && (it.file.contains('/') || entry.name.starts_with(':')))
        .collect();
    let named: Vec<_> = packages.iter().filter(|(_, entry)| listed.contains(&entry.name)).collect();
    let families: HashSet<_> = named.iter().map(|it| family(it)).collect();
    let omitted: Vec<_> =
        packages.iter().filter(|it| families.contains(&family(it)) && !listed.contains(&it.1.name)).collect();
    let is_forgotten = |(manifest, entry): &&&(&Manifest, &Entry)| {
        let (text, folder) = (&assertion.document.text.content, path::parent(&manifest.file));
        !text.contains(&entry.name) && (entry.name.starts_with(':') || !text.contains(&format!("`{folder}`")))
    };
    match (named.first(), omitted.iter().find(is_forgotten)) {
        _ if named.len() < LEAST_LISTED => Verdict::Unknown,
        (_, Some((manifest, entry))) => {
            Verdict::Contradicted { actual: entry.name.clone(), witness: manifest.place(entry) }
        }
        (Some((manifest, entry)), None) if omitted.is_empty() => Verdict::Holds { witness: manifest.place(entry) },
        _ => Verdict::Unknown,
    }
}
