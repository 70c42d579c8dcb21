use crate::harness::Repo;

fn help(text: &str, files: &[&str]) -> String {
    let repo = Repo::with(&[("CLAUDE.md", text), ("shop/ovens/gas.py", "")]);
    for file in files {
        repo.stage(file, "# Oven timers\n");
    }
    repo.kg(&["check", "--format", "json"]).json()["findings"][0]["help"].as_str().unwrap().to_owned()
}

#[test]
fn a_hint_is_the_nearest_path_or_absent() {
    let text = "Heat is in `shop/ovens/wood.py`.\n";
    assert!(help(text, &["shop/ovens/solid/wood.py", "tests/ovens/wood.py"]).contains("`shop/ovens/solid/wood.py`"));
    assert!(help(text, &["shop/ovens/wood/fire.py", "shop/floors/wood.py"]).contains("`shop/ovens/wood/`"));
    assert!(!help(text, &["tests/ovens/wood.py"]).contains("did you mean"));
    assert!(!help(text, &["site/art/textures/wood.py"]).contains("did you mean"));
}

#[test]
fn a_heading_that_shares_one_word_is_no_hint() {
    assert!(help("See [this](a.md#oven-timer).\n", &["a.md"]).contains("`#oven-timers`"));
    assert!(!help("See [this](a.md#oven-trays).\n", &["a.md"]).contains("did you mean"));
}

#[test]
fn a_heading_that_a_fence_swallowed_is_named_so() {
    let repo = Repo::with(&[("CLAUDE.md", "See [trays](#trays).\n\n```\nstir\n\n## Trays\n```\n")]);
    repo.kg(&["check"]).prints("inside the code fence that opens on line 3");
}

#[test]
#[cfg(unix)]
fn a_skill_that_lacks_its_link_gets_one() {
    let repo = Repo::with(&[super::HUB, (".agents/skills/glaze/SKILL.md", &super::skill("", "Brush twice.\n"))]);
    assert_eq!(repo.defects(), ["warning never_loaded .agents/skills"]);
    repo.kg(&["fix", "--unsafe"]).prints("new file mode 120000");
    repo.kg(&["fix", "--unsafe", "--write"]).exits(0);
    assert_eq!(repo.path().join(".claude/skills").read_link().unwrap().to_str(), Some("../.agents/skills"));
    repo.git(&["add", "."]);
    assert!(repo.defects().is_empty());
}

#[test]
fn a_name_with_another_first_letter_is_no_slip() {
    let text = "Heat is in `shop/ovens/toaster.py`.\n";
    assert!(help(text, &["shop/ovens/toasters.py"]).contains("`shop/ovens/toasters.py`"));
    assert!(!help(text, &["shop/ovens/roaster.py"]).contains("did you mean"));
}

#[test]
fn a_dissolved_folder_did_not_become_its_parent() {
    let repo = Repo::with(&[
        ("CLAUDE.md", "Loaves are in `book/rye/`.\n"),
        ("book/rye/dark/steps.txt", "Soak it overnight.\n"),
    ]);
    repo.commit("Start");
    repo.remove("book/rye/dark/steps.txt").stage("book/rye-dark/steps.txt", "Soak it overnight.\n").commit("Flatten");
    repo.kg(&["check"]).prints("`book/rye/` was removed").prints("name what replaced it");
}
