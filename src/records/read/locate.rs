//! Finds the records in a file.

use std::ops::Range;

use regex::Regex;

use super::bindings::Bindings;
use super::fields;
use super::file::RecordFile;
use super::prose::{self, Passage};
use crate::config::records::{FieldPath, VALUE};
use crate::syntax::data::Value;

pub struct Record<'a> {
    pub bindings: Bindings<'a>,
    /// What a finding about the record points at.
    pub opening: Range<usize>,
    /// The stretch of the file that is its text. Without one, its text is its scalars.
    pub body: Option<Range<usize>>,
    pub is_whole_file: bool,
}

impl<'a> Record<'a> {
    pub fn passages(&self, file: &'a RecordFile) -> Vec<Passage<'a>> {
        if let Some(body) = &self.body {
            return file.prose.passages(&file.text, body);
        }
        let mut passages = Vec::new();
        self.bindings.value.into_iter().for_each(|value| prose::scalars(value, &mut passages));
        passages
    }
}

/// The file as one record with no fields.
pub fn whole<'a>(file: &RecordFile, captures: &[(&'a str, &'a str)]) -> Record<'a> {
    let body = Some(0..file.text.content.len());
    Record { bindings: Bindings::new(captures), opening: 0..0, body, is_whole_file: true }
}

pub fn in_data<'a>(
    file: &RecordFile,
    documents: &'a [Value],
    path: &FieldPath,
    captures: &[(&'a str, &'a str)],
) -> Vec<Record<'a>> {
    let is_whole_file = path.steps.is_empty() && documents.len() == 1;
    let has_body = is_whole_file && RecordFile::is_markdown(&file.text.path);
    let reached = documents.iter().flat_map(|document| fields::follow(document, path));
    reached
        .map(|reached| Record {
            bindings: Bindings::new(captures).with_value(reached.value, reached.key),
            opening: reached.opening,
            body: has_body.then_some(0..file.text.content.len()),
            is_whole_file,
        })
        .collect()
}

/// Each line is searched on its own, so that `\W+` after a bare id cannot run on into the next heading.
pub fn in_text<'a>(file: &'a RecordFile, opener: &'a Regex, captures: &[(&'a str, &'a str)]) -> Vec<Record<'a>> {
    let mut records: Vec<Record<'a>> = Vec::new();
    for line in file.text.content.split_inclusive('\n').filter(|line| opener.is_match(line)) {
        for found in opener.captures_iter(line) {
            let matched = found.get_match().as_str().trim();
            let opening = file.text.range_of(matched);
            if matched.is_empty() || file.prose.skips(opening.start) {
                continue;
            }
            if let Some(body) = records.last_mut().and_then(|previous| previous.body.as_mut()) {
                body.end = opening.start;
            }
            records.push(Record {
                bindings: Bindings::new(captures).with(VALUE, matched).with_captures(opener, &found),
                body: Some(opening.start..file.text.content.len()),
                opening,
                is_whole_file: false,
            });
        }
    }
    records
}
