//! Changes that leave the instructions as good as they were, each beside one that does not.

use super::{GLAZE, HUB, after_change, found_by_both, in_hub, losses, skill};
use crate::harness::Repo;

/// The codes of what the last commit brought.
fn drift(repo: &Repo) -> Vec<String> {
    let report = repo.kg(&["drift", "--against", "HEAD^", "--format", "json"]).json();
    report["new"].as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap().to_owned()).collect()
}

fn package(dependencies: &str) -> String {
    format!("{{\"dependencies\": {{{dependencies}}}}}")
}

#[test]
fn a_cut_counts_once_it_loses_an_order_or_more_than_a_few_lines() {
    let full = "The oven is gas.\n".repeat(1_927);
    let cuts = |tail: &str| {
        let repo = Repo::with(&[(".codex/config.toml", ""), ("AGENTS.md", &full)]);
        repo.commit("Start");
        repo.stage("AGENTS.md", format!("{full}{tail}")).commit("Say more");
        found_by_both(&repo, tail)
    };
    let long = "The mixer is new.\n".repeat(30);
    assert_eq!(["The mixer is new.\n", "Never open the oven.\n", &long].map(cuts), [0, 1, 1]);
}

#[test]
fn a_slight_cut_that_grows_is_new() {
    let hub = |lines| "The oven is gas.\n".repeat(lines);
    let repo = Repo::with(&[(".codex/config.toml", ""), ("AGENTS.md", &hub(1_930))]);
    repo.commit("Start");
    repo.stage("AGENTS.md", hub(2_000)).commit("Say more");
    assert_eq!(drift(&repo), ["truncated"]);
}

#[test]
fn a_hub_that_is_read_twice_is_whole_the_first_time() {
    let hub = "The oven is gas.\n".repeat(1_200);
    let repo = || Repo::with(&[(".codex/config.toml", ""), ("oven/AGENTS.md", &hub), ("oven/heat.c", "")]);
    let (linked, copied) = (repo(), repo());
    linked.link("AGENTS.md", "oven/AGENTS.md");
    copied.stage("AGENTS.md", &hub);
    assert_eq!([linked, copied].map(|it| it.checked().len()), [0, 1]);
}

#[test]
fn a_link_to_all_the_skills_may_wait_for_the_first() {
    let links = |file: &str| {
        let repo = Repo::with(&[HUB, (file, &skill("", "Brush twice.\n"))]);
        repo.link(".claude/skills", "../.agents/skills");
        repo.checked().iter().filter(|it| it.contains("../.agents/skills")).count()
    };
    assert_eq!(["docs/glaze.md", "skills/glaze/SKILL.md"].map(links), [0, 1]);
}

#[test]
fn a_map_may_go_if_no_note_misses_it() {
    let map = "| Touching | Read |\n|---|---|\n| `oven/` | `rules/oven.md` |\n| `till/` | `rules/till.md` |\n\
        | `van/` | `rules/van.md` |\n";
    let pointers = "Read `rules/oven.md`, `rules/till.md` and `rules/van.md`.\n";
    let changes = |header: &str, hub: &str| {
        let repo = Repo::with(&[("CLAUDE.md", map), ("oven/a.c", ""), ("till/a.c", ""), ("van/a.c", "")]);
        repo.stage("rules/oven.md", format!("{header}Preheat.\n")).stage("rules/till.md", "Count.\n");
        repo.stage("rules/van.md", "Refuel.\n").commit("Start");
        repo.stage("CLAUDE.md", hub).commit("Drop the map");
        drift(&repo).contains(&"graph_changed".to_owned())
    };
    assert!(!changes("", pointers));
    assert!(changes("", "Use tabs.\n"), "nothing leads to the notes");
    assert!(changes("Load this when touching `oven/`.\n\n", pointers), "a scope is no longer compared");
    assert!(changes("", &format!("We have `oven/`, `till/` and `van/`.\n\n{pointers}")), "it may only be unread");
}

