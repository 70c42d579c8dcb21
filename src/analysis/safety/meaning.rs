//! Whether a text still means what it meant, once a path in it is replaced.

use std::ops::Range;

use crate::model::fix::{Identity, Retarget};
use crate::model::path;
use crate::prose::cues::{self, Cue};
use crate::prose::word_list::Words;
use crate::prose::words::MOVING;
use crate::references::anchors::Anchors;
use crate::references::mending::spelling::path_in;
use crate::rule::Context;
use crate::syntax::markdown::{BlockKind, Document, Outline};
use crate::syntax::text::Text;

/// So far from a path, a word says nothing of it. One line can hold thousands of paths.
const REACH: usize = 400;
static FORMS: Words = Words::new("relative|absolute|syntax|notation");

pub fn is_kept(context: &Context<'_>, retarget: &Retarget) -> bool {
    let Ok(text) = context.sources.peek(&retarget.place.file) else { return false };
    let is_markdown = path::is_markdown(&text.path) || context.inventory.members.contains_key(&*text.path);
    let document = is_markdown.then(|| context.sources.glance_at_markdown(&text.path).ok()).flatten();
    !loads_more(&text, retarget)
        && has_anchor(context, retarget)
        && document.is_none_or(|document| !may_mean_the_old_path(&document, retarget))
}

/// `git mv old new`, or a row of a table with both. The fix would make the two the same.
pub fn line_names_both(context: &Context<'_>, retarget: &Retarget) -> bool {
    let Ok(text) = context.sources.peek(&retarget.place.file) else { return false };
    let (place, line) = (retarget.place.bytes(), text.range_of(text.line(retarget.place.line)));
    // A link's text may have been brought up to date without its destination.
    let label = text.slice(&(line.start..place.start)).strip_suffix("](").and_then(|before| before.rfind('['));
    let own = label.map_or(place.start, |start| line.start + start)..place.end;
    let new = retarget.written.trim_start_matches("./").trim_end_matches('/');
    around(&text, &line, &own).iter().any(|side| [new, &retarget.now].iter().any(|it| path_in(side, it).is_some()))
}

/// The passage tells of the move, of the past, of another repository or of how to write a path.
fn may_mean_the_old_path(document: &Document, retarget: &Retarget) -> bool {
    let (text, place) = (&*document.text, retarget.place.bytes());
    let span = document.inline_at(place.start).map_or(place, |inline| inline.range.clone());
    let sides = around(text, &passage(document, &span), &span);
    let (old_name, new_name) = (path::file_name(&retarget.was), path::file_name(&retarget.now));
    let names_new = |side: &&str| {
        [&retarget.now, &retarget.written].iter().any(|new| path_in(side, new.trim_end_matches('/')).is_some())
            || (old_name != new_name && path_in(side, new_name).is_some())
    };
    let headings = document.block_before(span.start).into_iter().flat_map(|it| document.headings_above(it).chain([it]));
    let mut headings = headings.filter(|it| matches!(it.kind, BlockKind::Heading(_))).map(|it| document.source(it));
    let is_unsettling =
        |cue: &Cue| matches!(cue, Cue::Gone | Cue::Former | Cue::Past | Cue::Elsewhere | Cue::Planned | Cue::Optional);
    let is_wrong_form = retarget.identity == Identity::Recased && cues::at(document, &span).contains(&Cue::Forbidden);
    // "Use relative paths (`./a.md`)" shows a form, which the mended path may not have. An example is miscased by chance.
    let shows_a_form = FORMS.found_in(sides[0])
        || (retarget.identity == Identity::Recased && text.line(text.line_of(span.start)).contains("e.g."));
    let tells_of_a_move =
        |side: &&str| side.split_whitespace().any(|word| !word.contains('/') && MOVING.found_in(word));
    sides.iter().any(|side| names_new(side) || tells_of_a_move(side))
        || headings.any(|heading| MOVING.found_in(heading))
        || is_wrong_form
        || shows_a_form
        || cues::at(document, &span).iter().any(is_unsettling)
}

/// A paragraph, an item or a row; or in a fence, a line with its neighbours.
fn passage(document: &Document, span: &Range<usize>) -> Range<usize> {
    let (text, line) = (&document.text, document.text.line_of(span.start));
    match document.block_before(span.start).filter(|block| span.end <= block.range.end) {
        Some(block) => match block.kind {
            BlockKind::Cell { table, row, .. } => document.tables[table].rows[row].range.clone(),
            _ => block.range.clone(),
        },
        None => text.line_start(line.saturating_sub(1))..text.line_start(line + 2),
    }
}

/// The text of `whole` on each side of `part`.
fn around<'a>(text: &'a Text, whole: &Range<usize>, part: &Range<usize>) -> [&'a str; 2] {
    let start = text.content.floor_char_boundary(part.start.saturating_sub(REACH)).max(whole.start);
    let end = text.content.floor_char_boundary(part.end + REACH).min(whole.end);
    [text.slice(&(start..part.start)), text.slice(&(part.end..end))]
}

/// An agent loads the file after an `@`. That is only what it did before if a document that was imported has moved.
fn loads_more(text: &Text, retarget: &Retarget) -> bool {
    let before = text.slice(&(text.line_start(retarget.place.line)..retarget.place.bytes().start));
    let is_plain_import = before.trim_start_matches([' ', '-', '*']) == "@" && path::is_markdown(&retarget.now);
    let is_restored = is_plain_import && matches!(retarget.identity, Identity::Moved { .. });
    (before.ends_with('@') || before.ends_with("[[file:")) && !is_restored
}

fn has_anchor(context: &Context<'_>, Retarget { now, anchor, .. }: &Retarget) -> bool {
    let Some(anchor) = anchor.as_ref().filter(|_| path::is_markdown(now)) else { return true };
    context.sources.glance_at_markdown(now).is_ok_and(|target| Anchors::of(&Outline::of(target)).has(anchor))
}
