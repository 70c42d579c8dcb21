//! A name, a tool, a version, a count or a task that the text never depended on.

use super::{GLAZE, HUB, after_change, in_hub, losses, skill};
use crate::harness::Repo;

const RULE: &str = ".claude/rules/oven.md";

#[test]
fn a_short_name_in_a_sample_needs_a_tie_to_its_witness() {
    let gone = [("shelf.py", "class BreadShelf:\n    def find_all(self):\n        pass\n")];
    let names = |text: &str| losses("CLAUDE.md", text, &gone);
    assert_eq!(names("```python\nrows = orm.find_all()\n```\n"), 0);
    let kept = "class BreadShelf:\n    pass\n";
    let tied = "```python\nrows = BreadShelf().find_all()\n```\n";
    assert_eq!(after_change("CLAUDE.md", tied, (gone[0].0, gone[0].1, kept)), 1);
    assert_eq!(names("Call `find_all`.\n"), 1);
}

#[test]
fn the_words_of_other_programs_are_no_names() {
    let flag = [("cli.py", "parser.add_argument(\"--slow-rise\")\n")];
    assert_eq!(losses("CLAUDE.md", "Run `bake --slow-rise`.\n", &flag), 1);
    assert_eq!(losses("CLAUDE.md", "Run `npx bake --slow-rise`.\n", &flag), 0);
    let key = |file| losses("CLAUDE.md", "Set `oven_mode`.\n", &[(file, "{\"oven_mode\": 1}\n")]);
    assert_eq!([key("oven.json"), key(".claude/oven.json")], [1, 0]);
    assert_eq!(losses("CLAUDE.md", "Write names in camelCase.\n", &[("lint.json", "[\"camelCase\"]\n")]), 0);
}

#[test]
fn a_sample_may_define_or_deny_a_name() {
    let gone = [("till.js", "export function countCoins() {}\nexport const TILL_ROOT = 1\n")];
    let names = |code: &str| losses("CLAUDE.md", &format!("```js\n{code}\n```\n"), &gone);
    assert_eq!(["countCoins()", "function countCoins() {", "pay() // no countCoins"].map(names), [1, 0, 0]);
    assert_eq!(["TILL_ROOT=/srv till", "TILL_ROOT=$(pwd)"].map(names), [1, 0]);
}

#[test]
fn a_word_may_only_look_like_a_tool() {
    let gone = [("requirements.txt", "requests\n")];
    let tools = |text: &str| losses("CLAUDE.md", text, &gone);
    assert_eq!(tools("Orders are sent with Requests.\n"), 1);
    assert_eq!(tools("Keep your Pull Requests small.\n"), 0);
    assert_eq!(tools("Stay light (no Flask, Django, Requests and so on).\n"), 0);
}

#[test]
fn a_skill_often_speaks_of_other_programs() {
    let key = [("till.py", "kind = order[\"coin_kind\"]\n")];
    assert_eq!(losses("CLAUDE.md", "Sort by `coin_kind`.\n", &key), 1);
    assert_eq!(losses(GLAZE, &skill("", "Sort by `coin_kind`.\n"), &key), 0);
    assert_eq!(losses(GLAZE, &skill("", "Sort by `coin_kind`.\n\nThat is how the till.py script sorts.\n"), &key), 2);
    let own = skill("", "Sort by `coin_kind`. Open `oven/heat.c`, `a/b.c` and `a/c.c`.\n");
    let repo = Repo::with(&[HUB, (GLAZE, &own), key[0], ("oven/heat.c", ""), ("a/b.c", ""), ("a/c.c", "")]);
    repo.commit("Start");
    repo.remove("till.py").commit("Tidy");
    assert_eq!(repo.checked(), ["warning stale_symbol coin_kind"]);
    assert_eq!(losses(GLAZE, &skill("", "Send it with Requests.\n"), &[("requirements.txt", "requests\n")]), 0);
}

#[test]
fn a_long_skill_about_any_project_makes_up_its_commands() {
    let defects = |opening: &str| {
        let body = format!(
            "{opening}\n\nRun `npm run bake`, `npm run cool` and `npm run shine`.\n{}",
            "\nBrush.\n".repeat(200)
        );
        let scripts = r#"{"name": "crumb", "scripts": {"bake": "true", "cool": "true"}}"#;
        Repo::with(&[HUB, (GLAZE, &skill("", &body)), ("package.json", scripts), ("oven/heat.c", "")]).defects().len()
    };
    assert_eq!(["Open Crumb's oven.", "Open the oven."].map(defects), [1, 0]);
}