#[test]
fn a_task_is_not_lost_when_its_folder_goes_unsaid() {
    let tasks = |script: &str| {
        let repo = Repo::with(&[
            ("CLAUDE.md", "In `web/`, run `npm run lint`.\n"),
            ("package.json", "{}"),
            ("web/package.json", "{\"scripts\": {\"lint\": \"x\"}}"),
        ]);
        repo.commit("Start");
        repo.stage("CLAUDE.md", "All runs in `web/`.\n\n## Checks\n\nRun `npm run lint`.\n");
        repo.stage("web/package.json", format!("{{\"scripts\": {{\"{script}\": \"y\"}}}}")).commit("Reword");
        found_by_both(&repo, script)
    };
    assert_eq!(["lint", "bake"].map(tasks), [0, 1]);
}

#[test]
fn a_bullet_in_a_plain_fence_may_be_english() {
    let tasks = |line: &str| Repo::with(&[("CLAUDE.md", &format!("```\n{line}\n```\n")), ("a.c", "")]).checked().len();
    assert_eq!(["- Be brief; just say what is left", "just bake"].map(tasks), [0, 1]);
}

#[test]
fn a_packages_own_version_is_stale_once_it_breaks_with_the_past() {
    let manifest = |version: &str| format!("{{\"name\": \"@shop/till\", \"version\": \"{version}\"}}");
    let stamps =
        |now| after_change("CLAUDE.md", "# @shop/till v2.0.4\n", ("package.json", &manifest("2.0.4"), &manifest(now)));
    assert_eq!(["2.1.0", "3.0.0"].map(stamps), [0, 1]);
}

#[test]
fn a_librarys_floor_is_met_by_any_later_pin() {
    let (before, after) = (package("\"electron\": \"33.0.0\""), package("\"electron\": \"39.0.0\""));
    let versions = |hub| after_change("CLAUDE.md", hub, ("package.json", &before, &after));
    assert_eq!(["Stack: Electron 33+.\n", "Stack: Electron 33.\n"].map(versions), [0, 1]);
}

#[test]
fn a_tool_may_come_with_a_toolchain() {
    let tools = |now: &str| {
        let (before, after) = (package("\"vitest\": \"4\""), package(&format!("\"{now}\": \"1\"")));
        after_change("CLAUDE.md", "Test with `vitest`.\n", ("package.json", &before, &after))
    };
    assert_eq!(["vite-plus", "jest"].map(tools), [0, 1]);
}

#[test]
fn a_library_may_be_declared_in_another_way_or_place() {
    let tools = |hub: &str, (file, before): (&str, &str), (new, after): (&str, &str)| {
        let repo = Repo::with(&[HUB, ("oven/CLAUDE.md", hub), (file, before)]);
        repo.commit("Start");
        repo.stage(file, "").stage(new, after).commit("Move");
        repo.checked().len()
    };
    let python = "[project]\ndependencies = [\"mill-sieve\"]\n";
    let moved = |to| tools("Sift with `mill-sieve`.\n", ("pyproject.toml", python), (to, python));
    assert_eq!(["pyproject.gpu.toml", "notes.toml"].map(moved), [0, 1]);
    let cargo = "[dependencies]\nfs4 = \"1\"\n";
    let moved = |hub| tools(hub, ("oven/Cargo.toml", cargo), ("till/Cargo.toml", cargo));
    assert_eq!(["The till locks files (by fs4).\n", "Lock with `fs4`.\n"].map(moved), [0, 1]);
    let go = |comment: &str| format!("require example.com/mill/sieve v1.0.0 {comment}\n");
    let noted = |comment| tools("Use `example.com/mill/sieve`.\n", ("go.mod", &go("")), ("go.mod", &go(comment)));
    assert_eq!(["// the last to build", "// indirect"].map(noted), [0, 1]);
}

#[test]
fn a_word_need_not_mean_the_library_that_is_called_so() {
    let before = package("\"glob\": \"1\", \"eslint\": \"1\", \"safety\": \"1\"");
    let tools = |hub| after_change("CLAUDE.md", hub, ("package.json", &before, "{}"));
    for (plain, meant) in [
        ("Tests are found via glob.\n", "Tests are found via `glob`.\n"),
        ("```sh\n./lint # Biome (NOT ESLint)\n```\n", "```sh\n./lint # runs ESLint\n```\n"),
        ("Write \"all for Safety here\" on signs.\n", "We scan with Safety here.\n"),
    ] {
        assert_eq!([plain, meant].map(tools), [0, 1], "{plain}");
    }
}

