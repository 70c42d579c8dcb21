//! Filters, expanded against the tracked tree.

use super::*;

const COVERS: (&str, &str) =
    ("kg.toml", "[[guards.filter]]\nguard = \"scripts/check.sh\"\ncovers = [\"src/\", \"!src/*.md\"]\n");

fn on_push(filter: &str) -> String {
    workflow("scripts/check.sh").replace("on: push", &format!("on: {{push: {{{filter}}}, workflow_dispatch: }}"))
}

#[test]
fn each_kind_of_filter_can_miss_a_covered_file() {
    let pre_commit = |filter: &str| {
        format!("repos:\n  - repo: local\n    hooks:\n      - {{id: a, entry: scripts/check.sh, {filter}}}\n")
    };
    let lefthook = |glob: &str| format!("pre-commit:\n  commands:\n    a: {{run: scripts/check.sh, glob: '{glob}'}}\n");
    let gitlab = |glob: &str| format!("a:\n  script: scripts/check.sh\n  rules: [{{changes: ['{glob}']}}]\n");
    for (file, narrow, wide) in [
        (WORKFLOW, on_push("paths: ['src/*']"), on_push("paths: ['src/**.txt']")),
        (WORKFLOW, on_push("paths: ['src/**', '!src/deep/**']"), on_push("paths: ['src/**', '!**.md']")),
        (WORKFLOW, on_push("paths-ignore: ['src/deep/**']"), on_push("paths-ignore: ['docs/**']")),
        (".pre-commit-config.yaml", pre_commit("files: '^src/a'"), pre_commit("files: '^src/'")),
        (".pre-commit-config.yaml", pre_commit("exclude: deep"), pre_commit("exclude: deep, always_run: true")),
        ("lefthook.yml", lefthook("src/a*"), lefthook("*.{txt,rst}")),
        (".gitlab-ci.yml", gitlab("src/*"), gitlab("src/**/*")),
    ] {
        let repo = claiming(&[COVERS, ("src/deep/b.txt", "b\n"), ("src/notes.md", "c\n"), (file, &narrow)]);
        assert_eq!(findings(&repo), ["error scope_not_reached src/"], "{narrow}");
        let (missed, reached) = (answers(&repo, "src/deep/b.txt").remove(0), answers(&repo, "src/a.txt").remove(0));
        assert_eq!(
            [&missed["reaches"]["path"], &missed["guarded"], &reached["guarded"]],
            [false, false, true],
            "{narrow}"
        );
        assert!(findings(repo.stage(file, &wide)).is_empty(), "{wide}");
    }
}

#[test]
fn one_route_that_reaches_a_file_is_enough() {
    let repo = claiming(&[COVERS, (WORKFLOW, &on_push("paths: ['scripts/**']"))]);
    assert_eq!(findings(&repo), ["error scope_not_reached src/"]);
    assert!(findings(repo.stage(".husky/pre-push", "scripts/check.sh\n")).is_empty());
}

#[test]
fn a_filter_that_cannot_be_evaluated_is_unknown() {
    let hook = "repos:\n  - repo: local\n    hooks:\n      - {id: a, entry: scripts/check.sh, files: '^(?!src)'}\n";
    let repo = claiming(&[COVERS, (".pre-commit-config.yaml", hook)]);
    let answer = answers(&repo, "src/a.txt").remove(0);
    assert!(findings(&repo).is_empty() && answer["reaches"]["path"].is_null() && answer["guarded"] == false);
}

#[test]
fn only_an_entry_whose_files_are_gone_is_dead() {
    let paths = "paths: ['src/**', 'lib/**', 'src/*.rst', 'src/a.text', 'dist/**', '!old/**', '.npmrc']";
    let repo = claiming(&[(WORKFLOW, &on_push(paths)), (".gitignore", "dist/\n")]);
    assert_eq!(findings(&repo), ["warning dead_filter lib/**"]);
    assert!(findings(repo.stage("lib/b.txt", "b\n")).is_empty());
    assert_eq!(findings(repo.stage(WORKFLOW, on_push("paths: ['**.rst']"))), ["warning dead_filter **.rst"]);
}

#[test]
fn regex_alternatives_are_judged_one_by_one() {
    let hook = "repos:\n  - repo: local\n    hooks:\n      - {id: a, entry: scripts/check.sh, files: '^(src|lib)/.*\\.(txt|rst)$'}\n";
    assert_eq!(findings(&claiming(&[(".pre-commit-config.yaml", hook)])), ["warning dead_filter lib"]);
}

#[test]
fn a_guard_is_shown_only_where_it_matters() {
    let repo =
        claiming(&[(WORKFLOW, &on_push("paths: ['src/**']")), ("web/AGENTS.md", "Enforced by `scripts/check.sh`.\n")]);
    repo.stage("AGENTS.md", "Be brief.\n");
    assert_eq!(["src/a.txt", "web/index.html", "README.md"].map(|path| answers(&repo, path).len()), [1, 1, 0]);
}

/// Whether a change to each of two files reaches the guard.
fn reached(file: &str, content: &str) -> [Option<bool>; 2] {
    let repo = claiming(&[("src/deep/b.txt", "b\n"), (file, content)]);
    ["src/a.txt", "src/deep/b.txt"].map(|path| answers(&repo, path)[0]["reaches"]["path"].as_bool())
}

#[test]
fn gitlab_takes_the_first_rule_that_matches() {
    let (yes, no) = (Some(true), Some(false));
    for (settings, expected) in [
        ("  rules: [{changes: ['src/**']}]", [yes, no]),
        ("  except: {changes: ['src/deep/*']}", [yes, no]),
        ("  rules: [{changes: ['src/deep/*'], when: never}, {when: always}]", [yes, no]),
        ("  rules: [{if: $A, changes: ['src/deep/*'], when: never}, {when: always}]", [yes, None]),
        ("  rules: [{if: $A, when: never}, {when: always}]", [yes, yes]),
        ("workflow: {rules: [{changes: ['src/deep/*']}]}", [no, yes]),
    ] {
        assert_eq!(
            reached(".gitlab-ci.yml", &format!("a:\n  script: scripts/check.sh\n{settings}\n")),
            expected,
            "{settings}"
        );
    }
    let job = |rules: &str| format!("a: {{script: scripts/check.sh, rules: [{rules}]}}\n");
    let cases = [(job("{allow_failure: true}"), "swallowed"), (job("{when: never}, {when: always}"), "not_invoked")];
    assert_outcomes(&claiming(&[]), ".gitlab-ci.yml", &cases);
}

#[test]
fn lefthook_has_globs_of_its_own() {
    let job = |filter: &str| format!("pre-commit:\n  jobs: [{{run: scripts/check.sh, {filter}}}]\n");
    assert_eq!(reached("lefthook.yml", &job("glob: 'src/**/*.txt'")), [Some(false), Some(true)]);
    assert_eq!(reached("lefthook.yml", &job("exclude: 'src/deep/*'")), [Some(true), Some(false)]);
    assert_eq!(reached("lefthook.yml", &job("exclude: deep")), [Some(true), Some(true)]);
}

#[test]
fn a_finer_point_of_the_tool_only_warns() {
    for settings in ["only: {changes: ['src/**']}", "except: {changes: ['src/deep/*']}"] {
        let job = format!("a: {{script: scripts/check.sh, {settings}}}\n");
        let repo = claiming(&[COVERS, ("src/deep/b.txt", "b\n"), (".gitlab-ci.yml", &job)]);
        assert_eq!(findings(&repo), ["warning scope_not_reached src/"], "{settings}");
    }
}
