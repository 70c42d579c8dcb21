use super::{GLAZE, HUB, skill};
use crate::harness::{Repo, band};

const DEAD_LINK: &str = "Read [the syrups](syrups.md).\n";
const FOUND: [&str; 1] = ["warning dangling_explicit_reference syrups.md"];
const LOCK: &str = r#"{"skills": {"glaze": {"source": "pastry/kit", "sourceType": "github"}}}"#;

#[test]
fn a_locked_skills_faults_are_one_expected_line() {
    let body = format!("{DEAD_LINK}\n```sh\nstir\n\nThen edit `pots/a.c`.\n");
    let repo = Repo::with(&[HUB, (GLAZE, &skill("", &body)), (".claude/skills/glaze/spare.md", "Spare.\n")]);
    assert_eq!(repo.defects().len(), 2);
    repo.kg(&["check"]).prints("graph degraded");
    repo.stage("skills-lock.json", LOCK);
    let report = repo.kg(&["check", "--format", "json", "--fail-on", "warning"]).exits(0).json();
    assert_eq!(report["graph_status"], "healthy");
    assert_eq!(band(&report, "expected").len(), 1);
    repo.kg(&["check", "-v"]).prints("has 3 faults").prints("`skills-lock.json` lists it");
}

#[test]
fn a_header_marks_a_skill_unless_it_names_this_project() {
    let repo = Repo::with(&[HUB, (GLAZE, &skill("author: ines\n", DEAD_LINK))]);
    assert_eq!(repo.defects(), FOUND);
    repo.stage(GLAZE, skill("source: https://forge.test/pastry/kit\n", DEAD_LINK));
    assert!(repo.defects().is_empty());
    repo.stage("README.md", "Clone https://forge.test/pastry/kit.\n");
    assert_eq!(repo.defects(), FOUND);
}

#[test]
fn the_configuration_has_the_last_word() {
    let repo =
        Repo::with(&[HUB, (GLAZE, &skill("", DEAD_LINK)), ("kg.toml", "vendored = [\".claude/skills/*/**\"]\n")]);
    assert!(repo.defects().is_empty());
    repo.stage("skills-lock.json", LOCK).stage("kg.toml", "vendored = [\"!.claude/skills/glaze\"]\n");
    assert_eq!(repo.defects(), FOUND);
}

#[test]
fn a_vendored_skill_that_cannot_run_is_still_reported() {
    let body = skill("", "Run [the mixer](scripts/mix.sh).\n");
    let repo = Repo::with(&[HUB, (GLAZE, &body), ("skills-lock.json", LOCK)]);
    assert_eq!(repo.defects(), ["warning dangling_explicit_reference scripts/mix.sh"]);
}

#[test]
fn a_change_here_is_no_drift_in_text_about_other_projects() {
    let body = skill("", "Recipes go in `kitchen/recipes/buns.yaml`.\n");
    let files =
        [HUB, ("kit/skills/glaze/SKILL.md", &body), ("kitchen/recipes/buns.yaml", "a: 1\n"), ("kitchen/a.c", "")];
    let repo = Repo::with(&files);
    repo.stage(GLAZE, &body).commit("Start");
    repo.remove("kitchen/recipes/buns.yaml").commit("Drop the sample");
    let report = repo.kg(&["drift", "--against", "HEAD^", "--format", "json"]).json();
    assert_eq!(report["new"].as_array().unwrap().iter().map(|it| &it["file"]).collect::<Vec<_>>(), [GLAZE]);
    repo.stage("skills-lock.json", LOCK);
    repo.kg(&["drift", "--against", "HEAD^", "--fail-on", "warning"]).exits(0);
    assert!(repo.defects().is_empty());
}

#[test]
fn test_data_templates_and_plugins_hold_no_hub() {
    let repo = Repo::with(&[
        HUB,
        ("tests/cases/bare/AGENTS.md", "Hum.\n"),
        ("tests/dummy_shop/AGENTS.md", "Hum.\n"),
        ("create-shop/template-vue/AGENTS.md", "Hum.\n"),
        ("pack/.claude-plugin/plugin.json", "{\"name\": \"pack\"}\n"),
        ("pack/AGENTS.md", "Hum.\n"),
        ("tests/cases/AGENTS.md", "Give each case a folder.\n"),
    ]);
    assert_eq!(repo.defects(), ["warning never_loaded tests/cases/AGENTS.md"]);
}

