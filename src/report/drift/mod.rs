//! Renderings of a comparison between runs, and of the commands that guard a repository.

pub mod advice;
pub mod golden;
pub mod history;
pub mod json;
pub mod push;
pub mod text;

use owo_colors::OwoColorize;

use super::printable;
use crate::model::counted;
use crate::model::finding::{Finding, Level};

/// A finding on one line, without its level: `code file:line: message`.
fn brief(finding: &Finding) -> String {
    let place = &finding.place;
    let whole_file = place.line <= 1 && place.bytes().is_empty();
    let place = if whole_file { place.file.to_string() } else { place.to_string() };
    format!("{} {}: {}", finding.code.name().bold(), printable(&place), printable(&finding.message))
}

fn level(level: Level) -> String {
    match level {
        Level::Error => level.name().red().bold().to_string(),
        _ => level.name().yellow().bold().to_string(),
    }
}

/// "2 new errors and 1 new warning".
fn tally(new: &[Finding]) -> String {
    let count = |level: Level| (new.iter().filter(|finding| finding.level == level).count(), level);
    let parts = [Level::Error, Level::Warning].map(count).into_iter().filter(|(count, _)| *count > 0);
    let parts: Vec<String> = parts.map(|(count, level)| counted(count, &format!("new {}", level.name()))).collect();
    if parts.is_empty() { "nothing new".to_owned() } else { parts.join(" and ") }
}
