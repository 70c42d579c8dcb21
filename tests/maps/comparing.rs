//! What a row and a note are taken to mean.

use super::{NONE, finding, repo, table};
use crate::harness::band;

#[test]
fn a_topic_that_excuses_a_claim_is_said_and_counted() {
    let hub = table(&["`cart/**`, anything about money | `cart.md`", "`shop/**` | `shop.md`"]);
    let report = repo(&hub, &[("cart", &["cart/**", "ledger/**", "mail/**"]), ("shop", &["shop/**"])]).graph();
    assert_eq!(band(&report, "expected"), ["info not_comparable ledger/**", "info not_comparable mail/**"]);
    assert_eq!(report["stats"]["rows_not_comparable"], 1);
}

#[test]
fn a_topic_that_means_one_claim_does_not_excuse_another() {
    let hub = table(&["`cart/**`, the ledger's tables | `cart.md`"]);
    let defects = repo(&hub, &[("cart", &["cart/**", "ledger/**", "mail/**", "gateway.yaml"])]).defects();
    assert_eq!(defects, ["warning claimed_but_not_routed mail/**"]);
}

#[test]
fn a_folder_sums_up_kinds_of_file_but_not_a_glob_of_one_level() {
    let with = |claim: &str| {
        let repo = repo(&table(&["pricing code in `cart/` | `cart.mdc`", "`shop/**` | `shop.mdc`"]), &[]);
        repo.stage(".cursor/rules/shop.mdc", "---\nglobs: {shop/**/*.vue,gateway.none}\n---\nPages.\n");
        repo.stage(".cursor/rules/cart.mdc", format!("---\nglobs: {claim}\n---\nPrices.\n")).graph()
    };
    assert_eq!(band(&with("cart/**/*.ts"), "defect"), NONE);
    assert_eq!(finding(&with("cart/*.ts"), "routed_but_not_claimed")["witness"], "cart/promo/codes.ts");
}

#[test]
fn a_gitignore_is_no_witness() {
    let repo = repo(&table(&["`cart/` | `cart.md`"]), &[("cart", &["cart/basket.ts", "cart/promo/**"])]);
    assert_eq!(repo.stage("cart/.gitignore", "").defects(), NONE);
    assert_eq!(repo.stage("cart/tax.ts", "").defects(), ["warning routed_but_not_claimed cart/"]);
}

#[test]
fn a_package_in_its_folder_is_not_the_folder_inside_it() {
    let repo = repo(&table(&["`mail` in `mail/` | `mail.md`"]), &[("mail", &["mail/**"])]);
    let graph = repo.stage("mail/mail/__init__.py", "").graph();
    assert!(graph["edges"].as_array().unwrap().iter().all(|edge| edge["scope"] != "dir:mail/mail/"));
    assert_eq!(band(&graph, "defect"), NONE);
}

#[test]
fn a_bare_name_governs_every_file_of_that_name() {
    let repo = repo("Read `rules/crates.md`.", &[]);
    for number in 100..200 {
        repo.write(&format!("crates/c{number}/Cargo.toml"), "");
    }
    repo.write("rules/crates.md", "Applies to: `Cargo.toml`\n").git(&["add", "-A"]);
    repo.kg(&["query", "crates/c199/Cargo.toml"]).prints("rules/crates.md");
}

#[test]
fn a_note_with_many_rows_has_exactly_its_gaps() {
    let rows: Vec<String> = (0..30).map(|number| format!("`parts/P{number}/` | `parts.md`")).collect();
    let claims: Vec<String> = (1..=30).map(|number| format!("**/P{number}/*.ts")).collect();
    let (rows, claims): (Vec<&str>, Vec<&str>) =
        (rows.iter().map(String::as_str).collect(), claims.iter().map(String::as_str).collect());
    let repo = repo(&table(&rows), &[("parts", &claims)]);
    for number in 0..=30 {
        repo.write(&format!("parts/P{number}/a.ts"), "");
    }
    repo.git(&["add", "-A"]);
    assert_eq!(
        repo.defects(),
        ["error routed_but_not_claimed parts/P0/", "warning claimed_but_not_routed **/P30/*.ts"]
    );
}

#[test]
fn a_file_that_a_hook_reads_is_no_orphan() {
    let repo = repo("Hello.", &[]);
    repo.stage(".claude/skills/pay/SKILL.md", "---\nname: pay\ndescription: Take a payment\n---\nCharge once.\n");
    repo.stage(".claude/skills/pay/reminder.md", "Never twice.\n");
    assert_eq!(repo.defects().len(), 1);
    assert_eq!(repo.stage(".claude/hooks/remind.sh", "cat \"$SKILLS/pay/reminder.md\"\n").defects(), NONE);
}
