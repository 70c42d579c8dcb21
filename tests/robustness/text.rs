//! Names, patterns and indexes that are not as a tidy repository has them.

use crate::harness::Repo;

#[test]
fn braces_in_a_gitignore_are_letters() {
    let hub = ("CLAUDE.md", "Read [the log](out/run.md).\n");
    let expanded = Repo::with(&[hub, ("out/keep.md", "Kept.\n"), (".gitignore", "out/{run,walk}.md\n")]);
    assert_eq!(expanded.defects(), ["warning dangling_explicit_reference out/run.md"]);
    expanded.stage(".gitignore", "out/run.md\n");
    assert!(expanded.defects().is_empty());
}

#[test]
fn a_truncated_index_is_called_damaged() {
    let repo = Repo::with(&[("CLAUDE.md", "Use tabs.\n"), ("a.c", ""), ("b.c", "")]);
    let index = std::fs::read(repo.path().join(".git/index")).unwrap();
    for length in [0, 11, 40, 100, index.len() / 2] {
        repo.write(".git/index", &index[..length]).kg(&["check"]).exits(2).warns("index is damaged");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn folders_whose_names_are_not_utf8_are_read_from_the_index_and_the_disk() {
    use std::os::unix::ffi::OsStrExt;

    let repo = Repo::with(&[("AGENTS.md", "Use tabs.\n")]);
    for name in [b"m\xfcll", b"m\xf6ll"] {
        let folder = repo.path().join(std::ffi::OsStr::from_bytes(name));
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("AGENTS.md"), "Read [this](lost.md).\n").unwrap();
    }
    let dead_links = |flags: &[&str]| crate::harness::band(&repo.kg(&[&["graph"], flags].concat()).json(), "defect");
    assert_eq!(dead_links(&["--worktree"]), ["warning dangling_explicit_reference lost.md"; 2]);
    repo.git(&["add", "-A"]);
    assert_eq!(dead_links(&[]), dead_links(&["--worktree"]));
}
