//! A skill, subagent or slash command that prose names.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::assertions::Assertions;
use crate::assertions::kind::{Assertion, Break, Kind, Loss, Tie, Verdict, Witness};
use crate::assertions::mention::{self, Setting, Word};
use crate::model::code::DANGLING;
use crate::model::finding::Finding;
use crate::model::path;
use crate::model::place::Place;
use crate::model::tree::Tree;
use crate::project::Project;
use crate::prose::cues::Cue;
use crate::prose::word_list::Words;
use crate::prose::words::FOREIGN_FOLDERS;
use crate::rule::{About, Example, Rule};
use crate::syntax::markdown::Document;

pub static RULE: Rule<Assertions> = Rule {
    about: About {
        code: DANGLING,
        kind: Some(Skills::NAME),
        why: "An agent is told to use a skill, subagent or slash command that this repository had and has no longer. It is a warning.",
        remedy: "Write its new name, or remove the sentence.",
        example: Example {
            given: &[("CLAUDE.md", "Run `/count-stock` on Fridays.\n")],
            before: &[(".claude/commands/take-stock.md", "Count every shelf.\n")],
            after: &[(".claude/commands/count-stock.md", "Count every shelf.\n")],
        },
    },
    check: |_, assertions| assertions.reported(Skills::NAME),
};

static NOUNS: Words =
    Words::new("skill|skills|agent|agents|subagent|subagents|sub-agent*|subagent_type|slash command*");
static FROM_ELSEWHERE: Words = Words::new("plugin|plugins|marketplace|built-in|global|globally|user-level");
/// Installers of skills may bring one from elsewhere. So may the settings in an agent's folder.
const INSTALLERS: [&str; 3] = ["skills-lock.json", "apm.yml", "apm.lock.yaml"];

pub struct Skills {
    known: HashSet<String>,
}

impl Kind for Skills {
    type Detail = ();
    const NAME: &'static str = "skill";
    const HARMLESS_WITH: &'static [Cue] = &[Cue::Example];

    fn new(samples: &[&Project<'_>]) -> Self {
        Self { known: samples.iter().flat_map(|it| defined(it.tree()).into_keys()).map(str::to_owned).collect() }
    }

    fn find(&self, document: &Arc<Document>, _: &Project<'_>) -> Vec<Assertion<()>> {
        let assertion = |word: Word<'_>| {
            let name = word.text.trim_start_matches(['/', '$', '@']);
            let has_dash = name.contains('-');
            let is_meant = || {
                let line = document.text.line(document.text.line_of(document.text.range_of(name).start));
                let after = &line
                    [(name.as_ptr() as usize + name.len()).saturating_sub(line.as_ptr() as usize).min(line.len())..];
                let is_called_so =
                    NOUNS.opens(after.trim_start_matches(['`', '*', ' '])) && (has_dash || word.is_whole_span());
                // A command of one word may be the agent's own, or a route.
                let is_command = word.text.len() == name.len() + 1 && has_dash && word.setting != Setting::Heading;
                is_called_so || is_command || (has_dash && word.is_whole_span() && NOUNS.found_in(line))
            };
            (self.known.contains(name) && is_meant()).then(|| Assertion::of(document, name, ()))
        };
        mention::words(document).filter_map(assertion).collect()
    }

    fn verify(&self, assertions: &[&Assertion<()>], project: &Project<'_>) -> Vec<Verdict> {
        let (defined, sources) = (defined(project.tree()), project.sources);
        let settings = [".claude", ".agents"].into_iter().flat_map(|folder| project.tree().children(folder));
        let is_data = |file: &&str| matches!(path::extension(file), Some("json" | "yml" | "yaml" | "toml"));
        let installers: Vec<&str> = settings.filter(is_data).chain(INSTALLERS).collect();
        let verdict = |Assertion { word, .. }: &Assertion<()>| {
            let is_installed =
                || installers.iter().any(|file| sources.peek(file).is_ok_and(|it| it.content.contains(word.as_str())));
            // It is a link, or has been renamed in its folder alone.
            let is_linked = || project.tree().named(word).any(|it| sources.snapshot.tree().portal_over(it).is_some());
            let declares = |file: &&str| {
                sources.peek(file).is_ok_and(|it| {
                    it.content.lines().take(8).any(|line| {
                        line.strip_prefix("name:").is_some_and(|name| name.trim_matches([' ', '"', '\'']) == word)
                    })
                })
            };
            match defined.get(word.as_str()) {
                Some(file) => Verdict::Holds { witness: Place::file(file) },
                None if is_installed() || is_linked() || defined.values().any(declares) => Verdict::Unknown,
                None => Verdict::Absent,
            }
        };
        assertions.iter().map(|it| verdict(it)).collect()
    }

    fn became(&self, _: &Assertion<()>, change: &Break<'_, '_>, _: &Project<'_>) -> Option<String> {
        name_of(&(change.whereabouts)(&change.witness.file)?).map(str::to_owned)
    }

    /// Skills often move to a plugin or a shared repository, and are installed from there.
    fn tie(&self, assertion: &Assertion<()>, _: &Witness<'_>) -> Tie {
        if FROM_ELSEWHERE.found_in(assertion.line()) { Tie::Chance } else { Tie::Loose }
    }

    fn finding(&self, assertion: &Assertion<()>, _: &Verdict, loss: Option<&Loss>) -> Finding {
        let left = loss.map_or(String::new(), |loss| format!(": `{}` was removed{}", loss.witness.file, loss.when()));
        let finding = assertion
            .finding(DANGLING, format!("no skill, subagent or command is called `{}`{left}", assertion.subject));
        assertion.offering(
            finding.label("named here"),
            &assertion.subject,
            loss,
            "write its new name, or remove the sentence",
        )
    }
}

/// By name, a file that defines each.
fn defined(tree: &Tree) -> HashMap<&str, &str> {
    let files = tree.paths().filter(|file| file.ends_with(".md") || file.ends_with(".toml"));
    files
        .filter_map(|file| Some((name_of(file)?, file)))
        .filter(|(_, file)| !FOREIGN_FOLDERS.names_folder_of(file))
        .collect()
}

fn name_of(file: &str) -> Option<&str> {
    if path::file_name(file) == "SKILL.md" {
        return Some(path::file_name(path::parent(file)));
    }
    let mut folders =
        path::parent(file).split('/').skip_while(|folder| !folder.starts_with('.') && *folder != "plugins").skip(1);
    let is_defining = folders.any(|folder| ["agents", "agent", "commands", "command", "prompts"].contains(&folder));
    is_defining.then(|| path::stem(file).trim_end_matches(".agent").trim_end_matches(".prompt"))
}
