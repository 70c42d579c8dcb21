//! In process, because the difference between two parses shows in one document of thousands.

use std::ops::Range;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{Document, Outline};
use crate::syntax::text::Text;

const PIECES: &str = "\n¦\n¦\n\n¦\n\n¦\n\nword¦\r\n¦\r¦word¦é¦ ¦  ¦    ¦\t¦# ¦===¦---¦- ¦1. ¦> ¦***¦```¦~~~¦`¦\\¦|a|b|\n|-|-|\n¦|¦\
    [a](b.md)¦![a](b.png)¦[¦]¦](¦)¦[a]¦[a]: c.md¦[^n]¦[^n]: ¦[ ] ¦<div>¦</div>¦<pre>¦</pre>¦<rules>¦<!--¦-->¦<?¦?>¦\
    <![CDATA[¦]]>¦<!X¦>";

/// Where each heading stands, then each link with its destination.
fn headings_and_links(outline: &Outline) -> Vec<(Range<usize>, Option<&str>)> {
    let links = outline.links().flat_map(|link| [&link.range, &link.target].map(|at| (at.clone(), Some(&*link.text))));
    outline.headings().map(|heading| (heading.range.clone(), None)).chain(links).collect()
}

proptest! {
    #![proptest_config(Config { cases: 8_000, rng_seed: RngSeed::Fixed(20_261_225), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_skim_finds_the_headings_and_links_of_a_full_parse(
        pieces in prop::collection::vec(select(Vec::from_iter(PIECES.split('¦'))), 0..40),
    ) {
        let text = Arc::new(Text::decode("a.md", pieces.concat().into_bytes())?);
        let (full, skimmed) = (Document::parse(text.clone()).ok().map(Arc::new).map(Outline::of), Outline::skim(text).ok());
        prop_assert_eq!(skimmed.as_ref().map(headings_and_links), full.as_ref().map(headings_and_links));
    }
}
