use super::{NONE, stale};
use crate::harness::Repo;

#[test]
fn a_package_by_its_name() {
    let web = ("apps/till/package.json", r#"{"name": "@bakery/till"}"#, r#"{"name": "@bakery/counter"}"#);
    assert_eq!(
        stale("Run `turbo build --filter=@bakery/till`.\n", &[web]),
        ["stale_package @bakery/till -> @bakery/counter"]
    );
    let gradle = ("settings.gradle.kts", "include(\":shop:till\", \":app\")\n", "include(\":app\")\n");
    assert_eq!(
        stale("Run `./gradlew :shop:till:test`.\n", &[gradle, ("gradlew", "x", "x")]),
        ["stale_package :shop:till"]
    );
}

#[test]
fn a_list_of_all_modules() {
    let modules = |more: &str| format!("include(\":app\", \":oven\", \":till\"{more})\n");
    let gradle = [("settings.gradle", &*modules(""), &*modules(", \":van\""))];
    assert_eq!(stale("The modules are `:app`, `:oven` and `:till`.\n", &gradle), ["stale_package :app"]);
    assert_eq!(stale("Use `:app`, `:oven` and `:till`.\n\nDeliveries are in `:van`.\n", &gradle), NONE);
}

#[test]
fn an_import_of_the_projects_own() {
    let (config, code) = (
        r#"{"compilerOptions": {"paths": {"~/*": ["./web/*"], "@/*": ["web/*"]}}}"#,
        "export const price = (loaf) => loaf.weight * loaf.rate;\n",
    );
    let moved = [("tsconfig.json", config, config), ("web/till/price.ts", code, ""), ("web/money/price.ts", "", code)];
    assert_eq!(
        stale("```ts\nimport { price } from '@/till/price'\n```\n", &moved),
        ["stale_package @/till/price -> @/money/price"]
    );
    let python = [("bakery/__init__.py", "#\n", "#\n"), ("bakery/till.py", "RATE = 3\n", "")];
    assert_eq!(
        stale("```python\nfrom bakery.till import RATE\nfrom os.path import join\n```\n", &python),
        ["stale_package bakery.till"]
    );
}

#[test]
fn a_tool_that_has_left_the_manifests() {
    let swapped = [(
        "package.json",
        r#"{"devDependencies": {"mocha": "1", "open": "1"}}"#,
        r#"{"devDependencies": {"ava": "1"}}"#,
    )];
    assert_eq!(
        stale("Tests run under Mocha. Open the door, and keep it open.\n", &swapped),
        ["stale_dependency Mocha"]
    );
    assert_eq!(stale("Do not use Mocha.\n", &swapped), NONE);
    let locks = [("yarn.lock", "#\n", ""), ("pnpm-lock.yaml", "", "#\n")];
    assert_eq!(stale("Run `yarn install` first.\n", &locks), ["stale_dependency yarn -> pnpm"]);
}

#[test]
fn a_version_at_the_precision_of_the_text() {
    let pin = [(".tool-versions", "ruby 3.3.1\n", "ruby 3.4.2\n")];
    assert_eq!(stale("We are on Ruby 3.3.\n", &pin), ["stale_version Ruby 3.3 -> 3.4"]);
    for hub in [
        "We are on Ruby 3.\n",
        "Ruby 3.3 leaked memory.\n",
        "It has worked since Ruby 3.3.\n",
        "We were on Ruby 2.7.\n",
    ] {
        assert_eq!(stale(hub, &pin), NONE, "{hub}");
    }
    let floor = [("go.mod", "module a.example/b\n\ngo 1.22\n", "module a.example/b\n\ngo 1.24\n")];
    assert_eq!(stale("Requires Go 1.23+.\n", &floor), ["stale_version Go 1.23 -> 1.24"]);
    assert_eq!(stale("Requires Go 1.24 or later.\n", &floor), NONE);
    let project = |version: &str| {
        format!("<Project><PropertyGroup><TargetFramework>net{version}</TargetFramework></PropertyGroup></Project>")
    };
    assert_eq!(
        stale("Built on .NET 8.\n", &[("Shop.csproj", &project("8.0"), &project("10.0"))]),
        ["stale_version .NET 8 -> 10"]
    );
}

#[test]
fn nothing_rests_on_a_manifest_that_does_not_parse() {
    let spoilt = [("package.json", r#"{"dependencies": {"left-pad": "1.3.0"}}"#, "{\"dependencies\": ")];
    let found = stale("Pad with `left-pad` 1.3.\n", &spoilt);
    assert!(found.len() == 1 && found[0].starts_with("parser_failure"), "{found:?}");
}

#[test]
fn a_task_whose_script_is_gone_and_a_script_among_real_ones() {
    let package = r#"{"scripts": {"bake": "node tools/bake.js", "bake:rye": "true", "cool": "true"}}"#;
    let gone = [("package.json", package, package), ("tools/bake.js", "bake()\n", "")];
    assert_eq!(stale("Run `npm run bake`.\n", &gone), ["undefined_check npm run bake"]);
    let list = "- `bake` bakes\n- `bake:rye` too\n- `cool` cools\n- `slice:all` slices\n";
    let repo = Repo::with(&[("AGENTS.md", list), ("package.json", package), ("tools/bake.js", "")]);
    assert_eq!(repo.defects(), ["warning undefined_check slice:all"]);
}

#[test]
fn a_list_of_most_modules_is_compared_with_the_build() {
    let settings = "include(\":oven\", \":till\", \":shelf\", \":mill\", \":van\", \":yard\")\n";
    let check = |hub: &str| {
        crate::harness::Repo::with(&[("AGENTS.md", hub), ("settings.gradle.kts", settings)]).kg(&[
            "check",
            "--fail-on",
            "warning",
        ])
    };
    check("Modules: `:oven`, `:till`, `:shelf`, `:mill` and `:van`.\n").exits(10).prints("leaves out `:yard`");
    check("Modules: `:oven`, `:till`, `:shelf`, `:mill`, `:van` and `:yard`.\n").exits(0);
    check("Start with `:oven`, `:till` and `:shelf`.\n").exits(0);
}

#[test]
fn a_task_that_holds_in_one_folder_does_not_make_its_absence_in_another_new() {
    let hub = "For example, try `npm run knead`.\n\nRun `npm run knead` from `oven/`.\n";
    let repo = crate::harness::Repo::with(&[
        ("AGENTS.md", hub),
        ("package.json", "{\"scripts\": {}}\n"),
        ("oven/package.json", "{\"scripts\": {\"knead\": \"true\"}}\n"),
    ]);
    repo.commit("Begin");
    repo.stage("oven/a.js", "bake();\n");
    repo.kg(&["drift", "--against", "HEAD", "--fail-on", "warning"]).exits(0);
}

#[test]
fn a_tool_that_the_text_has_long_outlived_is_only_unsure() {
    let manifest = "{\"dependencies\": {\"left-pad\": \"1\"}}\n";
    let repo = crate::harness::Repo::with(&[("AGENTS.md", "Pad with `left-pad`.\n"), ("package.json", manifest)]);
    repo.commit("Begin");
    repo.stage("package.json", "{}\n");
    repo.commit("Drop it");
    repo.kg(&["check", "--fail-on", "warning"]).exits(10).prints("left-pad");
    (0..101).for_each(|_| _ = repo.git(&["commit", "--quiet", "--allow-empty", "-m", "Go on"]));
    repo.kg(&["check", "--fail-on", "warning", "--unsure"]).exits(0).prints("long outlived");
}

#[test]
fn a_version_that_the_change_leaves_as_good_as_it_was() {
    let pin = |version: &str| format!("{{\"dependencies\": {{\"left-pad\": \"^{version}\"}}}}\n");
    let raised = |hub: &str, to: &str| stale(hub, &[("package.json", &pin("2.4.1"), &pin(to))]);
    assert_eq!(raised("We use left-pad ^2.4.1.\n", "2.5.0"), NONE);
    assert_eq!(raised("We use left-pad ^2.4.1.\n", "3.0.0"), ["stale_version left-pad ^2.4.1 -> 3.0.0"]);
    assert_eq!(raised("We use left-pad ~2.4.1.\n", "2.4.7"), NONE);
    assert_eq!(raised("We use left-pad ~2.4.1.\n", "2.5.0"), ["stale_version left-pad ~2.4.1 -> 2.5.0"]);
    assert_eq!(raised("Name the library in a report, e.g. left-pad 2.4.\n", "3.0.0"), NONE);
    assert_eq!(raised("Try `runtime.pad` (left-pad 2.4) where needed.\n", "3.0.0"), NONE);
}

#[test]
fn the_projects_own_version_and_floor() {
    let own = |version: &str| format!("[project]\nname = \"bakery\"\nversion = \"{version}\"\n");
    let released = [("pyproject.toml", &*own("2.4.1"), &*own("2.5.0"))];
    assert_eq!(stale("**Current version:** v2.4.1\n", &released), ["stale_version 2.4.1 -> 2.5.0"]);
    let floor = "[project]\nname = \"oven\"\nrequires-python = \">=3.10\"\n";
    let raised = [("oven/pyproject.toml", floor, floor), (".python-version", "3.10\n", "3.13\n")];
    assert_eq!(stale("Requires Python 3.10+.\n", &raised), NONE);
}

#[test]
fn a_word_that_is_not_meant_as_the_dependency() {
    let dropped = |hub: &str, now: &str| {
        let manifest = |name: &str| format!("{{\"dependencies\": {{\"{name}\": \"1\"}}}}\n");
        stale(hub, &[("package.json", &manifest("crumb-kit"), &manifest(now))]).len()
    };
    assert_eq!(dropped("We bake with CrumbKit.\n", "flour"), 1);
    assert_eq!(dropped("We bake with CrumbKit.\n", "crumb-kit-trays"), 0);
    assert_eq!(dropped("Bake with Flour or CrumbKit.\n", "flour"), 0);
}

#[test]
fn a_list_has_not_forgotten_a_package_whose_folder_is_named() {
    let manifests = ["oven", "till", "desk", "van"]
        .map(|it| (format!("parts/{it}/package.json"), format!("{{\"name\": \"@shop/{it}\"}}\n")));
    let added: Vec<_> = manifests
        .iter()
        .map(|(file, text)| (&**file, if file.contains("van") { "" } else { &**text }, &**text))
        .collect();
    let list = "We publish `@shop/oven`, `@shop/till` and `@shop/desk`.\n";
    assert_eq!(stale(list, &added), ["stale_package @shop/oven"]);
    assert_eq!(stale(&format!("{list}\nOne day, `parts/van` will deliver.\n"), &added), NONE);
}

#[test]
fn a_repeated_key_is_read_as_npm_reads_it() {
    let twice = r#"{"dependencies": {"dough": "1", "dough": "3"}}"#;
    let change = ("package.json", r#"{"dependencies": {"dough": "1"}}"#, twice);
    assert_eq!(stale("It is built with Dough 1.\n", &[change]), ["stale_version Dough 1 -> 3"]);
    assert_eq!(stale("It was verified with Dough 1.\n", &[change]), NONE);
}

#[test]
fn a_program_that_is_fetched_needs_no_manifest() {
    let change = ("package.json", r#"{"dependencies": {"dough": "1"}}"#, "{}");
    assert_eq!(stale("Run `pnpm exec dough rise`.\n", &[change]), ["stale_dependency dough"]);
    assert_eq!(stale("Run `npx dough rise`.\n", &[change]), NONE);
}

#[test]
fn a_global_install_needs_no_lock_file() {
    let swap = [("package-lock.json", "{}", ""), ("pnpm-lock.yaml", "", "lockfileVersion: 9\n")];
    assert_eq!(stale("Run `npm install`.\n", &swap), ["stale_dependency npm -> pnpm"]);
    assert_eq!(stale("Run `npm install -g dough`.\n", &swap), NONE);
}
