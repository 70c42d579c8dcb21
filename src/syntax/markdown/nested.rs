//! A sample of Markdown whose own fences have closed it early. Its author meant all of it as a sample.

use std::ops::Range;

use super::{Document, Fence};

/// A sample that is still open after so many lines was never closed.
const MOST_LINES: usize = 500;

struct Samples(Vec<Range<usize>>);

impl Document {
    pub fn is_in_a_broken_sample(&self, offset: usize) -> bool {
        let of_markdown = self.fences.iter().filter(|it| matches!(it.language.as_str(), "markdown" | "md"));
        let samples = self.kept.shared(|| Samples(of_markdown.filter_map(|it| self.as_meant(it)).collect()));
        samples.0.iter().any(|sample| sample.contains(&offset))
    }

    /// What follows `fence`, up to the line that closes it if fences could nest.
    fn as_meant(&self, fence: &Fence) -> Option<Range<usize>> {
        let rest = self.text.content.get(fence.range.start..).filter(|it| !it.starts_with("````"))?;
        let mut depth = 0;
        let last = rest.lines().take(MOST_LINES).find(|line| {
            let label = line.trim().strip_prefix("```");
            depth += label.map_or(0, |it| if it.is_empty() { -1 } else { 1 });
            depth == 0
        })?;
        Some(fence.range.end..self.text.range_of(last).end).filter(|it| !it.is_empty())
    }
}
