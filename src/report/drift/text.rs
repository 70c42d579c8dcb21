//! `kg drift` for people: what is new in full, and the rest in a line each.

use owo_colors::OwoColorize;

use super::{brief, level, tally};
use crate::analysis::Analysis;
use crate::drift::Drift;
use crate::drift::changes::Changes;
use crate::drift::upgrade::Upgrade;
use crate::model::counted;
use crate::model::extractor::GraphStatus;
use crate::model::finding::{Finding, Level};
use crate::records::rules::graph_changed;
use crate::report::snippet::Snippets;
use crate::report::{github, printable};

/// A structured diff with more entries than this reads better as a list than as snippets.
const MOST_DEVIATIONS_IN_FULL: usize = 5;

/// `now` is `None` where nothing is left to check. `against` names the earlier run.
pub fn render(drift: &Drift, now: Option<&Analysis>, against: &str) -> String {
    let is_deviation = |finding: &Finding| finding.code == graph_changed::CODE;
    let many = drift.new.iter().filter(|finding| is_deviation(finding)).count() > MOST_DEVIATIONS_IN_FULL;
    let snippets = now.map(Snippets::new);
    let (mut full, mut listed) = (String::new(), String::new());
    for finding in &drift.new {
        match snippets.as_ref().filter(|_| !(many && is_deviation(finding))) {
            Some(snippets) => full += &snippets.render(finding),
            None => listed += &format!("  {} {}\n", level(finding.level), brief(finding)),
        }
    }
    if many {
        listed += "  help: ledger a change with an [[allow]] whose subject is the quoted node or edge\n";
    }
    let fixed: String =
        drift.fixed.iter().map(|finding| format!("  {} {}\n", "fixed".green(), brief(finding))).collect();
    let excuses: String = excuses(drift).map(|excuse| format!("  {}\n", printable(&excuse))).collect();
    let upgrade: String = upgrade(&drift.upgrade).map(|line| format!("  {}\n", printable(&line))).collect();
    let sections =
        [("NEW", full + &listed), ("FIXED", fixed), ("NEWLY ALLOWED", excuses), ("SEEN BY A NEWER KG", upgrade)];
    let sections = sections.into_iter().filter(|(_, body)| !body.is_empty());
    let sections = sections.map(|(title, body)| format!("{}\n{}\n\n", title.bold(), body.trim_end()));
    sections.chain(summary(drift, now, against).map(|line| printable(&line) + "\n")).collect()
}

/// Annotations for what is new, then the rest as lines of the log.
pub fn render_for_github(drift: &Drift, now: Option<&Analysis>, against: &str) -> String {
    let excuses = excuses(drift).map(|excuse| format!("newly allowed: {excuse}"));
    let excuses = excuses.chain(upgrade(&drift.upgrade).map(|line| format!("seen by a newer kg: {line}")));
    let lines: String = excuses.chain(summary(drift, now, against)).map(|line| github::log_line(&line)).collect();
    github::render(&drift.new.iter().collect::<Vec<_>>()) + &lines
}

fn excuses(drift: &Drift) -> impl Iterator<Item = String> {
    let allowed = drift.allowed.iter().map(|allowance| {
        let file = allowance.file.as_ref().map(|file| format!(" in {file}")).unwrap_or_default();
        format!("{} `{}`{file}: {}", allowance.code, allowance.subject, allowance.reason)
    });
    let lowered = drift
        .lowered
        .iter()
        .map(|it| format!("{} is now {} in [levels]", it.code, it.level.map_or("off", Level::name)));
    allowed.chain(lowered).chain(drift.excluded.iter().map(|glob| format!("`{glob}` is now excluded")))
}

fn upgrade(upgrade: &Upgrade) -> impl Iterator<Item = String> {
    let line = |word: &str, it: &Finding| format!("{word} {} {}: {}", it.code.name(), it.place, it.message);
    let found = upgrade.found.iter().map(move |finding| line(finding.level.name(), finding));
    let withdrawn = upgrade.withdrawn.iter().map(move |finding| line("no longer reported", finding));
    let statements =
        (upgrade.statements > 0).then(|| format!("{} in the graph", counted(upgrade.statements, "difference")));
    let record = &upgrade.record;
    let help = (!upgrade.is_empty())
        .then(|| format!("help: an older kg made the record, so these fail nothing; `{record}` records them"));
    found.chain(withdrawn).chain(statements).chain(help)
}

fn summary(drift: &Drift, now: Option<&Analysis>, against: &str) -> impl Iterator<Item = String> {
    let verdict = format!("drift against {against}: {}", tally(&drift.new));
    let verdict = match (now, drift.status) {
        (None, _) => format!("{verdict}; no instruction file is left to check"),
        (_, GraphStatus::Broken) => format!("{verdict}; the graph is broken, so not all was compared (see `kg check`)"),
        _ => format!("{verdict}, {} fixed, {} unchanged", drift.fixed.len(), drift.unchanged),
    };
    let changes = drift.changes.as_ref().filter(|_| drift.status != GraphStatus::Broken);
    changes.map(count_changes).into_iter().chain([verdict])
}

fn count_changes(changes: &Changes) -> String {
    format!(
        "graph: nodes +{} -{}, edges +{} -{} and {} changed",
        changes.nodes_added.len(),
        changes.nodes_removed.len(),
        changes.edges_added.len(),
        changes.edges_removed.len(),
        changes.edges_changed.len()
    )
}
