//! A source that was wanted and not read is always named.

use crate::harness::Repo;

const POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:00ff\nsize 9\n";

fn with_a_guide() -> Repo {
    Repo::with(&[("CLAUDE.md", "Read [the guide](docs/guide.md).\n"), ("docs/guide.md", "See [more](lost.md).\n")])
}

#[track_caller]
fn assert_degraded_by(repo: &Repo, file: &str, cause: &str) {
    let graph = repo.graph();
    let names = |it: &serde_json::Value| it["file"] == file && it["message"].as_str().unwrap().contains(cause);
    assert_eq!(graph["findings"].as_array().unwrap().iter().filter(|it| names(it)).count(), 1, "{graph:#}");
    assert_eq!(graph["graph_status"], "degraded");
}

#[test]
fn a_document_in_conflict_is_named() {
    let repo = with_a_guide();
    repo.commit("Start");
    repo.git(&["checkout", "-q", "-b", "other"]);
    repo.stage("docs/guide.md", "Theirs.\n").commit("Theirs");
    repo.git(&["checkout", "-q", "main"]);
    repo.stage("docs/guide.md", "Ours.\n").commit("Ours");
    crate::harness::isolated("git", repo.path()).args(["merge", "other"]).output().unwrap();
    assert_degraded_by(&repo, "docs/guide.md", "merge conflict");
}

#[test]
fn a_pointer_and_another_encoding_are_named() {
    assert_degraded_by(with_a_guide().stage("docs/guide.md", POINTER), "docs/guide.md", "LFS pointer");
    assert_degraded_by(with_a_guide().stage("rules/tills.md", b"Caf\xe9\n"), "rules/tills.md", "another encoding");
}

#[test]
fn an_open_fence_or_comment_is_named_until_it_is_closed_or_excluded() {
    for (open, close) in [("```sh", "```"), ("<!--", "-->")] {
        let repo = with_a_guide();
        repo.stage("docs/guide.md", format!("{open}\nmake\n\nSee [more](lost.md).\n"));
        assert_degraded_by(&repo, "docs/guide.md", "never closed");
        repo.stage("kg.toml", "exclude = [\"docs/**\"]\n");
        assert_eq!(repo.graph()["graph_status"], "healthy");
        repo.remove("kg.toml").edit("docs/guide.md", "make\n", &format!("make\n{close}\n"));
        assert_eq!(repo.graph()["graph_status"], "healthy");
    }
}

#[test]
fn rules_and_imports_in_a_submodule_are_named() {
    let with_submodule = |hub: &str, at: &str| {
        let repo = Repo::with(&[("CLAUDE.md", hub)]);
        repo.git(&["update-index", "--add", "--cacheinfo", &format!("160000,{},{at}", "7".repeat(40))]);
        repo
    };
    assert_degraded_by(&with_submodule("Use tabs.\n", ".claude/rules"), ".claude/rules", "submodule");
    assert_degraded_by(&with_submodule("@house/style.md\n", "house"), "house/style.md", "submodule");
    assert_eq!(with_submodule("Use tabs.\n", "house").graph()["graph_status"], "healthy");
}
