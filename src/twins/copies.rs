//! One fault in several copies of a text is one finding, and it belongs to the copy that people edit.

use std::collections::HashMap;
use std::sync::Arc;

use super::likeness;
use crate::instructions::generated::{Generated, Origin};
use crate::model::finding::{Band, Finding, Owner, Related, fnv};

use crate::model::path;
use crate::model::place::Place;
use crate::rule::Context;
use crate::syntax::text::Text;

/// So much of a line tells it from its neighbours. One line can hold thousands of findings.
const LINE_BYTES: usize = 256;

/// Tells each finding in a generated file where its line comes from.
pub fn point_to_sources(context: &Context<'_>, findings: &mut [Finding]) {
    let mut files = Files::new(context);
    for finding in findings {
        if let Some(origin) = files.origin(finding) {
            point_to_source(finding, &origin);
        }
    }
}

/// The indexes of the findings that copies share, in groups. The copy that people edit comes first in each.
pub fn groups(context: &Context<'_>, findings: &[Finding]) -> Vec<Vec<Copy>> {
    let mut files = Files::new(context);
    let origins: Vec<Option<Origin>> = findings.iter().map(|finding| files.origin(finding)).collect();
    let in_order = |group: Vec<usize>| {
        let mut copies: Vec<Copy> =
            group.into_iter().map(|index| Copy { is_generated: origins[index].is_some(), index }).collect();
        copies.sort_unstable();
        copies
    };
    files.groups(findings, &origins).into_iter().map(in_order).collect()
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Copy {
    pub is_generated: bool,
    pub index: usize,
}

fn point_to_source(finding: &mut Finding, origin: &Origin) {
    if let (Some(source), Some(line)) = (&origin.source, origin.line) {
        let place = Place::line(source, line);
        finding.related.insert(0, Related { place, label: "generated from this line".into(), subject: None });
    }
    let advice = origin.advice(&finding.place.file);
    finding.help = if finding.help.is_empty() { advice } else { format!("{}; {advice}", finding.help) };
}

struct Files<'a> {
    context: &'a Context<'a>,
    generated: HashMap<Arc<str>, Option<Generated>>,
    prints: HashMap<String, u64>,
}

impl<'a> Files<'a> {
    fn new(context: &'a Context<'a>) -> Self {
        Self { context, generated: HashMap::new(), prints: HashMap::new() }
    }

    /// `None` for a finding that is no defect in a document.
    fn text(&self, finding: &Finding) -> Option<Arc<Text>> {
        let file = &*finding.place.file;
        let is_document = path::is_markdown(file) || self.context.inventory.members.contains_key(file);
        (is_document && finding.band == Band::Defect).then(|| self.context.sources.peek(file).ok())?
    }

    fn origin(&mut self, finding: &Finding) -> Option<Origin> {
        let (sources, file) = (self.context.sources, &finding.place.file);
        self.text(finding)?;
        let generated = self.generated.entry(file.clone()).or_insert_with(|| Generated::read(sources, file));
        generated.as_ref()?.origin(sources, finding.place.line)
    }

    /// The findings that say the same of the same line, in files that are copies of each other.
    fn groups(&mut self, findings: &[Finding], origins: &[Option<Origin>]) -> Vec<Vec<usize>> {
        let mut by_line: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, finding) in findings.iter().enumerate() {
            // A finding about a file as a whole, or about how an agent loads it, is that copy's own.
            let is_own = finding.owner == Owner::Source || finding.subject == *finding.place.file;
            let Some(text) = self.text(finding).filter(|_| !is_own) else { continue };
            let line = text.line(finding.place.line);
            let said = if finding.owner == Owner::Prose { "" } else { &finding.message };
            let text = fnv(line.bytes().take(LINE_BYTES).chain(said.replace(&*finding.place.file, "").bytes()));
            by_line.entry((finding.selector(), finding.level, &finding.subject, text)).or_default().push(index);
        }
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for alike in by_line.into_values().filter(|alike| alike.len() > 1) {
            let mut by_text: HashMap<u64, Vec<usize>> = HashMap::new();
            for index in alike {
                // A generated line is a copy of its source's, whatever else the two files hold.
                let source = origins[index].as_ref().filter(|it| it.line.is_some()).and_then(|it| it.source.as_deref());
                by_text.entry(self.print(source.unwrap_or(&findings[index].place.file))).or_default().push(index);
            }
            groups.extend(by_text.into_values());
        }
        groups
    }

    /// The same for twins and copies.
    fn print(&mut self, file: &str) -> u64 {
        let sources = self.context.sources;
        *self.prints.entry(file.to_owned()).or_insert_with(|| {
            let Ok(text) = sources.peek(file) else { return fnv(file.bytes()) };
            fnv(likeness::lines(&text.content).iter().flat_map(|line| [0].into_iter().chain(line.key.bytes())))
        })
    }
}
