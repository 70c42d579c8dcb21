//! Each form is quiet while its path is there, and reported by `drift` and by `check` once it has gone.

use super::{NONE, check, drift, harbour, harbour_with, subjects};
use crate::harness::Repo;

#[track_caller]
fn goes_stale(repo: &Repo, removed: &str, subject: &str) {
    assert_eq!(subjects(&check(repo, &[])), NONE, "before {subject} went");
    repo.remove(removed).commit("remove");
    assert_eq!(subjects(&drift(repo, "HEAD^")), [subject], "drift");
    assert_eq!(subjects(&check(repo, &[])), [subject], "check");
}

#[test]
fn in_running_text() {
    for (hub, removed, subject) in [
        ("The gate is in `dock/gate.c`.", "dock/gate.c", "dock/gate.c"),
        ("The gate is in `gate.c:40`.", "dock/gate.c", "gate.c"),
        ("The gate is in dock/gate.c, as ever.", "dock/gate.c", "dock/gate.c"),
        ("- **office/rota.py**: who works when", "office/rota.py", "office/rota.py"),
        ("Lifting is done by `dock/crane`.", "dock/crane", "dock/crane"),
        ("Keep `dock/crane/*.c` short.", "dock/crane", "dock/crane/"),
        ("Each part has a `dock/crane/<part>.c`.", "dock/crane", "dock/crane/"),
        ("The ramp is `dock/ramp.h/c`.", "dock/ramp.c", "dock/ramp.h/c"),
        ("The ramp is `dock/ramp.{h,c}`.", "dock/ramp.h", "dock/ramp.{h,c}"),
    ] {
        goes_stale(&harbour(hub), removed, subject);
    }
}

#[test]
fn in_links() {
    for (hub, removed) in [
        ("Read [the tides](docs/tides.md).", "docs/tides.md"),
        ("Read <a href=\"docs/tides.md\">the tides</a>.", "docs/tides.md"),
        ("<img alt=\"\" src=\"docs/chart.png\">\n\nThat is the chart.", "docs/chart.png"),
    ] {
        goes_stale(&harbour(hub), removed, removed);
    }
}

#[test]
fn in_commands() {
    for (hub, subject) in [
        ("Run `python3 tools/survey.py --deep`.", "tools/survey.py"),
        ("Survey:\n\n```sh\n$ ./tools/survey.py | less\n```", "./tools/survey.py"),
        ("Survey:\n\n```bash\nlint --config=tools/survey.py dock\n```", "tools/survey.py"),
    ] {
        goes_stale(&harbour(hub), "tools/survey.py", subject);
    }
    goes_stale(&harbour("Rota:\n\n```sh\ncd office && python3 rota.py\n```"), "office/rota.py", "rota.py");
}

#[test]
fn in_drawn_trees() {
    for drawing in [
        "harbour/\n├── dock/\n│   ├── crane/\n│   │   ├── hook.c\n│   │   └── winch.c  # lifts\n│   └── gate.c\n└── office/",
        "dock\n|-- crane\n|   |-- hook.c\n|   `-- winch.c\n`-- gate.c",
        "dock/\n  crane/\n    hook.c\n    winch.c\n  gate.c",
    ] {
        let repo = harbour(&format!("Layout:\n\n```\n{drawing}\n```\n"));
        // A namesake elsewhere does not stand in for an entry.
        repo.stage("office/winch.c", "Another winch.\n").commit("namesake");
        goes_stale(&repo, "dock/crane/winch.c", "winch.c");
    }
}

#[test]
fn in_the_attachments_of_cursor_and_kiro() {
    let cursor = harbour_with(".cursor/rules/dock.mdc", "---\nalwaysApply: true\n---\nFollow @dock/gate.c here.\n");
    goes_stale(&cursor, "dock/gate.c", "dock/gate.c");
    goes_stale(
        &harbour_with(".kiro/steering/dock.md", "Follow #[[file:dock/gate.c]] here.\n"),
        "dock/gate.c",
        "dock/gate.c",
    );
}

#[test]
fn links_in_mdx_are_checked() {
    let repo = harbour("Read [the guide](docs/guide.mdx).");
    assert_eq!(subjects(&check(repo.stage("docs/guide.mdx", "See [tides](./tides.md)."), &[])), NONE);
    assert_eq!(subjects(&check(repo.remove("docs/tides.md"), &["--no-history"])), ["./tides.md"]);
}

#[test]
fn the_snapshot_alone_shows_an_entry_whose_neighbours_resolve() {
    let tree = "Layout:\n\n```\ndock/\n├── ramp.c\n├── ramp.h\n├── gate.c\n└── buoy.c\n```\n";
    assert_eq!(subjects(&check(&harbour(tree), &["--no-history"])), ["buoy.c"]);
    let prose = "See `dock/ramp.c`, `dock/gate.c` and `office/rota.py`. Lamps are lit by `dock/light.c`.";
    assert_eq!(subjects(&check(&harbour(prose), &["--no-history"])), ["dock/light.c"]);
}

#[test]
fn what_was_never_meant_as_a_tracked_path_is_quiet() {
    for hub in [
        "Make a plugin so:\n\n```\nplugin/\n├── entry.c\n└── parts/\n    └── one.c\n```",
        "Survey:\n\n```sh\nmkdir -p dock/spare && python3 tools/survey.py > dock/depths.c\n```",
        "Load it so:\n\n```c\n#include \"dock/buoy.h\"\n```",
        "Grant read/write access, and push to origin/main.",
        "Install it with `npm i chart.js`.",
    ] {
        assert_eq!(subjects(&check(&harbour(hub), &[])), NONE, "{hub}");
    }
}

#[test]
fn a_small_tree_describes_the_repository_only_in_a_hub() {
    let tree = "```\ndock/\n├── ramp.c\n├── gate.c\n├── crane/\n└── slip/\n```\n";
    assert_eq!(subjects(&check(&harbour(tree), &[])), ["slip/"]);
    assert_eq!(subjects(&check(&super::harbour_with(".claude/rules/layout.md", tree), &[])), NONE);
}

#[test]
fn a_short_path_in_no_folder_here_may_be_a_library_s() {
    let known = "See `dock/ramp.c`, `dock/gate.c` and `office/rota.py`. ";
    assert_eq!(subjects(&check(&harbour(&format!("{known}It calls `oauth/state.py`.")), &[])), NONE);
    assert_eq!(subjects(&check(&harbour(&format!("{known}It calls `office/state.py`.")), &[])), ["office/state.py"]);
}

#[test]
fn the_words_within_another_path_excuse_nothing() {
    let known = "See `dock/ramp.c`, `dock/gate.c` and `office/rota.py`.";
    for (other, sentence) in [
        ("dock/removed.c", "Edit `dock/buoy.c` and dock/removed.c."),
        ("examples/berth.c", "Keep examples/berth.c:12 in step with `dock/buoy.c`."),
        ("legacy/berth.c", "Keep `dock/buoy.c` in step with (legacy/)."),
        ("docs/examples.md", "Edit `dock/buoy.c` as [the guide](docs/examples.md#buoys) says."),
    ] {
        let repo = harbour(&format!("{known}\n\n{sentence}"));
        repo.stage(other, "# Buoys\n");
        assert_eq!(subjects(&check(&repo, &[])), ["dock/buoy.c"], "{sentence}");
    }
    let said_in_the_link = format!("{known}\n\nEdit `dock/buoy.c` in the [example](docs/tides.md).");
    assert_eq!(subjects(&check(&harbour(&said_in_the_link), &[])), NONE);
}
