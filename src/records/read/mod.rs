//! Reads typed records: from one file and one source's rules to nodes and statements with their places.

mod bindings;
mod budget;
mod fields;
mod file;
mod locate;
mod node;
mod prose;
pub mod retired;
mod statements;

pub use file::RecordFile;

use crate::config::records::{Class, FILE, Locator, Records, Role, Source};
use crate::model::graph::{Edge, Node};
use crate::model::place::Place;
use budget::Budget;
use locate::Record;

/// What one source found in one file.
#[derive(Debug, Default)]
pub struct FileRecords {
    pub seen: usize,
    pub emitted: usize,
    pub nodes: Vec<Node>,
    pub statements: Vec<Statement>,
    pub refusals: Vec<Refusal>,
    pub unparsed: Vec<Unparsed>,
    budget: Budget,
}

/// An edge whose ends are not yet resolved.
#[derive(Debug)]
pub struct Statement {
    pub edge: Edge,
    pub class: Class,
    /// Where the record names the edge's source.
    pub record: Place,
}

/// A value that stands where an edge is stated, and gives none.
#[derive(Debug)]
pub struct Refusal {
    /// The key of the record, or its file if it has none.
    pub record: String,
    pub field: String,
    pub place: Place,
    pub class: Class,
    /// The value, on one line.
    pub value: String,
    pub why: Why,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Why {
    /// A rule would take the value, if it had this field.
    Lacks(String),
    /// It is a list, and `at` has no `[]` there.
    IsList,
    NoRule,
}

/// A file or a record that could not be read.
#[derive(Debug, Clone)]
pub struct Unparsed {
    pub place: Place,
    pub raw: String,
    pub reason: String,
    pub help: String,
}

impl FileRecords {
    /// A file that gave nothing, for these reasons.
    pub fn failed(unparsed: Vec<Unparsed>) -> Self {
        Self { seen: 1, unparsed, ..Self::default() }
    }

    fn refuse(&mut self, refusal: Refusal) {
        if self.budget.spend(size_of::<Refusal>() + refusal.record.len() + refusal.value.len()) {
            self.refusals.push(refusal);
        }
    }
}

/// `captures` are what the source's glob took from the file's path.
pub fn read(file: &RecordFile, source: &Source, captures: &[(&str, &str)], records: &Records) -> FileRecords {
    let mut reading = FileRecords::default();
    let captures = [captures, &[(FILE, &*file.text.path)]].concat();
    let located = match &source.locator {
        Locator::Match(opener) => locate::in_text(file, opener, &captures),
        Locator::At(_) if !source.reads_fields => vec![locate::whole(file, &captures)],
        Locator::At(path) => match file.data() {
            Ok(documents) => locate::in_data(file, documents, path, &captures),
            Err(unparsed) => {
                // A record that is named after its file is still there, whatever the file holds.
                if source.takes_whole_files() {
                    take(file, source, &locate::whole(file, &captures), records, &mut reading);
                }
                return FileRecords { seen: 1, refusals: Vec::new(), unparsed: vec![unparsed.clone()], ..reading };
            }
        },
    };
    for record in &located {
        take(file, source, record, records, &mut reading);
        if reading.budget.is_spent() {
            return FileRecords::failed(vec![budget::overspent(&file.text.path)]);
        }
    }
    reading
}

fn take(file: &RecordFile, source: &Source, record: &Record<'_>, records: &Records, reading: &mut FileRecords) {
    reading.seen += 1;
    let place = file.text.place(record.bindings.range_of(&source.key).unwrap_or(record.opening.clone()));
    let Some(variants) = record.bindings.split(&source.split) else {
        return reading.unparsed.push(bindings::too_many_pieces(place));
    };
    let keys = variants.iter().map(|bindings| bindings.key(&source.key));
    let keys = keys.take_while(|key| reading.budget.spend(key.as_ref().map_or(0, String::len)));
    let keys = match keys.collect::<Result<Vec<_>, _>>() {
        Ok(keys) => keys,
        Err(lacking) => return without_key(file, source, record, lacking, reading),
    };
    reading.emitted += 1;
    for (bindings, key) in variants.iter().zip(&keys) {
        if source.role == Role::Declares {
            let node = node::declared(file, source, record, bindings, key, &place);
            if !reading.budget.spend_on_node(&node) {
                return;
            }
            reading.nodes.push(node);
        }
        statements::Reader { file, source, records, record, bindings, key, own_keys: &keys, place: &place }
            .read(reading);
    }
}

fn without_key(file: &RecordFile, source: &Source, record: &Record<'_>, lacking: &str, reading: &mut FileRecords) {
    let (place, value) = (file.text.place(record.opening.clone()), record.bindings.summary());
    let is_list = record.bindings.value.is_some_and(fields::is_list);
    match (source.role, &source.locator) {
        (Role::SpeaksAbout, Locator::At(path)) if !path.steps.is_empty() && !is_list => reading.refuse(Refusal {
            record: file.text.path.to_string(),
            field: path.written.trim_end_matches("[]").to_owned(),
            place,
            class: Class::Owned,
            value,
            why: Why::Lacks(lacking.to_owned()),
        }),
        _ => reading.unparsed.push(Unparsed {
            place,
            raw: value,
            reason: format!("this record has no `{lacking}`, which `{}` needs", source.key.written),
            help: if is_list {
                "it is a list: to read each item as a record, end the source's `at` with `[]`".to_owned()
            } else {
                format!(
                    "add `{lacking}`; if the file holds no records, add \"!{}\" to the source's `files`",
                    file.text.path
                )
            },
        }),
    }
}
