//! Globs over repository paths: `*` stays in one folder, `**` crosses folders, braces expand.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use globset::{GlobBuilder, GlobMatcher};

use super::limits;
use super::tree::{FileId, Tree};

const WILDCARDS: [char; 6] = ['*', '?', '[', ']', '{', '\\'];

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    #[error("its braces expand to more than {} patterns", limits::BRACE_PATTERNS)]
    TooManyPatterns,
    #[error("it is longer than {} bytes", limits::PATTERN_BYTES)]
    TooLong,
    #[error("{0}")]
    Malformed(String),
}

/// A glob anchored at the repository's root.
#[derive(Debug, Clone, Default)]
pub struct Pattern {
    /// Shared, since the exceptions of a row or header belong to each of its scopes.
    alternatives: Arc<[Alternative]>,
}

impl Pattern {
    pub fn new(glob: &str) -> Result<Self, PatternError> {
        Self::any_of(expand_braces(glob)?, false)
    }

    /// A pattern that matches what any of `globs` does. Their braces are literal.
    pub fn any_of(globs: impl IntoIterator<Item = String>, ignore_case: bool) -> Result<Self, PatternError> {
        let alternatives =
            globs.into_iter().map(|glob| Alternative::new(glob, ignore_case)).collect::<Result<_, _>>()?;
        Ok(Self { alternatives })
    }

    /// The brace-free globs behind the pattern, each with whether it ignores letter case.
    pub fn globs(&self) -> impl Iterator<Item = (&str, bool)> {
        self.alternatives.iter().map(|alternative| (alternative.glob.as_str(), alternative.ignore_case))
    }

    /// Also matches what `other` does.
    pub fn or(&self, other: &Self) -> Self {
        Self::union([self, other])
    }

    pub fn union<'a>(patterns: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut known = HashSet::new();
        let all = patterns.into_iter().flat_map(|pattern| pattern.alternatives.iter());
        Self { alternatives: all.filter(|it| known.insert((&it.glob, it.ignore_case))).cloned().collect() }
    }

    pub fn matches(&self, path: &str) -> bool {
        self.alternatives.iter().any(|alternative| alternative.matches(path))
    }

    /// The tracked entries that match, in path order.
    pub fn files(&self, tree: &Tree) -> Vec<FileId> {
        let mut files: Vec<FileId> = self.each_file(tree).collect();
        if self.alternatives.len() > 1 {
            files.sort_unstable();
            files.dedup();
        }
        files
    }

    /// The tracked entries that match, lazily, and once for each brace alternative that does.
    pub fn each_file<'a>(&'a self, tree: &'a Tree) -> impl Iterator<Item = FileId> + 'a {
        self.alternatives.iter().flat_map(move |alternative| {
            alternative.candidates(tree).filter(move |id| alternative.matches(tree.path(*id)))
        })
    }
}

#[derive(Debug, Clone)]
struct Alternative {
    glob: String,
    ignore_case: bool,
    /// Lengths of the literal text at the start and at the end of the glob.
    head: usize,
    tail: usize,
    middle: Middle,
}

/// What stands between the literal ends. The common shapes need no regex, whose compilation
/// would cost more than the rest of a small check.
#[derive(Debug, Clone)]
enum Middle {
    Nothing,
    Anything,
    Name,
    Folders,
    Regex {
        /// The longest literal run in between, which every match must hold.
        core: String,
        /// No shorter path matches, so a long glob is seldom compiled.
        least_length: usize,
        matcher: OnceLock<Option<GlobMatcher>>,
    },
}

impl Alternative {
    fn new(glob: String, ignore_case: bool) -> Result<Self, PatternError> {
        let head = glob.find(WILDCARDS).unwrap_or(glob.len());
        let mut tail_start = glob.rfind(WILDCARDS).map_or(glob.len(), |last| last + 1);
        if glob[..tail_start].ends_with("**") && glob[tail_start..].starts_with('/') {
            tail_start += 1;
        }
        let at_folder = head == 0 || glob[..head].ends_with('/');
        let between = &glob[head..tail_start];
        let middle = match between {
            "" => Middle::Nothing,
            "*" => Middle::Name,
            "**" if at_folder && tail_start == glob.len() => Middle::Anything,
            "**/*" if at_folder && !glob[tail_start..].contains('/') => Middle::Anything,
            "**/" if at_folder => Middle::Folders,
            _ => {
                builder(&glob, ignore_case).map_err(|error| PatternError::Malformed(error.kind().to_string()))?;
                let plain = if between.contains(['[', '\\', '{']) { "" } else { between };
                let core = plain.split(['*', '?', '/']).max_by_key(|run| run.len()).unwrap_or("").to_owned();
                Middle::Regex { core, least_length: least_length(&glob), matcher: OnceLock::new() }
            }
        };
        Ok(Self { tail: glob.len() - tail_start, glob, ignore_case, head, middle })
    }