#[test]
fn a_column_may_list_old_names() {
    let table = |header: &str| format!("| {header} | Now |\n|---|---|\n| `oven/dial.c` | `oven/heat.c` |\n");
    assert_eq!(["Draft", "Old path"].map(|header| in_hub(&table(header), "oven/dial.c")), [1, 0]);
}

#[test]
fn any_name_would_serve_as_an_instance() {
    let names = |text: &str| losses("CLAUDE.md", text, &[("till.py", "def count_coins():\n    pass\n")]);
    assert_eq!(["Call `count_coins`.\n", "Keep helpers short (e.g. `count_coins`).\n"].map(names), [1, 0]);
    assert_eq!(losses("CLAUDE.md", "Wrap it in `CoinStack`.\n", &[("Till.swift", "  CoinStack(gap: 4) {\n")]), 0);
    assert_eq!(in_hub("Run `till -o coins.html`.\n", "coins.html"), 0);
}

#[test]
fn a_published_skill_does_not_mean_this_projects_names() {
    let findings = |header: &str| {
        let gone = [("t.py", "def ring_up_coins(): pass\n"), ("oven/dial.c", "1\n")];
        let repo = Repo::with(&[HUB, ("README.md", "# The Crumb app\n"), gone[0], gone[1]]);
        repo.stage(GLAZE, skill(header, "In any app, call `ring_up_coins`.\n")).commit("Start");
        repo.remove("t.py").commit("Tidy");
        repo.checked().len()
    };
    assert_eq!(["", "license: MIT\n", "metadata:\n  author: Ovenworks\n"].map(findings), [1, 0, 0]);
}

#[test]
fn general_advice_may_speak_of_any_release() {
    let findings = |text: &str| after_change(GLAZE, &skill("", text), (".python-version", "3.11\n", "3.13\n"));
    assert_eq!(["Python 3.11 is required.\n", "Python 3.11: pass `-X dev`.\n"].map(findings), [1, 0]);
}

#[test]
fn a_tool_may_be_one_of_two() {
    let change = ("requirements.txt", "flake8\nruff\n", "ruff\n");
    let findings = |text: &str| after_change("CLAUDE.md", text, change);
    assert_eq!(["Run `flake8` first.\n", "Run `ruff` / `flake8` first.\n"].map(findings), [1, 0]);
}

#[test]
fn a_skill_may_have_moved_to_a_plugin() {
    let findings = |text: &str| losses("CLAUDE.md", text, &[(".claude/commands/count-stock.md", "Count.\n")]);
    assert_eq!(["Run `/count-stock`.\n", "Run `/count-stock`, from the shop plugin.\n"].map(findings), [1, 0]);
}

#[test]
fn a_number_may_be_given_with_its_day() {
    let findings = |text: &str| after_change("CLAUDE.md", text, (".python-version", "3.11\n", "3.13\n"));
    assert_eq!(["We run Python 3.11.\n", "We run Python 3.11, as of May.\n"].map(findings), [1, 0]);
}

#[test]
fn a_plain_word_is_not_a_lost_key() {
    let schema = [("hosts.json", "{\"macOS\": 1}\n")];
    assert_eq!(["Set `macOS`.\n", "Try it on macOS too.\n"].map(|text| losses("CLAUDE.md", text, &schema)), [1, 0]);
}

#[test]
fn a_makefile_may_hand_every_goal_to_another() {
    let defects = |last: &str| {
        let makefile = format!("hand:\n\t$(MAKE) -f parts/all.mk $(MAKECMDGOALS)\n{last}\n");
        let files = [("CLAUDE.md", "Run `make bake`.\n"), ("Makefile", &makefile), ("parts/all.mk", "bake:\n\ttrue\n")];
        Repo::with(&files).defects().len()
    };
    assert_eq!(["", "$(if $(MAKECMDGOALS),$(MAKECMDGOALS): %: hand)"].map(defects), [1, 0]);
}

#[test]
fn a_name_may_be_an_argument_a_mistake_or_a_memory() {
    let findings = |text: &str| losses("CLAUDE.md", text, &[("t.py", "def coin_count(): pass\n")]);
    assert_eq!(["Call `coin_count()`.\n", "Call `pay(till, coin_count)`.\n"].map(findings), [1, 0]);
    assert_eq!(findings("The lock was added for `coin_count`.\n"), 0);
    let sample =
        |label: &str| format!("See t.py.\n\n```py\n# {label}, as it reads the till twice\nopen()\ncoin_count()\n```\n");
    assert_eq!(["Right", "Wrong"].map(|it| findings(&sample(it)) - 1), [1, 0]);
}

