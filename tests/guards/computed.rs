//! A computed command makes unknown only what it could run.

use super::*;

const RUNS_A_LIST: &str =
    "const { execSync } = require('child_process');\nfor (const step of steps()) execSync(step);\n";

#[test]
fn its_words_must_come_from_somewhere() {
    let repo = claiming(&[(WORKFLOW, &workflow("bash tools/release.sh"))]);
    assert_outcomes(
        &repo,
        "tools/release.sh",
        &[
            ("PACKER=$(command -v upx)\n$PACKER --best", "not_invoked"),
            ("for step in $(ls docs); do $step; done", "not_invoked"),
            ("for step in $(ls scripts); do $step; done", "unknown"),
            ("$PACKER --best", "unknown"),
            ("ls\nif ( then", "not_invoked"),
            ("ls\nif ( then scripts/check.sh", "unknown"),
        ],
    );
}

#[test]
fn a_list_of_commands_may_name_the_guard() {
    let repo = claiming(&[(WORKFLOW, &workflow("node tools/all.js")), ("tools/all.js", RUNS_A_LIST)]);
    let lists = [(r#"["scripts/check.sh"]"#, "unknown"), (r#"["make tabs"]"#, "not_invoked")];
    assert_outcomes(&repo, "tools/steps.json", &lists);
    assert_eq!(outcome(repo.stage("Makefile", "tabs:\n\tsh scripts/check.sh\n")), "unknown");
    assert_eq!(outcome(repo.stage("tools/steps.json", "[]")), "not_invoked");
}

#[test]
fn a_matrix_holds_its_own_commands() {
    let matrix = |command: &str| {
        format!(
            "on: push\njobs:\n  a:\n    strategy: {{matrix: {{do: ['{command}']}}}}\n    steps:\n      - run: ${{{{ matrix.do }}}}\n"
        )
    };
    let cases = [
        (matrix("cargo fmt"), "not_invoked"),
        (matrix("sh scripts/check.sh"), "unknown"),
        (workflow("${{ vars.CHECK }}"), "unknown"),
    ];
    assert_outcomes(&claiming(&[]), WORKFLOW, &cases);
}

#[test]
fn ruling_one_out_is_never_an_error() {
    let pin = ("kg.toml", "[[guards.filter]]\nguard = \"scripts/check.sh\"\n");
    let repo = claiming(&[pin, (WORKFLOW, &workflow("node tools/all.js")), ("tools/all.js", RUNS_A_LIST)]);
    assert_eq!(findings(&repo), ["warning named_but_not_invoked scripts/check.sh"]);
    assert_eq!(findings(repo.stage("tools/all.js", "done();\n")), ["error named_but_not_invoked scripts/check.sh"]);
}
