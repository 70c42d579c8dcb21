//! Which sentences are claims.

use super::*;

fn is_claim(repo: &Repo, text: &str) -> bool {
    let graph = repo.stage("AGENTS.md", format!("# Rules\n\n{text}\n")).graph();
    graph["edges"].as_array().unwrap().iter().any(|edge| edge["type"] == "claims_checked_by")
}

#[test]
fn a_rule_may_name_its_guard_in_many_ways() {
    let repo = claiming(&[("Makefile", "lint:\n\tsh scripts/check.sh\n"), (WORKFLOW, &workflow("true"))]);
    let claims = [
        "This is enforced by `scripts/check.sh`.",
        "This is **enforced in CI** by `make lint`.",
        "Guarded by scripts/check.sh.",
        "It is machine-checked by [the script](scripts/check.sh).",
        "Checked by `bash scripts/check.sh --all` on every push.",
        "Enforced by the tab finder (`scripts/check.sh`).",
        "Enforced by the `ci.yml` workflow.",
        "`scripts/check.sh` enforces this.",
        "`check.sh` (added in May) fails the build on a tab.",
        "CI runs `make lint`.",
        "`make lint` runs in CI.",
        "The pre-commit hook delegates to `scripts/check.sh`.",
        "**Enforcement:** `scripts/check.sh`",
        "These rules are enforced by:\n\n- `scripts/check.sh`",
        "| Rule | Enforced by |\n|---|---|\n| No tabs | `make lint` |",
        "Never use tabs; this is enforced by\n`scripts/check.sh`.",
        "Do not use tabs (enforced by `scripts/check.sh`).",
        "No tabs, enforced by `scripts/check.sh`.",
        "The pipeline enforces all of the checks below.\n\n| Rule | Script |\n|---|---|\n| No tabs | `scripts/check.sh` |",
        "These run in CI:\n\n- **Tabs**: `make lint`",
        "The following are enforced by the pre-commit hook.\n\n1. `scripts/check.sh`, which finds tabs",
    ];
    let missed: Vec<_> = claims.into_iter().filter(|text| !is_claim(&repo, text)).collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn advice_history_and_product_code_are_no_claims() {
    let repo = claiming(&[
        ("Makefile", "lint:\n\tsh scripts/check.sh\n"),
        (".eslintrc.cjs", "module.exports = {};\n"),
        ("src/schema.ts", "export {};\n"),
    ]);
    let others = [
        "Run `scripts/check.sh` before you push.",
        "`make lint` checks formatting.",
        "This can be checked by `scripts/check.sh`.",
        "Changes are verified with `make lint`.",
        "This is not enforced by `scripts/check.sh`.",
        "This is no longer enforced by `scripts/check.sh`.",
        "This was enforced by `scripts/check.sh`.",
        "This will be enforced by `scripts/check.sh`.",
        "This is checked by `scripts/check.sh`, which you start by hand.",
        "Enforced by the compiler, see `scripts/check.sh`.",
        "Enforced by review. `scripts/check.sh` lists the tabs.",
        "Naming is enforced by `.eslintrc.cjs`.",
        "Input is validated by `src/schema.ts`.",
        "```\nEnforced by `scripts/check.sh`.\n```",
        "<!-- Enforced by `scripts/check.sh`. -->",
        "Run these before CI does:\n\n- `make lint`",
        "CI runs some of these:\n\n- `make lint`",
        "CI does not run these:\n\n- `make lint`",
        "CI enforces these rules:\n\n- `scripts/check.sh` must stay POSIX\n- Run `make lint` first",
        "CI enforces these:\n\n| Rule | Fix |\n|---|---|\n| No tabs | `make lint` |",
        "CI runs these:\n\n| Script | When |\n|---|---|\n| `make lint` | Manual |",
        "| Command | Purpose |\n|---|---|\n| `make lint` | Finds tabs |",
    ];
    let taken: Vec<_> = others.into_iter().filter(|text| is_claim(&repo, text)).collect();
    assert!(taken.is_empty(), "{taken:#?}");
}

#[test]
fn a_claim_in_prose_warns_and_can_be_allowed() {
    let repo = claiming(&[]);
    assert_eq!(findings(&repo), ["warning named_but_not_invoked scripts/check.sh"]);
    repo.kg(&["check"]).exits(0);
    repo.stage("kg.toml", "[[allow]]\ncode = \"named_but_not_invoked\"\nsubject = \"scripts/check.sh\"\nreason = \"Runs on the server.\"\n");
    assert!(repo.defects().is_empty());
}

#[test]
fn without_a_claim_no_workflow_is_read() {
    let graph = Repo::with(&[("AGENTS.md", "Be brief.\n"), (WORKFLOW, "on: [unclosed\n")]).graph();
    assert_eq!(graph["graph_status"], "healthy");
    assert!(!graph["extractors"].to_string().contains("guards"));
}
