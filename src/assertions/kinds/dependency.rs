//! A library or tool that the text says is used. The repository's own manifests, past and present, say which words are such.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::agents::dialect;
use crate::assertions::Assertions;
use crate::assertions::kind::{Assertion, Break, Kind, Loss, Tie, Verdict, Witness};
use crate::assertions::mention::{self, Setting, Word};
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::path;
use crate::project::Project;
use crate::project::manifests::{Entry, Manifests, Role, bears_on, key};
use crate::prose::cues::Cue;
use crate::prose::word_list::Words;
use crate::prose::words::{FETCHING_RUNNERS, MOVING, NEGATING};
use crate::rule::{About, Example, Rule};
use crate::syntax::markdown::Document;

pub const CODE: Code = Code::defect(
    "stale_dependency",
    Level::Warning,
    Owner::Prose,
    "A library or tool that the instructions name has left the manifests.",
);

pub static RULE: Rule<Assertions> = Rule {
    about: About {
        code: CODE,
        kind: Some(Dependencies::NAME),
        why: "An agent that is told of a library will import it, and one that is told of a package manager will run it. A word \
              is reported only if a manifest or lock file had it while the text did, and none has it now.",
        remedy: "Name what the project uses now, or remove the sentence.",
        example: Example {
            given: &[("CLAUDE.md", "Dates are parsed with Moment.\n")],
            before: &[("package.json", "{\"dependencies\": {\"dayjs\": \"1\"}}\n")],
            after: &[("package.json", "{\"dependencies\": {\"moment\": \"2\"}}\n")],
        },
    },
    check: |_, assertions| assertions.reported(Dependencies::NAME),
};

/// After one of these, a plain word of a command is a program.
static RUNNING: Words = Words::new("run|exec|make|-m|&&|$");
/// After one of these, a plain word of a sentence is a name.
static USING: Words = Words::new("with|using|uses|use|via|by");

/// A project works with these whether or not it has the library that is called after one.
static EVERYDAY: Words =
    Words::new("git|github|gitlab|kubernetes|http|json|yaml|toml|xml|markdown|sql|uuid|ssh|glob|regex|url");

/// With one of these, a package manager is run whichever one the project uses.
static BEYOND_A_PROJECT: Words = Words::new("-g|--global|publish|view|login|whoami");

pub struct Dependencies {
    /// By key and spelling, the manifests that have had it.
    known: HashMap<String, BTreeMap<String, Vec<Arc<str>>>>,
}

impl Kind for Dependencies {
    type Detail = ();
    const NAME: &'static str = "tool";
    const HARMLESS_WITH: &'static [Cue] = &[Cue::Negated, Cue::Instance, Cue::Quoted];

    fn new(samples: &[&Project<'_>]) -> Self {
        let mut known: HashMap<&str, BTreeMap<&str, Vec<Arc<str>>>> = HashMap::default();
        let mut seen = HashSet::default();
        for (manifest, entry) in samples.iter().flat_map(|it| it.manifests().entries()) {
            if is_declared(entry) && seen.insert((&*manifest.file, entry.name.as_str())) {
                for key in &entry.keys {
                    known.entry(key).or_default().entry(&entry.name).or_default().push(manifest.file.clone());
                }
            }
        }
        let owned =
            |spellings: BTreeMap<&str, _>| spellings.into_iter().map(|(name, it)| (name.to_owned(), it)).collect();
        let known = known.into_iter().map(|(key, spellings)| (key.to_owned(), owned(spellings))).collect();
        Self { known }
    }

    fn find(&self, document: &Arc<Document>, _: &Project<'_>) -> Vec<Assertion<()>> {
        let home = dialect::home(document.path());
        let assertion = |word: Word<'_>| {
            let key = key(word.text);
            let mut spellings = self.known.get(&key)?.iter();
            let is_incidental = !word.is_whole_span();
            let is_meant =
                spellings.any(|(name, files)| is_named(&word, name) && files.iter().any(|it| bears_on(it, home)));
            (is_meant && !is_one_of_two(document, &word)).then(|| Assertion {
                key,
                is_incidental,
                ..Assertion::of(document, word.text, ())
            })
        };
        mention::words(document).filter_map(assertion).collect()
    }

