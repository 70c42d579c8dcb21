//! What can be told of a regex from the way it is spelt.

use std::ops::Range;

/// An anchored regex as a glob, as far as it is plain text: `^docs/.*` gives `docs/*`.
pub fn literal_start(regex: &str) -> String {
    let plain: String =
        regex.replace("(?x)", "").replace("(?:", "").replace(['(', ')'], "").split_whitespace().collect();
    let Some(anchored) = plain.strip_prefix('^') else { return "*".to_owned() };
    let (mut literal, mut letters) = (String::new(), anchored.chars());
    while let Some(letter) = letters.next() {
        match (letter, letters.clone().next()) {
            ('\\', Some(next)) if !next.is_alphanumeric() => literal.extend(letters.next()),
            ('$', None) => return literal,
            (_, Some('?' | '*')) | ('\\' | '.' | '[' | '|' | '+' | '{', _) => break,
            _ => literal.push(letter),
        }
    }
    literal + "*"
}

/// Each alternative of the outermost groups that have several, with the range of all of that group's.
pub fn alternatives(regex: &str) -> Vec<(Range<usize>, Range<usize>)> {
    // The starts of the alternatives of each open group. The regex as a whole is one.
    let flags = |rest: &str| {
        rest.strip_prefix("(?")
            .and_then(|rest| rest.split_once(')'))
            .filter(|(flags, _)| flags.chars().all(char::is_alphabetic))
            .map(|(flags, _)| flags.len() + 3)
    };
    let mut start = 0;
    while let Some(length) = flags(&regex[start..]) {
        start += length;
    }
    let (mut open, mut in_class) = (vec![vec![start]], false);
    let mut found: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    let mut letters = regex.char_indices().skip_while(|(at, _)| *at < start).chain([(regex.len(), ')')]);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '[' | ']' => in_class = letter == '[',
            _ if in_class => {}
            '(' => {
                let label = regex[at + 1..]
                    .strip_prefix('?')
                    .and_then(|rest| rest.find([':', '>', ')']))
                    .map_or(0, |end| end + 2);
                open.push(vec![at + 1 + label]);
            }
            '|' => open.last_mut().into_iter().for_each(|starts| starts.push(at + 1)),
            ')' => {
                let Some(starts) = open.pop().filter(|starts| starts.len() > 1 && starts.is_sorted()) else { continue };
                found.truncate(found.partition_point(|(group, _)| group.start < starts[0]));
                let ends = starts[1..].iter().map(|next| next - 1).chain([at]);
                found.extend(
                    starts
                        .iter()
                        .zip(ends)
                        .filter(|(start, end)| *start <= end)
                        .map(|(start, end)| (starts[0]..at, *start..end)),
                );
            }
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_plain_start_of_an_anchored_regex() {
        assert_eq!([r"^docs/.*", r"^a\.js$", r"^tests?/", "docs"].map(literal_start), ["docs/*", "a.js", "test*", "*"]);
    }

    #[test]
    fn lists_the_outermost_alternatives() {
        let regex = "^(?:a|b(c|d)|[|])$";
        let found: Vec<&str> = alternatives(regex).into_iter().map(|(_, range)| &regex[range]).collect();
        assert_eq!(found, ["a", "b(c|d)", "[|]"]);
    }
}