#[test]
fn npm_has_gone_only_if_another_has_come() {
    let tools = |at_first: &[(&str, &str)]| {
        let repo = Repo::with(&[("CLAUDE.md", "Install with `npm`.\n"), ("package-lock.json", "{}")]);
        at_first.iter().for_each(|(file, content)| _ = repo.stage(file, content));
        repo.commit("Start");
        repo.remove("package-lock.json").stage("bun.lock", "{}").commit("Drop a lock file");
        repo.checked().len()
    };
    assert_eq!([&[("bun.lock", "{}")][..], &[]].map(tools), [0, 1]);
}

#[test]
fn a_name_may_be_a_made_up_value_a_blank_or_an_instance() {
    let code = "class MyShop {}\nfunction orderNumber() {}\nfunction weigh_flour() {}\n";
    let names = |hub| losses("CLAUDE.md", hub, &[("till/till.js", code)]);
    for (aside, meant) in [
        ("Call `open(\"MyShop\")`.\n", "Call `open(MyShop)`.\n"),
        ("Fetch `GET /orders/:orderNumber`.\n", "Fetch by `orderNumber`.\n"),
        ("A comment reads `// see weigh_flour`.\n", "Weigh by `weigh_flour`.\n"),
        ("Hooks (`weigh_flour`, …) are short.\n", "Hooks (`weigh_flour`) are short.\n"),
    ] {
        assert_eq!([aside, meant].map(names), [0, 1], "{aside}");
    }
}

#[test]
fn a_backup_is_no_code() {
    let names = |file| losses("CLAUDE.md", "Weigh by `weigh_flour`.\n", &[(file, "def weigh_flour():\n    pass\n")]);
    assert_eq!(["scale.py.bak", "scale.py"].map(names), [0, 1]);
}

#[test]
fn a_count_is_of_its_things_and_a_large_one_tells_of_size() {
    let counts = |hub: &str, files: &[String]| {
        let repo = Repo::with(&[("CLAUDE.md", hub)]);
        files.iter().for_each(|name| _ = repo.stage(&format!("api/{name}.proto"), ""));
        repo.commit("Start");
        repo.stage("api/rye.proto", "").commit("Add one");
        repo.checked().len()
    };
    let many = |count: usize| Vec::from_iter((0..count).map(|it| format!("loaf{it}")));
    assert_eq!([100, 20].map(|it| counts(&format!("`api/` has {it} files.\n"), &many(it))), [0, 1]);
    let with = |name: &str| counts("`api/` has 4 services.\n", &[many(3), vec![name.to_owned()]].concat());
    assert_eq!(["common", "spelt"].map(with), [0, 1]);
}

#[test]
fn a_path_may_show_a_naming_or_a_kind_of_file() {
    let gone = "oven/ProofBox.vue";
    assert_eq!(in_hub("Use CamelCase (e.g. `oven/ProofBox.vue`).\n", gone), 0);
    assert_eq!(in_hub("Study a view (e.g. `oven/ProofBox.vue`).\n", gone), 1);
    assert_eq!(in_hub("Our tool merges `OVEN.md` files.\n", "OVEN.md"), 0);
    assert_eq!(in_hub("Our tool merges `OVEN.md` daily.\n", "OVEN.md"), 1);
}

#[test]
fn a_folder_that_need_not_be_there_need_not_be_anywhere_in_the_text() {
    let paths = |first: &str| in_hub(&format!("{first}\n\n## Review\n\nOpen `drafts/`.\n"), "drafts/one.md");
    assert_eq!(["Keep sketches in a `drafts/` folder.", "Keep sketches."].map(paths), [0, 1]);
}

#[test]
fn a_folder_for_tests_is_anyones() {
    let paths = |folder: &str| in_hub(&format!("Tests go to `{folder}/`.\n"), &format!("till/src/{folder}/a.ts"));
    assert_eq!(["__tests__", "probes"].map(paths), [0, 1]);
}

