//! An `@` import that does not bring what its author meant.

use super::never_loaded;
use crate::instructions::Inventory;
use crate::instructions::imports::{Followed, import_depth};
use crate::instructions::locator::{Locator, Presence};
use crate::loading::loads::Loading;
use crate::model::agent::Agent;
use crate::model::code::{Code, DANGLING};
use crate::model::finding::{Finding, Level};
use crate::model::path;
use crate::prose::token::{self, TokenKind};
use crate::rule::{About, Context, Example, Rule};

pub static RULE: Rule<Loading> = Rule {
    about: About {
        code: DANGLING,
        kind: Some("import"),
        why: "The agent passes over an `@` import that leads nowhere, and says nothing. It is an error.",
        remedy: "Write the path from the folder of the file that imports it.",
        example: Example {
            given: &[("docs/style.md", "Use tabs.\n")],
            before: &[("CLAUDE.md", "@style.md\n")],
            after: &[("CLAUDE.md", "@docs/style.md\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, loading: &Loading) -> Vec<Finding> {
    let inventory = context.inventory;
    let locator = &inventory.locator(context.sources);
    let mut findings: Vec<Finding> =
        inventory.imports.iter().filter_map(|followed| judge(locator, inventory, loading, followed)).collect();
    // Where both agents read a file, the more severe finding at each place stands.
    findings.sort_by(|a, b| (&a.place, a.level).cmp(&(&b.place, b.level)));
    findings.dedup_by(|a, b| a.place == b.place);
    findings
}

fn judge(locator: &Locator<'_>, inventory: &Inventory, loading: &Loading, followed: &Followed) -> Option<Finding> {
    let (written, place, agent) = (followed.import.written.as_str(), &followed.import.place, followed.agent);
    let finding =
        |code: Code, message: String| Finding::new(code, written, place.clone(), message).label("imported here");
    if let Some(file) = &followed.file {
        let is_lost = followed.is_too_deep() && !loading.has(agent, file);
        let message = format!(
            "{} follows {} imports from `{}`, so it never loads `{file}`",
            agent.title(),
            import_depth(agent),
            followed.hub
        );
        return is_lost.then(|| {
            finding(never_loaded::CODE, message)
                .level(Level::Error)
                .help(format!("import it from `{}`, or from a file nearer to it", followed.hub))
        });
    }
    let exists = |file: &str| path::join(&followed.from, file).is_some_and(|file| locator.tree().has_file(&file));
    let bare = written.trim_end_matches([':', ',', '.', ')', ';', '*']);
    if bare != written && exists(bare) {
        let message =
            format!("the `{}` after `@{bare}` stops {} from importing it", &written[bare.len()..], agent.title());
        return Some(finding(never_loaded::CODE, message).help("put a space between the path and the punctuation"));
    }
    let line = &followed.import.rest_of_line;
    let word_ends = line.match_indices(' ').map(|(at, _)| at).chain([line.len()]).skip(1).take(6);
    if let Some(whole) = word_ends.map(|end| line[..end].trim_end_matches(['.', ',', ':'])).find(|whole| exists(whole))
    {
        let message = format!("the import ends at the space, so {} never loads `{whole}`", agent.title());
        return Some(
            finding(never_loaded::CODE, message)
                .help(format!("rename the file, or write `@{}`", whole.replace(' ', "\\ "))),
        );
    }

    let bare = bare.split('#').next().unwrap_or(bare);
    let found =
        locator.at(&path::join(&followed.from, bare)?).unwrap_or_else(|| locator.absent(bare, &[&followed.from]));
    if bare.starts_with(['/', '~']) || found.presence != Presence::Missing || followed.is_too_deep() {
        return None;
    }
    let from_root = path::join("", bare).and_then(|file| locator.tree().find(&file)).map(|id| locator.tree().path(id));
    let is_path = token::classify(bare) == TokenKind::File
        && (path::is_markdown(bare)
            || bare.starts_with('.')
            || from_root.is_some()
            || (bare.contains('/') && locator.tree().has_folder(path::parent(&found.path))));
    if !is_path {
        let message = format!("Gemini CLI takes `@{written}` for an import, and replaces it with an error comment");
        return (agent == Agent::Gemini).then(|| finding(DANGLING, message).prose().help("wrap it in backticks"));
    }
    let meant = from_root.or_else(|| locator.whereabouts(&found.path));
    let help = meant.map_or("correct the path, or remove the import".to_owned(), |meant| {
        let why =
            if from_root.is_some() { "an import starts from the folder of its file: write" } else { "perhaps write" };
        format!("{why} `@{}`", path::relative(&followed.from, meant))
    });
    let finding = finding(
        DANGLING,
        format!("`@{bare}` resolves to `{}`, which does not exist, and {} says nothing", found.path, agent.title()),
    )
    .help(help);
    // Claude Code reads AGENTS.md only as a fallback, and other agents take the `@` as text.
    let is_certain = agent == Agent::Gemini
        || path::file_name(&followed.hub) != "AGENTS.md"
        || inventory.members.get(&followed.hub).is_some_and(|hub| hub.installs.len() > 1);
    Some(Finding { subject: bare.to_owned(), ..if is_certain { finding } else { finding.prose() } })
}
