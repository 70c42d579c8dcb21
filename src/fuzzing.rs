//! The fuzzer's way in. It exists only in fuzzing and test builds; docs/limits.md says how to run it.

use crate::analysis::{Analysis, Options};
use crate::git::Snapshot;
use crate::model::extractor::GraphStatus;
use crate::model::finding::Level;
use crate::model::path;
use crate::report::{diagram, json, text};

/// Checks the repository that `archive` spells out: a line `==> PATH <==` opens each file, as `tail -n +1` prints them.
pub fn check(archive: &[u8]) {
    let mut files = std::collections::BTreeMap::new();
    let mut current = "CLAUDE.md".to_owned();
    for line in archive.split_inclusive(|byte| *byte == b'\n') {
        let header = line.strip_prefix(b"==> ").and_then(|rest| rest.strip_suffix(b" <==\n"));
        match header.and_then(|name| path::join("", &String::from_utf8_lossy(name))).filter(|name| !name.is_empty()) {
            Some(name) => current = name,
            None => files.entry(current.clone()).or_insert_with(Vec::new).extend(line),
        }
    }
    let Ok(analysis) = Analysis::run(Snapshot::in_memory(files), &Options { all_docs: true, ..Options::default() })
    else {
        return;
    };
    assert!(analysis.status() != GraphStatus::Healthy || analysis.graph.nodes().len() > 0, "a healthy graph is empty");
    let report = text::render(&analysis, true);
    assert!(
        !anstream::adapter::strip_str(&report)
            .to_string()
            .contains(|letter: char| letter.is_control() && letter != '\n')
    );
    json::pretty(&json::Report::new(&analysis, Level::Error, "kg check").with_graph(&analysis));
    diagram::mermaid(&analysis);
}

#[test]
fn inputs_that_once_crashed_no_longer_do() -> std::io::Result<()> {
    let cases: Vec<_> =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/cases"))?.collect::<Result<_, _>>()?;
    assert!(!cases.is_empty());
    cases.iter().try_for_each(|case| std::fs::read(case.path()).map(|archive| check(&archive)))
}
