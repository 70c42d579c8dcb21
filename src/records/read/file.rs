//! A file that holds records, parsed only as far as its sources need, and only once.

use std::cell::OnceCell;
use std::sync::Arc;

use super::Unparsed;
use super::prose::Prose;
use crate::model::path;
use crate::model::place::Place;
use crate::syntax::data::{self, Data, SyntaxError, Value};
use crate::syntax::front_matter;
use crate::syntax::markdown::Document;
use crate::syntax::text::Text;

pub struct RecordFile {
    pub text: Arc<Text>,
    pub prose: Prose,
    data: OnceCell<Result<Vec<Value>, Unparsed>>,
}

impl RecordFile {
    /// `document` is the parsed text, if it is Markdown and a source reads its running text.
    pub fn new(text: Arc<Text>, document: Option<&Document>) -> Self {
        Self { text, prose: document.map(Prose::of).unwrap_or_default(), data: OnceCell::new() }
    }

    pub fn is_markdown(file: &str) -> bool {
        path::is_markdown(file) || path::extension(file) == Some("mdx")
    }

    /// The file's documents, or its front matter. A file with nothing in it has one null document.
    pub fn data(&self) -> &Result<Vec<Value>, Unparsed> {
        self.data.get_or_init(|| {
            let mut documents = self.parse()?;
            documents.retain(|document| document.data != Data::Null);
            if documents.is_empty() {
                documents.push(Value { range: 0..0, data: Data::Null });
            }
            Ok(documents)
        })
    }

    fn parse(&self) -> Result<Vec<Value>, Unparsed> {
        let file = &*self.text.path;
        if let Some(parsed) = data::parse(&self.text) {
            return parsed.map_err(|error| self.unparsed(&format!("`{file}`"), &error));
        }
        match front_matter::locate(&self.text.content) {
            Some((range, _)) => data::yaml(&self.text, range)
                .map_err(|error| self.unparsed(&format!("the front matter of `{file}`"), &error)),
            None if Self::is_markdown(file) => Ok(Vec::new()),
            None => Err(Unparsed {
                place: Place::file(file),
                raw: String::new(),
                reason: format!("`{file}` has no fields: it is not YAML, JSON or TOML, and has no front matter"),
                help: "narrow the source's `files`, or find its records with `match`".to_owned(),
            }),
        }
    }

    fn unparsed(&self, what: &str, error: &SyntaxError) -> Unparsed {
        let last = self.text.content.trim_end().len();
        let place = self.text.place(error.offset.min(last)..error.offset.min(last));
        let remedy = if error.over_limit { "split or simplify the file" } else { "mend the syntax" };
        Unparsed {
            raw: self.text.line(place.line).to_owned(),
            place,
            reason: format!("{what} does not parse: {error}"),
            help: format!("{remedy}; until then its records are not checked"),
        }
    }
}
