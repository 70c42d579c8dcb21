//! Each fix for a fault of loading needs a look, and ends that fault once it is applied.

use serde_json::Value;

use crate::harness::{Repo, band};

/// Applies the fix of the one defect, which must have this code, and returns the mended repository.
#[track_caller]
fn mended(files: &[(&str, &str)], code: &str) -> Repo {
    let repo = Repo::with(&[files, &[("src/a.ts", ""), ("docs/a.md", "A.")]].concat());
    let report = repo.kg(&["check", "--format", "json"]).json();
    assert_eq!(band(&report, "defect").len(), 1, "{:#}", report["findings"]);
    let finding = &report["findings"][0];
    assert_eq!((finding["code"].as_str(), finding["fix"]["applicability"].as_str()), (Some(code), Some("unsafe")));
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let all = |key: &str| finding["fix"][key].as_array().cloned().unwrap_or_default();
    for edit in all("edits") {
        let mut content = repo.read(&text(&edit["file"]));
        let [start, end] = ["start", "end"].map(|key| edit[key].as_u64().unwrap() as usize);
        content.replace_range(start..end, &text(&edit["new"]));
        repo.stage(&text(&edit["file"]), content);
    }
    for creation in all("creates") {
        repo.stage(&text(&creation["file"]), text(&creation["content"]));
    }
    for moved in all("moves") {
        repo.stage(&text(&moved["to"]), repo.read(&text(&moved["from"]))).remove(&text(&moved["from"]));
    }
    assert_eq!(repo.defects(), [""; 0]);
    repo
}

#[test]
fn another_agents_key_is_respelt_in_this_ones_form() {
    for (file, written, right) in [
        (".claude/rules/a.md", "globs: src/**, docs/**", "paths: [\"src/**\", \"docs/**\"]"),
        (".cursor/rules/a.mdc", "paths:\n  - \"{src,docs}/**\"", "globs: src/**,docs/**"),
        (".github/instructions/a.instructions.md", "paths: [src/**, docs/**]", "applyTo: \"src/**,docs/**\""),
        (".kiro/steering/a.md", "applyTo: src/**", "inclusion: fileMatch\nfileMatchPattern: [\"src/**\"]"),
    ] {
        let [before, after] = [written, right].map(|field| format!("\u{feff}---\n{field}\ntitle: é\n---\nA rule.\n"));
        assert_eq!(mended(&[(file, &before)], "scope_ignored").read(file), after);
    }
}

#[test]
fn a_hidden_agents_md_gets_a_claude_md_of_one_line() {
    let repo = mended(&[("CLAUDE.md", "Hello."), ("src/AGENTS.md", "Use tabs.")], "never_loaded");
    assert_eq!(repo.read("src/CLAUDE.md"), "@AGENTS.md\n");
}

#[test]
fn a_file_with_the_wrong_ending_or_place_is_moved() {
    let rule = "---\ndescription: A\nalwaysApply: true\n---\nA rule.\n";
    for (from, to) in [
        (".cursor/rules/a.md", ".cursor/rules/a.mdc"),
        (".claude/rules/a.mdc", ".claude/rules/a.md"),
        (".github/instructions/a.instruction.md", ".github/instructions/a.instructions.md"),
        (".gemini/GEMINI.md", "GEMINI.md"),
    ] {
        assert_eq!(mended(&[(from, rule)], "never_loaded").read(to), rule);
    }
}

#[test]
fn an_import_is_set_apart_from_what_hides_it() {
    for (before, after) in [("见@docs/a.md。", "见 @docs/a.md 。"), ("读 @docs/a.md，再写", "读 @docs/a.md ，再写")]
    {
        assert_eq!(mended(&[("CLAUDE.md", before)], "never_loaded").read("CLAUDE.md"), after);
    }
}

#[test]
fn an_exclusion_from_the_root_is_made_to_match() {
    let settings = (".claude/settings.json", r#"{"claudeMdExcludes": ["src/CLAUDE.md"]}"#);
    let repo = mended(&[settings, ("src/CLAUDE.md", "Old.")], "scope_ignored");
    assert_eq!(repo.read(settings.0), r#"{"claudeMdExcludes": ["**/src/CLAUDE.md"]}"#);
}
