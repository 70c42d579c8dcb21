//! Stale references in running text: reported on evidence, and otherwise left alone.

use super::{NONE, finding, text};
use crate::harness::{Repo, band};

const TREE: [(&str, &str); 9] = [
    ("src/core/ledger.ts", ""),
    ("src/core/rates.ts", ""),
    ("src/net/retry.ts", ""),
    ("src/embeddings/a.ts", ""),
    ("packages/kiosk/bin/start.js", ""),
    (".github/pull_request_template.md", "Why?"),
    (
        "docs/guide.md",
        "# Guide\n\n## Set-up & `kg` [use](https://example.com)\n\n## Again\n\n## Again\n\n<a id=\"kept\"></a>\n",
    ),
    (".gitignore", "dist/\n"),
    ("src/.gitignore", "schema.ts\n"),
];

fn with_hub(hub: &str) -> Repo {
    Repo::with(&[&TREE[..], &[("CLAUDE.md", hub)]].concat())
}

#[test]
fn positive_evidence_gives_a_warning_and_says_where_to_look() {
    let cases = [
        ("Retries are in `src/core/retry.ts`.", "src/core/retry.ts", "`src/net/retry.ts`"),
        (
            "Fill in `.github/PULL_REQUEST_TEMPLATE.md`.",
            ".github/PULL_REQUEST_TEMPLATE.md",
            "`.github/pull_request_template.md`",
        ),
        ("Rates come from `src/core/rates.js:12`.", "src/core/rates.js", "`src/core/rates.ts`"),
        ("Taxes are in `src/core/taxes.ts`.", "src/core/taxes.ts", "correct the path"),
        ("Never commit without reading `docs/style.md`.", "docs/style.md", "correct the path"),
        ("- `src/core/taxes.ts` - creates invoices", "src/core/taxes.ts", "correct the path"),
        ("Retries are in `app/net/retry.ts`.", "app/net/retry.ts", "`src/net/retry.ts`"),
        ("See [the guide](guide.md).", "guide.md", "`docs/guide.md`"),
        ("See [again](docs/guide.md#again-2).", "docs/guide.md#again-2", "`#again-1`"),
        ("# Intro\n\n[Up](#introduction)", "#introduction", "`#intro`"),
        ("- `ledger.ts`\n- `rates.ts`\n- `retry.ts`\n- `taxes.ts`", "taxes.ts", "correct the path"),
        ("## `src/`\n\n- `core/`\n- `net/`\n- `embeddings/`\n- `nets/`", "nets/", "`net/`"),
    ];
    for (hub, subject, help) in cases {
        let report = with_hub(hub).kg(&["check", "--format", "json"]).exits(0).json();
        assert_eq!(band(&report, "defect"), [format!("warning dangling_explicit_reference {subject}")], "{hub}");
        let found = finding(&report, "dangling_explicit_reference");
        assert!(text(found, "help").contains(help) && found["owner"] == "prose", "{found}");
    }
}

#[test]
fn what_only_looks_broken_is_left_alone() {
    let traps = [
        "Run `kiosk/bin/start.js`, or `start.js`, or `src/core/ledger`.",
        "Call `/oauth2/token`, push to `origin/dev`, import `net/http`, answer `y/N`, read `window.onload`.",
        "Bundles go to `dist/app.js`, types to `src/core/schema.ts`, coverage to `src/coverage/`.",
        "Write `src/core/<name>.ts`, `src/core/foo.ts`, `src/core/MyThing.ts` or `src/core/report-YYYYMMDD.ts`.",
        "There is no\n`src/core/taxes.ts`.",
        "`src/core/taxes.ts` was deleted.",
        "~~`src/core/taxes.ts`~~",
        "The script generates `src/core/taxes.ts`.\n\nTaxes are in `src/core/taxes.ts`, and retries in `checkout/src/net/retry.ts`.",
        "Never import `src/core/taxes.ts`.",
        "## Retired\n\n- `src/core/taxes.ts`",
        "Create these files:\n\n- `src/core/taxes.ts`",
        "One file each, e.g. `src/core/taxes.ts`.",
        "The upstream repository has `src/core/taxes.ts`.",
        "[`src/core/taxes.ts`](https://example.com/taxes.ts)",
        "**`src/core/taxes.ts`**\n\n```ts\nexport {};\n```",
        "```\n[a](gone.md) `src/core/taxes.ts`\n```",
        "Write [Name](link), see [issues](../../issues), or [the site](/guide/start).",
        "- TODO: [Taxes](docs/taxes.md)",
        "[a](docs/guide.md#set-up--kg-use) [b](docs/guide.md#again-1) [c](docs/guide#kept) [d](src/core/rates.ts#L3) [e](/docs/guide.md) [f](mdc:docs/guide.md)",
    ];
    for trap in traps {
        assert_eq!(with_hub(trap).defects(), NONE, "{trap}");
    }
}

