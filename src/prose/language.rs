//! Whether kg can read a document's reasons. Its cues are English, but for a few words.

use whatlang::Lang;

use super::sentence::prose;
use crate::syntax::markdown::Document;

/// So much prose tells a language.
const SAMPLE_BYTES: usize = 2_000;

struct IsForeign(bool);

/// A text that is too short to tell counts as English.
pub fn is_foreign(document: &Document) -> bool {
    let detect = || {
        let mut sample = String::new();
        for block in &document.blocks {
            sample.push_str(&prose(document, block, block.range.clone()));
            if sample.len() > SAMPLE_BYTES {
                break;
            }
        }
        IsForeign(whatlang::detect(&sample).is_some_and(|it| it.is_reliable() && it.lang() != Lang::Eng))
    };
    document.kept.shared(detect).0
}
