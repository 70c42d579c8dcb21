//! Searches the code of any snapshot for one set of names. A file that two snapshots share is read once.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{Arc, RwLock};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::Project;
use super::definition::{self, Use};
use crate::agents::dialect;
use crate::git::history::Content;
use crate::git::{BlobId, ReadError};
use crate::model::path;
use crate::model::tree::FileId;
use crate::prose::word_list::Words;

/// Prose keeps a name long after the code has lost it, and media never had one.
static NOT_CODE: Words = Words::new(
    "mdx|rst|adoc|txt|log|patch|diff|lock|map|svg|png|jpg|jpeg|gif|webp|ico|icns|pdf|mp3|mp4|mov|wav|webm|woff|woff2|ttf|\
     otf|zip|gz|jar|wasm|cursorrules|snap|csv|jsonl|ipynb|po|pot|xlf|xliff|onnx|bin|bak|orig",
);
static NOT_OURS: Words =
    Words::new("vendor|vendored|_vendor|third_party|third-party|thirdparty|node_modules|site-packages");
/// A name may well be in what cannot be read, if that is more than one file in so many.
const FILES_PER_UNREAD: usize = 100;
const BUCKETS: usize = 1 << 16;
const BLOCK: usize = u64::BITS as usize;

/// The best that one file does for a name.
#[derive(Debug, Clone, Copy)]
pub struct Sighting {
    pub name: u32,
    pub usage: Use,
    pub line: u32,
}

pub struct Search {
    names: HashMap<Box<[u8]>, u32>,
    /// By [`bucket`], whether some name is like it. Most words of a file end here.
    may_be_wanted: Vec<bool>,
    /// The first words of the names that are [`joined`].
    heads: HashSet<Box<[u8]>>,
    by_blob: RwLock<HashMap<BlobId, Arc<[Sighting]>>>,
}

/// What one snapshot's code has of the names.
pub struct Findings {
    by_name: Vec<Vec<(FileId, Sighting)>>,
    /// So little was unread that a name which was not seen is not there.
    pub is_complete: bool,
}

impl Search {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut search = Self {
            names: HashMap::default(),
            may_be_wanted: vec![false; BUCKETS],
            heads: HashSet::default(),
            by_blob: RwLock::default(),
        };
        for name in names.filter(|name| !name.is_empty()).map(str::as_bytes) {
            let next = search.names.len() as u32;
            search.names.entry(name.into()).or_insert(next);
            search.may_be_wanted[bucket(name)] = true;
            search.heads.extend(name.iter().position(|byte| !is_in_name(*byte)).map(|end| name[..end].into()));
        }
        search
    }

    pub fn in_project(&self, project: &Project<'_>) -> Findings {
        let tree = project.tree();
        let files: Vec<_> = tree
            .ids()
            .into_par_iter()
            .filter(|id| is_code(tree.path(*id)))
            .map(|id| (id, self.in_file(project, id)))
            .collect();
        let unread = files.iter().filter(|(_, read)| read.as_ref().is_err_and(|it| *it != ReadError::TooLarge)).count();
        let is_complete = unread * FILES_PER_UNREAD <= files.len();
        let mut by_name = vec![Vec::new(); self.names.len()];
        for (id, sightings) in &files {
            let is_ours = || !NOT_OURS.names_folder_of(tree.path(*id));
            for sighting in sightings.iter().flat_map(|it| it.iter()) {
                let usage = if sighting.usage > Use::Used && !is_ours() { Use::Used } else { sighting.usage };
                by_name[sighting.name as usize].push((*id, Sighting { usage, ..*sighting }));
            }
        }
        // A file or folder that is called so keeps the name alive, wherever it is.
        for id in tree.ids() {
            for name in tree
                .path(id)
                .as_bytes()
                .split(|it| matches!(it, b'/' | b'.'))
                .filter(|it| self.may_want(it))
                .filter_map(|it| self.index_of(it))
            {
                by_name[name as usize].push((id, Sighting { name, usage: Use::Used, line: 1 }));
            }
        }
        let rank = |(id, sighting): &(FileId, Sighting)| (Reverse(sighting.usage), tree.path(*id).starts_with('.'));
        by_name.iter_mut().for_each(|it| it.sort_by_key(rank));
        Findings { by_name, is_complete }
    }

    /// The files that have `name`, each with its best use of it. The best come first, and code before tools' settings.
    pub fn sightings<'f>(&self, findings: &'f Findings, name: &str) -> &'f [(FileId, Sighting)] {
        self.index_of(name.as_bytes()).map_or(&[], |index| &findings.by_name[index as usize])
    }

    fn index_of(&self, word: &[u8]) -> Option<u32> {
        self.names.get(word).copied()
    }

    #[inline]
    fn may_want(&self, word: &[u8]) -> bool {
        !word.is_empty() && self.may_be_wanted[bucket(word)]
    }

    fn in_file(&self, project: &Project<'_>, id: FileId) -> Result<Arc<[Sighting]>, ReadError> {
        let (snapshot, file) = (&project.sources.snapshot, project.tree().path(id));
        let blob = match snapshot.content_of(id) {
            Content::Blob(blob) => Some(blob),
            Content::Present => None,
            _ => return Ok(Arc::default()),
        };
        if let Some(known) = blob.and_then(|blob| self.by_blob.read().ok()?.get(&blob).cloned()) {
            return Ok(known);
        }
        let bytes = snapshot.read_unnoticed(id)?;
        let sightings: Arc<[Sighting]> = self.in_bytes(file, &bytes).into();
        if let Ok(mut known) = self.by_blob.write() {
            known.insert(blob.unwrap_or_else(|| BlobId::of(&bytes)), sightings.clone());
        }
        Ok(sightings)
    }

    fn in_bytes(&self, file: &str, bytes: &[u8]) -> Vec<Sighting> {
        const BINARY_WITHIN: usize = 8_000;
        if memchr::memchr(0, &bytes[..bytes.len().min(BINARY_WITHIN)]).is_some() {
            return Vec::new();
        }
        let mut best: HashMap<u32, Sighting> = HashMap::default();
        let (mut line, mut counted) = (1, 0);
        let mut note = |word: Range<usize>| {
            let Some(name) = self.index_of(&bytes[word.clone()]) else { return };
            let known = best.get(&name).map(|it| it.usage);
            if let Some(usage) = definition::better_use_at(file, bytes, word.clone(), known) {
                line += memchr::memchr_iter(b'\n', &bytes[counted..word.start]).count() as u32;
                counted = word.start;
                best.insert(name, Sighting { name, usage, line });
            }
        };
        for_each_word(bytes, |word| {
            if self.may_want(&bytes[word.clone()]) {
                note(word.clone());
            }
            if matches!(bytes.get(word.end), Some(b'-' | b':')) && self.heads.contains(&bytes[word.clone()]) {
                joined(bytes, word).into_iter().for_each(&mut note);
            }
        });
        best.into_values().collect()
    }
}

