//! Front matter that the agent does not read as its author meant.

use std::ops::Range;

use crate::agents::dialect::Dialect;
use crate::agents::rule_header::{field, scope_key, setting};
use crate::loading::loads::Loading;
use crate::model::agent::Agent;
use crate::model::code::SCOPE_IGNORED;
use crate::model::finding::Finding;
use crate::model::pattern::{expand_braces, split_outside_brackets};
use crate::prose::words::SCOPE_KEYS;
use crate::rule::{About, Context, Example, Rule};
use crate::syntax::data::{Data, Field, Value};
use crate::syntax::front_matter;
use crate::syntax::markdown::Document;

pub static RULE: Rule<Loading> = Rule {
    about: About {
        code: SCOPE_IGNORED,
        kind: None,
        why: "The key belongs to another agent, or its value has a form that this agent drops. The rule is then \
            always on, or never attached.",
        remedy: "Use the key and form that the finding's help gives.",
        example: Example {
            given: &[("src/api/user.ts", "")],
            before: &[(".claude/rules/api.md", "---\nglobs: [\"src/api/**\"]\n---\nValidate every input.\n")],
            after: &[(".claude/rules/api.md", "---\npaths: [\"src/api/**\"]\n---\nValidate every input.\n")],
        },
    },
    check,
};

fn check(context: &Context<'_>, _: &Loading) -> Vec<Finding> {
    let mut findings = Vec::new();
    for member in context.inventory.members.values() {
        let Some(document) = &member.document else { continue };
        for install in &member.installs {
            if let Dialect::Rule(agent) = install.dialect {
                let rule = RuleFile { document, agent };
                findings.extend(rule.displaced_header().or_else(|| rule.foreign_key()).or_else(|| rule.unread_value()));
            }
        }
    }
    findings
}

struct RuleFile<'a> {
    document: &'a Document,
    agent: Agent,
}

