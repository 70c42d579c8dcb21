//! The reasons why a path may rightly be missing.

use super::{Doubt, Evidence, Standing};
use crate::instructions::locator::{Locator, Presence};
use crate::model::path;
use crate::model::tree::Tree;
use crate::prose::cues::{self, Cue};
use crate::prose::language;
use crate::prose::words::{BUILD_OUTPUTS, COMMON_STEMS, DISPOSABLE_FOLDERS, PLAIN_LANGUAGES, WORKING_NOTES};
use crate::references::reference::{Form, Shape, Usage};
use crate::references::unresolved::Unresolved;

pub fn of(locator: &Locator<'_>, unresolved: &Unresolved) -> Vec<Doubt> {
    let reference = &unresolved.reference;
    let mut cues = unresolved.document.as_ref().map(|it| cues::at(it, &reference.markup)).unwrap_or_default();
    let is_sample = reference.form == Form::Sample;
    let doubt = |cue| if is_sample && cue == Cue::Example { Doubt::Sample } else { Doubt::Said(cue) };
    let is_shown = cues.contains(&Cue::Instance) || (cues.contains(&Cue::Quoted) && reference.form == Form::Prose);
    cues.retain(|cue| bears_on(*cue, locator.tree(), unresolved));
    let is_lone_name = !reference.has_folders() && !reference.form.is_link();
    let is_in_a_ban = || unresolved.document.as_ref().is_some_and(|it| cues::ban(it, &reference.place.bytes()));
    // "Never edit `gen/api.ts`" must follow that file, and "do not create `app/lib/`" has no file to follow.
    let is_banned = reference.form != Form::Command
        && (is_lone_name || cues.contains(&Cue::Made))
        && (cues.contains(&Cue::Forbidden) || (is_lone_name && is_in_a_ban()));
    let shows_a_naming = || unresolved.document.as_ref().is_some_and(|it| cues::shows_a_naming(it, &reference.markup));
    let is_a_hub = unresolved.standing == Standing::Hub;
    let said = cues.iter().copied().map(doubt);
    let seen = [
        (Doubt::Ignored, is_ignored(locator, unresolved)),
        (Doubt::Built, !unresolved.differs_in_case && is_built(locator.tree(), unresolved)),
        (Doubt::Written, reference.usage == Usage::Written),
        (Doubt::Installed, is_lone_name && reference.usage == Usage::Written),
        (Doubt::InUnknownFolder, reference.usage == Usage::InUnknownFolder),
        (Doubt::Illustration, is_shown && unresolved.standing == Standing::Procedure && !reference.form.is_link()),
        (Doubt::Illustration, unresolved.standing == Standing::Procedure && is_in_a_transcript(unresolved)),
        (Doubt::Illustration, !is_a_hub && unresolved.evidence.contains(&Evidence::Convention)),
        (Doubt::Installed, is_for_notes(unresolved)),
        (Doubt::Installed, cues.contains(&Cue::Made) && is_a_report(locator.tree(), unresolved)),
        (Doubt::Accompanied, is_accompanied(locator.tree(), unresolved)),
        (Doubt::NotEnglish, is_not_english(unresolved)),
        (Doubt::Sample, is_sample),
        (Doubt::Banned, is_banned),
        (Doubt::Kind, is_lone_name && is_plural(unresolved)),
        (Doubt::Illustration, cues.contains(&Cue::Instance) && shows_a_naming()),
        (Doubt::Installed, cues.contains(&Cue::Caption) && cues.contains(&Cue::Made) && !is_a_hub),
        (Doubt::AnyFile, is_lone_name && cues.iter().any(|cue| matches!(cue, Cue::Example | Cue::Made))),
        (
            Doubt::AnyFile,
            unresolved.namesake.is_some() && cues.iter().any(|cue| matches!(cue, Cue::Example | Cue::Made)),
        ),
        (Doubt::OtherRepository, unresolved.is_shipped),
    ];
    said.chain(seen.into_iter().filter(|(_, holds)| *holds).map(|(doubt, _)| doubt)).collect()
}

/// A link is there to be followed, whatever its sentence says, unless it is shown or promised.
fn bears_on(cue: Cue, tree: &Tree, unresolved: &Unresolved) -> bool {
    if !unresolved.reference.form.is_link() {
        return cue != Cue::Quoted;
    }
    let is_beside_real_files = unresolved.meant.is_some() && tree.has_folder(path::parent(&unresolved.missing));
    cue == Cue::Planned || (matches!(cue, Cue::Quoted | Cue::Example) && !is_beside_real_files)
}

