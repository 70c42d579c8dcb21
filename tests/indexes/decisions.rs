//! The `[records]` that `kg init` writes for numbered decisions.

use crate::harness::Repo;

fn initialised(hub: &str, records: &[&str]) -> Repo {
    let files = records.iter().map(|file| (*file, "# A decision\n"));
    let repo = Repo::with(&files.chain([("AGENTS.md", hub)]).collect::<Vec<_>>());
    repo.kg(&["init"]).exits(0);
    repo.git(&["add", "kg.toml"]);
    repo
}

#[test]
fn a_citation_finds_its_record_however_each_is_padded() {
    for records in [
        ["docs/adr/0001-ovens.md", "docs/adr/0010-flour.md"],
        ["decisions/ADR-001-ovens.md", "decisions/ADR-010_flour.md"],
        ["adr/1.md", "adr/10-flour.md"],
    ] {
        let repo = initialised("See ADR 10, ADR-0001 and ADR-7. ADR-2031-05 is a date.\n", &records);
        assert_eq!(repo.defects(), ["warning dangling_edge adr:7"], "{records:?}");
        repo.kg(&["show", "adr:10"]).exits(0).prints(records[1]).prints("AGENTS.md");
    }
}

#[test]
fn a_template_is_no_record_and_no_citation_is_no_fault() {
    let repo = initialised("Be brief.\n", &["adr/0000-template.md", "adr/0001-ovens.md", "adr/0002-flour.md"]);
    repo.stage("adr/0000-template.md", "Supersedes ADR-0099.\n");
    assert!(repo.defects().is_empty());
    assert_eq!(repo.kg(&["check", "--format", "json"]).exits(0).json()["graph_status"], "healthy");
}

#[test]
fn two_folders_count_apart() {
    let repo = initialised("See ADR 9.\n", &["a/adr/01-x.md", "a/adr/02-y.md", "b/adr/01-x.md", "b/adr/03-y.md"]);
    repo.stage("a/adr/02-y.md", "Unlike ADR 1 and ADR 3.\n");
    assert_eq!(repo.defects(), ["warning dangling_edge adr:a/adr/3"]);
}

#[test]
fn a_repeated_number_leaves_the_offer_in_comments() {
    let repo = initialised("See ADR 2.\n", &["adr/0001-ovens.md", "adr/0002-flour.md", "adr/0002-salt.md"]);
    assert!(repo.read("kg.toml").contains("the number 2"));
    repo.kg(&["check"]).exits(0);
    repo.git(&["mv", "adr/0002-salt.md", "adr/0003-salt.md"]);
    let config = repo.read("kg.toml");
    let offer = config.split("these lines.\n").nth(1).unwrap().split("\n\n").next().unwrap();
    repo.stage("kg.toml", config.replace(offer, &offer.replace("# ", ""))).kg(&["show", "adr:3"]).exits(0);
}