    /// In path order.
    fn candidates(&self, tree: &Tree) -> impl Iterator<Item = FileId> {
        /// Trying so few paths is quicker than looking up a name.
        const FEW_PATHS: usize = 1_000;
        let by_head = if self.ignore_case { tree.ids() } else { tree.with_prefix(&self.glob[..self.head]) };
        let by_name = (by_head.len() > FEW_PATHS).then(|| self.by_name(tree)).flatten();
        by_name.unwrap_or_else(|| vec![by_head]).into_iter().flatten()
    }

    /// `**/lib/**` matches only within a folder called `lib`, and `**/a.ts` only a file of that name.
    /// `None` if the glob spells out no name after its start.
    fn by_name(&self, tree: &Tree) -> Option<Vec<Range<FileId>>> {
        let glob = Some(&self.glob).filter(|glob| glob.is_ascii() && !glob.contains(['[', '\\', '{']))?;
        let name = glob.rsplit('/').find(|name| !name.is_empty() && !name.contains(WILDCARDS))?;
        glob.rfind(name).filter(|at| self.ignore_case || *at >= self.head)?;
        let files = |found: &str| tree.find(found).map_or_else(|| tree.under(found), |id| id..id + 1);
        let mut ranges: Vec<Range<FileId>> = tree.named(name).map(files).collect();
        ranges.sort_unstable_by_key(|range| (range.start, std::cmp::Reverse(range.end)));
        ranges.dedup_by(|inner, outer| inner.end <= outer.end);
        Some(ranges)
    }

    fn matches(&self, path: &str) -> bool {
        let same = |a: &[u8], b: &[u8]| if self.ignore_case { a.eq_ignore_ascii_case(b) } else { a == b };
        let (glob, bytes) = (self.glob.as_bytes(), path.as_bytes());
        let Some(end) = bytes.len().checked_sub(self.tail).filter(|end| *end >= self.head) else {
            return false;
        };
        if !same(&bytes[end..], &glob[glob.len() - self.tail..]) || !same(&bytes[..self.head], &glob[..self.head]) {
            return false;
        }
        let between = &bytes[self.head..end];
        match &self.middle {
            Middle::Nothing => between.is_empty(),
            Middle::Anything => true,
            Middle::Name => !between.contains(&b'/'),
            Middle::Folders => between.last().is_none_or(|last| *last == b'/'),
            Middle::Regex { core, least_length, matcher } => {
                path.len() >= *least_length
                    && (self.ignore_case || path.contains(core))
                    && matcher.get_or_init(|| self.compile()).as_ref().is_some_and(|matcher| matcher.is_match(path))
            }
        }
    }

    fn compile(&self) -> Option<GlobMatcher> {
        builder(&self.glob, self.ignore_case).ok().map(|glob| glob.compile_matcher())
    }
}

/// Counts the letters outside classes. A slash may belong to a `**` that matches nothing.
fn least_length(glob: &str) -> usize {
    let mut pieces = glob.split('[');
    let first = pieces.next();
    // A class's first letter can be `]`.
    let after_classes = pieces.filter_map(|it| Some(it.trim_start_matches(['!', '^']).get(1..)?.rsplit_once(']')?.1));
    first.into_iter().chain(after_classes).flat_map(str::chars).filter(|it| !matches!(it, '*' | '/' | '\\')).count()
}

fn builder(glob: &str, ignore_case: bool) -> Result<globset::Glob, globset::Error> {
    let literal_braces = glob.replace("\\{", "{").replace("\\}", "}").replace('{', "\\{").replace('}', "\\}");
    GlobBuilder::new(&literal_braces)
        .literal_separator(true)
        .backslash_escape(true)
        .case_insensitive(ignore_case)
        .build()
}

pub fn has_wildcard(text: &str) -> bool {
    text.contains(['*', '?', '[', '{'])
}

