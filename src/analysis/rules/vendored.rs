//! The faults within someone else's text, as one line for each source.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::parser_failure::Extractors;
use crate::indexes::rules::unlisted_entry;
use crate::instructions::member::Bearing;
use crate::instructions::provenance;
use crate::instructions::vendored::VendoredSource;
use crate::model::code::{Code, DANGLING};
use crate::model::extractor::{Extractor, Fault, ParserStatus};
use crate::model::finding::{Band, Finding, Owner};
use crate::model::place::Place;
use crate::model::tree::Tree;
use crate::model::{counted, path};
use crate::project::{Project, bearing};
use crate::routing::rules::{routed_but_not_claimed, unrouted_artifact};
use crate::rule::{About, Context, Example, Rule};
use crate::sources::{SourceError, UNREAD};
use crate::twins::rules::twin_diverged;

pub const CODE: Code =
    Code::expected("vendored", Owner::Source, "A source that was copied from another project has faults of its own.");

pub static RULE: Rule<UpstreamFaults> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "An edit here would be lost at the next update. A lock file, a header that names an upstream, or \
            `vendored` in `kg.toml` marks such a source. So does a long or licensed skill that names neither the project nor its code. What \
            stops it from loading or running is still a defect.",
        remedy: "Report them upstream. To check it as your own, write `vendored = [\"!ITS/PATH\"]`.",
        example: Example {
            given: &[("kg.toml", "vendored = [\".claude/skills/knead\"]\n")],
            before: &[(".claude/skills/knead/SKILL.md", "---\ndescription: Kneads.\n---\nRead [this](folds.md).\n")],
            after: &[(".claude/skills/knead/SKILL.md", "---\ndescription: Kneads.\n---\nFold it twice.\n")],
        },
    },
    check,
};

/// These tell of a text's inner order, and not of how it fits this repository.
const INNER_CODES: [Code; 4] =
    [unrouted_artifact::CODE, unlisted_entry::CODE, twin_diverged::CODE, routed_but_not_claimed::CODE];
const SHELL_ENDINGS: [&str; 3] = ["sh", "bash", "ps1"];
/// A file with one of these endings is run if it lies in a folder of scripts.
const PROGRAM_ENDINGS: [&str; 6] = ["py", "js", "mjs", "cjs", "ts", "rb"];

pub struct UpstreamFaults(pub Vec<Finding>);

/// Whether the finding is for another project to mend.
pub fn is_upstreams(context: &Context<'_>, finding: &Finding) -> bool {
    let (file, is_marked) = (&finding.place.file, || context.inventory.vendored.holding(&finding.place.file).is_some());
    let source = LazyCell::new(|| source_of(context, file));
    // A skill with no mark may be this project's own, so a path that is plainly wrong, or has moved, is reported all the same.
    let stays_among_skills = || {
        let target = path::join(path::parent(file), &finding.subject).zip(source.as_ref());
        target.is_some_and(|(target, skill)| path::is_under(&target, path::parent(skill.path)))
    };
    // Whoever takes a support file out of a skill is its editor.
    let was_here_by_chance =
        || finding.rests_on_history && finding.fix.is_none() && !path::is_markdown(&finding.subject);
    let does_not_stop_it = !is_script(&finding.subject) || finding.rests_on_history;
    let is_inner = match finding.kind.filter(|_| finding.code == DANGLING) {
        Some("link") => does_not_stop_it && (is_marked() || stays_among_skills()),
        Some("path") => does_not_stop_it && (is_marked() || was_here_by_chance()),
        Some("name" | "map") => is_marked(),
        Some(kind) => kind == "anchor",
        None => INNER_CODES.contains(&finding.code),
    };
    is_inner && finding.band != Band::Parser && source.is_some()
}

/// The copied source that holds `file`: one that bears a mark, or else a textbook that this project does not publish.
fn source_of<'a>(context: &Context<'a>, file: &'a str) -> Option<VendoredSource<'a>> {
    let vendored = &context.inventory.vendored;
    vendored.holding(file).or_else(|| {
        let skill_in = |folder| Some((folder, context.inventory.members.get(&path::child(folder, "SKILL.md"))?));
        let (path, skill) = path::ancestors(file).find_map(skill_in)?;
        let is_textbook = || bearing::of(skill, &Project::new(context.sources, context.config)) == Bearing::Textbook;
        let is_for_use_here =
            (skill.is_installed() && path::is_hidden(path)) || !is_a_product(context.sources.tree(), path);
        (is_for_use_here && !vendored.is_claimed(file) && is_textbook())
            .then_some(VendoredSource { path, evidence: "it names neither this project nor its code" })
    })
}

/// Whether the skill in `folder` is in a plugin, or among skills that are much of what the repository holds.
fn is_a_product(tree: &Tree, folder: &str) -> bool {
    const SHARE_OF_A_CATALOGUE: usize = 3;
    let top = folder.find("skills/").map_or(path::parent(folder), |at| &folder[..at + "skills".len()]);
    path::ancestors(folder).chain([""]).any(|it| provenance::publishes(tree, it))
        || tree.under(top).len() * SHARE_OF_A_CATALOGUE >= tree.under("").len()
}

fn is_script(file: &str) -> bool {
    let ending = path::extension(file).unwrap_or_default();
    SHELL_ENDINGS.contains(&ending) || (PROGRAM_ENDINGS.contains(&ending) && file.split('/').any(|it| it == "scripts"))
}

/// Takes out the faults of markup in vendored files, so that they do not degrade the graph. An unreadable file stays.
pub fn take_faults(context: &Context<'_>, extractors: &mut Vec<Extractor>) -> Extractors {
    let is_upstreams = |fault: &mut Fault| {
        let file = &*fault.place.file;
        let is_unclosed = matches!(context.sources.unread().get(file), Some(SourceError::Unclosed { .. }));
        fault.status == ParserStatus::Degraded && is_unclosed && source_of(context, file).is_some()
    };
    let take = |it: &mut Extractor| Extractor {
        faults: it.faults.extract_if(.., is_upstreams).collect(),
        ..Extractor::new(&it.source)
    };
    let taken = extractors.iter_mut().map(take).collect();
    extractors.retain(|it| it.source != UNREAD || !it.faults.is_empty());
    Extractors(taken)
}

fn check(context: &Context<'_>, UpstreamFaults(faults): &UpstreamFaults) -> Vec<Finding> {
    let mut by_source: BTreeMap<VendoredSource<'_>, Vec<&Finding>> = BTreeMap::new();
    for fault in faults {
        if let Some(source) = source_of(context, &fault.place.file) {
            by_source.entry(source).or_default().push(fault);
        }
    }
    by_source.into_iter().map(|(source, faults)| finding(context, &source, faults)).collect()
}

fn finding(context: &Context<'_>, source: &VendoredSource<'_>, mut faults: Vec<&Finding>) -> Finding {
    faults.sort_by_key(|fault| (&fault.place, &fault.message));
    let VendoredSource { path, evidence } = *source;
    let file = if context.sources.tree().has_file(path) { path.to_owned() } else { path::child(path, "SKILL.md") };
    let message = format!("`{path}` has {} for its upstream to mend; {evidence}", counted(faults.len(), "fault"));
    let finding = Finding {
        rests_on_history: faults.iter().all(|fault| fault.rests_on_history),
        ..Finding::new(CODE, path, Place::file(&file), message)
    };
    faults.into_iter().fold(finding, |finding, fault| finding.related(fault.place.clone(), &fault.message))
}
