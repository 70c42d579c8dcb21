use crate::harness::{Repo, Run, kg_in};

fn two_broken_hubs() -> Repo {
    Repo::with(&[("CLAUDE.md", "@gone.md\n"), ("app/CLAUDE.md", "See [it](lost.md).\n"), ("app/main.js", "")])
}

#[test]
fn a_clean_check_is_four_lines_until_verbose() {
    let repo = Repo::with(&[("AGENTS.md", "Read [the guide](guide.md).\n"), ("guide.md", "# Guide\n")]);
    let short = repo.kg(&["check"]).exits(0).stdout;
    let starts: Vec<_> = short.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(starts, ["DEFECTS", "EXPECTED", "PARSER", "0"]);
    repo.kg(&["check", "--verbose"]).prints("0 unparsed");

    repo.write("AGENTS.md", "Read [the guide](gone.md).\n");
    let edited = repo.kg(&["check"]).exits(0).stdout;
    assert_eq!(edited.lines().count(), 4);
    assert!(edited.ends_with("unstaged changes to 1 file were not read, and --worktree reads them\n"), "{edited}");
}

#[test]
fn paths_narrow_the_report_and_its_verdict() {
    let repo = two_broken_hubs();
    repo.kg(&["check", "CLAUDE.md"]).exits(10).prints("1 error, 0 warnings");
    repo.kg(&["check", "app"]).exits(0).prints("0 errors, 1 warning");
    Run::of(&mut kg_in(&repo.path().join("app"), &["check", "CLAUDE.md"])).exits(0).prints("lost.md");
    repo.kg(&["check", "."]).exits(10).prints("1 error, 1 warning");
}

#[test]
fn a_path_that_was_not_read_is_not_silently_clean() {
    let repo = two_broken_hubs();
    repo.kg(&["check", "CLAUDE.dm"]).exits(2).warns("is not tracked");
    repo.kg(&["check", "app/main.js"]).exits(0).warns("nothing in `app/main.js` was read");
}

#[test]
fn gitlab_gets_a_code_quality_report() {
    let report = two_broken_hubs().kg(&["check", "--format", "gitlab"]).exits(10).json();
    let issues = report.as_array().unwrap().iter();
    let seen: Vec<_> = issues.map(|issue| format!("{} {}", issue["severity"], issue["location"])).collect();
    assert_eq!(
        seen,
        [
            r#""major" {"lines":{"begin":1},"path":"CLAUDE.md"}"#,
            r#""minor" {"lines":{"begin":1},"path":"app/CLAUDE.md"}"#
        ]
    );
    assert_ne!(report[0]["fingerprint"], report[1]["fingerprint"]);
}

#[test]
fn help_lists_the_everyday_commands_first() {
    let help = Repo::empty().kg(&["--help"]).exits(0).stdout;
    let at = |text: &str| help.find(text).unwrap_or_else(|| panic!("no {text:?} in {help}"));
    assert!(at("Every day:\n  check ") < at("\n  init ") && at("\n  init ") < at("More:\n  graph "));
    assert_eq!(help.matches("\n  check ").count(), 1);
}
