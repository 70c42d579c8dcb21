//! A GitLab Code Quality report, which a merge request shows beside its diff.

use serde_json::{Value, json};

use super::printable;
use crate::model::finding::{Finding, Level};

pub fn render(findings: &[&Finding]) -> String {
    super::json::pretty(&findings.iter().map(|finding| issue(finding)).collect::<Vec<_>>())
}

fn issue(finding: &Finding) -> Value {
    let severity = match finding.level {
        Level::Error => "major",
        Level::Warning => "minor",
        Level::Info => "info",
    };
    json!({
        "description": printable(&finding.message),
        "check_name": finding.code.name(),
        "fingerprint": finding.id,
        "severity": severity,
        "location": {"path": &*finding.place.file, "lines": {"begin": finding.place.line.max(1)}},
    })
}
