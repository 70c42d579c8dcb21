//! A fence or comment that was left open, and has swallowed text that would have been checked.

use std::sync::LazyLock;

use regex::Regex;

use super::{Document, Fence};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Fence,
    Comment,
}

impl Opening {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fence => "code fence",
            Self::Comment => "comment",
        }
    }
}

/// A fence in one of these may well hold headings, links and other fences.
const PROSE_LANGUAGES: [&str; 7] = ["", "markdown", "md", "mdx", "mdc", "text", "txt"];

/// A local link, a path in a code span, a table, or an import. Where there is none, nothing was lost.
static CHECKED_TEXT: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let link = r"\]\([./0-9A-Za-z_-]*[./#][^:\n)]*\)";
    let path = r"`[.0-9A-Za-z_-]+[./][*./0-9A-Za-z_-]*`";
    Regex::new(&format!(r"(?m){link}|{path}|^\| ?:?---|(^| )@[./0-9A-Za-z_-]+\.md")).ok()
});

impl Document {
    /// The offset of the first opening that hides text.
    pub fn unclosed(&self) -> Option<(usize, Opening)> {
        let fence = self.fences.iter().find(|fence| self.hidden_by(fence).is_some_and(would_be_checked));
        let comment = self.html.last().filter(|html| {
            let source = self.text.slice(html).trim_start();
            source.starts_with("<!--") && !source.contains("-->") && would_be_checked(source)
        });
        let comment = comment.map(|html| (html.start, Opening::Comment));
        fence.map(|fence| (fence.range.start, Opening::Fence)).or(comment)
    }

    /// What an open fence takes in: the rest of the file, or all up to the opening of the next fence.
    fn hidden_by(&self, fence: &Fence) -> Option<&str> {
        let source = self.text.slice(&fence.range);
        let letter = source.chars().next().filter(|letter| matches!(letter, '`' | '~') && !fence.is_indented)?;
        let marker = &source[..source.len() - source.trim_start_matches(letter).len()];
        let (_, body) = source.split_once('\n').filter(|_| marker.len() >= 3)?;
        let last = body.trim_end().rsplit('\n').next()?.trim_start_matches([' ', '\t', '>']);
        let is_closed = last.starts_with(marker) && last.trim_start_matches(letter).is_empty();
        if !is_closed {
            return self.text.content.get(fence.range.end..)?.trim().is_empty().then_some(body);
        }
        if PROSE_LANGUAGES.contains(&fence.language.as_str()) {
            return None;
        }
        let reopening =
            |line: &&str| line.strip_prefix(marker).is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        let swallowed = &body[..body.lines().find(reopening)?.as_ptr() as usize - body.as_ptr() as usize];
        // A script that prints Markdown has no heading of its own.
        swallowed.find("\n\n##").map(|heading| &swallowed[heading..])
    }
}

fn would_be_checked(text: &str) -> bool {
    CHECKED_TEXT.as_ref().is_some_and(|pattern| pattern.is_match(text))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::syntax::text::Text;

    fn unclosed(source: &str) -> Option<Opening> {
        Document::parse(Arc::new(Text::new("a.md", source.into()))).unwrap().unclosed().map(|(_, opening)| opening)
    }

    #[test]
    fn an_opening_counts_only_if_it_hides_something() {
        assert_eq!(unclosed("```sh\nmake\n\nRead [this](notes/a.md).\n"), Some(Opening::Fence));
        assert_eq!(unclosed("~~~\nmake\n```\nEdit `src/a.rs`.\n"), Some(Opening::Fence));
        assert_eq!(unclosed("```sh\nmake\n\n## Next\n\nEdit `src/a.rs`.\n\n```sh\nmake\n```\n"), Some(Opening::Fence));
        assert_eq!(unclosed("<!-- draft\n\n| a | b |\n|---|---|\n"), Some(Opening::Comment));
        for quiet in [
            "```sh\nmake\n",
            "```\n[site](https://example.invalid/a)\n",
            "```\n[a](a.md)\n```",
            "> ```\n> [a](a.md)\n> ```\n",
            "```md\n# A\n\n## B\n\n[a](a.md)\n```sh\nmake\n```\n",
            "    ```\n    [a](a.md)\n",
            "<!-- [a](a.md) -->\n",
        ] {
            assert_eq!(unclosed(quiet), None, "{quiet}");
        }
    }
}