/// The runs of letters, digits and underscores. Their edges are found a block at a time, without a branch for each byte.
#[inline]
pub fn for_each_word(bytes: &[u8], mut take: impl FnMut(Range<usize>)) {
    let (blocks, rest) = bytes.as_chunks::<BLOCK>();
    // The padding ends the last word.
    let mut last = [0; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    let mut open: Option<usize> = None;
    for (index, block) in blocks.iter().chain([&last]).enumerate() {
        let in_name = name_bits(block);
        let follows_name = in_name << 1 | u64::from(open.is_some());
        let (mut starts, mut ends) = (in_name & !follows_name, !in_name & follows_name);
        let next = |bits: &mut u64| {
            let at = index * BLOCK + bits.trailing_zeros() as usize;
            *bits &= bits.wrapping_sub(1);
            at
        };
        while ends != 0 {
            take(open.take().unwrap_or_else(|| next(&mut starts))..next(&mut ends));
        }
        open = open.or_else(|| (starts != 0).then(|| next(&mut starts)));
    }
}

/// A bit for each byte that a name may have.
#[inline]
fn name_bits(block: &[u8; BLOCK]) -> u64 {
    /// Multiplying eight bytes of 0 or 1 by this gathers them as the bits of the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; BLOCK];
    flags.iter_mut().zip(block).for_each(|(flag, byte)| *flag = u8::from(is_in_name(*byte)));
    let eights = flags.as_chunks::<8>().0.iter().map(|it| u64::from_le_bytes(*it).wrapping_mul(GATHER) >> 56);
    eights.enumerate().fold(0, |bits, (index, eight)| bits | eight << (index * 8))
}

/// The `dry-run` or `Fare::Table` that starts with `word`.
pub fn joined(bytes: &[u8], word: Range<usize>) -> Option<Range<usize>> {
    let end_of = |start: usize| start + bytes[start..].iter().take_while(|byte| is_in_name(**byte)).count();
    let goes_on = |at: usize| bytes.get(at) == Some(&b'-') && bytes.get(at + 1).is_some_and(|it| is_in_name(*it));
    match bytes.get(word.end)? {
        b':' if bytes.get(word.end + 1) == Some(&b':') => Some(word.start..end_of(word.end + 2)),
        b'-' if goes_on(word.end)
            && !(word.start > 1 && goes_on(word.start - 1) && is_in_name(bytes[word.start - 2])) =>
        {
            let mut end = word.end;
            while goes_on(end) {
                end = end_of(end + 1);
            }
            Some(word.start..end)
        }
        _ => None,
    }
}

#[inline]
pub fn is_in_name(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_')
}

#[inline]
fn bucket(word: &[u8]) -> usize {
    let last = word.len() - 1;
    let bytes = [word[0], word[last / 4], word[last / 2], word[last - last / 4], word[last], last as u8, 0, 0];
    (u64::from_le_bytes(bytes).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize
}

pub fn is_code(file: &str) -> bool {
    let name = path::file_name(file);
    let is_prose = path::is_markdown(file) || path::extension(file).is_some_and(|ending| NOT_CODE.has(ending));
    let is_built = name.contains(".min.") || name.contains("-lock.");
    // kg's own files repeat what the instructions say.
    let is_own = name == crate::config::FILE_NAME || file.starts_with(".kg/");
    let is_rules = name.ends_with("rules") && dialect::of(file).is_some();
    name == "CMakeLists.txt" || !(is_prose || is_built || is_own || is_rules)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_across_blocks() {
        for indent in 0..BLOCK * 2 {
            let text = format!("{}high_tide(é, {}) 7", " ".repeat(indent), "x".repeat(BLOCK * 2));
            let mut found = Vec::new();
            for_each_word(text.as_bytes(), |word| found.push(&text[word]));
            assert_eq!(found, ["high_tide", &"x".repeat(BLOCK * 2), "7"]);
        }
    }
}
