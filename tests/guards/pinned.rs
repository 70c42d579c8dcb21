//! `[guards]` in kg.toml, on a site whose guard misses the icons.

use super::*;

const SCRIPT: &str = "scripts/version-guard.js";

fn mended() -> Repo {
    let repo = Repo::fixture("guards-harbor");
    repo.edit(SCRIPT, r"logo[^/]*\.svg", r"icons\/");
    repo
}

#[test]
fn a_filter_that_misses_the_icons_is_caught() {
    let repo = Repo::fixture("guards-harbor");
    assert_eq!(findings(&repo), [r"error dead_filter logo[^/]*\.svg", "error scope_not_reached site/icons/"]);
    repo.kg(&["check", "--format", "json"]).exits(10).prints("site/icons/logo-dark.svg, site/icons/logo.svg");
    let answer = answers(&repo, "site/icons/logo.svg").remove(0);
    assert_eq!([&answer["guard"], &answer["invoked"]["outcome"]], [SCRIPT, "invoked"]);
    assert_eq!([&answer["reaches"]["path"], &answer["guarded"]], [false, false]);
    assert!(mended().defects().is_empty());
}

#[test]
fn a_named_check_is_followed_through_a_wrapper() {
    let repo = mended();
    let answer = answers(&repo, "site/index.html").into_iter().find(|answer| answer["guard"] == "Check 2").unwrap();
    let links = [
        ".github/workflows/ci.yml:8 npm run gate",
        "package.json:5 scripts/gate.js",
        "scripts/gate.js:9 tests/pages.js",
        "tests/pages.js:7 Check 2",
    ];
    assert_eq!(chain(&answer), links);
    repo.edit("scripts/gate.js", "stage(\"Pages\"", "// stage(\"Pages\"");
    assert_eq!(findings(&repo), ["error named_but_not_invoked Check 1", "error named_but_not_invoked Check 2"]);
    assert_eq!(findings(mended().edit("AGENTS.md", "Check 2", "Check 7")), ["error undefined_check Check 7"]);
}

#[test]
fn testing_a_guard_is_not_running_it() {
    let repo = mended();
    repo.edit("hooks/pre-commit", "node ", "# node ");
    repo.edit(
        "tests/pages.js",
        "// Check 1",
        "execSync('node scripts/version-guard.js', { cwd: scratch });\n// Check 1",
    );
    assert_eq!(findings(&repo), ["error named_but_not_invoked scripts/version-guard.js"]);
}

#[test]
fn constants_are_read_in_python_and_shell() {
    for (file, code) in [
        ("scripts/served.py", "SERVED = re.compile(r\"site/index|icons/\")\nSERVED.match(path)\n"),
        ("scripts/served.sh", "SERVED='^site/index|^icons/'\n"),
    ] {
        let repo = mended();
        repo.stage(file, code).edit("kg.toml", SCRIPT, file).edit(
            "hooks/pre-commit",
            "\nnode",
            &format!("\n{file}\nnode"),
        );
        let found = findings(&repo);
        assert!(
            matches!(&found[..], [dead, missed] if dead.ends_with("icons/") && missed.contains("scope_not_reached")),
            "{found:?}"
        );
    }
}

#[test]
fn a_pinned_source_that_yields_nothing_breaks_the_graph() {
    for (file, old, new, reason) in [
        (SCRIPT, "SERVED", "CACHED", "has no constant of that name"),
        ("tests/pages.js", "// Check", "// Case", "`defined` matches no line"),
        ("AGENTS.md", "Check ", "Case ", "`cited` matches nothing"),
        ("kg.toml", "tests/pages.js", "tests/gone.js", "`files` matches no tracked file"),
        ("kg.toml", "hooks/pre-commit", "hooks/gone", "cannot read the hook"),
    ] {
        let repo = mended();
        repo.edit(file, old, new).kg(&["check", "--format", "json"]).exits(12).prints(reason);
        assert!(findings(&repo).is_empty(), "{reason}");
    }
}

#[test]
fn pins_that_name_nothing_are_errors() {
    assert_eq!(
        findings(mended().edit("kg.toml", SCRIPT, "scripts/gone.js")),
        ["error undefined_check scripts/gone.js"]
    );
    assert_eq!(findings(mended().edit("kg.toml", "site/icons/", "site/fonts/")), ["error dead_filter site/fonts/"]);
    mended()
        .edit("kg.toml", "'Check (?<id>", "'Check (")
        .kg(&["check"])
        .exits(2)
        .warns("kg.toml:7")
        .warns("no group called `id`");
}
