//! One glob, different answers: what each agent's matcher makes of it.

use crate::harness::Repo;

/// Glob, path, and whether Copilot, Cline, Continue and Claude Code load the rule.
const VECTORS: [(&str, &str, [bool; 4]); 16] = [
    ("*.ts", "a/b.ts", [true, false, false, true]),
    ("*", "a/b.ts", [true, false, false, true]),
    ("src/**", "pkg/src/a.ts", [true, false, false, true]),
    ("src/*.ts", "pkg/src/a.ts", [true, false, false, false]),
    ("src", "src/a.ts", [false, false, false, true]),
    ("src/", "src/a.ts", [false, false, false, true]),
    ("./src/**", "src/a.ts", [false, true, false, false]),
    ("/src/**", "src/a.ts", [false, false, false, true]),
    ("**/*.TS", "a.ts", [true, false, false, true]),
    ("**/*.yml", ".github/a.yml", [true, true, false, true]),
    ("**/*.{ts,tsx}", "a/b.tsx", [true, true, true, true]),
    ("**/*.{a,{b,c}}", "x.c", [false, true, true, true]),
    ("!**/*.md", "a.ts", [false, true, true, false]),
    ("app/[id]/**", "app/[id]/p.ts", [false, true, false, false]),
    (r"app/\[id\]/**", "app/[id]/p.ts", [false, true, true, true]),
    ("app/(x)/**", "app/(x)/p.ts", [true, false, true, true]),
];

fn loads(repo: &Repo, path: &str, agent: &str, note: &str) -> bool {
    let answer = repo.kg(&["query", path, "--agent", agent, "--format", "json"]).json();
    answer["answers"][0]["agents"][0]["files"]
        .as_array()
        .is_some_and(|files| files.iter().any(|loaded| loaded["file"] == note))
}

#[test]
fn each_agent_matches_as_its_own_library_does() {
    for (glob, path, expected) in VECTORS {
        let rules = [
            ("copilot", ".github/instructions/a.instructions.md", format!("---\napplyTo: '{glob}'\n---\n")),
            ("cline", ".clinerules/a.md", format!("---\npaths: ['{glob}']\n---\n")),
            ("continue", ".continue/rules/a.md", format!("---\nglobs: ['{glob}']\n---\n")),
            ("claude", ".claude/rules/a.md", format!("---\npaths: ['{glob}']\n---\n")),
        ];
        let repo = Repo::with(
            &rules.iter().map(|(_, file, text)| (*file, text.as_str())).chain([(path, "")]).collect::<Vec<_>>(),
        );
        assert_eq!(rules.map(|(agent, file, _)| loads(&repo, path, agent, file)), expected, "{glob} against {path}");
    }
}

#[test]
fn settings_change_what_is_loaded() {
    let repo = Repo::with(&[("AGENTS.md", "Hello."), (".claude/rules/deep/a.md", "A rule.")]);
    let state = || {
        [
            loads(&repo, "a.ts", "claude", "AGENTS.md"),
            loads(&repo, "a.ts", "gemini", "AGENTS.md"),
            loads(&repo, "a.ts", "claude", ".claude/rules/deep/a.md"),
        ]
    };
    assert_eq!(state(), [true, false, true]);
    repo.stage("CLAUDE.md", "Hello.").stage(".gemini/settings.json", r#"{"context": {"fileName": ["AGENTS.md"]}}"#);
    repo.stage(".claude/settings.json", r#"{"claudeMdExcludes": ["**/rules/deep/**"]}"#);
    assert_eq!(state(), [false, true, false]);
}
