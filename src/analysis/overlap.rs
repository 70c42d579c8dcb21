//! One fault is one finding, though two features may each see it.

use std::collections::HashSet;

use crate::instructions::Inventory;
use crate::model::code::DANGLING;
use crate::model::finding::Finding;
use crate::model::path;
use crate::records::rules::missing_target;
use crate::routing::Routing;
use crate::routing::statements::lost_notes;
use crate::twins::rules::invented_path;

pub fn drop_repeats(inventory: &Inventory, routing: &Routing, findings: &mut Vec<Finding>) {
    drop_links_that_records_own(findings);
    invented_path::drop_repeats(findings);
    // A pinned source that is gone is one `parser_failure`, however many places name it.
    let lost: HashSet<&str> = lost_notes(&routing.maps).collect();
    let is_lost = |subject: &str| {
        lost.contains(subject) || inventory.members.get(subject).is_some_and(|member| member.document.is_none())
    };
    findings.retain(|finding| finding.code != DANGLING || !is_lost(&finding.subject));
}

/// A record's `$links` edge has reported the same dead link already.
fn drop_links_that_records_own(findings: &mut Vec<Finding>) {
    let key = |finding: &Finding| {
        (
            finding.place.file.clone(),
            finding.place.line,
            path::file_name(finding.subject.split('#').next().unwrap_or("")).to_owned(),
        )
    };
    let owned: HashSet<_> = findings.iter().filter(|finding| finding.code == missing_target::CODE).map(key).collect();
    findings.retain(|finding| owned.is_empty() || finding.code != DANGLING || !owned.contains(&key(finding)));
}
