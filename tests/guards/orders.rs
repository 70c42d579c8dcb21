//! The tasks that a reader is told to run.

use super::*;

const PACKAGE: &str =
    r#"{"scripts": {"lint": "eslint .", "bundle": "vite build"}, "devDependencies": {"typescript": "5"}}"#;

/// Stages each text as `file` in turn, and compares what is reported.
#[track_caller]
fn assert_reported(repo: &Repo, file: &str, cases: &[(&str, &[&str])]) {
    let wrong = cases.iter().filter_map(|(text, subjects)| {
        let expected: Vec<_> = subjects.iter().map(|subject| format!("warning undefined_check {subject}")).collect();
        let found = findings(repo.stage(file, text));
        (found != expected).then(|| format!("{text}\n  gave {found:?}"))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn reported(repo: &Repo, arguments: &[&str], key: &str) -> Vec<Value> {
    let report = repo.kg(&[arguments, &["--format", "json"]].concat()).json();
    let all = report[key].as_array().unwrap().iter();
    all.filter(|finding| finding["code"] == "undefined_check" && finding["band"] == "defect").cloned().collect()
}

/// `file` with the edits of these findings' fixes.
fn mended(repo: &Repo, file: &str, findings: &[Value]) -> String {
    let mut text = repo.read(file);
    let mut edits: Vec<&Value> = findings.iter().flat_map(|it| it["fix"]["edits"].as_array().unwrap()).collect();
    let offset = |edit: &Value, end: &str| edit[end].as_u64().unwrap() as usize;
    edits.sort_by_key(|edit| std::cmp::Reverse(offset(edit, "start")));
    for edit in edits {
        text.replace_range(offset(edit, "start")..offset(edit, "end"), edit["new"].as_str().unwrap());
    }
    text
}

#[test]
fn a_script_needs_no_run() {
    assert_reported(
        &Repo::with(&[("package.json", PACKAGE)]),
        "AGENTS.md",
        &[
            ("Run `yarn typecheck`.", &["yarn typecheck"]),
            ("Run `pnpm format`, then `bun dev`.", &["bun dev", "pnpm format"]),
            ("Run `yarn bundel`.", &["yarn bundel"]),
            ("Run `npm run packDesktop`.", &["npm run packDesktop"]),
            ("Before a release, npm run package must pass.", &["npm run package"]),
            ("Run `yarn lint`, `yarn tsc`, `pnpm install`, `bun test`, `bun run a.ts` and `pnpm changeset`.", &[]),
        ],
    );
}

#[test]
fn each_target_of_a_make_counts() {
    let repo = Repo::with(&[("Makefile", "tidy:\n\ttrue\nvet:\n\ttrue\n")]);
    let cases: [(_, &[_]); 2] =
        [("Run `make tidy vet audit`.", &["make tidy vet audit"]), ("```sh\nmake tidy vet - Both of them\n```", &[])];
    assert_reported(&repo, "AGENTS.md", &cases);
}

#[test]
fn a_weak_word_gives_way_where_the_other_tasks_exist() {
    assert_reported(
        &Repo::with(&[("package.json", PACKAGE)]),
        "AGENTS.md",
        &[
            (
                "## Renamed or new scripts, in order\n\n- `npm run lint`\n- `npm run bundle`\n- `npm run ship`\n",
                &["npm run ship"],
            ),
            ("## Renamed or new scripts, in order\n\n- `npm run ship`\n", &[]),
            ("`npm run lint` and `npm run bundle`. Run `npm run ship` if it exists.", &[]),
        ],
    );
}

#[test]
fn a_runner_with_no_task_file() {
    let repo = Repo::with(&[("AGENTS.md", "Run `make check`.\n")]);
    assert!(findings(&repo).is_empty(), "instructions alone are about another repository");
    repo.stage("main.c", "int main;\n").kg(&["check"]).prints("there is no Makefile");
    assert!(findings(repo.stage("CMakeLists.txt", "project(a)\n")).is_empty());
}

#[test]
fn the_package_that_a_command_names_must_have_the_script() {
    let repo = Repo::with(&[
        ("package.json", PACKAGE),
        ("apps/till/package.json", r#"{"name": "@shop/till", "scripts": {"serve": "vite"}}"#),
        ("apps/depot/package.json", r#"{"name": "@shop/depot", "scripts": {"restock": "node a.js"}}"#),
    ]);
    for (command, is_wrong) in [
        ("pnpm --filter @shop/till run serve", false),
        ("pnpm --filter till run restock", true),
        ("npm run restock -w apps/till", true),
        ("yarn workspace @shop/till lint", true),
        ("npm --prefix apps/till run restock", true),
        ("cd apps/depot && npm run restock", false),
        ("cd apps/depot && npm run serve", true),
        ("pnpm --filter './apps/*' run restock", false),
        ("npm run restock", false),
    ] {
        assert_eq!(
            findings(repo.stage("AGENTS.md", format!("Run `{command}`."))).len(),
            usize::from(is_wrong),
            "{command}"
        );
    }
    assert_reported(
        repo.stage("AGENTS.md", "Be brief.\n"),
        "apps/till/AGENTS.md",
        &[
            ("Run `npm run serve`, `npm run lint` and `npm run restock`.", &["npm run restock"]),
            ("Run `npm run serve`. In the depot, run `npm run restock`.", &[]),
        ],
    );
}

#[test]
fn mise_taskfile_and_pyproject() {
    let repo = Repo::with(&[
        ("mise.toml", "[tasks.vet]\nrun = \"go vet\"\nalias = \"v\"\n"),
        ("mise-tasks/db/seed.sh", "true\n"),
        (
            "Taskfile.yml",
            "includes:\n  site: ./site\n  far: https://example.invalid/t.yml\ntasks:\n  tidy: [go mod tidy]\n",
        ),
        ("site/Taskfile.yml", "tasks:\n  serve:\n    cmds: [hugo]\n"),
        ("pyproject.toml", "[project.scripts]\ntill = \"till:main\"\n[tool.poe.tasks]\nsort = \"isort .\"\n"),
    ]);
    assert_reported(
        &repo,
        "AGENTS.md",
        &[
            ("`mise run vet`, `mise run v`, `mise run db:seed`, `mise install`", &[]),
            ("`task tidy`, `task site:serve`, `task far:anything`", &[]),
            ("`poe sort`, `uv run till`, `uv run pytest`, `poetry run alembic`", &[]),
            ("`mise run audit`, `task site:draft`, `poe weigh`", &["mise run audit", "poe weigh", "task site:draft"]),
        ],
    );
}

#[test]
fn a_suggestion_is_a_slip_of_the_keyboard_or_absent() {
    let repo = Repo::with(&[("package.json", PACKAGE), ("AGENTS.md", "Run `npm run lint:css`.\n")]);
    let found = reported(&repo, &["check"], "findings");
    assert!(found[0]["fix"].is_null() && !found[0]["help"].to_string().contains("did you mean"), "{found:?}");
    let found = reported(repo.stage("AGENTS.md", "Run `npm run bundles -- -w`.\n"), &["check"], "findings");
    assert_eq!(found[0]["fix"]["applicability"], "unsafe");
    assert_eq!(mended(&repo, "AGENTS.md", &found), "Run `npm run bundle -- -w`.\n");
}

const GUIDE: &str =
    "\u{feff}# Guide\r\n\r\nFor example, `yarn purge` frees space.\r\n\r\n```sh\r\nnpm run purge -- -v\r\n```\r\n";

/// A commit in which each script that `guide` names exists.
fn before_a_rename(guide: &str) -> Repo {
    let package = r#"{"scripts": {"pur": "true", "purge": "rm -rf out cache logs"}}"#;
    let repo = Repo::with(&[("AGENTS.md", guide), ("package.json", package)]);
    repo.commit("Start");
    repo
}

#[test]
fn drift_reports_what_resolved_before_with_its_new_name() {
    let repo = before_a_rename(GUIDE);
    repo.kg(&["baseline"]).exits(0);
    repo.edit("package.json", "\"purge\"", "\"wipe:all\"");
    for arguments in [&["drift"][..], &["drift", "--against", "HEAD"]] {
        assert_eq!(mended(&repo, "AGENTS.md", &reported(&repo, arguments, "new")), GUIDE.replace("purge", "wipe:all"));
    }
}

#[test]
fn a_task_that_is_said_to_be_gone_or_allowed_is_not_lost() {
    let repo = before_a_rename("Run `yarn purge`.\n");
    repo.edit("package.json", "\"purge\"", "\"wipe\"");
    for (text, is_lost) in [
        ("`yarn purge` was removed.", false),
        ("`yarn purge` no longer exists.", false),
        ("`yarn wipe` replaces `yarn purge`.", false),
        ("There is no `yarn purge`.", false),
        ("<!-- kg-allow undefined_check: on the old branch only -->\nRun `yarn purge`.", false),
        ("Run `yarn purge` in the target project.", false),
        ("Run `yarn purge` after a package was removed.", true),
        ("Never run `yarn purge` on a server.", true),
    ] {
        repo.stage("AGENTS.md", text);
        assert_eq!(reported(&repo, &["drift", "--against", "HEAD"], "new").len(), usize::from(is_lost), "{text}");
        assert_eq!(reported(&repo, &["check"], "findings").len(), usize::from(is_lost), "{text}");
    }
}

#[test]
fn a_task_file_that_cannot_be_read_has_lost_nothing() {
    let repo = before_a_rename(GUIDE);
    repo.stage("package.json", "{\"scripts\": ");
    assert!(reported(&repo, &["drift", "--against", "HEAD"], "new").is_empty());
    assert!(reported(&repo, &["check"], "findings").is_empty());
}

#[test]
fn history_tells_of_a_rename_staged_or_committed() {
    let repo = before_a_rename(GUIDE);
    repo.edit("package.json", "\"purge\": \"rm -rf out cache logs", "\"wipe\": \"rm -rf out cache logs tmp");
    assert_eq!(mended(&repo, "AGENTS.md", &reported(&repo, &["check"], "findings")), GUIDE.replace("purge", "wipe"));
    let broke = repo.commit("Rename");
    repo.edit("package.json", "\"wipe\"", "\"scrub\"").commit("Rename again");
    let found = reported(&repo, &["check"], "findings");
    assert_eq!(mended(&repo, "AGENTS.md", &found), GUIDE.replace("purge", "scrub"));
    assert!(found.iter().all(|finding| finding["history"]["commit"] == broke), "{found:?}");
    assert!(reported(&repo, &["check", "--no-history"], "findings").is_empty(), "an example needs history");
}

#[test]
fn a_task_that_went_before_the_text_named_it_stays_in_doubt() {
    let repo = before_a_rename("Be brief.\n");
    repo.edit("package.json", "\"purge\"", "\"wipe\"").commit("Rename");
    repo.stage("AGENTS.md", "For example, `yarn purge`.\n").commit("Give an example");
    assert!(reported(&repo, &["check"], "findings").is_empty());
}

#[test]
fn a_renamed_guard_is_one_finding_with_one_fix() {
    let guide = "Enforced by `npm run purge`.\n\nSize is enforced by `npm run purge` too.\n";
    let repo = before_a_rename(guide);
    let found = reported(repo.edit("package.json", "\"purge\"", "\"wipe\""), &["check"], "findings");
    assert_eq!((found.len(), mended(&repo, "AGENTS.md", &found)), (1, guide.replace("purge", "wipe")));
}
