//! SARIF 2.1.0, with the fields that GitHub code scanning needs.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::explanation::Explanation;
use super::printable;
use crate::model::code::Code;
use crate::model::finding::{Band, Finding, Level};
use crate::model::place::Place;

/// All but a URI's unreserved characters and its slashes.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// One run. Expected findings are left out: code scanning would open an alert for each.
pub fn render(findings: &[&Finding]) -> String {
    let shown = || findings.iter().filter(|finding| finding.band != Band::Expected);
    let codes: Vec<Code> = shown().map(|finding| finding.code).collect::<BTreeSet<_>>().into_iter().collect();
    let results = shown().map(|finding| result(finding, codes.partition_point(|code| *code < finding.code)));
    super::json::pretty(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "kg",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": codes.iter().copied().map(rule).collect::<Vec<_>>(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Vec<_>>(),
        }],
    }))
}

fn rule(code: Code) -> Value {
    let about = Explanation::from(code);
    json!({
        "id": code.name(),
        "shortDescription": {"text": code.summary},
        "fullDescription": {"text": about.detail},
        "help": {"text": about.remedy},
        "defaultConfiguration": {"level": level(code.level)},
    })
}

fn result(finding: &Finding, rule_index: usize) -> Value {
    let related = finding.related.iter().enumerate().map(|(index, related)| {
        let label = if related.label.is_empty() { "related" } else { &related.label };
        json!({"id": index + 1, "physicalLocation": location(&related.place), "message": {"text": printable(label)}})
    });
    let help = if finding.help.is_empty() { String::new() } else { format!("\nhelp: {}", printable(&finding.help)) };
    json!({
        "ruleId": finding.code.name(),
        "ruleIndex": rule_index,
        "level": level(finding.level),
        "message": {"text": printable(&finding.message) + &help},
        "locations": [{"physicalLocation": location(&finding.place)}],
        "relatedLocations": related.collect::<Vec<_>>(),
        // GitHub computes `primaryLocationLineHash` itself, and warns of one that differs.
        "partialFingerprints": {"findingId/v1": finding.id},
    })
}

fn location(place: &Place) -> Value {
    let mut region = json!({"startLine": place.line.max(1), "endLine": place.end_line.max(1)});
    let stored = place.stored_bytes();
    if !stored.is_empty() {
        region["startColumn"] = place.column().into();
        region["endColumn"] = place.end_column().into();
        region["byteOffset"] = stored.start.into();
        region["byteLength"] = stored.len().into();
    }
    json!({
        "artifactLocation": {"uri": utf8_percent_encode(&place.file, ESCAPED).to_string()},
        "region": region,
    })
}

fn level(level: Level) -> &'static str {
    if level == Level::Info { "note" } else { level.name() }
}