#[test]
fn a_hub_may_be_written_for_the_agents_of_users() {
    let repo = Repo::with(&[
        HUB,
        ("configs/codex/AGENTS.md", "Hum.\n"),
        ("kit/_template/AGENTS.md", "Hum.\n"),
        ("tests/init-test/AGENTS.md", "Hum.\n"),
        ("site/package.json", "{}\n"),
        ("site/public/AGENTS.md", "Hum.\n"),
        ("src/shop/_resources/AGENTS.md", "Hum.\n"),
        ("legacydocs/AGENTS.md", "Hum.\n"),
    ]);
    assert!(repo.defects().is_empty());
    repo.stage("configs/codex/main.c", "");
    assert_eq!(repo.defects(), ["warning never_loaded configs/codex/AGENTS.md"]);
}

#[test]
fn links_to_skills_change_nothing_of_whose_they_are() {
    let repo = Repo::with(&[
        HUB,
        ("skills/glaze/SKILL.md", &skill("", &format!("{DEAD_LINK}See [more](AGENTS.md).\n"))),
        ("skills/glaze/AGENTS.md", "Hum.\n"),
    ]);
    repo.link(".claude/skills", "../skills");
    assert_eq!(repo.defects(), FOUND);
    assert!(repo.stage("skills-lock.json", LOCK).defects().is_empty());
}

#[test]
fn copies_of_a_document_have_one_finding() {
    let (body, page) = (skill("", "Read [the syrups](syrups.md).\n"), "See [how](#boiling).\n");
    let repo = Repo::with(&[HUB]);
    for folder in [".claude/skills/glaze", "till/.claude/skills/glaze"] {
        repo.stage(&format!("{folder}/SKILL.md"), &body).stage(&format!("{folder}/syrups.md"), page);
    }
    assert_eq!(repo.checked(), ["warning dangling_explicit_reference #boiling"]);
}

#[test]
fn a_lone_file_may_be_a_skill_for_an_agent_that_reads_such() {
    let repo = Repo::with(&[HUB, (".agents/skills/glaze.md", &skill("", "Brush.\n"))]);
    assert_eq!(repo.defects().len(), 1);
    assert!(repo.stage(".agents/skills/glaze.md", skill("triggers: [bun]\n", "Brush.\n")).defects().is_empty());
}

#[test]
fn a_long_skill_that_never_names_the_project_is_taken_for_a_copy() {
    let long = "Brush.\n".repeat(300);
    let repo =
        Repo::with(&[HUB, ("README.md", "# Crumb\n"), (GLAZE, &skill("", &format!("{DEAD_LINK}\nSee steps.md.\n")))]);
    assert_eq!(repo.defects(), FOUND);
    assert!(repo.stage(".claude/skills/glaze/steps.md", &long).defects().is_empty());
    repo.kg(&["check", "-v"]).prints("names neither this project nor its code");
    assert_eq!(repo.stage("kg.toml", "vendored = [\"!.claude/skills/glaze\"]\n").defects(), FOUND);
    repo.remove("kg.toml").stage(GLAZE, skill("", &format!("{DEAD_LINK}\nCrumb has steps.md.\n")));
    assert_eq!(repo.defects(), FOUND);
    // What it says of the repository is checked all the same.
    repo.stage(GLAZE, skill("", "See steps.md and [the ovens](../../../ovens.md).\n"));
    assert_eq!(repo.defects(), ["warning dangling_explicit_reference ../../../ovens.md"]);
}

#[test]
fn a_textbook_outside_the_agents_folders_is_a_copy_unless_skills_are_the_product() {
    let text = skill("license: MIT\n", DEAD_LINK);
    let repo = Repo::with(&[HUB, ("README.md", "# Crumb\n"), ("skills/glaze/SKILL.md", &text)]);
    assert_eq!(repo.defects(), FOUND);
    assert!(repo.stage("oven/heat.c", "").defects().is_empty());
    for manifest in [".claude-plugin/plugin.json", ".codex-plugin/plugin.json", "gemini-extension.json"] {
        assert_eq!(repo.stage(manifest, "{\"name\": \"crumb\"}\n").defects(), FOUND, "{manifest}");
        repo.remove(manifest);
    }
}