    fn verify(&self, assertions: &[&Assertion<()>], project: &Project<'_>) -> Vec<Verdict> {
        let manifests = project.manifests();
        let verdict = |assertion: &&Assertion<()>| {
            let (key, home) = (&assertion.key, assertion.home());
            let near =
                || manifests.called(key).filter(|(it, entry)| bears_on(&it.file, home) || entry.role == Role::Package);
            if let Some((manifest, entry)) = near().find(|(_, entry)| is_declared(entry)) {
                return Verdict::Holds { witness: manifest.place(entry) };
            }
            // A product stays in use when its client library goes, and then files are still named after it.
            let is_product = || {
                assertion.is_incidental
                    && assertion.subject.starts_with(char::is_uppercase)
                    && names_a_file(project, key, home)
            };
            let is_copied_in = || {
                let tree = project.tree();
                tree.named(key).any(|it| tree.has_file(&path::child(it, "__init__.py")))
                    || tree.named(&assertion.subject).any(|it| tree.submodule_over(it).is_some())
            };
            // Its plugins would not be there without it.
            let has_kin = || manifests.with_kin_of(key).any(|it| bears_on(&it.file, home));
            // npm comes with Node, and many a project commits no lock file. Only another one in its place says that it has gone.
            let is_unreplaced = || {
                let mut folders =
                    self.known.get(key).into_iter().flat_map(|it| it.values().flatten()).map(|it| path::parent(it));
                let has_rival = |folder: &str| {
                    manifests.entries().any(|(it, entry)| {
                        entry.role == Role::Tool && is_declared(entry) && path::parent(&it.file) == folder
                    })
                };
                key == "npm" && !folders.any(has_rival)
            };
            if is_unreplaced()
                || near().next().is_some()
                || (assertion.is_incidental && manifests.called(key).any(|(_, entry)| is_declared(entry)))
                || manifests.is_unread_for(home)
                || has_kin()
                || is_product()
                || is_copied_in()
            {
                Verdict::Unknown
            } else {
                Verdict::Absent
            }
        };
        assertions.iter().map(verdict).collect()
    }

    /// The one that the change put in its place: all that the manifest gained, or the new lock file.
    fn became(&self, assertion: &Assertion<()>, change: &Break<'_, '_>, now: &Project<'_>) -> Option<String> {
        let (before, after) = (change.before.manifests(), change.after.manifests());
        let (_, old) = before.called(&assertion.key).find(|(it, _)| *it.file == *change.witness.file)?;
        let folder = path::parent(&change.witness.file);
        if !only_in(before, after, folder, old.role).all(|it| key(it).contains(&assertion.key)) {
            return None;
        }
        let gained: BTreeSet<String> = only_in(after, before, folder, old.role).map(str::to_owned).collect();
        let heir = gained
            .iter()
            .min_by_key(|name| name.len())
            .filter(|name| name.contains('/') == assertion.subject.contains('/'))?;
        let is_swap = gained.iter().all(|it| key(it).contains(&key(heir)));
        let is_news = !assertion.document.text.line(assertion.place.line).to_lowercase().contains(&heir.to_lowercase());
        let is_capitalised =
            assertion.subject.starts_with(char::is_uppercase) && heir.chars().all(|it| it.is_ascii_alphabetic());
        let written = if is_capitalised { heir[..1].to_uppercase() + &heir[1..] } else { heir.clone() };
        (is_swap && is_news && now.manifests().called(&key(heir)).next().is_some()).then_some(written)
    }

    /// Docker outlives its client library. Most tools that a text goes on naming are in use in some such way.
    /// npm comes with Node, so its lock file may go with nothing in its place.
    fn tie(&self, assertion: &Assertion<()>, witness: &Witness<'_>) -> Tie {
        let is_any_word = assertion.is_incidental && assertion.subject.chars().all(char::is_alphabetic);
        if (is_any_word && is_english(assertion)) || assertion.is_scenery() {
            Tie::Illustration
        } else if (is_any_word && assertion.is_afloat(witness.file)) || assertion.key == "npm" {
            Tie::Chance
        } else {
            Tie::Loose
        }
    }

    fn finding(&self, assertion: &Assertion<()>, _: &Verdict, loss: Option<&Loss>) -> Finding {
        let left = loss.map_or(String::new(), |loss| format!(": it left `{}`{}", loss.witness.file, loss.when()));
        let finding =
            assertion.finding(CODE, format!("no manifest has `{}`{left}", assertion.subject)).label("named here");
        assertion.offering(finding, &assertion.subject, loss, "name what the project uses now, or remove the sentence")
    }
}

/// The names of one role that the manifests of `folder` have in `one`, and that no manifest has in `other`.
fn only_in<'a>(one: &'a Manifests, other: &'a Manifests, folder: &'a str, role: Role) -> impl Iterator<Item = &'a str> {
    let beside = one.entries().filter(move |(it, entry)| entry.role == role && path::parent(&it.file) == folder);
    let own = beside.filter(|(_, entry)| entry.keys.first().is_some_and(|key| other.called(key).next().is_none()));
    own.map(|(_, entry)| entry.name.as_str())
}

