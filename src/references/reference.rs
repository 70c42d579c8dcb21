//! One place where a document names a path, whatever its form.

use std::ops::Range;
use std::sync::Arc;

use crate::model::place::Place;
use crate::prose::words::COMMON_STEMS;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Span,
    Link,
    /// `<a href>` or `<img src>`.
    Html,
    /// Cursor's `@file` or Kiro's `#[[file:]]`.
    Attachment,
    /// A word of running text, bold or bare.
    Prose,
    /// A word of a command, in a code span or a fence.
    Command,
    /// An entry of a drawn directory tree.
    Tree,
    /// A word of sample code.
    Sample,
}

impl Form {
    pub fn is_link(self) -> bool {
        matches!(self, Self::Link | Self::Html)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    File,
    Folder,
    /// `internal/cli`, `origin/main`: a path only if the tree has or had it.
    Name,
}

/// What the text does with the path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Named,
    /// The literal part of a glob or placeholder, or one of the files of `a.{h,cpp}`.
    Part,
    /// A command runs it.
    Run,
    /// A command writes or removes it.
    Written,
    /// A command names it after entering a folder that kg does not know.
    InUnknownFolder,
    /// It has spaces, so it may be a command and no path.
    MaybeCommand,
}

/// References that stand side by side, so that those which resolve vouch for the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Peers {
    List(usize, Shape),
    /// A table and its column.
    Column(usize, usize, Shape),
    /// By the offset of its fence.
    Tree(usize),
}

#[derive(Debug, Clone)]
pub struct Reference {
    pub form: Form,
    pub shape: Shape,
    pub usage: Usage,
    /// The subject of a finding.
    pub written: String,
    /// Where `written` stands.
    pub place: Place,
    /// The link, where its destination stands in a definition.
    pub used_at: Option<Place>,
    /// The whole span, link or word.
    pub markup: Range<usize>,
    /// What is looked up: a link's decoded file, a tree entry's rebuilt path, or else `written`.
    pub path: String,
    /// The `#heading` of a link.
    pub anchor: Option<String>,
    /// The folders that the path may start from, nearest first.
    pub bases: Arc<[String]>,
    /// It starts at one of its bases, and is not just the end of some path.
    pub is_exact: bool,
    pub peers: Option<Peers>,
}

impl Reference {
    /// What tells it from the other references of its document, in this run and in another.
    pub fn key(&self) -> &str {
        if self.form.is_link() { &self.written } else { &self.path }
    }

    /// The path without the slashes and the `./` around it.
    pub fn bare_path(&self) -> &str {
        self.path.trim_start_matches("./").trim_matches('/')
    }

    pub fn has_folders(&self) -> bool {
        self.bare_path().contains('/')
    }

    /// `/deploy` is a slash command or a route, whatever folder there once was.
    pub fn is_a_route(&self) -> bool {
        self.path.starts_with('/') && !self.has_folders() && self.shape != Shape::File
    }

    /// Whether it would say which file it means, if it were at its base. `package.json` or `src/` could be any package's.
    pub fn names_its_base(&self) -> bool {
        let name = self.bare_path();
        let is_telling = self.shape == Shape::File && !COMMON_STEMS.has(name.split('.').next().unwrap_or(name));
        match self.form {
            Form::Command => {
                self.usage != Usage::InUnknownFolder && (self.has_folders() || self.usage == Usage::Run || is_telling)
            }
            Form::Span | Form::Prose | Form::Attachment => {
                self.has_folders() || self.path.starts_with("./") || is_telling
            }
            Form::Link | Form::Html | Form::Tree | Form::Sample => false,
        }
    }

    pub fn bases(&self) -> Vec<&str> {
        self.bases.iter().map(String::as_str).collect()
    }
}
