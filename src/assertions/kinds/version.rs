//! The version of a language, a runtime, a dependency or the project itself.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::assertions::Assertions;
use crate::assertions::kind::{Assertion, Kind, Loss, Tie, Verdict, Witness};
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::path;
use crate::model::place::Place;
use crate::project::Project;
use crate::project::manifests::{Entry, Manifest, Role, bears_on, governs, key};
use crate::project::version::{Bound, Version, bounds};
use crate::prose::cues::Cue;
use crate::prose::phrase;
use crate::prose::word_list::Words;
use crate::prose::words::AS_OF;
use crate::rule::{About, Example, Rule};
use crate::syntax::markdown::Document;

pub const CODE: Code = Code::defect(
    "stale_version",
    Level::Warning,
    Owner::Prose,
    "A version in the instructions is no longer the one that is pinned.",
);

pub static RULE: Rule<Assertions> = Rule {
    about: About {
        code: CODE,
        kind: Some(Versions::NAME),
        why: "An agent writes for the version that it is told of. A number is reported only if it agreed with a pin that has \
              since moved. It is compared as far as it is written, and a floor is stale once the project's own has passed it.",
        remedy: "Write the new number, or point to the file that pins it.",
        example: Example {
            given: &[("CLAUDE.md", "The till needs Python 3.11.\n")],
            before: &[(".python-version", "3.13\n")],
            after: &[(".python-version", "3.11\n")],
        },
    },
    check: |_, assertions| assertions.reported(Versions::NAME),
};

/// Before a version, these date an event or set a condition, and say nothing of today.
static DATING: Words =
    Words::new("since|before|until|after|from|to|in|of|pre|below|than|under|vs|unlike|against|if|when");
/// A line with one of these records what something was once seen to work with.
static TRIED_WITH: Words = Words::new("compatibility|verified|observed|measured|reproduced");
static BUILDING: Words = Words::new("written|built|implemented|developed|pinned|set");
/// After a version, these tell what that release does.
static OF_A_RELEASE: Words = Words::new(
    "has|had|adds|introduces|removes|drops|breaks|broke|was|does|doesn|bug|feature|features|syntax|idioms|style|release*|changelog|compat*|s|or earlier|and earlier|or older",
);
static STILL_TRUE: Words =
    Words::new("required|recommended|installed|pinned|needed|supported|specified|based|used|managed|bundled");
static FLOOR: Words = Words::new("or later|or newer|or higher|or above|and later|and up|and above|minimum");
static REQUIRING: Words =
    Words::new("requir*|prerequisite*|need*|minimum|msrv|stack|tech*|target*|runtime|language|version*|framework*");
/// What one of these requires is not what the project does.
static FEATURES: Words = Words::new("syntax|feature|operator|keyword");
static OWN: Words = Words::new(
    "current version|project version|package version|app version|latest version|current release|latest release",
);

pub struct Versions;

pub struct Stated {
    /// As the manifests' `key` gives it. Empty for the project itself.
    name: String,
    version: Version,
    number: String,
    is_floor: bool,
    /// The `^` or `~` of a range, which stays true for as long as the pin is within it.
    range: Option<char>,
    /// It is written as an image's tag.
    is_image: bool,
}

impl Kind for Versions {
    type Detail = Stated;
    const NAME: &'static str = "version";
    const HARMLESS_WITH: &'static [Cue] = &[Cue::Quoted];

