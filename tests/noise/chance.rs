//! A text that was true of this repository by chance, or that never needed to be.

use super::{HUB, skill};
use crate::harness::Repo;

const GLAZE: &str = ".claude/skills/glaze/SKILL.md";

/// How many findings `text` has once the `gone` files are removed. `kg check` and `kg drift` must agree.
#[track_caller]
fn losses(document: &str, text: &str, gone: &[(&str, &str)]) -> usize {
    let repo = Repo::with(&[HUB, ("oven/heat.c", ""), (document, text)]);
    gone.iter().for_each(|(file, content)| _ = repo.stage(file, content));
    repo.commit("Start");
    gone.iter().for_each(|(file, _)| _ = repo.remove(file));
    repo.commit("Tidy");
    let drift = repo.kg(&["drift", "--against", "HEAD^", "--format", "json"]).json();
    assert_eq!(repo.checked().len(), drift["new"].as_array().unwrap().len(), "{text}");
    repo.checked().len()
}

#[track_caller]
fn in_hub(text: &str, gone: &str) -> usize {
    losses("CLAUDE.md", text, &[(gone, "1\n")])
}

#[test]
fn a_lone_name_among_strangers_was_here_by_chance() {
    assert_eq!(in_hub("Skip `rye.lock`.\n", "rye.lock"), 1);
    assert_eq!(in_hub("Skip `rye.lock`, `oat.lock` and `spelt.lock`.\n", "rye.lock"), 0);
    assert_eq!(in_hub("- `rye.lock`\n- `oat.lock`\n", "rye.lock"), 0);
    assert_eq!(
        losses("CLAUDE.md", "Skip `rye.lock` and `oat.lock`.\n", &[("rye.lock", "1\n"), ("oat.lock", "2\n")]),
        2
    );
}

#[test]
fn a_text_may_not_count_on_a_path() {
    assert_eq!(in_hub("Start from `oven/dial.c`.\n", "oven/dial.c"), 1);
    for text in [
        "Check whether `oven/dial.c` exists.\n",
        "Start from `oven/dial.c`, if present.\n",
        "Replace `oven/dial.c` with `oven/heat.c`.\n",
        "## Changelog\n\n- Sped up `oven/dial.c`.\n",
    ] {
        assert_eq!(in_hub(text, "oven/dial.c"), 0, "{text}");
    }
    assert_eq!(in_hub("## Changelog entries\n\nStart from `oven/dial.c`.\n", "oven/dial.c"), 1);
    assert_eq!(in_hub("The `.proof/` folder is temporary.\n", ".proof/a.c"), 0);
    assert_eq!(in_hub("- Not allowed: `misc.c`, `dial.c`\n", "oven/dial.c"), 0);
    assert_eq!(in_hub("Name it `dial.c`, for example.\n", "oven/dial.c"), 0);
    assert_eq!(in_hub("Run `node dist/till.js`.\n", "dist/till.js"), 0);
}

#[test]
fn a_skill_may_install_what_it_names() {
    let (gone, edit) = ([("oven/brush.c", "1\n")], "Then edit `oven/brush.c`.\n");
    assert_eq!(losses(GLAZE, &skill("", edit), &gone), 1);
    assert_eq!(losses(GLAZE, &skill("", &format!("```sh\ncp ~/brush.c oven/brush.c\n```\n\n{edit}")), &gone), 0);
}

