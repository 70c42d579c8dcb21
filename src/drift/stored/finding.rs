//! A finding in a baseline or a report.

use serde::{Deserialize, Serialize};

use crate::analysis::registry;
use crate::model::code::Selector;
use crate::model::finding::{Band, Finding, Level, Owner};
use crate::model::place::Place;

/// Messages are not written: they can hold line numbers and counts. A report has them.
#[derive(Serialize, Deserialize)]
pub struct StoredFinding {
    pub file: String,
    code: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    subject: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    band: Band,
    level: Level,
    owner: Owner,
    id: String,
    #[serde(default, skip_serializing)]
    line: Option<u32>,
    #[serde(default, skip_serializing)]
    message: Option<String>,
    #[serde(default, skip_serializing)]
    allowed: Option<String>,
    #[serde(default, skip_serializing)]
    related: Vec<Grouped>,
}

/// A related place. With a subject, it is another finding that the report folded into this one.
#[derive(Deserialize)]
struct Grouped {
    file: String,
    line: Option<u32>,
    subject: Option<String>,
}

impl StoredFinding {
    pub fn of(finding: &Finding) -> Self {
        Self {
            file: finding.place.file.to_string(),
            code: finding.code.name().to_owned(),
            kind: finding.kind.map(str::to_owned),
            subject: finding.subject.clone(),
            note: finding.note.clone(),
            band: finding.band,
            level: finding.level,
            owner: finding.owner,
            id: finding.id.clone(),
            line: None,
            message: None,
            allowed: None,
            related: Vec::new(),
        }
    }

    /// None for a code or kind of a later kg: this one cannot raise it, so it cannot call it fixed.
    pub fn into_findings(self) -> Vec<Finding> {
        let Some(Selector { code, kind }) = registry::CODES.get(&self.code, self.kind.as_deref()) else {
            return Vec::new();
        };
        let at = |file: &str, line: Option<u32>, subject: &str| {
            let note = self.note.as_ref().filter(|note| *note != file).map(|note| format!(" and `{note}`"));
            let message = format!("was reported for `{subject}`{}", note.unwrap_or_default());
            Finding {
                kind,
                band: self.band,
                level: self.level,
                owner: self.owner,
                note: self.note.clone(),
                allowed: self.allowed.clone(),
                ..Finding::new(code, subject, Place::line(file, line.unwrap_or(1)), message)
            }
        };
        let own = at(&self.file, self.line, &self.subject);
        let own = Finding { id: self.id.clone(), message: self.message.clone().unwrap_or(own.message.clone()), ..own };
        let grouped = self.related.iter().filter_map(|it| Some(at(&it.file, it.line, it.subject.as_ref()?)));
        std::iter::once(own).chain(grouped).collect()
    }
}
