//! Whether a line of code defines a name or only uses it. It reads the shapes that most languages share.

use std::ops::Range;

use crate::model::path;
use crate::prose::phrase::occurrences;
use crate::prose::word_list::Words;
use crate::syntax::text::Text;

/// The words that stand right before a name where it is defined.
static DEFINING: Words = Words::new(
    "def|defp|fn|fun|func|function|class|struct|enum|type|typealias|interface|trait|protocol|record|object|mod|module|\
     namespace|const|let|var|val|static|mut|#define|macro_rules!|union|actor|message|service|rpc|model|table|sub|get|set",
);
/// A line that starts with one of these uses what it names.
static USING: Words = Words::new(
    "return|await|new|throw|raise|yield|else|if|elif|while|for|case|import|from|use|using|go|defer|assert|not|with|\
     try|extends|implements|echo|match|switch|when|puts|print|del|delete|typeof|and|or|in|include|require|package|impl",
);
static MODIFIERS: Words =
    Words::new("pub|pub(crate)|export|public|private|protected|readonly|local|async|static|final|ENV|ARG");
/// Minified code has lines of megabytes.
const REACH: usize = 240;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Used,
    /// A key, a whole string or a local variable: the project's own, or an option of a library.
    Spelt,
    /// Defined, under a mark that tells callers to stop using it.
    Deprecated,
    Defined,
}

/// `None` in a comment.
pub fn use_at(file: &str, code: &[u8], name: Range<usize>) -> Option<Use> {
    better_use_at(file, code, name, None)
}

/// The use that is made of `name`, if it says more than a `known` one. Most are ruled out by the byte before them.
pub fn better_use_at(file: &str, code: &[u8], name: Range<usize>, known: Option<Use>) -> Option<Use> {
    let lead = &code[..name.start];
    let may_define =
        matches!(lead.last(), None | Some(b' ' | b'\t' | b'\n' | b'*' | b'&' | b':')) || lead.ends_with(b"self.");
    let may_spell =
        may_define || matches!(lead.last(), Some(b'"' | b'\'' | b'$' | b'{' | b'-' | b'#')) || lead.ends_with(b"env.");
    let most = if may_define {
        Use::Defined
    } else if may_spell {
        Use::Spelt
    } else {
        Use::Used
    };
    if Some(most) <= known {
        return None;
    }
    let from = name.start.saturating_sub(REACH);
    let start = memchr::memrchr(b'\n', &code[from..name.start]).map_or(from, |end| from + end + 1);
    let to = code.len().min(name.end + REACH);
    let end = memchr::memchr(b'\n', &code[name.end..to]).map_or(to, |end| name.end + end);
    let [before, word, after] =
        [start..name.start, name.clone(), name.end..end].map(|it| String::from_utf8_lossy(&code[it]));
    let is_indented = before.starts_with([' ', '\t']);
    let (before, after) = (before.trim_ascii_start(), after.trim_ascii_end());
    // A sample of settings has its optional ones commented out.
    let is_settings = || path::file_name(file).contains(".env") || path::file_name(file).contains("example");
    if after.starts_with(['=', ':']) && before.trim_matches(['#', ' ']).is_empty() && is_settings() {
        return Some(Use::Spelt).filter(|it| Some(*it) > known);
    }
    let is_local = || is_indented && word.starts_with(char::is_lowercase) && is_variable(before, after);
    // `Stack(gap: 4) {` is a call with a closure, where `stack(gap) {` is a method.
    let is_built = before.is_empty() && word.starts_with(char::is_uppercase) && after.starts_with('(');
    let usage = match may_define && !is_built && defines(before, after) {
        _ if word.contains('-') => {
            if spells_with_dashes(file, before, after) {
                Use::Spelt
            } else {
                Use::Used
            }
        }
        true if is_local() => Use::Spelt,
        true if is_marked_deprecated(&code[..start]) => Use::Deprecated,
        true => Use::Defined,
        false if may_spell && known < Some(Use::Spelt) && spells(before, &word, after) => Use::Spelt,
        false => Use::Used,
    };
    (Some(usage) > known && !is_in_comment(before)).then_some(usage)
}

