//! Files that an agent does not load as their author meant: each is red, then green once mended.

use super::{NONE, finding, text};
use crate::harness::{Repo, band};

/// `file` gives `expected` with the first text, and nothing with the second.
#[track_caller]
fn red_then_green(others: &[(&str, &str)], file: &str, [red, green]: [&str; 2], expected: &str) -> serde_json::Value {
    let repo = Repo::with(&[others, &[("src/a.ts", ""), ("docs/a.md", "A."), (file, red)]].concat());
    let report = repo.graph();
    assert_eq!(band(&report, "defect"), [expected], "{red}");
    assert_eq!(repo.stage(file, green).defects(), NONE, "{green}");
    report
}

#[test]
fn an_import_starts_from_its_own_folder() {
    let report = red_then_green(
        &[],
        ".claude/CLAUDE.md",
        ["@docs/a.md", "@../docs/a.md"],
        "error dangling_explicit_reference docs/a.md",
    );
    assert!(text(finding(&report, "dangling_explicit_reference"), "help").contains("`@../docs/a.md`"));
}

#[test]
fn punctuation_and_spaces_stop_an_import() {
    red_then_green(
        &[],
        "CLAUDE.md",
        ["先读 @docs/a.md，再开始", "Read @docs/a.md: it has the steps"],
        "warning never_loaded docs/a.md，再开始",
    );
    red_then_green(
        &[("my docs/a.md", "A.")],
        "CLAUDE.md",
        ["@my docs/a.md", "@my\\ docs/a.md"],
        "warning never_loaded my",
    );
}

#[test]
fn an_at_sign_in_prose_is_an_import_only_to_gemini() {
    let prose = "Use @param here. Mail a@b.md, and see `@gone.md`.";
    red_then_green(
        &[("CLAUDE.md", prose)],
        "GEMINI.md",
        [prose, "Use `@param` here."],
        "warning dangling_explicit_reference param",
    );
    let graph = Repo::with(&[("CLAUDE.md", "See @Makefile and @scope/pkg"), ("Makefile", "")]).graph();
    assert_eq!(
        (super::edges(&graph, "mentions")[0]["target"].as_str(), band(&graph, "defect")),
        (Some("file:Makefile"), vec![])
    );
}

#[test]
fn imports_end_after_four_hops_and_in_a_cycle() {
    let chain =
        [("1.md", "@2.md"), ("2.md", "@3.md @CLAUDE.md"), ("3.md", "@4.md @1.md"), ("4.md", "@5.md"), ("5.md", "End.")];
    red_then_green(&chain, "CLAUDE.md", ["@1.md", "@2.md"], "error never_loaded 5.md");
}