#[test]
fn a_list_of_releases_does_not_say_which_is_in_use() {
    let findings = |text: &str| after_change("CLAUDE.md", text, (".python-version", "3.11\n", "3.13\n"));
    assert_eq!(["- Python 3.11: till 2\n", "- Python 3.11: till 2\n- Python 3.13: till 3\n"].map(findings), [1, 0]);
}

#[test]
fn a_command_may_name_its_folder_afterwards() {
    let findings = |text: &str| {
        let repo = Repo::with(&[("CLAUDE.md", text), ("Makefile", "bake:\n\ttrue\n")]);
        repo.commit("Start");
        repo.remove("Makefile").stage("oven/Makefile", "bake:\n\ttrue\n").commit("Move");
        repo.checked().len()
    };
    assert_eq!(["Run `make bake`.\n", "Run `make bake` from `oven`.\n"].map(findings), [1, 0]);
}

#[test]
fn an_upgrade_names_the_version_that_it_leaves() {
    let findings = |file: &str, text: &str| after_change(file, text, (".python-version", "3.11\n", "3.13\n"));
    let text = "We need Python 3.11.\n";
    assert_eq!([".claude/rules/needs.md", ".claude/rules/upgrade.md"].map(|file| findings(file, text)), [1, 0]);
    assert_eq!(findings("CLAUDE.md", "We plan Python 3.11 → 3.13.\n"), 0);
}

#[test]
fn a_rules_sample_may_only_happen_to_have_a_name() {
    let gone = [("oven/dial.py", "def warm_the_oven():\n    pass\n")];
    let sample = |line: &str| format!("```python\n{line}\n```\n");
    assert_eq!(losses("CLAUDE.md", &sample("log(warm_the_oven())"), &gone), 1);
    assert_eq!(losses(RULE, &sample("log(warm_the_oven())"), &gone), 0);
    assert_eq!(losses(RULE, &sample("from stove import warm_the_oven"), &gone), 1);
}

#[test]
fn a_name_may_have_left_with_a_package_that_is_published_elsewhere() {
    let gone = [("packages/dial/main.js", "export function warmTheOven() {}\n")];
    let findings = |text: &str| losses("CLAUDE.md", text, &gone);
    assert_eq!(["Call `warmTheOven`.\n", "Call `warmTheOven` of `@stove/dial`.\n"].map(findings), [1, 0]);
}

#[test]
fn a_version_may_be_a_sample_a_condition_or_a_quotation() {
    let findings = |text: &str| after_change(RULE, text, (".python-version", "3.11\n", "3.13\n"));
    assert_eq!(findings("We are on Python 3.11.\n"), 1);
    for text in
        ["```sh\nmise use python@3.11\n```\n", "If Python 3.11, wait.\n", "Never say \"Python 3.11\" from memory.\n"]
    {
        assert_eq!(findings(text), 0, "{text}");
    }
}

