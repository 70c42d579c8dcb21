//! What resolved in an earlier run needs no other evidence.

use super::{NONE, check, drift, harbour, subjects};

#[test]
fn no_doubt_but_the_texts_own_word_excuses_a_loss() {
    for hub in [
        "Name it like `office/rota.py`, for example.",
        "The upstream project generates `office/rota.py`.",
        "Load it so:\n\n```python\nopen(\"office/rota.py\")\n```",
    ] {
        let repo = harbour(hub);
        assert_eq!(drift(repo.remove("office/rota.py"), "HEAD").len(), 1, "{hub}");
    }
    let repo = harbour("Shifts are planned by `rota.py`.");
    repo.remove("office/rota.py").stage("AGENTS.md", "`rota.py` has been deleted.");
    assert_eq!(subjects(&drift(&repo, "HEAD")), NONE);
}

#[test]
fn a_baseline_remembers_references_that_give_no_edge() {
    let repo = harbour("Shifts are planned by rota.py, daily.");
    repo.kg(&["baseline"]).exits(0);
    repo.kg(&["drift", "--fail-on", "warning"]).exits(0);
    repo.remove("office/rota.py").kg(&["drift", "--fail-on", "warning"]).exits(11).prints("rota.py");
}

#[test]
fn words_that_resolve_in_one_form_only_are_no_loss() {
    let repo = harbour("The folder `crane/hook.c` is a file. A model link is \"[x](crane/hook.c)\", e.g.");
    assert_eq!(subjects(&drift(repo.stage("dock/buoy.c", "A buoy.\n"), "HEAD")), NONE);
}

#[test]
fn a_finding_that_has_only_become_doubtful_is_not_fixed() {
    let repo = harbour("Buoys are in `dock/buoy.c`.");
    assert_eq!(subjects(&check(&repo, &[])), ["dock/buoy.c"]);
    let fixed =
        || repo.kg(&["drift", "--against", "HEAD", "--format", "json"]).json()["fixed"].as_array().unwrap().len();
    repo.stage("AGENTS.md", "Create `dock/buoy.c`.");
    assert_eq!(fixed(), 0);
    repo.stage("dock/buoy.c", "A buoy.\n");
    assert_eq!(fixed(), 1);
}