/// `path` as a glob that matches only itself.
pub fn escape(path: &str) -> String {
    let mut glob = String::with_capacity(path.len());
    for letter in path.chars() {
        if WILDCARDS.contains(&letter) {
            glob.push('\\');
        }
        glob.push(letter);
    }
    glob
}

/// The folders of `glob` that come before its first wildcard.
pub fn literal_folder(glob: &str) -> &str {
    super::path::parent(&glob[..glob.find(WILDCARDS).unwrap_or(glob.len())])
}

/// Every alternative of `a/{b,c}`, in written order. Braces without a comma stay as they are.
pub fn expand_braces(glob: &str) -> Result<Vec<String>, PatternError> {
    if glob.len() > limits::PATTERN_BYTES {
        return Err(PatternError::TooLong);
    }
    let (mut done, mut pending) = (Vec::new(), vec![glob.to_owned()]);
    while let Some(glob) = pending.pop() {
        match first_group(&glob) {
            Some((open, close)) => {
                let options = split_outside_brackets(&glob[open + 1..close]);
                pending.extend(options.iter().rev().map(|option| [&glob[..open], option, &glob[close + 1..]].concat()));
            }
            None => done.push(glob),
        }
        if done.len() + pending.len() > limits::BRACE_PATTERNS {
            return Err(PatternError::TooManyPatterns);
        }
    }
    Ok(done)
}

/// How many alternatives [`expand_braces`] would give, without the work.
pub fn count_alternatives(glob: &str) -> usize {
    // For each open group: the count before it, and that of its finished options.
    let (mut open, mut count) = (Vec::<(usize, usize)>::new(), 1usize);
    for byte in glob.bytes() {
        match (byte, open.last_mut()) {
            (b'{', _) => open.push((std::mem::replace(&mut count, 1), 0)),
            (b',', Some((_, options))) => *options = options.saturating_add(std::mem::replace(&mut count, 1)),
            (b'}', Some((before, options))) => {
                count = before.saturating_mul(options.saturating_add(count));
                open.pop();
            }
            _ => {}
        }
    }
    open.into_iter().fold(count, |count, (before, _)| count.saturating_mul(before))
}

/// The innermost braces that hold a comma.
fn first_group(glob: &str) -> Option<(usize, usize)> {
    let mut open: Vec<(usize, bool)> = Vec::new();
    let mut bytes = glob.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'{' => open.push((at, false)),
            b',' => open.last_mut().into_iter().for_each(|group| group.1 = true),
            b'}' => {
                if let Some((start, true)) = open.pop() {
                    return Some((start, at));
                }
            }
            _ => {}
        }
    }
    None
}

/// Splits at the commas that stand outside `{}` and `[]`.
pub fn split_outside_brackets(list: &str) -> Vec<&str> {
    let mut depth = 0_usize;
    list.split(|letter| {
        match letter {
            '{' | '[' => depth += 1,
            '}' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        letter == ',' && depth == 0
    })
    .collect()
}

/// Such as `.github/actions/**`, which is listed beside live globs in case the repository ever has that folder.
pub fn is_a_tools_folder(glob: &str) -> bool {
    let folder = literal_folder(glob);
    has_wildcard(glob) && folder.starts_with('.') && !folder.starts_with("./") && folder.matches('/').count() <= 1
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2_000, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_match_is_shorter_than_the_least_length(glob in r"(a|\?|\*|\*\*|/|\[|\]|!|\\){1,7}") {
            let Ok(matcher) = builder(&glob, false).map(|it| it.compile_matcher()) else { return Ok(()) };
            for path in ["a", "]", "!", "[", "aa", "a]", "]a", "[a", "a/a", "aaa", "[a]"] {
                prop_assert!(!matcher.is_match(path) || path.len() >= least_length(&glob), "{path}");
            }
        }
    }

    #[test]
    fn the_count_of_alternatives_is_that_of_the_expansion() -> Result<(), PatternError> {
        for glob in ["a", "a,b", "{a}", "{a,b}/{c,d,}", "{a,b}{c", "a}{b,c}", "{{a,b}c}"] {
            assert_eq!(count_alternatives(glob), expand_braces(glob)?.len(), "{glob}");
        }
        assert_eq!(count_alternatives(&"{a,b}".repeat(100)), usize::MAX);
        Ok(())
    }
}
