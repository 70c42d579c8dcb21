//! Which ASCII characters a word holds. Thousands of words are each asked for a dozen, and this takes one pass.

#[derive(Debug, Clone, Copy)]
pub struct AsciiSet(u128);

impl AsciiSet {
    pub const fn of(word: &str) -> Self {
        let (mut rest, mut set) = (word.as_bytes(), 0);
        while let [byte, after @ ..] = rest {
            (rest, set) = (after, set | BITS[*byte as usize]);
        }
        Self(set)
    }

    pub fn has(self, byte: u8) -> bool {
        self.0 & BITS[usize::from(byte)] != 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// Empty for the bytes of other characters.
static BITS: [u128; 256] = {
    let (mut bits, mut byte) = ([0; 256], 0);
    while byte < 128 {
        bits[byte] = 1 << byte;
        byte += 1;
    }
    bits
};