    fn new(_: &[&Project<'_>]) -> Self {
        Self
    }

    fn find(&self, document: &Arc<Document>, project: &Project<'_>) -> Vec<Assertion<Stated>> {
        // A name, perhaps with a second word, then marks and words such as "version", and the number.
        static STATED: LazyLock<Option<Regex>> = LazyLock::new(|| {
            let gap = r"[ *`:|(@^~=>-]";
            let name = r"(?<first>[.@]?[A-Za-z][\w./-]*\w )?(?<name>[.@]?[A-Za-z](?:[\w./-]*\w)?)";
            Regex::new(&format!(
                r"(?-u){name}(?<gap>{gap}+(?:\([A-Z]+\){gap}+)?(?:[Vv]ersion{gap}+)?v?)(?<number>\d+(?:\.\d+)*)"
            ))
            .ok()
        });
        let lines = document.text.content.lines().filter(|line| line.bytes().any(|byte| byte.is_ascii_digit()));
        let stated = lines
            .flat_map(|line| STATED.iter().flat_map(move |it| it.captures_iter(line)).map(move |found| (line, found)));
        let mut stated: Vec<_> = stated.filter_map(|(line, found)| read(document, project, line, &found)).collect();
        let mut by_line: HashMap<(String, u32), Vec<Version>> = HashMap::new();
        for Assertion { place, detail, .. } in &stated {
            by_line.entry((detail.name.clone(), place.line)).or_default().push(detail.version.clone());
        }
        // Versions side by side say what goes with which release or which part, and not which one is in use.
        stated.retain(|Assertion { place, detail, .. }| {
            let near = (place.line - 1..=place.line + 1).filter_map(|line| by_line.get(&(detail.name.clone(), line)));
            near.flatten().all(|other| other.compare(&detail.version).is_eq())
        });
        stated
    }

    fn verify(&self, assertions: &[&Assertion<Stated>], project: &Project<'_>) -> Vec<Verdict> {
        let verdict = |assertion: &&Assertion<Stated>| {
            let (pins, Stated { version, is_floor, .. }) = (pins(assertion, project), &assertion.detail);
            let with = |wanted: &dyn Fn(&Bound, Ordering) -> bool| {
                pins.iter().find(|(bound, _)| wanted(bound, bound.version.compare(version)))
            };
            let is_in_range = |bound: &Bound| {
                assertion
                    .detail
                    .range
                    .is_some_and(|it| bound.version.is_within(it, version) || (*is_floor && !bound.is_floor))
            };
            if let Some((_, witness)) =
                with(&|bound, order| order.is_eq() || (*is_floor && order.is_lt()) || is_in_range(bound))
            {
                return Verdict::Holds { witness: witness.clone() };
            }
            let is_allowed = with(&|bound, order| bound.is_floor && order.is_lt()).is_some()
                && pins.iter().all(|(it, _)| it.is_floor);
            // A floor is the lowest of its pins. Any other version is the one that most of them have, of those that have moved on.
            let votes = |bound: &Bound| {
                pins.iter()
                    .filter(|(it, _)| it.version.as_precise_as(version) == bound.version.as_precise_as(version))
                    .count()
            };
            let nearest = pins.iter().min_by_key(|(it, _)| {
                (
                    it.version.compare(version).is_lt(),
                    it.is_floor != *is_floor,
                    std::cmp::Reverse(if *is_floor { 0 } else { votes(it) }),
                    &it.version,
                )
            });
            match nearest.filter(|_| !is_allowed && !project.manifests().is_unread_for(assertion.home())) {
                Some((bound, witness)) => Verdict::Contradicted {
                    actual: bound.version.as_precise_as(version).to_string(),
                    witness: witness.clone(),
                },
                None => Verdict::Unknown,
            }
        };
        assertions.iter().map(verdict).collect()
    }

    /// General advice tells what holds for each release, unless it says what the project needs. So does a sample.
    fn tie(&self, assertion: &Assertion<Stated>, witness: &Witness<'_>) -> Tie {
        let is_of_any_project = assertion.is_afloat(witness.file) && !REQUIRING.found_in(assertion.line());
        if is_of_any_project || assertion.pattern().is_some() { Tie::Illustration } else { Tie::Firm }
    }

    fn finding(&self, assertion: &Assertion<Stated>, verdict: &Verdict, loss: Option<&Loss>) -> Finding {
        let (subject, when) =
            (&assertion.subject, loss.map_or(String::new(), |loss| format!(": it moved on{}", loss.when())));
        let Verdict::Contradicted { actual, witness } = verdict else {
            return assertion.finding(CODE, format!("`{subject}` is not pinned"));
        };
        let finding =
            assertion.finding(CODE, format!("the text says `{subject}`, and `{}` has {actual}{when}", witness.file));
        let fix = assertion.replacing(&assertion.detail.number, actual, format!("write {actual}"));
        Finding {
            fix,
            ..finding.label("stated here").help(format!("write {actual}, or point to the file that pins it"))
        }
    }
}

fn read(
    document: &Arc<Document>,
    project: &Project<'_>,
    line: &str,
    found: &Captures<'_>,
) -> Option<Assertion<Stated>> {
    let (whole, last, gap, number) =
        (found.get(0)?, found.name("name")?, found.name("gap")?.as_str(), found.name("number")?);
    let is_pinned = |name: &str| project.manifests().called(name).any(|(_, entry)| !entry.version.is_empty());
    let both = &line[whole.start()..last.end()];
    let is_own = OWN.found_in(both)
        || (both.eq_ignore_ascii_case("version")
            && gap.contains(':')
            && is_own_label(document, line, whole.start(), number.as_str()));
    let (start, name) = match (key(both), key(last.as_str())) {
        _ if is_own => (whole.start(), String::new()),
        (name, _) if is_pinned(&name) => (whole.start(), name),
        // "Node.js version 20", and "Java SDK 21".
        (_, filler) if ["version", "sdk"].contains(&filler.as_str()) => {
            (whole.start(), key(found.name("first")?.as_str()))
        }
        (_, name) => (last.start(), name),
    };
    let (before, after) = (&line[..start], line[number.end()..].trim_start_matches(".x"));
    let is_image = gap == ":";
    let goes_on = after.starts_with(|it: char| it.is_alphanumeric() || "%_".contains(it))
        || (after.starts_with(['-', '–', '/']) && !is_image);
    if (!is_own && !is_pinned(&name))
        || goes_on
        || gap == "-"
        || gap == "("
        || gap.contains('=') && !gap.contains(">=") && !gap.contains("==")
    {
        return None;
    }
    let words = |text: &str| phrase::words(text).map(|(_, word)| word.to_lowercase()).collect::<Vec<_>>();
    let (earlier, later) = (
        words(before.rsplit([',', ':', '(', '|']).next().unwrap_or_default()),
        words(after.split([',', ')', '|', '(', ';']).next().unwrap_or_default()).join(" "),
    );
    let is_floor = after.starts_with('+')
        || gap.contains('>')
        || FLOOR.opens(&later)
        || last.as_str() == "MSRV"
        || earlier.iter().any(|it| it == "minimum" || it == "least");
    let is_dated =
        matches!(&earlier[..], [.., last] if DATING.has(last)) && !earlier.iter().any(|word| BUILDING.has(word));
    let next = later.split(' ').next().unwrap_or_default();
    let is_of_a_release = after.starts_with([' ', '+', '\''])
        && (OF_A_RELEASE.opens(&later)
            || later.ends_with(" features")
            || (next.ends_with("ed") && !STILL_TRUE.has(next)));
    // "Use `match` (Python 3.10+)" stays true whatever the project needs.
    let is_aside = before.ends_with('(') && after.trim_start_matches('+').starts_with(')');
    let names_its_pin = || project.manifests().called(&name).any(|(it, _)| line.contains(path::file_name(&it.file)));
    // Of an aside, only the plain words before it say what it is for.
    let is_required = || {
        if is_aside { before.split('`').step_by(2).any(|it| REQUIRING.found_in(it)) } else { REQUIRING.found_in(line) }
    };
    let is_of_a_feature = (is_aside || (is_floor && !earlier.is_empty()))
        && (!is_required() || FEATURES.found_in(before))
        && !names_its_pin();
    // "`python3.12.yaml` builds the Python 3.12 image" is true for as long as that file is there.
    let labels_a_file = || {
        let mut spans = line.split('`').skip(1).step_by(2);
        spans.any(|it| it.contains(number.as_str()) && project.tree().ending_in(it).next().is_some())
    };
    let is_an_upgrade = after.trim_start().starts_with('→') || after.trim_start().starts_with("->");
    if is_dated
        || is_an_upgrade
        || TRIED_WITH.found_in(before)
        || AS_OF.found_in(line)
        || is_of_a_release
        || is_of_a_feature
        || labels_a_file()
    {
        return None;
    }
    let (version, written) =
        (Version::opening(number.as_str())?, &line[if is_own { number.start() } else { start }..number.end()]);
    let key = format!("{} {version}{}", if is_own { "this project" } else { &name }, if is_floor { "+" } else { "" });
    // "Zod 4.1+" tells which API to write for, and every 4.x has it. Only a floor in a manifest contradicts it.
    let is_a_library = project.manifests().called(&name).all(|(_, entry)| entry.role == Role::Dependency);
    // One of the project's own packages moves on with each release, and the text fits it until it breaks with the past.
    let is_stamp = project.manifests().called(&name).any(|(_, entry)| entry.role == Role::Package);
    let detail = Stated {
        name,
        version,
        number: number.as_str().to_owned(),
        is_floor,
        range: gap.chars().find(|it| "^~".contains(*it)).or(((is_floor && is_a_library) || is_stamp).then_some('^')),
        is_image,
    };
    let word = line[start..number.end()].to_owned();
    Some(Assertion { key, word, ..Assertion::of(document, written, detail) })
}

/// "**Version**: 4.2.1" in a hub. A skill's version is its own, and 1.0.0 is any document's.
fn is_own_label(document: &Document, line: &str, start: usize, number: &str) -> bool {
    let is_hub = ["CLAUDE.md", "AGENTS.md", "GEMINI.md"].contains(&path::file_name(document.path()));
    is_hub
        && line[..start].trim_matches([' ', '*', '-']).is_empty()
        && number.contains('.')
        && !["1.0.0", "0.1.0", "1.0"].contains(&number)
}

/// The pins that speak for an assertion: those of a file that its line names, or else the nearest and most formal.
fn pins(assertion: &Assertion<Stated>, project: &Project<'_>) -> Vec<(Bound, Place)> {
    let (Stated { name, is_floor, is_image, .. }, home) = (&assertion.detail, assertion.home());
    let manifests = project.manifests();
    let entries: Vec<(&Manifest, &Entry)> = match name.as_str() {
        "" => manifests
            .entries()
            .filter(|(it, entry)| entry.role == Role::Package && path::parent(&it.file) == home)
            .collect(),
        _ => manifests.called(name).filter(|(it, _)| bears_on(&it.file, home)).collect(),
    };
    let line = assertion.document.text.line(assertion.place.line);
    let rank = |manifest: &Manifest, entry: &Entry, bound: &Bound| {
        let is_named =
            line.contains(path::file_name(&manifest.file)) || (*is_image && manifest.file.contains("Dockerfile"));
        // A library may be at one version in each package, and the text speaks of its own. A runtime is pinned once.
        let is_library = entry.role == Role::Dependency;
        let is_far = if is_library { !path::is_under(&manifest.file, home) } else { !governs(&manifest.file, home) };
        (!is_named, entry.role == Role::Environment, *is_floor && !bound.is_floor, is_far)
    };
    // What CI happens to run is no floor.
    let all = entries.into_iter().filter(|(_, entry)| !*is_floor || entry.role != Role::Environment).flat_map(
        |(it, entry)| {
            bounds(&entry.version).into_iter().map(move |bound| (rank(it, entry, &bound), bound, it.place(entry)))
        },
    );
    let all: Vec<_> = all.collect();
    let best = all.iter().map(|(rank, ..)| *rank).min();
    all.into_iter().filter(|(rank, ..)| Some(*rank) == best).map(|(_, bound, place)| (bound, place)).collect()
}
