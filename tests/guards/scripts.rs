//! Shell, JavaScript and Python, read by syntax tree.

use super::*;

#[test]
fn shell() {
    let repo =
        claiming(&[(WORKFLOW, &workflow("bash scripts/all.sh")), ("scripts/lib.sh", "tabs() { scripts/check.sh; }\n")]);
    assert_outcomes(
        &repo,
        "scripts/all.sh",
        &[
            ("./scripts/check.sh", "blocks"),
            ("# scripts/check.sh\ntrue", "not_invoked"),
            ("echo 'run scripts/check.sh'", "not_invoked"),
            ("cat <<EOF\nsh scripts/check.sh\nEOF\n", "not_invoked"),
            ("chmod +x scripts/check.sh; shellcheck scripts/check.sh; bash -n scripts/check.sh", "not_invoked"),
            ("sh scripts/check.sh || true", "swallowed"),
            ("sh scripts/check.sh >log 2>&1 || echo failed", "swallowed"),
            ("sh scripts/check.sh\necho done", "swallowed"),
            ("set -eu\nsh scripts/check.sh\necho done", "blocks"),
            ("sh scripts/check.sh || { echo no; exit 1; }\necho done", "blocks"),
            ("sh scripts/check.sh || failed=1\nexit $failed", "unclear"),
            ("if ! sh scripts/check.sh; then exit 1; fi\necho done", "blocks"),
            ("sh scripts/check.sh | tee log", "swallowed"),
            ("set -euo pipefail\nsh scripts/check.sh | tee log", "blocks"),
            ("cd scripts && ./check.sh", "blocks"),
            ("HERE=$(dirname \"$0\")\n\"$HERE/check.sh\"", "blocks"),
            ("cd \"$(dirname \"$0\")/..\"\nCI=1 timeout 60 scripts/check.sh", "blocks"),
            ("step() { echo \"$1\"; shift; \"$@\"; }\nstep Tabs sh scripts/check.sh", "blocks"),
            ("step() { \"$@\"; }\nstep ls", "not_invoked"),
            ("tabs() { scripts/check.sh; }\ntrue", "not_invoked"),
            ("for name in check; do sh \"scripts/$name.sh\"; done", "blocks"),
            ("sh -c 'scripts/check.sh --all'", "blocks"),
            (". scripts/lib.sh\ntabs", "unknown"),
            ("for file in scripts/*.sh; do sh \"$file\"; done", "unknown"),
            ("for file in tools/*.sh; do sh \"$file\"; done", "not_invoked"),
            ("$CHECK --strict", "unknown"),
            ("docker run image sh scripts/check.sh", "unknown"),
            ("find scripts -name '*.sh' | xargs -n1 sh", "unknown"),
            ("exec \"$@\"", "not_invoked"),
            ("tabs() { scripts/check.sh; }\n\"$@\"", "unknown"),
            ("\"$PYTHON\" \"$HOME/other.py\"", "not_invoked"),
            ("if ( then", "unknown"),
            ("", "unknown"),
        ],
    );
}

#[test]
fn javascript() {
    let repo = claiming(&[(WORKFLOW, &workflow("node scripts/all.js"))]);
    let cases = [
        ("execSync('sh scripts/check.sh');", "blocks"),
        ("// execSync('sh scripts/check.sh');", "not_invoked"),
        ("console.log('next: sh scripts/check.sh');", "not_invoked"),
        ("execSync('echo scripts/check.sh'); /a/.exec(text);", "not_invoked"),
        ("try { execSync('sh scripts/check.sh'); } catch {}", "swallowed"),
        ("try { execSync('sh scripts/check.sh'); } catch { process.exit(1); }", "blocks"),
        ("spawnSync('sh', ['scripts/check.sh']);", "swallowed"),
        ("const file = path.join(__dirname, 'check.sh');\nexecFileSync('sh', [file]);", "blocks"),
        ("execSync('./check.sh', { cwd: 'scripts' });", "blocks"),
        (
            "const run = (name) => execSync(`sh scripts/${name}.sh`);\nfunction step(a, b) { run(b); }\nstep('Tabs', 'check');",
            "blocks",
        ),
        ("const run = (name) => execSync(`sh scripts/${name}.sh`);\nrun('other');", "not_invoked"),
        ("function unused() { execSync('sh scripts/check.sh'); }", "not_invoked"),
        ("execSync(process.env.CHECK);", "unknown"),
        ("for (const name of list()) execSync('sh scripts/' + name);", "unknown"),
        ("pool.add('sh scripts/check.sh');", "unknown"),
    ];
    let cases = cases.map(|(code, outcome)| {
        (format!("const {{ execSync, execFileSync, spawnSync }} = require('child_process');\n{code}\n"), outcome)
    });
    assert_outcomes(&repo, "scripts/all.js", &cases);
}

#[test]
fn python() {
    let repo = claiming(&[(WORKFLOW, &workflow("uv run python3 -m scripts.all"))]);
    let cases = [
        ("subprocess.run(['sh', 'scripts/check.sh'], check=True)", "blocks"),
        ("subprocess.run(['sh', 'scripts/check.sh'])", "swallowed"),
        ("'''Runs scripts/check.sh.'''\nprint('scripts/check.sh')  # scripts/check.sh", "not_invoked"),
        ("ROOT = Path(__file__).parent\nsubprocess.check_call([str(ROOT / 'check.sh')])", "blocks"),
        (
            "def run(*words: str) -> None:\n    subprocess.run(words, check=True)\nrun('sh', 'scripts/check.sh')",
            "blocks",
        ),
        ("def run(name):\n    subprocess.check_call(f'sh scripts/{name}.sh', shell=True)\nrun(name='check')", "blocks"),
        ("try:\n    subprocess.check_call(['scripts/check.sh'])\nexcept Exception:\n    pass", "swallowed"),
        ("subprocess.run(sys.argv[1:])", "unknown"),
    ];
    assert_outcomes(
        &repo,
        "scripts/all.py",
        &cases.map(|(code, outcome)| (format!("import subprocess, sys\n{code}\n"), outcome)),
    );
}

#[test]
fn a_test_is_found_by_its_runner() {
    let repo = Repo::with(&[
        ("AGENTS.md", "Enforced by `tests/tabs.js`.\n"),
        ("tests/tabs.js", "check();\n"),
        ("src/a.txt", "a\n"),
    ]);
    let cases = [
        ("npx mocha", "unknown"),
        ("node tests/tabs.js", "blocks"),
        ("npx eslint .", "not_invoked"),
        ("notify 'tap to open'", "not_invoked"),
    ];
    assert_outcomes(&repo, WORKFLOW, &cases.map(|(script, outcome)| (workflow(script), outcome)));
}

#[test]
fn a_runner_among_the_tests_is_followed() {
    let runner = "require('child_process').execSync('sh scripts/check.sh');\n";
    assert_eq!(outcome(&claiming(&[(WORKFLOW, &workflow("node tests/all.js")), ("tests/all.js", runner)])), "blocks");
}

#[test]
fn a_test_is_invoked_only_where_a_command_names_it() {
    let repo = Repo::with(&[
        ("AGENTS.md", "Enforced by `tabs.test.js`.\n"),
        ("tabs.test.js", "check();\n"),
        ("src/a.txt", "a\n"),
    ]);
    let cases = [("npx jest", "unknown"), ("node tabs.test.js", "blocks")];
    assert_outcomes(&repo, WORKFLOW, &cases.map(|(script, outcome)| (workflow(script), outcome)));
}
