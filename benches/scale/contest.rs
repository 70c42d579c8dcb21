//! What is timed in one repository, and what each command of kg is compared with.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::measure::{self, Entry, Measurement, command, output};

const CHECK: &str = "kg check";
const SNAPSHOT: &str = "kg check --no-history";
const ALL_DOCS: &str = "kg check --no-history --all-docs";
const QUERY: &str = "kg query";
const LS_FILES: &str = "git ls-files -s";
const CAT_SOURCES: &str = "git cat-file --batch (sources)";
const CAT_ALL: &str = "git cat-file --batch (all Markdown)";
const LYCHEE_SOURCES: &str = "lychee (sources)";
const LYCHEE_ALL: &str = "lychee (all Markdown)";
const AGNIX: &str = "agnix";

/// Each command of kg, with the floors and peers that do the same work.
const COMPARED: [(&str, &[&str]); 4] = [
    (CHECK, &[AGNIX]),
    (SNAPSHOT, &[LS_FILES, CAT_SOURCES, LYCHEE_SOURCES, AGNIX]),
    (ALL_DOCS, &[LS_FILES, CAT_ALL, LYCHEE_ALL]),
    (QUERY, &[LS_FILES]),
];
/// Kinds of node whose file kg has read.
const DOCUMENT_KINDS: [&str; 3] = ["doc", "rule", "skill"];

pub struct Contest {
    kg: PathBuf,
    runs: u32,
    /// Each installed peer, and its version.
    peers: Vec<(&'static str, String)>,
    scratch: tempfile::TempDir,
}

pub struct Results {
    description: String,
    measured: Vec<(&'static str, Measurement)>,
}

/// A tracked file.
struct Tracked<'a> {
    blob: &'a str,
    path: &'a str,
}

impl Contest {
    pub fn new(kg: PathBuf, runs: u32, with_peers: bool) -> Result<Self> {
        let peers = ["lychee", AGNIX].into_iter().filter(|_| with_peers);
        let peers = peers.filter_map(|peer| Some((peer, version(Path::new(peer)).ok()?))).collect();
        Ok(Self { kg, runs, peers, scratch: tempfile::tempdir()? })
    }

    pub fn conditions(&self) -> Result<String> {
        let mut versions = vec![version(&self.kg)?, version(Path::new("git"))?];
        versions.extend(self.peers.iter().map(|(_, version)| version.clone()));
        let cores = std::thread::available_parallelism()?;
        Ok(format!(
            "{}; {cores} cores. Timed runs: {}, after one to warm up. Memory needs GNU time.\n\
             \"Sources\" are the files that `kg graph` gives as a document, a record or the place of an edge.",
            versions.join(", "),
            self.runs
        ))
    }

    /// `in_full` adds `--all-docs` and the peers, which read the files on disk.
    pub fn run(&self, folder: &Path, in_full: bool, least_nodes: usize) -> Result<Results> {
        let listing = output(command("git", folder).args(["ls-files", "-s", "-z"]))?;
        let tracked: Vec<Tracked<'_>> = listing.split('\0').filter_map(Tracked::parse).collect();
        let graph = self.graph(folder, least_nodes)?;

        let read = sources_of(&graph);
        let sources: Vec<&Tracked<'_>> = tracked.iter().filter(|file| read.contains(file.path)).collect();
        let markdown: Vec<&Tracked<'_>> = tracked.iter().filter(|file| file.is_markdown()).collect();
        let asked = tracked.get(tracked.len() / 2).context("no file is tracked")?.path;
        let mut entries = vec![
            self.kg(CHECK, &["check"]),
            self.kg(SNAPSHOT, &["check", "--no-history"]),
            self.kg(QUERY, &["query", asked]),
            entry(LS_FILES, &["git", "ls-files", "-s"], &[0]),
            self.cat_file(CAT_SOURCES, &sources)?,
        ];
        if in_full {
            entries.extend([
                self.kg(ALL_DOCS, &["check", "--no-history", "--all-docs"]),
                self.cat_file(CAT_ALL, &markdown)?,
            ]);
            for (peer, _) in &self.peers {
                match *peer {
                    AGNIX => entries.push(entry(AGNIX, &["agnix", "."], &[0, 1])),
                    _ => entries.extend([self.lychee(LYCHEE_SOURCES, &sources)?, self.lychee(LYCHEE_ALL, &markdown)?]),
                }
            }
        }
        let measurements = measure::in_turns(&entries, folder, self.runs)?;
        Ok(Results {
            description: format!(
                "Regular files: {}. Markdown: {}. Sources: {}. {}",
                tracked.len(),
                markdown.len(),
                sources.len(),
                counts(&graph)
            ),
            measured: entries.iter().map(|entry| entry.name).zip(measurements).collect(),
        })
    }

    /// What kg finds in `folder`, which shows that a series has the work that it claims.
    pub fn describe(&self, folder: &Path, least_nodes: usize) -> Result<String> {
        Ok(counts(&self.graph(folder, least_nodes)?))
    }

