//! The words of a document that can only be names from code, and what the characters around each say of it.

use std::ops::Range;

use heck::ToSnakeCase;

use super::mention::{Setting, Stretch};
use crate::model::path;
use crate::project::code;
use crate::project::definition::{self, Use};
use crate::prose::word_list::Words;
use crate::prose::words::{CASINGS, EXTENSIONS, FETCHING_RUNNERS, FOR_EXAMPLE, NEGATING};

const LENGTHS: Range<usize> = 5..120;
/// Two people seldom hit on the same name if it has more words than this.
const MOST_COMMON_WORDS: usize = 2;
/// A flag that is given to one of these is not the project's.
static OTHERS_PROGRAMS: Words = Words::new("git|gh|docker|kubectl|curl");
/// A name that starts with one of these is made up for a sample.
static MADE_UP: Words = Words::new("my|your|foo|some|example|sample|new|old|other|another");

pub struct Identifier<'a> {
    pub name: &'a str,
    pub setting: Setting,
    stretch: &'a str,
    before: &'a str,
    after: &'a str,
}

pub fn all_in<'a>(stretch: &Stretch<'a>) -> impl Iterator<Item = Identifier<'a>> + use<'a> {
    let Stretch { text, setting } = *stretch;
    identifiers(stretch).into_iter().map(move |range| Identifier {
        before: &text[..range.start],
        after: &text[range.end..],
        name: &text[range],
        stretch: text,
        setting,
    })
}

impl<'a> Identifier<'a> {
    /// With the dashes of a flag.
    pub fn written(&self) -> &'a str {
        &self.stretch[self.before.strip_suffix("--").unwrap_or(self.before).len()..self.range().end]
    }

    /// Whether the text defines it for itself.
    pub fn is_defined_here(&self) -> bool {
        let Self { before, after, setting, stretch, .. } = *self;
        let is_computed = setting == Setting::Code && (after.starts_with("=$(") || after.starts_with("=\"$("));
        let is_declared = || {
            setting == Setting::Code
                && (!after.starts_with('(') || after.ends_with(['{', ':', '(']) || before.ends_with("class "))
                && definition::use_at("", stretch.as_bytes(), self.range()) == Some(Use::Defined)
        };
        // `LIMIT = 3` is a constant of the sample's, where `LIMIT=3` sets the project's variable.
        let is_given = setting == Setting::Code
            && ((before.trim().is_empty() && after.starts_with(' ') && after.trim_start().starts_with("= "))
                || (before.trim() == "--" && after.starts_with(':')));
        is_computed
            || is_given
            || (setting != Setting::Span
                && !self.is_shouted()
                && (is_declared() || definition::is_variable(before, after)))
    }

    /// Whether it is not meant as one of the project's.
    pub fn is_aside(&self) -> bool {
        let Self { name, before, after, setting, .. } = *self;
        // A comment in a sample has no sentence that cues could be read from.
        let is_denied = setting == Setting::Code
            && (before.strip_suffix(' ').and_then(|it| it.rsplit(' ').next()))
                .is_some_and(|it| NEGATING.has(it) || FOR_EXAMPLE.found_in(it))
            && (before.contains("//") || before.contains('#'));
        // A sample of how to write a test or a comment names things of its own.
        let is_own_test = setting != Setting::Span && after.starts_with('(') && name.to_lowercase().starts_with("test");
        let is_in_comment = (setting == Setting::Code && before.trim_start().starts_with("* "))
            || (setting == Setting::Span && before.starts_with("// "));
        let is_others_flag = before.ends_with("--")
            && before.split_whitespace().take(2).any(|it| FETCHING_RUNNERS.has(it) || OTHERS_PROGRAMS.has(it));
        // In `draw(left, line_width)`, the writer calls an argument whatever is clearest.
        let is_argument = name.starts_with(char::is_lowercase)
            && before.trim_end().ends_with(['(', ','])
            && before.rfind('(') > before.rfind([')', '{', '['])
            && after.starts_with([',', ')'])
            && matches!(setting, Setting::Span | Setting::Code)
            && self.is_short();
        // The value in `name("MyShop")`, or the blank in `/orders/:orderId`.
        let is_made_up = (before.ends_with('"') && after.starts_with('"') && MADE_UP.opens(&name.to_snake_case()))
            || before.ends_with("/:");
        is_denied || is_argument || is_own_test || is_in_comment || is_others_flag || is_made_up || CASINGS.has(name)
    }

    /// Whether a key or a variable of this name would be what it means. `mime.getType` and `Settings` could be anyone's.
    pub fn is_telling(&self) -> bool {
        let Self { name, before, after, setting, .. } = *self;
        let is_key =
            before.trim_matches([' ', '-', '"']).is_empty() && after.trim_start_matches(['?', '"']).starts_with(':');
        let is_loose = !is_compound(name) || self.receiver().is_some_and(|it| it.starts_with(char::is_lowercase));
        (setting == Setting::Span && !is_loose)
            || self.is_shouted()
            || is_key
            || name.contains(['-', ':'])
            || matches!(setting, Setting::Prose | Setting::Heading)
    }

    /// It is short, and stands in a sample or after a dot. Any code could have such a method or variable.
    pub fn is_anyones(&self) -> bool {
        !self.is_shouted() && (self.setting == Setting::Code || self.before.ends_with('.')) && self.is_short()
    }

    fn is_short(&self) -> bool {
        self.name.to_snake_case().split('_').count() <= MOST_COMMON_WORDS
    }

    fn is_shouted(&self) -> bool {
        !self.name.contains(char::is_lowercase)
    }

    fn receiver(&self) -> Option<&str> {
        self.before.strip_suffix('.')?.rsplit([' ', '(', '[', '{']).next()
    }

    fn range(&self) -> Range<usize> {
        self.before.len()..self.before.len() + self.name.len()
    }
}

