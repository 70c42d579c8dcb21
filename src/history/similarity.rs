//! How alike two files are: the share of the larger that stands in both, line by line.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::History;
use crate::git::Snapshot;
use crate::git::history::Content;
use crate::model::finding::fnv;
use crate::model::lock;

pub(super) type Known = Mutex<HashMap<(String, Content), Option<Arc<Print>>>>;

/// The bytes of a file, counted by the hash of their line.
#[derive(Default)]
pub(super) struct Print {
    lines: HashMap<u64, usize>,
    pub size: usize,
}

impl Print {
    fn of(bytes: &[u8]) -> Self {
        let mut print = Self::default();
        for line in bytes.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii) {
            *print.lines.entry(fnv(line.iter().copied())).or_default() += line.len();
            print.size += line.len();
        }
        print
    }

    /// In hundredths.
    pub fn likeness(&self, other: &Self) -> usize {
        let shared = self.lines.iter().filter_map(|(line, bytes)| Some(*bytes.min(other.lines.get(line)?)));
        shared.sum::<usize>() * 100 / self.size.max(other.size).max(1)
    }
}

impl History {
    /// `None` where the clone lacks the file's contents.
    pub(super) fn print(&self, snapshot: &Snapshot, path: &str, content: Content) -> Option<Arc<Print>> {
        let key = (path.to_owned(), content);
        if let Some(known) = lock(&self.prints).get(&key) {
            return known.clone();
        }
        let print = snapshot.bytes_of(path, content).map(|bytes| Arc::new(Print::of(&bytes)));
        lock(&self.prints).insert(key, print.clone());
        print
    }
}

#[cfg(test)]
mod tests {
    use super::Print;

    #[test]
    fn order_indentation_and_line_ends_do_not_count() {
        let print = Print::of(b"north\nsouth\n");
        assert_eq!(print.likeness(&Print::of(b"  south\r\nnorth")), 100);
        assert_eq!(print.likeness(&Print::of(b"north\nwest!\n")), 50);
        assert_eq!(Print::of(b"").likeness(&Print::of(b"")), 0);
    }
}
