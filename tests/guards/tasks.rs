//! package.json, Makefiles and justfiles.

use super::*;

#[test]
fn package_scripts() {
    let repo = claiming(&[(WORKFLOW, &workflow("npm run verify"))]);
    let cases = [
        (r#""verify": "pnpm tabs", "tabs": "sh scripts/check.sh""#, "blocks"),
        (r#""verify": "true", "preverify": "sh scripts/check.sh""#, "blocks"),
        (r#""verify": "run-s lint:*", "lint:tabs": "sh scripts/check.sh""#, "blocks"),
        (r#""verify": "yarn tabs || true", "tabs": "sh scripts/check.sh""#, "swallowed"),
        (r#""verify": "npm run verify", "tabs": "sh scripts/check.sh""#, "not_invoked"),
        (r#""verify": "npm run $TASK", "tabs": "sh scripts/check.sh""#, "unknown"),
        (r#""verify": ["#, "unknown"),
    ];
    assert_outcomes(
        &repo,
        "package.json",
        &cases.map(|(scripts, outcome)| (format!("{{\"scripts\": {{{scripts}}}}}"), outcome)),
    );
}

#[test]
fn a_workspace_package() {
    let package = r#"{"scripts": {"tabs": "sh ../scripts/check.sh"}}"#;
    let repo = claiming(&[("package.json", "{}"), ("web/package.json", package)]);
    let cases = [
        ("npm --prefix web run tabs", "blocks"),
        ("cd web\nnpm run tabs", "blocks"),
        ("pnpm -r tabs", "blocks"),
        ("pnpm --filter site run tabs", "unknown"),
        ("npm run tabs", "not_invoked"),
    ];
    assert_outcomes(&repo, WORKFLOW, &cases.map(|(script, outcome)| (workflow(script), outcome)));
}

#[test]
fn make() {
    let repo = claiming(&[(WORKFLOW, &workflow("make -j 2 verify")), ("rules.mk", "tabs:\n\tsh scripts/check.sh\n")]);
    assert_outcomes(
        &repo,
        "Makefile",
        &[
            ("DIR := scripts\nverify: tabs ## all\ntabs:\n\t@sh \\\n\t  $(DIR)/check.sh\n", "blocks"),
            ("include rules.mk\nverify:\n\t$(MAKE) tabs\n", "blocks"),
            ("verify:\n\t-sh scripts/check.sh\n", "swallowed"),
            ("verify:\n\t@echo scripts/check.sh\n\t# scripts/check.sh\ntabs:\n\tsh scripts/check.sh\n", "not_invoked"),
            ("verify:\n\t$(CHECK)\n", "unknown"),
            ("include vendor.mk\nall:\n\ttrue\n", "unknown"),
            ("", "unknown"),
        ],
    );
}

#[test]
fn just() {
    let repo = claiming(&[(WORKFLOW, &workflow("just verify"))]);
    assert_outcomes(
        &repo,
        "justfile",
        &[
            (
                "dir := \"scripts\"\nverify: (tabs \"a\")\n\n[private]\ntabs mode=\"a:b\":\n  sh {{dir}}/check.sh {{mode}}\n",
                "blocks",
            ),
            ("alias verify := tabs\ntabs:\n  -sh scripts/check.sh\n", "swallowed"),
            ("verify:\n  true\ntabs:\n  sh scripts/check.sh\n", "not_invoked"),
        ],
    );
}

#[test]
fn a_task_whose_work_is_done_anyway_is_no_defect() {
    let files =
        [("AGENTS.md", "Enforced by `make lint`.\n"), ("Makefile", "lint:\n\tcargo clippy\n"), ("src/a.txt", "a\n")];
    let cases = [("make lint", "blocks"), ("cargo clippy --all", "unknown"), ("cargo build", "not_invoked")];
    assert_outcomes(&Repo::with(&files), WORKFLOW, &cases.map(|(script, outcome)| (workflow(script), outcome)));
}

#[test]
fn other_ways_to_start_a_script() {
    let package = r#"{"scripts": {"tabs": "sh scripts/check.sh", "postinstall": "npm run tabs"}}"#;
    let cases = [
        ("node --run tabs", "blocks"),
        ("npx concurrently -n a,b 'npm:ta*' 'echo b'", "blocks"),
        ("yarn --immutable", "blocks"),
        ("yarn --version", "not_invoked"),
    ];
    let repo = claiming(&[("package.json", package)]);
    assert_outcomes(&repo, WORKFLOW, &cases.map(|(script, outcome)| (workflow(script), outcome)));
    let recipes = "list:\n  true\n[default]\ntabs:\n  sh scripts/check.sh\n";
    assert_eq!(outcome(&claiming(&[(WORKFLOW, &workflow("just")), ("justfile", recipes)])), "blocks");
}

#[test]
fn make_can_lose_a_failure() {
    let recipe = "tabs:\n\tsh scripts/check.sh\n\techo done\n";
    let repo = claiming(&[(WORKFLOW, &workflow("make tabs"))]);
    let cases = [
        ("", "blocks"),
        (".ONESHELL:\n", "swallowed"),
        (".ONESHELL:\n.SHELLFLAGS := -ec\n", "blocks"),
        (".IGNORE: tabs\n", "swallowed"),
    ];
    assert_outcomes(&repo, "Makefile", &cases.map(|(head, outcome)| (format!("{head}{recipe}"), outcome)));
    assert_eq!(outcome(repo.stage("Makefile", recipe).stage(WORKFLOW, workflow("make -i tabs"))), "swallowed");
}

#[test]
fn mise_taskfile_and_pyproject() {
    for (command, file, content) in [
        ("mise run all", "mise.toml", "[tasks]\nall.depends = [\"tabs\"]\ntabs = \"sh scripts/check.sh\"\n"),
        ("task", "Taskfile.yml", "tasks:\n  default: {deps: [tabs]}\n  tabs: {cmds: [sh scripts/check.sh]}\n"),
        ("pdm run tabs", "pyproject.toml", "[tool.pdm.scripts]\ntabs = {shell = \"sh scripts/check.sh\"}\n"),
    ] {
        assert_eq!(outcome(&claiming(&[(WORKFLOW, &workflow(command)), (file, content)])), "blocks", "{file}");
    }
}

#[test]
fn a_workflow_of_another_repository_may_run_a_task() {
    let shared = "on: push\njobs:\n  lint:\n    uses: guild/kit/.github/workflows/lint.yml@v1\n";
    let repo = Repo::with(&[
        ("AGENTS.md", "Enforced by `make tabs`.\n"),
        ("Makefile", "tabs:\n\tgit diff --check\n"),
        ("src/a.txt", "a\n"),
    ]);
    assert_outcomes(&repo, WORKFLOW, &[(&*workflow("echo done"), "not_invoked"), (shared, "unknown")]);
    assert_outcomes(&claiming(&[]), WORKFLOW, &[(shared, "not_invoked")]);
}
