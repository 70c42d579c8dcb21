//! The one test of whether a path is made up, as `src/foo.ts` and `path/to/file` are.

use super::word_list::Words;
use super::words::{ANY_THING, KINDS_OF_THING, PLACEHOLDERS};
use crate::model::path;

/// Documents are named in capitals, and code is not.
static CODE_ENDINGS: Words = Words::new("js|jsx|ts|tsx|vue|py|rb|go|rs|java|kt|swift|cs|php");
const MARKS: [&str; 6] = ["path/to", "YYYY", "XX.YY", "XXX", "NNN", "..."];

/// Whether some part of `written` stands for any name. A word for which `is_real` holds is a name like any other.
pub fn is_in_unless(written: &str, is_real: impl Fn(&str) -> bool) -> bool {
    is_marked(written)
        || words(written).any(|word| stands_for_any(word) && !is_real(word))
        || written.split('/').any(|name| names_any_thing(name) && !is_real(name))
        || blanks(written).any(|name| {
            name.len() > 3 && name.bytes().all(|it| it.is_ascii_uppercase() || it == b'_') && !is_real(name)
        })
}

/// Whether the file's name is made up throughout.
pub fn is_whole(written: &str) -> bool {
    let stem = path::stem(written);
    let is_a_blank = path::is_markdown(written) && stem.starts_with('[') && stem.ends_with(']');
    is_marked(written) || is_a_blank || stem.split(['-', '_']).all(stands_for_any)
}

/// `task-1.md`, `case_001.txt`: one of a series, given to show how they are named.
pub fn is_numbered(name: &str) -> bool {
    let number = path::stem(name).rsplit_once(['-', '_']).map_or("", |(_, last)| last.trim_start_matches('0'));
    matches!(number, "1" | "2" | "123")
}

fn stands_for_any(word: &str) -> bool {
    let thing = word.strip_prefix("my").or_else(|| word.strip_prefix("your"));
    PLACEHOLDERS.has(word) || thing.is_some_and(|thing| KINDS_OF_THING.has(thing))
}

/// `ComponentName.tsx`, `useX.ts`, `E10x.md`, `v1betaN`, `module.ts` or `test_provider`.
fn names_any_thing(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    ANY_THING.has(stem.trim_start_matches("test_"))
        || stem.strip_suffix(['X', 'N']).is_some_and(|it| it.ends_with(char::is_lowercase))
        || stem.strip_suffix('x').is_some_and(|it| it.starts_with(char::is_uppercase) && it.ends_with(char::is_numeric))
        || stem.strip_suffix("Name").is_some_and(|it| KINDS_OF_THING.has(it))
}

/// The parts in which capitals mark a blank, as in `boards/FAMILY/pins.h` or `probes/PROBE_TYPE.js`.
fn blanks(written: &str) -> impl Iterator<Item = &str> {
    let stem = Some(path::stem(written))
        .filter(|it| it.contains('_') && path::extension(written).is_some_and(|ending| CODE_ENDINGS.has(ending)));
    path::parent(written.trim_end_matches('/')).split('/').skip(1).chain(stem)
}

fn is_marked(written: &str) -> bool {
    MARKS.iter().any(|mark| written.contains(mark))
}

/// The words of a path, split at punctuation. Of `MyThing`, only the first counts.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(['/', '.', '-', '_']).map(|word| {
        word.char_indices()
            .skip(1)
            .find(|(_, letter)| letter.is_uppercase())
            .filter(|_| word.contains(char::is_lowercase))
            .map_or(word, |(at, _)| &word[..at])
    })
}
