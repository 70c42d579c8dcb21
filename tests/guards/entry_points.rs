//! What fires by itself.

use super::*;

#[test]
fn github_actions() {
    let reusable = workflow("scripts/check.sh").replace("on: push", "on: workflow_call");
    let action =
        "runs:\n  using: composite\n  steps:\n    - run: ${{ github.workspace }}/scripts/check.sh\n      shell: bash\n";
    let repo = claiming(&[(".github/workflows/tabs.yml", &reusable), (".github/actions/tabs/action.yml", action)]);
    let job = |body: &str| format!("on: push\njobs:\n  a: {body}\n");
    assert_outcomes(
        &repo,
        WORKFLOW,
        &[
            (job("{uses: ./.github/workflows/tabs.yml}"), "blocks"),
            (job("{steps: [{uses: ./.github/actions/tabs}]}"), "blocks"),
            (job("{steps: [{run: ./check.sh, working-directory: scripts}]}"), "blocks"),
            (job("{steps: [{run: scripts/check.sh, continue-on-error: true}]}"), "swallowed"),
            (job("{continue-on-error: true, steps: [{run: scripts/check.sh}]}"), "swallowed"),
            (job("{steps: [{run: scripts/check.sh, if: false}]}"), "not_invoked"),
            (job("{steps: [{name: scripts/check.sh, run: ls}]}"), "not_invoked"),
            (job("{steps: [{uses: some/retry@v1, with: {command: scripts/check.sh}}]}"), "unknown"),
            (workflow("sh scripts/${{ matrix.check }}.sh"), "unknown"),
            (workflow("scripts/check.sh").replace("push", "workflow_dispatch"), "unknown"),
            ("on: [unclosed\n".to_owned(), "unknown"),
            (String::new(), "unknown"),
            ("# on: push\n".to_owned(), "not_invoked"),
            (job("{steps: [{run: $files | Format-List, shell: pwsh}]}"), "not_invoked"),
        ],
    );
}

#[test]
fn a_chain_has_files_and_lines() {
    let script = workflow("# make tabs\nmake tabs");
    let repo = claiming(&[(WORKFLOW, &script), ("Makefile", "all:\n\ntabs:\n\tsh scripts/check.sh\n")]);
    assert_eq!(
        chain(&answers(&repo, "src/a.txt")[0]),
        [".github/workflows/ci.yml:8 make tabs", "Makefile:4 scripts/check.sh"]
    );
    let graph = repo.graph();
    let edges = graph["edges"].as_array().unwrap().iter().filter(|edge| edge["type"] == "invokes");
    assert_eq!(edges.map(|edge| &edge["target"]).collect::<Vec<_>>(), ["task:Makefile#tabs", "file:scripts/check.sh"]);
}

#[test]
fn gitlab() {
    let repo = claiming(&[("ci/shared.yml", ".tabs:\n  script:\n    - cd scripts\n    - ./check.sh\n")]);
    assert_outcomes(
        &repo,
        ".gitlab-ci.yml",
        &[
            ("include: {local: /ci/shared.yml}\na: {extends: .tabs}\n", "blocks"),
            ("include: ci/shared.yml\na:\n  script: !reference [.tabs, script]\n", "blocks"),
            ("include: ci/shared.yml\na: {script: ls}\n", "not_invoked"),
            ("a: {script: scripts/check.sh, allow_failure: true}\n", "swallowed"),
            ("a: {script: scripts/check.sh, when: manual}\n", "unknown"),
            ("include: {project: other/ci, file: all.yml}\n", "unknown"),
        ],
    );
}

