//! Files that each change brings and each release takes away.

use super::found_by_both;
use crate::harness::Repo;

/// How many findings the last removal of `file` brings, after it has had so many `lives`.
fn after(lives: usize, hub: &str, file: &str) -> usize {
    let repo = Repo::with(&[("CLAUDE.md", hub), ("notes/how.md", "Bake.\n")]);
    repo.commit("Start");
    for _ in 0..lives {
        repo.stage(file, "Rye is back.\n").commit("Add rye");
        repo.remove(file).commit("Release");
    }
    found_by_both(&repo, hub)
}

#[test]
fn a_note_that_has_come_and_gone_twice_may_go_again() {
    let hub = "Each pull request needs its `NEWS.rst`.\n";
    assert_eq!([1, 2, 3, 6].map(|lives| after(lives, hub, "NEWS.rst")), [1, 1, 0, 0]);
}

#[test]
fn so_may_a_folder_or_a_note_among_others() {
    assert_eq!([1, 3].map(|lives| after(lives, "Sketches are in `sketches/`.\n", "sketches/a.md")), [1, 0]);
    assert_eq!([1, 3].map(|lives| after(lives, "Review `notes/news.md`.\n", "notes/news.md")), [1, 0]);
}

#[test]
fn code_and_the_target_of_a_link_may_not() {
    assert_eq!(after(3, "Prices are in `till.py`.\n", "till.py"), 1);
    assert_eq!(after(3, "Read [the news](NEWS.md).\n", "NEWS.md"), 1);
}

#[test]
fn it_is_listed_as_unsure() {
    let repo = Repo::with(&[("CLAUDE.md", "Each pull request needs its `NEWS.rst`.\n")]);
    for _ in 0..4 {
        repo.stage("NEWS.rst", "Rye is back.\n").commit("Add rye");
        repo.remove("NEWS.rst").commit("Release");
    }
    repo.kg(&["check", "--unsure"]).exits(0).prints("it comes and goes");
}
