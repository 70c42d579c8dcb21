//! What only the earlier run can show to be lost.

use serde_json::json;

use super::layer::*;
use crate::harness::Repo;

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
    assert_eq!((&drift(&repo, &[], 0)["new"], repo.defects()), (&json!([]), vec![]));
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

#[test]
fn rows_that_no_longer_meet_their_notes_are_drift() {
    let repo = discovered();
    record(&repo);
    let rotated = [("api", "db"), ("db", "ui"), ("ui", "api")];
    let rotated = rotated.map(|(scope, note)| format!("| `src/{scope}/**` | `.claude/rules/{note}.md` |\n"));
    repo.stage("CLAUDE.md", format!("# Shop\n\n{HEADER}{}", rotated.concat()));
    let new = listed(&drift(&repo, &["--fail-on", "warning"], 11)["new"]);
    for name in ["api", "db", "ui"] {
        let told = new.iter().filter(|it| it.ends_with(&format!("claimed_but_not_routed src/{name}/**")));
        assert_eq!(told.count(), 1, "{new:?}");
    }
}

#[test]
fn a_rename_that_leaves_the_whole_map_behind_is_drift() {
    let repo = discovered();
    record(&repo);
    repo.git(&["mv", "src", "app"]);
    for name in ["api", "db", "ui"] {
        repo.edit(&format!(".claude/rules/{name}.md"), "src/", "app/");
    }
    let new = listed(&drift(&repo, &["--fail-on", "warning"], 11)["new"]);
    assert_eq!(new.iter().filter(|it| it.ends_with("claimed_but_not_routed app/db/**")).count(), 1, "{new:?}");
}

#[test]
fn a_glob_that_used_to_match_is_dead() {
    let repo = clean();
    repo.stage("src/view.tsx", "");
    repo.stage(".claude/rules/ui.md", "---\npaths: [\"src/*.tsx\", \"src/*.vue\", \"src/cart.js\"]\n---\nBe brief.\n");
    record(&repo);
    repo.remove("src/view.tsx").stage("src/parts/view.tsx", "");
    assert_eq!(listed(&drift(&repo, &["--update"], 0)["new"]), ["warning dead_scope src/*.tsx"]);
    assert_no_drift(&repo, &[]);
}

#[test]
fn the_last_sentence_about_a_check_may_go() {
    let repo = discovered();
    let (hub, job) = (repo.read("CLAUDE.md"), "on: push\njobs:\n  a:\n    steps:\n      - run: scripts/lint.sh\n");
    repo.stage("scripts/lint.sh", "#!/bin/sh\n").stage(".github/workflows/ci.yml", job);
    repo.stage("CLAUDE.md", format!("{hub}\nNo tabs. Enforced by `scripts/lint.sh`.\n"));
    record(&repo);
    assert!(repo.read(BASELINE).contains("guards#claims"));
    repo.stage("CLAUDE.md", hub);
    assert_no_drift(&repo, &[]);
}

#[test]
fn mending_a_linked_document_loses_no_extractor() {
    let repo = discovered();
    repo.stage("docs/one.md", "# One\n").stage("docs/two.md", b"# Caf\xe9\n");
    repo.stage("CLAUDE.md", repo.read("CLAUDE.md") + "\nRead [one](docs/one.md) and [two](docs/two.md).\n");
    record(&repo);
    assert!(repo.read(BASELINE).contains("documents#links"));
    repo.stage("docs/two.md", "# Two\n");
    assert_eq!(drift(&repo, &[], 0)["new"], json!([]));
}

#[test]
fn the_loss_of_an_extractor_of_many_files_is_placed_at_the_hub() {
    let repo = discovered();
    repo.stage("CLAUDE.md", "# Shop\n\nBe kind.\n");
    record(&repo);
    repo.git(&["mv", ".claude", "claude"]);
    let gone = drift(&repo, &[], 11)["new"][0].clone();
    assert_eq!((&gone["subject"], &gone["file"]), (&json!("notes#front-matter"), &json!("CLAUDE.md")));
    repo.git(&["rm", "-rfq", "claude"]);
    assert_eq!(drift(&repo, &[], 0)["new"], json!([]), "notes may be deleted");
}

#[test]
fn an_allowance_for_what_only_drift_raises_is_not_stale_in_check() {
    let repo = Repo::with(&[("CLAUDE.md", "Prices come from `rates.json`.\n"), ("rates.json", "{}"), ("main.c", "")]);
    record(&repo);
    repo.remove("rates.json");
    assert_eq!(listed(&drift(&repo, &[], 0)["new"]), ["warning dangling_explicit_reference rates.json"]);
    repo.stage("kg.toml", allow("dangling_explicit_reference", "rates.json"));
    assert_eq!(listed(&drift(&repo, &[], 0)["new"]), [""; 0]);
    assert_eq!(repo.defects(), [""; 0]);
}

#[test]
fn a_baseline_accepts_a_symbol_that_the_code_has_lost() {
    let repo = Repo::with(&[("CLAUDE.md", "Call `ringUp()` last.\n"), ("till.js", "function ringUp() {}\n")]);
    record(&repo);
    repo.git(&["add", "-A"]);
    repo.commit("Start");
    repo.stage("till.js", "function total() {}\n").commit("Rename");
    assert_eq!(listed(&drift(&repo, &[], 0)["new"]), ["warning stale_symbol ringUp"]);
    record(&repo);
    assert_no_drift(&repo, &[]);
}