/// Whether one of the attributes and comments that end `above` is a language's own mark of deprecation.
fn is_marked_deprecated(above: &[u8]) -> bool {
    const MARKS: [&str; 5] = ["[Obsolete", "@Deprecated", "@deprecated", "#[deprecated", "// Deprecated:"];
    let above = String::from_utf8_lossy(&above[above.len().saturating_sub(REACH)..]);
    let mut lines = above.lines().rev().map(str::trim).take_while(|line| line.starts_with(['[', '@', '#', '/', '*']));
    lines.any(|line| {
        MARKS.iter().any(|mark| line.trim_start_matches("/**").trim_start_matches(['*', ' ']).starts_with(mark))
    })
}

/// The best that a text does for one name.
pub fn best_use(text: &Text, name: &str) -> Option<(Use, u32)> {
    let uses = occurrences(&text.content, name)
        .filter_map(|at| Some((use_at(&text.path, text.content.as_bytes(), at..at + name.len())?, at)));
    uses.min_by_key(|(usage, _)| std::cmp::Reverse(*usage)).map(|(usage, at)| (usage, text.line_of(at)))
}

/// Whether it is given a value here, with no modifier that makes it more than a variable.
pub fn is_variable(before: &str, after: &str) -> bool {
    let before = before.trim();
    ["const", "let", "let mut", "var", "val", "local"].contains(&before)
        || (before.is_empty() && (after.starts_with(" = ") || after.starts_with(" := ")))
}

/// A flag where its program reads it, or a key such as a feature or a CSS variable. A flag that is passed on is only used.
fn spells_with_dashes(file: &str, before: &str, after: &str) -> bool {
    static READING: Words =
        Words::new("add_argument|addoption|option|flags|flag|long|case|includes|argv|getopt*|persistentflags");
    let opening = before.trim_end_matches('-');
    let is_key = opening.is_empty() && (after.starts_with(" =") || after.starts_with(": ") || after == ":");
    let is_pattern = before.ends_with("--")
        && (opening.is_empty() || opening.trim_end().ends_with('|'))
        && after.starts_with([')', '|', '='])
        && after.contains(')');
    let is_read = opening.ends_with(['"', '\'']) && (READING.found_in(opening) || opening.contains("== "));
    is_pattern || is_read || (is_key && !file.starts_with(".github/"))
}

fn is_in_comment(before: &str) -> bool {
    let is_directive = ["#[", "#!", "#define", "#if", "#include"].iter().any(|it| before.starts_with(it));
    let is_quoted = |at: usize| before[..at].matches(['"', '\'', '`']).count() % 2 == 1;
    let follows = |mark: &str| before.contains(mark) && before.find(mark).is_some_and(|at| !is_quoted(at));
    (before.starts_with('#') && !is_directive && before != "#")
        || ["//", "/*", "* ", "<!--", "-- "].iter().any(|mark| before.starts_with(mark))
        || follows(" // ")
        || follows(" # ")
}

fn defines(before: &str, after: &str) -> bool {
    let words = before.split_ascii_whitespace();
    let (first, last) = (words.clone().next().unwrap_or_default(), words.clone().next_back().unwrap_or_default());
    let (is_apart, next) = (before.is_empty() || before.ends_with([' ', '\t', '*', '&']), after.trim_ascii_start());
    if (USING.has(first) && !before.contains('=')) || memchr::memchr3(b'"', b'\'', b'`', before.as_bytes()).is_some() {
        return false;
    }
    // `const x = require("x")` and `import { type X }` bring in what is defined elsewhere.
    let is_imported =
        || next.contains("require(") || (last == "type" && !next.starts_with(['=', '<']) && !next.contains([' ', '{']));
    let is_introduced = is_apart && DEFINING.has(last) && !is_imported();
    let is_nested = before.ends_with("::") && ["class", "module"].contains(&first) && words.clone().count() == 2;
    let is_method = (first == "func" && before.ends_with(") ") || first == "fun" || before.ends_with("def self."))
        && next.starts_with(['(', '<', '['])
        && !before.contains(['=', '{']);
    let is_assigned = is_apart
        && (after.starts_with(" = ") || after.starts_with(" := "))
        && !next.ends_with(',')
        && words.clone().all(|word| MODIFIERS.has(word));
    let is_field = is_apart
        && next.starts_with([':', '=', ';', '{', '?'])
        && words.clone().any(|word| MODIFIERS.has(word))
        && !before.contains(['(', '=', '{']);
    is_introduced
        || is_nested
        || before.ends_with("(NAME ")
        || is_method
        || is_assigned
        || is_field
        || (is_apart && has_signature(before, next))
}

