//! The shapes of the generated repositories, and the text of their files.

use std::fmt::{self, Write};

const PACKAGES: usize = 100;
const FILES_PER_FOLDER: usize = 20;
/// A prime, so that stepping by it spreads the named files over the whole tree.
const STRIDE: usize = 7_919;

const RECORDS_CONFIG: &str = r#"[records]
relations = ["depends_on", "implemented_by"]
acyclic = ["depends_on"]

[[records.source]]
files = ["plan/**/*.yaml"]
id = "issue:{id}"
title = "{title}"
edges = [
  { at = "depends_on[]", rel = "depends_on", to = "issue:{$value}" },
  { at = "code", rel = "implemented_by", to = "file:{$value}" },
]
"#;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Series {
    /// A mid-sized repository, also run through the peers
    Typical,
    Files,
    Notes,
    Globs,
    Records,
    /// A million tracked paths
    Million,
}

#[derive(Debug, Clone, Copy)]
pub struct Shape {
    /// Source files, which kg lists and never reads.
    pub files: usize,
    /// Scoped notes, each with a row in the hub's map.
    notes: usize,
    /// Globs over all notes. Each is written twice: in the note, and in its row.
    globs: usize,
    /// YAML files of one record, with three edges each.
    records: usize,
}

impl Series {
    /// At 1x the growing part is already most of the work; otherwise start-up would flatter the ratio.
    pub fn shapes(self, divisor: usize) -> Vec<(String, Shape)> {
        let base = Shape { files: 10_000 / divisor, notes: 20, globs: 80, records: 0 };
        let at = |times: usize| {
            let scaled = |size: usize| size * times / divisor;
            match self {
                Self::Typical => base,
                Self::Files => Shape { files: scaled(20_000), ..base },
                Self::Notes => Shape { notes: scaled(200), globs: scaled(200), ..base },
                Self::Globs => Shape { globs: scaled(1_000).max(base.notes), ..base },
                Self::Records => Shape { records: scaled(2_000), ..base },
                Self::Million => Shape { files: scaled(1_000_000), ..base },
            }
        };
        let name = format!("{self:?}").to_lowercase();
        match self {
            Self::Typical | Self::Million => vec![(name, at(1))],
            _ => [1, 10].map(|times| (format!("{name}-{times}x"), at(times))).into(),
        }
    }
}

impl Shape {
    /// A graph with fewer nodes did not read the repository, and its time means nothing.
    pub fn least_nodes(&self) -> usize {
        1 + self.notes + self.records
    }

    /// The path and text of each file that kg reads.
    pub fn documents(&self) -> impl Iterator<Item = (String, String)> {
        let config = (self.records > 0).then(|| ("kg.toml".to_owned(), RECORDS_CONFIG.to_owned()));
        let notes = (0..self.notes).map(|note| (note_path(note), self.note(note)));
        let records = (0..self.records).map(|n| (format!("plan/{}/{n}.yaml", n / 500), self.record(n)));
        [("CLAUDE.md".to_owned(), self.hub())].into_iter().chain(config).chain(notes).chain(records)
    }

    fn hub(&self) -> String {
        let mut hub = String::from("# Working here\n\n| If you are touching | Also read |\n|---|---|\n");
        for note in 0..self.notes {
            let globs: Vec<String> = self.globs_of(note).map(|glob| format!("`{glob}`")).collect();
            let _ = writeln!(hub, "| {} | `{}` |", globs.join(", "), note_path(note));
        }
        hub
    }

    fn note(&self, note: usize) -> String {
        let globs: String = self.globs_of(note).map(|glob| format!("  - \"{glob}\"\n")).collect();
        let mut text = format!("---\npaths:\n{globs}---\n\n# Area {note}\n");
        for section in 0..8 {
            let (file, next) = (source_path(self.spread(note * 8 + section)), (note + 1) % self.notes);
            let _ = write!(
                text,
                "\n## Part {section}\n\nKeep `{file}` small, and change its tests in the same commit. Errors name \
                 their cause, and no function both\nreads and writes. See [the next area](area-{next}.md#part-{section}).\n"
            );
        }
        text
    }

    /// Four forms in turn. The last has no literal folder to narrow the search.
    fn globs_of(&self, note: usize) -> impl Iterator<Item = String> {
        (note..self.globs).step_by(self.notes).enumerate().map(move |(position, glob)| {
            let file = self.spread(glob);
            match (note + position) % 4 {
                0 => format!("{}/**", source_folder(file)),
                1 => format!("src/p{}/**/unit{file}.ts", file % PACKAGES),
                2 => format!("{}/*.{{ts,tsx}}", source_folder(file)),
                _ => format!("**/unit{file}.ts"),
            }
        })
    }

    fn record(&self, n: usize) -> String {
        let earlier = if n == 0 { String::new() } else { format!("I{}, I{}", n - 1, n / 2) };
        format!("id: I{n}\ntitle: Piece of work {n}\ndepends_on: [{earlier}]\ncode: {}\n", source_path(self.spread(n)))
    }

    fn spread(&self, n: usize) -> usize {
        n * STRIDE % self.files
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} source files, {} notes, {} globs, {} records", self.files, self.notes, self.globs, self.records)
    }
}

pub fn source_path(file: usize) -> String {
    format!("{}/unit{file}.ts", source_folder(file))
}

fn source_folder(file: usize) -> String {
    format!("src/p{}/m{}", file % PACKAGES, file / PACKAGES / FILES_PER_FOLDER)
}

fn note_path(note: usize) -> String {
    format!(".claude/rules/area-{note}.md")
}
