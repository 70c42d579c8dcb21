//! One finding with the source of both its sides, as rustc shows a diagnostic.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Origin, Renderer, Snippet};

use super::printable;
use crate::analysis::Analysis;
use crate::model::counted;
use crate::model::finding::{Finding, Level};
use crate::model::place::Place;
use crate::syntax::text::Text;

/// The renderer trims a line to this many columns around the marked text.
const WIDTH: usize = 120;
/// Characters kept of the marked text, and after it; a table row can run to thousands.
const KEPT: usize = 60;
/// Text that starts further along its line than this gets no snippet.
const FURTHEST_BYTE: usize = 10_000;
/// How many further places are quoted, and how many more are listed.
const MOST_QUOTED: usize = 3;
const MOST_LISTED: usize = 10;

/// Renders findings with ANSI styles, which the terminal layer strips where they are unwanted.
pub struct Snippets<'a> {
    analysis: &'a Analysis,
    /// Findings come sorted by file, so the last text is nearly always the next one too.
    last: RefCell<Option<Arc<Text>>>,
}

impl<'a> Snippets<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        Self { analysis, last: RefCell::default() }
    }

    /// The result ends in a blank line.
    pub fn render(&self, finding: &Finding) -> String {
        let level = match finding.level {
            Level::Error => annotate_snippets::Level::ERROR,
            Level::Warning => annotate_snippets::Level::WARNING,
            Level::Info => annotate_snippets::Level::INFO,
        };
        let mut group = Group::with_title(level.primary_title(printable(&finding.message)).id(finding.code.name()));
        group = self.show(group, &finding.place, &finding.label, AnnotationKind::Primary);
        for related in finding.related.iter().take(MOST_QUOTED) {
            group = self.show(group, &related.place, &related.label, AnnotationKind::Context);
        }
        let unshown = finding
            .related
            .iter()
            .skip(MOST_QUOTED)
            .take(MOST_LISTED)
            .map(|related| format!("{}: {}", related.place, related.label));
        let unlisted = finding.related.len().saturating_sub(MOST_QUOTED).saturating_sub(MOST_LISTED);
        let rest = (unlisted > 0)
            .then(|| format!("and {}, which `kg check --verbose` lists", counted(unlisted, "more place")));
        let witness = finding
            .witness
            .iter()
            .filter(|witness| **witness != finding.subject)
            .map(|witness| format!("for example `{witness}`"));
        for note in unshown.chain(rest).chain(witness) {
            group = group.element(annotate_snippets::Level::NOTE.message(printable(&note)));
        }
        if !finding.help.is_empty() {
            group = group.element(annotate_snippets::Level::HELP.message(printable(&finding.help)));
        }
        Renderer::styled().term_width(WIDTH).render(&[group]) + "\n\n"
    }

    fn show<'g>(&self, group: Group<'g>, place: &Place, label: &str, kind: AnnotationKind) -> Group<'g> {
        let file = printable(&place.file);
        let Some((source, marked)) = self.quote(place) else {
            let origin = Origin::path(file);
            let group = group.element(if is_whole_file(place) { origin } else { origin.line(place.line as usize) });
            let says_more = kind == AnnotationKind::Context && !label.is_empty();
            return group.elements(says_more.then(|| annotate_snippets::Level::NOTE.message(printable(label))));
        };
        let annotation = kind.span(marked).label((!label.is_empty()).then(|| printable(label)));
        group.element(Snippet::source(source).path(file).line_start(place.line as usize).annotation(annotation))
    }

    /// The place's first line, and the bytes of it that are meant.
    pub fn quote(&self, place: &Place) -> Option<(String, Range<usize>)> {
        let text = (!is_whole_file(place)).then(|| self.text(&place.file))??;
        excerpt(&text, place)
    }

    fn text(&self, file: &str) -> Option<Arc<Text>> {
        let text = self.last.take().filter(|text| &*text.path == file).or_else(|| self.analysis.text_of(file));
        self.last.replace(text.clone());
        text
    }
}

fn is_whole_file(place: &Place) -> bool {
    place.line == 1 && place.bytes().is_empty()
}

/// The place's first line with its end cut short, and where the marked bytes now lie. Its start stays, to keep the column true.
fn excerpt(text: &Text, place: &Place) -> Option<(String, Range<usize>)> {
    let line = text.line(place.line);
    let within = |offset: usize| offset.saturating_sub(text.line_start(place.line)).min(line.len());
    let marked = within(place.bytes().start)..within(place.bytes().end);
    let marked = if marked.is_empty() { line.len() - line.trim_start().len()..line.len() } else { marked };
    let before = printable(line.get(..marked.start).filter(|before| before.len() <= FURTHEST_BYTE)?);
    let middle = head(&squeeze(line.get(marked.clone())?.trim_end()), KEPT);
    let after = head(&squeeze(line.get(marked.end..)?.trim_end()), KEPT);
    let range = before.len()..before.len() + middle.len();
    (!middle.is_empty()).then(|| (before + &middle + &after, range))
}

fn head(text: &str, length: usize) -> String {
    text.chars().take(length).chain(text.chars().nth(length).map(|_| '…')).collect()
}

/// Printable, and without the padding that a formatter puts in a table.
fn squeeze(text: &str) -> String {
    let mut squeezed = String::new();
    for letter in printable(&text[..text.floor_char_boundary(FURTHEST_BYTE)]).chars() {
        if letter != ' ' || !squeezed.ends_with("  ") {
            squeezed.push(letter);
        }
    }
    squeezed
}
