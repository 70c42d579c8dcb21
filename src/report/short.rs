//! One line for each finding, in the form that editors and `grep` read.

use super::printable;
use crate::model::finding::Finding;

pub fn render(findings: &[&Finding]) -> String {
    let line = |Finding { place, level, code, message, .. }: &Finding| {
        printable(&format!("{place}:{}: {}[{}] {message}", place.column(), level.name(), code.name())) + "\n"
    };
    findings.iter().map(|finding| line(finding)).collect()
}
