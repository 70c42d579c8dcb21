//! Text as people write it.

use super::{NONE, check, harbour, subjects};

#[test]
fn full_width_punctuation_ends_a_path() {
    let repo = harbour("闸门见dock/gate.c，浮标见dock/Ramp.c。");
    assert_eq!(subjects(&check(&repo, &[])), ["dock/Ramp.c"]);
}

#[test]
fn an_accent_may_be_one_character_or_two() {
    let (one, two) = ("mar\u{e9}e", "mare\u{301}e");
    for (stored, typed) in [(one, two), (two, one)] {
        let repo = harbour(&format!("Read [it](docs/{typed}.md#{typed}), or `docs/{typed}.md`."));
        assert_eq!(repo.defects().len(), 2);
        assert_eq!(subjects(&check(repo.stage(&format!("docs/{stored}.md"), format!("# {stored}\n")), &[])), NONE);
    }
}

#[test]
fn repeated_headings_are_numbered_past_a_taken_number() {
    let repo = harbour("[a](docs/tides.md#ebb-1) [b](docs/tides.md#ebb-1-1) [c](docs/tides.md#ebb-2)");
    repo.stage("docs/tides.md", "# Ebb\n\n# Ebb\n\n# Ebb 1\n");
    assert_eq!(subjects(&check(&repo, &[])), ["docs/tides.md#ebb-2"]);
}