#[test]
fn a_skill_does_not_mean_a_templates_file_or_one_that_it_has_written() {
    let paths = |body: &str, gone: &str| losses(GLAZE, &skill("", body), &[(gone, "1\n")]);
    let in_folder = |folder: &str| paths("Open `app/entry.tsx`.\n", &format!("{folder}/app/entry.tsx"));
    assert_eq!(["kits/vite-template", "kits/shop"].map(in_folder), [0, 1]);
    let told = |verb: &str| paths(&format!("{verb} `oven/rye.c`:\n\n```c\nint rye;\n```\n"), "oven/rye.c");
    assert_eq!(["Create", "Update"].map(told), [0, 1]);
}

#[test]
fn a_product_or_a_blank_among_paths_is_no_path() {
    let files = ["oven/a.js", "oven/b.js", "oven/c.js", "kits/rye/kit.json"].map(|file| (file, ""));
    let paths = |entry: &str| {
        let hub =
            format!("| {entry} | Does |\n|---|---|\n| `oven/a.js` | a |\n| `oven/b.js` | b |\n| `oven/c.js` | c |\n");
        let repo = Repo::with(&files);
        repo.stage("CLAUDE.md", hub).checked().len()
    };
    assert_eq!(["Node.js", "knead.js"].map(paths), [0, 1]);
    assert_eq!(["`kits/KIT_DIR/kit.json`", "`kits/spelt/kit.json`"].map(paths), [0, 1]);
}

#[test]
fn a_list_is_whole_without_itself_its_docs_or_a_spelt_out_and() {
    let omitted = |document: &str, entries: &str, members: &[&str]| {
        let repo = Repo::with(&[HUB, (document, &format!("All of them:\n\n- rye\n- spelt\n- oat\n{entries}"))]);
        let file = if document == HUB.0 { "apps/_/package.json" } else { ".claude/rules/_.md" };
        for member in ["rye", "spelt", "oat"].iter().chain(members) {
            repo.stage(&file.replace('_', member), "{}\n");
        }
        repo.checked().len()
    };
    assert_eq!(["docs", "barley"].map(|it| omitted(HUB.0, "", &[it])), [0, 1]);
    assert_eq!(["- Salt & Pepper\n", "- Salt\n"].map(|it| omitted(HUB.0, it, &["salt-and-pepper"])), [0, 1]);
    assert_eq!([&[][..], &["barley"]].map(|it| omitted(".claude/rules/grains.md", "", it)), [0, 1]);
}

#[test]
fn a_list_of_skills_is_a_selection_if_others_are_named_apart() {
    let omitted = |heading: &str| {
        let hub = format!("## {heading}\n\n- `/rye`\n- `/oat`\n- `/corn`\n- `/rice`\n\n## Last\n\nRun `/spelt`.\n");
        let repo = Repo::with(&[("CLAUDE.md", &hub)]);
        for name in ["rye", "oat", "corn", "rice", "spelt", "barley"] {
            repo.stage(&format!(".claude/skills/{name}/SKILL.md"), skill("", "Bake.\n").replace("glaze", name));
        }
        repo.checked().len()
    };
    assert_eq!(["Skills", "All skills"].map(omitted), [0, 1]);
}

#[test]
fn a_word_in_a_span_does_not_make_a_list_of_modules_a_selection() {
    let lists = |heading: &str| {
        let hub = format!("## {heading}\n\n- `:rye`\n- `:oat`\n- `:corn`\n- `:rice`\n- `:spelt`\n");
        let modules = "include(\":rye\", \":oat\", \":corn\", \":rice\", \":spelt\", \":barley\")\n";
        Repo::with(&[("CLAUDE.md", &hub), ("settings.gradle.kts", modules)]).checked().len()
    };
    assert_eq!(["Core modules", "`core` modules"].map(lists), [0, 1]);
}

