//! Links, in Markdown and in HTML.

use std::ops::Range;
use std::sync::Arc;

use crate::instructions::member::Member;
use crate::model::path;
use crate::prose::links;
use crate::prose::token::{self, TokenKind};
use crate::references::reference::{Form, Reference, Shape, Usage};
use crate::syntax::markdown::{Document, Outline};
use crate::syntax::text::Text;

/// `member` is `None` for an ordinary document.
pub fn markdown(document: &Outline, member: Option<&Member>) -> Vec<Reference> {
    let (text, bases) = (document.text(), bases(document.path(), member));
    let links = document.links().filter_map(|link| {
        let used_at = link.is_by_reference().then(|| text.place(link.range.clone()));
        Some(Reference {
            used_at,
            markup: link.range.clone(),
            ..reference(text, &link.text, link.target.clone(), &bases)?
        })
    });
    links.collect()
}

pub fn html(document: &Document, member: Option<&Member>) -> Vec<Reference> {
    let (text, bases) = (&*document.text, bases(document.path(), member));
    let uncommented = document.html.iter().flat_map(|html| {
        let mut parts = text.slice(html).split("<!--");
        parts.next().into_iter().chain(parts.filter_map(|comment| Some(comment.split_once("-->")?.1)))
    });
    let destinations = uncommented.flat_map(links::in_html);
    let links = destinations.filter_map(|written| reference(text, written, text.range_of(written), &bases));
    links.map(|link| Reference { form: Form::Html, ..link }).collect()
}

/// A link in a symlinked document may be written for either of its places.
fn bases(file: &str, member: Option<&Member>) -> Arc<[String]> {
    let installs = member.into_iter().flat_map(|member| &member.installs);
    let installed = installs.flat_map(|install| [path::parent(&install.at), &install.base]);
    let mut bases: Vec<&str> = [path::parent(file)].into_iter().chain(installed).chain([""]).collect();
    bases.dedup();
    bases.into_iter().map(str::to_owned).collect()
}

fn reference(text: &Text, written: &str, range: Range<usize>, bases: &Arc<[String]>) -> Option<Reference> {
    let (file, anchor) = links::local(written)?;
    let shape = match token::classify(&file.replace(' ', "_")) {
        TokenKind::File => Shape::File,
        TokenKind::Folder => Shape::Folder,
        _ => Shape::Name,
    };
    Some(Reference {
        form: Form::Link,
        shape,
        usage: Usage::Named,
        written: written.to_owned(),
        place: text.place(range.clone()),
        used_at: None,
        markup: range,
        path: file,
        anchor,
        bases: bases.clone(),
        is_exact: true,
        peers: None,
    })
}
