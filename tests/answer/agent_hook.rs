use std::path::Path;

use serde_json::json;

use crate::harness::{Repo, Run};
use crate::{broken_ferry, ferry};

/// Runs the hook in another repository, as in a session that began in a different work tree.
fn hook(event: &str, file: &Path) -> Run {
    let event = json!({"hook_event_name": event, "tool_name": "Edit", "cwd": "/", "tool_input": {"file_path": file}});
    Repo::empty().kg_with_stdin(&["agent-hook"], &event.to_string()).exits(0)
}

fn context(run: &Run) -> String {
    run.json()["hookSpecificOutput"]["additionalContext"].as_str().unwrap().to_owned()
}

#[test]
fn names_the_governing_notes_and_decides_nothing() {
    let repo = ferry();
    for event in ["PreToolUse", "PostToolUse"] {
        let run = hook(event, &repo.path().join("ci/new/deploy.yml"));
        let said = context(&run);
        assert_eq!(run.json(), json!({"hookSpecificOutput": {"hookEventName": event, "additionalContext": said}}));
        for fact in ["notes/release.md: routed as `ci/` at CLAUDE.md:7", "notes/testing.md:3", "disagree"] {
            assert!(said.contains(fact), "{said}");
        }
    }
}

#[test]
fn is_silent_when_there_is_nothing_to_say() {
    let (repo, plain, bare_folder) = (ferry(), Repo::with(&[("a.txt", "a")]), tempfile::tempdir().unwrap());
    let runs = [
        hook("PreToolUse", &repo.path().join("README.md")),
        hook("Stop", &repo.path().join("ci/release.yml")),
        hook("PreToolUse", &plain.path().join("a.txt")),
        hook("PreToolUse", &bare_folder.path().join("a.txt")),
        repo.kg_with_stdin(&["agent-hook"], r#"{"hook_event_name": "PreToolUse", "tool_input": {"command": "ls"}}"#),
    ];
    for run in runs {
        assert_eq!((run.code, &*run.stdout, &*run.stderr), (0, "", ""));
    }
}

#[test]
fn never_blocks_an_edit() {
    let repo = ferry();
    assert_eq!(repo.kg_with_stdin(&["agent-hook"], "{not json").exits(0).warns("no tool-use event").stdout, "");
    repo.kg_with_stdin(&["agent-hook", "--no-such-flag"], "").exits(0);
    repo.stage("kg.toml", "nonsense = 1\n");
    assert_eq!(hook("PreToolUse", &repo.path().join("ci/release.yml")).warns("nonsense").stdout, "");
}

#[test]
fn a_broken_graph_is_not_silence() {
    let repo = broken_ferry();
    assert!(context(&hook("PreToolUse", &repo.path().join("README.md"))).contains("The graph is broken"));
}

#[test]
fn stays_under_the_size_that_claude_code_inlines() {
    let repo = Repo::empty();
    for index in 0..200 {
        repo.write(&format!(".claude/rules/rule-{index}.md"), "---\npaths: [\"src/**\"]\n---\nText.\n");
    }
    repo.write("src/a.ts", "").git(&["add", "-A"]);
    let said = context(&hook("PreToolUse", &repo.path().join("src/a.ts")));
    assert!(said.len() < 10_000 && said.ends_with("more, which `kg query` lists."), "{said}");
}
