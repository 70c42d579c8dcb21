//! A block of code: a drawn tree, commands, or a sample in some other language.

use super::command::{self, Shell};
use super::{Finder, tree};
use crate::prose::words::{PLAIN_LANGUAGES, SHELL_LANGUAGES};
use crate::references::reference::Form;
use crate::syntax::markdown::Fence;

pub fn read(finder: &mut Finder<'_>, fence: &Fence) {
    let document = finder.document;
    let is_delimiter =
        |line: &&str| ["```", "~~~"].iter().any(|mark| line.trim_start_matches([' ', '>']).starts_with(mark));
    let lines: Vec<&str> = document.text.slice(&fence.range).lines().filter(|line| !is_delimiter(line)).collect();
    let lead_in = fence.lead_in.map(|block| &document.blocks[block]);
    let bases =
        finder.bases_under(lead_in.into_iter().flat_map(|it| [it].into_iter().chain(document.headings_above(it))));

    let language = fence.language.as_str();
    let is_sample = !SHELL_LANGUAGES.contains(&language) && !PLAIN_LANGUAGES.contains(&language);
    if (!is_sample || lines.iter().any(|line| line.contains('├'))) && tree::read(finder, fence, &lines, &bases) {
        return;
    }
    let mut shell = Shell::new(&bases);
    let mut here_document: Option<&str> = None;
    for line in lines {
        if is_sample || here_document.is_some() {
            command::in_passing(finder, Form::Sample, line, &bases);
            here_document = here_document.filter(|end| line.trim() != *end);
        } else {
            shell.read(finder, line.trim_start());
            here_document = here_document_end(line);
        }
    }
}

/// The word that will end the text which `line` begins with `<<`.
fn here_document_end(line: &str) -> Option<&str> {
    let rest = line.split_once("<<")?.1.trim_start_matches(['-', ' ', '\'', '"']);
    rest.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').next().filter(|end| !end.is_empty())
}