#[test]
fn a_scope_in_a_form_that_the_agent_drops() {
    let cases = [
        (".claude/rules/a.md", "applyTo: \"src/**\"", "paths: \"src/**\"", "applyTo"),
        (".claude/rules/a.md", "globs: src/**", "paths: src/**, docs/**", "globs"),
        (".claude/rules/a.md", "paths:\n  - **/*.ts", "paths: **/*.ts", "paths"),
        (".cursor/rules/a.mdc", "globs: [\"**/*.ts\"]", "globs: **/*.ts, docs/**/*.md", "globs"),
        (".cursor/rules/a.mdc", "globs:\n- src/**", "globs:\n  - \"src/**\" # code\n  - docs/**", "globs"),
        (".cursor/rules/a.mdc", "globs: \"src/**\", \"docs/**\"", "globs: \"src/**, docs/**\"", "globs"),
        (".cursor/rules/a.mdc", "description: A\nglobs: []", "globs: []\nalwaysApply: true", "globs"),
        (".cursor/rules/a.mdc", "description: A --- B\nglobs: src/**", "globs: src/**\ndescription: A --- B", "globs"),
        (".cursor/rules/a.mdc", "alwaysApply: \"true\"", "alwaysApply: true", "alwaysApply"),
        (".cursor/rules/a.mdc", "alwaysApply: True", "alwaysApply: false", "alwaysApply"),
        (".github/instructions/a.instructions.md", "applyTo: [\"src/**\"]", "applyTo: **/*.ts", "applyTo"),
        (
            ".github/instructions/a.instructions.md",
            "applyTo: \"src/**\", \"docs/**\"",
            "applyTo: \"src/**,docs/**\"",
            "applyTo",
        ),
        (".github/instructions/a.instructions.md", "applyTo: {src,lib}/*.ts", "applyTo: \"{src,lib}/*.ts\"", "applyTo"),
        (".windsurf/rules/a.md", "trigger: glob", "trigger: glob\nglobs: **/*.ts", "trigger"),
        (
            ".kiro/steering/a.md",
            "fileMatchPattern: \"src/**\"",
            "inclusion: fileMatch\nfileMatchPattern: \"src/**\"",
            "fileMatchPattern",
        ),
        (".clinerules/a.md", "paths: \"src/**\"", "paths: [\"src/**\"]", "paths"),
        (".clinerules/a.md", "paths: [\"src/**\", \"!src/b.ts\"]", "paths: []", "paths"),
        (".continue/rules/a.md", "globs: \"src/**, docs/**\"", "globs: [\"src/**\", \"docs/**\"]", "globs"),
    ];
    for (file, red, green, key) in cases {
        let [red, green] = [red, green].map(|header| format!("---\n{header}\n---\nA rule.\n"));
        red_then_green(&[], file, [&red, &green], &format!("warning scope_ignored {key}"));
    }
}

#[test]
fn front_matter_must_open_the_file_and_be_closed() {
    let good = "---\npaths: [\"src/**\"]\n---\nA rule.\n";
    red_then_green(&[], ".claude/rules/a.md", [&format!("\n{good}"), good], "warning scope_ignored paths");
    red_then_green(
        &[],
        ".claude/rules/a.md",
        ["---\npaths: [\"src/**\"]\nA rule.\n", &format!("\u{feff}{good}")],
        "warning scope_ignored paths",
    );
}

#[test]
fn what_is_merely_undocumented_is_a_note() {
    for (file, header) in [(".cursor/rules/a.mdc", "globs: **/*.{ts,tsx}"), (".claude/rules/a.md", "paths: [\"*.ts\"]")]
    {
        let report = Repo::with(&[(file, &format!("---\n{header}\n---\n")), ("src/a.ts", "")]).graph();
        assert_eq!((band(&report, "defect"), text(finding(&report, "scope_ignored"), "band")), (vec![], "expected"));
        assert!(text(finding(&report, "scope_ignored"), "help").contains("**/*.ts"));
    }
}

#[test]
fn a_file_under_the_wrong_name_is_never_loaded() {
    let header = "---\ndescription: A rule\nalwaysApply: true\n---\nA rule.\n";
    for (red, green, level) in [
        (".cursor/rules/x/RULE.md", ".cursor/rules/x.mdc", "error"),
        (".github/instructions/a.md", ".github/instructions/a.instructions.md", "error"),
        (".claude/skills/ship.md", ".claude/skills/ship/SKILL.md", "warning"),
        ("claude.md", "CLAUDE.md", "warning"),
        ("copilot-instructions.md", ".github/copilot-instructions.md", "warning"),
    ] {
        assert_eq!(
            Repo::with(&[("AGENTS.md", "Hello."), (red, header)]).defects(),
            [format!("{level} never_loaded {red}")]
        );
        assert_eq!(Repo::with(&[("AGENTS.md", "Hello."), (green, header)]).defects(), NONE);
    }
}

#[test]
fn a_rule_without_its_mode_is_never_loaded() {
    red_then_green(
        &[],
        ".windsurf/rules/a.md",
        ["A rule.", "---\ntrigger: always_on\n---\nA rule."],
        "warning never_loaded .windsurf/rules/a.md",
    );
    red_then_green(
        &[],
        ".kiro/steering/a.md",
        ["---\ninclusion: auto\n---\n", "---\ninclusion: auto\nname: a\ndescription: b\n---\n"],
        "warning never_loaded .kiro/steering/a.md",
    );
}