impl RuleFile<'_> {
    fn finding(&self, subject: &str, range: &Range<usize>, message: String, help: String) -> Option<Finding> {
        let finding = Finding::new(SCOPE_IGNORED, subject, self.document.place(range), &message)
            .note(self.document.path())
            .help(help);
        Some(Finding { cause: Some(message), ..finding })
    }

    fn on_field(&self, field: &Field, message: &str, help: String) -> Option<Finding> {
        self.finding(&field.key, &(field.key_range.start..field.value.range.end), message.to_owned(), help)
    }

    /// What happens to a rule whose scope the agent does not see.
    fn effect(&self) -> &'static str {
        match self.agent {
            Agent::Cursor | Agent::Copilot | Agent::Windsurf => "the rule is never attached by path",
            _ => "the rule is always on",
        }
    }

    /// Front matter that does not open the file, or is never closed, is body text.
    fn displaced_header(&self) -> Option<Finding> {
        let (text, key) = (&self.document.text, scope_key(self.agent));
        let mut lines = text
            .content
            .lines()
            .take(40)
            .skip_while(|line| line.trim().is_empty() || line.starts_with('#') || line.starts_with("<!--"));
        let fence = lines.next().filter(|line| line.trim_end() == "---" && self.document.front_matter.is_none())?;
        lines
            .take_while(|line| line.trim_end() != "---")
            .find(|line| line.strip_prefix(key).is_some_and(|rest| rest.starts_with(':')))?;
        let is_closed = front_matter::locate(&text.content[text.range_of(fence).start..]).is_some();
        let (fault, help) = if is_closed {
            ("does not open the file", "make `---` the first line")
        } else {
            ("is never closed", "end it with a line of `---`")
        };
        self.finding(
            key,
            &text.range_of(fence),
            format!("this front matter {fault}, so {}", self.effect()),
            help.to_owned(),
        )
    }

    fn foreign_key(&self) -> Option<Finding> {
        let own = scope_key(self.agent);
        let is_scope =
            |field: &&Field| globs(&field.value).iter().any(|glob| !matches!(*glob, "*" | "**" | "**/*" | "**/*.*"));
        let is_foreign = |field: &&Field| {
            field.key != own
                && (SCOPE_KEYS.iter().any(|key| key.eq_ignore_ascii_case(&field.key))
                    || matches!(field.key.as_str(), "path" | "glob" | "apply_to"))
        };
        let foreign = self.document.front_matter.as_ref()?.value.fields().iter().filter(is_foreign).find(is_scope)?;
        let is_meant_always = setting(self.document, "alwaysApply") == Some("true") && self.agent != Agent::Copilot;
        let message =
            format!("{} scopes a rule by `{own}`, not by `{}`, so {}", self.agent.title(), foreign.key, self.effect());
        self.on_field(foreign, &message, format!("rename the key to `{own}`"))
            .filter(|_| field(self.document, own).is_none() && !is_meant_always)
    }

    fn unread_value(&self) -> Option<Finding> {
        let own = field(self.document, scope_key(self.agent));
        let invalid = self.document.front_matter.as_ref()?.error.as_ref();
        if self.agent == Agent::Kiro || self.agent == Agent::Windsurf {
            return self.mode_mismatch(own);
        }
        let own = own.filter(|own| !globs(&own.value).is_empty())?;
        let (written, list) = (self.document.text.slice(&own.value.range), globs(&own.value));
        let is_list = matches!(own.value.data, Data::List(_));
        let as_list = format!("write `{}: {list:?}`", own.key);
        match (self.agent, invalid) {
            (Agent::Cursor, _) => self.cursor_value(own, written, &list),
            (Agent::Copilot, _) if is_list => self.on_field(
                own,
                "VS Code drops an `applyTo` that is a list, so the rule is never attached by path",
                format!("write `applyTo: {:?}`", list.join(",")),
            ),
            (Agent::Copilot, Some(_)) if written.starts_with('{') => self.on_field(
                own,
                "VS Code drops an unquoted `applyTo` that starts with `{`",
                format!("write `applyTo: {written:?}`"),
            ),
            (Agent::Copilot, Some(_)) if written.matches('"').count() > 2 => self.on_field(
                own,
                "VS Code keeps only the first quoted glob of `applyTo`",
                format!("write `applyTo: {:?}`", list.join(",")),
            ),
            (Agent::Copilot, _) => None,
            (_, Some(error)) => {
                let message = format!(
                    "this front matter is not valid YAML, so {} may discard it and keep the rule always on",
                    self.agent.title()
                );
                let is_in_scope = (own.key_range.start
                    ..=own.value.range.end.max(own.value.items().last().map_or(0, |last| last.range.end)))
                    .contains(&error.offset);
                let help = if is_in_scope {
                    as_list
                } else {
                    format!("mend line {}: {error}", self.document.text.line_of(error.offset))
                };
                self.on_field(own, &message, help)
            }
            (Agent::Cline, _) if !is_list => {
                self.on_field(own, "Cline reads `paths` only as a list, so the rule is always on", as_list)
            }
            (Agent::Cline, _) if list.iter().any(|glob| glob.starts_with('!')) => self.on_field(
                own,
                "to Cline any one pattern suffices, so a `!` entry widens the scope",
                "remove the `!` entry, and name only the files that you want".into(),
            ),
            (Agent::Continue, _) if !is_list && list.len() > 1 => {
                self.on_field(own, "Continue reads a string as one glob, commas and all", as_list)
            }
            _ => None,
        }
    }

    fn cursor_value(&self, own: &Field, written: &str, list: &[&str]) -> Option<Finding> {
        if setting(self.document, "alwaysApply") == Some("true") {
            return None;
        }
        let expanded: Vec<String> = list.iter().flat_map(|glob| expand_braces(glob).unwrap_or_default()).collect();
        let help = format!("write `globs: {}`", expanded.join(","));
        match &own.value.data {
            Data::List(_) => self.on_field(own, "Cursor is reported to see no globs in a list", help),
            _ if written.starts_with(['"', '\'']) => {
                self.on_field(own, "Cursor is reported to keep the quotes as part of the glob", help)
            }
            _ if expanded.len() > list.len() => {
                self.on_field(own, "Cursor does not document braces in a glob", help).map(Finding::expected)
            }
            _ => None,
        }
    }

    /// Kiro and Windsurf read the globs only in the mode that asks for them.
    fn mode_mismatch(&self, own: Option<&Field>) -> Option<Finding> {
        let (mode_key, matching) =
            if self.agent == Agent::Kiro { ("inclusion", "fileMatch") } else { ("trigger", "glob") };
        let (mode, key) = (field(self.document, mode_key), scope_key(self.agent));
        match (mode, own.filter(|own| !globs(&own.value).is_empty())) {
            (Some(mode), None) if mode.value.text() == Some(matching) => self.on_field(
                mode,
                &format!("`{mode_key}: {matching}` has no `{key}`, so nothing matches"),
                format!("add `{key}`"),
            ),
            (Some(mode), _)
                if self.agent == Agent::Kiro
                    && !matches!(mode.value.text(), Some("always" | "fileMatch" | "manual" | "auto")) =>
            {
                self.on_field(
                    mode,
                    "Kiro does not know this `inclusion`",
                    "write `always`, `fileMatch`, `manual` or `auto`".into(),
                )
            }
            (None, Some(own)) if self.agent == Agent::Kiro => self.on_field(
                own,
                "without `inclusion: fileMatch`, Kiro keeps the rule always on",
                "add `inclusion: fileMatch`".into(),
            ),
            _ => None,
        }
    }
}

fn globs(value: &Value) -> Vec<&str> {
    let listed = value.items().iter().filter_map(Value::text).flat_map(split_outside_brackets);
    listed.map(|glob| glob.trim().trim_matches(['"', '\''])).filter(|glob| !glob.is_empty()).collect()
}