/// `static int tide(` in C and its kin, or `tide(port) {` in a class.
fn has_signature(before: &str, after: &str) -> bool {
    let is_called = after.starts_with('(') || (after.starts_with('<') && after.contains(">("));
    if !is_called {
        return false;
    }
    let is_in_type = |letter: char| letter.is_alphanumeric() || "_ \t*&<>[],?:.".contains(letter);
    let has_type = before.contains(char::is_alphabetic)
        && before.chars().all(is_in_type)
        && !before.trim_end().ends_with([',', ':', '?'])
        && !before.contains(": ");
    let has_body = after.ends_with('{')
        && !after.contains("=>")
        && !after.contains("function")
        && !after.ends_with("({")
        && !after.ends_with(", {")
        && !after.contains(").")
        && after.contains(')');
    has_type || (before.is_empty() && has_body)
}

fn spells(before: &str, word: &str, after: &str) -> bool {
    let is_whole_string = ['"', '\''].iter().any(|quote| before.ends_with(*quote) && after.starts_with(*quote));
    let opens_line = before.split_ascii_whitespace().all(|word| MODIFIERS.has(word) || word == "-")
        && !before.ends_with(|it: char| !it.is_whitespace());
    let rest = after.trim_start_matches('?');
    let is_key = opens_line && rest.starts_with([':', '=']) && !rest.starts_with("::") && !rest.starts_with("==");
    let is_shouted = !word.contains(char::is_lowercase);
    // `onClose={…}` in markup and `timeout=3,` in a call only pass something on.
    let is_key =
        is_key && (is_shouted || !(after.starts_with("={") || (after.starts_with('=') && after.ends_with(','))));
    let is_variable = is_shouted
        && (before.ends_with("env.")
            || before.ends_with(['$', '{'])
            || (opens_line && matches!(after.chars().next(), None | Some(',' | '(' | ';'))));
    // A member of a Go struct, or of an enum.
    let is_member =
        before.is_empty() && word.starts_with(char::is_uppercase) && (after.starts_with([' ', '\t']) || after == ",");
    is_whole_string || is_key || is_variable || is_member || before.ends_with("self.") && after.starts_with(" = ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn use_in(line: &str) -> Option<Use> {
        let start = line.find("high_tide")?;
        use_at("a.c", line.as_bytes(), start..start + "high_tide".len())
    }

    #[test]
    fn a_use_is_no_definition_and_a_comment_is_no_use() {
        for line in [
            "def high_tide(port):",
            "func (p *Port) high_tide(day int) {",
            "  pub high_tide: u8,",
            "high_tide = 3",
            "static const char *high_tide(int day)",
            "public async Task<int> high_tide(Port port)",
        ] {
            assert_eq!(use_in(line), Some(Use::Defined), "{line}");
        }
        for line in [
            "high_tide={3}",
            "high_tide=3,",
            "high_tide(port).apply {",
            "x = sea.high_tide(port)",
            "from sea import high_tide",
            "return high_tide(3);",
            "high_tide(() => {",
        ] {
            assert_eq!(use_in(line), Some(Use::Used), "{line}");
        }
        assert_eq!(use_in("x = 1  # was high_tide"), None);
    }
}
