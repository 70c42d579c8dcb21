//! Searches the repository's text for retired paths, reading each file once and keeping none.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::ends::Ends;
use super::facts::RetiredMention;
use super::read::retired::mentions;
use crate::config::records::{Records, Retired};
use crate::config::{self, Config};
use crate::git::ReadError;
use crate::model::extractor::Extractor;
use crate::model::path;
use crate::model::tree::EntryKind;
use crate::sources::{SourceError, Sources};
use crate::syntax::text::{DecodeError, Text};

/// kg's own files name a retired path in order to forbid it, or to record a finding about it.
const OWN_FOLDER: &str = ".kg";

pub fn search(
    sources: &Sources,
    config: &Config,
    records: &Records,
    ends: &Ends<'_>,
    extractors: &mut Vec<Extractor>,
) -> Vec<RetiredMention> {
    let mut reports: Vec<Extractor> = Vec::new();
    let mut wanted: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, retired) in records.retired.iter().enumerate() {
        let files = files(sources, config, retired);
        let mut report = Extractor { seen: files.len(), ..Extractor::new(format!("retired#{}", retired.path)) };
        if files.is_empty() {
            let reason = format!("there is no tracked file in which to look for `{}`", retired.path);
            report.source_missing(
                retired.place.clone(),
                reason,
                "correct `files`, or leave it out to search every file",
            );
        }
        reports.push(report);
        files.into_iter().for_each(|file| wanted.entry(file).or_default().push(index));
    }
    let search_file = |file: &str, entries: &[usize]| {
        let text = text_of(sources, file)?;
        let speaker = ends.record_at(file).unwrap_or(file);
        let found = entries.iter().flat_map(|&entry| {
            let places = mentions(&text, &records.retired[entry].path).into_iter().map(|range| text.place(range));
            places.map(move |place| RetiredMention { entry, speaker: speaker.to_owned(), place })
        });
        Ok::<Vec<RetiredMention>, SourceError>(found.collect())
    };
    let searched: Vec<_> =
        wanted.par_iter().map(|(file, entries)| (file, entries, search_file(file, entries))).collect();

    let mut named = Vec::new();
    for (file, entries, result) in searched {
        for &index in entries {
            match &result {
                Ok(_) => reports[index].emitted += 1,
                Err(SourceError::Decode(DecodeError::Binary(_))) => {}
                // Among all of a repository's files, a huge one is an asset that nobody asked to search.
                Err(SourceError::Read(ReadError::TooLarge)) if records.retired[index].files.is_none() => {}
                Err(error) => error.degrades(&mut reports[index], file),
            }
        }
        named.extend(result.unwrap_or_default());
    }
    extractors.extend(reports);
    named
}

fn files<'a>(sources: &'a Sources, config: &Config, retired: &Retired) -> Vec<&'a str> {
    let tree = sources.tree();
    let mut files = retired.files.as_ref().map_or_else(|| tree.paths().collect(), |globs| globs.files(tree));
    let is_own =
        |file: &str| file == config::FILE_NAME || file == &*retired.place.file || path::is_under(file, OWN_FOLDER);
    let is_file = |file: &str| tree.find(file).is_some_and(|id| tree.kind(id) == EntryKind::File);
    files.retain(|file| is_file(file) && !is_own(file) && !config.exclude.matches(file));
    files
}

/// A path reads the same in Latin-1 as in UTF-8, so an old encoding is no reason to skip a file.
fn text_of(sources: &Sources, file: &str) -> Result<Arc<Text>, SourceError> {
    match sources.peek(file) {
        Err(SourceError::Decode(DecodeError::NotUtf8(_))) => {
            let lossy = String::from_utf8_lossy(&sources.snapshot.read(file)?).into_owned();
            Ok(Arc::new(Text::decode(file, lossy.into_bytes())?))
        }
        other => other,
    }
}
