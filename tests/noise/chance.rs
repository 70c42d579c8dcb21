//! A path that was here by chance, or that never needed to be.

use super::{GLAZE, HUB, found_by_both, in_hub, losses, skill};
use crate::harness::Repo;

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
fn a_skill_may_keep_a_record_of_its_own() {
    let (gone, read) = ([("coats.md", "1\n")], "Go through `coats.md` again.\n");
    assert_eq!(losses(GLAZE, &skill("", read), &gone), 1);
    assert_eq!(losses(GLAZE, &skill("", &format!("Write each coat to `coats.md`.\n\n{read}")), &gone), 0);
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
fn a_name_is_not_lost_when_only_the_words_above_it_change() {
    let table = "| File |\n|---|\n| `dial_gauge.c` |\n";
    let repo = Repo::with(&[("CLAUDE.md", &format!("These are in `oven/`:\n\n{table}")), ("oven/dial_gauge.c", "")]);
    repo.commit("Start");
    repo.stage("CLAUDE.md", format!("These are ours:\n\n{table}"));
    assert_eq!(repo.kg(&["drift", "--against", "HEAD", "--format", "json"]).json()["new"], serde_json::json!([]));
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

#[test]
fn a_sentence_may_end_by_saying_that_a_path_is_gone_or_optional() {
    let findings = |text: &str| in_hub(text, "oven/dial.c");
    assert_eq!(findings("The `oven/dial.c` shim was tuned in May.\n"), 1);
    assert_eq!(findings("The `oven/dial.c` shim was removed in May.\n"), 0);
    assert_eq!(findings("Read `oven/dial.c` before you bake, when that file exists.\n"), 0);
}

#[test]
fn an_agent_starts_its_working_notes_anew() {
    assert_eq!(
        ["oven/recipes.md", "oven/todo.md"].map(|file| in_hub(&format!("Keep `{file}` up to date.\n"), file)),
        [1, 0]
    );
}

#[test]
fn a_skill_may_show_a_message_in_a_plain_fence() {
    let findings = |line: &str| losses(GLAZE, &skill("", &format!("```\n{line}\n```\n")), &[("oven/dial.c", "1\n")]);
    assert_eq!(["cat oven/dial.c", "- Tuned oven/dial.c for rye"].map(findings), [1, 0]);
}

#[test]
fn a_title_is_no_path() {
    let texts = ["Read OVEN.md first.\n", "# OVEN.md for @mill/oven\n\nUse tabs.\n"];
    assert_eq!(texts.map(|text| in_hub(text, "OVEN.md")), [1, 0]);
}

#[test]
fn a_hub_may_say_where_its_paths_start() {
    let findings = |preface: &str| {
        let repo =
            Repo::with(&[("CLAUDE.md", &format!("{preface}\n\nStart from `src/dial.c`.\n")), ("src/dial.c", "1\n")]);
        repo.commit("Start");
        repo.remove("src").stage("apps/oven/src/dial.c", "1\n").commit("Move");
        repo.checked().len()
    };
    assert_eq!(["Use tabs.", "Paths are relative to `apps/oven/`."].map(findings), [1, 0]);
}

#[test]
fn a_file_in_a_language_that_is_not_used_here_is_another_projects() {
    let findings = |file: &str| {
        let text = format!("We have `src/a.c`, `src/b.c` and `src/c.c`.\n\nThey mirror `src/{file}`.\n");
        Repo::with(&[("CLAUDE.md", &text), ("src/a.c", ""), ("src/b.c", ""), ("src/c.c", "")]).defects().len()
    };
    assert_eq!(["dial.c", "dial.py"].map(findings), [1, 0]);
}

#[test]
fn only_the_span_right_after_in_is_a_place() {
    let findings = |text: &str| Repo::with(&[("CLAUDE.md", text), ("a.c", "")]).defects().len();
    assert_eq!(["Dials live in `./dials`.\n", "The exports in `a.c`: `./dials`.\n"].map(findings), [1, 0]);
}

#[test]
fn a_document_may_have_left_git_with_its_ignored_folder() {
    let findings = |file: &str| {
        let repo = Repo::with(&[("CLAUDE.md", &format!("Read `{file}`.\n")), ("docs/kept.md", "1\n"), (file, "2\n")]);
        repo.commit("Start");
        repo.remove(file).stage(".gitignore", "docs/\n").commit("Hide");
        repo.checked().len()
    };
    assert_eq!(["docs/dial.c", "docs/aims.md"].map(findings), [1, 0]);
}

#[test]
fn a_personal_file_need_not_be_there() {
    let findings = |text: &str| Repo::with(&[("CLAUDE.md", text)]).defects().len();
    assert_eq!(["@HABITS.md\n", "@HABITS_PERSONAL.md\n"].map(findings), [1, 0]);
}

#[test]
fn a_record_of_some_day_may_link_to_what_has_gone() {
    let findings = |file: &str| {
        let hub = format!("Read [this]({file}).\n");
        Repo::with(&[("CLAUDE.md", &hub), (file, "See [the dial](dial.md).\n")]).defects().len()
    };
    assert_eq!(["docs/oven.md", "docs/adr/README.md"].map(findings), [1, 1]);
    assert_eq!(["docs/adr/oven.md", "docs/2024-05-01-oven.md", "old-docs/oven.md"].map(findings), [0, 0, 0]);
}

#[test]
fn a_scope_may_wait_for_a_tools_folder() {
    let findings = |glob: &str| {
        let rule = format!("---\npaths:\n- oven/**\n- {glob}\n---\nWait.\n");
        Repo::with(&[(".claude/rules/a.md", &rule), ("oven/heat.c", "")]).defects().len()
    };
    assert_eq!(["mill/stones/**", ".github/actions/**"].map(findings), [1, 0]);
}

#[test]
fn a_hook_may_shrug_off_a_missing_script() {
    let findings = |command: &str| {
        let settings =
            format!(r#"{{"hooks": {{"Stop": [{{"hooks": [{{"type": "command", "command": "{command}"}}]}}]}}}}"#);
        Repo::with(&[HUB, (".claude/settings.json", &settings)]).defects().len()
    };
    assert_eq!(["sh tools/ring.sh", "sh tools/ring.sh || true"].map(findings), [1, 0]);
}

#[test]
fn a_skills_plainly_named_document_is_not_one_that_lay_elsewhere() {
    let findings =
        |name: &str| losses(GLAZE, &skill("", &format!("Read `{name}`.\n")), &[(&format!("oven/{name}"), "1\n")]);
    assert_eq!(["rye-syrups.md", "brief.md"].map(findings), [1, 0]);
}

#[test]
fn a_package_lists_only_the_siblings_that_it_needs() {
    let findings = |hub: &str| {
        let repo = Repo::with(&[HUB, (hub, "Packages:\n\n- `bake`\n- `knead`\n- `proof`\n- `shape`\n")]);
        ["bake", "knead", "proof", "shape", "weigh"]
            .iter()
            .for_each(|it| _ = repo.stage(&format!("apps/{it}/package.json"), "{}\n"));
        repo.defects().len()
    };
    assert_eq!(["apps/CLAUDE.md", "apps/bake/CLAUDE.md"].map(findings), [1, 0]);
}

#[test]
fn a_guard_may_be_loaded_with_its_kind_or_imported_by_a_test() {
    let findings = |other_files: &[(&str, &str)]| {
        let repo = Repo::with(&[
            ("CLAUDE.md", "Style is enforced by `tools/rye.lint.js`.\n"),
            ("tools/rye.lint.js", "check();\n"),
        ]);
        other_files.iter().for_each(|(file, content)| _ = repo.stage(file, content));
        repo.defects().len()
    };
    assert_eq!(findings(&[]), 1);
    assert_eq!(findings(&[("tools/oat.lint.js", "check();\n"), ("tools/malt.lint.js", "check();\n")]), 0);
    assert_eq!(findings(&[("tests/a.test.js", "import \"../tools/rye.lint\";\n")]), 0);
}

#[test]
fn a_link_may_leave_a_blank_for_its_name() {
    let findings = |name: &str| Repo::with(&[("CLAUDE.md", &format!("See [it](book/{name}.md).\n"))]).defects().len();
    assert_eq!(["rye", "[grain]"].map(findings), [1, 0]);
}

#[test]
fn a_toolkit_such_as_squad_installs_its_own_agent() {
    let findings = |home: &str| {
        let agent = (".github/agents/squad.agent.md", "---\ndescription: Leads.\n---\nRead [this](rye.md).\n");
        Repo::with(&[HUB, agent, (&format!("{home}/team.txt"), "1\n")]).defects().len()
    };
    assert_eq!(["crew", ".squad"].map(findings), [1, 0]);
}

/// How many findings there are once one commit has removed `oven/dial.c` and turned the hub's `before` into `after`.
fn with_new_words(before: &str, after: &str) -> usize {
    let repo = Repo::with(&[("CLAUDE.md", before), ("oven/dial.c", "int turn_dial(int to) {\n}\n"), ("till.c", "")]);
    repo.commit("Start");
    repo.remove("oven/dial.c").stage("CLAUDE.md", after).commit("Tidy");
    found_by_both(&repo, after)
}

#[test]
fn words_that_came_with_the_loss_tell_of_it_in_any_language() {
    for subject in ["oven/dial.c", "turn_dial"] {
        let before = format!("Uunia ohjaa `{subject}`.\n");
        assert_eq!(with_new_words(&before, &format!("{before}\nKassa on uusi.\n")), 1);
        assert_eq!(with_new_words(&before, &format!("Uunia ei enää ohjaa `{subject}`.\n")), 0);
    }
    assert_eq!(with_new_words("Edit `oven/dial.c`.\n", "For the heat, see `oven/dial.c`.\n"), 1);
}

#[test]
fn a_path_may_leave_out_its_src() {
    let defects = |real: &str| {
        Repo::with(&[("CLAUDE.md", "Errors are in `till/coins.rs`.\n"), ("till/Cargo.toml", ""), (real, "")])
            .defects()
            .len()
    };
    assert_eq!(["till/money/coins.rs", "till/src/coins.rs"].map(defects), [1, 0]);
}

#[test]
fn a_path_that_was_never_here_needs_a_fitting_folder() {
    let defects = |path: &str| {
        let hub = format!("Edit `oven/a.c`, then `oven/b.c`, then `oven/c.c`. Last comes `{path}`.\n");
        let files = [("CLAUDE.md", &*hub), ("oven/a.c", ""), ("oven/b.c", ""), ("oven/c.c", ""), ("till/a.py", "")];
        Repo::with(&files).defects().len()
    };
    assert_eq!(["oven/dial.c", "till/dial.c", "mill/src/dial.c"].map(defects), [1, 0, 0]);
}

#[test]
fn a_rule_may_list_a_folder_that_is_yet_to_come() {
    let defects = |document: &str| {
        let list = "- `shop/oven/`\n- `shop/till/`\n- `shop/mill/`\n- `shop/yard/`\n";
        Repo::with(&[HUB, (document, list), ("shop/oven/a.c", ""), ("shop/till/a.c", ""), ("shop/mill/a.c", "")])
            .defects()
            .len()
    };
    assert_eq!(["CLAUDE.md", ".claude/rules/layout.md"].map(defects), [1, 0]);
}

#[test]
fn a_nested_hub_keeps_its_paths_when_its_package_moves() {
    let after_move = |hub: &str| {
        let repo =
            Repo::with(&[HUB, ("src/ui/CLAUDE.md", "Helpers are in `src/rounding/`.\n"), ("src/rounding/a.c", "1\n")]);
        repo.commit("Start");
        repo.remove("src/ui/CLAUDE.md").stage(hub, "Helpers are in `src/rounding/`.\n");
        repo.remove("src/rounding/a.c").stage("till/src/rounding/a.c", "1\n").commit("Move");
        repo.checked().len()
    };
    assert_eq!(["src/ui/CLAUDE.md", "till/src/ui/CLAUDE.md"].map(after_move), [1, 0]);
}

#[test]
fn the_reports_of_a_skill_come_and_go() {
    let reports = |text: &str| losses(GLAZE, &skill("", text), &[("audits/crust.md", "Fine.\n")]);
    assert_eq!(["Start from `audits/crust.md`.\n", "Output:\n\n- `audits/crust.md`\n"].map(reports), [1, 0]);
}

#[test]
fn a_rule_may_draw_a_layout_that_this_repository_once_had() {
    let tree = "```\noven/\n├── dial.c\n├── door.c\n├── fan.c\n└── rack.c\n```\n";
    let drawn = |document| losses(document, tree, &[("oven/dial.c", "1\n")]);
    assert_eq!(["CLAUDE.md", ".claude/rules/layout.md"].map(drawn), [1, 0]);
}

#[test]
fn a_text_in_another_language_needs_history() {
    let portuguese = "Quando for preciso mais calor, escreva a lógica do forno em `oven/dial.c`, que ainda não foi feito, \
        e depois registe tudo nas configurações para que os outros possam encontrar.\n";
    let defects = |text: &str| Repo::with(&[("CLAUDE.md", text), ("oven/heat.c", "")]).defects().len();
    assert_eq!(["The logic of the oven is in `oven/dial.c`.\n", portuguese].map(defects), [1, 0]);
    assert_eq!(in_hub(portuguese, "oven/dial.c"), 1);
}

#[test]
fn a_sentence_may_give_the_real_place_too() {
    let defects =
        |text: &str| Repo::with(&[("CLAUDE.md", text), ("oven/heat.c", ""), ("oven/kit/dial.c", "")]).defects().len();
    assert_eq!(defects("Start from `oven/dial.c`.\n\nThen open `oven/kit/dial.c`.\n"), 1);
    assert_eq!(defects("Start from `oven/dial.c`, which is `oven/kit/dial.c` in this checkout.\n"), 0);
    assert_eq!(defects("| Here | There |\n|---|---|\n| `oven/kit/dial.c` | `oven/dial.c` |\n"), 0);
}

#[test]
fn a_sample_of_markdown_may_be_closed_early_by_its_own_fence() {
    let defects = |text: &str| Repo::with(&[("CLAUDE.md", text)]).defects().len();
    assert_eq!(defects("```markdown\n# Bread\n```\n\nRead [this](crust.md).\n"), 1);
    assert_eq!(defects("```markdown\n# Bread\n```sh\nmake\n```\n\nRead [this](crust.md).\n```\n"), 0);
}

#[test]
fn a_file_in_a_hidden_folder_may_be_a_working_file() {
    let defects = |folder: &str| {
        let (hub, other) = (format!("Keep to `{folder}/style/crust.md`.\n"), format!("{folder}/style/crumb.md"));
        Repo::with(&[("CLAUDE.md", &hub), (&other, "Soft.\n")]).defects().len()
    };
    assert_eq!(["bakery", ".bakery"].map(defects), [1, 0]);
}

#[test]
fn a_word_may_only_begin_as_another_languages_word_for_old() {
    let defects = |word: &str| {
        Repo::with(&[("CLAUDE.md", &format!("{word} heat: `oven/dial.c`.\n")), ("oven/heat.c", "")]).defects().len()
    };
    assert_eq!(["Antigravity", "Antigo"].map(defects), [1, 0]);
}
