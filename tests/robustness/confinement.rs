//! A path that comes from the repository never leads outside it. One that the user typed may.

use std::os::unix::fs::symlink;
use std::path::Path;

use crate::harness::Repo;

const PRIVATE: &str = "a diary entry\n";
const SNAPSHOT: &str = ".kg/golden/repository/snapshot.txt";

fn linking(at: &str, target: &Path) -> Repo {
    let repo = Repo::with(&[("CLAUDE.md", "Use tabs.\n")]);
    let link = repo.path().join(at);
    std::fs::create_dir_all(link.parent().unwrap()).unwrap();
    symlink(target, link).unwrap();
    repo.git(&["add", "-A"]);
    repo
}

#[test]
fn a_linked_file_is_neither_shown_nor_replaced() {
    let elsewhere = tempfile::tempdir().unwrap();
    let diary = elsewhere.path().join("diary");
    std::fs::write(&diary, PRIVATE).unwrap();
    let commands: [(&str, &[&str]); 7] = [
        (SNAPSHOT, &["verify", "--golden"]),
        (SNAPSHOT, &["verify", "--golden", "--bless"]),
        (SNAPSHOT, &["verify", "--golden", ".kg/golden", "--bless"]),
        (".kg/golden/repository/case.toml", &["verify", "--golden"]),
        (".kg/baseline.json", &["baseline", "--force"]),
        (".kg/baseline.json", &["drift"]),
        (".kg/baseline.json", &["drift", "--update", "--against", "HEAD"]),
    ];
    for (at, command) in commands {
        let run = linking(at, &diary).kg(command).exits(2).warns("outside the repository");
        assert!(!(run.stdout + &run.stderr).contains("diary entry"), "{command:?}");
        assert_eq!(std::fs::read_to_string(&diary).unwrap(), PRIVATE);
    }
}

#[test]
fn nothing_is_made_through_a_linked_folder_or_a_dangling_link() {
    let elsewhere = tempfile::tempdir().unwrap();
    for (at, target) in [(".kg", elsewhere.path().to_owned()), (".kg/baseline.json", elsewhere.path().join("new"))] {
        linking(at, &target).kg(&["baseline"]).exits(2);
    }
    linking(".kg/golden", elsewhere.path()).kg(&["verify", "--golden", "--bless"]).exits(2);
    let repo = linking(".githooks", elsewhere.path());
    repo.git(&["config", "core.hooksPath", ".githooks"]);
    repo.kg(&["hook", "install"]).exits(2).warns("outside the repository");
    assert_eq!(elsewhere.path().read_dir().unwrap().count(), 0);
}

#[test]
fn gits_own_folder_is_outside_too() {
    let repo = linking(".kg/baseline.json", Path::new("../.git/config"));
    let before = repo.read(".git/config");
    repo.kg(&["baseline", "--force"]).exits(2).warns("into `.git`");
    assert_eq!(repo.read(".git/config"), before);
}

#[test]
fn a_link_that_stays_inside_and_a_typed_path_are_followed() {
    let repo = linking(".kg/baseline.json", Path::new("../records/kg.json"));
    repo.kg(&["baseline"]).exits(0);
    assert!(repo.read("records/kg.json").contains("schema_version"));
    let elsewhere = tempfile::tempdir().unwrap();
    let file = elsewhere.path().join("before.json");
    repo.kg(&["baseline", "--output", file.to_str().unwrap()]).exits(0);
    repo.kg(&["drift", "--baseline", file.to_str().unwrap()]).exits(0);
}

#[test]
fn what_a_killed_run_left_is_cleared_away() {
    let repo = Repo::with(&[("CLAUDE.md", "Use tabs.\n")]);
    repo.write(".kg/.kg-write-a1B2c3", "{").kg(&["baseline"]).exits(0);
    assert_eq!(repo.path().join(".kg").read_dir().unwrap().count(), 1);
}
