use super::{BODY, defects, is_quiet, only};
use crate::harness::Repo;

fn twins() -> Repo {
    let hub = |file, agent| format!("# {file}\n\n{BODY}- Let {agent} time the bake.\n");
    let repo =
        Repo::with(&[("CLAUDE.md", &hub("CLAUDE.md", "Claude Code")), ("AGENTS.md", &hub("AGENTS.md", "Codex"))]);
    repo.commit("Add the hubs");
    repo
}

#[test]
fn a_change_to_one_twin_is_shown_with_its_commit() {
    let repo = twins();
    is_quiet(&repo);
    repo.edit("CLAUDE.md", "an hour", "a day");
    assert_eq!(only(&repo)["code"], "twin_diverged");
    let commit = repo.commit("Rest longer");
    repo.stage("notes.txt", "").commit("Add notes");
    let finding = only(&repo);
    assert_eq!((&finding["file"], &finding["line"]), (&"CLAUDE.md".into(), &6.into()));
    assert_eq!(finding["history"]["commit"], commit);
    repo.kg(&["check"]).prints("Rest it for a day").prints("Rest it for an hour");
    assert!(defects(&repo, &["--no-history"]).is_empty());
    is_quiet(repo.edit("AGENTS.md", "an hour", "a day"));
}

#[test]
fn files_that_were_always_different_are_no_twins() {
    let repo = Repo::with(&[("CLAUDE.md", &format!("{BODY}- Score the top.\n")), ("AGENTS.md", BODY)]);
    repo.commit("Add the hubs");
    repo.edit("CLAUDE.md", "an hour", "a day").commit("Rest longer");
    is_quiet(&repo);
}

#[test]
fn layout_and_what_is_for_one_agent_make_no_difference() {
    let repo = twins();
    repo.edit("CLAUDE.md", "- Weigh the flour.", "* Weigh the\n  **flour.**");
    is_quiet(&repo);
    let repo = twins();
    repo.edit("CLAUDE.md", "## Oven", "- Claude Code starts at the root.\n\n## For Claude\n\nPlan first.\n\n## Oven");
    is_quiet(&repo);
    is_quiet(repo.stage("CLAUDE.md", "@AGENTS.md\n\nPlan first.\n"));
}

#[test]
fn a_skill_that_is_copied_for_two_agents_is_a_twin() {
    let skill = format!("---\nname: bake\ndescription: Bakes.\n---\n{BODY}");
    let repo = Repo::with(&[(".claude/skills/bake/SKILL.md", &skill), (".agents/skills/bake/SKILL.md", &skill)]);
    repo.commit("Add the skill");
    is_quiet(repo.edit(".claude/skills/bake/SKILL.md", "name: bake\n", "name: bake\nallowed-tools: Read\n"));
    repo.edit(".claude/skills/bake/SKILL.md", "- Heat it first.\n", "");
    assert_eq!(only(&repo)["file"], ".agents/skills/bake/SKILL.md");
}

#[test]
fn files_that_say_they_are_twins_need_no_history() {
    let hub = format!("{BODY}\nKeep CLAUDE.md and AGENTS.md identical.\n");
    let repo = Repo::with(&[("CLAUDE.md", &hub), ("AGENTS.md", &hub.replace("an hour", "a day"))]);
    assert_eq!(defects(&repo, &["--no-history"])[0]["code"], "twin_diverged");
}

#[test]
fn a_replaced_name_must_not_change_a_path() {
    let hub = format!("{BODY}- Copy `MY_CLAUDE.md.sample`, and see `.claude/rota.txt`.\n");
    let copy = hub.replace("CLAUDE", "AGENTS").replace("claude", "Codex");
    let repo =
        Repo::with(&[("CLAUDE.md", &hub), ("AGENTS.md", &copy), ("MY_CLAUDE.md.sample", ""), (".claude/rota.txt", "")]);
    let subjects: Vec<_> = defects(&repo, &[]).iter().map(|finding| finding["subject"].clone()).collect();
    assert_eq!(subjects, ["MY_AGENTS.md.sample", ".Codex/rota.txt"]);
    is_quiet(repo.stage("MY_AGENTS.md.sample", "").stage(".Codex/rota.txt", ""));
}

#[test]
fn twins_may_reach_one_file_by_different_ways() {
    let hub = |way: &str| format!("{BODY}\nSee [the oven]({way}).\n");
    let files = [("book/oven.md", "Hot.\n"), ("book/till.md", "Coins.\n")];
    let repo =
        Repo::with(&[("CLAUDE.md", &hub("./book/oven.md")), ("AGENTS.md", &hub("./book/oven.md")), files[0], files[1]]);
    repo.commit("Add the hubs");
    is_quiet(repo.stage("AGENTS.md", hub("./book/../book/oven.md")));
    assert_eq!(only(repo.stage("AGENTS.md", hub("./book/till.md")))["code"], "twin_diverged");
}
