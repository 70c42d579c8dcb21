//! Which documents name a file, and so send an agent to it.

use std::collections::HashMap;

use crate::syntax::markdown::Document;

pub struct Mentions<'a> {
    documents: Vec<&'a Document>,
    /// Each Markdown path as written, and each tail of it, with up to two documents that name it.
    paths: HashMap<&'a str, Vec<&'a str>>,
}

fn is_in_path(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "/._-".contains(letter)
}

impl<'a> Mentions<'a> {
    /// Deeper than any folder that holds instructions.
    const MOST_FOLDERS: usize = 32;

    pub fn new(documents: Vec<&'a Document>) -> Self {
        let mut paths: HashMap<&str, Vec<&str>> = HashMap::new();
        for document in &documents {
            let words = document.text.content.split(|letter| !is_in_path(letter)).filter(|word| word.contains(".m"));
            for word in words.map(|word| word.trim_end_matches(['.', '_'])) {
                let tails = word.rmatch_indices('/').take(Self::MOST_FOLDERS).map(|(slash, _)| &word[slash + 1..]);
                for tail in tails.chain([word]) {
                    let namers = paths.entry(tail).or_default();
                    if namers.len() < 2 && !namers.contains(&document.path()) {
                        namers.push(document.path());
                    }
                }
            }
        }
        Self { documents, paths }
    }

    /// Whether a document other than `own` holds `name`.
    pub fn has(&self, name: &str, own: &str) -> bool {
        if name.chars().all(is_in_path) {
            return self.paths.get(name).is_some_and(|namers| namers.iter().any(|namer| *namer != own));
        }
        self.documents.iter().any(|document| document.path() != own && document.text.content.contains(name))
    }
}