#[test]
fn a_hub_for_others_or_for_a_test_need_not_load_here() {
    let faults = |file: &str, text: &str| Repo::with(&[HUB, (file, text), ("src/kit/a.py", "")]).checked().len();
    let imports = |folder: &str| faults(&format!("src/kit/{folder}/CLAUDE.md"), "@.agent/STYLE.md\n");
    assert_eq!(["_resources", "oven"].map(imports), [0, 1]);
    let hubs = |folder: &str| faults(&format!("{folder}/empty/AGENTS.md"), "Use spaces.\n");
    assert_eq!(["snap-tests", "apps"].map(hubs), [0, 1]);
}

#[test]
fn opencode_has_two_names_for_its_folder_of_skills() {
    let faults =
        |file: &str| Repo::with(&[("AGENTS.md", "Use tabs.\n"), (file, &skill("", "Brush.\n"))]).checked().len();
    assert_eq!([".opencode/skill/glaze/SKILL.md", ".opencode/skill/glaze/skill.md"].map(faults), [0, 1]);
}

#[test]
fn a_site_has_its_own_anchors_and_addresses() {
    let links = |link: &str| {
        let hub = format!("Read [this]({link}).\n\n## Rye {{id = \"dark-loaves\"}}\n");
        Repo::with(&[("site/bread/AGENTS.md", &hub), ("site/bread/buns.md", "Bake.\n")]).checked().len()
    };
    assert_eq!(["#dark-loaves", "#pale-loaves", "../buns", "../cakes"].map(links), [0, 1, 0, 1]);
}

#[test]
fn capitals_may_mark_a_blank_and_a_path_may_be_the_users() {
    let files = ["oven/probes/gas.js", "oven/probes/heat.js"].map(|file| (file, ""));
    let paths = |hub: &str| Repo::with(&files).stage("CLAUDE.md", hub).checked().len();
    assert_eq!(paths("Edit `oven/probes/steam.js`.\n"), 1);
    for hub in [
        "Edit `oven/probes/PROBE_TYPE.js`.\n",
        "Edit `oven/probes/vXX.YY.js`.\n",
        "Steam is user-supplied: `oven/probes/steam.js`.\n",
    ] {
        assert_eq!(paths(hub), 0, "{hub}");
    }
}

#[test]
fn a_version_is_no_count() {
    let counts = |version: &str| {
        let manifest = package(&format!("\"svelte\": \"^{version}\""));
        let repo = Repo::with(&[("CLAUDE.md", "Edit `ui/` (Svelte 3 components).\n"), ("package.json", &manifest)]);
        repo.stage("ui/a.js", "").stage("ui/b.js", "").stage("ui/c.js", "").commit("Start");
        repo.stage("ui/d.js", "").commit("Add one");
        repo.checked().len()
    };
    assert_eq!(["3.1.0", "5.0.0"].map(counts), [0, 1]);
}

#[test]
fn a_database_outlives_one_of_its_go_libraries() {
    let module = |library: &str| format!("module oven\n\nrequire {library} v1.0.0\n");
    let (hub, before) = ("We support SQLite too.\n", module("example.com/sqlite"));
    let tools = |library| after_change("CLAUDE.md", hub, ("go.mod", &before, &module(library)));
    assert_eq!(["example.com/mill/go-sqlite3", "example.com/mill/go-duck"].map(tools), [0, 1]);
}

#[test]
fn a_source_file_at_the_end_of_a_sentence_is_only_cited() {
    let imports = |file: &str| Repo::with(&[("CLAUDE.md", &format!("See @{file}.\n")), (file, "a\n")]).checked().len();
    assert_eq!(["oven/heat.rs", "oven/heat.json"].map(imports), [0, 1]);
}

#[test]
fn a_loss_is_seen_where_no_commits_lead_back_to_the_base() {
    let repo = Repo::with(&[("CLAUDE.md", "We use Vite 6.\n"), ("package.json", &package("\"vite\": \"6.0.0\""))]);
    let base = repo.commit("Start");
    repo.git(&["checkout", "--quiet", "--orphan", "apart"]);
    repo.stage("package.json", package("\"vite\": \"7.0.0\"")).commit("Raise Vite");
    repo.kg(&["drift", "--against", &base, "--fail-on", "warning"]).exits(11).prints("stale_version");
}