#[test]
fn a_shipped_skill_and_a_fixture_speak_of_other_repositories() {
    let stale = "Retries are in `src/core/retry.ts`.";
    let repo = with_hub("Hello.");
    assert_eq!(repo.stage("skills/a/SKILL.md", stale).stage("tests/fixtures/app/CLAUDE.md", stale).defects(), NONE);
    assert_eq!(repo.stage(".claude/skills/a/SKILL.md", stale).defects().len(), 1);
}

#[test]
fn links_are_checked_in_documents_that_are_pointed_to_or_asked_for() {
    let repo = with_hub("Hello.");
    repo.stage("docs/deep.md", "[gone](gone.md) and `src/core/retry.ts`");
    assert_eq!(repo.defects(), NONE);
    let dead = ["warning dangling_explicit_reference gone.md"];
    assert_eq!(band(&repo.kg(&["graph", "--all-docs"]).json(), "defect"), dead);
    assert_eq!(repo.stage("kg.toml", "docs = [\"docs/**/*.md\"]").defects(), dead);
    assert_eq!(repo.remove("kg.toml").stage("CLAUDE.md", "See `docs/deep.md`.").defects(), dead);
}

#[test]
fn every_form_of_link_is_found_in_an_ordinary_document() {
    let repo = Repo::with(&[("a.md", "A.")]);
    for link in [
        "[x](gone.md)",
        "[x]( gone.md 'title')",
        "[x](<gone.md>)",
        "[x][y]\n\n[y]: gone.md",
        "[x]\n\n> - [x]:\n>   gone.md",
        "![x](\ngone.md)",
    ] {
        repo.stage("README.md", format!("[fine](a.md) [far](https://far.invalid) `list[str]: x` {link}"));
        assert_eq!(
            band(&repo.kg(&["graph", "--all-docs"]).json(), "defect"),
            ["warning dangling_explicit_reference gone.md"],
            "{link}"
        );
    }
}

#[test]
fn all_docs_needs_no_instruction_file() {
    let repo = Repo::with(&[("README.md", "[gone](gone.md)")]);
    repo.kg(&["check"]).exits(2);
    repo.kg(&["check", "--all-docs", "--fail-on", "warning"]).exits(10);
}

#[test]
fn an_uncertain_path_becomes_certain_if_it_used_to_resolve() {
    let repo = with_hub("The kiosk begins in `start.js`.");
    repo.commit("first");
    assert_eq!(repo.remove("packages").defects(), NONE);
    repo.kg(&["drift", "--against", "HEAD", "--fail-on", "warning"])
        .exits(11)
        .prints("`start.js`")
        .prints("1 new warning");
}

#[test]
fn a_link_that_looks_like_a_placeholder_is_drift_if_it_used_to_work() {
    let repo = with_hub("See [this](docs/example.md).");
    repo.stage("docs/example.md", "An example.").commit("first");
    assert_eq!(repo.remove("docs/example.md").defects(), NONE);
    repo.kg(&["drift", "--against", "HEAD", "--fail-on", "warning"]).exits(11).prints("docs/example.md");
}

#[test]
fn docs_that_match_nothing_are_a_missing_source() {
    with_hub("Hello.")
        .stage("kg.toml", "docs = [\"manual/*.md\"]")
        .kg(&["check"])
        .exits(12)
        .prints("`docs` matches no tracked file");
}

#[test]
fn a_plain_document_is_judged_alike_whatever_lies_between_its_links() {
    let filler = "Words without a link.\n\n".repeat(3);
    let body = format!(
        "{filler}```\n\n[quoted](fenced.md)\n\n```\n\n{filler}Late\n====\n\n[a](gone.md) [b](#late) [c](#early)\n"
    );
    let repo = with_hub("Read [the plan](docs/plan.md).");
    let report = repo.stage("docs/plan.md", &body).graph();
    let subjects = ["#early", "gone.md"].map(|subject| format!("warning dangling_explicit_reference {subject}"));
    assert_eq!(band(&report, "defect"), subjects);
    repo.kg(&["check"]).prints(&format!("docs/plan.md:{}", body.lines().count()));
}

#[test]
fn a_path_is_ignored_where_git_says_so_in_a_short_gitignore_and_a_long_one() {
    let rules = "# gen.ts\n*.gen.ts\n!kept.gen.ts\n[Bb]uilt.ts\nv[0-9].ts\n/core/only.ts\ncore/**/deep?.ts\n";
    let names = ["a.gen", "kept.gen", "gen", "Built", "rebuilt", "v7", "vx", "only", "deep1", "deep12"];
    let paths = names.map(|name| format!("src/core/{name}.ts"));
    let repo = with_hub(&paths.iter().map(|path| format!("Read [it]({path}).\n\n")).collect::<String>());
    for padding in [0, 600] {
        repo.stage("src/.gitignore", format!("{}{rules}", "other\n".repeat(padding)));
        let ignored = repo.git(&[&["check-ignore"], &paths.each_ref().map(String::as_str)[..]].concat());
        let dead = paths.iter().filter(|path| !ignored.contains(*path));
        let mut expected = Vec::from_iter(dead.map(|path| format!("warning dangling_explicit_reference {path}")));
        expected.sort();
        assert_eq!((expected.len(), repo.defects()), (5, expected));
    }
}
