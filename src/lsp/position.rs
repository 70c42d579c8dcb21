//! Between offsets in decoded text and the editor's positions.

use std::sync::Arc;

use lsp_types::{Position, PositionEncodingKind, Range};

use crate::model::place::Place;
use crate::syntax::text::Text;

pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// The unit in which the editor counts along a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

impl Encoding {
    /// The editor's favourite, or the one that the protocol requires of all.
    pub fn first_of(offered: &[PositionEncodingKind]) -> Self {
        let known = |kind: &PositionEncodingKind| {
            [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|encoding| encoding.name() == kind.as_str())
        };
        offered.iter().find_map(known).unwrap_or(Self::Utf16)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
            Self::Utf32 => "utf-32",
        }
    }

    fn width(self, letter: char) -> usize {
        match self {
            Self::Utf8 => letter.len_utf8(),
            Self::Utf16 => letter.len_utf16(),
            Self::Utf32 => 1,
        }
    }

    fn length(self, text: &str) -> usize {
        match self {
            Self::Utf8 => text.len(),
            _ if text.is_ascii() => text.len(),
            _ => text.chars().map(|letter| self.width(letter)).sum(),
        }
    }
}

/// One file's text, as the editor counts in it.
pub struct Ruler {
    pub text: Arc<Text>,
    encoding: Encoding,
    /// What stands before the text on the first line. Most editors hide a byte order mark, and some count it.
    lead: usize,
}

impl Ruler {
    pub fn new(text: Arc<Text>, encoding: Encoding, shows_mark: bool) -> Self {
        Self { text, encoding, lead: if shows_mark { encoding.width(BYTE_ORDER_MARK) } else { 0 } }
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.content.floor_char_boundary(offset);
        let line = self.text.line_of(offset);
        let before = self.encoding.length(&self.text.content[self.text.line_start(line)..offset]);
        Position::new(line - 1, (before + if line == 1 { self.lead } else { 0 }) as u32)
    }

    /// A position past the end of its line means that end, and one inside a character means its start.
    pub fn offset(&self, position: Position) -> usize {
        let line = position.line.saturating_add(1);
        let mut counted = if line == 1 { self.lead } else { 0 };
        let text = self.text.line(line);
        let reached = text.char_indices().find(|(_, letter)| {
            counted += self.encoding.width(*letter);
            counted > position.character as usize
        });
        self.text.line_start(line) + reached.map_or(text.len(), |(at, _)| at)
    }

    pub fn range(&self, bytes: &std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    pub fn range_of(&self, place: &Place) -> Range {
        self.range(&self.bytes_of(place))
    }

    /// A place that has no bytes of its own is its whole line.
    pub fn bytes_of(&self, place: &Place) -> std::ops::Range<usize> {
        if !place.bytes().is_empty() {
            return place.bytes();
        }
        let start = self.text.line_start(place.line);
        start..start + self.text.line(place.line).len()
    }

    /// The offset in the decoded text of one in the file as it is stored.
    pub fn decoded(&self, stored: usize) -> usize {
        let (mut low, mut high) = (0, self.text.content.len());
        while low < high {
            let middle = low + (high - low) / 2;
            if self.text.place(middle..middle).stored_bytes().start < stored { low = middle + 1 } else { high = middle }
        }
        self.text.content.ceil_char_boundary(low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ruler(bytes: &[u8], encoding: Encoding) -> Ruler {
        Ruler::new(Arc::new(Text::decode("a.md", bytes.to_vec()).unwrap()), encoding, false)
    }

    #[test]
    fn each_encoding_counts_in_its_own_unit() {
        for (encoding, column) in [(Encoding::Utf8, 9), (Encoding::Utf16, 4), (Encoding::Utf32, 3)] {
            let ruler = ruler("a\r\né文🚢x\r\n".as_bytes(), encoding);
            let x = ruler.text.content.find('x').unwrap();
            assert_eq!(ruler.position(x), Position::new(1, column));
            assert_eq!(ruler.offset(Position::new(1, column)), x);
            assert_eq!(ruler.offset(Position::new(1, column - 1)), x - '🚢'.len_utf8());
            assert_eq!(ruler.offset(Position::new(1, u32::MAX)), x + 1);
            assert_eq!(ruler.offset(Position::new(u32::MAX, 0)), x + 2);
        }
    }

    #[test]
    fn every_stored_offset_leads_back() {
        let saved = "\u{feff}a\r\né文🚢x\r\n";
        let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [saved.as_bytes(), &utf16] {
            let ruler = ruler(bytes, Encoding::Utf16);
            for (offset, _) in ruler.text.content.char_indices() {
                assert_eq!(ruler.decoded(ruler.text.place(offset..offset).stored_bytes().start), offset);
            }
        }
    }
}
