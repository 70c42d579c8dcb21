//! Text no longer names a retired path.

use crate::config::records::Retired;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::place::Place;

/// `speaker` is the key of the record that the file is, or else its path.
pub fn finding(retired: &Retired, speaker: &str, place: Place) -> Finding {
    let mend = retired.replacement.as_ref().map_or("remove it".to_owned(), |new| format!("name `{new}` instead"));
    let help = format!("{mend}; a deliberate mention goes in `[[allow]]`, with file = \"{}\"", place.file);
    Finding::new(Code::RetiredPath, &retired.path, place, format!("`{}` is retired", retired.path))
        .identified_by(&[speaker, &retired.path])
        .related(retired.place.clone(), "retired here")
        .help(help)
}
