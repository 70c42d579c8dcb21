//! GitHub Actions workflow commands, which become annotations on a pull request.

use super::printable;
use crate::model::finding::{Band, Finding, Level};
use crate::model::place::Place;

/// An annotation for each finding that is not expected, then a plain list: GitHub shows only ten of each level.
pub fn render(findings: &[&Finding]) -> String {
    let shown = || findings.iter().filter(|finding| finding.band != Band::Expected);
    let listed = shown().map(|finding| {
        let (level, code) = (finding.level.name(), finding.code.name());
        log_line(&format!("{level}[{code}] {}: {}", finding.place, finding.message))
    });
    shown().map(|finding| annotation(finding)).chain(listed).collect()
}

/// A line that the runner cannot take for a command. `text` must open with kg's own words.
pub fn log_line(text: &str) -> String {
    // The runner obeys the older `##[command]` form anywhere in a line.
    printable(text).replace("##[", "## [") + "\n"
}

fn annotation(finding: &Finding) -> String {
    let command = if finding.level == Level::Info { "notice" } else { finding.level.name() };
    let related = finding.related.iter().map(|related| format!("{}: {}", related.place, related.label));
    let help = (!finding.help.is_empty()).then(|| format!("help: {}", finding.help));
    let lines: Vec<String> =
        std::iter::once(finding.message.clone()).chain(related).chain(help).map(|line| data(&line)).collect();
    format!(
        "::{command} file={},{},title={}::{}\n",
        data(&finding.place.file).replace(':', "%3A").replace(',', "%2C"),
        position(&finding.place),
        finding.code.name(),
        lines.join("%0A")
    )
}

/// GitHub takes columns only within one line, and counts the last character as the end.
fn position(place: &Place) -> String {
    let line = place.line.max(1);
    if place.bytes().is_empty() {
        return format!("line={line}");
    }
    if place.end_line > line {
        return format!("line={line},endLine={}", place.end_line);
    }
    format!("line={line},col={},endColumn={}", place.column(), place.end_column() - 1)
}

fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}