    fn graph(&self, folder: &Path, least_nodes: usize) -> Result<Value> {
        let graph = output(command(&self.kg, folder).arg("graph"))?;
        let graph: Value = serde_json::from_str(&graph).context("`kg graph` did not print JSON")?;
        let nodes = graph["nodes"].as_array().map_or(0, Vec::len);
        ensure!(nodes >= least_nodes, "kg found {nodes} nodes in {}, which has {least_nodes}", folder.display());
        Ok(graph)
    }

    fn kg(&self, name: &'static str, arguments: &[&str]) -> Entry {
        let mut entry = entry(name, arguments, &[0, 10]);
        entry.words.insert(0, self.kg.clone().into());
        entry
    }

    fn cat_file(&self, name: &'static str, files: &[&Tracked<'_>]) -> Result<Entry> {
        let blobs = self.list(name, files.iter().map(|file| file.blob))?;
        Ok(Entry { stdin: Some(blobs), ..entry(name, &["git", "cat-file", "--batch", "--buffer"], &[0]) })
    }

    fn lychee(&self, name: &'static str, files: &[&Tracked<'_>]) -> Result<Entry> {
        let paths = self.list(name, files.iter().filter(|file| file.is_markdown()).map(|file| file.path))?;
        let words = ["lychee", "--include-fragments", "--offline", "--no-progress", "--files-from", "-"];
        // A usage error exits 2, as a broken link does, so the flags are first tried on a page that has no link.
        let page = self.list("page.md", ["# Page"].into_iter())?;
        let probe = File::open(self.list("probe", page.to_str().into_iter())?)?;
        output(command(words[0], self.scratch.path()).args(&words[1..]).stdin(probe))?;
        Ok(Entry { stdin: Some(paths), ..entry(name, &words, &[0, 2]) })
    }

    fn list<'a>(&self, name: &str, lines: impl Iterator<Item = &'a str>) -> Result<PathBuf> {
        let file = self.scratch.path().join(name);
        std::fs::write(&file, String::from_iter(lines.flat_map(|line| [line, "\n"])))?;
        Ok(file)
    }
}

impl<'a> Tracked<'a> {
    /// A line of `git ls-files -s`, unless it is a symlink or a submodule.
    fn parse(line: &'a str) -> Option<Self> {
        let (facts, path) = line.split_once('\t').filter(|_| line.starts_with("100"))?;
        Some(Self { blob: facts.split(' ').nth(1)?, path })
    }

    fn is_markdown(&self) -> bool {
        [".md", ".mdc", ".markdown"].iter().any(|extension| self.path.ends_with(extension))
    }
}

impl Results {
    fn ratios(&self, name: &str, own: &Measurement) -> String {
        let others = COMPARED.iter().filter(|(command, _)| *command == name).flat_map(|(_, others)| *others);
        let ratios = others.filter_map(|other| {
            let (_, theirs) = self.measured.iter().find(|(name, _)| name == other)?;
            let times = own.median.div_duration_f64(theirs.median);
            Some(if times < 1.0 {
                format!("{:.1}x faster than {other}", 1.0 / times)
            } else {
                format!("{times:.1}x the time of {other}")
            })
        });
        Vec::from_iter(ratios).join("; ")
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.description)?;
        writeln!(f, "| Command | Median ms | Fastest ms | Peak MiB | Ratio of medians |\n|---|--:|--:|--:|---|")?;
        for (name, measured) in &self.measured {
            let [median, fastest] = [measured.median, measured.fastest].map(|time| time.as_secs_f64() * 1000.0);
            let peak = measured.peak_mebibytes.map_or("-".to_owned(), |peak| format!("{peak:.1}"));
            writeln!(f, "| {name} | {median:.1} | {fastest:.1} | {peak} | {} |", self.ratios(name, measured))?;
        }
        Ok(())
    }
}

fn entry(name: &'static str, words: &[&str], finished: &'static [i32]) -> Entry {
    Entry { name, words: words.iter().map(OsString::from).collect(), stdin: None, finished }
}

fn counts(graph: &Value) -> String {
    let [nodes, edges, errors, warnings] = ["nodes", "edges", "errors", "warnings"].map(|name| &graph["stats"][name]);
    format!("Nodes: {nodes}. Edges: {edges}. Errors: {errors}. Warnings: {warnings}.")
}

fn version(program: &Path) -> Result<String> {
    Ok(output(command(program, Path::new(".")).arg("--version"))?.trim().to_owned())
}

fn sources_of(graph: &Value) -> BTreeSet<&str> {
    let items = ["nodes", "edges"].into_iter().flat_map(|list| graph[list].as_array()).flatten();
    let files = items.flat_map(|item| {
        let is_document = item["kind"].as_str().is_some_and(|kind| DOCUMENT_KINDS.contains(&kind));
        [item["file"].as_str(), item["path"].as_str().filter(|_| is_document)]
    });
    files.flatten().collect()
}
