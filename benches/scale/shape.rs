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

/// Each path with its new text, or with none if it is deleted.
pub type Commit = Vec<(String, Option<String>)>;

#[derive(Debug, Default)]
pub struct Shape {
    /// Source files, which kg lists and never reads.
    pub files: usize,
    /// Scoped notes, each with a row in the hub's map.
    pub notes: usize,
    /// Globs over all notes. Each is written twice: in the note, and in its row.
    pub globs: usize,
    /// YAML files of one record, with three edges each.
    pub records: usize,
    /// More files of the first commit, each with its text.
    pub others: Vec<(String, String)>,
    /// The commits after the first.
    pub later: Vec<Commit>,
}

impl Shape {
    pub fn typical() -> Self {
        Self { files: 10_000, notes: 20, globs: 80, ..Self::default() }
    }

    /// So little that whatever is added is most of the work.
    pub fn small() -> Self {
        Self { files: 100, notes: 2, globs: 2, ..Self::default() }
    }

    pub fn file(mut self, path: &str, text: String) -> Self {
        self.others.push((path.to_owned(), text));
        self
    }

    pub fn each(mut self, count: usize, file: impl Fn(usize) -> (String, String)) -> Self {
        self.others.extend((0..count).map(file));
        self
    }

    pub fn then(mut self, commit: Commit) -> Self {
        self.later.push(commit);
        self
    }

    /// A graph with fewer nodes did not read the repository, and its time means nothing.
    pub fn least_nodes(&self) -> usize {
        1 + self.notes + self.records
    }

    /// The path and text of each file of the first commit, but for the source files.
    pub fn documents(&self) -> impl Iterator<Item = (String, String)> {
        let config = (self.records > 0).then(|| ("kg.toml".to_owned(), RECORDS_CONFIG.to_owned()));
        let notes = (0..self.notes).map(|note| (note_path(note), self.note(note)));
        let records = (0..self.records).map(|n| (format!("plan/{}/{n}.yaml", n / 500), self.record(n)));
        [("CLAUDE.md".to_owned(), self.hub())]
            .into_iter()
            .chain(config)
            .chain(notes)
            .chain(records)
            .chain(self.others.clone())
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
        let Self { files, notes, globs, records, others, later } = self;
        let (others, commits) = (others.len(), later.len() + 1);
        write!(
            f,
            "{files} source files, {notes} notes, {globs} globs, {records} records, {others} other files, {commits} commits"
        )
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
