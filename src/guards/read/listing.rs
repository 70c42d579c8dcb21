//! Whether a script, Makefile or workflow lists the folder that a file is in, and so can run it without naming it.

use std::collections::HashSet;

use crate::model::path;
use crate::syntax::text::Text;
use crate::tasks::file_kind::{self, Language};
use crate::tasks::step::{COMPUTED, could_be};
use crate::tasks::syntax_tree::code_lines;
use crate::tasks::vocabulary::{LISTERS, LISTING_PROGRAMS, OWN_FOLDER};

/// Variables within variables that are followed from a listing to its folder.
const VARIABLES: usize = 2;

pub fn lists(program: &Text, file: &str) -> bool {
    let lines: Vec<&str> = code_lines(&program.content).map(|(_, line)| line).collect();
    let feeding = feeding_a_listing(&lines);
    let fits = |word: &str| {
        let pattern = word.rsplit("./").next().unwrap_or(word).replace("**/", COMPUTED);
        word.contains(COMPUTED)
            && word.contains(char::is_alphanumeric)
            && could_be(&format!("{COMPUTED}{pattern}"), file)
    };
    let is_its_folder = |word: &str| {
        let name = path::file_name(word.trim_end_matches(['/', '*']));
        !name.is_empty() && path::parent(file).split('/').any(|folder| folder == name)
    };
    let is_below = path::is_under(file, path::parent(&program.path));
    // A program often hands the folder to a function that lists it.
    let is_program = matches!(file_kind::by_extension(&program.path), Some(Language::JavaScript | Language::Python));
    let passes_its_folder = |line: &&str| {
        let strings: Vec<&str> = line.split(['"', '\'']).skip(1).step_by(2).collect();
        strings.iter().any(|string| is_its_folder(string))
            && !strings.iter().any(|it| file_kind::by_extension(it).is_some())
    };
    feeding
        .iter()
        .any(|line| words(line).any(|word| fits(word) || is_its_folder(word)) || (is_below && is_own_folder(line)))
        || (is_program && !feeding.is_empty() && lines.iter().any(passes_its_folder))
}

/// The lines that list files, and those that set the variables which they use.
fn feeding_a_listing<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let mut feeding: Vec<&str> = lines.iter().copied().filter(|line| is_listing(line)).collect();
    for _ in 0..VARIABLES {
        let used: HashSet<&str> = feeding.iter().flat_map(|line| identifiers(line)).collect();
        let sets_one = |line: &&str| {
            let target = line.split_once('=').or_else(|| line.split_once(" in ")).or_else(|| line.split_once(": "));
            target.and_then(|(target, _)| identifiers(target).next_back()).is_some_and(|name| used.contains(name))
        };
        feeding.extend(lines.iter().copied().filter(sets_one).collect::<Vec<_>>());
    }
    feeding
}

fn is_listing(line: &str) -> bool {
    let has_glob = (line.contains("for ") || line.contains("=(")) && line.contains(COMPUTED);
    has_glob
        || LISTERS.iter().any(|lister| line.contains(lister))
        || words(line).any(|word| LISTING_PROGRAMS.contains(&word))
}

fn is_own_folder(line: &str) -> bool {
    let goes_up = ["..", "parents[", "parent.parent"].iter().any(|up| line.contains(up));
    OWN_FOLDER.iter().any(|sign| line.contains(sign)) && !goes_up
}

fn identifiers(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|name| !name.is_empty())
}

/// The words of a line of code, in any language.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| letter.is_whitespace() || "\"'`,;()[]{}=&|<>".contains(letter))
        .filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(program: &str, code: &str) -> bool {
        lists(&Text::new(program, code.into()), "tools/rules/tabs.sh")
    }

    #[test]
    fn a_listing_counts_where_it_could_hold_the_file() {
        assert!(listed("tools/all.js", "const each = (dir) => readdirSync(dir);\neach('tools/rules')"));
        assert!(listed("tools/all.js", "const here = __dirname;\nreaddirSync(here)"));
        assert!(listed("tools/all.js", "globSync('**/*.sh')"));
        assert!(listed("Makefile", "DIR := tools/rules\nALL := $(wildcard $(DIR)/*)"));
    }

    #[test]
    fn a_listing_of_something_else_does_not() {
        assert!(!listed("tools/all.js", "const root = join(__dirname, '..');\nreaddirSync(join(root, 'packages'))"));
        assert!(!listed("tools/all.js", "run('tools/rules')"));
        assert!(!listed("all.sh", "ls docs\necho the tools are ready"));
    }
}
