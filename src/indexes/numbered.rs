//! Folders of numbered decision records, such as `docs/adr/0010-use-queues.md`.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::config::Config;
use crate::model::path;
use crate::model::pattern::escape;
use crate::model::tree::Tree;
use crate::prose::words::{FOREIGN_FOLDERS, SKILL_TEST_FOLDERS};

const FOLDER_NAMES: [&str; 7] = [
    "adr",
    "adrs",
    "decisions",
    "decision-records",
    "decision_records",
    "architecture-decisions",
    "architecture-decision-records",
];
/// One numbered file may be chance.
const FEWEST_RECORDS: usize = 2;
/// A longer run of digits is a date.
const MOST_DIGITS: usize = 5;

pub struct Folder<'a> {
    pub path: &'a str,
    pub records: Vec<Record<'a>>,
}

pub struct Record<'a> {
    pub file: &'a str,
    /// What stands before the number in the file's name: `ADR-`, or nothing.
    pub prefix: &'a str,
    /// With its leading zeros.
    pub digits: &'a str,
}

impl Folder<'_> {
    /// Globs for `[[records.source]]` that capture each record's number as `n`, without its leading zeros.
    pub fn globs(&self) -> Vec<String> {
        let folder = escape(self.path);
        let mut shapes = BTreeSet::new();
        for record in self.records.iter().filter(|record| !record.is_template()) {
            let after = &path::file_name(record.file)[record.prefix.len() + record.digits.len()..];
            let end = if after == ".md" {
                after.to_owned()
            } else {
                format!("{}*.md", escape(&after[..after.ceil_char_boundary(1)]))
            };
            // Where the width leaves room, a glob with no zero would only take in files that are no records.
            let fewest = usize::from(record.digits.len() > 3 && record.digits.starts_with('0'));
            let most = if record.digits.starts_with('0') { record.digits.len() - 1 } else { 0 };
            shapes.extend((fewest..=most).map(|zeros| (Reverse(zeros), end == ".md", record.prefix, end.clone())));
        }
        // The first glob that matches a file gives its number, so those with more zeros come first.
        let glob = |(Reverse(zeros), _, prefix, end)| format!("{folder}/{prefix}{}<n>{end}", "0".repeat(zeros));
        shapes.into_iter().map(glob).chain(self.templates()).collect()
    }

    /// Globs that leave out the folder's blank forms.
    pub fn templates(&self) -> impl Iterator<Item = String> {
        self.records.iter().filter(|record| record.is_template()).map(|record| format!("!{}", escape(record.file)))
    }

    pub fn repeated_number(&self) -> Option<u32> {
        let mut seen = BTreeSet::new();
        self.records
            .iter()
            .filter(|record| !record.is_template())
            .map(Record::number)
            .find(|number| !seen.insert(*number))
    }
}

impl Record<'_> {
    pub fn number(&self) -> u32 {
        self.digits.parse().unwrap_or(0)
    }

    pub fn is_template(&self) -> bool {
        let stem = path::stem(self.file).to_ascii_lowercase();
        self.number() == 0 && stem.contains("template") || stem.ends_with(&format!("{}-template", self.digits))
    }
}

pub fn folders<'a>(tree: &'a Tree, config: &Config) -> Vec<Folder<'a>> {
    let is_own =
        |folder: &&str| !folder.split('/').any(|it| FOREIGN_FOLDERS.has(it) || SKILL_TEST_FOLDERS.contains(&it));
    let named: BTreeSet<&str> = FOLDER_NAMES.iter().flat_map(|name| tree.named(name)).filter(is_own).collect();
    let folder = |folder: &'a str| {
        let files = tree.children(folder).into_iter().filter(|file| !config.exclude.matches(file));
        Folder { path: folder, records: files.filter_map(record).collect() }
    };
    named.into_iter().map(folder).filter(|folder| folder.records.len() >= FEWEST_RECORDS).collect()
}

fn record(file: &str) -> Option<Record<'_>> {
    let stem = path::file_name(file).strip_suffix(".md")?;
    let (prefix, digits, rest) = split(stem)?;
    // `2024-05-31-queues` is named by its day.
    let is_date = digits.len() == 4
        && !digits.starts_with('0')
        && rest.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    (!is_date).then_some(Record { file, prefix, digits })
}

/// The number of the record that `name` means: `0010`, `ADR 10`, `adr-010-queues`.
pub fn number_in(name: &str) -> Option<u32> {
    split(name)?.1.parse().ok()
}

fn split(name: &str) -> Option<(&str, &str, &str)> {
    let has_prefix = name.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("adr"));
    let numbered = if has_prefix { name[3..].trim_start_matches(['-', '_', ' ']) } else { name };
    let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &numbered[..numbered.len() - rest.len()];
    let is_number = (1..=MOST_DIGITS).contains(&digits.len()) && !rest.starts_with(char::is_alphanumeric);
    is_number.then(|| (&name[..name.len() - numbered.len()], digits, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_no_number() {
        assert_eq!(record("adr/ADR-007-ovens.md").map(|it| (it.prefix, it.number())), Some(("ADR-", 7)));
        assert_eq!(record("adr/0012-2-ovens.md").map(|it| it.number()), Some(12));
        for file in ["adr/2024-05-31-ovens.md", "adr/20240531-ovens.md", "adr/3d-ovens.md", "adr/README.md"] {
            assert!(record(file).is_none(), "{file}");
        }
    }
}
