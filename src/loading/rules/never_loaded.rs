//! A file that was written for an agent, and that its loader passes over.

use crate::agents::dialect::{self, Dialect, Hub};
use crate::agents::rule_header::{field, setting};
use crate::instructions::Inventory;
use crate::instructions::member::Member;
use crate::instructions::member::{Install, Role};
use crate::loading::loads::{Load, Loading};
use crate::model::agent::Agent;
use crate::model::code::Code;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::path;
use crate::model::place::Place;
use crate::prose::words::{NESTED, SCOPE_KEYS};
use crate::rule::{About, Context, Example, Rule};
use crate::sources::Sources;
use crate::syntax::markdown::Document;

pub const CODE: Code = Code::defect(
    "never_loaded",
    Level::Warning,
    Owner::Source,
    "The agent that this file was written for never loads it.",
);

pub static RULE: Rule<Loading> = Rule {
    about: About {
        code: CODE,
        kind: None,
        why: "Its name, place, header or import is not one that the agent's loader accepts. It is an error only \
            where the vendor's source or documentation establishes that.",
        remedy: "Follow the finding's help; docs/agents.md lists what each agent reads.",
        example: Example {
            given: &[("src/api/user.ts", "")],
            before: &[(".cursor/rules/api.md", "---\nglobs: src/api/**\n---\nValidate every input.\n")],
            after: &[(".cursor/rules/api.mdc", "---\nglobs: src/api/**\n---\nValidate every input.\n")],
        },
    },
    check,
};

const CLAUDE_FILE_BYTES: usize = 4 << 20;

fn check(context: &Context<'_>, loading: &Loading) -> Vec<Finding> {
    let Context { sources, inventory, .. } = *context;
    let mut findings = Vec::new();
    for member in inventory.members.values() {
        let Some(document) = &member.document else { continue };
        for install in &member.installs {
            let file = File { sources, inventory, loading, member, document, install };
            findings.extend(match install.dialect {
                Dialect::Misnamed(agent) => file.misnamed(agent),
                Dialect::Rule(Agent::Windsurf) => file.without_trigger(),
                Dialect::Rule(Agent::Kiro) => file.kiro_without_description(),
                Dialect::Rule(Agent::Claude) => file.linked_to_another_ending(),
                Dialect::Hub(Hub::Claude) => file.too_large().or_else(|| file.link_as_text()),
                Dialect::Hub(Hub::Agents) => file
                    .hidden_by_blank_override()
                    .or_else(|| file.hidden_from_claude())
                    .or_else(|| file.link_as_text()),
                Dialect::Hub(Hub::Single(Agent::Copilot)) => file.misplaced_for_copilot(),
                Dialect::Hub(_) => file.link_as_text(),
                _ => None,
            });
        }
    }
    findings.extend(misplaced_skills(sources, inventory).chain(miscased_hubs(sources)));
    findings
}

fn never_loaded(file: &str, message: String, help: String) -> Finding {
    Finding::new(CODE, file, Place::file(file), message).help(help)
}

/// Whether another instruction file names `file`, and so sends an agent to it.
fn is_named(inventory: &Inventory, file: &str, name: &str) -> bool {
    inventory
        .members
        .iter()
        .filter(|(other, _)| *other != file)
        .filter_map(|(_, member)| member.document.as_ref())
        .any(|document| document.text.content.contains(name))
}

struct File<'a> {
    sources: &'a Sources,
    inventory: &'a Inventory,
    loading: &'a Loading,
    member: &'a Member,
    document: &'a Document,
    install: &'a Install,
}

