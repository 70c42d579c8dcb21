//! From a path, a scope, a task or a record's id to what it names.

use lsp_types::{GotoDefinitionResponse, Location, Range, TextDocumentPositionParams};

use super::pointer::{self, Pointer};
use super::view::View;
use super::workspace::Workspace;
use crate::analysis::Analysis;
use crate::instructions::scope::Extent;
use crate::model::place::Place;
use crate::references::anchors;
use crate::syntax::markdown::Outline;

/// An editor cannot open a folder or a glob, so it gets this many of the files to choose from.
const MOST_FILES: usize = 100;

pub fn at(workspace: &mut Workspace, asked: &TextDocumentPositionParams) -> Option<GotoDefinitionResponse> {
    let (view, file) = workspace.judged(&asked.text_document.uri)?;
    let (analysis, offset) = (view.analysis()?, view.ruler(&file)?.offset(asked.position));
    let is_here = |place: &Place| *place.file == file && place.bytes().contains(&offset);
    let tree = analysis.sources.tree();
    let glob = pointer::scopes(analysis).find(|it| matches!(it.extent, Extent::Glob(_)) && is_here(&it.token.place));
    let locations = if let Some(glob) = glob {
        starts(&view, glob.reach.files(tree).into_iter().map(|id| tree.path(id)))
    } else if let Some(pointer) = pointer::at(analysis, &file, offset) {
        match place_in_file(analysis, &pointer) {
            Some(place) => view.location(&place).into_iter().collect(),
            None if tree.has_file(&pointer.target) => starts(&view, std::iter::once(pointer.target.as_str())),
            None => starts(&view, tree.under(&pointer.target).map(|id| tree.path(id))),
        }
    } else {
        let edges = analysis.graph.edges().iter().filter(|edge| is_here(&edge.place));
        edges.filter_map(|edge| view.location(analysis.graph.node(&edge.target)?.place.as_ref()?)).collect()
    };
    (!locations.is_empty()).then_some(GotoDefinitionResponse::Array(locations))
}

fn starts<'a>(view: &View, files: impl Iterator<Item = &'a str>) -> Vec<Location> {
    files.take(MOST_FILES).filter_map(|file| Some(Location::new(view.uri(file)?, Range::default()))).collect()
}

/// The heading of `#usage`, or the line of `#L12`.
fn place_in_file(analysis: &Analysis, pointer: &Pointer) -> Option<Place> {
    let anchor = pointer.reference.as_ref()?.anchor.as_ref()?;
    if let Some(line) = anchor.strip_prefix('L').and_then(|lines| lines.split('-').next()?.parse().ok()) {
        return Some(Place::line(&pointer.target, line));
    }
    let document = analysis.sources.glance_at_markdown(&pointer.target).ok()?;
    let headings = anchors::headings(&Outline::of(document.clone()));
    let (_, heading) = headings.iter().find(|(slug, _)| *slug == anchor.to_lowercase())?;
    Some(document.place(heading))
}