/// It stands in a fence with no language, on a line that is no command: in a message, a report or a request.
fn is_in_a_transcript(Unresolved { reference, document, .. }: &Unresolved) -> bool {
    let Some(document) = document.as_ref().filter(|_| reference.form == Form::Command) else { return false };
    let (fence, at) = (document.fence_at(reference.markup.start), reference.markup.start);
    let before = document.text.slice(&(document.text.line_start(reference.place.line)..at)).trim_start();
    let is_a_command = before.is_empty()
        || before.starts_with(|it: char| it.is_lowercase() || "$.".contains(it))
        || before.contains('=');
    let is_led_by_words = before.contains(char::is_alphabetic);
    fence.is_some_and(|it| PLAIN_LANGUAGES.contains(&it.language.as_str())) && !is_a_command && is_led_by_words
}

/// What a skill or prompt writes comes and goes, unlike the files that come with it.
fn is_a_report(tree: &Tree, Unresolved { reference, missing, standing, .. }: &Unresolved) -> bool {
    let is_its_own =
        path::is_under(missing, path::parent(&reference.place.file)) && tree.has_folder(path::parent(missing));
    *standing == Standing::Procedure && path::is_markdown(missing) && !is_its_own && !reference.form.is_link()
}

/// "It merges AGENTS.md files".
fn is_plural(Unresolved { reference, document, .. }: &Unresolved) -> bool {
    let after = document.as_ref().and_then(|it| it.text.content.get(reference.markup.end..));
    reference.shape == Shape::File && after.is_some_and(|it| it.starts_with(" files"))
}

fn is_not_english(Unresolved { reference, document, .. }: &Unresolved) -> bool {
    !reference.form.is_link() && reference.form != Form::Tree && document.as_deref().is_some_and(language::is_foreign)
}

/// "`kit/bake.sh`, or `tools/bake.sh` once it is installed".
fn is_accompanied(tree: &Tree, Unresolved { reference, document, .. }: &Unresolved) -> bool {
    const NEARBY_BYTES: usize = 600;
    let name = path::file_name(reference.bare_path());
    let is_telling = reference.has_folders() && !reference.form.is_link() && !COMMON_STEMS.has(path::stem(name));
    let Some(document) = document.as_ref().filter(|_| is_telling) else { return false };
    let near = reference.markup.start.saturating_sub(NEARBY_BYTES)..reference.markup.end + NEARBY_BYTES;
    let block = document.block_before(reference.markup.start).filter(|it| it.range.contains(&reference.markup.start));
    let mut spans = block.into_iter().flat_map(|it| document.row_of(it)).flat_map(|it| it.inlines_in(&near));
    spans.any(|it| it.text.contains('/') && path::file_name(&it.text) == name && tree.has_file(&it.text))
}

fn is_for_notes(Unresolved { reference, missing, .. }: &Unresolved) -> bool {
    !reference.form.is_link()
        && reference.form != Form::Tree
        && path::is_markdown(missing)
        && WORKING_NOTES.has(path::stem(missing))
}

fn is_ignored(locator: &Locator<'_>, unresolved: &Unresolved) -> bool {
    std::iter::once(&unresolved.missing).chain(&unresolved.candidates).any(|file| is_ignored_path(locator, file))
}

/// An ignored folder that holds tracked files all the same says nothing of code that is missing from it.
pub fn is_ignored_path(locator: &Locator<'_>, file: &str) -> bool {
    let folder = path::parent(file);
    let is_overridden =
        || !folder.is_empty() && locator.tree().has_folder(folder) && locator.sources.is_ignored(folder);
    locator.absent(file, &[""]).presence == Presence::Ignored && (path::is_markdown(file) || !is_overridden())
}

/// A tracked folder called `build` is source like any other.
fn is_built(tree: &Tree, Unresolved { reference, missing, .. }: &Unresolved) -> bool {
    let is_tracked = |name: &str| path::ancestors(missing).any(|it| path::file_name(it) == name && tree.has_folder(it));
    reference.path.split('/').any(|name| BUILD_OUTPUTS.has(name) && !is_tracked(name))
        || DISPOSABLE_FOLDERS.has(path::file_name(path::parent(missing)))
}
