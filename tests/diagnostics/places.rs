//! A place is the thing itself, however its file is saved.

use crate::harness::Repo;

const HUB: &str = "# Café\n\nFirst line,\n🥐 née `src/Prices.ts:12` and [the rota][rota].\n\n[rota]: docs/rota.md\n";

fn bakery(hub: impl AsRef<[u8]>) -> Repo {
    let repo = Repo::with(&[("src/prices.ts", ""), ("docs/a.md", "")]);
    repo.stage("CLAUDE.md", hub);
    repo
}

#[test]
fn columns_count_characters_and_offsets_count_stored_bytes() {
    let utf8: fn(&str) -> Vec<u8> = |text| text.into();
    let utf16: fn(&str) -> Vec<u8> = |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let long = HUB.replace("First line", &"é".repeat(700));
    let windows = format!("\u{feff}{}", long.replace('\n', "\r\n"));
    for (text, encode) in [(HUB, utf8), (&windows, utf8), (&windows, utf16)] {
        let (stored, mut spans) = (encode(text), Vec::new());
        let log = bakery(&stored).kg(&["check", "--format", "sarif"]).json();
        for result in log["runs"][0]["results"].as_array().unwrap() {
            let number =
                |key: &str| result["locations"][0]["physicalLocation"]["region"][key].as_u64().unwrap() as usize;
            let bytes = stored[number("byteOffset")..][..number("byteLength")].to_vec();
            spans.push((number("startLine"), number("startColumn"), number("endColumn"), bytes));
        }
        assert_eq!(spans, [(4, 8, 21, encode("src/Prices.ts")), (6, 9, 21, encode("docs/rota.md"))]);
    }
}

#[test]
fn the_short_format_and_json_give_the_same_position() {
    let repo = bakery(HUB);
    let short = repo.kg(&["check", "--format", "short"]).exits(0).stdout;
    assert_eq!(short.lines().count(), 2);
    assert!(
        short.starts_with("CLAUDE.md:4:8: warning[dangling_explicit_reference] `src/Prices.ts` differs"),
        "{short}"
    );
    let finding = &repo.graph()["findings"][0];
    assert_eq!(["line", "column", "end_line", "end_column"].map(|key| finding[key].as_u64().unwrap()), [4, 8, 4, 21]);
    assert_eq!(finding["kind"], "path");
}