impl File<'_> {
    fn finding(&self, message: String, help: String) -> Option<Finding> {
        Some(never_loaded(self.document.path(), message, help))
    }

    fn misnamed(&self, agent: Agent) -> Option<Finding> {
        let at = &self.install.at;
        let has_header = SCOPE_KEYS
            .iter()
            .chain(&["alwaysApply", "trigger", "inclusion"])
            .any(|key| field(self.document, key).is_some());
        let is_folder_rule = agent == Agent::Cursor && path::file_name(at) == "RULE.md";
        let is_loaded_elsewhere = self.member.installs.iter().any(|install| install.dialect == Dialect::Rule(agent));
        let is_support = self.member.role != Role::Note
            || self.document.text.content.trim().is_empty()
            || is_named(self.inventory, self.document.path(), path::file_name(at));
        if is_loaded_elsewhere || (!has_header && !is_folder_rule && is_support) {
            return None;
        }
        let ending = match agent {
            Agent::Cursor => ".mdc",
            Agent::Copilot => ".instructions.md",
            _ => ".md",
        };
        let better = if is_folder_rule {
            format!("{}{ending}", path::parent(at))
        } else {
            path::child(path::parent(at), &format!("{}{ending}", path::stem(at).trim_end_matches(".instruction")))
        };
        if self.sources.tree().has_file(&better) {
            return None;
        }
        let finding = self.finding(
            format!("{} loads only `*{ending}` from this folder, so it never reads `{at}`", agent.title()),
            format!("rename it to `{better}`"),
        )?;
        // A document that a hub sends readers to still does its job, though not by path.
        let is_certain = (has_header || is_folder_rule)
            && !is_named(self.inventory, self.document.path(), at)
            && self.member.installs.len() == 1;
        Some(Finding {
            cause: Some(format!("{} loads only `*{ending}` rules", agent.title())),
            ..finding.level(if is_certain { Level::Error } else { Level::Warning })
        })
    }

    fn without_trigger(&self) -> Option<Finding> {
        let is_known = matches!(
            setting(self.document, "trigger"),
            Some("always_on" | "glob" | "model_decision" | "manual" | "agent")
        );
        let help = "add `trigger: always_on`, `glob`, `model_decision` or `manual` to its front matter".to_owned();
        let finding = self.finding(
            format!("`{}` has no valid `trigger`, so Windsurf does not apply it automatically", self.install.at),
            help,
        );
        finding
            .filter(|_| !is_known && self.member.role == Role::Note)
            .map(|finding| Finding { cause: Some("Windsurf needs a `trigger`".into()), ..finding })
    }

    fn kiro_without_description(&self) -> Option<Finding> {
        let missing = ["name", "description"].into_iter().find(|key| setting(self.document, key).is_none());
        let missing = missing.filter(|_| setting(self.document, "inclusion") == Some("auto"))?;
        self.finding(
            format!("`inclusion: auto` needs a `{missing}`, so Kiro never includes `{}`", self.install.at),
            format!("add `{missing}` to its front matter"),
        )
    }

    fn linked_to_another_ending(&self) -> Option<Finding> {
        let (at, real) = (&self.install.at, self.document.path());
        let message = format!(
            "`{at}` links to `{real}`, and Claude Code is reported to skip a link whose target does not end in `.md`"
        );
        (!real.ends_with(".md")).then(|| {
            never_loaded(at, message, "keep the text in the `.md` file, and make the other file the link".into())
        })
    }

    fn too_large(&self) -> Option<Finding> {
        let finding = self.finding(
            format!("Claude Code skips `{}`, which is over 4 MiB", self.install.at),
            "move detail into notes that it points to".into(),
        )?;
        (self.document.text.stored_bytes > CLAUDE_FILE_BYTES).then(|| finding.level(Level::Error))
    }

    /// What a symlink becomes when it is committed from a checkout that has none.
    fn link_as_text(&self) -> Option<Finding> {
        let (file, written) = (self.document.path(), self.document.text.content.trim());
        let target = Some(written)
            .filter(|written| written.len() < 200 && path::is_markdown(written))
            .and_then(|written| path::join(path::parent(file), written))?;
        let message = format!(
            "`{file}` is a plain file that holds only the words `{written}`, not a symlink, so that file is not loaded"
        );
        self.finding(message, format!("make it a symlink, or import the file with `@{written}`"))
            .filter(|_| target != file && self.sources.tree().has_file(&target))
    }

    fn hidden_by_blank_override(&self) -> Option<Finding> {
        let hider = path::child(&self.install.base, "AGENTS.override.md");
        self.inventory
            .members
            .get(&hider)?
            .document
            .as_ref()
            .filter(|hider| hider.text.content.trim().is_empty() && !self.document.text.content.trim().is_empty())?;
        let finding = self.finding(
            format!("the blank `{hider}` hides `{}` from Codex", self.install.at),
            format!("delete `{hider}`"),
        )?;
        Some(
            finding.level(Level::Error).related(Place::file(&hider), "chosen because it exists, then dropped as blank"),
        )
    }

    fn hidden_from_claude(&self) -> Option<Finding> {
        let (at, base, file) = (&self.install.at, &self.install.base, self.document.path());
        let has_sibling = ["CLAUDE.md", ".claude/CLAUDE.md"]
            .iter()
            .any(|name| self.sources.tree().has_file(&path::child(base, name)));
        if base.is_empty()
            || !self.inventory.settings.has_root_claude()
            || has_sibling
            || self.document.text.content.trim().is_empty()
        {
            return None;
        }
        let claude_reads = self.loading.loads.iter().filter(|load| load.agent == Agent::Claude);
        let leads_here = |load: &Load| {
            let document = self.inventory.members.get(&load.file).and_then(|member| member.document.as_ref());
            load.file == file
                || document.is_some_and(|document| {
                    document.text.content.contains(at.as_str()) || speaks_of_nested_hubs(document)
                })
        };
        if claude_reads.into_iter().any(leads_here) {
            return None;
        }
        let message = format!("Claude Code never loads `{at}`: a CLAUDE.md at the root turns AGENTS.md off");
        let finding = self.finding(message, format!("add `{base}/CLAUDE.md` with the line `@AGENTS.md`"))?;
        Some(Finding { cause: Some("a CLAUDE.md at the root turns nested AGENTS.md files off".into()), ..finding })
    }

    fn misplaced_for_copilot(&self) -> Option<Finding> {
        let is_stray = matches!(
            self.install.at.as_str(),
            "copilot-instructions.md" | ".github/instructions/copilot-instructions.md"
        );
        let is_lost = is_stray && !self.sources.tree().has_file(".github/copilot-instructions.md");
        self.finding(
            format!("Copilot never loads `{}`", self.install.at),
            "move it to `.github/copilot-instructions.md`".into(),
        )
        .filter(|_| is_lost)
    }
}

