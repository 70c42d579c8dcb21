//! Front matter that the agent does not read as its author meant.

use std::ops::Range;

use crate::agents::dialect::Dialect;
use crate::agents::glob::Start;
use crate::agents::profile;
use crate::agents::rule_header::{self, Fault, Header, Spelling, extent, field, meant};
use crate::agents::selection::Selection;
use crate::agents::tuning::Setting;
use crate::loading::loads::Loading;
use crate::model::agent::Agent;
use crate::model::code::SCOPE_IGNORED;
use crate::model::finding::Finding;
use crate::model::fix::Fix;
use crate::model::path;
use crate::model::pattern::{Pattern, expand_braces};
use crate::model::tree::Tree;
use crate::prose::note_source::NoteSource;
use crate::prose::segments::Token;
use crate::prose::words::SCOPE_KEYS;
use crate::rule::{About, Context, Example, Rule};
use crate::syntax::data::Field;
use crate::syntax::front_matter;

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

/// How far down a file its displaced front matter is looked for.
const LINES_SEARCHED: usize = 40;

fn check(context: &Context<'_>, loading: &Loading) -> Vec<Finding> {
    let mut findings = Vec::new();
    for member in context.inventory.members.values() {
        let Some(document) = &member.document else { continue };
        for install in &member.installs {
            let Dialect::Rule(agent) = install.dialect else { continue };
            let Some(format) = profile::of(agent).rule_format.filter(|_| loading.reported.contains(&agent)) else {
                continue;
            };
            let rule = RuleFile { header: Header { document, format }, agent };
            let fault =
                || rule.foreign_key().or_else(|| (format.fault)(&rule.header)).map(|fault| rule.of_fault(fault));
            findings.extend(rule.displaced_header().or_else(fault));
            findings.extend(rule.globs_from_the_root(context.sources.tree(), &install.base));
        }
    }
    let selections = context.inventory.settings.selections.iter();
    for selection in selections.filter(|selection| loading.reported.contains(&selection.agent)) {
        findings.extend(selection.tuning.idle_excludes.iter().filter_map(|glob| idle_exclusion(selection, glob)));
    }
    findings
}

/// An exclusion that is written from the root, where the agent matches absolute paths.
fn idle_exclusion(selection: &Selection, Setting { text, place }: &Setting) -> Option<Finding> {
    let glob = text.trim_start_matches("./");
    let pattern = Pattern::new(glob).ok()?;
    let kept = selection.candidates.iter().find(|file| file.skipped.is_none() && pattern.matches(&file.at))?;
    let message = format!(
        "{} matches an exclusion against absolute paths, so `{text}` does not exclude `{}`",
        selection.agent.title(),
        kept.at
    );
    let help = format!("write `**/{glob}`");
    let fix = Fix::new(&help).replacing(place, format!("**/{glob}"));
    Some(Finding { fix: Some(fix), ..Finding::new(SCOPE_IGNORED, text, place.clone(), message).help(help) })
}

struct RuleFile<'a> {
    header: Header<'a>,
    agent: Agent,
}

impl<'a> RuleFile<'a> {
    fn finding(&self, subject: &str, range: &Range<usize>, message: String, help: String) -> Finding {
        let document = self.header.document;
        let finding =
            Finding::new(SCOPE_IGNORED, subject, document.place(range), &message).note(document.path()).help(help);
        finding.caused_by(message)
    }

    fn of_fault(&self, Fault { field, message, help, rewrite, is_remark }: Fault<'_>) -> Finding {
        let document = self.header.document;
        let finding = self.finding(&field.key, &(field.key_range.start..field.value.range.end), message, help);
        if is_remark {
            return finding.expected();
        }
        let whole = document.place(&extent(document, field));
        let fix = rewrite.map(|rewrite| Fix::new(&finding.help).replacing(&whole, rewrite));
        Finding { fix, ..finding }
    }

