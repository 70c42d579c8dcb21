//! `unlisted_entry`, in `check` and in `drift`.

use serde_json::Value;

use crate::harness::Repo;

const NAMES: [&str; 5] = ["weigh", "knead", "proof", "bake", "cold-store"];
const NONE: [&str; 0] = [];
const OMITTED: &str = ".claude/skills/cold-store";

fn described(name: &str) -> String {
    format!("---\nname: {name}\ndescription: Knows how to {name}. Use it often.\n---\nSteps.\n")
}

/// `hub`, and a file for each of `names` at `place`, where `*` stands for the name.
fn repo(hub: &str, place: &str, names: &[&str]) -> Repo {
    let repo = Repo::with(&[("CLAUDE.md", hub)]);
    for name in names {
        repo.write(&place.replace('*', name), if place.ends_with(".json") { "{}".into() } else { described(name) });
    }
    repo.git(&["add", "-A"]);
    repo
}

fn skills(hub: &str) -> Repo {
    repo(hub, ".claude/skills/*/SKILL.md", &NAMES)
}

/// A line for each of the first `count` names.
fn lines(line: &str, count: usize) -> String {
    NAMES[..count].iter().map(|name| line.replace('@', name) + "\n").collect()
}

fn findings(repo: &Repo, arguments: &[&str], field: &str) -> Vec<Value> {
    let report = repo.kg(&[arguments, &["--format", "json"]].concat()).json();
    let all = report[field].as_array().unwrap().iter();
    all.filter(|finding| finding["code"] == "unlisted_entry" && finding["band"] == "defect").cloned().collect()
}

fn subjects(findings: &[Value]) -> Vec<&str> {
    findings.iter().map(|finding| finding["subject"].as_str().unwrap()).collect()
}

fn unlisted(repo: &Repo) -> Vec<Value> {
    findings(repo, &["check"], "findings")
}

#[test]
fn each_form_of_list_is_compared_and_mended() {
    for (opening, line, closing, added) in [
        ("", "- `/@` — does it", "", "- `/cold-store` — Knows how to cold-store"),
        ("", "* **@**: does it", "", "* **cold-store**: Knows how to cold-store"),
        ("", "- [@](.claude/skills/@/SKILL.md)", "", "- [cold-store](.claude/skills/cold-store/SKILL.md)"),
        ("| Use | Skill |\n|---|---|\n", "| For a good loaf | `@` |", "", "| Knows how to cold-store | `cold-store` |"),
        ("```\nskills/\n", "├── @/", "```\n", "├── cold-store/"),
    ] {
        let hub = format!("\u{feff}# Skills\n\n{opening}{}{closing}", lines(line, 4)).replace('\n', "\r\n");
        let repo = skills(&hub);
        let found = unlisted(&repo);
        assert_eq!(subjects(&found), [OMITTED], "{line}");
        let (fix, mut mended) = (&found[0]["fix"], hub.clone());
        assert_eq!((&fix["applicability"], &found[0]["level"]), (&"unsafe".into(), &"warning".into()));
        let new = fix["edits"][0]["new"].as_str().unwrap();
        assert_eq!(new.trim(), added);
        mended.insert_str(usize::try_from(fix["edits"][0]["start"].as_u64().unwrap()).unwrap(), new);
        assert_eq!(subjects(&unlisted(repo.stage("CLAUDE.md", mended))), NONE, "{line}");
    }
}

#[test]
fn each_kind_of_member_is_known() {
    for (place, subject) in [
        (".claude/agents/*.md", ".claude/agents/cold-store.md"),
        (".claude/commands/*.md", ".claude/commands/cold-store.md"),
        (".claude/rules/*.md", ".claude/rules/cold-store.md"),
        ("packages/*/package.json", "packages/cold-store"),
    ] {
        assert_eq!(subjects(&unlisted(&repo(&lines("- `@`", 4), place, &NAMES))), [subject]);
    }
}

#[test]
fn a_folder_of_decisions_is_compared_with_its_own_index() {
    let repo = repo("Be brief.\n", "docs/adr/000*-ovens.md", &["1", "2", "3", "4", "5"]);
    repo.stage("docs/adr/0000-template.md", "# Title\n");
    repo.stage("docs/adr/README.md", "- ADR 1: gas\n- ADR 2: wood\n- ADR 3: coal\n- ADR 5: sun\n");
    assert_eq!(subjects(&unlisted(&repo)), ["docs/adr/0004-ovens.md"]);
}

#[test]
fn all_of_a_documents_lists_count_together() {
    let hub =
        "## Dough\n\n- `weigh`\n- `knead`\n\n## Oven\n\n| Skill | Use |\n|---|---|\n| proof | a |\n| bake | b |\n";
    assert_eq!(subjects(&unlisted(&skills(hub))), [OMITTED]);
}

#[test]
fn a_selection_or_a_mention_elsewhere_is_no_omission() {
    let list = lines("- `@`", 4);
    for hub in [
        format!("## Key skills\n\n{list}"),
        format!("Skills, for example:\n\n{list}"),
        format!("{list}- …\n"),
        format!("{list}\nRun `ls` for the full list.\n"),
        format!("{list}\nAt night, use cold-store.\n"),
        format!("{list}\nThe `cold-*` skills are for the night.\n"),
        lines("- `@`", 3),
    ] {
        assert_eq!(subjects(&unlisted(&skills(&hub))), NONE, "{hub}");
    }
}

#[test]
fn a_member_that_is_added_beside_a_complete_list_is_certain_in_drift() {
    for (heading, expected) in [("Skills", &[OMITTED][..]), ("Some skills", &[])] {
        let repo = repo(&format!("## {heading}\n\n{}", lines("- `@`", 2)), ".claude/skills/*/SKILL.md", &NAMES[..2]);
        repo.commit("Start");
        repo.kg(&["baseline"]).exits(0);
        repo.stage(&format!("{OMITTED}/SKILL.md"), described("cold-store"));
        assert_eq!(subjects(&unlisted(&repo)), NONE);
        for arguments in [&["drift"][..], &["drift", "--against", "HEAD"]] {
            assert_eq!(subjects(&findings(&repo, arguments, "new")), expected);
        }
    }
}

#[test]
fn a_list_that_was_never_complete_does_not_drift() {
    let repo = repo(&lines("- `@`", 2), ".claude/skills/*/SKILL.md", &NAMES[..4]);
    repo.commit("Start");
    repo.stage(&format!("{OMITTED}/SKILL.md"), described("cold-store"));
    assert_eq!(subjects(&findings(&repo, &["drift", "--against", "HEAD"], "new")), NONE);
}
