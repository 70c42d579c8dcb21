//! What git's history says of a reference that does not resolve.

use rayon::prelude::*;

use super::{ENOUGH, Standing, company};
use crate::agents::dialect;
use crate::history::{Question, Removal, Wording};
use crate::instructions::locator::Locator;
use crate::model::path;
use crate::prose::word_list::Words;
use crate::prose::words::{
    BUILD_OUTPUTS, DISPOSABLE_FOLDERS, FOREIGN_FOLDERS, SETTINGS_EXTENSIONS, TEST_FOLDERS, USUAL_FILES,
};
use crate::references::reference::{Form, Shape, Usage};
use crate::references::unresolved::Unresolved;
use crate::rule::Context;

/// The phrase was true when it was written, and nobody has touched it since.
const UNTOUCHED: i32 = 22;
/// The words around it have been edited since, perhaps with the removal in mind.
const NAMED: i32 = 14;
/// It went before the document named it, so its author may have known.
const EXISTED: i32 = 7;

static TEMPLATES: Words = Words::new("template*|fixture*");

/// Asks about those references whose verdict or finding an answer could change.
pub fn consult(context: &Context<'_>, locator: &Locator<'_>, unresolved: &[&Unresolved]) {
    if context.timeline().is_open() {
        let open: Vec<_> = unresolved.par_iter().copied().filter(|it| it.could_rest_on_history(locator)).collect();
        trace(context, &open);
    }
}

/// Those of the `loose` references that led to a path at their own base, which has gone since.
pub fn displaced<'a>(context: &Context<'_>, loose: &'a [Unresolved]) -> Vec<&'a Unresolved> {
    let timeline = context.timeline();
    if !timeline.is_open() {
        return Vec::new();
    }
    let by_document = loose.par_chunk_by(|a, b| a.reference.place.file == b.reference.place.file);
    let suspects = by_document.flat_map_iter(|loose| {
        let begun = timeline.passage(&loose[0].reference.place.file, "").written();
        loose.iter().filter(move |it| timeline.had_any(&it.candidates, begun))
    });
    let suspects: Vec<&Unresolved> = suspects.collect();
    trace(context, &suspects);
    suspects
        .into_iter()
        .filter(|it| it.past().is_some_and(|past| past.named_then) && !it.has_followed(context))
        .collect()
}

/// Asks about each that has not been asked about.
pub fn trace(context: &Context<'_>, unresolved: &[&Unresolved]) {
    let asked: Vec<&Unresolved> = unresolved.iter().copied().filter(|it| it.past.get().is_none()).collect();
    let questions: Vec<Question<'_>> = asked.iter().map(|it| question(it)).collect();
    for (unresolved, answer) in asked.iter().zip(context.timeline().trace(&questions)) {
        unresolved.past.get_or_init(|| answer);
    }
    company::judge(context, &asked);
}

fn question(Unresolved { reference, candidates, suffix, .. }: &Unresolved) -> Question<'_> {
    Question {
        file: &reference.place.file,
        written: &reference.written,
        line: reference.place.line,
        candidates,
        suffix: suffix.as_deref(),
    }
}

impl Unresolved {
    /// `None` if history was not asked, or knows nothing of it.
    pub fn past(&self) -> Option<&Removal> {
        let is_of_its_shape = |past: &&Removal| match self.reference.shape {
            Shape::File => !past.is_folder,
            Shape::Folder => past.is_folder,
            Shape::Name => true,
        };
        self.past
            .get()?
            .as_ref()
            .filter(is_of_its_shape)
            .filter(|past| !self.is_chance(past) && self.may_mean(&past.path))
    }

    /// Whether the path that history knows only happened to end as the reference does.
    fn is_chance(&self, past: &Removal) -> bool {
        let reference = &self.reference;
        // `vendor/acme/widgets` was not what the library's name `acme/widgets` meant.
        let is_vendored = reference.shape == Shape::Name && FOREIGN_FOLDERS.names_folder_of(&past.path);
        // Nor was some deep folder what the branch name `review/<id>` meant, or a skill's `spool/`, or anyone's `tmp/`.
        let is_lone_folder = reference.shape == Shape::Folder && !reference.has_folders();
        let is_generic = reference.usage == Usage::Part
            || BUILD_OUTPUTS.has(reference.bare_path())
            || (TEST_FOLDERS.has(reference.bare_path()) && reference.form != Form::Tree)
            || (self.standing == Standing::Procedure && reference.form != Form::Tree);
        // A build makes `dist/` whether or not git once had it.
        let folders = if past.is_folder { &past.path } else { path::parent(&past.path) };
        let is_disposable = DISPOSABLE_FOLDERS.has(path::file_name(folders));
        // Nor did a skill that looks for any project's `docker-compose.yml` mean this one's.
        let is_anyones = self.standing == Standing::Procedure && USUAL_FILES.has(reference.bare_path());
        // Or, by `task.md`, some file of that name in a folder that it never speaks of.
        let is_a_plain_word = self.standing == Standing::Procedure
            && path::stem(reference.bare_path()).chars().all(char::is_alphabetic)
            && !reference.has_folders()
            && (path::is_markdown(&past.path)
                || path::extension(&past.path).is_some_and(|it| SETTINGS_EXTENSIONS.has(it)));
        // Or the copy in a template, of a file that it expects in the projects that are made from one.
        let is_of_a_template = self.standing == Standing::Procedure
            && past.path.strip_suffix(reference.bare_path()).is_some_and(|above| TEMPLATES.found_in(above));
        is_disposable
            || is_anyones
            || self.is_among_strangers.get() == Some(&true)
            || ((is_vendored || is_a_plain_word || is_of_a_template || (is_lone_folder && is_generic))
                && !self.candidates.contains(&past.path))
    }

    pub(super) fn resolved_by_chance(&self) -> bool {
        self.past.get().and_then(Option::as_ref).is_some_and(|past| self.is_chance(past) || !self.may_mean(&past.path))
    }

    /// A shipped skill or hub speaks of its user's project. Of this repository, it means only what is shipped with it.
    pub(super) fn may_mean(&self, path: &str) -> bool {
        let file = &self.reference.place.file;
        let shipped = if dialect::is_hub(file) { path::parent(file) } else { path::parent(path::parent(file)) };
        self.standing != Standing::Shipped || self.reference.form.is_link() || path::is_under(path, shipped)
    }

    /// A lone name in a sentence still tells which file is meant, if that has only moved to another folder.
    pub fn has_followed(&self, context: &Context<'_>) -> bool {
        let reference = &self.reference;
        let is_lone_name = !reference.path.contains('/') && reference.form != Form::Command;
        let moved_to = || context.timeline().destination(self.past()?);
        is_lone_name && moved_to().is_some_and(|it| path::has_suffix(&it.path, &reference.path))
    }

    fn could_rest_on_history(&self, locator: &Locator<'_>) -> bool {
        !self.differs_in_case
            && !self.reference.is_a_route()
            && self.snapshot_weight() + UNTOUCHED - self.doubt_weight(locator, true) >= ENOUGH
    }

    /// Whether its phrase was there, word for word, while the path was.
    pub(super) fn is_untouched(&self) -> bool {
        self.past().is_some_and(|past| past.wording == Wording::Untouched)
    }

    pub(super) fn history_weight(&self) -> i32 {
        let Some(past) = self.past() else { return 0 };
        let is_telling = self.reference.has_folders() && self.reference.form != Form::Sample;
        match (past.wording, past.named_then) {
            (Wording::Untouched, _) => UNTOUCHED,
            (_, true) => NAMED,
            _ if is_telling => EXISTED,
            _ => 0,
        }
    }
}
