//! What only the earlier run can show to be lost.

use serde_json::json;

use crate::harness::Repo;
use crate::layer::*;

const HEADER: &str = "| Paths | Rule |\n|---|---|\n";

fn row(name: &str) -> String {
    format!("| `src/{name}/**` | `.claude/rules/{name}.md` |\n")
}

/// A map that kg finds by its content, of notes that the agent loads by itself.
fn discovered() -> Repo {
    let repo = Repo::with(&[("src/jobs/main.js", "")]);
    let names = ["api", "db", "ui"];
    for name in names {
        repo.stage(&format!("src/{name}/main.js"), "");
        repo.stage(
            &format!(".claude/rules/{name}.md"),
            format!("---\npaths:\n  - \"src/{name}/**\"\n---\nBe brief.\n"),
        );
    }
    repo.stage("CLAUDE.md", format!("# Shop\n\n{HEADER}{}", names.map(row).concat()));
    repo
}

fn claim_jobs(repo: &Repo) {
    repo.edit(".claude/rules/db.md", "paths:\n", "paths:\n  - \"src/jobs/**\"\n");
}

#[test]
fn a_note_that_loses_its_row_is_drift() {
    let repo = discovered();
    claim_jobs(&repo);
    record(&repo);
    repo.edit("CLAUDE.md", &row("db"), "");
    assert_eq!(repo.defects(), [""; 0]);
    let report = drift(&repo, &[], 0);
    assert_eq!(listed(&report["new"]), ["warning claimed_but_not_routed src/db/**"]);
    assert_eq!((&report["new"][0]["line"], &report["fixed"]), (&json!(4), &json!([])));
    repo.stage("kg.toml", allow("claimed_but_not_routed", "src/db/**"));
    assert_eq!(drift(&repo, &[], 0)["new"], json!([]));
    repo.remove("kg.toml").remove(".claude/rules/db.md");
    assert_eq!(drift(&repo, &[], 0)["new"], json!([]));
}

#[test]
fn a_lost_row_that_check_reports_is_told_once() {
    let repo = clean();
    record(&repo);
    repo.edit("CLAUDE.md", STORE_ROW, "");
    let new = listed(&drift(&repo, &[], 11)["new"]);
    assert_eq!((new.len(), new.iter().any(|it| it.starts_with("warning"))), (repo.defects().len(), false), "{new:?}");
}

#[test]
fn a_map_may_move_to_another_file() {
    let repo = discovered();
    record(&repo);
    repo.git(&["mv", "CLAUDE.md", "AGENTS.md"]);
    repo.stage("CLAUDE.md", "@AGENTS.md\n");
    assert_no_drift(&repo, &[]);
}

#[test]
fn what_vanishes_with_an_extractor_is_not_fixed() {
    let repo = discovered();
    claim_jobs(&repo);
    record(&repo);
    repo.stage("CLAUDE.md", "# Shop\n\nBe kind.\n");
    let report = drift(&repo, &[], 11);
    assert_eq!(listed(&report["new"]), ["error graph_changed CLAUDE.md#retrieval-map"]);
    assert_eq!(report["fixed"], json!([]));
}

#[test]
fn an_excluded_file_is_listed_and_its_findings_are_not_fixed() {
    let repo = discovered();
    claim_jobs(&repo);
    record(&repo);
    repo.stage("kg.toml", "exclude = [\".claude/rules/db.md\", \"old\", \"!old/kept\"]\n");
    let report = drift(&repo, &[], 0);
    assert_eq!((&report["excluded"], &report["fixed"]), (&json!([".claude/rules/db.md", "old"]), &json!([])));
    repo.kg(&["drift", "--update"]).prints("NEWLY ALLOWED").prints("`.claude/rules/db.md` is now excluded");
    assert_no_drift(&repo, &[]);
    repo.edit("kg.toml", ", \"!old/kept\"", "");
    assert_eq!(drift(&repo, &[], 0)["excluded"], json!(["old/kept"]));
}

#[test]
fn a_path_that_was_never_tracked_has_not_stopped_resolving() {
    let repo = clean();
    repo.stage(".gitignore", "planning/\n");
    repo.edit("CLAUDE.md", STORE_ROW, "| `src/store.js` · `planning/` | `rules/store.md` |\n");
    repo.edit("CLAUDE.md", "# Shop\n", "# Shop\n\nDrafts go in `planning/`.\n");
    record(&repo);
    repo.edit("CLAUDE.md", " · `planning/`", "");
    assert_eq!(drift(&repo, &[], 0)["new"], json!([]));
}

#[test]
fn a_pointer_table_that_is_no_longer_read_is_drift() {
    let repo = clean();
    let tables = "\n| Need | Where to look |\n|---|---|\n| Carts | `src/cart.js` |\n\n\
                  | File | What to update |\n|---|---|\n| `src/mail.js` | The templates |\n";
    repo.stage("CLAUDE.md", repo.read("CLAUDE.md") + tables);
    record(&repo);
    assert_no_drift(&repo, &[]);
    repo.edit("CLAUDE.md", "Where to look", "Location");
    assert_eq!(listed(&drift(&repo, &[], 0)["new"]), ["warning graph_changed CLAUDE.md#pointers"]);
    repo.kg(&["drift"]).prints("Need | Where to look");
    repo.stage("kg.toml", "[retrieval]\npointers = [[\"Need\", \"Location\"], [\"File\", \"What to update\"]]\n");
    assert_no_drift(&repo, &[]);
}
