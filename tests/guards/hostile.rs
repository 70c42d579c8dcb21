//! Sources that loop, nest or multiply.

use super::*;

#[test]
fn no_source_makes_kg_crash_or_hang() {
    let doubling: String = (0..40).map(|n| format!("f{n}() {{ f{0}; f{0}; }}\n", n + 1)).collect();
    let variables: String = (0..8).map(|n| format!("V{n} = {}\n", format!("$(V{}) ", n + 1).repeat(50))).collect();
    for (file, command, content) in [
        ("a.sh", "sh a.sh", format!("{}true{}", "( ".repeat(5_000), " )".repeat(5_000))),
        ("a.sh", "sh a.sh", format!("{doubling}f0\n")),
        ("a.sh", "sh a.sh", "f() { f; }\nf\nsh a.sh\n. ./a.sh\neval eval eval eval eval eval é\n".to_owned()),
        (
            "a.js",
            "node a.js",
            format!("require('child_process').execSync({}'a'{});", "[".repeat(5_000), "]".repeat(5_000)),
        ),
        (
            "a.js",
            "node a.js",
            "// child_process\nconst a = b + b, b = a + a;\nfunction f(x) { execSync(x + a); f(x); f(x); }\nf(a);"
                .to_owned(),
        ),
        ("Makefile", "make", format!("include Makefile\n{variables}all: all\n\t$(V0) $(é\n")),
        ("justfile", "just", "import 'justfile'\na: a\n  {{é\n".to_owned()),
        (
            ".gitlab-ci.yml",
            "true",
            "include: .gitlab-ci.yml\na:\n  extends: [a, a]\n  script: [a, script]\n".to_owned(),
        ),
    ] {
        let repo = claiming(&[(WORKFLOW, &workflow(command)), (file, &content)]);
        assert!(matches!(outcome(&repo).as_str(), "unknown" | "not_invoked"), "{file}");
    }
}

#[test]
fn nothing_is_executed() {
    let repo = claiming(&[
        (WORKFLOW, &workflow("make")),
        ("Makefile", "X := $(shell touch ran)\nall:\n\tscripts/check.sh `touch ran`\n"),
    ]);
    assert_eq!(outcome(&repo), "blocks");
    assert!(!repo.path().join("ran").exists());
}