#[test]
fn a_librarys_floor_may_rise_within_its_major_version() {
    let pinned = |version: &str| format!(r#"{{"dependencies": {{"zod": ">={version}"}}}}"#);
    let findings =
        |version| after_change("CLAUDE.md", "Zod 3.1+\n", ("package.json", &pinned("3.1.0"), &pinned(version)));
    assert_eq!(["4.0.0", "3.9.0"].map(findings), [1, 0]);
}

#[test]
fn a_version_is_mended_to_the_pin_that_moved_on() {
    let pinned = |version: &str| format!(r#"{{"dependencies": {{"zod": "{version}"}}}}"#);
    let repo = Repo::with(&[
        ("CLAUDE.md", "We use Zod 3.\n"),
        ("a/package.json", &pinned("2.0.0")),
        ("b/package.json", &pinned("3.0.0")),
    ]);
    repo.commit("Start");
    repo.stage("b/package.json", pinned("4.0.0")).commit("Upgrade");
    repo.kg(&["check"]).prints("`b/package.json` has 4");
}

#[test]
fn a_maven_parent_may_pin_a_version_in_a_property() {
    let pom = |version| {
        format!(
            "<project><artifactId>oven</artifactId><properties><junit.version>{version}</junit.version></properties></project>"
        )
    };
    let findings = |version| after_change("CLAUDE.md", "We use JUnit 5.\n", ("pom.xml", &pom("5.1.0"), &pom(version)));
    assert_eq!(["6.0.0", "5.2.0"].map(findings), [1, 0]);
}

#[test]
fn a_capital_does_not_make_a_tool_of_an_everyday_word() {
    let findings = |text: &str| after_change("CLAUDE.md", text, ("requirements.txt", "click\nruff\n", "ruff\n"));
    assert_eq!(findings("Then: Click parses it.\n"), 1);
    assert_eq!(findings("Then: Click once. One click bakes, and a second click stops.\n"), 0);
}

#[test]
fn mise_may_keep_its_tasks_in_other_files() {
    let repo = Repo::with(&[("CLAUDE.md", "Run `mise run bake`.\n"), ("mise.toml", "[tasks.bake]\nrun = \"true\"\n")]);
    repo.commit("Start");
    repo.stage("mise.toml", "[task_config]\nincludes = [\"tasks/*.toml\"]\n")
        .stage("tasks/oven.toml", "[bake]\nrun = \"true\"\n");
    repo.commit("Split");
    assert!(repo.checked().is_empty());
    repo.stage("tasks/oven.toml", "[roast]\nrun = \"true\"\n").commit("Rename");
    assert_eq!(repo.checked(), ["warning undefined_check mise run bake"]);
}

#[test]
fn a_task_file_may_have_gone_into_a_submodule() {
    let repo =
        Repo::with(&[("CLAUDE.md", "Run `npm run bake`.\n"), ("package.json", r#"{"scripts": {"bake": "true"}}"#)]);
    repo.commit("Start");
    repo.remove("package.json").commit("Move");
    assert_eq!(repo.checked().len(), 1);
    assert!(repo.stage(".gitmodules", "[submodule \"web\"]\n\tpath = web\n").checked().is_empty());
}

#[test]
fn a_sample_may_set_a_constant_of_its_own() {
    let findings =
        |line: &str| losses("CLAUDE.md", &format!("```python\n{line}\n```\n"), &[("oven/dial.py", "TOP_HEAT = 3\n")]);
    assert_eq!(["warm(TOP_HEAT)", "TOP_HEAT  = 4", "# a limit, e.g. TOP_HEAT"].map(findings), [1, 0, 0]);
}

#[test]
fn a_log_may_be_a_ticked_list_or_an_account_of_a_migration() {
    let findings = |text: &str| losses("CLAUDE.md", text, &[("oven/dial.py", "TOP_HEAT = 3\n")]);
    assert_eq!(findings("- [ ] Raise `TOP_HEAT`.\n"), 1);
    for text in ["- [x] Raise `TOP_HEAT`.\n", "## Migrating from gas\n\nRaise `TOP_HEAT`.\n"] {
        assert_eq!(findings(text), 0, "{text}");
    }
}

#[test]
fn a_library_may_have_been_copied_into_the_project() {
    let repo = Repo::with(&[("CLAUDE.md", "Parse with `tidings`.\n"), ("requirements.txt", "tidings\nruff\n")]);
    repo.commit("Start");
    repo.stage("requirements.txt", "ruff\n").commit("Drop");
    assert_eq!(repo.checked().len(), 1);
    assert!(repo.stage("oven/tidings/__init__.py", "").checked().is_empty());
}

#[test]
fn what_a_syntax_requires_is_no_floor_of_ours() {
    let pinned = |floor| format!("[project]\nname = \"oven\"\nrequires-python = \">={floor}\"\n");
    let findings = |text: &str| after_change("CLAUDE.md", text, ("pyproject.toml", &pinned("3.10"), &pinned("3.12")));
    assert_eq!(["The oven requires Python 3.10+.\n", "That syntax requires Python 3.10+.\n"].map(findings), [1, 0]);
}

#[test]
fn a_library_that_ends_in_go_is_not_the_language() {
    let module = |go: &str| format!("module oven\n\ngo {go}\n\nrequire flour.example.com/go/v4 v4.19.0\n");
    let repo = Repo::with(&[("CLAUDE.md", "The oven is written in Go 1.24.\n"), ("oven/go.mod", &module("1.24.0"))]);
    repo.commit("Start");
    repo.stage("oven/go.mod", module("1.25.0")).commit("Upgrade");
    repo.kg(&["fix", "--write", "--unsafe"]).exits(0);
    assert_eq!(repo.read("CLAUDE.md"), "The oven is written in Go 1.25.\n");
}

#[test]
fn an_example_of_output_holds_without_its_names() {
    let findings = |lead_in: &str| {
        let text = format!("{lead_in}\n\n```\nSet TOP_HEAT\n```\n");
        losses(RULE, &text, &[("oven/dial.py", "TOP_HEAT = 3\n")])
    };
    assert_eq!(["Steps:", "Example:"].map(findings), [1, 0]);
}

#[test]
fn a_name_after_an_example_label_needs_no_new_name() {
    let renamed = ("till.py", "def count_coins(till):\n    pass\n", "def count_money(till):\n    pass\n");
    let texts =
        ["Call `count_coins`.\n", "Use verbs, such as `count_coins`.\n", "- Examples: `pay_out`, `count_coins`\n"];
    assert_eq!(texts.map(|text| after_change("CLAUDE.md", text, renamed)), [1, 0, 0]);
}

#[test]
fn a_workflow_passes_on_variables_of_other_programs() {
    let names = |step: &str| {
        let workflow = format!("on: push\nenv:\n  OVEN_TRACE: 1\njobs:\n  bake:\n    steps:\n      - run: {step}\n");
        losses("CLAUDE.md", "Set `OVEN_TRACE` to see more.\n", &[(".github/workflows/ci.yml", &workflow)])
    };
    assert_eq!(["echo $OVEN_TRACE", "bake"].map(names), [1, 0]);
}

#[test]
fn a_guide_to_releases_speaks_of_old_names() {
    let gone = [("till.py", "def count_coins(till):\n    pass\n")];
    let names = |document| losses(document, "Look for `count_coins`.\n", &gone);
    assert_eq!([RULE, ".claude/rules/upgrading.md"].map(names), [1, 0]);
    assert_eq!(losses("CLAUDE.md", "## Migration from `count_coins`\n", &gone), 0);
}

#[test]
fn two_versions_on_one_line_are_of_different_parts() {
    let raised = (".python-version", "3.11\n", "3.13\n");
    let texts = ["The till needs Python 3.11.\n", "The till needs Python 3.11, and the oven Python 3.9.\n"];
    assert_eq!(texts.map(|text| after_change("CLAUDE.md", text, raised)), [1, 0]);
}

#[test]
fn a_task_that_the_text_forbids_may_go() {
    let dropped = ("package.json", r#"{"scripts": {"bake": "a", "burn": "b"}}"#, r#"{"scripts": {"bake": "a"}}"#);
    let texts = ["Run `npm run burn`.\n", "Never run `npm run burn`.\n"];
    assert_eq!(texts.map(|text| after_change("CLAUDE.md", text, dropped)), [1, 0]);
}

#[test]
fn a_skill_for_any_project_may_long_outlive_a_name() {
    let repo =
        Repo::with(&[HUB, (GLAZE, &skill("", "Call `brush_buns`.\n")), ("oven.py", "def brush_buns():\n    pass\n")]);
    repo.commit("Start");
    repo.remove("oven.py").commit("Tidy");
    assert_eq!(repo.checked().len(), 1);
    (0..101).for_each(|_| _ = repo.git(&["commit", "--allow-empty", "-qm", "Wait"]));
    assert!(repo.checked().is_empty());
}

#[test]
fn a_name_may_only_show_a_casing() {
    let gone = [("till.py", "class CoinTray:\n    pass\n")];
    assert_eq!(
        ["Use `CoinTray`.\n", "Classes use PascalCase: `CoinTray`.\n"].map(|text| losses("CLAUDE.md", text, &gone)),
        [1, 0]
    );
}

#[test]
fn a_count_that_was_just_rewritten_may_leave_one_out() {
    let new_findings = |count: &str| {
        let repo =
            Repo::with(&[("CLAUDE.md", "`lang/` has 3 locales.\n"), ("lang/de.json", "{}"), ("lang/fr.json", "{}")]);
        repo.stage("lang/nl.json", "{}").stage("lang/draft.json", "{}").commit("Start");
        repo.stage("CLAUDE.md", format!("`lang/` has {count} locales.\n")).commit("Count");
        repo.stage("CLAUDE.md", "`lang/` has 4 locales.\n").stage("lang/pt.json", "{}").commit("Add one");
        repo.kg(&["drift", "--against", "HEAD^", "--format", "json"]).json()["new"].as_array().unwrap().len()
    };
    assert_eq!(["4", "3"].map(new_findings), [1, 0]);
}