#[test]
fn the_hub_of_an_assistant_that_the_product_runs_is_not_ours() {
    let repo = Repo::with(&[HUB, ("staff/baker/AGENTS.md", "Greet each customer.\n")]);
    assert_eq!(repo.defects().len(), 1);
    assert!(repo.stage("staff/baker/SOUL.md", "You are cheerful.\n").defects().is_empty());
}

#[test]
fn a_lock_file_marks_a_skill_wherever_it_is_kept() {
    let repo = Repo::with(&[HUB, ("agent/skills/glaze/SKILL.md", &skill("", DEAD_LINK))]);
    assert_eq!(repo.defects(), FOUND);
    let lock = r#"{"skills": {"glaze": {"source": "ovenworks/skills", "sourceType": "github"}}}"#;
    assert!(repo.stage("skills-lock.json", lock).defects().is_empty());
}

#[test]
fn a_skills_own_scripts_do_not_make_it_ours() {
    let findings = |folder: &str| {
        let text = skill("license: MIT\n", &format!("{DEAD_LINK}\nRun `bin/a.sh`, `bin/b.sh` and `bin/c.sh`.\n"));
        let repo = Repo::with(&[HUB, ("README.md", "# Crumb\n"), (GLAZE, &text)]);
        ["a", "b", "c"].iter().for_each(|name| _ = repo.stage(&format!("{folder}/bin/{name}.sh"), ""));
        repo.defects().len()
    };
    assert_eq!(["oven", ".claude/skills/glaze"].map(findings), [1, 0]);
}

#[test]
fn a_long_rule_that_never_names_the_project_is_a_textbook_too() {
    let findings = |lines: usize| {
        let rule = format!("Call `warm_the_oven`.\n\n{}", "Brush.\n".repeat(lines));
        let dial = ("dial.py", "def warm_the_oven():\n    pass\n");
        let repo = Repo::with(&[("README.md", "# Crumb\n"), (".claude/rules/a.md", &rule), dial]);
        repo.commit("Start");
        repo.remove("dial.py").commit("Tidy");
        repo.checked().len()
    };
    assert_eq!([3, 300].map(findings), [1, 0]);
}

#[test]
fn lone_files_are_notes_where_a_hub_names_one_by_its_path() {
    let text = skill("", "Brush.\n");
    let repo = Repo::with(&[HUB, (".claude/skills/glaze.md", &text), (".claude/skills/knead.md", &text)]);
    assert_eq!(repo.defects().len(), 2);
    assert!(repo.stage("CLAUDE.md", "Read `.claude/skills/knead.md`.\n").defects().is_empty());
}

#[test]
fn a_list_of_our_skills_need_not_have_a_copied_one() {
    let names = ["knead", "proof", "weigh", "shape"];
    let list: String = names.iter().map(|name| format!("- `{name}`\n")).collect();
    let repo = Repo::with(&[("CLAUDE.md", &format!("Skills:\n\n{list}")), (GLAZE, &skill("", "Brush.\n"))]);
    for name in names {
        repo.stage(&format!(".claude/skills/{name}/SKILL.md"), skill("", "Wait.\n").replace("glaze", name));
    }
    assert_eq!(repo.defects(), ["warning unlisted_entry .claude/skills/glaze"]);
    assert!(repo.stage("skills-lock.json", LOCK).defects().is_empty());
}

#[test]
fn an_agents_own_table_in_the_header_may_name_the_upstream() {
    let defects = |key: &str| {
        let header = format!("metadata:\n  kiln:\n    {key}: https://forge.test/pastry/kit\n");
        Repo::with(&[HUB, (GLAZE, &skill(&header, DEAD_LINK))]).defects().len()
    };
    assert_eq!(["icon", "homepage"].map(defects), [1, 0]);
}
