//! The documents that instruction files name. An agent that is sent to a file by hand needs no loader to find it.

use std::collections::HashMap;
use std::sync::OnceLock;

use crate::instructions::Inventory;

const ENDING: &str = ".md";
/// A longer run of a path's letters is no path.
const LONGEST_PATH: usize = 256;

pub struct Mentions<'a> {
    inventory: &'a Inventory,
    /// Each ending of each written path, with the file that writes it, or `None` if several do.
    writers: OnceLock<HashMap<&'a str, Option<&'a str>>>,
}

impl<'a> Mentions<'a> {
    pub fn new(inventory: &'a Inventory) -> Self {
        Self { inventory, writers: OnceLock::new() }
    }

    /// Whether an instruction file other than `file` writes a path that ends in `ending`.
    pub fn has(&self, file: &str, ending: &str) -> bool {
        self.writers.get_or_init(|| self.index()).get(ending).is_some_and(|writer| *writer != Some(file))
    }

    fn index(&self) -> HashMap<&'a str, Option<&'a str>> {
        let mut writers = HashMap::new();
        for document in self.inventory.members.values().filter_map(|member| member.document.as_ref()) {
            for written in paths(&document.text.content) {
                let endings = written.match_indices('/').map(|(slash, _)| &written[slash + 1..]);
                for ending in endings.chain([written]) {
                    writers.entry(ending).or_insert(Some(document.path())).take_if(|other| *other != document.path());
                }
            }
        }
        writers
    }
}

fn paths(content: &str) -> impl Iterator<Item = &str> {
    content.match_indices(ENDING).map(move |(end, _)| {
        let letters = content[..end].char_indices().rev().take(LONGEST_PATH);
        let start = letters.take_while(|(_, letter)| letter.is_alphanumeric() || "./-_".contains(*letter)).last();
        &content[start.map_or(end, |(start, _)| start)..end + ENDING.len()]
    })
}
