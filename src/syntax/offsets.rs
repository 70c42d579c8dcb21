//! From offsets in decoded text to characters, and to the bytes of the file as it is stored.

use std::sync::OnceLock;

/// A running count is kept at every this many bytes, so that no question scans a long line.
const STRIDE: usize = 256;

/// What decoding took away from one file.
#[derive(Debug, Default)]
pub struct Offsets {
    is_utf16: bool,
    byte_order_mark: usize,
    /// The decoded offset of each `\n` that is stored as `\r\n`.
    crlf: Vec<usize>,
    characters: OnceLock<Vec<usize>>,
    utf16_units: OnceLock<Vec<usize>>,
}

impl Offsets {
    /// `content` has lost its byte order mark, of that many bytes, and still has its own line ends.
    pub fn new(content: &str, is_utf16: bool, byte_order_mark: usize) -> Self {
        let crlf = memchr::memmem::find_iter(content.as_bytes(), "\r\n");
        let crlf = crlf.enumerate().map(|(earlier, at)| at - earlier).collect();
        Self { is_utf16, byte_order_mark, crlf, ..Self::default() }
    }

    pub fn characters_before(&self, content: &str, offset: usize) -> usize {
        count_before(&self.characters, characters, content, offset)
    }

    pub fn stored(&self, content: &str, offset: usize) -> usize {
        let returns = self.crlf.partition_point(|at| *at < offset);
        if self.is_utf16 {
            return self.byte_order_mark
                + 2 * (count_before(&self.utf16_units, utf16_units, content, offset) + returns);
        }
        self.byte_order_mark + offset + returns
    }
}

fn count_before(totals: &OnceLock<Vec<usize>>, count: fn(&[u8]) -> usize, content: &str, offset: usize) -> usize {
    let bytes = content.as_bytes();
    let totals = totals.get_or_init(|| {
        let running = bytes.chunks(STRIDE).scan(0, |total, chunk| {
            *total += count(chunk);
            Some(*total)
        });
        std::iter::once(0).chain(running).collect()
    });
    totals[offset / STRIDE] + count(&bytes[offset - offset % STRIDE..offset])
}

fn characters(utf8: &[u8]) -> usize {
    utf8.iter().filter(|byte| !matches!(byte, 0x80..0xC0)).count()
}

/// A character of four bytes takes two units.
fn utf16_units(utf8: &[u8]) -> usize {
    characters(utf8) + utf8.iter().filter(|byte| **byte >= 0xF0).count()
}