/// "Read the nearest AGENTS.md" sends an agent to all of them.
fn speaks_of_nested_hubs(document: &Document) -> bool {
    let mut blocks = document.blocks.iter().map(|block| document.source(block));
    blocks.any(|block| block.contains("AGENTS.md") && NESTED.found_in(block))
}

/// A skill is `.claude/skills/NAME/SKILL.md`, exactly.
fn misplaced_skills<'a>(sources: &'a Sources, inventory: &'a Inventory) -> impl Iterator<Item = Finding> + 'a {
    let tree = sources.tree();
    tree.under(".claude/skills").map(|id| tree.path(id)).filter_map(move |file| {
        let is_flat = path::parent(file) == ".claude/skills" && file.ends_with(".md");
        let is_miscased = path::parent(path::parent(file)) == ".claude/skills"
            && path::file_name(file).eq_ignore_ascii_case("skill.md")
            && !file.ends_with("SKILL.md");
        let better = path::child(if is_flat { file.strip_suffix(".md")? } else { path::parent(file) }, "SKILL.md");
        let has_header = || {
            sources
                .glance_at_markdown(file)
                .is_ok_and(|document| ["name", "description"].iter().any(|key| field(&document, key).is_some()))
        };
        let is_lost =
            (is_miscased || (is_flat && has_header())) && !tree.has_file(&better) && !is_named(inventory, file, file);
        let finding = never_loaded(
            file,
            format!("Claude Code looks for `.claude/skills/NAME/SKILL.md`, so it does not find `{file}`"),
            format!("move it to `{better}`"),
        );
        is_lost.then(|| Finding { cause: Some("a skill must be `.claude/skills/NAME/SKILL.md`".into()), ..finding })
    })
}

/// Such a hub loads on a file system that ignores letter case, and nowhere else.
fn miscased_hubs(sources: &Sources) -> impl Iterator<Item = Finding> {
    let tree = sources.tree();
    tree.children("").into_iter().filter_map(|file| {
        let hub = dialect::miscased_hub(file).filter(|hub| !tree.has_file(hub))?;
        Some(never_loaded(
            file,
            format!("agents look for `{hub}`, so on Linux none loads `{file}`"),
            format!("rename it with `git mv {file} {hub}`"),
        ))
    })
}