/// "Time" names no library in a text whose sentences more often have "time".
fn is_english(Assertion { document, subject, .. }: &Assertion<()>) -> bool {
    if !subject.starts_with(char::is_uppercase) {
        return false;
    }
    let in_prose =
        mention::words(document).filter(|it| it.setting == Setting::Prose && it.text.eq_ignore_ascii_case(subject));
    let (plain, capitalised): (Vec<_>, Vec<_>) = in_prose.partition(|it| it.text.starts_with(char::is_lowercase));
    plain.len() > capitalised.len()
}

fn names_a_file(project: &Project<'_>, key: &str, home: &str) -> bool {
    const LEAST_FILES: usize = 2;
    let tree = project.tree();
    let names = tree.under(home).map(|id| path::file_name(tree.path(id))).filter(|name| !path::is_markdown(name));
    names
        .filter(|name| name.split(['.', '-', '_']).any(|part| part.eq_ignore_ascii_case(key)))
        .nth(LEAST_FILES - 1)
        .is_some()
}

/// A runtime stays in use when its pin goes, and so a tool counts only where it has no version.
fn is_declared(entry: &Entry) -> bool {
    entry.role == Role::Dependency || (entry.role == Role::Tool && entry.version.is_empty())
}

/// In "Node or Bun" and "`pnpm i` / `npm i`", the reader picks one, whichever the project happens to use.
fn is_one_of_two(document: &Document, word: &Word<'_>) -> bool {
    let range = document.text.range_of(word.text);
    let whole = document.inline_at(range.start).map_or(range, |it| it.range.clone());
    let (before, after) = (&document.text.content[..whole.start], &document.text.content[whole.end..]);
    word.setting != Setting::Code && [" or ", " / "].iter().any(|it| before.ends_with(it) || after.starts_with(it))
}

/// Many libraries are called by a plain word, such as `open` or `click`. It must stand out to be taken for one.
fn is_named(word: &Word<'_>, declared: &str) -> bool {
    let text = word.text;
    let is_as_declared = declared.eq_ignore_ascii_case(text) || declared.ends_with(&format!("/{text}"));
    let is_spelt_so = is_as_declared || !text.contains(['/', '@', '_', '-', ':', '$']) && !text.starts_with('.');
    let is_plain = text.chars().all(|letter| letter.is_ascii_alphabetic());
    let is_lower = !text.contains(char::is_uppercase);
    let is_in_code = word.setting == Setting::Span
        || (word.setting == Setting::Code && !word.before.contains('#') && !word.before.contains("//"));
    if !is_spelt_so
        || MOVING.found_in(word.before)
        || (word.setting == Setting::Code && NEGATING.has(word.previous().trim_start_matches('(')))
        || (word.setting != Setting::Span && EVERYDAY.has(text))
        || FETCHING_RUNNERS.has(word.previous())
        || word.after.starts_with(['(', '=', '*']) && !word.after.starts_with("**")
    {
        return false;
    }
    if is_in_code && is_plain {
        let is_program = word.before.trim().is_empty()
            && word.after.starts_with(' ')
            && word.next().starts_with(|it: char| it.is_lowercase() || it == '-');
        let is_imported = ["from", "import"].contains(&word.previous()) || word.before.ends_with("require(");
        let is_in_command = RUNNING.has(word.previous());

        let is_beyond_project = word.after.split(' ').take(3).any(|it| BEYOND_A_PROJECT.has(it));
        return declared.eq_ignore_ascii_case(text)
            && is_lower
            && !is_beyond_project
            && (word.is_whole_span() || is_program || is_imported || is_in_command);
    }
    let opens_sentence = word.previous().is_empty() || word.previous().ends_with(['.', '!', '?']);
    let is_shouted = !text.contains(char::is_lowercase);
    let is_in_comment = word.setting == Setting::Code && word.before.trim_matches([' ', '#', '/']).is_empty();
    // "Pull Requests" is a name of two words.
    let follows_a_name = word.previous().starts_with(char::is_uppercase)
        && word.previous().chars().all(char::is_alphabetic)
        && !USING.has(word.previous())
        && !RUNNING.has(word.previous());
    let is_proper = !is_lower
        && !follows_a_name
        && !is_shouted
        && !is_in_comment
        && !opens_sentence
        && !word.next().starts_with(char::is_uppercase)
        && word.setting != Setting::Heading;
    let has_inner_capital = text.chars().skip(1).any(char::is_uppercase) && text.contains(char::is_lowercase);
    // "OpenAI Chat" is a name of two words as well.
    let has_inner_capital =
        has_inner_capital && !(word.after.starts_with(' ') && word.next().starts_with(char::is_uppercase));
    let is_listed = word.before.is_empty() && word.after.starts_with(" (");
    let is_used = USING.has(word.previous()) && !word.next().starts_with(char::is_alphabetic);
    !is_plain && !word.after.starts_with("'s")
        || has_inner_capital
        || is_proper
        || (is_as_declared && (is_listed || is_used))
}
