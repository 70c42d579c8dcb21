//! Levels, the ledger and inline comments are applied here, and nowhere else.

use std::collections::HashMap;

use super::registry;
use super::rules::deleted_in_worktree;
use super::rules::stale_allow::Unused;
use crate::config::Allow;
use crate::model::code::DANGLING;
use crate::model::extractor::GraphStatus;
use crate::model::finding::{Band, Finding, Level};
use crate::model::silencer::Silencer;
use crate::rule::Context;

/// Classifies findings, and remembers which entries of the ledger were needed.
pub struct Ledger<'a> {
    context: Context<'a>,
    by_subject: HashMap<&'a str, Vec<usize>>,
    used: Vec<bool>,
}

impl<'a> Ledger<'a> {
    pub fn new(context: Context<'a>) -> Self {
        let config = context.config;
        let mut by_subject: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, allow) in config.allows.iter().enumerate() {
            by_subject.entry(&allow.subject).or_default().push(index);
        }
        Self { context, by_subject, used: vec![false; config.allows.len()] }
    }

    /// The finding at its configured level, or as expected if it is excused; `None` if its code is off.
    pub fn classify(&mut self, mut finding: Finding) -> Option<Finding> {
        for &index in self.by_subject.get(finding.subject.as_str()).into_iter().flatten() {
            let allow = &self.context.config.allows[index];
            if allow.excuses(&finding) {
                self.used[index] = true;
                finding.allowed = Some(allow.reason.clone());
            }
        }
        if let Some(level) = self.context.config.level_of(finding.selector()) {
            // A note beside a defect code, such as undocumented braces, is no defect to raise.
            let is_aside = finding.band != finding.code.band;
            let level = level?;
            if !is_aside {
                finding.level = level;
                finding.band = if level == Level::Info { Band::Expected } else { Band::Defect };
            }
        }
        Some(if finding.allowed.is_some() { finding.expected() } else { finding })
    }

    /// A `stale_allow` for each unused entry that `judged` says this run could have needed.
    pub fn stale(&mut self, judged: impl Fn(&Allow) -> bool) -> Vec<Finding> {
        let unused = self.context.config.allows.iter().zip(&self.used).filter(|(allow, used)| !**used && judged(allow));
        self.report(&Unused { entries: unused.map(|(allow, _)| allow.clone()).collect(), ..Unused::default() })
    }

    fn report(&mut self, unused: &Unused) -> Vec<Finding> {
        registry::run(&self.context, &[unused]).into_iter().filter_map(|finding| self.classify(finding)).collect()
    }
}

/// Returns the judged findings, and the uncertain ones that nothing excuses.
pub(super) fn run(
    context: Context<'_>,
    silencers: &[Silencer],
    status: GraphStatus,
    findings: Vec<Finding>,
    uncertain: Vec<Finding>,
) -> (Vec<Finding>, Vec<Finding>) {
    let mut ledger = Ledger::new(context);
    let sources = context.sources;
    let mut silenced = vec![false; silencers.len()];
    let mut by_line: HashMap<(std::sync::Arc<str>, u32), Vec<usize>> = HashMap::new();
    for (index, silencer) in silencers.iter().enumerate() {
        silencer
            .lines
            .clone()
            .for_each(|line| by_line.entry((silencer.place.file.clone(), line)).or_default().push(index));
    }
    let mut classify = |mut finding: Finding| {
        let places = std::iter::once(&finding.place).chain(&finding.used_at);
        for &index in places.filter_map(|place| by_line.get(&(place.file.clone(), place.line))).flatten() {
            if silencers[index].excuses(&finding) {
                silenced[index] = true;
                finding.allowed = Some(silencers[index].reason.clone());
            }
        }
        ledger.classify(finding)
    };
    // Nothing excuses a parser failure.
    let judge = |finding: Finding| if finding.band == Band::Parser { Some(finding) } else { classify(finding) };
    let mut findings: Vec<Finding> = findings.into_iter().filter_map(judge).collect();
    let mut uncertain: Vec<Finding> =
        uncertain.into_iter().filter_map(&mut classify).filter(|finding| finding.band == Band::Defect).collect();

    // A broken extractor hides findings, and with them the need for their entries.
    if status != GraphStatus::Broken {
        let read: Vec<String> = sources.read_so_far().into_iter().map(|(path, _)| path).collect();
        let unread = |file: &String| sources.tree().has_file(file) && read.binary_search(file).is_err();
        findings.extend(ledger.stale(|allow| {
            let for_all_docs = allow.code == DANGLING && allow.file.as_ref().is_some_and(unread);
            !registry::needs_earlier_run(allow.code) && allow.code != deleted_in_worktree::CODE && !for_all_docs
        }));
        let unused = silencers.iter().zip(silenced).filter(|(_, used)| !used);
        let comments = unused.map(|(silencer, _)| silencer.clone()).collect();
        findings.extend(ledger.report(&Unused { comments, ..Unused::default() }));
    }
    order(&mut findings);
    order(&mut uncertain);
    (findings, uncertain)
}

/// Sorts findings for the report, and numbers the ids of repeats.
pub fn order(findings: &mut Vec<Finding>) {
    findings.sort_by(|a, b| {
        let rank = |finding: &Finding| registry::CODES.rank(finding.code);
        (a.band, a.level, &a.place)
            .cmp(&(b.band, b.level, &b.place))
            .then_with(|| rank(a).cmp(&rank(b)))
            .then_with(|| (&a.id, &a.message, &a.used_at).cmp(&(&b.id, &b.message, &b.used_at)))
    });
    findings.dedup_by(|a, b| a.id == b.id && a.place == b.place && a.message == b.message && a.used_at == b.used_at);
    let mut seen: HashMap<String, usize> = HashMap::new();
    for finding in findings {
        let count = seen.entry(finding.id.clone()).or_default();
        *count += 1;
        if *count > 1 {
            finding.id = format!("{}-{count}", finding.id);
        }
    }
}
