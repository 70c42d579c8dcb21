//! A small clean layer, and the faults that the tests put into it.

use serde_json::Value;

use crate::harness::Repo;

pub const BASELINE: &str = ".kg/baseline.json";
pub const API_ROW: &str = "| `src/api.js` | `rules/api.md` |\n";
pub const STORE_ROW: &str = "| `src/store.js` | `rules/store.md` |\n";

pub const FILES: [(&str, &str); 8] = [
    (
        "CLAUDE.md",
        "# Shop\n\n## Retrieval map\n\n| If you are touching | Also read |\n|---|---|\n\
         | `src/api.js` | `rules/api.md` |\n| `src/store.js` | `rules/store.md` |\n",
    ),
    (
        "rules/api.md",
        "# API\n\n> **Load this when touching:** `src/api.js`\n>\n> Universal rules live in `CLAUDE.md`.\n\nKeep handlers thin.\n",
    ),
    (
        "rules/store.md",
        "# Store\n\n> **Load this when touching:** `src/store.js`\n>\n> Universal rules live in `CLAUDE.md`.\n\nMigrate first.\n",
    ),
    ("src/api.js", "export {};\n"),
    ("src/store.js", "export {};\n"),
    ("src/cart.js", "export {};\n"),
    ("src/mail.js", "export {};\n"),
    (".gitignore", "library/*.md\n"),
];

pub fn clean() -> Repo {
    Repo::with(&FILES)
}

/// Adds one error: the API note claims `file`, and the map does not route it.
pub fn claim(repo: &Repo, file: &str) {
    repo.edit("rules/api.md", "`src/api.js`", &format!("`src/api.js` · `{file}`"));
}

pub fn unclaim(repo: &Repo, file: &str) {
    repo.edit("rules/api.md", &format!(" · `{file}`"), "");
}

/// Adds one warning.
pub fn dead_link(repo: &Repo) {
    repo.stage("rules/store.md", repo.read("rules/store.md") + "\nRead [the schema](../docs/schema.md) too.\n");
}

/// Breaks the graph: the map no longer parses.
pub fn break_map(repo: &Repo) {
    repo.edit("CLAUDE.md", "| If you are touching | Also read |\n|---|---|\n", "");
}

pub fn allow(code: &str, subject: &str) -> String {
    format!("\n[[allow]]\ncode = \"{code}\"\nsubject = \"{subject}\"\nreason = \"Agreed in review.\"\n")
}

/// A list of findings, each as `level code subject`.
pub fn listed(findings: &Value) -> Vec<String> {
    let line = |finding: &Value| ["level", "code", "subject"].map(|field| finding[field].as_str().unwrap()).join(" ");
    findings.as_array().unwrap().iter().map(line).collect()
}

/// The JSON of `kg drift`, which must exit with `code`.
#[track_caller]
pub fn drift(repo: &Repo, flags: &[&str], code: i32) -> Value {
    repo.kg(&[&["drift", "--format", "json"], flags].concat()).exits(code).json()
}

#[track_caller]
pub fn assert_no_drift(repo: &Repo, flags: &[&str]) {
    let report = drift(repo, flags, 0);
    for list in ["new", "fixed", "allowed", "lowered", "excluded"] {
        assert_eq!(report[list], serde_json::json!([]), "{list}");
    }
}

pub fn record(repo: &Repo) {
    repo.kg(&["baseline"]).exits(0);
}