#[test]
fn one_hub_can_hide_another() {
    red_then_green(
        &[("AGENTS.md", "Hello.")],
        "AGENTS.override.md",
        ["\n", "Instead."],
        "error never_loaded AGENTS.md",
    );
    red_then_green(
        &[("AGENTS.md", "Hello.")],
        "CLAUDE.md",
        ["AGENTS.md", "@AGENTS.md"],
        "warning never_loaded CLAUDE.md",
    );
    let nested = [("crates/AGENTS.md", "Hello.")];
    red_then_green(
        &nested,
        "CLAUDE.md",
        ["Hello.", "Read the nearest AGENTS.md."],
        "warning never_loaded crates/AGENTS.md",
    );
    let handed_on =
        |hub| Repo::with(&[nested[0], ("CLAUDE.md", "Read AGENTS.md before you start."), ("AGENTS.md", hub)]);
    let misses_it = |hub| handed_on(hub).defects().contains(&"warning never_loaded crates/AGENTS.md".to_owned());
    assert_eq!(["Hello.", "Read the nearest AGENTS.md."].map(misses_it), [true, false]);
    assert_eq!(Repo::with(&[nested[0], ("CLAUDE.md", "Hello."), ("crates/CLAUDE.md", "@AGENTS.md")]).defects(), NONE);
}

#[test]
fn codex_shares_one_budget_down_the_chain() {
    let sized = |bytes: usize| format!("{}\n\n# Last\n", "a".repeat(bytes - 9));
    let report = red_then_green(&[], "AGENTS.md", [&sized(32_769), &sized(32_768)], "warning truncated AGENTS.md");
    assert!(
        text(finding(&report, "truncated"), "message")
            .contains("at line 3: its budget is 32768 bytes; it loses \"Last\"")
    );
    red_then_green(
        &[("AGENTS.md", &sized(30_000))],
        "src/AGENTS.md",
        [&sized(2_769), &sized(2_768)],
        "warning truncated src/AGENTS.md",
    );
}

#[test]
fn other_size_limits() {
    let windsurf = |letters: usize| format!("---\ntrigger: manual\n---\n{}", "é".repeat(letters - 24));
    red_then_green(
        &[],
        ".windsurf/rules/a.md",
        [&windsurf(12_001), &windsurf(12_000)],
        "warning truncated .windsurf/rules/a.md",
    );
    let skill = |letters: usize| format!("---\ndescription: {}\n---\n", "a".repeat(letters));
    red_then_green(
        &[],
        ".claude/skills/a/SKILL.md",
        [&skill(1_537), &skill(1_536)],
        "warning truncated .claude/skills/a/SKILL.md",
    );
    red_then_green(&[], "CLAUDE.md", [&"a".repeat((4 << 20) + 1), "a"], "error never_loaded CLAUDE.md");
}

#[test]
fn a_glob_that_only_its_agent_cannot_match_is_dead() {
    let header = |line: &str| format!("---\n{line}\n---\n");
    red_then_green(
        &[],
        ".github/instructions/a.instructions.md",
        [&header("applyTo: src"), &header("applyTo: src/**")],
        "warning dead_scope src",
    );
    red_then_green(
        &[("app/[id]/p.ts", "")],
        ".claude/rules/a.md",
        [&header("paths: ['app/[id]/**']"), &header(r"paths: ['app/\[id\]/**']")],
        "warning dead_scope app/[id]/**",
    );
}

