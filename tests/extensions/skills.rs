use super::{HUB, NONE, SKILL, only, says};
use crate::harness::Repo;

const LOOSE: &str = "---\nname: knead\ndescription: Use it when told: knead\n---\nFold.\n";

#[test]
fn a_header_is_judged_for_the_agents_that_mind() {
    let repo =
        Repo::with(&[HUB, (".claude/skills/knead/SKILL.md", LOOSE), (".claude/skills/rest/SKILL.md", "Wait.\n")]);
    assert_eq!(repo.defects(), NONE);
    repo.remove(".claude/skills/rest").stage(".github/hooks/none.json", "{}\n");
    let finding = only(&repo);
    says(&finding, "message", "Copilot CLI does not load");
    assert_eq!(finding["line"], 3);
    assert_eq!(finding["fix"]["edits"][0]["new"], "\"Use it when told: knead\"");
    repo.stage("kg.toml", "agents = [\"claude\"]\n");
    assert_eq!(repo.defects(), NONE);
}

#[test]
fn each_fault_of_a_header_is_named() {
    let long = format!("---\nname: knead\ndescription: {}\n---\n", "é".repeat(1025));
    for (text, fault) in [
        ("Fold.\n", "has no front matter"),
        ("---\nname: knead\ndescription:\n---\n", "has no `description`"),
        ("# Knead\n---\nname: knead\ndescription: Kneads.\n---\n", "text before its front matter"),
        ("---\nname: knead\ndescription: Kneads.\n\nFold.\n", "never closes"),
        ("---\ndescription: Kneads\nand rests\nname: knead\n---\n", "not valid YAML"),
        (&long, "more than 1024 characters"),
    ] {
        let repo = Repo::with(&[("AGENTS.md", "Weigh.\n"), (".agents/skills/knead/SKILL.md", text)]);
        says(&only(&repo), "message", fault);
    }
    let repo = Repo::with(&[(".agents/skills/knead/SKILL.md", &long.replacen('é', "", 1))]);
    assert_eq!(repo.defects(), NONE);
}

#[test]
fn a_header_as_windows_saves_it_is_sound() {
    let saved = format!("\u{feff}{}", SKILL.replace('\n', "\r\n"));
    assert_eq!(Repo::with(&[(".agents/skills/knead/SKILL.md", &saved)]).defects(), NONE);
}

#[test]
fn copies_of_a_broken_skill_are_one_finding() {
    let repo = Repo::with(&[(".agents/skills/knead/SKILL.md", LOOSE), (".github/skills/knead/SKILL.md", LOOSE)]);
    let finding = only(&repo);
    assert_eq!(finding["related"][0]["file"], ".github/skills/knead/SKILL.md");
    assert_eq!(finding["fix"]["edits"].as_array().unwrap().len(), 2);
}

#[test]
fn a_skill_must_lie_where_its_agent_looks() {
    for file in [
        ".claude/skills/knead.md",
        ".claude/skills/knead/skill.md",
        ".claude/skills/dough/knead/SKILL.md",
        ".claude/skill/knead/SKILL.md",
    ] {
        let repo = Repo::with(&[HUB, (file, SKILL)]);
        says(&only(&repo), "help", ".claude/skills/knead");
        repo.stage("CLAUDE.md", format!("Before you knead, read `{file}`.\n"));
        assert_eq!(repo.defects(), NONE, "{file}");
    }
}

#[test]
fn what_is_no_lost_skill_is_left_alone() {
    let repo = Repo::with(&[
        HUB,
        (".claude/skills/README.md", "Our skills.\n"),
        (".claude/skills/knead/SKILL.md", SKILL),
        (".claude/skills/knead/parts/fold/SKILL.md", SKILL),
        (".claude/skills/_retired/rest/SKILL.md", SKILL),
        (".agents/skills/dough/rest/SKILL.md", SKILL),
        ("tests/fixtures/.claude/skills/flat.md", SKILL),
    ]);
    assert_eq!(repo.defects(), NONE);
}

#[test]
fn the_shared_folder_needs_an_agent_that_searches_it() {
    let repo = Repo::with(&[HUB, (".agents/skills/knead/SKILL.md", SKILL)]);
    says(&only(&repo), "message", "Claude Code does not search `.agents/skills`");
    repo.stage("AGENTS.md", "Sift the flour.\n");
    assert_eq!(repo.defects(), NONE);
    repo.remove("AGENTS.md").link(".claude/skills", "../.agents/skills");
    assert_eq!(repo.defects(), NONE);
}

#[test]
fn a_link_must_lead_to_a_skill() {
    let repo = Repo::with(&[HUB, (".agents/skills/knead/SKILL.md", SKILL)]);
    repo.link(".claude/skills/knead", "../.agents/skills/knead");
    says(&only(&repo), "help", "`../../.agents/skills/knead`");
    repo.remove(".claude/skills/knead").stage(".claude/skills/knead", "../../.agents/skills/knead");
    says(&only(&repo), "message", "not a symlink");
    repo.remove(".claude/skills/knead").stage(".gitignore", "fetched/\n");
    repo.link(".claude/skills/knead", "../../fetched/knead");
    assert_eq!(repo.defects(), NONE);
}

#[test]
fn one_skill_left_out_is_a_slip_and_many_are_a_choice() {
    let repo = Repo::with(&[HUB]);
    for name in ["bake", "knead", "proof"] {
        repo.stage(&format!(".agents/skills/{name}/SKILL.md"), SKILL);
    }
    for name in ["bake", "knead"] {
        repo.link(&format!(".claude/skills/{name}"), &format!("../../.agents/skills/{name}"));
    }
    says(&only(&repo), "help", "ln -s ../../.agents/skills/proof .claude/skills/proof");
    repo.stage(".agents/skills/shape/SKILL.md", SKILL);
    assert_eq!(repo.defects(), NONE);
}

#[test]
fn cursor_minds_neither_a_name_nor_the_description_of_a_skill_that_people_call() {
    let file = ".cursor/skills/bake/SKILL.md";
    let repo = Repo::with(&[(file, "---\nname: oven\n---\nBake.\n")]);
    says(&only(&repo), "message", "has no `description`");
    assert_eq!(repo.edit(file, "oven", "oven\ndisable-model-invocation: true").defects(), NONE);
}