#[test]
fn a_short_name_in_a_sample_needs_a_tie_to_its_witness() {
    let gone = [("shelf.py", "class BreadShelf:\n    def find_all(self):\n        pass\n")];
    let names = |text: &str| losses("CLAUDE.md", text, &gone);
    assert_eq!(names("```python\nrows = orm.find_all()\n```\n"), 0);
    assert_eq!(names("```python\nrows = BreadShelf().find_all()\n```\n"), 2);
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
fn a_pattern_for_any_file_is_no_path() {
    let defects = |name: &str| {
        let hub = format!("- `oven/a.c`\n- `oven/b.c`\n- `oven/c.c`\n- `oven/{name}`\n");
        Repo::with(&[("CLAUDE.md", &hub), ("oven/a.c", ""), ("oven/b.c", ""), ("oven/c.c", "")]).defects().len()
    };
    assert_eq!(["dial.c", "ModuleName.c", "feature.test.c", "acme.c"].map(defects), [1, 0, 0, 0]);
}

#[test]
fn a_line_may_try_both_letter_cases() {
    let defects = |text: &str| Repo::with(&[HUB, (GLAZE, &skill("", text)), ("oven/heat.c", "")]).defects().len();
    assert_eq!(["Read `oven/Heat.c`.\n", "Read `oven/heat.c` or `oven/Heat.c`.\n"].map(defects), [1, 0]);
}

#[test]
fn a_site_serves_its_pages_without_their_numbers() {
    let repo = Repo::with(&[("CLAUDE.md", "Read [it](site/1.rye.md).\n"), ("site/1.rye.md", "See [oats](oat.md).\n")]);
    assert_eq!(repo.defects().len(), 1);
    assert!(repo.stage("site/2.oat.md", "Soak.\n").defects().is_empty());
}

#[test]
fn a_fault_that_moves_with_its_folder_is_not_new() {
    let files = [("SKILL.md", skill("", "Brush.\n")), ("syrups.md", "Boil.\n".to_owned())];
    let repo = Repo::with(&[("AGENTS.md", "Use tabs.\n")]);
    files.iter().for_each(|(name, text)| _ = repo.stage(&format!(".claude/skills/glaze/{name}"), text));
    repo.commit("Start");
    for (name, text) in &files {
        repo.remove(&format!(".claude/skills/glaze/{name}")).stage(&format!(".agents/skills/glaze/{name}"), text);
    }
    assert_eq!(repo.defects().len(), 1);
    repo.kg(&["drift", "--against", "HEAD", "--fail-on", "warning"]).exits(0);
}

#[test]
fn a_hub_may_go_with_its_package() {
    let map = "| If you are touching | Also read |\n|---|---|\n| `src/` | `notes/till.md` |\n| `src/a.c` | `notes/till.md` |\n";
    let repo = Repo::with(&[HUB, ("till/CLAUDE.md", map), ("till/src/a.c", ""), ("till/notes/till.md", "Count.\n")]);
    repo.commit("Start");
    repo.remove("till/CLAUDE.md").kg(&["drift", "--against", "HEAD"]).prints("was read before and is gone");
    repo.remove("till/src/a.c").remove("till/notes/till.md");
    repo.kg(&["drift", "--against", "HEAD", "--fail-on", "warning"]).exits(0);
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
fn a_pattern_names_the_files_of_a_skill() {
    let repo = Repo::with(&[
        (GLAZE, &skill("", "Read [the steps](steps.md).\n")),
        (".claude/skills/glaze/steps.md", "Boil.\n"),
        (".claude/skills/glaze/syrup-maple.md", "Tap.\n"),
        (".claude/skills/glaze/shine-eval.md", "Look.\n"),
    ]);
    assert_eq!(repo.defects().len(), 1);
    assert!(repo.stage(".claude/skills/glaze/steps.md", "Read `syrup-<kind>.md`.\n").defects().is_empty());
}

#[test]
fn links_that_lack_the_same_folder_are_one_finding() {
    let repo = Repo::with(&[
        ("CLAUDE.md", "See [rye](rye.md) and [oats](oat.md).\n"),
        ("book/rye.md", "Soak.\n"),
        ("book/oat.md", "Roll.\n"),
    ]);
    assert_eq!(repo.checked(), ["warning dangling_explicit_reference rye.md"]);
    repo.kg(&["fix", "--write", "--unsafe"]).exits(0);
    assert_eq!(repo.read("CLAUDE.md"), "See [rye](book/rye.md) and [oats](book/oat.md).\n");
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
fn a_skill_may_keep_a_record_of_its_own() {
    let (gone, read) = ([("coats.md", "1\n")], "Go through `coats.md` again.\n");
    assert_eq!(losses(GLAZE, &skill("", read), &gone), 1);
    assert_eq!(losses(GLAZE, &skill("", &format!("Write each coat to `coats.md`.\n\n{read}")), &gone), 0);
}

#[test]
fn any_name_would_serve_as_an_instance() {
    let names = |text: &str| losses("CLAUDE.md", text, &[("till.py", "def count_coins():\n    pass\n")]);
    assert_eq!(["Call `count_coins`.\n", "Keep helpers short (e.g. `count_coins`).\n"].map(names), [1, 0]);
    assert_eq!(losses("CLAUDE.md", "Wrap it in `CoinStack`.\n", &[("Till.swift", "  CoinStack(gap: 4) {\n")]), 0);
    assert_eq!(in_hub("Run `till -o coins.html`.\n", "coins.html"), 0);
}

#[test]
fn a_skill_may_only_illustrate_a_step() {
    let path = |document: &str, text: &str| losses(document, &skill("", text), &[("oven/dial.c", "1\n")]);
    assert_eq!(path(GLAZE, "Cite `oven/dial.c`.\n"), 1);
    assert_eq!(path(GLAZE, "Cite the file (e.g. `oven/dial.c`).\n"), 0);
    assert_eq!(path(GLAZE, "A user may say \"tidy oven/dial.c for me\".\n"), 0);
    assert_eq!(path(GLAZE, "Cite the file (e.g. see `oven/dial.c`).\n"), 1);
    assert_eq!(path("CLAUDE.md", "Cite the file (e.g. `oven/dial.c`).\n"), 1);

    let name =
        |document: &str, text: &str| losses(document, &skill("", text), &[("t.py", "def ring_up_coins(): pass\n")]);
    let sample = "Keep calls short.\n\n```py\nring_up_coins()\n```\n";
    assert_eq!([name("CLAUDE.md", sample), name(GLAZE, sample), name(GLAZE, "Call `ring_up_coins`.\n")], [1, 0, 1]);
    assert_eq!(name(GLAZE, "```sh\npytest -k ring_up_coins\n```\n"), 1);
}

#[test]
fn hooks_outlive_the_program_that_ran_them() {
    let findings = |config: &str| {
        let hooks = (config, "repos:\n  - repo: local\n    hooks:\n      - id: sift\n");
        let repo = Repo::with(&[
            ("CLAUDE.md", "Install the `pre-commit` hooks.\n"),
            ("requirements.txt", "pre-commit\n"),
            hooks,
        ]);
        repo.commit("Start");
        repo.stage("requirements.txt", "prek\n").commit("Swap");
        repo.checked().len()
    };
    assert_eq!(["hooks.yaml", ".pre-commit-config.yaml"].map(findings), [1, 0]);
}

#[test]
fn a_document_that_came_without_its_files_is_one_finding() {
    let findings =
        |file: &str, text: &str| Repo::with(&[("AGENTS.md", "Use tabs.\n"), (file, &skill("", text))]).checked().len();
    let links = "See [rye](rye.md) and [oats](oat.md).\n";
    assert_eq!([findings(GLAZE, links), findings("CLAUDE.md", links)], [1, 2]);
    assert_eq!(findings(GLAZE, "- [Rye](#rye)\n- [Oats](#oats)\n\n## Wheat\n"), 1);
}

#[test]
fn a_path_may_be_meant_to_be_missing() {
    assert_eq!(in_hub("Never edit `oven/dial.c`.\n", "oven/dial.c"), 1);
    assert_eq!(in_hub("Do not create `oven/dial.c`.\n", "oven/dial.c"), 0);
    assert_eq!(in_hub("Add to `.notes/dial.md`.\n", ".notes/dial.md"), 1);
    assert_eq!(in_hub("Add to `.changeset/dial.md`.\n", ".changeset/dial.md"), 0);
    assert_eq!(in_hub("The menu is served at `/menu`.\n", "menu/buns.c"), 0);
}

#[test]
fn a_paragraph_may_turn_to_another_repository() {
    let defects = |opening: &str| {
        let text = format!("{opening} Edit `oven/dial.c`, and run `make dials`.\n");
        Repo::with(&[("CLAUDE.md", &text), ("oven/heat.c", ""), ("Makefile", "bake:\n\ttrue\n")]).defects().len()
    };
    assert_eq!(["Dials are drawn in this repo.", "Dials are drawn in the Firmware repo."].map(defects), [2, 0]);
}

#[test]
fn two_words_with_a_slash_are_no_path_in_another_case() {
    let defects = |text: &str| Repo::with(&[("CLAUDE.md", text), ("oven/pid/loop.c", "")]).defects().len();
    assert_eq!(["Open `oven/PID`.\n", "Mind the oven/PID coupling.\n"].map(defects), [1, 0]);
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
fn a_name_is_not_lost_when_only_the_words_above_it_change() {
    let table = "| File |\n|---|\n| `dial_gauge.c` |\n";
    let repo = Repo::with(&[("CLAUDE.md", &format!("These are in `oven/`:\n\n{table}")), ("oven/dial_gauge.c", "")]);
    repo.commit("Start");
    repo.stage("CLAUDE.md", format!("These are ours:\n\n{table}"));
    assert_eq!(repo.kg(&["drift", "--against", "HEAD", "--format", "json"]).json()["new"], serde_json::json!([]));
}

#[test]
fn skills_that_lie_too_deep_are_one_finding() {
    let (rye, oat) = (".claude/skills/grains/rye/SKILL.md", ".claude/skills/grains/oat/SKILL.md");
    let repo = Repo::with(&[HUB, (rye, &skill("", "Sift.\n")), (oat, &skill("", "Roll.\n"))]);
    assert_eq!((repo.defects().len(), repo.checked().len()), (2, 1));
}

/// How many findings `text` has once `file` is rewritten.
fn after_change(document: &str, text: &str, (file, before, after): (&str, &str, &str)) -> usize {
    let repo = Repo::with(&[HUB, (document, text), (file, before)]);
    repo.commit("Start");
    repo.stage(file, after).commit("Change");
    repo.checked().len()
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
fn a_table_of_what_each_agent_reads_is_no_map() {
    let defects = |first: &str, second: &str| {
        let row = |who: &str, path: &str| format!("| {who} | `{path}` | `.claude/rules/heat.md` |\n");
        let hub =
            format!("| For | Touching | Read |\n|---|---|---|\n{}{}", row(first, "oven/**"), row(second, "fan/**"));
        let rule = (".claude/rules/heat.md", "---\npaths: [\"oven/**\", \"fan/**\", \"till/**\"]\n---\nHot.\n");
        Repo::with(&[("oven/a.c", ""), ("fan/b.c", ""), ("till/c.c", ""), rule, ("CLAUDE.md", &hub)]).defects().len()
    };
    assert_ne!(defects("Bread", "Buns"), 0);
    assert_eq!(defects("Claude Code", "Codex"), 0);
}

#[test]
fn a_paragraph_for_one_agent_may_be_wrapped() {
    let findings = |who: &str| {
        let twin = "Use tabs.\n\nBake at dawn.\n\nSweep at dusk.\n";
        let repo = Repo::with(&[("CLAUDE.md", twin), ("AGENTS.md", twin)]);
        repo.commit("Start");
        repo.stage("CLAUDE.md", format!("{twin}\nThe plan is shown first,\nsince {who} asks for it.\n")).commit("Add");
        repo.checked().len()
    };
    assert_eq!(["the baker", "Claude"].map(findings), [1, 0]);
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
fn a_sample_report_cites_any_file() {
    let findings = |opening: &str| {
        let text = skill("", &format!("Then list:\n\n```\n{opening}\n- oven/dial.c\n```\n"));
        losses(GLAZE, &text, &[("oven/dial.c", "1\n")])
    };
    assert_eq!(["Files", "**Findings**"].map(findings), [1, 0]);
    assert_eq!(in_hub("If there is a `DIALS.md`, read it.\n", "DIALS.md"), 0);
}

#[test]
fn a_file_that_is_to_be_created_in_a_folder_is_not_missing() {
    let defects = |text: &str| Repo::with(&[("CLAUDE.md", text), ("oven/fans/heat.c", "")]).defects().len();
    assert_eq!(["It is in `oven/fans/dial.c`.\n", "Create it in `oven/fans/dial.c`.\n"].map(defects), [1, 0]);
}

#[test]
fn a_site_generator_drops_a_headings_attributes() {
    let defects = |fragment: &str| {
        let (hub, page) = (format!("See [dials](ovens.md#{fragment}).\n"), "## ![](a.svg){ width=\"9\" } Dials\n");
        Repo::with(&[("CLAUDE.md", &hub), ("ovens.md", page), ("a.svg", "")]).defects().len()
    };
    assert_eq!(["fans", "dials"].map(defects), [1, 0]);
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
fn a_sentence_that_was_rewritten_to_tell_of_a_move_knows_of_it() {
    let findings = |text: &str| {
        let repo = Repo::with(&[("CLAUDE.md", "Edit `oven/dial.c`.\n"), ("oven/dial.c", "1\n"), ("oven/heat.c", "")]);
        repo.commit("Start");
        repo.remove("oven/dial.c").stage("CLAUDE.md", text).commit("Tidy");
        repo.checked().len()
    };
    let opening = "The code of `oven/dial.c` reads the knob on the front of each oven";
    assert_eq!([".", ", and now lives in the firmware."].map(|it| findings(&format!("{opening}{it}\n"))), [1, 0]);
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
fn a_file_may_leave_git_to_be_kept_on_each_machine() {
    let new = |file: &str| {
        let repo = Repo::with(&[("CLAUDE.md", &format!("Consult `{file}`.\n")), (file, "1\n")]);
        repo.commit("Start");
        repo.remove(file).stage(".gitignore", file);
        repo.kg(&["drift", "--against", "HEAD", "--format", "json"]).json()["new"].as_array().unwrap().len()
    };
    assert_eq!(["oven/dial.c", "oven/readings.json"].map(new), [1, 0]);
}

#[test]
fn a_row_need_not_repeat_the_tests_of_its_folder() {
    let defects = |tests: &str| {
        let rule = format!("---\npaths: [\"oven/**\", \"{tests}/**\"]\n---\nHot.\n");
        let hub =
            "| Touching | Read |\n|---|---|\n| `oven/**` | `.claude/rules/heat.md` |\n| `till/**` | `docs/till.md` |\n";
        let files = [("oven/a.c", ""), ("till/b.c", ""), (&format!("{tests}/c.c"), ""), ("docs/till.md", "Count.\n")];
        Repo::with(&[&files[..], &[("CLAUDE.md", hub), (".claude/rules/heat.md", &rule)]].concat()).defects().len()
    };
    assert_eq!(["tests/fan", "tests/oven"].map(defects), [1, 0]);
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
fn a_skill_may_look_for_any_projects_usual_file() {
    let findings = |file: &str| losses(GLAZE, &skill("", &format!("Scan `{file}`.\n")), &[(file, "a: 1\n")]);
    assert_eq!(["ovens.yml", "docker-compose.yml"].map(findings), [1, 0]);
}

#[test]
fn a_skill_runs_its_own_guard() {
    let defects = |script: &str| {
        let text = skill("", "An even coat is enforced by `bin/check-coat.sh`.\n");
        let workflow = (".github/workflows/ci.yml", "on: push\njobs:\n  a:\n    steps:\n      - run: echo\n");
        Repo::with(&[HUB, (GLAZE, &text), (script, "exit 0\n"), workflow]).defects().len()
    };
    assert_eq!(["bin/check-coat.sh", ".claude/skills/glaze/bin/check-coat.sh"].map(defects), [1, 0]);
}

#[test]
fn a_note_that_claims_only_topics_may_stop_being_named() {
    let new = |scope: &str| {
        let note = ("docs/rules/heat.md", &*format!("> **Load this when touching:** {scope}\n\nHot.\n"));
        let repo = Repo::with(&[("CLAUDE.md", "Read `docs/rules/heat.md`.\n"), note, ("oven/a.c", "")]);
        repo.commit("Start");
        repo.stage("docs/rules/heat.md", "Hot.\n");
        repo.kg(&["drift", "--against", "HEAD", "--format", "json"]).json()["new"].as_array().unwrap().len()
    };
    assert_eq!(["`oven/**`", "the morning bake"].map(new), [1, 0]);
}
