//! Finds where text names a path, and not a longer one that holds it.

use std::ops::Range;

use crate::model::path;
use crate::syntax::text::Text;

/// A path that ends in `/` is found only with its slash, so that `old/` spares the word "old".
pub fn mentions(text: &Text, retired: &str) -> Vec<Range<usize>> {
    let content = &text.content;
    let found = memchr::memmem::find_iter(content.as_bytes(), retired).map(|start| start..start + retired.len());
    found
        .filter(|range| retired.ends_with('/') || ends_here(&content[range.end..]))
        .filter(|range| starts_here(&content[..range.start], &text.path))
        .collect()
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '-')
}

/// A full stop ends a sentence; followed by a letter it continues the name, as in `graph.yaml.bak`.
fn ends_here(after: &str) -> bool {
    let after = after.strip_prefix('.').unwrap_or(after);
    !after.trim_start_matches('_').starts_with(is_name_letter)
}

/// Before the path there may be nothing, `/`, `./`, or as many `../` as lead from `file` to the root.
fn starts_here(before: &str, file: &str) -> bool {
    let word = before.trim_end_matches(['.', '/']);
    let lead = &before[word.len()..];
    // Underscores alone are Markdown emphasis, and `$root/` or `{root}/` is some other folder.
    let continues =
        word.trim_end_matches('_').ends_with(is_name_letter) || (!lead.is_empty() && word.ends_with(['}', '~', '*']));
    let from_root = matches!(lead, "" | "/" | "./")
        || (lead.ends_with('/') && path::join(path::parent(file), lead).as_deref() == Some(""));
    !continues && from_root
}
