//! One repository in the editor's terms: URIs for its paths, and ranges for its places.

use std::collections::HashMap;
use std::sync::Arc;

use lsp_types::{Location, Range, Uri};

use super::client::Client;
use super::position::{BYTE_ORDER_MARK, Ruler};
use super::project::{Buffer, Project};
use crate::analysis::Analysis;
use crate::model::place::Place;
use crate::syntax::text::Text;

pub struct View<'a> {
    pub project: &'a Project,
    pub client: Client,
    /// The editor has a folder of it open, and not just a file.
    pub is_opened: bool,
    /// By path. The last of each was judged.
    buffers: HashMap<String, Vec<&'a Buffer>>,
}

impl<'a> View<'a> {
    pub fn new(project: &'a Project, all: &'a [Buffer], client: Client, is_opened: bool) -> Self {
        let mut buffers: HashMap<_, Vec<_>> = HashMap::new();
        for (file, buffer) in all.iter().filter_map(|buffer| Some((project.name_of(&buffer.file)?, buffer))) {
            buffers.entry(file).or_default().push(buffer);
        }
        Self { project, client, is_opened, buffers }
    }

    /// `None` if the repository could not be judged.
    pub fn analysis(&self) -> Option<&'a Analysis> {
        self.project.verdict()?.as_ref().ok()
    }

    pub fn open_files(&self) -> impl Iterator<Item = &str> {
        self.buffers.keys().map(String::as_str)
    }

    pub fn buffer(&self, file: &str) -> Option<&'a Buffer> {
        self.buffers.get(file)?.last().copied()
    }

    /// The buffers that hold the text that was judged. A file has two if it is open under a link's name too.
    pub fn buffers(&self, file: &str) -> impl Iterator<Item = &'a Buffer> {
        let judged = self.buffer(file);
        let all = self.buffers.get(file).into_iter().flatten().copied();
        all.filter(move |buffer| judged.is_some_and(|judged| judged.text == buffer.text))
    }

    pub fn uri(&self, file: &str) -> Option<Uri> {
        self.buffer(file).map(|buffer| buffer.uri.clone()).or_else(|| self.project.uri_of(file))
    }

    pub fn ruler(&self, file: &str) -> Option<Ruler> {
        Some(self.ruler_of(self.analysis()?.text_of(file)?))
    }

    pub fn ruler_of(&self, text: Arc<Text>) -> Ruler {
        let shows_mark = self.buffer(&text.path).is_some_and(|buffer| buffer.text.starts_with(BYTE_ORDER_MARK));
        Ruler::new(text, self.client.encoding, shows_mark)
    }

    /// In a file that cannot be read, the start of the place's line.
    pub fn range(&self, place: &Place) -> Range {
        let line = lsp_types::Position::new(place.line.saturating_sub(1), 0);
        self.ruler(&place.file).map_or(Range::new(line, line), |ruler| ruler.range_of(place))
    }

    pub fn location(&self, place: &Place) -> Option<Location> {
        Some(Location::new(self.uri(&place.file)?, self.range(place)))
    }
}
