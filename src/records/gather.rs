//! Reads every source's files, each once and in parallel, and accounts for what could not be read.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use rayon::prelude::*;

use super::facts::Declaration;
use super::read::{self as extract, FileRecords, RecordFile, Refusal, Statement};
use super::unread::Unread;
use crate::config::Config;
use crate::config::records::{DEFAULT_SURFACE, Locator, Records, Role, Source};
use crate::model::counted;
use crate::model::extractor::Extractor;
use crate::sources::{SourceError, Sources};
use crate::syntax::text::Text;

#[derive(Default)]
pub struct Read {
    pub declarations: Vec<Declaration>,
    pub statements: Vec<Statement>,
    pub refusals: Vec<Refusal>,
    pub unread: Unread,
}

/// A source that takes a file, by its index, and what its glob captured.
type Claim<'a> = (usize, Vec<(&'a str, &'a str)>);
type Outcome<'a> = (&'a str, Result<FileRecords, SourceError>);

pub fn read(sources: &Sources, config: &Config, records: &Records, extractors: &mut Vec<Extractor>) -> Read {
    let mut claims: BTreeMap<&str, Vec<Claim<'_>>> = BTreeMap::new();
    for (index, source) in records.sources.iter().enumerate() {
        let files = source.files.matching(sources.tree());
        // A link to a file that is read anyway, such as CLAUDE.md to AGENTS.md, would double its ids.
        let is_alias = |path: &str| {
            sources.snapshot.is_symlink(path)
                && sources
                    .snapshot
                    .follow(path)
                    .is_some_and(|real| files.contains_key(real.as_str()) || sources.tree().has_folder(&real))
        };
        for (path, captures) in files.iter().filter(|(path, _)| !config.exclude.matches(path) && !is_alias(path)) {
            claims.entry(path).or_default().push((index, captures.clone()));
        }
    }
    let by_file: Vec<_> = claims.par_iter().map(|(path, claims)| read_file(sources, records, path, claims)).collect();
    let mut by_source: Vec<Vec<Outcome<'_>>> = records.sources.iter().map(|_| Vec::new()).collect();
    for (index, outcome) in by_file.into_iter().flatten() {
        by_source[index].push(outcome);
    }

    let (mut read, mut names) = (Read::default(), HashMap::new());
    for (source, outcomes) in records.sources.iter().zip(by_source) {
        let mut extractor = Extractor::new(unique_name(source, &mut names));
        read.gather(sources, source, outcomes, &mut extractor);
        extractors.push(extractor);
    }
    read
}

fn read_file<'a>(
    sources: &Sources,
    records: &Records,
    path: &'a str,
    claims: &[Claim<'_>],
) -> Vec<(usize, Outcome<'a>)> {
    let reads_text = claims.iter().any(|(index, _)| records.sources[*index].reads_text);
    let file = sources.text(path).and_then(|text| {
        let document = (reads_text && RecordFile::is_markdown(path)).then(|| sources.glance_at_markdown(path));
        Ok(RecordFile::new(text, document.transpose()?.as_deref()))
    });
    let outcome = |(index, captures): &Claim<'_>| {
        let source = &records.sources[*index];
        let reading = match &file {
            Ok(file) => Ok(extract::read(file, source, captures, records)),
            // A record that is only its file's name may be an image or a program.
            Err(_) if !source.reads_fields && !source.reads_text => {
                let unopened = RecordFile::new(Arc::new(Text::new(path, String::new())), None);
                Ok(extract::read(&unopened, source, captures, records))
            }
            Err(error) => Err(error.clone()),
        };
        (*index, (path, reading))
    };
    claims.iter().map(outcome).collect()
}

impl Read {
    fn gather(
        &mut self,
        sources: &Sources,
        source: &Arc<Source>,
        outcomes: Vec<Outcome<'_>>,
        extractor: &mut Extractor,
    ) {
        let files = outcomes.len();
        let (mut doubted, mut unreadable) = (Vec::new(), false);
        for (path, outcome) in outcomes {
            let reading = outcome.unwrap_or_else(|error| {
                error.degrades(extractor, path);
                unreadable = true;
                FileRecords::failed(Vec::new())
            });
            extractor.seen += reading.seen;
            extractor.emitted += reading.emitted;
            if !reading.unparsed.is_empty() {
                doubted.push(path.to_owned());
                doubted.extend(doubted_text(sources, source, path, &reading));
            }
            for unparsed in reading.unparsed {
                extractor.unparsed(unparsed.place, &unparsed.raw, unparsed.reason, unparsed.help);
            }
            self.declarations
                .extend(reading.nodes.into_iter().map(|node| Declaration { node, surface: source.surface.clone() }));
            self.statements.extend(reading.statements);
            self.refusals.extend(reading.refusals);
        }
        if files == 0 {
            missing(sources, source, extractor);
        } else if extractor.emitted == 0 {
            empty(source, files, extractor);
        }
        if extractor.is_broken() || unreadable {
            self.unread.add_anything(source);
        } else if !doubted.is_empty() {
            self.unread.add_texts(source, doubted.iter().map(String::as_str));
        }
    }
}

/// The whole file, unless it gave other records: then only those that it did not.
fn doubted_text(sources: &Sources, source: &Source, path: &str, reading: &FileRecords) -> BTreeSet<String> {
    if reading.emitted == 0 || source.takes_whole_files() {
        return sources.text(path).iter().map(|text| text.content.clone()).collect();
    }
    reading.unparsed.iter().map(|unparsed| unparsed.raw.clone()).collect()
}

fn missing(sources: &Sources, source: &Source, extractor: &mut Extractor) {
    let globs = source.files.written.join("`, `");
    let (reason, help) = if source.files.matching(sources.tree()).is_empty() {
        (format!("no tracked file matches `{globs}`"), "point `files` at where the records are, and `git add` them")
    } else {
        (format!("`exclude` takes out every file that matches `{globs}`"), "narrow `exclude`, or remove this source")
    };
    extractor.source_missing(source.place.clone(), reason, help);
}

fn empty(source: &Source, files: usize, extractor: &mut Extractor) {
    let files = format!("{} of `{}`", counted(files, "file"), source.files.written.join("`, `"));
    let (reason, help) = match &source.locator {
        _ if extractor.seen > 0 => (format!("no record could be read in {files}"), "mend the records, or this source"),
        Locator::At(path) => {
            (format!("nothing stands at `{}` in {files}", path.written), "set `at` to where the records are")
        }
        Locator::Match(_) => {
            (format!("`match` finds no line outside a fence in {files}"), "fit `match` to the lines that open a record")
        }
    };
    extractor.empty_parse(source.place.clone(), reason, help);
}

/// A baseline misses an extractor by its name, so the name holds no glob: records may move.
fn unique_name(source: &Source, taken: &mut HashMap<String, usize>) -> String {
    let surface = if source.surface == DEFAULT_SURFACE { String::new() } else { format!(".{}", source.surface) };
    let role = if source.role == Role::Declares { "" } else { "edges-from-" };
    let name = format!("records{surface}#{role}{}", source.key.written);
    let count = taken.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
    if *count == 1 { name } else { format!("{name}-{count}") }
}