#[test]
fn hook_managers() {
    let local =
        |hook: &str| format!("repos:\n  - repo: local\n    hooks:\n      - {{id: tabs, language: system, {hook}}}\n");
    assert_outcomes(
        &claiming(&[]),
        ".pre-commit-config.yaml",
        &[
            (local("entry: sh scripts/check.sh"), "blocks"),
            (local("entry: sh scripts/check.sh, stages: [manual]"), "unknown"),
            (local("entry: ls"), "not_invoked"),
        ],
    );
    assert_outcomes(
        &claiming(&[]),
        "lefthook.yml",
        &[
            ("pre-commit:\n  commands:\n    tabs:\n      run: scripts/check.sh {staged_files}\n", "blocks"),
            ("pre-push:\n  jobs:\n    - group:\n        jobs:\n          - run: scripts/check.sh\n", "blocks"),
            ("pre-commit:\n  commands:\n    tabs: {run: scripts/check.sh, skip: true}\n", "not_invoked"),
        ],
    );
    let husky = [
        (". \"$(dirname \"$0\")/_/husky.sh\"\nscripts/check.sh\necho done\n", "blocks"),
        ("# scripts/check.sh\n", "not_invoked"),
    ];
    assert_outcomes(&claiming(&[]), ".husky/pre-commit", &husky);
    let agent = r#"{"hooks": {"Stop": [{"hooks": [{"command": "\"$CLAUDE_PROJECT_DIR\"/scripts/check.sh"}]}]}}"#;
    assert_outcomes(&claiming(&[]), ".claude/settings.json", &[(agent, "unclear"), ("{}", "not_invoked")]);
}

#[test]
fn what_kg_does_not_follow_is_unknown() {
    let makefile = ("Makefile", "tabs:\n\tsh scripts/check.sh\n");
    for (file, calls, idles) in [
        (".githooks/pre-push", "make tabs\n", "ls\n"),
        ("Jenkinsfile", "sh 'make tabs'\n", "// sh 'make tabs'\n"),
        (".circleci/config.yml", "run: scripts/check.sh\n", "run: ls\n"),
        ("build/release.yml", "steps: [{script: make tabs}]\n", "steps: []\n"),
        ("xtask/src/main.rs", "run(dir.join(\"check.sh\"));\n", "run(ls);\n"),
        ("package.json", r#"{"lint-staged": {"*": "make tabs"}}"#, "{}"),
    ] {
        assert_outcomes(&claiming(&[makefile]), file, &[(calls, "unknown"), (idles, "not_invoked")]);
    }
}

#[test]
fn a_hook_that_runs_afterwards_blocks_nothing() {
    let stage = "repos:\n  - repo: local\n    hooks:\n      - {id: a, entry: scripts/check.sh, stages: [post-merge]}\n";
    for (file, content) in [
        (".husky/post-commit", "scripts/check.sh\n"),
        ("lefthook.yml", "post-commit:\n  jobs: [{run: scripts/check.sh}]\n"),
        ("package.json", r#"{"simple-git-hooks": {"post-checkout": "scripts/check.sh"}}"#),
        (".pre-commit-config.yaml", stage),
    ] {
        assert_eq!(outcome(&claiming(&[(file, content)])), "swallowed", "{file}");
    }
}

#[test]
fn each_agents_hooks() {
    let subagent = "---\nname: a\ndescription: b\nhooks:\n  Stop:\n    - hooks:\n        - {type: command, command: scripts/check.sh}\n---\nReview.\n";
    for (file, content) in [
        (
            ".claude/settings.json",
            r#"{"hooks": {"Stop": [{"hooks": [{"command": "sh", "args": ["${CLAUDE_PROJECT_DIR}/scripts/check.sh"]}]}]}}"#,
        ),
        (
            ".github/hooks/tabs.json",
            r#"{"version": 1, "hooks": {"postToolUse": [{"bash": "./check.sh", "cwd": "scripts"}]}}"#,
        ),
        (".codex/config.toml", "[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ncommand = \"scripts/check.sh\"\n"),
        (".claude/agents/a.md", subagent),
    ] {
        assert_eq!(outcome(&claiming(&[(file, content)])), "unclear", "{file}");
    }
}
