//! Skills, subagents, hooks, servers and plugins, through the real binary and real git repositories.

mod scripts;
mod skills;
mod subagents;

use crate::harness::Repo;
use serde_json::Value;

const NONE: [&str; 0] = [];
const HUB: (&str, &str) = ("CLAUDE.md", "Weigh the flour.\n");
const SKILL: &str = "---\ndescription: Helps to bake.\n---\nWork by weight.\n";

/// The one defect, which must be a warning.
#[track_caller]
fn only(repo: &Repo) -> Value {
    let report = repo.kg(&["check", "--format", "json"]).exits(0).json();
    let defects: Vec<&Value> =
        report["findings"].as_array().unwrap().iter().filter(|it| it["band"] == "defect").collect();
    assert_eq!(defects.len(), 1, "{defects:#?}");
    assert_eq!(defects[0]["level"], "warning");
    defects[0].clone()
}

#[track_caller]
fn says(finding: &Value, field: &str, text: &str) {
    assert!(finding[field].as_str().unwrap().contains(text), "{finding:#}");
}