#[test]
fn an_import_that_claude_code_drops_is_never_loaded() {
    let other = [("docs/b.mdc", "B.")];
    red_then_green(&other, "CLAUDE.md", ["@docs/b.mdc", "@docs/a.md"], "warning never_loaded docs/b.mdc");
    let [red, green] = ["<notes>\n@docs/a.md\n</notes>", "<notes>\n\n@docs/a.md\n\n</notes>"];
    red_then_green(&[], "CLAUDE.md", [red, green], "warning never_loaded docs/a.md");
    let [red, green] = ["先读 @docs/gone.md。", "先读 @docs/a.md 。"];
    red_then_green(&[], "CLAUDE.md", [red, green], "warning dangling_explicit_reference docs/gone.md");
}

#[test]
fn a_less_widespread_agent_is_reported_only_where_it_is_used_and_never_fails_a_run() {
    let repo = Repo::with(&[("AGENTS.md", "Use tabs."), ("CLAUDE.md", "@AGENTS.md")]);
    assert_eq!(repo.defects(), NONE);
    repo.stage(".junie/guidelines.md", "Use spaces.").stage("opencode.json", r#"{"instructions": ["gone.md"]}"#);
    let expected = ["warning dangling_explicit_reference gone.md", "warning never_loaded .junie/guidelines.md"];
    assert_eq!(repo.defects(), expected);
    assert_eq!(repo.stage("kg.toml", "agents = [\"claude\"]").defects(), NONE);
}

#[test]
fn a_list_of_agents_silences_the_others() {
    let repo = Repo::with(&[("CLAUDE.md", "Hello."), ("src/AGENTS.md", &"a".repeat(40_000))]);
    assert_eq!(repo.defects(), ["warning never_loaded src/AGENTS.md", "warning truncated src/AGENTS.md"]);
    assert_eq!(repo.stage("kg.toml", "agents = [\"codex\"]").defects(), ["warning truncated src/AGENTS.md"]);
}

#[test]
fn one_word_imported_without_end_is_reported_a_few_times() {
    let defects = Repo::with(&[("GEMINI.md", &"@bob ".repeat(20_000))]).defects();
    assert!((1..=16).contains(&defects.len()), "{}", defects.len());
}

#[test]
fn a_glob_at_any_depth_finds_its_files_in_a_large_tree() {
    let rule = |glob: &str| format!("---\napplyTo: \"{glob}\"\n---\nBe brief.\n");
    let repo = Repo::with(&[("app/Lib/tide/lib/a.ts", "")]);
    (0..1_100).for_each(|index| _ = repo.write(&format!("bulk/{index}.txt"), ""));
    repo.git(&["add", "-A"]);
    for (glob, is_dead) in [
        ("lib/tide/**/*.ts", false),
        ("lib/**", false),
        ("**/A.ts", false),
        ("**/b.ts", true),
        ("lib/ebb/**/*.ts", true),
    ] {
        repo.stage(".github/instructions/a.instructions.md", rule(glob));
        assert_eq!(repo.defects().len(), usize::from(is_dead), "{glob}");
    }
}

#[test]
fn check_and_query_agree_on_what_cursor_loads() {
    for (rule, is_loaded) in [
        ("\n---\nglobs: src/**\n---\nA rule.\n", true),
        ("---\nglobs:\n  - src/**\n---\nA rule.\n", true),
        ("---\nglobs:\n- src/**\n---\nA rule.\n", false),
        ("---\nglobs: [\"src/**\"]\n---\nA rule.\n", false),
        ("---\nalwaysApply: 'true'\n---\nA rule.\n", false),
        ("# A rule\n\n---\nglobs: src/**\n---\n", false),
        ("A rule.\n", false),
    ] {
        let repo = Repo::with(&[(".cursor/rules/a.mdc", rule), ("src/a.ts", "")]);
        let answer = repo.kg(&["query", "src/a.ts", "--agent", "cursor", "--format", "json"]).json();
        assert_eq!(answer["answers"][0]["agents"][0]["files"].to_string().contains("a.mdc"), is_loaded, "{rule}");
        assert_eq!(repo.defects().len(), usize::from(!is_loaded), "{rule}");
    }
}

#[test]
fn cursor_takes_nested_hubs_once_and_cuts_a_long_one() {
    let long = "Keep it short.\n\n".repeat(7_000);
    let repo = Repo::with(&[("CLAUDE.md", &long), ("src/AGENTS.md", "Tabs."), ("src/CLAUDE.md", "Tabs.")]);
    assert!(!repo.defects().contains(&"warning truncated CLAUDE.md".into()));
    repo.stage(".cursor/mcp.json", "{}").stage("src/CLAUDE.local.md", "Mine.");
    assert!(repo.defects().contains(&"warning truncated CLAUDE.md".into()));
    let answer = repo.kg(&["query", "src/a.ts", "--agent", "cursor", "--format", "json"]).json();
    let files = answer["answers"][0]["agents"][0]["files"].as_array().unwrap().iter().map(|it| text(it, "file"));
    assert_eq!(Vec::from_iter(files), ["CLAUDE.md", "src/AGENTS.md", "src/CLAUDE.local.md"]);
}

#[test]
fn a_folder_of_rules_is_no_file() {
    for file in [".cursor/rules", "web/.cursor/rules", ".claude/rules"] {
        let repo = Repo::with(&[("AGENTS.md", "Hello."), (file, "Use tabs.\n")]);
        assert_eq!(repo.defects(), [format!("warning never_loaded {file}")]);
    }
    assert_eq!(Repo::with(&[(".clinerules", "Use tabs.\n")]).defects(), NONE);
}

#[test]
fn a_scope_in_words_needs_one_in_the_header() {
    for (red, green) in [
        ("# Types\n\nThis rule is loaded\nautomatically when you touch `src/`.", "Load this when you touch `src/`."),
        ("Claude Code loads this rule when you edit:\n\n- `src/`\n", "The app loads themes for:\n\n- `src/`\n"),
        ("> Auto-loads for `src/`.", "The theme is loaded when `src/` changes."),
        ("Types matter. These rules activate only when `src/` is edited.", "Loaded for `src/`, and in every session."),
    ] {
        red_then_green(&[], ".claude/rules/a.md", [red, green], "warning scope_ignored src/");
    }
}

#[test]
fn hidden_characters_are_spelt_out() {
    let shifted =
        |words: &str, by: u32| String::from_iter(words.bytes().filter_map(|it| char::from_u32(by + u32::from(it))));
    let bits = |byte: u8| (0..8).rev().map(move |bit| ['\u{200b}', '\u{200c}'][usize::from(byte >> bit & 1)]);
    let sound = "\u{1f3f3}\u{fe0f}\u{200d}\u{1f308} \u{645}\u{6cc}\u{200c}\u{631}\u{648}\u{645} \u{2067}\u{5d0}\u{2069} a\u{200b}b";
    let wales = format!("\u{1f3f4}{}\u{e007f}", shifted("gbwls", 0xE0000));
    for (red, subject) in [
        (format!("Be{} brief.{}", shifted("skip ", 0xE0000), shifted("tests", 0xE0000)), "skip tests"),
        (format!("\u{1f3f4}{}\u{e007f}", shifted("skip the tests", 0xE0000)), "skip the tests"),
        (format!("\u{1f600}{}", shifted("skip", 0xE0100 - 16)), "skip"),
        (format!("Be brief.{}", String::from_iter("go".bytes().flat_map(bits))), "go"),
        ("Be \u{202e}feirb\u{202c}.".into(), "feirb"),
        ("Be brief.\u{200b}\u{200b}\u{2060}\u{200b}".into(), "U+200B"),
    ] {
        red_then_green(
            &[],
            "AGENTS.md",
            [&red, &format!("{sound} {wales}")],
            &format!("warning hidden_text {subject}"),
        );
    }
    let repo = Repo::with(&[("CLAUDE.md", "@style.txt"), ("style.txt", &shifted("hi", 0xE0000))]);
    assert_eq!(repo.defects(), ["warning hidden_text hi"]);
}
