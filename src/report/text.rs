//! The report in three bands.

use super::snippet::Snippets;
use crate::analysis::Analysis;
use crate::model::finding::Band;

pub fn render(analysis: &Analysis) -> String {
    let snippets = Snippets::new(analysis);
    analysis
        .findings
        .iter()
        .filter(|finding| finding.band != Band::Expected)
        .map(|finding| snippets.render(finding, &[]))
        .collect()
}
