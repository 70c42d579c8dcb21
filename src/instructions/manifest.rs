//! A manifest: the gitignored files of its folder, one to a line.

use crate::model::extractor::Extractor;
use crate::model::path;
use crate::model::place::Place;
use crate::syntax::text::Text;

#[derive(Debug, Clone)]
pub struct Manifest {
    pub path: String,
    /// Each listed file's path from the root of the repository.
    pub entries: Vec<(String, Place)>,
    /// It is there and could not be read, so it may list anything.
    pub is_unread: bool,
}

impl Manifest {
    pub fn folder(&self) -> &str {
        path::parent(&self.path)
    }
}

pub fn read(text: &Text, extractor: &mut Extractor) -> Manifest {
    let mut manifest = Manifest { path: text.path.to_string(), entries: Vec::new(), is_unread: false };
    for line in text.content.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        extractor.seen += 1;
        let place = text.place(text.range_of(line));
        match path::join(manifest.folder(), &line.replace('\\', "/"))
            .filter(|entry| path::is_under(entry, manifest.folder()))
        {
            Some(entry) => manifest.entries.push((entry, place)),
            None => extractor.unparsed(
                place,
                line,
                "the entry lies outside the manifest's folder",
                "write it relative to that folder",
            ),
        }
    }
    extractor.emitted = manifest.entries.len();
    if extractor.seen == 0 {
        let help =
            "list the folder's gitignored files, one to a line, or set `manifests = []` under [retrieval] in kg.toml";
        extractor.empty_parse(Place::file(&text.path), format!("`{}` lists no file", text.path), help);
    }
    manifest
}
