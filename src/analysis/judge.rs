//! Levels, the ledger and inline comments are applied here, and nowhere else.

use std::collections::HashMap;

use crate::config::{Allow, Config};
use crate::model::code::Code;
use crate::model::extractor::{Extractor, Fault, GraphStatus, ParserStatus};
use crate::model::finding::{Band, Finding, Level};
use crate::model::silencer::Silencer;
use crate::sources::Sources;

/// Codes that only a comparison with a baseline can raise, so only it can call their entries stale.
pub const DRIFT_ONLY: [Code; 3] = [Code::FrozenSurface, Code::LockedFieldChanged, Code::GraphChanged];

/// Classifies findings, and remembers which entries of the ledger were needed.
pub struct Ledger<'a> {
    config: &'a Config,
    by_subject: HashMap<&'a str, Vec<usize>>,
    used: Vec<bool>,
}

impl<'a> Ledger<'a> {
    pub fn new(config: &'a Config) -> Self {
        let mut by_subject: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, allow) in config.allows.iter().enumerate() {
            by_subject.entry(&allow.subject).or_default().push(index);
        }
        Self { config, by_subject, used: vec![false; config.allows.len()] }
    }

    /// The finding at its configured level, or as expected if it is excused; `None` if its code is off.
    pub fn classify(&mut self, mut finding: Finding) -> Option<Finding> {
        for &index in self.by_subject.get(finding.subject.as_str()).into_iter().flatten() {
            let allow = &self.config.allows[index];
            if allow.excuses(&finding) {
                self.used[index] = true;
                finding.allowed = Some(allow.reason.clone());
            }
        }
        if let Some(level) = self.config.levels.get(&finding.code) {
            // A note beside a defect code, such as undocumented braces, is no defect to raise.
            let is_aside = finding.band != finding.code.about().band;
            let level = (*level)?;
            if !is_aside {
                finding.level = level;
                finding.band = if level == Level::Info { Band::Expected } else { Band::Defect };
            }
        }
        Some(if finding.allowed.is_some() { finding.expected() } else { finding })
    }

    /// A `stale_allow` for each unused entry that `judged` says this run could have needed.
    pub fn stale(&mut self, judged: impl Fn(&Allow) -> bool) -> Vec<Finding> {
        let unused = self.config.allows.iter().zip(&self.used).filter(|(allow, used)| !**used && judged(allow));
        let stale: Vec<Finding> = unused
            .map(|(allow, _)| {
                let message = format!(
                    "this entry allows `{}` for `{}`, and there is no such finding",
                    allow.code.name(),
                    allow.subject
                );
                Finding::new(Code::StaleAllow, &allow.subject, allow.place.clone(), message)
                    .identified_by(&[allow.code.name(), &allow.subject])
                    .help("remove the entry, or correct its `code` and `subject`")
            })
            .collect();
        stale.into_iter().filter_map(|finding| self.classify(finding)).collect()
    }
}

/// Returns the judged findings, and the uncertain ones that nothing excuses.
pub(super) fn run(
    sources: &Sources,
    config: &Config,
    silencers: &[Silencer],
    extractors: &[Extractor],
    findings: Vec<Finding>,
    uncertain: Vec<Finding>,
) -> (Vec<Finding>, Vec<Finding>) {
    let mut ledger = Ledger::new(config);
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
    let mut findings: Vec<Finding> = findings.into_iter().filter_map(&mut classify).collect();
    let mut uncertain: Vec<Finding> =
        uncertain.into_iter().filter_map(&mut classify).filter(|finding| finding.band == Band::Defect).collect();

    // A broken extractor hides findings, and with them the need for their entries.
    if GraphStatus::of(extractors) != GraphStatus::Broken {
        let read: Vec<String> = sources.read_so_far().into_iter().map(|(path, _)| path).collect();
        let unread = |file: &String| sources.tree().has_file(file) && read.binary_search(file).is_err();
        findings.extend(ledger.stale(|allow| {
            let for_all_docs = allow.code == Code::Dangling && allow.file.as_ref().is_some_and(unread);
            !DRIFT_ONLY.contains(&allow.code) && allow.code != Code::DeletedInWorktree && !for_all_docs
        }));
        let unused = silencers.iter().zip(silenced).filter(|(_, used)| !used);
        findings.extend(unused.filter_map(|(silencer, _)| ledger.classify(stale_comment(silencer))));
    }
    findings.extend(
        extractors.iter().flat_map(|extractor| extractor.faults.iter().map(|fault| parser_failure(extractor, fault))),
    );
    order(&mut findings);
    order(&mut uncertain);
    (findings, uncertain)
}

fn stale_comment(silencer: &Silencer) -> Finding {
    let code = silencer.code.name();
    let message = format!("this comment allows `{code}`, and there is no such finding here");
    Finding::new(Code::StaleAllow, silencer.subject.as_deref().unwrap_or(code), silencer.place.clone(), message)
        .help("remove the comment, or move it to the line that it excuses")
}

fn parser_failure(extractor: &Extractor, fault: &Fault) -> Finding {
    let level = if fault.status == ParserStatus::Degraded { Level::Warning } else { Level::Error };
    Finding::new(
        Code::ParserFailure,
        &*fault.place.file,
        fault.place.clone(),
        format!("{}: {}", fault.status.name(), fault.reason),
    )
    .identified_by(&[&extractor.source, &fault.place.file, fault.status.name(), &fault.raw])
    .level(level)
    .help(&fault.help)
}

/// Sorts findings for the report, and numbers the ids of repeats.
pub fn order(findings: &mut Vec<Finding>) {
    findings.sort_by(|a, b| {
        (a.band, a.level, &a.place, a.code, &a.id, &a.message, &a.used_at)
            .cmp(&(b.band, b.level, &b.place, b.code, &b.id, &b.message, &b.used_at))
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
