//! A glob in a rule's front matter that matches nothing, and was not written merely to be safe.

use std::collections::HashSet;

use crate::agents::glob;
use crate::instructions::Inventory;
use crate::instructions::locator::{Locator, Presence};
use crate::instructions::scope::{Extent, Scope};
use crate::model::agent::Agent;
use crate::model::code::{Code, SCOPE_IGNORED};
use crate::model::finding::{Finding, Level, Owner};
use crate::model::path;
use crate::model::pattern::{
    PatternError, expand_braces, has_wildcard, is_a_tools_folder, literal_folder, split_outside_brackets,
};
use crate::model::place::Place;
use crate::routing::notes::home_of;
use crate::routing::statements::{Claim, Form, Routing};
use crate::routing::{harmless, mending};
use crate::rule::{About, Context, Example, Rule};

pub const CODE: Code = Code::defect("dead_scope", Level::Warning, Owner::Owned, "A scope matches no tracked file.");

pub static RULE: Rule<Routing> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "Either all of a note's globs match nothing, or the folder or file that one of them names is gone. A \
            twin such as `.yaml` beside `.yml`, one brace alternative, a negation, a gitignored path, a \
            submodule, `.git` and a folder that a tool writes are not reported. Rules for kinds of file that the \
            repository has none of are expected, if it has several or is a plugin, and so are the rules of a \
            template. In a pinned map or header it is an error. `kg drift` also warns of any \
            glob that used to match.",
        remedy: "Point the scope at where the files are now. For a planned path, add an `[[allow]]`.",
        example: Example {
            given: &[("src/api/user.ts", "")],
            before: &[(".claude/rules/api.md", "---\npaths: [\"lib/api/**\"]\n---\nValidate every input.\n")],
            after: &[(".claude/rules/api.md", "---\npaths: [\"src/api/**\"]\n---\nValidate every input.\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, routing: &Routing) -> Vec<Finding> {
    let locator = &context.inventory.locator(context.sources);
    let is_rule =
        |note: &String| !routing.unknown.notes.contains(note) && routing.form_of(note) == Some(Form::FrontMatter);
    let notes = routing.claims.chunk_by(|a, b| a.note == b.note);
    let notes: Vec<&[Claim]> = notes.filter(|claims| is_rule(&claims[0].note)).collect();
    let shipped = harmless::shipped(locator.tree(), &notes);
    let of_note = |claims: &[Claim]| {
        let findings = of_note(context.inventory, locator, claims);
        if shipped.contains(claims[0].note.as_str()) {
            findings.into_iter().map(as_shipped).collect()
        } else {
            findings
        }
    };
    notes.into_iter().flat_map(of_note).collect()
}

fn as_shipped(finding: Finding) -> Finding {
    let message =
        format!("`{}` matches no tracked file, as in a rule that is meant for other repositories", finding.subject);
    Finding { message, fix: None, ..finding.help("if it is meant for this one, correct or delete the rule").expected() }
}

fn of_note(inventory: &Inventory, locator: &Locator<'_>, claims: &[Claim]) -> Vec<Finding> {
    let (note, tree) = (&claims[0].note, locator.tree());
    // Several globs in one string are dead only because the agent does not split them, which is `scope_ignored`.
    let is_one_glob = |scope: &&Scope| !scope.token.excepted && split_outside_brackets(&scope.token.text).len() == 1;
    let scopes: Vec<&Scope> = claims.iter().map(|claim| &claim.scope).filter(is_one_glob).collect();
    let all_dead = scopes.iter().all(|scope| scope.presence == Presence::Missing);
    let guesses: HashSet<&Place> = harmless::guesses(tree, &scopes).iter().map(|scope| &scope.token.place).collect();
    let report = |scope: &Scope| {
        let token = &scope.token;
        if !scope.joined.is_empty() && scope.has_files(tree) {
            return Some(joined_by_bars(inventory, scope, note));
        }
        if let Some((agent, help)) = dead_to_its_agent(locator, scope) {
            return Some(
                dead(scope, note, format!("`{}` matches nothing as {} reads it", token.text, agent.title())).help(help),
            );
        }
        if scope.presence != Presence::Missing {
            return any_depth_remark(locator, scope, note);
        }
        let is_spare = !all_dead && is_a_tools_folder(&token.text);
        if is_spare || harmless::is_never_tracked(tree, &token.text) || guesses.contains(&token.place) {
            return None;
        }
        let gone = gone(locator, scope, &scopes);
        let message = match gone {
            _ if all_dead => format!("`{}` matches no tracked file, and the note has no scope that does", token.text),
            Some(gone) if gone == token.text => format!("`{gone}` does not exist"),
            Some(gone) => format!("`{}` matches no tracked file: `{gone}` does not exist", token.text),
            None => return None,
        };
        let near = gone.and_then(|gone| Some((gone, locator.whereabouts(gone)?)));
        // Rules that were copied from another project, or written ahead of the code, are judged together.
        let holder = if near.is_some() { note } else { home_of(note) };
        let help = match near {
            Some((gone, found)) => format!(
                "did you mean `{}`? For a planned path, add an `[[allow]]`",
                token.text.replacen(gone, found, 1)
            ),
            None => "point the glob at where the files are now, or remove it; for a planned path, add an `[[allow]]`"
                .to_owned(),
        };
        Some(dead(scope, note, message).help(help).caused_by(format!("globs of `{holder}` that match no tracked file")))
    };
    scopes.iter().filter_map(|scope| report(scope)).collect()
}

fn dead(scope: &Scope, note: &str, message: String) -> Finding {
    Finding::new(CODE, &scope.token.text, scope.token.place.clone(), message).note(note).label("matches nothing")
}

fn joined_by_bars(inventory: &Inventory, scope: &Scope, note: &str) -> Finding {
    let message = format!("`{}` matches nothing, because a `|` does not part globs", scope.token.text);
    let finding = dead(scope, note, message).help(format!("write `{}`", scope.joined.join("`, `")));
    Finding { fix: mending::without_bars(inventory, scope), ..finding }
}

/// The literal folder or file that the scope starts from, if it is not there.
fn gone<'a>(locator: &Locator<'_>, scope: &'a Scope, beside: &[&Scope]) -> Option<&'a str> {
    let start = match &scope.extent {
        Extent::Folder(folder) => folder,
        Extent::Glob(glob) => literal_folder(glob),
        // `a.yaml` beside `a.yml` is a twin, and a lone name is often a tool's optional file.
        Extent::File(file) => {
            let is_twin = |other: &&Scope| {
                other.presence == Presence::Tracked && path::stem(&other.token.text) == path::stem(file)
            };
            Some(file).filter(|_| scope.token.text.contains('/') && !beside.iter().any(is_twin))?
        }
        _ => return None,
    };
    // `test/**` beside `tests/**` is a twin too.
    let is_twin = |other: &&Scope| {
        other.presence == Presence::Tracked && strsim::levenshtein(&other.token.text, &scope.token.text) <= 1
    };
    (!start.is_empty() && !locator.tree().has(start) && !beside.iter().any(is_twin)).then_some(start)
}

/// The files are there, and the agent's matcher, whose behaviour is established, does not see them.
fn dead_to_its_agent(locator: &Locator<'_>, scope: &Scope) -> Option<(Agent, String)> {
    let (agent, text, tree) = (scope.agent?, &scope.token.text, locator.tree());
    if let Some(PatternError::Malformed(why)) = &scope.error {
        return Some((agent, format!("{why}; write a literal `[` as `\\[`")));
    }
    let example =
        scope.possible.each_file(tree).map(|id| tree.path(id)).next().filter(|_| glob::is_established(agent))?;
    if scope.possible.each_file(tree).any(|id| scope.reach.matches(tree.path(id))) {
        return None;
    }
    let plain = text.trim_start_matches("./").trim_matches('/');
    let better = match &scope.extent {
        _ if text.contains('[') && !glob::has_escapes(agent) => {
            plain.replace("\\[", "[").replace("\\]", "]").replace(['[', ']'], "?")
        }
        _ if text.contains('[') => plain.replace('[', "\\[").replace(']', "\\]"),
        _ if text.contains('(') => plain.replace(['(', ')'], "?"),
        Extent::Folder(_) if !has_wildcard(text) => format!("{plain}/**"),
        _ if !plain.contains('/') && example.contains('/') => format!("**/{plain}"),
        _ => expand_braces(plain).ok()?.join(", "),
    };
    Some((agent, format!("write `{better}` to match files such as `{example}`")))
}

/// Claude Code's documentation keeps `*.md` to the root; as measured, it matches at any depth.
fn any_depth_remark(locator: &Locator<'_>, scope: &Scope, note: &str) -> Option<Finding> {
    let text = &scope.token.text;
    let is_lone = scope.agent == Some(Agent::Claude)
        && scope.presence == Presence::Tracked
        && !text.contains('/')
        && has_wildcard(text);
    let only_deeper =
        is_lone && glob::plainly(text, "").is_ok_and(|at_root| at_root.each_file(locator.tree()).next().is_none());
    let message =
        format!("`{text}` matches only below the root, where Claude Code's documentation and its behaviour differ");
    only_deeper.then(|| {
        Finding::new(SCOPE_IGNORED, text, scope.token.place.clone(), message)
            .note(note)
            .help(format!("write `**/{text}`"))
            .expected()
    })
}