/// A path is another kind's.
fn identifiers(&Stretch { text, setting }: &Stretch<'_>) -> Vec<Range<usize>> {
    let (bytes, mut found, mut taken) = (text.as_bytes(), Vec::new(), 0);
    code::for_each_word(bytes, |word| {
        if word.start < taken {
            return;
        }
        let joined = code::joined(bytes, word.clone());
        if let Some(range) = joined.clone().filter(|it| text[it.clone()].contains('-')) {
            taken = range.end;
            let is_flag = text[..range.start].ends_with("--") || text[..range.start].contains("--features");
            let is_lower = !text[range.clone()].contains(char::is_uppercase);
            let is_named = is_flag || (setting == Setting::Span && range.len() == text.len());
            found.extend((is_named && is_lower && !is_in_path(text, &range)).then_some(range));
            return;
        }
        let (before, name, after) = (&text[..word.start], &text[word.clone()], &text[word.end..]);
        let qualified = joined.filter(|it| is_capitalised(name) && is_capitalised(&text[word.end + 2..it.end]));
        found.extend(qualified);
        // `get_*` and `{name}_tool` are patterns.
        let is_placeholder = before.ends_with('<')
            && after.starts_with('>')
            && (!name.contains(char::is_lowercase) || (setting == Setting::Span && before.ends_with(" <")));
        let is_part = is_placeholder
            || (before.ends_with("/[") && after.starts_with(']'))
            || (before.ends_with('{') && !before.ends_with("${") && after.starts_with('}') && setting != Setting::Code)
            || before.ends_with('}')
            || (before.ends_with(['*', '>']) && name.starts_with('_'))
            || (after.starts_with('*') && !after.starts_with("**"))
            || name.ends_with('_')
            || (setting == Setting::Span && before.ends_with('*'));
        let stands_alone =
            setting == Setting::Span && (after.starts_with('(') || (name == text && is_capitalised(name)));
        let is_named =
            LENGTHS.contains(&name.len()) && !bytes[word.start].is_ascii_digit() && (is_compound(name) || stands_alone);
        if is_named
            && !is_part
            && !is_in_path(text, &word)
            && ((setting == Setting::Span && !text.contains(' ')) || !is_made_up(name))
        {
            found.push(word);
        }
    });
    found
}

fn is_in_path(text: &str, name: &Range<usize>) -> bool {
    let (before, after) = (&text[..name.start], &text[name.end..]);
    let is_in_word = |letter: char| letter.is_alphanumeric() || "._-".contains(letter);
    let whole = &text[name.start..name.end + after.find(|it| !is_in_word(it)).unwrap_or(after.len())];
    before.trim_end_matches(is_in_word).ends_with(['/', '\\']) && !before.ends_with("</")
        || after.trim_start_matches(is_in_word).starts_with('/') && !after.starts_with("/>")
        || path::extension(whole.trim_end_matches('.')).is_some_and(|ending| EXTENSIONS.has(ending))
}

fn is_made_up(name: &str) -> bool {
    name.to_snake_case().split('_').next().is_some_and(|first| MADE_UP.has(first) && !name.starts_with("New"))
}

/// `tide_table`, `TIDE_TABLE`, `tideTable` or `HTTPTable`.
pub fn is_compound(name: &str) -> bool {
    name.trim_matches('_').contains('_')
        || (name.chars().skip(1).any(char::is_uppercase) && name.contains(char::is_lowercase))
}

fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(text: &str) -> Vec<&str> {
        identifiers(&Stretch { text, setting: Setting::Span }).into_iter().map(|range| &text[range]).collect()
    }

    #[test]
    fn a_span_names_what_only_code_would_be_called() {
        assert_eq!(of("TideTable::high_water(port)"), ["TideTable", "high_water"]);
        assert_eq!(of("TIDE_PORT=dover tides --dry-run"), ["TIDE_PORT", "dry-run"]);
        assert_eq!(of("Tide::Table"), ["Tide::Table"]);
        assert_eq!(of("Harbour"), ["Harbour"]);
        assert_eq!(of("launch()"), ["launch"]);
        for other in ["harbour", "tide_table.py", "src/tide_table", "tide_*", "{port}_tides", "a_b", "é", "", "a..b"] {
            assert_eq!(of(other), [""; 0], "{other}");
        }
    }
}