    /// Front matter that does not open the file, or is never closed, is body text.
    fn displaced_header(&self) -> Option<Finding> {
        let (text, key) =
            (&self.header.document.text, self.header.format.key.filter(|_| !self.header.format.needs_header)?);
        let mut lines = text
            .content
            .lines()
            .take(LINES_SEARCHED)
            .skip_while(|line| line.trim().is_empty() || line.starts_with('#') || line.starts_with("<!--"));
        let fence =
            lines.next().filter(|line| line.trim_end() == "---" && self.header.document.front_matter.is_none())?;
        lines
            .take_while(|line| line.trim_end() != "---")
            .find(|line| line.strip_prefix(key).is_some_and(|rest| rest.starts_with(':')))?;
        let is_closed = front_matter::locate(&text.content[text.range_of(fence).start..]).is_some();
        let (fault, help) = if is_closed {
            ("does not open the file", "make `---` the first line")
        } else {
            ("is never closed", "end it with a line of `---`")
        };
        Some(self.finding(
            key,
            &text.range_of(fence),
            format!("this front matter {fault}, so {}", self.header.format.unscoped),
            help.to_owned(),
        ))
    }

    fn foreign_key(&self) -> Option<Fault<'a>> {
        let Header { document, format } = self.header;
        let own = format.key.filter(|_| self.header.own_field().is_none())?;
        // Copilot's rules have no way to say this but `applyTo`, so there it excuses nothing.
        let can_be_always_on = !matches!(format.spelling, Spelling::QuotedCommas);
        if self.header.setting("alwaysApply") == Some("true") && can_be_always_on {
            return None;
        }
        let is_scope =
            |field: &&Field| meant(&field.value).iter().any(|glob| !matches!(*glob, "*" | "**" | "**/*" | "**/*.*"));
        let is_foreign = |field: &&Field| {
            SCOPE_KEYS.iter().any(|key| key.eq_ignore_ascii_case(&field.key))
                || matches!(field.key.as_str(), "path" | "glob" | "apply_to")
        };
        let foreign = document.front_matter.as_ref()?.value.fields().iter().filter(is_foreign).find(is_scope)?;
        let message = format!(
            "{} scopes a rule by `{own}`, not by `{}`, so {}",
            self.agent.title(),
            foreign.key,
            format.unscoped
        );
        let globs: Vec<String> = match format.spelling {
            Spelling::BareCommas => {
                meant(&foreign.value).iter().flat_map(|glob| expand_braces(glob).unwrap_or_default()).collect()
            }
            Spelling::List | Spelling::QuotedCommas => meant(&foreign.value).into_iter().map(str::to_owned).collect(),
        };
        let mode =
            format.mode.filter(|(key, _)| field(document, key).is_none()).map(|(key, mode)| format!("{key}: {mode}\n"));
        let rewrite = Some(mode.unwrap_or_default() + &format.spell(&globs));
        Some(Fault { rewrite, ..Fault::new(foreign, message, format!("rename the key to `{own}`")) })
    }

    /// The globs of a rule in a subfolder that repeat that folder, where they start in it.
    fn globs_from_the_root(&self, tree: &Tree, base: &str) -> Vec<Finding> {
        let Header { document, format } = self.header;
        if base.is_empty() || format.globs.nested_start != Start::OwnFolder || self.header.own_field().is_none() {
            return Vec::new();
        }
        let is_live = |glob: &str| format.globs.pattern(glob, base).is_ok_and(|it| it.each_file(tree).next().is_some());
        let report = |token: Token| {
            let rest = path::below(&token.text, base)
                .filter(|rest| !token.excepted && !is_live(&token.text) && is_live(rest))?;
            let message = format!(
                "{} starts the globs of this rule at `{base}/`, so this one matches nothing",
                self.agent.title()
            );
            let finding = self.finding(&token.text, &token.place.bytes(), message, format!("write `{rest}`"));
            // Unquoted, a glob that starts with `*` is not YAML.
            let is_quoted = document.text.content[..token.place.bytes().start].ends_with(['"', '\'']);
            let fix = Fix::new(&finding.help).replacing(&token.place, rest);
            Some(Finding { fix: (is_quoted || !rest.starts_with(['*', '{', '['])).then_some(fix), ..finding })
        };
        rule_header::read(NoteSource::new(document), Some(self.agent)).tokens.into_iter().filter_map(report).collect()
    }
}
